"""Aliens that act from destiny until the cards are picked."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic import aliens
from companion.games.cosmic.rules import (
    board,
    cards,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_planet, each_player
from companion.games.cosmic.rules.encounter import Interrupted, Stage, Trigger
from companion.games.cosmic.rules.events import (
    AlliesJoined,
    DestinyDrawn,
    Ended,
    Moved,
    Targets,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import FULL_FLEET, WARP
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    after,
    asks,
    changes,
    on,
    once_used,
    use,
    uses_on,
)
from companion.games.cosmic.rules.sides import Outcome, Side, victory_for
from companion.play.messages import player, text


def _swap_aliens(p: Position, one: int, other: int) -> Position:
    for seat, theirs in ((one, p.players[other]), (other, p.players[one])):
        sheet = replace(p.players[seat], alien=theirs.alien, second_alien=theirs.second_alien)
        p = p.with_player(seat, replace(sheet, tokens=theirs.tokens, piles=theirs.piles))
    return p


def _changeling_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.after_destiny(p):
        return None
    opponent = p.encounter.opponent(me.seat)
    choices = [offers.using(me, "draw", tell("draw", n=1), do(hands.draw, me.seat))]
    if not any(aliens.ALIENS[name].never_taken for seat in (me.seat, opponent) for name in p.players[seat].aliens):
        choices.append(offers.using(me, "swap", tell("changeling.swap"), do(_swap_aliens, me.seat, opponent)))
    return me.offer("how", lambda: choices, "draw", required=True)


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
    says={"changeling.swap": text("Swap aliens for good")},
    rules=(asks(_changeling_asks),),
)

INVASION: Final = "invasion"


class Provoked(Memory):
    """An Invasion or the Invader's own colour has been drawn."""

    drawn: bool = False


def _invade(p: Position, me: Power, defense: int) -> Position:
    encounter = replace(p.encounter, destiny=INVASION, draws=p.encounter.draws + 1, defense=defense, at_home=False)
    if encounter.offense != me.seat:
        p = board.send_home(p, encounter.offense)
        waiting = (*encounter.interrupted, Interrupted(encounter.offense, encounter.nth))
        encounter = replace(encounter, offense=me.seat, nth=1, interrupted=waiting)
    return p.drawing_destiny().with_encounter(encounter).moved_on(Stage.LAUNCH).remember(Provoked(drawn=True))


def _invasion_asks(p: Position, me: Power) -> Ask | None:
    encounter = p.encounter
    regrouping = p.tracked and not encounter.regrouped and board.ships(p, encounter.offense, WARP)
    drawing = encounter.stage is Stage.DESTINY or (encounter.stage is Stage.REGROUP and not regrouping)
    if not drawing or encounter.destiny:
        return None
    if encounter.offense != me.seat:
        return me.ask(lambda: [Choice(INVASION, tell("use.invader"), do(_invade, me, encounter.offense))])
    return me.ask(lambda: each_player(p.others(me.seat), lambda p, seat: _invade(p, me, seat)))


def _provoke(p: Position, me: Power, drawn: DestinyDrawn) -> Position:
    return p.remember(Provoked(drawn=True)) if drawn.card == p.players[me.seat].colour else p


def _new_hand_asks(p: Position, me: Power) -> Ask | None:
    main = me.seat in p.encounter.main_players
    if me.used or not (main and p.tracked and p.recall(Provoked).drawn and offers.after_destiny(p)):
        return None
    return offers.simply(me, tell("new-hand"), do(hands.new_hand, me.seat))


INVADER: Final = Alien(
    "Invader",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    setup="Shuffle the three Invasion cards into the destiny deck.",
    destiny_cards=3,
    gist="Gets more encounters through its own destiny cards.",
    power="Three Invasion cards join the destiny deck. When another player draws one, the Invader attacks that "
    "player’s home system, starting at the launch, and that player then gets the encounter afresh. When "
    "it draws one itself, it picks any defense. As a main player, once an encounter, after an Invasion or "
    "its own colour is drawn, it may change its hand for eight new cards.",
    says={"ask.invader": text("Was an Invasion card drawn?"), "use.invader": text("Invasion")},
    rules=(asks(_invasion_asks), on(DestinyDrawn, _provoke), asks(_new_hand_asks)),
)


def _lunatic_asks(p: Position, me: Power) -> Ask | None:
    if me.used or p.encounter.stage is not Stage.ALLIANCE or not (stock := board.movable(p, me.seat, me.consult)):
        return None

    def join(p: Position, places: tuple[str, ...]) -> Position:
        return board.gather(use(p, me), me.seat, places, board.ally_station(me.own_side.other))

    return replace(offers.pick_ships(p, me, me.seat, stock, range(1, FULL_FLEET + 1), join), text=tell("ask.lunatic"))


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
    says={"ask.lunatic": text("Does the Lunatic join the side against itself?")},
    rules=(asks(_lunatic_asks),),
)


class Matched(Memory):
    """The cards that the Mimic has drawn or, below zero, discarded."""

    cards: int = 0


def _match_hands(p: Position, me: Power) -> Position:
    encounter, opponent = p.encounter, p.encounter.opponent(me.seat)
    if encounter.stage not in (Stage.PLANNING, Stage.REVEAL) or (
        opponent == encounter.defense and not hands.size(p, opponent)
    ):
        return p
    # A new hand may be entered together with a card.
    laid = (me.own_side.other in encounter.cards) - (me.own_side in encounter.cards)
    n = hands.size(p, opponent) + laid - hands.size(p, me.seat)
    if not n:
        return p
    p = p.remember(Matched(cards=p.recall(Matched).cards + n))
    return hands.draw(p, me.seat, n) if n > 0 else hands.discard(p, me.seat, -n)


