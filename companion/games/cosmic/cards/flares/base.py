"""The flares of the base game."""

from companion.games.cosmic.cards.flares.flare import Effect, Flare

FLARES = {
    "amoeba": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, add or withdraw up to four of your ships, even past the limit.",
        ),
        Effect("ally", ("planning",), "The power works as an ally."),
    ),
    "anti-matter": Flare(
        Effect(
            "main_or_ally",
            ("any",),
            "Stop one wild flare from being played. It stays in its hand and is not that player’s one flare.",
        ),
        Effect("any", ("any",), "Stop one flare, wild or super, in the same way."),
    ),
    "barbarian": Flare(
        Effect(
            "main_or_ally",
            ("resolution",),
            "Look at your compensation or rewards and throw away any, with no replacement.",
        ),
        Effect("offensive_ally", ("resolution",), "The power works as an offensive ally."),
    ),
    "calculator": Flare(
        Effect(
            "main",
            ("planning",),
            "With cards face down, call the sum of two attacks odd or even. If right, your value comes off the "
            "opponent’s; if wrong, theirs comes off yours.",
        ),
        Effect("ally", ("planning",), "The power works as an ally."),
    ),
    "chosen": Flare(
        Effect("main", ("planning",), "Draw a card before cards are picked."),
        Effect("main", ("reveal",), "Keep any of the three cards turned up that are not encounter cards."),
    ),
    "citadel": Flare(
        Effect("main_or_ally", ("reveal",), "After the reveal, the defense gets +5."),
        Effect(
            "any",
            ("planning",),
            "Citadels switched on may be subtracted from the defense. They still go if the defense loses.",
        ),
    ),
    "clone": Flare(
        Effect("any", ("any",), "Keep an artifact that you have played, for a later encounter."),
        Effect("main", ("resolution",), "Take up to twice your compensation."),
    ),
    "cudgel": Flare(
        Effect(
            "offense",
            ("resolution",),
            "On gaining a colony, send all ships there to the warp, except yours and your allies’.",
        ),
        Effect("main", ("resolution",), "The opponent’s allies each suffer the extra loss too."),
    ),
    "dictator": Flare(
        Effect("not_offense", ("destiny",), "Make the offense discard the destiny card and draw another, once."),
        Effect("offense", ("destiny",), "The power works as offense."),
    ),
    "fido": Flare(
        Effect(
            "main", ("planning",), "Before cards are picked, the opponent takes the top discard and you draw a card."
        ),
        Effect("any", ("resolution",), "Offer any or all of the discarded encounter cards, one at a time."),
    ),
    "filch": Flare(
        Effect(
            "any",
            ("any",),
            "Discard a negotiate to take an artifact or flare as it is played, with no effect. (The classic version "
            "lets you cheat for ships and cards, at one ship if caught.)",
        ),
        Effect("any", ("resolution",), "Take any other player’s used encounter card, even from outside the encounter."),
    ),
    "fodder": Flare(
        Effect("outsider", ("reveal",), "After the reveal, join with one ship a side whose invitation you declined."),
        Effect("main", ("reveal",), "Any attacks below the opponent’s card may be discarded, whatever your own."),
    ),
    "gambler": Flare(
        Effect(
            "main",
            ("planning", "reveal"),
            "Before the reveal, name a number. If the cards are at least that far apart, add it to yours.",
        ),
        Effect("main", ("reveal",), "When naming your card, set the penalty for being wrong at 1 to 20 extra ships."),
    ),
    "grudge": Flare(
        Effect("main", ("resolution",), "When your opponent wins, their allies go home with nothing."),
        Effect("main", ("resolution",), "Each marked player loses 4 ships, whatever the result."),
    ),
    "hacker": Flare(
        Effect("main", ("resolution",), "Your opponent gets no compensation from you."),
        Effect("main", ("resolution",), "Also give the payer up to as many cards as you took."),
    ),
    "hate": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, the opponent discards at random, and loses if no encounter card is left.",
        ),
        Effect("offense", ("start_turn",), "Show the card and keep it."),
    ),
    "healer": Flare(
        Effect("any", ("any",), "Cancel a Cosmic Zap aimed at you."),
        Effect("any", ("any",), "Draw a card for each ship healed."),
    ),
    "human": Flare(
        Effect(
            "main",
            ("reveal",),
            "After the reveal your card becomes an attack 42, unless the opponent is the Human.",
            goes_to_alien=True,
        ),
        Effect("main_or_ally", ("reveal",), "The bonus is 8. You may also discard this flare to zap yourself."),
    ),
    "kamikaze": Flare(
        Effect(
            "main",
            ("planning",),
            "With cards face down, give up as many as four ships from outside the encounter for +3 each.",
        ),
        Effect("offense", ("regroup",), "Take three ships from the warp in your regroup."),
    ),
    "loser": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, both sides lose and all ships in the encounter go to the warp.",
        ),
        Effect(
            "main",
            ("planning", "reveal"),
            "Announce the upset with cards already face down; nobody had to play an attack.",
        ),
    ),
    "machine": Flare(
        Effect(
            "offense", ("resolution",), "Have a second encounter even after a loss, with a new hand if you need one."
        ),
        Effect("offense", ("regroup",), "Draw a card in place of your regroup ship."),
    ),
    "macron": Flare(
        Effect("main_or_ally", ("reveal",), "With an attack, add 1 more for each of your ships there."),
        Effect("offense_or_ally", ("launch", "alliance"), "Send up to four ships."),
    ),
    "masochist": Flare(
        Effect(
            "any",
            ("regroup",),
            "Another player of your choice takes the regroup ship in the offense’s place. Not if the offense has lost"
            " every ship.",
        ),
        Effect(
            "offense", ("regroup",), "Put one of your ships in the warp out of the game, in place of your regroup ship."
        ),
    ),
    "mind": Flare(
        Effect(
            "any",
            ("any",),
            "For the rest of the encounter, see each card that one player draws from the deck, and tell nobody.",
        ),
        Effect("not_main", ("alliance",), "When not a main player, read both main players’ hands."),
    ),
    "mirror": Flare(
        Effect("main", ("reveal",), "After the reveal your card becomes a copy of the opponent’s."),
        Effect("main", ("planning",), "The swap of digits applies to just one card, named before the reveal."),
    ),
    "miser": Flare(
        Effect("any", ("any",), "Keep this and up to two other cards safe from compensation, or on top of a new hand."),
        Effect("offense", ("regroup",), "Draw a card into the hoard as your encounter opens."),
    ),
    "mite": Flare(
        Effect("main", ("alliance",), "If the opponent’s allies have more ships there than yours, all allies go home."),
        Effect("offense", ("launch",), "Keep any of the cards that the defense discards."),
    ),
    "mutant": Flare(
        Effect(
            "main", ("resolution",), "After a win or a deal, take a random card from each player of the other side."
        ),
        Effect("main", ("alliance",), "Discard up to three cards before filling your hand."),
    ),
    "observer": Flare(
        Effect("main", ("alliance",), "Each of your allies may draw a card."),
        Effect(
            "offense_or_ally",
            ("launch", "alliance"),
            "One of the ships that you send may come from the warp, within the limit of four.",
        ),
    ),
    "oracle": Flare(
        Effect(
            "main",
            ("planning",),
            "Before cards are picked, shuffle your hand with the opponent’s and share it out blind in the same sizes.",
        ),
        Effect(
            "main",
            ("planning",),
            "After seeing the opponent’s card, end the encounter as if by a deal. They keep the card and the gate’s "
            "ships go home.",
        ),
    ),
    "pacifist": Flare(
        Effect("main", ("reveal",), "Your negotiate against an attack becomes an attack 15."),
        Effect("main", ("resolution",), "After a failed deal, lose 2 ships fewer, and the opponent 2 more."),
    ),
    "parasite": Flare(
        Effect(
            "any",
            ("any",),
            "When a player loses their power for lack of home colonies, put one ship on a home planet of theirs.",
        ),
        Effect("ally", ("alliance",), "Send any number of ships as an ally."),
    ),
    "philanthropist": Flare(
        Effect(
            "any",
            ("regroup",),
            "As an encounter opens, lose a ship to make another player play your power, not their own, until it ends."
            " You are without it.",
        ),
        Effect("main_or_ally", ("planning",), "An encounter card that you hand over has to be played, if it can be."),
    ),
    "reincarnator": Flare(
        Effect(
            "any",
            ("resolution",),
            "Give this to another player, not the Reincarnator, who has lost or failed a deal. After the encounter "
            "they change their alien for a random one with no set-up.",
        ),
        Effect("main_or_ally", ("resolution",), "You may keep your present alien after a loss or a failed deal."),
    ),
    "remora": Flare(
        Effect("any", ("any",), "Draw a card when another player uses a flare."),
        Effect("any", ("any",), "Take a card or a ship from the warp for each colony that others gain."),
    ),
    "reserve": Flare(
        Effect("any", ("any",), "For the rest of the encounter, take the reinforcements that others discard."),
        Effect("main_or_ally", ("reveal",), "Attacks up to 09 serve as reinforcements."),
    ),
    "shadow": Flare(
        Effect(
            "defense",
            ("resolution",),
            "On losing to an attack, give up a ship from outside the encounter: all the winning ships go to the warp "
            "too, and nobody lands.",
        ),
        Effect(
            "offense",
            ("destiny",),
            "On your turn, put one of your ships from the warp in the place of the ship that you strike.",
        ),
    ),
    "sorcerer": Flare(
        Effect(
            "any",
            ("planning",),
            "Before cards are picked, the main players swap aliens for good, unless one is the Sorcerer.",
            goes_to_alien=True,
        ),
        Effect("ally", ("planning",), "The power works as an ally."),
    ),
    "spiff": Flare(
        Effect("defense", ("resolution",), "On losing as defense, leave one ship on the planet."),
        Effect("offense", ("resolution",), "A loss by 5 or more is enough to land a ship."),
    ),
    "tick-tock": Flare(
        Effect(
            "any",
            ("any",),
            "When the deck is remade from its discards, put up to four ships on any other player’s home planet.",
        ),
        Effect("main", ("resolution",), "After your win or deal, lose a ship to drop one more token."),
    ),
    "trader": Flare(
        Effect(
            "main",
            ("alliance",),
            "Before the alliances, take a random card from the opponent and give back any one card.",
        ),
        Effect("main", ("planning",), "Swap hands with any player."),
    ),
    "tripler": Flare(
        Effect(
            "main",
            ("reveal",),
            "The opponent’s attack of 15 or more is cut to a third, rounded up, ahead of other effects.",
        ),
        Effect("main", ("reveal",), "Attacks up to 13 are tripled."),
    ),
    "vacuum": Flare(
        Effect("any", ("reveal",), "Take a ship from the warp for each other main player who shows an attack."),
        Effect("any", ("any",), "You pick the ships that the others lose."),
    ),
    "virus": Flare(
        Effect(
            "main",
            ("reveal",),
            "Your ships are multiplied by your allies’ ships, not added to them. No allies makes 0.",
        ),
        Effect("main", ("reveal",), "Your attack is multiplied by all the ships on your side."),
    ),
    "void": Flare(
        Effect("any", ("any",), "Lose a ship from outside the encounter to cancel an artifact."),
        Effect("ally", ("resolution",), "The power works as an ally."),
    ),
    "vulch": Flare(
        Effect(
            "main",
            ("resolution",),
            "After a win or a deal, discard the opponent’s cards one by one until you find one to keep.",
        ),
        Effect("any", ("any",), "For the rest of the encounter, collect discarded flares too."),
    ),
    "warpish": Flare(
        Effect("main", ("reveal",), "After the reveal, add 1 for each of your ships in the warp."),
        Effect(
            "main",
            ("reveal",),
            "After the reveal, the opponent’s own ships in the warp are subtracted from their total.",
        ),
    ),
    "warrior": Flare(
        Effect(
            "defense",
            ("resolution",),
            "After defending, have one encounter against that offense in their system; play then goes on where it "
            "stood.",
        ),
        Effect("ally", ("reveal",), "Your tokens count when you are an ally."),
    ),
    "will": Flare(
        Effect("offense", ("destiny",), "On drawing a player’s colour, meet that player in any system."),
        Effect("offense", ("destiny",), "Read one player’s hand before you name the defense."),
    ),
    "zombie": Flare(
        Effect("any", ("any",), "Of ships that you lose to the warp, one goes to a colony."),
        Effect("main", ("alliance",), "Each ally may bring one more ship from the warp, past the limit."),
    ),
}
