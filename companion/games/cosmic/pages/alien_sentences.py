"""Cosmic Encounter: what each alien does and asks, in our own words."""

from companion.play.messages import Sentence, counted, text

SENTENCES: dict[str, Sentence] = {
    "cosmic.alien.expansion": text(
        "From {set}. Play its power from its sheet, and enter what it changes as corrections."
    ),
    "cosmic.alien.amoeba": text(
        "Before the reveal it may pour in more ships, beyond four, or pull ships out, provided that it has one there."
    ),
    "cosmic.alien.anti-matter": text(
        "Between two attacks, low wins. Its ships and every ally’s are taken off the totals."
    ),
    "cosmic.alien.barbarian": text(
        "On winning as offense it keeps one of the defense’s cards for each of its ships, and throws the rest away."
    ),
    "cosmic.alien.calculator": text("If it says so before the reveal, the higher attack is cut by the lower."),
    "cosmic.alien.chosen": text(
        "After the reveal it may look at three cards from the deck, and swap one in for its card or add one to its"
        " attack."
    ),
    "cosmic.alien.citadel": text(
        "After destiny it may station an attack card at a planet. Switched on, a planet’s cards help its defense, "
        "and fall with it."
    ),
    "cosmic.alien.clone": text("Its encounter card may go back to its hand afterwards."),
    "cosmic.alien.cudgel": text("Whoever it beats with an attack loses an extra ship for each of the Cudgel’s."),
    "cosmic.alien.dictator": text("It decides which destiny card the other players get."),
    "cosmic.alien.fido": text(
        "It may fetch a used encounter card for another player, and earns a card or a ship if they accept. If not,"
        " it keeps the card."
    ),
    "cosmic.alien.filch": text("The opponent’s encounter card may go to its hand afterwards."),
    "cosmic.alien.fodder": text(
        "It may add attacks from its hand that are higher than its own and lower than the opponent’s."
    ),
    "cosmic.alien.gambler": text(
        "It may bluff about its card. If the bluff is called, whoever was wrong loses as many ships again as they "
        "have in the encounter."
    ),
    "cosmic.alien.grudge": text("Turning down its invitation costs one ship if it succeeds, and four if it does not."),
    "cosmic.alien.hacker": text(
        "It chooses who pays its compensation, and chooses the cards whether it is paid or paying."
    ),
    "cosmic.alien.hate": text(
        "Its turn starts with a discard. Anyone who cannot or will not match it loses three ships of Hate’s choosing."
    ),
    "cosmic.alien.healer": text(
        "It may bring another player’s lost ships straight back, and draws a card for its trouble."
    ),
    "cosmic.alien.human": text("It adds 4 to its side. Zap it after the reveal and its side wins."),
    "cosmic.alien.kamikaze": text("Before cards are chosen it may trade up to four ships for two cards each."),
    "cosmic.alien.loser": text(
        "It may call an upset before cards are chosen: both must attack if they can, and the result is reversed."
    ),
    "cosmic.alien.machine": text("Its turn lasts for as long as it has encounter cards and wants to go on."),
    "cosmic.alien.macron": text(
        "It sends a single ship. Each of its ships is worth four, and earns double compensation and rewards."
    ),
    "cosmic.alien.masochist": text(
        "It wins if it has lost every ship when a regroup starts. Losing home colonies never costs it this power."
    ),
    "cosmic.alien.mind": text("Before invitations it may look through a main player’s hand, and may not tell."),
    "cosmic.alien.mirror": text("If it says so before the reveal, both attacks are read backwards: 15 becomes 51."),
    "cosmic.alien.miser": text("It has a hoard of eight more cards to play from, safe from everyone else."),
    "cosmic.alien.mite": text(
        "A defense with more than three cards must drop to three, or let the Mite land unopposed."
    ),
    "cosmic.alien.mutant": text(
        "As a main player it may top its hand up to eight, from the deck or blindly from other hands."
    ),
    "cosmic.alien.observer": text("It loses no ships as an ally, and its own allies lose none either."),
    "cosmic.alien.oracle": text("It sees the opponent’s card before choosing its own."),
    "cosmic.alien.pacifist": text("It wins when it negotiates against an attack."),
    "cosmic.alien.parasite": text("It needs no invitation to be an ally."),
    "cosmic.alien.philanthropist": text(
        "Once alliances are formed it may push a card on a main player. Left with no encounter card as a main "
        "player, it draws a new hand."
    ),
    "cosmic.alien.reincarnator": text("After every defeat or failed deal it comes back as a different alien."),
    "cosmic.alien.remora": text(
        "When someone else draws cards it may draw one, and when they leave the warp it may bring out a ship lost "
        "earlier."
    ),
    "cosmic.alien.reserve": text(
        "Its attacks up to 06 double as reinforcements, and its negotiates cancel other players’ reinforcements."
    ),
    "cosmic.alien.shadow": text(
        "Whoever else the destiny card names loses one ship of the Shadow’s choosing. A wild lets it name the victim."
    ),
    "cosmic.alien.sorcerer": text(
        "It may exchange the two cards while they are face down. Enter each for the side that then shows it."
    ),
    "cosmic.alien.spiff": text("Beaten by 10 or more as offense, it may still land one ship."),
    "cosmic.alien.tick-tock": text(
        "Every deal and every win for a defense takes one of its tokens. With none left, it wins."
    ),
    "cosmic.alien.trader": text("Before cards are chosen it may exchange hands with its opponent."),
    "cosmic.alien.tripler": text("Its attacks up to 10 are tripled. Higher ones are divided by three, rounding up."),
    "cosmic.alien.vacuum": text("Every ship that it loses to the warp lets it drag another player’s ship along."),
    "cosmic.alien.virus": text("Its own ships multiply its attack instead of adding to it."),
    "cosmic.alien.void": text(
        "The ships that it defeats are gone for good, though each player keeps enough to win with."
    ),
    "cosmic.alien.vulch": text(
        "Other players’ used and discarded artifacts come to it, and it keeps its artifacts through a new hand."
    ),
    "cosmic.alien.warpish": text("Every ship in the warp adds one to its attack."),
    "cosmic.alien.warrior": text(
        "Each encounter as a main player earns it tokens, more for a defeat, and they add to its attacks."
    ),
    "cosmic.alien.will": text(
        "Whatever destiny says, it picks its opponent, and may attack any of their planets or colonies."
    ),
    "cosmic.alien.zombie": text(
        "Its ships return to its colonies instead of the warp, and it can free ships from the warp in a deal."
    ),
    # Their questions.
    "cosmic.ask.amoeba": text("Does the Amoeba add ships or pull some out?"),
    "cosmic.ask.barbarian": text("How many of the defense’s cards does the Barbarian keep?"),
    "cosmic.ask.calculator": text("Does the Calculator equalise the attacks?"),
    "cosmic.ask.chosen": text("What does the Chosen take from the three cards?"),
    "cosmic.ask.citadel": text("Does the Citadel build, or switch its citadels on?"),
    "cosmic.ask.clone": text("Does the Clone keep its card?"),
    "cosmic.ask.fido": text("To whom does Fido offer a card, and what comes of it?"),
    "cosmic.ask.filch": text("Does Filch take the opponent’s card?"),
    "cosmic.ask.fodder": text("Which attacks does the Fodder add?"),
    "cosmic.ask.gambler": text("Was the Gambler’s claim called?"),
    "cosmic.ask.hacker": text("Who pays the Hacker’s compensation?"),
    "cosmic.ask.hate": text("Who matched Hate’s discard?"),
    "cosmic.ask.healer": text("Whose ships does the Healer bring back?"),
    "cosmic.ask.kamikaze": text("How many ships does the Kamikaze give up?"),
    "cosmic.ask.loser": text("Does the Loser call an upset?"),
    "cosmic.ask.mirror": text("Does the Mirror reverse the digits?"),
    "cosmic.ask.miser": text("Does the Miser use its hoard?"),
    "cosmic.ask.mite": text("The Mite threatens. Discard, or let it land?"),
    "cosmic.ask.mutant": counted(
        "The Mutant may take {n} more card. From where?", "The Mutant may take {n} more cards. From where?"
    ),
    "cosmic.ask.philanthropist": text("Who gets a card from the Philanthropist?"),
    "cosmic.ask.reincarnator": text("Which alien did the Reincarnator draw?"),
    "cosmic.ask.remora": text("Does the Remora tag along?"),
    "cosmic.ask.reserve": text("Does the Reserve reinforce with an attack, or cancel a reinforcement?"),
    "cosmic.ask.shadow": text("Whose ship does the Shadow take?"),
    "cosmic.ask.spiff": text("Does the Spiff crash-land a ship?"),
    "cosmic.ask.trader": text("Does the Trader swap hands?"),
    "cosmic.ask.vacuum": counted(
        "The Vacuum takes up to {n} more ship along. Whose?", "The Vacuum takes up to {n} more ships along. Whose?"
    ),
    "cosmic.ask.vulch": text("How many artifacts did {players} discard for the Vulch?"),
    "cosmic.ask.will": text("Does the Will meet someone else?"),
    # Their answers.
    "cosmic.use.calculator": text("Equalise"),
    "cosmic.use.citadel": text("Switch on: {n} for the defense"),
    "cosmic.use.clone": text("Keep the card"),
    "cosmic.use.filch": text("Take the card"),
    "cosmic.use.loser": text("Call an upset"),
    "cosmic.use.mirror": text("Reverse the digits"),
    "cosmic.use.miser": text("The next card comes from the hoard"),
    "cosmic.use.spiff": text("Land one ship"),
    "cosmic.use.trader": text("Swap hands"),
    "cosmic.amoeba.add": counted("Add {n} ship", "Add {n} ships"),
    "cosmic.amoeba.withdraw": counted("Pull out {n} ship", "Pull out {n} ships"),
    "cosmic.chosen.replace": text("Replace its card: {card}"),
    "cosmic.chosen.add": text("Add to its attack: {card}"),
    "cosmic.chosen.neither": text("None of the three"),
    "cosmic.fido.card": text("Accepted: Fido draws a card"),
    "cosmic.fido.ship": text("Accepted: Fido takes a ship from the warp"),
    "cosmic.fido.refused": text("Refused: Fido keeps it"),
    "cosmic.gambler.lie": text("Called, and it was a lie"),
    "cosmic.gambler.truth": text("Called, and it was true"),
    "cosmic.hate.matched": text("{player} matched it"),
    "cosmic.hate.losers": text("Three ships are lost by {players}"),
    "cosmic.healer.heal": counted("{player}’s {n} ship", "{player}’s {n} ships"),
    "cosmic.miser.hand": text("From the hand after all"),
    "cosmic.miser.restock": text("Replace the hoard"),
    "cosmic.mite.concede": text("Let it land"),
    "cosmic.mutant.deck": text("One from the deck"),
    "cosmic.mutant.take": text("One from {player}"),
    "cosmic.remora.ship": text("Take a ship from the warp"),
    "cosmic.reserve.cancel": text("Cancel {player}’s {value}"),
    "cosmic.vacuum.rest": text("{n} of {player}’s"),
}
