"""All that a page shows. Nothing in this game's state is secret, so every viewer sees the same."""

from dataclasses import dataclass
from typing import Final, get_args

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, commands, history, powers, totals, victory
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.hooks import Phase, Power, Verdict
from companion.games.cosmic.rules.labels import card_name, place_name, side_name, tell
from companion.games.cosmic.rules.phases import alliance, deal, regroup, resolution, reveal
from companion.games.cosmic.rules.position import (
    BESIDE,
    GATE,
    REMOVED,
    RETURNING,
    WARP,
    Loss,
    Outcome,
    Position,
    Report,
    Side,
    Stage,
    Term,
    Terms,
    add_up,
)
from companion.play.messages import Message, clauses, player, players
from companion.play.once import once_a_state

PHASES: Final[tuple[Phase, ...]] = get_args(Phase)


@dataclass(frozen=True, slots=True)
class AlienView:
    id: str
    name: Message
    power: Message
    # Who its player must be for the power to apply, and the phases in which it does. An expansion's are unknown.
    role: Message | None
    phases: tuple[Message, ...]
    mandatory: bool
    lost: bool
    zapped: bool


@dataclass(frozen=True, slots=True)
class Ships:
    seat: int
    n: int


@dataclass(frozen=True, slots=True)
class PlanetView:
    id: str
    name: Message
    ships: tuple[Ships, ...]
    citadels: tuple[int, ...]
    target: bool


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    colour: str
    # None, one, or the Reincarnator and its incarnation.
    aliens: tuple[AlienView, ...]
    switch: str
    colonies: int
    home_colonies: int
    hand: int
    # Only those that its alien has: "tokens", "hoard".
    counters: dict[str, int]
    planets: tuple[PlanetView, ...]
    gate: int
    beside: int
    warp: int
    removed: int
    returning: int
    # Where the ships picked so far for a loss still stand.
    picked: tuple[str, ...]
    side: Side | None
    # The flare that it has played in this encounter.
    flare: Message | None


@dataclass(frozen=True, slots=True)
class SideView:
    side: Side
    name: Message
    seat: int
    ships: tuple[Ships, ...]
    card: Message | None
    # The move that entered the card, for changing it.
    card_move: int | None
    total: int | None
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class PhaseView:
    id: Phase
    name: Message
    help: Message


@dataclass(frozen=True, slots=True)
class DealView:
    agreed: tuple[int, ...]
    terms: Message | None


@dataclass(frozen=True, slots=True)
class Reminder:
    seat: int
    name: Message
    text: Message


@dataclass(frozen=True, slots=True)
class AnswerView:
    move: int
    seat: int | None
    kind: str
    choice: str
    text: Message
    cancelled: bool


@dataclass(frozen=True, slots=True)
class View:
    depth: str
    # Foreign colonies needed to win.
    goal: int
    # Home colonies needed to keep a power.
    homes_needed: int
    players: tuple[PlayerView, ...]
    offense: int
    defense: int | None
    stage: Stage
    phase: Phase | None
    phases: tuple[PhaseView, ...]
    target: str | None
    headline: Message
    sides: tuple[SideView, ...]
    # How it has ended or, once both cards are in, how it would.
    result: Message | None
    # What decided it, where the totals alone do not say.
    why: Message | None
    winning_side: Side | None
    consequences: tuple[Message, ...]
    deal: DealView | None
    last: Report | None
    timing_order: tuple[int, ...]
    could_win: tuple[int, ...]
    could_end: Message | None
    reminders: tuple[Reminder, ...]
    # A flare has just been played, and its effect is for the table to enter as corrections.
    flare_to_enter: bool
    answers: tuple[AnswerView, ...]
    # While this is set, everything above shows the moment just before that move.
    revising: int | None
    # Later answers are waiting for a changed one to be completed.
    answers_waiting: bool
    winners: tuple[int, ...]


def view(state: State, viewer: int | None) -> View:
    return _public(state)


