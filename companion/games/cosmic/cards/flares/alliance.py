"""The flares of Cosmic Alliance."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "animal": Flare(
        Effect("any", ("regroup",), "Cause a cosmic quake.", goes_to_alien=True),
        Effect("not_main", ("alliance",), "A main player who does not invite you loses two ships."),
    ),
    "bandit": Flare(
        Effect("any", ("start_turn",), "Turn up and discard the top card. A negotiate gives you four rewards."),
        Effect("any", ("start_turn",), "Replace one of the three cards from the deck before they count."),
    ),
    "butler": Flare(
        Effect(
            "offense",
            ("regroup",),
            "Another player is the offense for this encounter and must invite you. Their success counts as yours.",
        ),
        Effect("not_offense", ("launch",), "The tip is two cards."),
    ),
    "chrysalis": Flare(
        Effect(
            "main_or_ally",
            ("alliance",),
            "After the alliances, draw an unused alien with no set-up, and be it for this encounter if you wish.",
        ),
        Effect("any", ("regroup",), "Drop two tokens."),
    ),
    "crystal": Flare(
        Effect("any", ("regroup",), "Rearrange your ships among your colonies."),
        Effect("main_or_ally", ("reveal",), "Take the card that another player discards for your power."),
    ),
    "cyborg": Flare(
        Effect("any", ("any",), "Play the top discard as if you held it."),
        Effect("any", ("regroup",), "Have a fourth face-up card while you hold this flare."),
    ),
    "extortionist": Flare(
        Effect("main", ("reveal",), "If your deal fails you lose no ships, and the other party loses double."),
        Effect("any", ("any",), "You may refuse the ship and take the cards."),
    ),
    "general": Flare(
        Effect(
            "main",
            ("reveal",),
            "When losing with two attacks, draw a card for each allied ship. Play the reinforcements and discard the "
            "rest.",
        ),
        Effect("main", ("reveal",), "When two attacks meet, add 2 for each of your allies’ ships."),
    ),
    "gorgon": Flare(
        Effect(
            "main",
            ("alliance",),
            "Before invitations, name a planet. In this encounter its ships do not defend, move or go to the warp, "
            "unless it is destroyed.",
        ),
        Effect("any", ("any",), "Cancel a Cosmic Zap aimed at you."),
    ),
    "horde": Flare(
        Effect(
            "offense",
            ("regroup",),
            "In place of your regroup ship, add a ship of a spare colour to a colony. It leaves the game when alone "
            "or lost.",
        ),
        Effect("any", ("any",), "Get twice the tokens."),
    ),
    "lightning": Flare(
        Effect("not_offense", ("regroup",), "Draw three cards when another player takes a second encounter."),
        Effect("not_offense", ("regroup",), "Gain two tokens at a time."),
    ),
    "poison": Flare(
        Effect("offense", ("launch",), "After aiming, send one other player’s ship on that planet to the warp."),
        Effect("main", ("reveal",), "The attacks may be 3 apart."),
    ),
    "pygmy": Flare(
        Effect("any", ("resolution",), "Halve one player’s rewards, rounded down."),
        Effect("defense", ("reveal",), "When you defend at home, the opponent’s attack is halved, rounded down."),
    ),
    "reborn": Flare(
        Effect("any", ("regroup",), "Draw a card when the offense takes a regroup ship."),
        Effect("offense", ("regroup",), "In your regroup, discard cards to take as many ships from the warp."),
    ),
    "remote": Flare(
        Effect(
            "main",
            ("alliance",),
            "Each of your allies adds one more ship, even past four, but need not empty a colony.",
        ),
        Effect("main", ("resolution",), "Take a ship from every player of the losing side."),
    ),
    "sapient": Flare(
        Effect("ally", ("reveal",), "After the reveal, add 1 for each of your home colonies."),
        Effect("ally", ("resolution",), "Gain twice the tokens."),
    ),
    "schizoid": Flare(
        Effect(
            "any", ("resolution",), "After an encounter, swap systems and colours with any player. Then discard this."
        ),
        Effect(
            "any",
            ("resolution",),
            "As your turn ends, change the secret card, unless someone would win at once. (The classic version, in a "
            "first hand, lets you write your own condition.)",
        ),
    ),
    "skeptic": Flare(
        Effect("not_main", ("alliance",), "Answer an invitation after everyone else has."),
        Effect(
            "main_or_ally",
            ("planning",),
            "Name 1 to 20 extra ships, in place of the doubling, for the loser to give up, or both after a failed "
            "deal.",
        ),
    ),
    "sting": Flare(
        Effect("main", ("resolution",), "Pay compensation that you owe to a different player."),
        Effect("any", ("any",), "The other player loses all the ships for you."),
    ),
    "winner": Flare(
        Effect("offense", ("start_turn",), "As your turn starts, found a colony on any planet.", goes_to_alien=True),
        Effect("main", ("resolution",), "Found one colony for each full 10 of your margin, in place of the one."),
    ),
}
