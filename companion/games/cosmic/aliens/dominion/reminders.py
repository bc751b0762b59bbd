"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

ACE: Final = Alien(
    "Ace",
    "red",
    Role.OFFENSE,
    ("regroup",),
    moments=(Timing.TURN_START,),
    decides_game=True,
    mandatory=True,
    setup="Take one planet out of its system, and put that planet’s ships in the warp.",
    gist="Wins if it starts a turn holding any foreign colony.",
    power="Starts with one planet fewer, and that planet’s ships in the warp. It wins if it has any foreign "
    "colony as its own turn starts. Others may attack a foreign colony of its own whenever destiny lets "
    "them attack its system or the system of that colony.",
)

ALCHEMIST: Final = Alien(
    "Alchemist",
    "yellow",
    Role.ANY,
    moments=(Timing.REGROUP,),
    gist="Spends a ship to swap a card for a discarded one of the same type.",
    power="Once an encounter, may lose a ship to the warp to exchange a hand card for one of the same type from "
    "any discard pile. Two attacks must be at most 4 apart.",
)

ANGLER: Final = Alien(
    "Angler",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Asks an opposing player for a named card.",
    power="Before cards are picked, may ask a player of the other side for one exact card, which they must hand "
    "over if they hold it. If they do not, it draws a card, and may ask once more if that is the very "
    "card.",
)

ARISTOCRAT: Final = Alien(
    "Aristocrat",
    "red",
    Role.MAIN,
    ("regroup", "destiny", "launch", "alliance", "planning"),
    moments=(Timing.BEFORE_CARDS,),
    setup="Before the deal, it has a minute to pick its eight cards from the deck, any but its own flare.",
    sets_up_early=True,
    gist="Chooses its first hand and draws unused flares.",
    power="At set-up it has a minute to pick its eight cards from the deck, any but its own flare. Before cards "
    "are picked it may draw an unused flare. If it then holds two or more flares of aliens not in play, "
    "one of those leaves the game.",
)

BRIDE: Final = Alien(
    "Bride",
    "yellow",
    Role.ANY,
    moments=(Timing.BEFORE_INVITES,),
    gist="Binds an opponent to itself as a spouse.",
    power="As a main player, before invitations, may marry its opponent, who gives it a ship to hold; one "
    "spouse at a time. The two may join each other uninvited, show each other cards and, once an "
    "encounter, swap one. It may divorce at any time and take half that player’s hand, rounded down and "
    "blind; it keeps the ship and cannot marry them again. Losing the power is a divorce with no cards.",
)

DIPLOMAT: Final = Alien(
    "Diplomat",
    "yellow",
    Role.NOT_MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Steps in from outside to force a three-player deal.",
    power="When any attack is shown, may play a negotiate, which turns the attacks into plain negotiates. It "
    "and both main players then have two minutes for a deal that all three accept, with at most one "
    "colony for each. If it fails, all three lose ships as usual.",
)

DOPPELGANGER: Final = Alien(
    "Doppelganger",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    mandatory=True,
    gist="Plays encounter cards taken from another hand.",
    power="Before cards are picked, it discards its encounter cards and borrows from one player other than the "
    "opponent: two encounter cards of different types, their highest attack among them, or one if they "
    "hold only one type. While it has fewer than two it draws for more, discarding other cards. What it "
    "does not play goes back after the reveal. Lacking encounter cards never ends its turn or gives it a "
    "new hand.",
)

ENGINEER: Final = Alien(
    "Engineer",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="Draws tech cards after defeats.",
    power="After a loss or a failed deal, may draw two tech cards, even with no tech in the game, and keep one "
    "face down in place of any that it was researching. Its ships in the warp count towards that card’s "
    "cost. Once completed, the tech is its own as usual.",
)

