"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

ASSESSOR: Final = Alien(
    "Assessor",
    "green",
    Role.ANY,
    ("launch", "alliance"),
    moments=(Timing.AFTER_LAUNCH, Timing.ALLIANCE),
    mandatory=True,
    gist="Takes a card from those who send more than one ship.",
    power="Whenever another player sends two or more ships as offense or ally, it sets aside one random card of "
    "theirs. With eight or more at the end of an encounter, it takes one into its hand and discards the "
    "rest. It may give one in place of a card that someone draws as a reward or in a new hand.",
)

AURA: Final = Alien(
    "Aura",
    "green",
    Role.MAIN,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Makes other players show cards.",
    power="Before the launch, may show a card. Every other player with a colony in its system lays out all "
    "their cards of that type, which cannot be played. All go back to their hands as planning opens.",
)

BOOMERANG: Final = Alien(
    "Boomerang",
    "red",
    Role.OFFENSE_OR_ALLY,
    ("launch", "alliance"),
    moments=(Timing.AFTER_LAUNCH, Timing.ALLIANCE),
    decides_game=True,
    setup="Leave one ship on each planet, and put the rest on its sheet.",
    gist="Sends added ships from its sheet, and wins by emptying it.",
    power="Starts with one ship on each planet and the rest in reserve. As offense or ally, when it sends a "
    "ship from a colony, may send up to three from the reserve too. It wins with an empty reserve and at "
    "least three home colonies. On a wild it may attack in its own system, even with the power off. The "
    "reserve stays, unusable, while the power is off.",
)

BOOSTER: Final = Alien(
    "Booster",
    "green",
    Role.OFFENSE_OR_ALLY,
    ("launch", "alliance"),
    moments=(Timing.AFTER_LAUNCH, Timing.ALLIANCE),
    mandatory=True,
    gist="Discards cards as it launches ships.",
    power="When it sends one or two ships as offense or ally, it discards that many cards. When it sends more, "
    "it draws one card and discards one.",
)

BRUTE_ALT: Final = Alien(
    "Brute (alternate timeline)",
    "yellow",
    Role.ALLY,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="As an ally, makes an opposing player choose between pulling out and a penalty.",
    power="As an ally, once alliances are formed, may press one player of the other side. That player either "
    "takes all their ships in the encounter back to colonies, or lets it see one random card for each of "
    "those ships and keep one. A main player then goes on with no ships, and an ally is out.",
)

BUBBLE: Final = Alien(
    "Bubble",
    "green",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="May use reinforcements as attack cards.",
    power="May announce, before cards are picked, that its main player may lay a reinforcement as the encounter "
    "card. If one is shown, it is an attack of its value, and each player on that side may play one "
    "attack as a reinforcement.",
)

COSMOS: Final = Alien(
    "Cosmos",
    "yellow",
    Role.NOT_OFFENSE,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides=True,
    gist="Brings new rules into play after others’ wins.",
    power="When another player wins as offense, may bring in one of its eight rule cards, or discard one in "
    "force. Everyone may use those rules, and it takes a reward whenever someone else does.",
)

DAREDEVIL_ALT: Final = Alien(
    "Daredevil (alternate timeline)",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Discards an attack to lower its side’s total, for rewards.",
    power="After the reveal, may discard any one attack, which is subtracted from its side’s total. When its "
    "side wins by 5 or less, everyone on it also takes one reward for each ship that they had there.",
)

DECOY: Final = Alien(
    "Decoy",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="Lays a second, face-up encounter card as a fallback.",
    power="Before cards are picked, may lay an encounter card face up. After the reveal it may swap that with "
    "the card it played. Afterwards the opponent takes the spare one, discards it, or makes the Decoy "
    "take it.",
)

DELEGATOR: Final = Alien(
    "Delegator",
    "red",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="Promotes allies to main players.",
    power="Once alliances are formed, may make an ally the main player, on either side or both; the displaced "
    "player stays as an ally, with the same ships. A new defense’s ships on the planet join the "
    "encounter. A win or deal by a new offense is a success for the old one, whose turn it remains.",
)

