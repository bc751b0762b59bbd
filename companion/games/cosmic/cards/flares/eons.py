"""The flares of Cosmic Eons."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "ai": Flare(
        Effect("defense", ("planning",), "With cards face down, look at the opponent’s; then both of you pick again."),
        Effect("any", ("start_turn",), "Gain two tokens."),
    ),
    "alien": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, hold five of one player’s ships until it ends, unless you accept an offer from them.",
        ),
        Effect("not_offense", ("start_turn",), "Capture a further ship from a player whose ship you hold."),
    ),
    "anarchist": Flare(
        Effect(
            "any",
            ("any",),
            "Do one: draw destiny again; send your lost ships to colonies; or send your winning offensive allies to "
            "the warp.",
            goes_to_alien=True,
        ),
        Effect("ally", ("reveal",), "As an ally, show a disruption when your side loses or is sent home for a deal."),
    ),
    "architect": Flare(
        Effect(
            "main",
            ("reveal",),
            "After the reveal, discard an attack and add 1 for each card under it in that pile.",
            goes_to_alien=True,
        ),
        Effect("main", ("resolution",), "Build in your own system."),
    ),
    "assistant": Flare(
        Effect("any", ("any",), "Resettle a home planet with ships from the warp.", goes_to_alien=True),
        Effect("any", ("any",), "Put a returned help card straight back among those you hold, in place of another."),
    ),
    "bleeding-heart": Flare(
        Effect("any", ("alliance",), "Before invitations, declare that attacks of 10 or more become negotiates."),
        Effect("main", ("resolution",), "After a failed deal the opponent loses double."),
    ),
    "cloak": Flare(
        Effect("main_or_ally", ("planning",), "In planning, every player passes a card to the left."),
        Effect("any", ("reveal",), "The power also works when two negotiates meet."),
    ),
    "coward": Flare(
        Effect(
            "offense",
            ("planning",),
            "With cards face down, flee, as a success. The defense gets your card and stays; all other ships go home.",
        ),
        Effect("main", ("resolution",), "When you flee, keep any of the face-down cards in place of your rewards."),
    ),
    "crusher": Flare(
        Effect(
            "main", ("planning",), "With cards face down, the opponent’s ships count as one, in totals and payouts."
        ),
        Effect("any", ("any",), "For each ship that you lose, crush a different player’s ships in the warp."),
    ),
    "emperor": Flare(
        Effect(
            "outsider",
            ("alliance",),
            "Show a card to a main player who did not invite you. If they now do, they say who keeps it; if not, you "
            "say.",
        ),
        Effect("any", ("any",), "Name the type of card, or the very card, that a tribute must be."),
    ),
    "evil-twin": Flare(
        Effect(
            "any",
            ("any",),
            "The player on your left bears your loss of ships or compensation, and gets this flare. Not while you are"
            " the twin.",
        ),
        Effect("main", ("launch",), "Name two twins, even the opponent. Each bears every penalty in full."),
    ),
    "fire-dancer": Flare(
        Effect("any", ("launch",), "Make the offense aim at another legal planet of that system."),
        Effect("offense", ("start_turn",), "As your turn starts, add an attack from hand to one of your fires."),
    ),
    "hunger": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, turn up a deck’s top card. Discard it, or keep it and give this flare to the "
            "Hunger (to the discards if absent).",
        ),
        Effect(
            "not_offense",
            ("start_turn",),
            "Take up to two cards from the player whose turn starts, and keep, discard or give away each.",
        ),
    ),
    "hypochondriac": Flare(
        Effect(
            "any",
            ("any",),
            "Until your next turn nobody may aim at your home planets, and destiny is redrawn as needed.",
            goes_to_alien=True,
        ),
        Effect("main_or_ally", ("planning",), "Name a second player in the same encounter."),
    ),
    "klutz": Flare(
        Effect(
            "any",
            ("any",),
            "For the rest of the encounter, when another player draws several cards, deal one face up, or to the "
            "wrong player, or both.",
        ),
        Effect(
            "main_or_ally",
            ("resolution",),
            "Drop your losing ships from a foot above the planet. Ships that touch a planet stay there, and the rest "
            "go to the warp.",
        ),
    ),
    "maven": Flare(
        Effect("outsider", ("reveal",), "After the reveal, add 10 to either side.", goes_to_alien=True),
        Effect("outsider", ("planning",), "Take the face-down cards into your hand."),
    ),
    "moocher": Flare(
        Effect(
            "offense",
            ("destiny",),
            "After your first destiny, settle an empty planet of the defense’s system and end your turn.",
            goes_to_alien=True,
        ),
        Effect("outsider", ("alliance",), "Make the demand of either main player, and take two cards if refused."),
    ),
    "multitude": Flare(
        Effect(
            "ally",
            ("reveal",),
            "After the reveal, each of your ships counts as the number of other cards in your hand.",
        ),
        Effect("main", ("reveal",), "After the reveal, your allies’ ships count double."),
    ),
    "nanny": Flare(
        Effect("any", ("resolution",), "Cancel the offense’s second encounter.", goes_to_alien=True),
        Effect("main", ("planning",), "Use the power on your opponent."),
    ),
    "nightmare": Flare(
        Effect(
            "any",
            ("any",),
            "Divert ships that are founding a colony to an empty planet, or one where that player has a colony.",
            goes_to_alien=True,
        ),
        Effect("any", ("alliance", "resolution"), "Give a bad dream to a player who has one."),
    ),
    "oligarch": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, draw until you hold more cards than anyone, not counting this.",
        ),
        Effect("any", ("any",), "Keep one card out of another player’s new hand."),
    ),
    "pack-rat": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, move one ship of each player you choose to another of their colonies or to the warp.",
        ),
        Effect("main", ("planning",), "Name the colony that the marking ship comes from."),
    ),
    "particle": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, draw, discard, free a ship or lose a ship. Everyone else does the same.",
        ),
        Effect("defense", ("resolution",), "As defense, link the planet where you won or gained a colony."),
    ),
    "peddler": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, show your hand and sell it, or discard it. Then draw a new one.",
        ),
        Effect("any", ("regroup",), "Take a face-up card from your shop."),
    ),
    "perfectionist": Flare(
        Effect("any", ("any",), "Exchange one card of your rewards or compensation for another from the same place."),
        Effect("main", ("planning",), "With cards face down, send any of your allies home."),
    ),
    "pretender": Flare(
        Effect(
            "not_offense",
            ("start_turn",),
            "As another’s turn starts, a player gives you their best card of a type that you name, and gets this "
            "flare.",
        ),
        Effect("offense", ("destiny",), "Both players take their hands along."),
    ),
    "sheriff": Flare(
        Effect(
            "any",
            ("start_turn",),
            "For this turn, one player may send only one ship to the gate without your leave. They then get this "
            "flare, and must first use it on someone else.",
        ),
        Effect("any", ("any",), "Give or discard two tickets in a turn."),
    ),
    "surgeon": Flare(
        Effect(
            "any",
            ("any",),
            "Sell an unused alien with no set-up as a second power until the turn ends. If it is sold, give this to "
            "the Surgeon, or discard it if there is none.",
        ),
        Effect("offense", ("start_turn",), "As your turn starts, take one of your three flares for yourself."),
    ),
    "the-cult": Flare(
        Effect(
            "main",
            ("planning",),
            "With cards face down, add your ships on colonies in the opponent’s system, at no risk to them.",
        ),
        Effect("any", ("any",), "Stop a member from leaving, or expel one as a turn starts."),
    ),
    "tortoise": Flare(
        Effect("offense", ("resolution",), "After two successes, have a third encounter."),
        Effect("defense", ("destiny",), "Refuse to defend: the offense must find another player."),
    ),
}
