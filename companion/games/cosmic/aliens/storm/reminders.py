"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

ARCADE: Final = Alien(
    "Arcade",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    gist="Takes enemy ships after big wins, toward a victory of its own.",
    power="Captures one ship from the opposing main player, who picks it from a colony, when its side wins by "
    "10 or more with attack against attack, or shows an attack against a negotiate (even if it then "
    "loses). It wins on holding three ships of one colour, or five in all.",
)

BULWARK: Final = Alien(
    "Bulwark",
    "green",
    Role.ANY,
    moments=(Timing.LOSS,),
    watches="itself",
    mandatory=True,
    gist="Loses just one ship where it would lose several.",
    power="Never loses more than one ship to the warp at a time. The rest of its ships in an encounter go back "
    "to its colonies, or stay on the planet if it is the defense.",
)

CONVERTER: Final = Alien(
    "Converter",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS, Timing.RETRIEVAL),
    watches="itself",
    gist="Discards cards to save ships.",
    power="When its ships would go to the warp, may discard one card for each that it wants to save; those go "
    "back to its colonies. When it would take ships from the warp, may leave any of them there and draw a "
    "card for each.",
)

COORDINATOR: Final = Alien(
    "Coordinator",
    "yellow",
    Role.OFFENSE,
    ("destiny",),
    moments=(Timing.BEFORE_DESTINY,),
    not_with=("dictator",),
    gist="Picks its destiny from the top three cards.",
    power="Once an encounter, may look at three destiny cards and pick the one that counts. The other two go "
    "back on top or underneath, as it likes. With fewer than three left, the discards are shuffled in "
    "first.",
)

DERVISH: Final = Alien(
    "Dervish",
    "yellow",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    gist="Passes hands round among those in the encounter.",
    power="Once alliances are formed, may name a direction. Every main player and ally hands their whole hand "
    "to the next of them in that direction.",
)

GRUMPUS: Final = Alien(
    "Grumpus",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS,),
    watches="itself",
    mandatory=True,
    never_lost=True,
    gist="When it loses a colony, others on that planet suffer too.",
    power="Whenever a colony of its own is gone from a planet, each other player with a colony there loses one "
    "ship from it as that phase ends. It keeps this power however few home colonies it has.",
)

MOUTH: Final = Alien(
    "Mouth",
    "red",
    Role.MAIN,
    ("alliance", "planning", "reveal", "resolution"),
    moments=(Timing.AFTER_ENCOUNTER, Timing.AFTER_ALLIANCES, Timing.AFTER_REVEAL),
    mandatory=True,
    gist="Collects what the opposing side discards.",
    power="Once alliances are formed, it sets aside face down every card that the other side discards. If it "
    "holds five or more when resolution ends, it takes one into its hand and the rest leave the game.",
)

OUTLAW: Final = Alien(
    "Outlaw",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    gist="Takes a random card from each opposing player.",
    power="Once alliances are formed, may take one random card from each player of the other side.",
)

PATRIOT: Final = Alien(
    "Patriot",
    "yellow",
    Role.ANY,
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="Buys other players’ loyalty with cards.",
    power="Once an encounter, may offer any player a card that it shows them. They take it, or hand over a ship "
    "from a colony, which it holds. As a main player, once alliances are formed, it may give back all the "
    "opponent’s ships that it holds; the two then go straight to a deal attempt with no cards.",
)

ROACH: Final = Alien(
    "Roach",
    "red",
    Role.MAIN,
    ("regroup", "destiny"),
    moments=(Timing.REGROUP, Timing.AFTER_DESTINY),
    setup="Take the ships of a colour that nobody plays, and keep them on its sheet.",
    spare_colour=True,
    never_lost=True,
    never_taken=True,
    gist="Breeds more ships when it defends.",
    power="Keeps a second colour’s ships in reserve. On becoming the defense it may put up to four on its home "
    "planets, empty ones too. In its own regroup it may put up to four on its foreign colonies. They work "
    "as its ships, but go back to the reserve and never to the warp. The power cannot be taken or copied, "
    "and is kept however few home colonies it has.",
)

SCAVENGER: Final = Alien(
    "Scavenger",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS,),
    watches="itself",
    never_lost=True,
    gist="Takes cards from the discard pile as colonies are lost.",
    power="Whenever it loses a colony, may take any card from the discards. Its own discards lie apart, face "
    "up, until the deck is remade. It keeps this power however few home colonies it has.",
)

SNEAK: Final = Alien(
    "Sneak",
    "yellow",
    Role.DEFENSE,
    ("resolution",),
    moments=(Timing.RESULT,),
    never_lost=True,
    gist="Gains a colony on the offense after losing a home colony.",
    power="When a defeat as defense costs it a home colony, may put those ships on one planet of the offense’s "
    "system and not in the warp. It keeps this power however few home colonies it has.",
)

SWINDLER: Final = Alien(
    "Swindler",
    "red",
    Role.ANY,
    ("regroup", "destiny"),
    moments=(Timing.AFTER_DESTINY, Timing.TURN_START),
    setup="Mark one other player in secret.",
    never_taken=True,
    gist="Swaps places with a secretly marked player.",
    power="At set-up it secretly marks one other player. Once, after a defense is known, it may show the mark "
    "and trade places with that player in everything: seat, alien, colour, ships and hand. The turn stays "
    "with the offense’s colour. From then on the mark, who now has this sheet, may found a colony in the "
    "offense’s system as each other player’s turn starts. The power cannot be taken or copied.",
)

SYCOPHANT: Final = Alien(
    "Sycophant",
    "yellow",
    Role.NOT_MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides_game=True,
    setup="Put its tokens on its sheet: ten, or eight in the four-planet game.",
    gist="Counts down to a victory of its own by backing main players who succeed.",
    power="Once alliances are formed, may flatter either main player, even one that it is allied against. It "
    "drops a token if that player wins or deals, and wins the game when the last token goes.",
)

TIDE: Final = Alien(
    "Tide",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Put two tokens on its sheet.",
    gist="Its wins make its side draw, and its losses make others discard.",
    power="After a win it gains a token, and everyone on its side draws one card for each token. After a loss, "
    "if it has more than one token, it drops one, and everyone on the other side discards one card of "
    "their choice for each token left.",
)

WORMHOLE: Final = Alien(
    "Wormhole",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("launch", "alliance"),
    moments=(Timing.AFTER_LAUNCH, Timing.ALLIANCE),
    gist="May send ships straight from the warp.",
    power="As offense or ally, may send ships from the warp as well as from colonies. As a main player, may let "
    "its allies do so. The limit of four stands.",
)