DEMON_ALT: Final = Alien(
    "Demon (alternate timeline)",
    "yellow",
    Role.OUTSIDER,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    gist="From outside the encounter, discards an attack to control allies’ ships.",
    power="From outside the encounter, with cards face down, may discard an attack. If that is below both "
    "attacks shown, each main player sends one of its ships from a colony to the warp. If it is above a "
    "main player’s, then once the result is known it may put up to four ships from one colony in the "
    "place of that player’s allies’ ships, one for one, before landings and rewards, and captures those. "
    "When it draws a new hand they go to the warp, and it takes a reward for each owner.",
)

DRAGON: Final = Alien(
    "Dragon",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    gist="Collects destiny cards, then burns planets.",
    power="Collects every colour and wild drawn from the destiny deck, a wild standing for any colour. With "
    "three of a colour it discards them and destroys a planet of that player’s, whose ships go to the "
    "warp. As offense it may spend one in place of drawing. All go back when that deck is reshuffled.",
)

EXTRACTOR: Final = Alien(
    "Extractor",
    "yellow",
    Role.OFFENSIVE_SIDE,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="Moves ships off the planet that its side wins.",
    power="When it wins on the offense’s side, before the landing, may move all of one other player’s ships on "
    "the target planet, a bystander’s too, to one other planet, and so save them. If that gives them a "
    "foreign colony, it takes two rewards for each ship. If it gives them back a home colony, it takes "
    "two random cards of theirs.",
)

FORCE: Final = Alien(
    "Force",
    "yellow",
    Role.OUTSIDER,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="From outside the encounter, swaps a main player’s card.",
    power="From outside the encounter, with cards face down, may look at one main player’s card and swap it for "
    "one from its hand. After a swap it takes three rewards if that player wins or deals. Otherwise it "
    "loses two ships from colonies and that player takes one reward.",
)

GEEK: Final = Alien(
    "Geek",
    "red",
    Role.MAIN,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    decides=True,
    gist="Quizzes the opponent about unused aliens.",
    power="Once the defense is known, its opponent draws an unused alien with no set-up and not barred, and "
    "reads out its short description. If it names the alien at one try, it decides whether to take it; if "
    "not, the opponent decides. It has that power too, in place of any taken before.",
)

GREMLIN: Final = Alien(
    "Gremlin",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    decides=True,
    gist="Holds and plays hazard cards.",
    power="Draws a hazard card face down as each turn starts, even with no hazards in the game. When a destiny "
    "phase ends with no hazard warning, it may play one. It discards them all when the hazard deck is "
    "remade.",
)

GRUMPUS_ALT: Final = Alien(
    "Grumpus (alternate timeline)",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    never_lost=True,
    gist="Its defeats drive ships off colonies in its system.",
    power="After it loses or its deal fails, each player with a colony in its system, a new one too, loses one "
    "ship from that system. Where that costs a player a colony, it may found one in that player’s system. "
    "It keeps this power however few home colonies it has.",
)

HURTZ: Final = Alien(
    "Hurtz",
    "red",
    Role.ANY,
    ("planning", "reveal"),
    moments=(Timing.BEFORE_REVEAL, Timing.AFTER_REVEAL),
    decides=True,
    gist="Rents its ships to other players.",
    power="Either before or after the reveal, may lease ships from its colonies to anyone in the encounter who "
    "agrees, one under each of theirs at most. It gains a token for each taker, or two after the reveal. "
    "Such a pair is the taker’s, moves together, and counts 2 in totals and rewards. A leased ship comes "
    "home when the ship above it is gone or no longer the taker’s. Once an encounter it may spend a token "
    "to end one player’s lease, or to double its rewards as a defensive ally.",
)

