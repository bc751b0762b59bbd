"""The flares of Cosmic Odyssey."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "assessor": Flare(
        Effect("defense", ("destiny",), "Everyone who has settled in your system gives up a random card to you."),
        Effect("any", ("launch", "alliance"), "Take two cards, and refund up to two."),
    ),
    "aura": Flare(
        Effect("any", ("any",), "Show everyone the deck’s top four cards, and leave them in order."),
        Effect("main", ("destiny",), "Show two cards of different types, and both types are laid out."),
    ),
    "boomerang": Flare(
        Effect("main_or_ally", ("any",), "For the rest of the encounter, your lost ships go to colonies."),
        Effect("offense", ("regroup",), "In your regroup, move one reserve ship to a home colony."),
    ),
    "booster": Flare(
        Effect(
            "main_or_ally",
            ("alliance",),
            "Another player who is an ally discards at random one card for each ship sent.",
        ),
        Effect("ally", ("alliance",), "As an ally with three or more ships, draw that many cards and discard as many."),
    ),
    "brute-alt": Flare(
        Effect("main_or_ally", ("resolution",), "Everyone’s compensation and rewards are at most one."),
        Effect("main", ("alliance",), "The power works as a main player."),
    ),
    "bubble": Flare(
        Effect("main_or_ally", ("reveal",), "Play as a reinforcement an attack equal to either one shown."),
        Effect(
            "main_or_ally",
            ("reveal",),
            "If your main player lays no reinforcement, every ally of both sides may reinforce their side with an "
            "encounter card.",
        ),
    ),
    "cosmos": Flare(
        Effect(
            "not_offense",
            ("start_turn",),
            "As another’s turn starts, demand of them what a deal allows. If they refuse, you may zap them throughout"
            " the encounter.",
            goes_to_alien=True,
        ),
        Effect("any", ("any",), "Take a reward when you use one of your own rules."),
    ),
    "daredevil-alt": Flare(
        Effect(
            "main_or_ally",
            ("planning",),
            "With cards face down, bet on winning by 4 or less. If so, one of your ships there founds a colony in the"
            " opponent’s system; if not, lose three ships.",
        ),
        Effect("main_or_ally", ("resolution",), "Rewards come with a margin of up to 7."),
    ),
    "decoy": Flare(
        Effect("main", ("reveal",), "If the opponent agrees, replace either attack with a negotiate from your hand."),
        Effect("ally", ("planning",), "The power works as an ally; your main player decides on the swap."),
    ),
    "delegator": Flare(
        Effect(
            "defense",
            ("launch",),
            "A player with a colony on the target planet, other than the offense, defends in your place.",
        ),
        Effect("main_or_ally", ("alliance",), "The new main player may come from outside the encounter."),
    ),
    "demon-alt": Flare(
        Effect(
            "not_main",
            ("resolution",),
            "Pay another player’s compensation yourself, then collect it from the one who owed it.",
        ),
        Effect("ally", ("planning",), "The power works as an ally, within your limit of ships."),
    ),
    "dragon": Flare(
        Effect("offense", ("launch",), "Send one defending ship on the target planet to the warp."),
        Effect("any", ("destiny",), "Two cards of a colour are enough, with no wilds."),
    ),
    "extractor": Flare(
        Effect(
            "not_main",
            ("resolution",),
            "Shuffle this flare into another player’s compensation, and take two of those cards blind.",
        ),
        Effect("offensive_side", ("resolution",), "Move two players’ ships, to the same planet."),
    ),
    "force": Flare(
        Effect(
            "not_main",
            ("launch",),
            "In the launch, give a main player a card. If it is played in this encounter you each take two rewards; "
            "if not, you lose a ship.",
        ),
        Effect("ally", ("planning",), "The power works as an ally."),
    ),
    "geek": Flare(
        Effect(
            "any",
            ("any",),
            "When another player would win the game, name a card that would change that. Get it from its holder, or "
            "find it in 30 seconds, and play it.",
        ),
        Effect("main", ("destiny",), "Keep up to five extra aliens while you hold this flare."),
    ),
    "gremlin": Flare(
        Effect("not_offense", ("destiny",), "When your colour is drawn, the offense changes their hand for a new one."),
        Effect(
            "offense", ("destiny",), "As offense, on a hazard warning, draw a hazard card, and you may still play one."
        ),
    ),
    "grumpus-alt": Flare(
        Effect("any", ("launch",), "After the gate is aimed, send one ship in the target system to the warp."),
        Effect("main", ("resolution",), "Each player loses two ships."),
    ),
    "guardian": Flare(
        Effect("ally", ("reveal",), "Your main player’s attack is 4 higher."),
        Effect("main", ("reveal",), "Your ships count 3 apiece for every ally that you have."),
    ),
    "hurtz": Flare(
        Effect(
            "any",
            ("any",),
            "Lend your power, in place of theirs, to a willing player for this encounter. Take two random cards of "
            "theirs if they win, or else one.",
        ),
        Effect("any", ("any",), "Gain three tokens for a lease."),
    ),
    "inferno": Flare(
        Effect(
            "main_or_ally",
            ("reveal",),
            "You and those with you may give up one flare apiece: +20 for the first and +10 for each further one. If "
            "any does, give this to the Inferno, or discard it if there is none.",
        ),
        Effect("any", ("any",), "Win the game if you hold five flares, two of them the Inferno’s, this one included."),
    ),
    "insect": Flare(
        Effect("main", ("resolution",), "After losing, draw a new hand and keep this flare."),
        Effect("any", ("any",), "Use the unused flares even while you hold one that would do."),
    ),
    "lemming": Flare(
        Effect(
            "offense",
            ("regroup",),
            "Your regroup ship may go to a planet where everyone but you and its owner has a colony.",
        ),
        Effect("any", ("destiny",), "Move 1 to 3 ships and not four."),
    ),
    "lloyd": Flare(
        Effect("any", ("any",), "When you would lose a colony, one ship stays."),
        Effect(
            "any",
            ("any",),
            "Insure one of your cards or your ships in the encounter, if another player agrees; they may take a "
            "reward.",
        ),
    ),
    "locust-alt": Flare(
        Effect(
            "any",
            ("regroup",),
            "Give up four ships from colonies to destroy a planet outside the Locust’s system. Its ships go to the "
            "warp.",
            goes_to_alien=True,
        ),
        Effect("offensive_side", ("resolution",), "Eat the planet even with bystanders on it, who go home."),
    ),
    "magnet": Flare(
        Effect("main", ("planning",), "Name an encounter card that the opponent may play only if they have no other."),
        Effect("main_or_ally", ("alliance",), "Use both parts of the power."),
    ),
    "masochist-alt": Flare(
        Effect(
            "any",
            ("regroup",),
            "Another player of your choice takes the regroup ship in the offense’s place. Not if the offense has lost"
            " every ship.",
        ),
        Effect("offense", ("regroup",), "Lose a ship to the warp in place of taking your regroup ship."),
    ),
    "micron-alt": Flare(
        Effect(
            "offense_or_ally",
            ("launch", "alliance"),
            "Send up to as many ships as you have colonies, home and foreign.",
        ),
        Effect("main_or_ally", ("alliance",), "Each of your ships counts 3."),
    ),
    "negator": Flare(
        Effect("main", ("reveal",), "After the reveal, positive attacks become negative.", goes_to_alien=True),
        Effect("any", ("any",), "Use the power twice in the encounter."),
    ),
    "perfectionist-alt": Flare(
        Effect("any", ("any",), "Exchange one card of your rewards or compensation for another from the same place."),
        Effect("any", ("any",), "Replace the cards that you reject from the same source, once."),
    ),
    "phantom": Flare(
        Effect("main", ("reveal",), "After the reveal, add up to four ships from your colonies, past the limit."),
        Effect("ally", ("reveal",), "The power works as an ally."),
    ),
    "sadist-alt": Flare(
        Effect("main", ("resolution",), "After a win, draw a card for each player of the other side."),
        Effect("main_or_ally", ("resolution",), "The extra loss is two ships."),
    ),
    "schizoid-alt": Flare(
        Effect(
            "any",
            ("any",),
            "Start the double aliens variant: every player gets a second alien with no set-up. Then give this to the "
            "Schizoid, or put it out of the game.",
        ),
        Effect(
            "offense", ("resolution",), "After your encounter, change the secret condition for one that nobody meets."
        ),
    ),
    "silencer": Flare(
        Effect(
            "main",
            ("any",),
            "Cancel the opponent’s power for the rest of the encounter. It is not a zap.",
            goes_to_alien=True,
        ),
        Effect("main", ("destiny",), "Turn one or two tokens back to their first side."),
    ),
    "tentacle": Flare(
        Effect("any", ("any",), "Discard a reinforcement to get its value in extra rewards or compensation."),
        Effect("main_or_ally", ("reveal",), "Add the digits of both cards to one side."),
    ),
    "the-meek": Flare(
        Effect("ally", ("resolution",), "As a losing ally, take compensation from the opposing main player."),
        Effect("offense", ("resolution",), "Have a second encounter after losing the first."),
    ),
    "throwback": Flare(
        Effect(
            "any",
            ("any",),
            "Cancel any zap card; this cannot be zapped. Then discard this, and the Throwback may take it.",
        ),
        Effect("any", ("any",), "Before the result is final, reinforcements count 0 and a morph loses."),
    ),
    "vector": Flare(
        Effect("not_main", ("resolution",), "Another player takes their compensation from you."),
        Effect("ally", ("resolution",), "Your choice also holds for allies on your side whom you name."),
    ),
    "void-alt": Flare(
        Effect("any", ("any",), "Lose a ship from outside the encounter to cancel an artifact. It is not a Card Zap."),
        Effect(
            "main_or_ally",
            ("resolution",),
            "Also capture one ship from a colony of each of those players, who picks it.",
        ),
    ),
    "witch": Flare(
        Effect("any", ("any",), "Use your power with too few home colonies."),
        Effect(
            "main_or_ally", ("resolution",), "Curse a cursed player anew. The ships on the old curse go to the warp."
        ),
    ),
    "wrack": Flare(
        Effect(
            "main",
            ("any",),
            "For the rest of the encounter, the opponent loses a ship from a colony at each use of their power.",
        ),
        Effect(
            "main",
            ("alliance",),
            "After the alliances, offer up to one deal for each of your ships there. Each refusal costs the opponent "
            "a ship from a colony; if all are refused, you lose.",
        ),
    ),
    "zilch": Flare(
        Effect(
            "any",
            ("any",),
            "Another player with strictly fewest foreign colonies may found one on any planet.",
            goes_to_alien=True,
        ),
        Effect("any", ("any",), "Make any card do nothing; an encounter card becomes an attack 00. Then discard this."),
    ),
    "zombie-alt": Flare(
        Effect("main", ("any",), "In a deal, free any number of the opponent’s ships from the warp."),
        Effect(
            "main",
            ("alliance",),
            "An ally of yours may send any number of ships from the warp in place of ships from colonies.",
        ),
    ),
}
