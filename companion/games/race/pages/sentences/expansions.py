"""What Race's expansions say at the Full depth. Each kind of power has its own sentence, beside its facts."""

from companion.play.messages import Sentence, counted, text

CARDS: dict[str, Sentence] = {
    "worlds.xeno": text("Xeno worlds"),
    "least-cost": text("cost {n} or more"),
    "power.defense": text("its defense"),
    "power.defense-less": text("its defense less {n}"),
    "power.no-xeno": text("A Xeno world can never be bought."),
    "power.no-takeovers": text("This game has no takeovers, so what it says of them does not apply."),
    "power.only": text("only for: {card}"),
    "power.per": text("once for each: {card}"),
    "power.beside": text("only while you have: {card}"),
    "special.starts-with-three-cards": text("As a start world: keep three cards, not four"),
    "special.starts-by-saving": text("As a start world: put one of your four cards under it"),
    "special.hand-of-12": text("Your hand limit is 12"),
    "special.ends-at-14": text("Your tableau ends the game at 14 cards, not 12"),
    "special.salvages": text("You take the cards that the others discard to their hand limits"),
    "special.picks-last": text("You pick after the others’ picks are face up"),
    "special.prestige": text("With The Brink of War, placing it gives 1 prestige"),
    "special.good-for-a-card": text("As you place it, a card from hand can be given up to put a good on it"),
    "special.survey-team": text("It has a power for the orb game, which is scored as one number at the end"),
    "takeover.rebel-world": text("You may take over a Rebel military world"),
    "takeover.imperium-tableau": text("You may take over a military world from a tableau with an Imperium card"),
    "takeover.tableau-with-military": text("You may take over a military world from a tableau with military above 0"),
    "takeover.any-for-prestige": text("For 1 prestige, you may take over any military world"),
    "takeover.give-up": text("this card is given up"),
    "takeover.per-rebel-world": text("attack {n:+d} for each of your Rebel military worlds"),
    "takeover.destroys": text("the world is destroyed instead"),
    "takeover.prestige": text("success gives {n} prestige"),
    "note.positive-military": text("Military above zero loses points here. Board Game Arena counts it as 0."),
}

QUESTIONS: dict[str, Sentence] = {
    "ask.goal": text("Which goals were drawn?"),
    "ask.first-action": text("Pick your first action. The second comes after the reveal"),
    "ask.last-action": text("The others’ picks are face up. Pick your action"),
    "ask.search": text("How did the search go?"),
    "ask.explore": text("Discard for prestige?"),
    "ask.further-world": text("Another world?"),
    "ask.good": text("Discard a card for a good?"),
    "ask.attack": text("Add military to the attack?"),
    "ask.prevent": text("Stop a takeover?"),
    "ask.defense": text("Add military to the defense?"),
    "ask.exchange": text("Use this power?"),
    "ask.ante": text("How did the gamble go?"),
    "ask.kind": text("Which kind is the good of Alien Oort Cloud Refinery?"),
    "ask.early-draw": text("Did you draw before paying for a good?"),
    "shifts": text("Once for prestige, twice for a search"),
    "draw-goals": text("Draw the rest for us"),
    "search.found": text("Found a card"),
    "search.failed": text("Found nothing"),
    "search.again": text("The search or prestige action can be made again"),
    "discard-for-prestige": counted("Discard {n} card for {n} prestige", "Discard {n} cards for {n} prestige"),
    "no-further-world": text("No further world"),
    "top-card-kept": text("The top card goes into the hand"),
    "takeover-of": text("Takeover: {world}"),
    "buy-good": text("A card for a good on {world}"),
    "buy-no-good": text("No good on {world}"),
    "add-nothing": text("Add nothing"),
    "attack-wins": text("The attack wins, {attack} against {defense}"),
    "defense-wins": text("The defense holds, {defense} against {attack}"),
    "prevent": text("Stop {player}’s takeover of {world}"),
    "prevent-none": text("Stop no takeover"),
    "exchange": text("Give {price} for {gain}"),
    "no-exchange": text("Do not use {card}"),
    "no-gamble": text("No gamble"),
    "consume-no-more": text("Consume no more"),
    "draw-last": text("{card} draws last"),
    "draw-early": text("{card} draws before the good on {worlds}"),
    "proposal.takeover": text("{card}, taken over in round {n}"),
}