INFERNO: Final = Alien(
    "Inferno",
    "green",
    Role.MAIN_OR_ALLY,
    moments=(Timing.FLARE,),
    watches="others",
    setup="After the deal, shuffle five more copies of its flare into the deck.",
    gist="Takes the flares that others play.",
    power="Five more copies of its flare join the deck after the deal. It may take any flare that another "
    "player has played and would take back. When it draws a new hand for want of encounter cards, it "
    "keeps its flares on top of the eight.",
)

INSECT: Final = Alien(
    "Insect",
    "yellow",
    Role.ANY,
    moments=(Timing.FLARE,),
    decides=True,
    gist="Turns flares into further alien powers.",
    power="After anyone’s flare is resolved, may discard a flare of an alien not in play, from its hand or, if "
    "it holds none, off the unused flares. If that alien has no set-up and is not barred, it has that "
    "power too, in place of any taken before.",
)

LEMMING: Final = Alien(
    "Lemming",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Turns a crowd of ships in the warp into colonies.",
    power="Once the defense is known, if nine or more of its ships are in the warp, may put four of them on a "
    "planet of the defense’s system where it has no foreign colony.",
)

LLOYD: Final = Alien(
    "Lloyd",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS,),
    gist="Sells cover against other players’ losses.",
    power="May at any time offer to insure another player’s power, ships or named cards in hand until the "
    "encounter ends, and gains a token if they accept. Such a power cannot be lost or zapped, such ships "
    "go to colonies when they would be lost or captured, and such cards cannot be taken or forced out, "
    "but are played only once. It may spend a token at any time for a reward.",
)

LOCUST_ALT: Final = Alien(
    "Locust (alternate timeline)",
    "yellow",
    Role.OFFENSIVE_SIDE,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    gist="Consumes planets that it wins.",
    power="When it wins on the offense’s side at a planet that holds no ships but the defense’s, it eats the "
    "planet. Those ships go to the warp and its own go home. Each other winner lands on another planet of "
    "that system, or goes home. Each planet eaten counts as a foreign colony for good, even if the power "
    "is lost or taken.",
)

MASOCHIST_ALT: Final = Alien(
    "Masochist (alternate timeline)",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    decides_game=True,
    mandatory=True,
    never_lost=True,
    gist="Wins by losing its ships, and does not get them back as usual.",
    power="Wins if, as anyone’s regroup opens, all its ships are in the warp, out of the game or captured. "
    "Nothing ever takes its ships out of the warp or keeps them from going there. It keeps this power "
    "however few home colonies it has.",
)

NEGATOR: Final = Alien(
    "Negator",
    "red",
    Role.ANY,
    moments=(Timing.REGROUP,),
    decides=True,
    gist="Cancels other players’ actions with its own cards.",
    power="Once an encounter, may play one of its negation cards on another player, which makes them take back "
    "a choice: of ships, destiny, target, side, card or optional power.",
)

PERFECTIONIST_ALT: Final = Alien(
    "Perfectionist (alternate timeline)",
    "green",
    Role.ANY,
    moments=(Timing.DRAW, Timing.COLLECTION),
    watches="itself",
    gist="Sets unwanted cards aside as it gains them.",
    power="Once an encounter, and on the first deal, may put any cards just gained on a face-down reject pile, "
    "with no replacement. It may trade rejects in a deal, and make cards that are taken from it at random "
    "come from there. When a deck and its discards are empty it discards the pile, and any cards that it "
    "likes from hand.",
)

SADIST_ALT: Final = Alien(
    "Sadist (alternate timeline)",
    "red",
    Role.ANY,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    not_with=("healer", "zombie", "zombie-alt"),
    gist="Marks players who have lost eight ships, toward a victory of its own.",
    power="Marks each other player once they are short of eight ships: in the warp, captured or out of the "
    "game. It wins at the end of a resolution if all are marked. When its side wins, each loser with at "
    "most two ships bound for the warp loses one more.",
)

