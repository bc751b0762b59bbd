"""What Race's lighter depths say."""

from companion.play.messages import Sentence, counted, text

SETS: dict[str, Sentence] = {
    "set.base": text("Base game"),
    "set.gathering_storm": text("The Gathering Storm"),
    "set.rebel_vs_imperium": text("Rebel vs Imperium"),
    "set.brink_of_war": text("The Brink of War"),
    "set.alien_artifacts": text("Alien Artifacts"),
    "set.xeno_invasion": text("Xeno Invasion"),
}

LISTS: dict[str, Sentence] = {
    "list.empty": text("The list names no card."),
    "list.too-long": counted(
        "A list of cards can have at most {n} character.", "A list of cards can have at most {n} characters."
    ),
    "list.too-many": counted("A tableau can have at most {n} card.", "A tableau can have at most {n} cards."),
    "list.several-players": text("The list holds several players’ cards. Give one player’s at a time."),
    "list.not-text": text("That file is not plain text; save the list as text or CSV."),
    "list.other-set": text("{card} belongs to another set: {set}."),
}

ROUNDS: dict[str, Sentence] = {
    "rule.explore": text("See 2 cards, and keep 1."),
    "rule.develop": text("You may place a development, paid in cards."),
    "rule.settle": text("You may place a world: pay for it, or conquer it."),
    "rule.consume": text("Use your consume powers on your goods."),
    "rule.produce": text("Each empty production world gets a good."),
    "bonus.explore-5": text("See 5 more"),
    "bonus.explore-1-1": text("See 1 more, keep 1 more"),
    "bonus.develop": text("Pay 1 less"),
    "bonus.settle": text("Draw 1 after placing"),
    "bonus.consume-trade": text("First sell one good"),
    "bonus.consume-x2": text("Double VP for goods"),
    "bonus.produce": text("Fill one windfall world"),
    "bonus.search": text("Before the phases, look through the deck for a kind of card"),
    "boost.explore-5": text("See 11 more, keep 1 more, and mix with your hand"),
    "boost.explore-1-1": text("See 7 more, keep 2 more, and mix with your hand"),
    "boost.develop": text("Pay 3 less"),
    "boost.settle": text("Pay 3 less or add 2 military, and draw 1 after placing"),
    "boost.consume-trade": text("First sell one good for 3 more. Double VP for goods. Up to 2 cards give 1 VP each"),
    "boost.consume-x2": text("Triple VP for goods"),
    "boost.produce": text("Draw 3, and fill two windfall worlds"),
    "search": text("Search"),
    "boosted": text("{action} with prestige"),
    "twelfth-card": text("Twelfth card: score"),
    "score": text("Score the game"),
    "ask.chips": text("Take or give back chips?"),
    "ask.end": text("Did the game end with this round?"),
    "ask.pool-empty": text("The chips have run out, so the game ends with this round."),
    "warning.spent": text("The prestige card is played once in a game, and this one has been."),
}

SCORING: dict[str, Sentence] = {
    "other": text("Goals and other points"),
    "done": text("That is all"),
    "as-seen": text("That is all, with the cards that the camera sees"),
    "second-edition": text("Second edition"),
    "cost": text("cost {n}"),
    "defense": text("defense {n}"),
    "ask.tableau": text("Which cards are in the tableau?"),
    "ask.which-card": text("Two cards are called {card}. Which is this?"),
    "ask.prestige": text("How much prestige?"),
    "ask.goods": text("{card} counts goods. How many are in the tableau?"),
    "ask.orb-tokens": text("How many orb tokens match {card}?"),
    "ask.tiebreak": text("It is a tie. How many cards in hand and goods, together?"),
    "count.prestige": text("Prestige"),
    "count.goods": text("Goods"),
    "count.orb-tokens": text("Orb tokens for {card}"),
    "count.tiebreak": text("Cards in hand plus goods"),
    "warning.no-cards": text("No card has been entered for this tableau."),
    "warning.too-many": text("{card} is in more tableaus than there are copies of it."),
    "warning.other-set": text("That card is not in this game’s deck. It comes with: {set}."),
}

CARDS: dict[str, Sentence] = {
    "vp-varies": text("? VP"),
    "trait.card": text("Any card"),
    "trait.world": text("World"),
    "trait.development": text("Development"),
    "trait.military-world": text("Military world"),
    "trait.peaceful-world": text("Non-military world"),
    "trait.start": text("Start world"),
    "trait.windfall": text("Windfall world"),
    "trait.production": text("Production world"),
    "trait.best-kind": text("of the kind that scores best"),
    "trait.alien": text("keyword Alien"),
    "trait.anti_xeno": text("keyword Anti-Xeno"),
    "trait.chromosome": text("chromosome symbol"),
    "trait.imperium": text("keyword Imperium"),
    "trait.rebel": text("keyword Rebel"),
    "trait.terraforming": text("keyword Terraforming"),
    "trait.uplift": text("keyword Uplift"),
    "trait.xeno": text("keyword Xeno"),
    "trait.explore": text("Explore power"),
    "trait.develop": text("Develop power"),
    "trait.settle": text("Settle power"),
    "trait.trade": text("Trade power"),
    "trait.consume": text("Consume power"),
    "trait.produce": text("Produce power"),
    "per.military": text("Each point of military, without the specialised and the temporary"),
    "per.negative-military": text("Each point of military below zero; military above zero costs as much"),
    "per.three-chips": text("Each full three VP in chips"),
    "per.goods": text("Each good in the tableau"),
    "per.prestige": text("Each prestige, beside the VP that it is worth anyway"),
    "per.kinds": text("For one kind of good among the worlds; 3 for two kinds, 6 for three, 10 for all four"),
    "per.orb-tokens": text("Each matching token from the orb game"),
}

STEPS: dict[str, Sentence] = {
    "step.chips": text("{player}’s chips were set to {n}"),
    "step.other": text("{player}’s goals and other points were set to {n}"),
    "step.prestige": text("{player}’s prestige was set to {n}"),
    "step.goods": text("{player}’s goods were set to {n}"),
    "step.tiebreak": text("{player}’s cards in hand plus goods were set to {n}"),
    "step.orb-tokens": text("{player}’s orb tokens for {card} were set to {n}"),
    "step.add-cards": text("{player}’s tableau got {cards}"),
    "step.remove-card": text("{card} was taken out of {player}’s tableau"),
    "step.start-world": text("{player} started with {card}"),
    "step.done": counted("{player}’s tableau is in, with {n} card", "{player}’s tableau is in, with {n} cards"),
    "step.pick-changed": text("{player}’s revealed pick was changed to {pick}"),
    "step.sets-1": text("The sets were changed to {sets}, first edition"),
    "step.sets-2": text("The sets were changed to {sets}, second edition"),
    "refusal.players": text("Reveal only and Score only are for 2 to 6 players, not {n}."),
    "refusal.too-many-for-full": text(
        "The Full depth is for 2 to 4 players, not {n}, without an expansion. Reveal only and Score only seat up to 6."
    ),
    "refusal.one-card": text("Name one card at a time."),
    "refusal.no-tokens": text("{card} counts no orb tokens."),
    "refusal.no-start-world": text("{card} is not a start world."),
    "refusal.nothing-revealed": text("No picks have been revealed yet."),
    "refusal.no-rounds": text("A game that is only scored has no rounds to go back to."),
}

SENTENCES = {f"race.{key}": words for key, words in (SETS | LISTS).items()} | {
    f"race.light.{key}": words for key, words in (ROUNDS | SCORING | CARDS | STEPS).items()
}
