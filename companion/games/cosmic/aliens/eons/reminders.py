"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

AI: Final = Alien(
    "AI",
    "red",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    gist="Builds up tokens each turn and uses them to look at cards.",
    power="Gains a token as each turn starts. Before invitations it may look at that many hidden things: cards "
    "in hands, on top of decks or face down, and hidden aliens. The tokens are never spent.",
)

ALIEN: Final = Alien(
    "Alien",
    "red",
    Role.NOT_OFFENSE,
    ("regroup", "planning"),
    moments=(Timing.TURN_START, Timing.BEFORE_CARDS),
    decides=True,
    gist="Captures other players’ ships from their colonies.",
    power="As another player’s turn starts, may capture one of their ships from a colony of two or more, and "
    "pair it with a hidden trauma card; one ship for each player. When not the offense, before cards are "
    "picked, it may release a main player’s ship, held since an earlier turn, into the encounter, past "
    "any limit. That player then suffers the trauma on revealing a card. If the power is lost, held ships "
    "go to the warp.",
)

ANARCHIST: Final = Alien(
    "Anarchist",
    "red",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    gist="Each defeat lets it break one more rule.",
    power="After each loss or failed deal it shows a disruption card, which lifts one rule for it. Once an "
    "encounter it may share one with another player, and then shows a further one. Once that player uses "
    "it, everyone may. It wins on showing all eight. The table plays the lifted rules itself.",
)

ARCHITECT: Final = Alien(
    "Architect",
    "red",
    Role.MAIN,
    ("reveal", "resolution"),
    moments=(Timing.RESULT, Timing.AFTER_REVEAL),
    decides_game=True,
    mandatory=True,
    decides=True,
    gist="Piles planets into towers after wins.",
    power="After a win it builds in the opponent’s system: two planets, the target among them if it is there, "
    "merge into a tower with all their ships, or one more joins its tower. A tower is one planet, for "
    "good. Its total is doubled if it has a tower of two in the opponent’s system, of three in a "
    "neighbouring one, or of four anywhere. It wins if any player has too few foreign planets left to "
    "reach the goal.",
)

ASSISTANT: Final = Alien(
    "Assistant",
    "yellow",
    Role.ANY,
    moments=(Timing.AFTER_ALLIANCES,),
    mandatory=True,
    gist="Hands out help cards to other players.",
    power="When it shares a side with others, it gives one of them a help card before cards are picked, and "
    "takes a reward. When they hand the card back it does what the card says for them, and then takes a "
    "reward or uses the card for itself.",
)

CLOAK: Final = Alien(
    "Cloak",
    "red",
    Role.ANY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Alters the table while the others are not looking.",
    power="When two attacks add up to 20 or more, may have 15 seconds unwatched to move one ship (between "
    "planets, or to or from the warp) and one card (between hands, or to or from the discards). The "
    "others have 15 seconds for one guess at what moved. A wholly right guesser undoes it or takes a "
    "reward. Otherwise the changes stand and the Cloak takes a reward.",
)

CRUSHER: Final = Alien(
    "Crusher",
    "yellow",
    Role.ANY,
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    setup="Take the ships of a colour that nobody plays.",
    spare_colour=True,
    gist="Makes each opposing fleet count as a single ship.",
    power="As a main player, before cards are picked, may crush the other side: each player’s ships there "
    "become one stack, which stays theirs and is a single ship in every way. When its own ships go to the "
    "warp it may crush one player’s loose ships there. A stack is never added to or split. In an alliance "
    "phase it may undo stacks for what a deal allows, or for taking its cards. All are undone if the "
    "power is lost.",
)

EMPEROR: Final = Alien(
    "Emperor",
    "yellow",
    Role.ANY,
    moments=(Timing.AFTER_LAUNCH, Timing.RESULT),
    gist="Is paid by those who enter its system.",
    power="When another player sends ships into an encounter in its system or gains a colony there, may demand "
    "a card and a ship from a colony; each need pay only once an encounter. With three or more tributes "
    "from at least two players, it may at the end of an encounter keep or discard each card. It may hand "
    "one rejected card back, which costs the giver three ships. The held ships then go back to colonies.",
)

EVIL_TWIN: Final = Alien(
    "Evil Twin",
    "red",
    Role.MAIN,
    ("launch",),
    moments=(Timing.AFTER_LAUNCH,),
    gist="Shifts its penalties onto another player.",
    power="After the launch, may name a twin, any player but the opponent. Until the next destiny card the twin "
    "bears its penalties: ships to the warp, discards, cards owed to others and harmful essence cards. "
    "Its own spared ships go to its other colonies, or stay put if it has none.",
)

