"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

BULLY: Final = Alien(
    "Bully",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="After winning, picks which ships the opponent loses.",
    power="After winning with attack against attack, may name the ships that the opposing main player loses: as "
    "many as that player had in the encounter, taken from anywhere. Defending ships left on the planet "
    "share it with those that land. Ships left on the gate go back to colonies.",
)

CHRONOS: Final = Alien(
    "Chronos",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="May rewind an encounter once the cards are seen.",
    power="Once the cards are shown, may rewind to the start of planning, once. Its own card and every other "
    "card played since then go back to their hands. The opponent’s encounter card sits out until the "
    "encounter ends, unless that player shows a hand with no other.",
)

CRYO: Final = Alien(
    "Cryo",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    gist="Banks cards for a later hand.",
    power="Once invitations are out, may put one card from hand into a face-down store and draw a replacement. "
    "The store is outside its hand, and nobody sees or takes from it. With eight or more stored, it may "
    "at any time throw away its hand and pick up the store, which is not a new hand.",
)

DEUCE: Final = Alien(
    "Deuce",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Lays a second encounter card.",
    power="Lays a second encounter card beside its first. Two attacks: the second is added to its total. If "
    "either is a negotiate, that is its card. Afterwards it discards the negotiate, or else the higher "
    "attack, and takes the other back. Effects on its encounter card miss the second one. It counts as "
    "out of encounter cards when it holds only one.",
)

DISEASE: Final = Alien(
    "Disease",
    "red",
    Role.NOT_DEFENSE,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Expands to further planets of a system when destiny names its owner.",
    power="When destiny names another player (a colour, a special, or the defense chosen on a wild) and it has "
    "a colony of three or more ships in that player’s system, may move one or more ships from that colony "
    "to one other planet there. They share it with any ships present.",
)

ETHIC: Final = Alien(
    "Ethic",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Is compensated after losing attack against attack.",
    power="When it loses with attack against attack, it is compensated as a negotiator would be. Any "
    "compensation that it gets may come from the deck, wholly or in part, and not from the opponent.",
)

FUNGUS: Final = Alien(
    "Fungus",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal", "resolution"),
    moments=(Timing.RESULT, Timing.AFTER_REVEAL),
    mandatory=True,
    decides=True,
    gist="Adds beaten ships to its own as stacks.",
    power="When its side wins and it has a ship there, the losers’ ships are captured and stacked under its "
    "ships in the encounter; no power saves them. A stack moves and pays out as one ship, but counts in a "
    "total as all the ships in it, each worth 1. A stack comes apart only on reaching the warp. A zap "
    "frees nothing.",
)

FURY: Final = Alien(
    "Fury",
    "green",
    Role.ANY,
    moments=(Timing.BEFORE_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Earns a token for each lost ship, to spend on totals.",
    power="Gains a token for each of its ships that reaches the warp or leaves the game. As a main player or "
    "ally, with cards face down, may spend any number: each moves its side’s total up or down by 3.",
)

GENIUS: Final = Alien(
    "Genius",
    "red",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="May take cards in place of colonies, and wins with a hand of 20.",
    power="When a won encounter would give it a foreign colony, may send those ships back to its colonies and "
    "draw one card for each. It wins if it holds 20 or more cards as anyone’s turn starts.",
)

GHOUL: Final = Alien(
    "Ghoul",
    "red",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Earns a reward for each enemy ship that it sends to the warp.",
    power="After winning, takes one reward for each ship of the losing side that the loss sent to the warp.",
)

GUERRILLA: Final = Alien(
    "Guerrilla",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Those who beat it keep only one ship each.",
    power="When it loses, every player on the winning side keeps just one ship in the encounter. The rest go to "
    "the warp, before landings and rewards.",
)

LEVIATHAN: Final = Alien(
    "Leviathan",
    "yellow",
    Role.OFFENSE,
    ("launch",),
    moments=(Timing.AFTER_LAUNCH,),
    decides=True,
    gist="Sends a home planet through the gate.",
    power="In place of a launch, may put a home planet that holds no other player’s ships on the gate, with all "
    "its own ships there. The planet adds 20 and the ships count as usual. On a loss those ships go to "
    "the warp. On a win up to four of them may land. The planet then goes home with whatever is still on "
    "it.",
)

LOCUST: Final = Alien(
    "Locust",
    "yellow",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    gist="Consumes foreign planets that it holds alone.",
    power="As any regroup opens, it eats each foreign planet on which only its own ships stand. The planet "
    "leaves the game and the ships go back to its colonies. Each one eaten counts as a foreign colony for "
    "good, even if the power is lost or taken.",
)

MAGICIAN: Final = Alien(
    "Magician",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    mandatory=True,
    not_with=("oracle",),
    gist="The opponent lays two cards, and it takes one.",
    power="The opponent has to lay two encounter cards face down. The Magician takes one into its hand, blind, "
    "and the other is the opponent’s card. It then picks its own, which may be the one just taken. "
    "Nothing happens if the opponent proves to hold only one.",
)

MERCENARY: Final = Alien(
    "Mercenary",
    "green",
    Role.MAIN_OR_OFFENSIVE_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Takes rewards for any win, on offense too.",
    power="When its side wins and it is a main player or an offensive ally, it also takes one reward for each "
    "ship that it had in the encounter.",
)

MERCHANT: Final = Alien(
    "Merchant",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Uses cards from hand as hired ships.",
    power="With cards face down and a ship of its own in the encounter, may lay any number of cards from hand "
    "as extra ships, past the limit of four. They are outside its hand meanwhile. Any that would be lost "
    "or captured are discarded. The others come back as the last act of the encounter.",
)

PLANT: Final = Alien(
    "Plant",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="Borrows the power of a player in whose system it has a colony.",
    power="Before cards are picked, may take over the power of one player in whose system it has a colony, "
    "until the encounter ends. That player must still have the power, and is without it meanwhile.",
)

SEEKER: Final = Alien(
    "Seeker",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance", "planning"),
    moments=(Timing.AFTER_ALLIANCES, Timing.BEFORE_CARDS),
    gist="Puts a question that must be answered truly, yes or no.",
    power="Between the alliances and the choice of cards, may put one yes-or-no question to a main player (the "
    "opponent, if it is one itself). The answer must be true, and binds that player until the encounter "
    "ends.",
)

SNIVELER: Final = Alien(
    "Sniveler",
    "yellow",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    gist="When it is behind, the others must help it or share its lot.",
    power="Once an encounter, may complain of one thing. Strictly most ships in the warp: the others all let it "
    "bring every one back, or each loses ships until level with it. Strictly fewest foreign colonies: "
    "they all grant it one of its choice, or each gives up one, the ships going to other colonies. An "
    "encounter card that it lacks, named by value or kind: one player hands it one, or everybody discards "
    "all such cards.",
)

SYMBIOTE: Final = Alien(
    "Symbiote",
    "green",
    Role.ANY,
    mandatory=True,
    setup="Add the ships of a colour that nobody plays, so that each planet has eight.",
    spare_colour=True,
    never_lost=True,
    never_zapped=True,
    never_taken=True,
    gist="Plays with a double fleet.",
    power="Starts with a second colour’s ships as well: eight on each planet, 40 in all (32 with four planets). "
    "The power cannot be zapped, lost, taken or copied.",
)