def _unmatch(p: Position, me: Power) -> Position:
    """It was counted as the alliances closed, and what comes before planning has only now been entered."""
    if not (n := p.recall(Matched).cards):
        return p
    made = Trigger("drew" if n > 0 else "discarded", me.seat, abs(n))
    triggers = tuple(trigger for trigger in p.encounter.triggers if trigger != made)
    return hands.gain(p.with_encounter(replace(p.encounter, triggers=triggers)), me.seat, -n).remember(Matched())


def _match_again(p: Position, me: Power, moved: Moved) -> Position:
    """The powers that act once alliances are formed come first, though they are entered later. So does the offense."""
    encounter = p.encounter
    acting = [seat for seat, used in encounter.uses.items() if encounter.move in used.moves and not used.automatic]
    moments = [moment for seat in acting for name in p.players[seat].aliens for moment in aliens.ALIENS[name].moments]
    outranked = me.side is Side.DEFENSE and encounter.offense in acting and Timing.BEFORE_CARDS in moments
    in_time = encounter.stage is Stage.PLANNING and (Timing.AFTER_ALLIANCES in moments or outranked)
    changed = any(hands.size(p, seat) != hands.size(moved.before, seat) for seat in encounter.main_players)
    return _match_hands(_unmatch(p, me), me) if in_time and changed else p


def _match_the_traded(p: Position, me: Power, trade: Trigger) -> Position:
    """The offense acts first, and so gets the hand as it was before it was matched."""
    if me.side is not Side.DEFENSE:
        return p
    n = p.recall(Matched).cards
    return _match_hands(hands.gain(hands.gain(_unmatch(p, me), me.seat, n), trade.seat, -n), me)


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
    full_only=True,
    order=9,
    rules=(
        uses_on(AlliesJoined, lambda p, me, _: _match_hands(p, me)),
        uses_on(Moved, _match_again),
        after(("renewed", "rewound"), lambda p, me, _: _match_hands(p, me)),
        after(("traded",), _match_the_traded),
        after(("skipped",), lambda p, me, _: _unmatch(p, me)),
    ),
)

FALSE_PROPHECY: Final = 2


class Prophecy(Memory):
    side: Side | None = None


def _prophet_asks(p: Position, me: Power) -> Ask | None:
    def foretell(p: Position, side: Side) -> Position:
        return use(p, me).remember(Prophecy(side=side))

    choices = offers.each_side(Side, lambda side: tell(f"outcome.{victory_for(side)}"), foretell)
    return me.offer("use", lambda: choices) if offers.before_cards(p, me) else None


def _fulfil(p: Position, me: Power, ended: Ended) -> Position:
    winner = ended.outcome.winner
    if ended.outcome is Outcome.DEAL or ended.verdict.won(p.recall(Prophecy).side):
        return offers.found(p, me.seat, board.planets(p))
    return p.owing(Loss(me.seat, FALSE_PROPHECY, me.id, p.encounter.main(winner))) if winner else p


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
    rules=(asks(_prophet_asks), on(Ended, _fulfil, once_used)),
)


class Lure(Memory):
    planet: str = ""


def _siren_asks(p: Position, me: Power) -> Ask | None:
    defense = p.encounter.main(Side.DEFENSE)
    if me.used or not offers.after_destiny(p) or (p.encounter.target and not p.tracked):
        return None
    homes = list(board.colonies_in(p, me.seat, me.seat) if p.tracked else board.system(p, me.seat))
    if not homes or not (defense == me.seat or board.may_be_in(p, me.seat, defense)):
        return None

    def lure(p: Position, planet: str) -> Position:
        encounter = replace(p.encounter, defense=me.seat, at_home=False, target=None, fleets={})
        return use(p.with_encounter(encounter), me).remember(Lure(planet=planet))

    if not p.tracked:
        return offers.simply(me, tell("use.siren"), do(lure, homes[0]))
    return replace(me.offer("planet", lambda: each_planet(p, homes, lure)), title=tell("use.siren"))


def _only_target(p: Position, me: Power, targets: Targets) -> Targets:
    return Targets((p.recall(Lure).planet,)) if p.encounter.defense == me.seat and p.recall(Lure).planet else targets


def _wreck(p: Position, me: Power, ended: Ended) -> Position:
    if p.encounter.defense != me.seat or not ended.verdict.won(Side.DEFENSE):
        return p
    return offers.found(p, me.seat, board.system(p, p.encounter.offense))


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
    order=1,
    says={"use.siren": text("Lure the offense to one of its planets")},
    rules=(asks(_siren_asks), changes(Targets, _only_target, once_used), on(Ended, _wreck, once_used)),
)


def _trickster_asks(p: Position, me: Power) -> Ask | None:
    def result(choice: str, side: Side) -> Choice:
        label = tell("wins", players=(player(p.encounter.main(side)),), n=1)
        return offers.using(me, choice, label, do(cards.decide_before_cards, victory_for(side), offers.because(me)))

    if me.used or not offers.after_alliances(p):
        return None
    return me.offer("what", lambda: (result("wins", me.own_side), result("loses", me.own_side.other)))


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
    rules=(asks(_trickster_asks),),
)