@once_a_state
def _public(state: State) -> View:
    p = history.position_before(state, state.revising) if state.revising else state.position
    encounter, phase, play = p.encounter, _phase(p), p.encounter.fresh_play
    verdict = totals.verdict(p) if encounter.stage is Stage.REVEAL else None
    outcome = verdict.outcome if verdict else encounter.outcome
    contenders = () if p.winners else victory.contenders(p)
    void = history.cancelled(state.moves)
    return View(
        depth="light" if p.light else "full",
        goal=p.planets,
        homes_needed=powers.homes_needed(p),
        players=tuple(_player(p, seat) for seat in p.seats),
        offense=encounter.offense,
        defense=encounter.defense,
        stage=encounter.stage,
        phase=phase,
        phases=tuple(PhaseView(name, tell(f"phase.{name}"), tell(f"help.{name}")) for name in PHASES),
        target=encounter.target,
        headline=_headline(p),
        sides=() if p.light or encounter.defense is None else tuple(_side(state, p, side, verdict) for side in Side),
        result=reveal.forecast(verdict.outcome) if verdict else _outcome(outcome),
        why=_why(p, outcome, verdict.sums if verdict else encounter.sums),
        winning_side=outcome.winner if outcome else None,
        consequences=_consequences(p, verdict) if verdict else (),
        deal=_deal(p),
        last=p.report,
        timing_order=board.timing_order(p),
        could_win=contenders,
        could_end=tell("could-end", players=players(contenders)) if contenders else None,
        reminders=tuple(Reminder(me.seat, me.alien.title, me.alien.summary) for me in _timely(p, phase)),
        flare_to_enter=play is not None and play.card == "flare",
        answers=tuple(
            AnswerView(m.number, m.seat, m.kind, m.choice, commands.line(m.kind, m.seat, m.label), m.number in void)
            for m in state.moves
            if m.dropped_by is None
        ),
        revising=state.revising,
        answers_waiting=any(move.waiting for move in state.moves),
        winners=p.winners,
    )


def _phase(p: Position) -> Phase | None:
    """The stages that close by themselves are shown as over once they have nothing left to ask."""
    match p.encounter.stage:
        case _ if p.light:
            return None
        case Stage.START | Stage.REGROUP:
            drawing = not p.encounter.debts and any(ask.kind == "destiny" for ask in regroup.asks(p))
            return "destiny" if drawing else "regroup"
        case Stage.DESTINY:
            return "destiny"
        case Stage.LAUNCH:
            return "launch"
        case Stage.ALLIANCE:
            return "alliance" if any(ask.required for ask in alliance.asks(p)) else "planning"
        case Stage.PLANNING:
            return "planning"
        case Stage.REVEAL:
            return "reveal"
    return "resolution"


def _timely(p: Position, phase: Phase | None) -> list[Power]:
    def has_spared(me: Power) -> bool:
        return bool(not me.alien.phases and me.alien.ship_fate and board.ships(p, me.seat, RETURNING))

    return [
        me for me in powers.acting(p) if me.on and (phase in me.alien.phases or me.alien.expansion or has_spared(me))
    ]


def _headline(p: Position) -> Message:
    if p.winners:
        return tell("wins", players=players(p.winners), n=len(p.winners))
    if p.light:
        return tell("next.pass", player=player(p.encounter.offense))
    nth = tell(f"encounter.{min(p.encounter.nth, 3)}", number=p.encounter.nth)
    return clauses((nth, place_name(p, p.encounter.target))) if p.encounter.target else nth


def _outcome(outcome: Outcome | None) -> Message | None:
    return tell(f"outcome.{outcome}") if outcome else None


def _why(p: Position, outcome: Outcome | None, sums: dict[Side, tuple[Term, ...]] | None) -> Message | None:
    if outcome and p.encounter.overruled and p.encounter.cards:
        return tell("why.overruled")
    if outcome is None or outcome.winner is None:
        return None
    if "loser" in p.encounter.notes:
        return tell("why.upset")
    tied = sums and len(set(add_up(sums).values())) == 1
    return tell("why.tie") if tied and outcome is Outcome.DEFENSE_WINS else None