FIRE_DANCER: Final = Alien(
    "Fire Dancer",
    "yellow",
    Role.ANY,
    ("destiny", "reveal"),
    moments=(Timing.AFTER_REVEAL, Timing.AFTER_DESTINY),
    decides=True,
    gist="Places fire tokens that hinder access to a system.",
    power="On showing an attack as a main player, may light a fire in a target system that has none; the "
    "attacks shown become its fuel afterwards. When not a main player it may, after destiny and for what "
    "a deal allows from the defense, light or feed one there, each of the two adding up to one attack. "
    "When two attacks next meet in that system, the fuel’s sum goes to the defense, unless it is on the "
    "offense’s side, and the fire is then out. Losing the power puts all fires out.",
)

HUNGER: Final = Alien(
    "Hunger",
    "green",
    Role.ANY,
    ("regroup",),
    moments=(Timing.TURN_START,),
    mandatory=True,
    gist="Takes random cards from the other hands.",
    power="As its own turn starts it takes one random card from every other player. As another’s turn starts it "
    "takes one from that player.",
)

HYPOCHONDRIAC: Final = Alien(
    "Hypochondriac",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides_game=True,
    setup="Put two tokens on its sheet for each other player.",
    gist="Names a player who worries it, and asks the table for a remedy.",
    power="In planning, may name another player in the encounter. For one minute anyone may offer it what a "
    "deal allows, or to give up colonies. It accepts one offer or gives the named player a token. An "
    "encounter’s winner may pass half their tokens, rounded up, to the loser (only one to the "
    "Hypochondriac), and deals may trade them. Whoever has the most, itself too, cannot land a colony "
    "that would win the game; those ships go home.",
)

KLUTZ: Final = Alien(
    "Klutz",
    "yellow",
    Role.ANY,
    moments=(Timing.DRAW, Timing.COLLECTION),
    watches="itself",
    mandatory=True,
    gist="Drops some of the cards it draws, and knocks ships about.",
    power="Whenever it draws two or more cards, its first hand too, it discards one or two of them. Whenever it "
    "puts two or more ships on one planet, it sends one ship from a planet next to that one, in the same "
    "system, to the warp.",
)

MOOCHER: Final = Alien(
    "Moocher",
    "yellow",
    Role.OFFENSE_OR_OUTSIDER,
    ("alliance", "resolution"),
    moments=(Timing.AFTER_ENCOUNTER, Timing.ALLIANCE),
    gist="Settles in on other players after a setback.",
    power="If its first encounter is lost or its deal fails, may add a couch, which is a planet, to any other "
    "system than that one, with 1 to 4 ships from its colonies. An offense with such a colony in their "
    "system who does not invite it may be made to choose: let it ally with ships from those couches, or "
    "lose a random card to it.",
)

NANNY: Final = Alien(
    "Nanny",
    "yellow",
    Role.ANY,
    moments=(Timing.AFTER_ALLIANCES,),
    gist="Steers main players with promises and penalties.",
    power="When not a main player, before cards are picked, may give either or both main players a negotiate "
    "and a consequence card. One who then shows a negotiate gets the card’s prize, and it takes a reward. "
    "One who does not is punished and sits out, silent, for the time on the card: their turn ends, and "
    "destiny is redrawn if it names them. It may also take one negotiate whenever others discard any.",
)

NIGHTMARE: Final = Alien(
    "Nightmare",
    "red",
    Role.ANY,
    ("alliance", "resolution"),
    moments=(Timing.AFTER_ALLIANCES, Timing.RESULT),
    decides=True,
    gist="Gives bad-dream cards to those who snub or beat it.",
    power="Once an encounter, may lay a hidden bad dream card by a main player who did not invite it, or by a "
    "player who beat its side; one to a player. It may turn one up at any time, and that player suffers "
    "what it says.",
)

OLIGARCH: Final = Alien(
    "Oligarch",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    decides_game=True,
    mandatory=True,
    decides=True,
    setup="It is the first player, and starts with nine cards.",
    goes_first=True,
    gist="Draws larger hands and gathers privileges.",
    power="Is the first player, and draws nine cards for each new hand. Whenever anyone has more foreign "
    "colonies than it has privileges, it adds one; a zap destroys that one. The five: its compensation +2 "
    "and others’ -2; as a main player with an attack +3, and other main players -2; its rewards +2 and "
    "others’ -1; its goal one colony lower and others’ one higher; its losses to the warp 2 fewer and "
    "others’ 1 more.",
)