EXPLORER: Final = Alien(
    "Explorer",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("launch", "reveal"),
    moments=(Timing.AFTER_LAUNCH, Timing.AFTER_REVEAL),
    decides=True,
    setup="Take four planets of a colour that nobody plays.",
    spare_colour=True,
    gist="Adds new planets to the systems it visits.",
    power="Has four spare planets. As offense, after aiming, may add one to the target system and aim at that. "
    "As a main player or ally, when two attacks meet, may add for each planet placed: 1 if it has no "
    "colony there, 2 if it shares it, 4 if it is alone there.",
)

GREENHORN: Final = Alien(
    "Greenhorn",
    "green",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    gist="Is allowed a set of helpful beginner’s slips.",
    power="As each encounter opens it shows a player one card and asks about it. It may draw a new hand "
    "whenever it has no attack. In any regroup it may rearrange its ships over its colonies and home "
    "planets, empty ones too. It may play a kicker after the reveal, reinforce from outside an encounter, "
    "and play rifts and regroup or alliance artifacts at any time and in any role.",
)

HOST: Final = Alien(
    "Host",
    "yellow",
    Role.ANY,
    moments=(Timing.REGROUP,),
    decides=True,
    gist="Keeps a stock of unused flares to play.",
    power="Keeps up to three unused flares face down, and may change or refill them as any turn starts. It may "
    "play their wild effects beyond the limit of one flare. One so played is discarded, or stays with it "
    "if the power is zapped.",
)

JUDGE: Final = Alien(
    "Judge",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Sets an added prize for the winner or the loser.",
    power="Before cards are picked, may decree an extra gain for either the winner or the loser, within what a "
    "deal allows: cards from the other, and one colony where the other has one. It is carried out at the "
    "end of the encounter, if any attack was shown.",
)

LIZARD: Final = Alien(
    "Lizard",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    decides_as=Role.MAIN_OR_ALLY,
    mandatory=True,
    decides=True,
    setup="Take the ships of a colour that nobody plays, and keep them aside.",
    spare_colour=True,
    never_taken=True,
    gist="Its winning ships change into stronger ones.",
    power="After it wins as a main player, its ordinary ships in the encounter leave the game and ships of a "
    "spare colour take their place. Each of those counts 3 in a total, also as an ally and with the power "
    "off. It wins when it has no ordinary ship left in the game. The power cannot be taken or copied.",
)

LOVE: Final = Alien(
    "Love",
    "yellow",
    Role.OFFENSE,
    ("regroup",),
    moments=(Timing.TURN_START,),
    mandatory=True,
    gist="Starts its turn with a round of discards that benefits those who join.",
    power="Opens its turn by discarding a card. Each other player may discard one, and on matching its type may "
    "bring all their ships out of the warp. If all match, it takes all those cards. If not, it may bring "
    "all its own ships out of the warp as a colony in the system of one player who did not match.",
)

MESMER: Final = Alien(
    "Mesmer",
    "red",
    Role.ANY,
    moments=(Timing.REGROUP,),
    decides=True,
    gist="Plays any artifact as any other.",
    power="May play any artifact as any other artifact that it names; the table enters the one named. If zapped "
    "it keeps the card, and may play it as printed.",
)

MUCKRAKER: Final = Alien(
    "Muckraker",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="Accuses allies to have them sent away.",
    power="As resolution opens, may discard a card and accuse any winning allies but itself. Each pays it a "
    "card, or goes home with no colony or reward. The card must be no encounter card, or of the type "
    "discarded, and higher if an attack. When it is a winning ally, its main player may excuse anyone.",
)

PENTAFORM: Final = Alien(
    "Pentaform",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    decides=True,
    setup="Draw five aliens that need no set-up and are not barred, and put them in order.",
    gist="Moves through five other aliens’ powers in turn.",
    power="At set-up it draws five aliens that need no set-up and are not barred, and orders them. It has the "
    "current one’s power too, and each of the two is zapped separately. It moves one on with each foreign "
    "colony gained and one back with each lost.",
)