def _player(p: Position, seat: int) -> PlayerView:
    seated, held = p.players[seat], powers.held(p, seat)
    counters = {"tokens": seated.tokens} if any(me.alien.tokens for me in held) or seated.tokens else {}
    if any(me.alien.hoard for me in held):
        counters["hoard"] = seated.hoard
    losses = [debt for debt in p.encounter.debts if isinstance(debt, Loss) and debt.seat == seat]
    return PlayerView(
        seat=seat,
        colour=seated.colour,
        aliens=tuple(_alien(me) for me in held),
        switch=seated.switch,
        colonies=board.foreign_colonies(p, seat),
        home_colonies=board.home_colonies(p, seat),
        hand=seated.hand,
        counters=counters,
        planets=() if p.light else tuple(_planet(p, planet) for planet in board.system(p, seat)),
        gate=board.ships(p, seat, GATE),
        beside=board.ships(p, seat, BESIDE),
        warp=board.ships(p, seat, WARP),
        removed=board.ships(p, seat, REMOVED),
        returning=board.ships(p, seat, RETURNING),
        picked=tuple(place for loss in losses for place in loss.picked),
        side=board.side_of(p, seat),
        flare=next((ALIENS[name].title for who, name in p.encounter.flares if who == seat), None),
    )


def _alien(me: Power) -> AlienView:
    alien = me.alien
    return AlienView(
        id=me.id,
        name=alien.title,
        power=alien.summary,
        role=None if alien.expansion else tell(f"role.{alien.role}"),
        phases=tuple(tell(f"phase.{phase}") for phase in alien.phases),
        mandatory=alien.mandatory,
        lost=me.lost,
        zapped=me.zapped,
    )


def _planet(p: Position, planet: str) -> PlanetView:
    present = [seat for seat in p.clockwise(board.owner(p, planet)) if planet in p.players[seat].ships]
    ships = tuple(Ships(seat, board.ships(p, seat, planet)) for seat in present)
    return PlanetView(planet, place_name(p, planet), ships, p.citadels.get(planet, ()), planet == p.encounter.target)


def _side(state: State, p: Position, side: Side, verdict: Verdict | None) -> SideView:
    seat, card = p.encounter.main(side), p.encounter.cards.get(side)
    entries = [m for m in state.moves if (m.kind, m.seat, m.dropped_by) == ("encounter-card", seat, None)]
    sums = verdict.sums if verdict else p.encounter.sums
    return SideView(
        side=side,
        name=side_name(side),
        seat=seat,
        ships=tuple(Ships(member, board.committed(p, member)) for member in board.members(p, side)),
        card=None if card is None else card_name(card),
        card_move=entries[-1].number if entries else None,
        total=sum(term.value for term in sums[side]) if sums else None,
        terms=sums[side] if sums else (),
    )


def _consequences(p: Position, verdict: Verdict) -> tuple[Message, ...]:
    """What resolving would do to each player's ships and hand."""
    if verdict.outcome is Outcome.DEAL:
        return ()
    after = resolution.resolve(p)
    lines = []
    for seat in board.timing_order(p):
        for place in (WARP, REMOVED):
            if (n := board.ships(after, seat, place) - board.ships(p, seat, place)) > 0:
                lines.append(tell(f"then.{place}", player=player(seat), n=n))
        if board.foreign_colonies(after, seat) > board.foreign_colonies(p, seat):
            lines.append(tell("light.colony", player=player(seat)))
        if (n := after.players[seat].hand - p.players[seat].hand) > 0:
            lines.append(tell("then.cards", player=player(seat), n=n))
    return tuple(lines)


def _deal(p: Position) -> DealView | None:
    encounter = p.encounter
    if encounter.stage not in (Stage.DEAL, Stage.TERMS) and encounter.outcome is not Outcome.DEAL:
        return None
    terms = deal.wording(p, encounter.terms) if encounter.terms != Terms() else None
    return DealView(tuple(encounter.agreed), terms)