PACK_RAT: Final = Alien(
    "Pack Rat",
    "yellow",
    Role.ANY,
    ("alliance", "planning"),
    moments=(Timing.BEFORE_CARDS, Timing.ALLIANCE),
    decides=True,
    gist="Gathers game pieces from its opponents.",
    power="As a main player, before cards are picked, may take one thing of the opponent’s, and a ship from a "
    "colony to mark it: a random card, a ship in the warp, an empty planet, a token, an essence card or "
    "an unresearched tech. As defense its total rises by 1 for each. It may give them back in a deal or, "
    "when not a main player, in an alliance-phase trade in which only it may gain a colony. It must "
    "accept a colony for an object. The marking ship then goes home.",
)

PARTICLE: Final = Alien(
    "Particle",
    "red",
    Role.OFFENSE_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Links planets in pairs.",
    power="When its ships land on a target planet that is not linked, it links that planet to any other "
    "unlinked one. It must always have equally many ships on both, moving them from or to its unlinked "
    "colonies. A link ends when it cannot, when it has no ships on the two, or when one planet is gone.",
)

PEDDLER: Final = Alien(
    "Peddler",
    "red",
    Role.NOT_MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    setup="Draw eight cards for its shop, and lay six of them face up.",
    gist="Sells cards to those in an encounter.",
    power="Keeps a shop of eight cards outside its hand, six face up, from the cosmic, reward and tech decks in "
    "play. Once an encounter, after the alliances, it may sell one for what a deal allows; the table "
    "enters the price. After any encounter it may discard one and refill to eight.",
)

PERFECTIONIST: Final = Alien(
    "Perfectionist",
    "green",
    Role.ANY,
    moments=(Timing.DRAW, Timing.COLLECTION),
    watches="itself",
    gist="May turn down cards that it gains.",
    power="Whenever it gains cards, its first hand too, may put any of them on a face-down reject pile and draw "
    "as many, which it must keep. It may trade rejects in a deal, and make anyone who takes its cards at "
    "random take rejects, if there are enough. When a deck and its discards run short it gives up 15 "
    "rejects.",
)

PRETENDER: Final = Alien(
    "Pretender",
    "red",
    Role.OFFENSE,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Changes seats with another player.",
    power="After destiny, may swap seats with another player. Each takes along only their alien and what "
    "belongs to it; colour, ships, planets and hand stay with the seat. Turns go on from its new seat. It "
    "cannot swap with an alien that is tied to its colour.",
)

SHERIFF: Final = Alien(
    "Sheriff",
    "yellow",
    Role.ANY,
    moments=(Timing.REGROUP,),
    gist="Hands out tickets that fine other players.",
    power="Once in each turn, may discard a ticket card or give it to a player who is doing what it names and "
    "can pay. The fine is random cards or ships of that player’s choice. It may keep those cards, or take "
    "as many of its own ships from the warp. A fined player is safe until all the others are, or the "
    "tickets run out.",
)

SURGEON: Final = Alien(
    "Surgeon",
    "red",
    Role.NOT_MAIN,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    decides=True,
    setup="Draw three unused flares and keep them face down.",
    gist="Offers other players changes to their powers.",
    power="Keeps three unused flares face down. When not a main player, after destiny, it may sell one to a "
    "player for what a deal allows and draw another, or else exchange any of them. The buyer may use its "
    "wild effect once, as part of their own power and not as a flare; it then leaves the game.",
)

THE_CULT: Final = Alien(
    "The Cult",
    "red",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    decides_game=True,
    decides_as=Role.ANY,
    decides=True,
    gist="Signs opponents up as members.",
    power="Before invitations, may invite its opponent to join, for one ship that it holds. Between two members "
    "there are no allies and every card is a negotiate. When one main player is a member, all members’ "
    "ships on foreign colonies in the target system and outside the encounter add 1 each, and go to the "
    "warp on a loss. Members do not choose to ally against each other, and share any member’s win. "
    "Another member may leave, as a main player before invitations, for four ships and four cards, and "
    "gets the held ship back.",
)

TORTOISE: Final = Alien(
    "Tortoise",
    "red",
    Role.OFFENSE,
    ("regroup",),
    moments=(Timing.TURN_START,),
    decides_game=True,
    mandatory=True,
    gist="Skips its turns for rewards and plays them at the end.",
    power="Its turn is four rewards and nothing else. Such cards may come off a discard pile, and may be put by "
    "until the game ends, when they join its hand. If it is then no winner, it takes a last turn of as "
    "many encounters as it has cards for, and shares the win if it reaches the goal. If it shares a win, "
    "it may stake that on one more encounter, with no fellow winner as its ally: a new colony wins alone, "
    "and anything else loses.",
)
