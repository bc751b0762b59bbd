"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

ANIMAL: Final = Alien(
    "Animal",
    "yellow",
    Role.ANY,
    ("alliance", "resolution"),
    moments=(Timing.ALLIANCE, Timing.RESULT),
    mandatory=True,
    gist="Costs a ship to those who do not invite it; its winning side draws cards.",
    power="When it is not a main player, each main player who leaves it uninvited loses one ship of their "
    "choice. When it is on the winning side, everyone on that side may draw a card.",
)

BANDIT: Final = Alien(
    "Bandit",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.TURN_START,),
    mandatory=True,
    gist="Turns up three cards each turn; matching types pay out.",
    power="As each turn starts it turns up three cards from the deck. Three types: it discards a card from "
    "hand. Two alike: it may keep any one of the three. All alike: it may keep any of them, and the other "
    "players discard all they hold of that type. What it does not keep is discarded.",
)

BUTLER: Final = Alien(
    "Butler",
    "yellow",
    Role.NOT_OFFENSE,
    ("launch",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Does the table’s chores and is tipped in cards.",
    power="Does the offense’s handling of destiny, gate and ships. The offense may tip it one random card, and "
    "is then obeyed. With no tip it may choose either the target planet, among the legal ones, or which "
    "colonies the offense’s ships come from; the offense still says how many.",
)

CHRYSALIS: Final = Alien(
    "Chrysalis",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    decides=True,
    setup="Put eight tokens on its sheet, or six in the four-planet game.",
    gist="Counts down, then turns into another alien.",
    power="Drops a token as each encounter opens. When none is left it looks at ten unused flares and picks one "
    "whose alien has no set-up. It takes that flare into its hand, discards the other nine, and is that "
    "alien from then on.",
)

CRYSTAL: Final = Alien(
    "Crystal",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Lets its side multiply attack cards.",
    power="When two attacks meet, one player on its side may discard an attack of the same value as that side’s "
    "card. The card is then multiplied by that value: 08 becomes 64.",
)

CYBORG: Final = Alien(
    "Cyborg",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    setup="Draw three cards and lay them face up on its sheet.",
    gist="Keeps three more cards, face up, to play from.",
    power="Has three extra cards face up, outside its hand and safe from theft. It may play those that are not "
    "encounter cards as if from hand. After its side’s encounter card is shown, it may discard that card "
    "and put one of its face-up encounter cards in its place. A spent card is replaced from the deck: an "
    "encounter card only once the encounter ends.",
)

EXTORTIONIST: Final = Alien(
    "Extortionist",
    "yellow",
    Role.ANY,
    moments=(Timing.DRAW,),
    gist="Claims a share of the cards that others gain.",
    power="When another player draws cards or collects compensation, after the first deal, may take half of "
    "them, rounded down and blind, in that player’s place. The player may head this off beforehand by "
    "letting it pick one of their ships for the warp.",
)

GENERAL: Final = Alien(
    "General",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    mandatory=True,
    gist="Draws cards according to its number of allies.",
    power="Once alliances are formed, may draw a card for each of its allies. Each of those allies may then draw one.",
)

GORGON: Final = Alien(
    "Gorgon",
    "red",
    Role.ANY,
    moments=(Timing.AFTER_DESTINY, Timing.ALLIANCE),
    mandatory=True,
    never_lost=True,
    gist="Pins other players’ ships where they are.",
    power="Other players’ ships on its home planets, or on any planet that it shares, cannot be moved away: "
    "they stay, or go to the warp. They can still be lost, captured or removed. It keeps this power "
    "however few home colonies it has.",
)

HORDE: Final = Alien(
    "Horde",
    "red",
    Role.ANY,
    moments=(Timing.DRAW, Timing.RETRIEVAL),
    mandatory=True,
    never_taken=True,
    gist="Gains tokens that serve as ships.",
    power="For each card that it draws from the cosmic deck and each ship that it takes from the warp, it puts "
    "a token on one of its colonies. Tokens work as its ships, and stay if the power is lost. One that "
    "would go to the warp, leave the game or be captured is discarded. The power cannot be taken or "
    "copied.",
)

LIGHTNING: Final = Alien(
    "Lightning",
    "yellow",
    Role.ANY,
    ("regroup", "resolution"),
    moments=(Timing.AFTER_ENCOUNTER, Timing.REGROUP),
    mandatory=True,
    gist="Charges up on others’ second encounters, to add or deny encounters.",
    power="Gains a token whenever another player takes a second encounter. After any encounter it may spend "
    "three to have one encounter at once, if it holds an encounter card; play then goes on where it "
    "stood. As a player’s second encounter opens, it may spend two to end it.",
)

POISON: Final = Alien(
    "Poison",
    "red",
    Role.ANY,
    ("destiny", "reveal"),
    moments=(Timing.AFTER_REVEAL, Timing.AFTER_DESTINY),
    mandatory=True,
    decides=True,
    gist="Foreign colonies in its system lose ships on hazard warnings.",
    power="Every hazard warning turned up in destiny costs each colony that other players have in its system "
    "one ship. As a main player, when two attacks are at most 2 apart, it may win whatever the totals.",
)

PYGMY: Final = Alien(
    "Pygmy",
    "green",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Add the planets of a colour that nobody plays to its system, and put two ships on each planet.",
    spare_colour=True,
    never_lost=True,
    never_zapped=True,
    never_taken=True,
    gist="Has twice the planets, each worth half a colony to others.",
    power="Has twice the home planets, with two ships on each. None of them ever holds more than four ships in "
    "all, and winners land in timing order. For other players, colonies there count half each, rounded "
    "down. The power cannot be zapped, lost, taken or copied.",
)

REBORN: Final = Alien(
    "Reborn",
    "green",
    Role.ANY,
    moments=(Timing.LOSS, Timing.RETRIEVAL),
    gist="Draws for ships lost and may discard for ships retrieved.",
    power="May draw a card for each of its ships that goes to the warp, and may discard a card for each one "
    "that it takes out.",
)

REMOTE: Final = Alien(
    "Remote",
    "red",
    Role.MAIN,
    ("alliance", "resolution"),
    moments=(Timing.ALLIANCE, Timing.RESULT),
    gist="Captures ships and makes their owners ally with it.",
    power="After winning, may take one ship of the losing side out of the game and hold it. As a main player, "
    "once invitations are out, may send held ships to the warp. The owner of each must then be its ally "
    "with four ships, or all they have, even if that empties colonies. It cannot do this to the opposing "
    "main player.",
)

SAPIENT: Final = Alien(
    "Sapient",
    "green",
    Role.ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Gains tokens as an ally and adds them to totals.",
    power="As an ally, when two attacks meet, its side’s total rises by its tokens, which are never spent. It "
    "gains 1 token for a win as an ally, and for a loss one for each ship that it had there. Either way "
    "it gains 1 more in the four-planet game.",
)

SCHIZOID: Final = Alien(
    "Schizoid",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Pick one of its six condition cards in secret.",
    gist="Secretly replaces the winning condition.",
    power="At set-up it secretly picks one of six cards, whose condition replaces the usual colony goal for "
    "everyone; other aliens’ own ways to win stand. It must speak up as soon as someone meets it. A "
    "player with the usual number of colonies wins by zapping it. Whenever its side loses, the winners "
    "see one of the five unused cards at random.",
)

SKEPTIC: Final = Alien(
    "Skeptic",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="Raises the ship stakes by doubting the opponent.",
    power="Before cards are picked, may doubt that the opposing main player will win. An offense who agrees "
    "ends the turn, and all ships go home. A defense who agrees lets the gate’s ships land beside its "
    "own, and its allies go home. If the player disagrees, play goes on, and that player and the Skeptic "
    "each lose twice the usual ships from a defeat or a failed deal.",
)

STING: Final = Alien(
    "Sting",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS,),
    gist="Has another player bear half its ship losses.",
    power="When it loses ships to the warp, may send half of them, rounded down, back to its colonies, and name "
    "another player to lose that many of their choice. That player may then take as many cards from its "
    "hand at random, and from the deck if the hand runs out.",
)

WINNER: Final = Alien(
    "Winner",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="A win by 10 or more brings one more colony.",
    power="When two attacks meet and it wins by 10 or more, it also founds a foreign colony on any planet.",
)
