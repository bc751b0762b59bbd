"""The flares of Cosmic Incursion."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "bully": Flare(
        Effect(
            "main",
            ("reveal",),
            "An opponent who shows a negotiate gives you a colony on a planet of theirs that you pick, or loses two "
            "ships.",
        ),
        Effect("main", ("resolution",), "The power reaches the opposing allies too."),
    ),
    "chronos": Flare(
        Effect("any", ("regroup",), "Take any discard, then shuffle the discards into the deck.", goes_to_alien=True),
        Effect("main", ("reveal",), "In the replay the opponent must play the same card."),
    ),
    "cryo": Flare(
        Effect(
            "any", ("any",), "On drawing a new hand, keep any cards that are not encounter cards on top of the eight."
        ),
        Effect(
            "any",
            ("any",),
            "Swap the card with a stored one and draw none. You may also pick up the store at any size.",
        ),
    ),
    "deuce": Flare(
        Effect(
            "main_or_ally",
            ("reveal",),
            "Discard an attack equal to one shown, and add it to that card’s total or subtract it.",
        ),
        Effect("main", ("resolution",), "Discard both of your cards."),
    ),
    "disease": Flare(
        Effect(
            "any",
            ("regroup",),
            "All other players discard a card at once. Each whose type matches another’s loses three ships.",
            goes_to_alien=True,
        ),
        Effect("any", ("regroup",), "Move one ship between your colonies."),
    ),
    "ethic": Flare(
        Effect("any", ("any",), "For the rest of the encounter, give away up to three of the cards that you draw."),
        Effect("main", ("resolution",), "Set your compensation at any number from 0 to 8."),
    ),
    "fungus": Flare(
        Effect(
            "defense",
            ("resolution",),
            "On winning at home, capture the attackers. They add to your later home defenses and are not lost in "
            "them. They go home when this flare is discarded.",
        ),
        Effect("any", ("any",), "Stacks stay whole in the warp, and come out whole."),
    ),
    "fury": Flare(
        Effect(
            "main",
            ("resolution",),
            "On losing, each player of the other side puts a ship of their choice out of the game, keeping as many as"
            " colonies are needed to win.",
        ),
        Effect("main_or_ally", ("planning",), "Every token counts 3, up or down, and none is spent."),
    ),
    "genius": Flare(
        Effect("main", ("alliance",), "Before invitations, any players that you name draw a card."),
        Effect(
            "main",
            ("planning",),
            "With cards face down, guess a number from 0 to 40. Draw four cards if the opponent’s attack is within 3.",
        ),
    ),
    "ghoul": Flare(
        Effect("main", ("resolution",), "After a win, take one reward for each player of the other side."),
        Effect("offensive_ally", ("resolution",), "The power works as an offensive ally."),
    ),
    "guerrilla": Flare(
        Effect(
            "defense",
            ("resolution",),
            "On losing a home planet, destroy it. The attackers leave the game, down to as many ships as colonies are"
            " needed to win; other ships there go to the warp.",
        ),
        Effect("main", ("resolution",), "Winners with three ships or fewer lose them all."),
    ),
    "leviathan": Flare(
        Effect(
            "offense",
            ("destiny",),
            "After destiny, swap one home planet with the defense, ships and all. The encounter ends as a success.",
            goes_to_alien=True,
        ),
        Effect(
            "offense",
            ("launch",),
            "The planet may carry anyone’s ships but the defense’s. Their owners are allies, send no more and gain no"
            " colony.",
        ),
    ),
    "locust": Flare(
        Effect(
            "any",
            ("regroup",),
            "Give up four ships to destroy a planet outside the Locust’s system. Its ships go to the warp.",
            goes_to_alien=True,
        ),
        Effect(
            "any",
            ("regroup",),
            "Eat one foreign planet where you outnumber all others together. Their ships go to the warp.",
        ),
    ),
    "magician": Flare(
        Effect(
            "main",
            ("planning",),
            "The opponent lays three encounter cards, after a new hand if short, and plays one of them blind.",
        ),
        Effect("main", ("planning",), "See one of the two cards before you choose."),
    ),
    "mercenary": Flare(
        Effect("defense", ("resolution",), "After winning as defense, take rewards for your ships."),
        Effect("any", ("any",), "Look at reward cards and discard any."),
    ),
    "merchant": Flare(
        Effect("main_or_ally", ("reveal",), "After the reveal, add 1 for each card in your hand, this one included."),
        Effect(
            "main_or_ally",
            ("resolution",),
            "Turn surviving hired cards into your ships from the warp, one for one, and discard them.",
        ),
    ),
    "plant": Flare(
        Effect("main", ("alliance",), "Take any ally’s power in place of your own for this encounter."),
        Effect(
            "any",
            ("any",),
            "If you have your power and a colony in a game winner’s system, you win alone in their place.",
        ),
    ),
    "seeker": Flare(
        Effect(
            "not_main",
            ("alliance",),
            "See the card that one inviter means to play. If you join them they must play it.",
        ),
        Effect("main_or_ally", ("alliance", "planning"), "Ask any question at all."),
    ),
    "sniveler": Flare(
        Effect(
            "outsider",
            ("alliance",),
            "If nobody invited you, complain to a main player, who invites you or has no allies at all.",
        ),
        Effect(
            "any",
            ("any",),
            "One colony short when others win: they share the win, or you attack one who refuses, with no winner as "
            "ally. If you win, you and your allies take the game.",
        ),
    ),
    "symbiote": Flare(
        Effect("not_offense", ("regroup",), "Take a ship from the warp in another player’s regroup."),
        Effect(
            "any",
            ("regroup",),
            "Discard this to bring back any of your ships, even captured or removed, up to eight on each home planet."
            " It cannot be cancelled.",
        ),
    ),
}