GAINS: dict[str, Sentence] = {
    "phase.search": text("Search"),
    "light.rule.search": text("Before the phases, look through the deck for a kind of card"),
    "help.search": text("Name a category, and turn up cards until one fits. Take it, or else take the next that fits"),
    "help.search.bonus": text(
        "a development with military +1 or +2; a military windfall world of defense 1 or 2; "
        "a non-military windfall world of cost 1 or 2; a world with a chromosome symbol; a world with an alien good; "
        "a power that consumes two goods or more; a military world of defense 5 or more; "
        "a development of cost 6 with a “?”; a takeover, defense or prevention power"
    ),
    "source.goals": text("Goals"),
    "prestige": text("{n} prestige"),
    "worlds-defense": text("the world’s defense"),
    "prestige-bonus": text("prestige bonus"),
    "gain-prestige": text("Gain {n} prestige"),
    "spend-prestige": text("Spend 1 prestige"),
    "reward": text("Take {gain} for the most prestige"),
    "tripled": text("tripled"),
    "mix": text("Mix them with your hand before you discard"),
    "discard": counted("Discard {n} card", "Discard {n} cards"),
    "then-discard": text("Then discard {n}"),
    "from-hand": text("cards from hand"),
    "give-up-good": text("Discard the good on {world}"),
    "save": text("One paid card goes under {world}"),
    "take-saved": counted("Take {n} saved card", "Take {n} saved cards"),
    "gather": counted("Move {n} good to {world}", "Move {n} goods to {world}"),
    "settle-boost": text("Pay 3 less, or add 2 military"),
    "allowed-by": text("By {card}"),
    "replace": text("In place of {world}"),
    "declare": text("Attack {player} with {card}: {attack} against {defense} so far"),
    "attack": text("Attack {n}"),
    "defense": text("Defense {n}"),
    "takeover.taken": text("{attacker} takes {world} from {defender}"),
    "takeover.destroyed": text("{attacker} destroys {defender}’s {world}"),
    "takeover.held": text("{defender} holds {world} against {attacker}"),
    "takeover.prevented": text("{attacker}’s takeover of {world} is stopped"),
    "takeover.void": text("{attacker}’s takeover of {world} comes to nothing"),
}

GOALS: dict[str, Sentence] = {
    "goal.galactic-standard-of-living": text("First to 5 VP in chips"),
    "goal.system-diversity": text("First to worlds of all four kinds"),
    "goal.overlord-discoveries": text("First to 3 Alien cards"),
    "goal.budget-surplus": text("First to discard to the hand limit"),
    "goal.innovation-leader": text("First to a power in every phase, and in Trade"),
    "goal.galactic-status": text("First to a development of cost 6 with a “?”"),
    "goal.uplift-knowledge": text("First to 3 Uplift cards"),
    "goal.galactic-riches": text("First to 4 goods at once"),
    "goal.expansion-leader": text("First to 8 cards in the tableau"),
    "goal.peace-war-leader": text("First to 2 worlds and military below 0, or 2 military worlds and a takeover power"),
    "goal.galactic-standing": text("First to 2 prestige and 3 VP in chips"),
    "goal.military-influence": text("First to 3 Imperium cards or 4 military worlds"),
    "goal.greatest-military": text("Most military, at least 6"),
    "goal.largest-industry": text("Most novelty and rare worlds, at least 3"),
    "goal.greatest-infrastructure": text("Most developments, at least 4"),
    "goal.production-leader": text("Most production worlds, at least 4"),
    "goal.research-leader": text("Most cards with an Explore power, at least 3"),
    "goal.propaganda-edge": text("Most Rebel military worlds, at least 3"),
    "goal.galactic-prestige": text("Most prestige, at least 3"),
    "goal.prosperity-lead": text("Most cards with a Consume power, at least 3"),
}

WARNINGS: dict[str, Sentence] = {
    "warning.no-prestige": text("A prestige action costs 1 prestige, and none is counted."),
    "warning.too-little-prestige": text("It takes more prestige than the {n} that is counted."),
    "end.fortress": counted("{players} has 14 cards or more.", "{players} have 14 cards or more."),
    "end.prestige": counted("{players} has 15 prestige or more.", "{players} have 15 prestige or more."),
    "end.near-prestige": counted(
        "The end is near: {players} has {prestige} prestige.", "The end is near: {players} have {prestige} prestige."
    ),
    "refusal.players-for-sets": text("These sets are for 2 to {most} players, not {n}."),
    "refusal.mixed-sets": text(
        "Alien Artifacts and Xeno Invasion are each played with the base game alone. "
        "Reveal only and Score only take any mix of sets."
    ),
    "refusal.no-goals": text("Goals need The Gathering Storm, and the expansions switched on."),
    "refusal.no-takeovers": text("Takeovers need Rebel vs Imperium, and the expansions switched on."),
    "refusal.no-prestige": text("Only a game with The Brink of War has that."),
    "refusal.no-such-goal": text("These sets have no goal “{text}”."),
    "refusal.too-many-goals": text(
        "There is no room for {goal}: four different “first” goals are played, and two “most”."
    ),
    "refusal.goal-not-in-play": text("“{text}” is not one of this game’s goals."),
    "refusal.one-good": text("{card} holds only one good."),
}

STEPS: dict[str, Sentence] = {
    "step.prestige": text("{player}’s prestige was set to {n}"),
    "step.saved": text("{player}’s saved cards were set to {n}"),
    "step.prestige-card-spent": text("{player}’s search or prestige action was marked as made"),
    "step.prestige-card-back": text("{player} got the search or prestige action back"),
    "step.goal": text("{player} was given {goal}"),
    "step.no-goal": text("{goal} was taken from {player}"),
    "step.goals": text("Goals in play: {goals}"),
    "step.goals-changed": text("The goals were changed"),
    "moment.goal": counted("{players} takes {goal}, for {vp} VP", "{players} take {goal}, for {vp} VP each"),
    "moment.goal-lost": text("{goal} goes back to the middle"),
    "moment.takeover": text("Attack {attack} against defense {defense}. {result}."),
    "moment.picks-last": text("{player} picks last"),
    "moment.shown-picks": text("{picks}. Now {player} picks."),
}

SENTENCES = CARDS | QUESTIONS | GAINS | GOALS | WARNINGS | STEPS
