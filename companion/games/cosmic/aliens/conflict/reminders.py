"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

CAVALRY: Final = Alien(
    "Cavalry",
    "green",
    Role.ALLY,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="As an ally, adds an encounter card of its own.",
    power="With cards face down, may lay an attack or negotiate of its own, shown with the others and then "
    "discarded. An attack adds to its side’s total, and does nothing beside a negotiate. A negotiate "
    "earns it compensation, after its main player’s, if the side loses. Effects on the side’s encounter "
    "card miss it.",
)

CHANGELING: Final = Alien(
    "Changeling",
    "green",
    Role.MAIN,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    decides=True,
    gist="Exchanges powers with its opponent.",
    power="Once the defense is known, it must do one of two things: draw a card, or swap aliens with its "
    "opponent for good, with all tokens and cards that belong to them. The power works once in an "
    "encounter, so the new holder cannot swap back.",
)

EMPATH: Final = Alien(
    "Empath",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Turns an attack that meets a negotiate into a negotiate.",
    power="When one card is an attack and the other a negotiate, whoever played which, may turn the attack into "
    "a plain negotiate. A deal attempt follows.",
)

FILTH: Final = Alien(
    "Filth",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Other ships must leave any planet that it is on.",
    power="Nobody shares a planet with it: the other ships go back to their colonies. When it wins on the "
    "offense’s side, each other winner there lands on another planet of that system, of their own choice. "
    "When it loses as defense where it had ships, they go to the warp but the winners go home, leaving "
    "the planet empty. For a colony in a deal with it, the giver first clears the planet.",
)

GLUTTON: Final = Alien(
    "Glutton",
    "green",
    Role.ANY,
    moments=(Timing.DRAW, Timing.RETRIEVAL),
    mandatory=True,
    gist="Takes more whenever it draws cards or retrieves ships.",
    power="Each time it takes ships from the warp, it takes two more if they are there. Each time it draws from "
    "the deck or from a hand, it draws two more from the same place, blind. So its first hand is 10 "
    "cards.",
)

GRAVITON: Final = Alien(
    "Graviton",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Cuts attack cards down to one of their digits.",
    power="May announce, with cards face down, that every attack shown counts only its tens digit, or only its "
    "ones digit. A minus sign stays.",
)

INDUSTRIALIST: Final = Alien(
    "Industrialist",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Piles up its losing attacks to change later totals.",
    power="With an attack, it adds the sum of its stack to its total or subtracts it, as it likes. When it has "
    "lost with an attack, the opponent chooses: the Industrialist wins after all, or that card joins the "
    "face-up stack. Nothing else can touch the stack.",
)

INVADER: Final = Alien(
    "Invader",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    setup="Shuffle the three Invasion cards into the destiny deck.",
    gist="Gets more encounters through its own destiny cards.",
    power="Three Invasion cards join the destiny deck. When another player draws one, the Invader attacks that "
    "player’s home system, starting at the launch, and that player then gets the encounter afresh. When "
    "it draws one itself, it picks any defense. As a main player, once an encounter, after an Invasion or "
    "its own colour is drawn, it may change its hand for eight new cards.",
)

LUNATIC: Final = Alien(
    "Lunatic",
    "yellow",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    decides=True,
    gist="May ally with the side opposing it.",
    power="May also join the side against itself, uninvited, as an ordinary ally. Each group of its ships then "
    "fares as its side does: the losers go to the warp, and the winners land or earn rewards.",
)

MIMIC: Final = Alien(
    "Mimic",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    mandatory=True,
    gist="Brings its hand to the size of the opponent’s.",
    power="Before cards are picked, it draws, or discards cards of its choice, until its hand is the size of "
    "the opponent’s.",
)

PROPHET: Final = Alien(
    "Prophet",
    "red",
    Role.OUTSIDER,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Bets on the result of encounters that it is not in.",
    power="From outside the encounter, before cards are picked, may name the winning main player, and is right "
    "either way if they deal. If right, it founds a colony on any planet. If wrong, the winner picks two "
    "of its ships for the warp. With no winner nothing happens.",
)

RELIC: Final = Alien(
    "Relic",
    "red",
    Role.ANY,
    moments=(Timing.DRAW,),
    mandatory=True,
    gist="Gains a colony whenever another player draws a new hand.",
    power="Whenever another player draws a new hand, it founds a colony on a planet of its choice in that "
    "player’s system. Whenever it draws a new hand itself, all its ships leave the warp. The first hands "
    "do not count.",
)

SABOTEUR: Final = Alien(
    "Saboteur",
    "red",
    Role.ANY,
    moments=(Timing.REGROUP, Timing.RESULT),
    mandatory=True,
    setup="Hide one trap and two decoys for each player beside planets, at most one to a planet.",
    gist="Hides traps and decoys beside planets.",
    power="At set-up it hides one trap and two decoys for each player beside planets, at most one to a planet. "
    "When ships land on such a planet the token is shown and taken back, and a trap sends every ship "
    "there to the warp. As each encounter opens it may swap two tokens, or put one that it holds beside a "
    "planet that has none.",
)

SADIST: Final = Alien(
    "Sadist",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    not_with=("healer", "zombie", "zombie-alt"),
    gist="Wins once every other player has lost enough ships.",
    power="Wins if, as anyone’s regroup opens and before the regroup ship, each other player is short of eight "
    "or more ships: in the warp, out of the game or captured.",
)

SIREN: Final = Alien(
    "Siren",
    "yellow",
    Role.NOT_OFFENSE,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Draws the offense to its own system.",
    power="When the defense is a player in whose system it has a colony, may defend in that player’s place, on "
    "a home planet of its choice where it has ships. It may also use this when it is the defense itself. "
    "If it then wins, it founds a colony on any planet of the offense’s system.",
)

THE_CLAW: Final = Alien(
    "The Claw",
    "red",
    Role.ANY,
    moments=(Timing.AFTER_ENCOUNTER,),
    mandatory=True,
    setup="Hide one card other than a negotiate as the claw, and draw another.",
    gist="Uses a hidden card to pull planets into its system.",
    power="At set-up it hides one card other than a negotiate as its claw, and draws another. It may exchange "
    "the claw with a hand card as any regroup opens. Once an encounter, when another player plays or "
    "reveals the same printed card, it shows the claw. After the encounter it moves one of that player’s "
    "planets into its own system, the ships there going to the warp, and picks a claw afresh. Each such "
    "planet counts as a foreign colony for it, and is now one of its home planets.",
)

TRICKSTER: Final = Alien(
    "Trickster",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="May settle an encounter by an even guess.",
    power="Once alliances are formed, may settle the encounter with no cards: it hides a token in one fist and "
    "the opponent picks a fist. If the token is found the Trickster loses, and if not it wins. The "
    "resolution is as usual.",
)

VISIONARY: Final = Alien(
    "Visionary",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Names the card that the opponent must play.",
    power="Before cards are picked, may name an encounter card. An opponent who holds it has to play it.",
)

WARHAWK: Final = Alien(
    "Warhawk",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Negotiates in its encounters turn into other cards.",
    power="The opponent’s negotiate becomes an attack 00, and its own becomes a morph. If both negotiate, both "
    "cards become attack 00.",
)

XENOPHILE: Final = Alien(
    "Xenophile",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    never_lost=True,
    gist="Foreign colonies in its system shift its total.",
    power="When two attacks meet, its total goes up or down, as it likes, by 3 for each colony that other "
    "players have in its system. It keeps this power however few home colonies it has.",
)