PICKPOCKET: Final = Alien(
    "Pickpocket",
    "green",
    Role.ANY,
    moments=(Timing.REGROUP,),
    gist="Takes cards from players who have colonies in its system.",
    power="Once an encounter, may take a random card from a player with a colony in its system, and keep or "
    "discard it.",
)

PIRATE: Final = Alien(
    "Pirate",
    "yellow",
    Role.OFFENSE_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="Holds beaten ships as loot.",
    power="When it wins as offense or ally, may capture losing ships, sending one of its winning ships home "
    "with no landing or reward for each. In any regroup it may send up to four held ships to the warp for "
    "a reward each, or ransom them back to their owners’ colonies for what a deal allows. A ransom is not "
    "a deal.",
)

QUARTERMASTER: Final = Alien(
    "Quartermaster",
    "yellow",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Handles and shares out other players’ rewards.",
    power="When others take rewards, they say how many of each kind. It picks the colonies for their ships, "
    "draws all their cards, and shares those out as it likes in the right numbers. If it is owed no "
    "rewards itself, it may free one of its ships, or add a card to the draw and keep the one left over.",
)

REACTOR: Final = Alien(
    "Reactor",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Before the deal, lay the other players’ own flares face up beside its sheet.",
    sets_up_early=True,
    gist="Hands super flares to the main players that it helps to win.",
    power="At set-up it lays out the other players’ own flares, face up. When it wins as an ally, its main "
    "player gets theirs. If neither main player invited it and one loses, it may take the loser’s flare "
    "into its hand, discard that flare from its hand, or take up its own. A player’s own flare that "
    "someone else discards comes back to it. Whoever holds the Reactor’s flare must hand that over on "
    "playing another super flare.",
)

TOURIST: Final = Alien(
    "Tourist",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    setup="Put the liner in its system, and up to four ships from home colonies aboard.",
    gist="Carries ships from system to system on a liner.",
    power="Has a liner, and may move up to four ships between it and home colonies at set-up and whenever it "
    "comes home. As each destiny phase ends, a hazard warning sends one ship aboard to the warp; with no "
    "warning the liner moves one system either way. If it is then in the defense’s system and the Tourist "
    "has no colony there, all aboard may land on one planet. If they do not, it may send one ship aboard "
    "to a colony and take a random card from that system’s owner.",
)

USURPER: Final = Alien(
    "Usurper",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Has its allies offer encounter cards for it to use.",
    power="As soon as cards are picked, may make every ally lay an encounter card, after a new hand if needed. "
    "It may replace its own card with one of its allies’, which it sees, and the opponent’s with one of "
    "the opposing allies’, blind. The cards not used go back. A side whose card was forced by another "
    "effect is left alone.",
)

VOYAGER: Final = Alien(
    "Voyager",
    "yellow",
    Role.OFFENSE,
    ("regroup",),
    moments=(Timing.TURN_START,),
    decides_game=True,
    gist="Keeps a planet in the warp.",
    power="As its turn starts, may move a home planet into the warp, or exchange it for the one there. Ships on "
    "it count as on a colony and in the warp at once. Its own colony there is both home and foreign, and "
    "anyone else’s is neither. Lost ships do not land there, but returning ones may. The planet comes "
    "home if the power is lost.",
)

WHIRLIGIG: Final = Alien(
    "Whirligig",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Shuffles its hand with the opponent’s and deals them out again.",
    power="In planning, may shuffle its hand with the opponent’s and share them out blind in one of three ways: "
    "evenly, with an odd card to itself; in the same sizes as before; or with the sizes swapped.",
)

YIN_YANG: Final = Alien(
    "Yin-Yang",
    "yellow",
    Role.NOT_MAIN,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    decides=True,
    gist="May join both sides at once.",
    power="When both sides invite it, may join both. A losing defense may then keep one ship on the planet for "
    "each that it sent with the offense. A losing offense may take one reward for each that it sent with "
    "the defense. It may mark a main player who does not invite it: that player loses, from colonies, as "
    "many ships as their opponent loses to the warp from the encounter.",
)
