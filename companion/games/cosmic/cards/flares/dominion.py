"""The flares of Cosmic Dominion."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "ace": Flare(
        Effect(
            "main",
            ("reveal",),
            "After the reveal, win the encounter if every other player is against you.",
            goes_to_alien=True,
        ),
        Effect(
            "defense",
            ("resolution",),
            "On losing as defense, move those ships to one planet of another system. Then discard this.",
        ),
    ),
    "alchemist": Flare(
        Effect("any", ("any",), "Exchange a card that is no encounter card for another of its type from any discards."),
        Effect("any", ("any",), "The two attacks may be any distance apart."),
    ),
    "angler": Flare(
        Effect(
            "any",
            ("any",),
            "Name a card. If someone gives it to you they get this flare; if not, take a random card from any player.",
        ),
        Effect("ally", ("planning",), "The power works as an ally."),
    ),
    "aristocrat": Flare(
        Effect(
            "any",
            ("regroup",),
            "Take a minute to pick a card from the deck, then shuffle the discards into it.",
            goes_to_alien=True,
        ),
        Effect("main", ("planning",), "Discard this to draw three unused flares, or to pick any one within a minute."),
    ),
    "bride": Flare(
        Effect(
            "defense",
            ("launch",),
            "After the launch, run off: the turn ends, and the gate’s ships go to one home planet of the offense or "
            "one empty foreign planet.",
        ),
        Effect("main", ("destiny", "launch"), "Marry a former spouse again, with no second payment."),
    ),
    "daredevil": Flare(
        Effect(
            "main_or_ally",
            ("planning",),
            "With cards face down, bet on winning by 4 or less. If so, one of your ships there founds a colony in the"
            " opponent’s system; if not, lose three ships.",
        ),
        Effect("main", ("reveal",), "Rewards come with a margin of up to 6."),
    ),
    "diplomat": Flare(
        Effect(
            "not_main",
            ("reveal",),
            "Play a negotiate to take one player’s place in a deal attempt, with the clock restarted. A deal is a "
            "success for that player.",
        ),
        Effect(
            "main",
            ("alliance",),
            "Settle the encounter by a vote of all players, a tie to the defense. You may buy votes with deals that "
            "hold only if you win.",
        ),
    ),
    "doppelganger": Flare(
        Effect(
            "not_main",
            ("alliance",),
            "For this encounter, set your hand aside and use that of a player with a colony in your system. An "
            "offense so robbed draws a new one.",
        ),
        Effect(
            "main",
            ("planning",),
            "Also take, to keep, two cards that are not encounter cards from one player other than the opponent.",
        ),
    ),
    "engineer": Flare(
        Effect(
            "any",
            ("any",),
            "Draw until you find an artifact, discarding the rest; if the deck ends, take one from the discards.",
            goes_to_alien=True,
        ),
        Effect("main", ("resolution",), "Pick any card of the tech deck."),
    ),
    "explorer": Flare(
        Effect(
            "offense",
            ("launch",),
            "After aiming, move the Genesis planet to that system and aim at it. Take a reward for each of your ships"
            " after a win or a deal, or else one.",
        ),
        Effect("main_or_ally", ("reveal",), "Add 4 at a planet that you placed."),
    ),
    "greenhorn": Flare(
        Effect("any", ("any",), "With no attack, or no negotiate, draw a new hand."),
        Effect("offense", ("destiny",), "After destiny, attack any player’s colony in the system drawn."),
    ),
    "host": Flare(
        Effect("any", ("any",), "Draw three unused flares.", goes_to_alien=True),
        Effect("any", ("start_turn",), "Draw two more flares when refilling, and keep three."),
    ),
    "joker": Flare(
        Effect("main_or_ally", ("reveal",), "Turn one negotiate shown into an attack 08."),
        Effect("any", ("any",), "Name any encounter card as the wild one, while you hold this flare."),
    ),
    "judge": Flare(
        Effect("main", ("reveal",), "If the totals are less than 5 apart, allies go home and you try for a deal."),
        Effect("main", ("planning",), "Decree gains for both winner and loser."),
    ),
    "laser": Flare(
        Effect(
            "main_or_ally",
            ("alliance",),
            "Discard up to three cards, and set aside as many random cards of one player’s until the encounter ends.",
        ),
        Effect("ally", ("alliance",), "Use the power as an ally, after the alliances, on either main player."),
    ),
    "lizard": Flare(
        Effect(
            "main_or_ally",
            ("reveal",),
            "With an attack on your side, double your later reinforcements, or raise your kicker by one.",
        ),
        Effect("main", ("resolution",), "Also change two of your ships outside the encounter."),
    ),
    "love": Flare(
        Effect(
            "main",
            ("planning",),
            "Ask the opponent to discard at random. That card may be yours, and a refusal earns you a reward.",
        ),
        Effect("offense", ("start_turn",), "Show the card and keep it."),
    ),
    "mesmer": Flare(
        Effect("main", ("reveal",), "Your attack below 10 becomes a negotiate."),
        Effect("any", ("any",), "Any card but an encounter card may serve as any artifact."),
    ),
    "mirage": Flare(
        Effect("main_or_ally", ("reveal",), "Play a negotiate as a reinforcement of 3."),
        Effect("main", ("reveal",), "Also name a colony to count for one ally."),
    ),
    "muckraker": Flare(
        Effect("main_or_ally", ("alliance",), "After the alliances, send one ally of either side home."),
        Effect("main_or_ally", ("resolution",), "You may accuse the winning main player too."),
    ),
    "pentaform": Flare(
        Effect(
            "any",
            ("any",),
            "Give up your alien for one of two random ones with no set-up. Their flares join the deck.",
            goes_to_alien=True,
        ),
        Effect("any", ("regroup",), "Swap two of your five aliens in the order."),
    ),
    "pickpocket": Flare(
        Effect(
            "not_offense",
            ("launch",),
            "When your system is attacked, take up to one random card from the offense for each ship on the gate, to "
            "keep or discard. An offense left with no encounter card draws a new hand.",
        ),
        Effect("any", ("any",), "Rob all who have settled in your system, and not just one."),
    ),
    "pirate": Flare(
        Effect("ally", ("resolution",), "Take any of your rewards as random cards from the winning main player."),
        Effect("offense_or_ally", ("resolution",), "Capture two ships for each that you send home."),
    ),
    "quartermaster": Flare(
        Effect("any", ("any",), "Pay any of a player’s reward cards from your own hand."),
        Effect("any", ("any",), "When you too are owed rewards, mix your hand into the cards that you share out."),
    ),
    "reactor": Flare(
        Effect(
            "defense",
            ("resolution",),
            "On winning as defense, found a colony on any foreign planet.",
            goes_to_alien=True,
        ),
        Effect(
            "main_or_ally",
            ("resolution",),
            "Win the game when your side wins and you have no other flare, in hand or laid out.",
        ),
    ),
    "tourist": Flare(
        Effect("any", ("any",), "Peek at one hidden thing: a deck’s next card, or a face-down card or alien."),
        Effect("any", ("destiny",), "After the liner moves, board ships from a colony of yours in that system."),
    ),
    "usurper": Flare(
        Effect(
            "main",
            ("alliance",),
            "Before invitations, declare that no cards are played: the side with more allied ships wins, a tie to the"
            " defense.",
        ),
        Effect("main", ("planning",), "See the opposing allies’ cards before you choose."),
    ),
    "voyager": Flare(
        Effect(
            "any",
            ("any",),
            "Put another card face down in the warp, and take such cards back when you like. They are discarded if "
            "you lose this flare.",
        ),
        Effect("offense", ("start_turn",), "Move a second planet into the warp."),
    ),
    "whirligig": Flare(
        Effect(
            "main",
            ("planning",),
            "Mix a random card of the opponent’s with one of yours, and they choose which to take back.",
        ),
        Effect("main", ("planning",), "Read the opponent’s hand first."),
    ),
    "yin-yang": Flare(
        Effect("any", ("any",), "When you lose ships, a player whom you blame loses as many."),
        Effect("ally", ("resolution",), "When allied with both sides, your losing ships go home."),
    ),
}
