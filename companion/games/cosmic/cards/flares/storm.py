"""The flares of Cosmic Storm."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "arcade": Flare(
        Effect(
            "main_or_ally",
            ("resolution",),
            "When your side wins by 10 or more, each loser also loses a ship from a colony.",
        ),
        Effect("main_or_ally", ("resolution",), "Capture from an opposing ally and not the main player."),
    ),
    "brute": Flare(
        Effect("main_or_ally", ("resolution",), "Everyone’s compensation and rewards are at most one."),
        Effect(
            "offense",
            ("alliance",),
            "After the alliances, each player of the defense’s side loses one ship from the encounter.",
        ),
    ),
    "bulwark": Flare(
        Effect("main", ("any",), "Lose only one ship to the warp; the rest go to your other colonies."),
        Effect("any", ("any",), "Pick the cards for a random discard, or for compensation that you pay."),
    ),
    "converter": Flare(
        Effect("ally", ("resolution",), "When you lose ships in a defeat, each winner discards a card at random."),
        Effect("any", ("any",), "Discard any cards, and take as many cards or ships from the warp in any mix."),
    ),
    "coordinator": Flare(
        Effect("offense", ("destiny",), "Discard your destiny card and draw another."),
        Effect(
            "defense",
            ("destiny",),
            "When your colour is drawn, attack that player yourself. Their turn ends afterwards.",
        ),
    ),
    "dervish": Flare(
        Effect("defense", ("launch",), "When attacked at home, swap hands with any player."),
        Effect(
            "main",
            ("alliance",),
            "If your power passes you this flare, found a colony in the giver’s system. Then discard this.",
        ),
    ),
    "grumpus": Flare(
        Effect("any", ("launch",), "After the gate is aimed, one player loses a ship from the target system."),
        Effect("any", ("any",), "Those players lose a ship from each of their colonies in that system."),
    ),
    "mouth": Flare(
        Effect("main", ("any",), "Take an artifact or reinforcement that the opponent has finished playing."),
        Effect(
            "main", ("reveal",), "Replace either card shown with an encounter card that you have swallowed or removed."
        ),
    ),
    "neighbor": Flare(
        Effect("defensive_ally", ("resolution",), "Your rewards also count the defense’s ships."),
        Effect("main", ("reveal",), "Your allies’ ships elsewhere in the target system count too."),
    ),
    "outlaw": Flare(
        Effect("ally", ("resolution",), "When your side loses, take a random card from one winner."),
        Effect(
            "defensive_side", ("resolution",), "When the defense loses, the offensive allies go home and do not land."
        ),
    ),
    "patriot": Flare(
        Effect("ally", ("resolution",), "When your side wins, also take a card or a ship from the warp."),
        Effect(
            "ally", ("reveal",), "After the reveal, send as many opposing allies’ ships to the warp as you have there."
        ),
    ),
    "phantasm": Flare(
        Effect(
            "main",
            ("reveal",),
            "Turn up the top card. An encounter card may replace yours; any other goes to your hand.",
        ),
        Effect("main", ("reveal",), "Draw until you have two encounter cards, and use either."),
    ),
    "porcupine": Flare(
        Effect(
            "main",
            ("reveal",),
            "When two attacks meet, add 1 for each card that you show from hand, this one included.",
        ),
        Effect("main_or_ally", ("reveal",), "Each card discarded adds 3."),
    ),
    "roach": Flare(
        Effect("ally", ("resolution",), "Add up to four ships from the warp to a colony that you gain as an ally."),
        Effect(
            "offense_or_ally",
            ("resolution",),
            "After founding a colony, put up to four reserve ships on any of your colonies.",
        ),
    ),
    "scavenger": Flare(
        Effect("any", ("any",), "On losing a colony, draw three cards and keep one."),
        Effect("any", ("any",), "After using the power, read one hand and take a card from it."),
    ),
    "sloth": Flare(
        Effect("ally", ("reveal",), "After the reveal, add ships from your colonies, within the limit."),
        Effect("main", ("planning",), "With cards face down, each of your allies may add up to four more ships."),
    ),
    "sneak": Flare(
        Effect(
            "defense",
            ("resolution",),
            "After losing, read the opponent’s hand and take a card, before or after compensation.",
        ),
        Effect("defense", ("resolution",), "Split the ships into two colonies. Then give this to another player."),
    ),
    "squee": Flare(
        Effect(
            "defense",
            ("resolution",),
            "After losing, one other player in the encounter loses as many ships as you did, from colonies.",
        ),
        Effect(
            "defensive_ally",
            ("planning",),
            "In planning, each player on the offense’s side takes one ship home from the gate.",
        ),
    ),
    "swindler": Flare(
        Effect("ally", ("resolution",), "When your side wins, take a random card from a losing ally."),
        Effect(
            "ally",
            ("reveal",),
            "When two negotiates meet, deal in your main player’s place, at your own risk. The gate’s ships go home, "
            "and a deal is a success for that player.",
        ),
    ),
    "sycophant": Flare(
        Effect(
            "outsider",
            ("resolution",),
            "After an encounter that you stayed out of, take a ship from the warp for each winner.",
        ),
        Effect(
            "any",
            ("any",),
            "Drop to five tokens, or by one if you have five or fewer. Then give this to another player.",
        ),
    ),
    "tide": Flare(
        Effect("ally", ("resolution",), "Take four rewards, however many ships you sent."),
        Effect("any", ("any",), "Gain a token."),
    ),
    "tyrant": Flare(
        Effect(
            "ally",
            ("resolution",),
            "At the end, take a random card from each other player who lost ships to the warp in resolution.",
        ),
        Effect("offense", ("regroup",), "In your regroup, capture one ship of each player’s from the warp."),
    ),
    "vox": Flare(
        Effect("ally", ("reveal",), "Your ships count 11 in all."),
        Effect("any", ("any",), "Draw up to 11 cards for a new hand."),
    ),
    "worm": Flare(
        Effect(
            "offense",
            ("start_turn",),
            "As your turn starts, move ships from your colonies to one home planet that has no colony.",
        ),
        Effect("ally", ("reveal",), "The power works as an ally."),
    ),
    "wormhole": Flare(
        Effect("ally", ("alliance",), "After sending ships, add up to as many again from the warp, past the limit."),
        Effect(
            "main",
            ("alliance",),
            "After the alliances, add up to four of one participant’s ships from the warp to the encounter.",
        ),
    ),
}
