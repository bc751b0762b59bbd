"""The flares of Cosmic Conflict."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "cavalry": Flare(
        Effect(
            "main",
            ("any",),
            "An opponent who needs a new hand draws only until able to play, and the rest after the encounter.",
        ),
        Effect("main", ("planning",), "One of your allies has to add a card, as the Cavalry would."),
    ),
    "changeling": Flare(
        Effect("any", ("any",), "Take a random card from the player on your left, and give them this flare."),
        Effect("main", ("destiny",), "Swap aliens with any player."),
    ),
    "empath": Flare(
        Effect(
            "main",
            ("any",),
            "If you make a deal, both of you take three rewards. (The classic version costs a ship to each player who"
            " speaks without a polite title.)",
        ),
        Effect(
            "main_or_ally",
            ("reveal",),
            "Exchange the other side’s negotiate for an attack from your hand, which counts as their card.",
        ),
    ),
    "filth": Flare(
        Effect(
            "any",
            ("any",),
            "Clear one planet: its ships go to their other colonies, and none may land there in this encounter.",
            goes_to_alien=True,
        ),
        Effect(
            "offense",
            ("launch",),
            "All other ships on the planet that you aim at, the defense’s too, go to their other colonies.",
        ),
    ),
    "glutton": Flare(
        Effect("any", ("any",), "Take twice the rewards."),
        Effect("any", ("any",), "Win the game when a cosmic quake comes."),
    ),
    "graviton": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, declare that attacks count only their ones digit. Not against the Graviton.",
        ),
        Effect("main", ("planning",), "The power applies to just one card, named before the reveal."),
    ),
    "industrialist": Flare(
        Effect(
            "main",
            ("reveal",),
            "With an attack, draw a random card of the opponent’s. An attack is added to your total and discarded; "
            "anything else goes back.",
        ),
        Effect("main", ("resolution",), "Either side’s attack may be the one that joins your stack."),
    ),
    "invader": Flare(
        Effect("any", ("any",), "Change your hand for eight new cards.", goes_to_alien=True),
        Effect("offense", ("launch",), "In an invasion, launch ships from the warp, within the usual limit."),
    ),
    "lunatic": Flare(
        Effect("any", ("resolution",), "Each reward is both a card and a ship."),
        Effect("not_main", ("alliance",), "Join both sides, if both invite you."),
    ),
    "mimic": Flare(
        Effect(
            "any",
            ("any",),
            "Copy a wild flare or artifact that another player has just played, if you could have played it.",
            goes_to_alien=True,
        ),
        Effect("main", ("planning",), "Draw or discard to eight cards, whatever the opponent holds."),
    ),
    "prophet": Flare(
        Effect(
            "any",
            ("planning",),
            "Secretly predict one negotiate or two. If right, every other player loses a ship; if wrong, pass this "
            "flare to your left.",
        ),
        Effect("outsider", ("planning",), "Make your prediction with the cards already face down."),
    ),
    "relic": Flare(
        Effect("any", ("any",), "Ships that you take from the warp may go to any one home planet, even an empty one."),
        Effect("any", ("start_turn",), "As a turn starts, another player of your choice discards a card."),
    ),
    "saboteur": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, hold the opponent’s ships on one shared planet. They cannot leave, and go to "
            "the warp if you lose or the deal fails.",
        ),
        Effect("any", ("any",), "Discard a negotiate to make a decoy just shown a trap."),
    ),
    "sadist": Flare(
        Effect("any", ("any",), "Draw a card for each player whose ships you send to the warp."),
        Effect("any", ("regroup",), "One player takes a ship from the warp, and another loses one; you name both."),
    ),
    "siren": Flare(
        Effect(
            "any",
            ("any",),
            "For the rest of the encounter, name a card before each draw from the deck, and get it if it is drawn.",
        ),
        Effect(
            "defense",
            ("alliance",),
            "Before invitations, offer your allies a share of your free colony in place of their rewards.",
        ),
    ),
    "the-claw": Flare(
        Effect("main_or_ally", ("reveal",), "Your side wins if the two attacks are equal."),
        Effect(
            "any",
            ("reveal",),
            "When both main players show the same card, take a planet from one (the opponent, if you are one). It is "
            "the power’s one use.",
        ),
    ),
    "trickster": Flare(
        Effect("main_or_ally", ("reveal",), "After the reveal, toss a coin: your side gets +10 or -10."),
        Effect("main", ("reveal",), "Use the power after losing, and its result replaces the loss."),
    ),
    "visionary": Flare(
        Effect("main", ("any",), "Name a card. Each player shows it to you if they hold it, or else any other."),
        Effect("not_main", ("planning",), "Use the power on either main player when you are not one."),
    ),
    "warhawk": Flare(
        Effect("any", ("regroup",), "Discard a negotiate and draw two cards."),
        Effect("main", ("resolution",), "If you played a negotiate and lose or fail to deal, take compensation."),
    ),
    "xenophile": Flare(
        Effect("main", ("reveal",), "When two attacks meet, add 1 for each foreign colony in your system."),
        Effect("any", ("any",), "Join any shared win."),
    ),
}