SCHIZOID_ALT: Final = Alien(
    "Schizoid (alternate timeline)",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    setup="Pick one of its eight condition cards in secret.",
    gist="Its defeats change the way in which the game ends.",
    power="At set-up it secretly picks one of eight condition cards. Nobody wins by the usual colony goal; "
    "whoever meets one of its conditions wins. Each time it loses or fails a deal as a main player, one "
    "more condition, drawn at random, is added face up.",
)

SILENCER: Final = Alien(
    "Silencer",
    "yellow",
    Role.MAIN,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Forbids other players to speak.",
    power="After destiny, may give a token to a player who has none. Each time that player speaks, invites, "
    "allies or uses an optional power, it sends one of their ships outside the encounter to the warp, or "
    "makes them discard at random. The token is turned over when the encounter ends, and then goes after "
    "the next penalty.",
)

THE_MEEK: Final = Alien(
    "The Meek",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    never_lost=True,
    gist="Scores by losing encounters.",
    power="Its colony count goes up by one when it loses as a main player, and down by one when it wins, never "
    "below zero. Deals, made or failed, do neither. Real foreign colonies count as usual, and it wins on "
    "reaching the goal. It keeps this power however few home colonies it has.",
)

THROWBACK: Final = Alien(
    "Throwback",
    "red",
    Role.ANY,
    moments=(Timing.REGROUP,),
    gist="Plays by an older edition’s rules.",
    power="Draws hands of seven. It may take a reward for correcting a player who uses this edition’s words and "
    "not the old edition’s. It may at any time discard and replace, give away or trade cards that the old "
    "edition lacked. It may play any number of flares, and the same one again.",
)

VECTOR: Final = Alien(
    "Vector",
    "green",
    Role.ALLY,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    mandatory=True,
    gist="As an ally, may take the other side’s kind of prize.",
    power="On joining a side it declares normal or reversed. If reversed and its side wins, it gets what an "
    "ally of the other side would: a landing as a defensive ally, rewards as an offensive one. This "
    "overrides other changes to a win’s gains.",
)

VOID_ALT: Final = Alien(
    "Void (alternate timeline)",
    "red",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Holds captive the ships that its side defeats.",
    power="When its side wins, it captures every ship that would go to the warp in that resolution. In a deal "
    "it may send a player’s held ships to the warp. They stay held while the power is off, and go to the "
    "warp if the alien leaves the game.",
)

WITCH: Final = Alien(
    "Witch",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    decides=True,
    gist="Lays curses on those who beat it.",
    power="After its side loses, it lays a curse card on one or more of the winners who have none. In each "
    "regroup a cursed player may put a ship from a colony on the card. When the card’s number is reached, "
    "those ships go to the warp and the curse ends.",
)

WRACK: Final = Alien(
    "Wrack",
    "green",
    Role.MAIN_OR_ALLY,
    ("destiny", "launch", "alliance", "planning", "reveal", "resolution"),
    moments=(Timing.BEFORE_CARDS, Timing.AFTER_REVEAL),
    mandatory=True,
    gist="Opposing players lose a ship for each card that they play.",
    power="While it is in an encounter, each player of the other side loses one ship from a colony for every "
    "card that they play.",
)

ZILCH: Final = Alien(
    "Zilch",
    "red",
    Role.ANY,
    moments=(Timing.AFTER_ENCOUNTER,),
    decides_game=True,
    setup="Pick a player in secret.",
    gist="Wins if the player that it secretly backs wins.",
    power="At set-up it secretly picks a player. If that player wins alone, it wins with them. If that player "
    "shares a win that leaves it out, it wins alone in their place. Once an encounter it may play one of "
    "its fate cards.",
)

ZOMBIE_ALT: Final = Alien(
    "Zombie (alternate timeline)",
    "green",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    gist="All its ships leave the warp in every regroup.",
    power="In every regroup all its ships leave the warp for one of its home planets, an empty one too. In a "
    "deal it may free any number of the other player’s ships from the warp.",
)
