"""The game as the API gives it. Each screen's regions are made from this."""

from collections.abc import Iterator
from dataclasses import dataclass, make_dataclass, replace
from typing import Final, get_args

from companion.games.cosmic.aliens import ALIENS, STACKS, as_played, extra_ships, signed_tokens
from companion.games.cosmic.cards.flares import FLARES
from companion.games.cosmic.cards.hazards import Hazard
from companion.games.cosmic.rules import (
    board,
    commands,
    cues,
    destiny_deck,
    draft,
    flares,
    fleets,
    hazards,
    history,
    powers,
    totals,
    victory,
)
from companion.games.cosmic.rules.alien import Phase
from companion.games.cosmic.rules.card_kinds import Card, Kicker
from companion.games.cosmic.rules.coarse import DEFENDERS
from companion.games.cosmic.rules.encounter import Encounter, Instruction, Stage, Terms
from companion.games.cosmic.rules.events import Verdict
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import card_name, place_name, side_name, tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.phases import alliance, deal, regroup, resolution, reveal
from companion.games.cosmic.rules.places import BESIDE, GATE, REMOVED, RETURNING, WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.sides import Outcome, Party, Report, Side, Term, add_up
from companion.games.cosmic.rules.subjects import Subject, Topic
from companion.play.messages import Message, clauses, player, players, verbatim

PHASES: Final[tuple[Phase, ...]] = get_args(Phase)


@dataclass(frozen=True, slots=True)
class AlienView:
    id: str
    name: Message
    power: Message
    brief: Message
    # Who its player must be for the power to apply, and the phases in which it does.
    role: Message
    phases: tuple[Message, ...]
    mandatory: bool
    lost: bool
    zapped: bool


@dataclass(frozen=True, slots=True)
class Ships:
    seat: int
    n: int


@dataclass(frozen=True, slots=True)
class StackView:
    """The attacks that an alien has left at a planet. `kind` is the correction that sets them."""

    kind: str
    title: Message
    values: tuple[int, ...]
    # What taking each away is called.
    removals: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class PileView:
    """Cards that an alien keeps beside the hand. `kind` is the correction that sets their number."""

    kind: str
    title: Message
    n: int
    count: Message


# A planet has one field for each kind of stack, under the name that its alien gave it. Released programs read these.
StackValues = make_dataclass("StackValues", [(name, tuple[int, ...]) for name in STACKS], frozen=True, kw_only=True)


@dataclass(frozen=True, slots=True)
class PlanetView(StackValues):  # type: ignore[valid-type, misc]
    id: str
    name: Message
    number: int
    ships: tuple[Ships, ...]
    stacks: tuple[StackView, ...]
    target: bool


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    colour: str
    # None, one or two.
    aliens: tuple[AlienView, ...]
    switch: str
    colonies: int
    home_colonies: int
    hand: int
    # Its tokens and piles, if it has any.
    counters: dict[str, int]
    # The tokens may be fewer than none.
    signed_tokens: bool
    # How many of its ships are tokens, if its alien has such.
    extra_ships: int | None
    piles: tuple[PileView, ...]
    planets: tuple[PlanetView, ...]
    gate: int
    beside: int
    warp: int
    removed: int
    returning: int
    # On an alien's sheet, or under its ships.
    held: int
    # Where the ships picked so far for a loss still stand.
    picked: tuple[str, ...]
    side: Side | None
    # The flare that it has played in this encounter.
    flare: Message | None


@dataclass(frozen=True, slots=True)
class PartyView:
    """A player's part in the encounter, which outlasts the result."""

    seat: int
    ships: int
    # The most that it may send. A defense sends none.
    most: int | None
    # Nobody has counted them.
    assumed: bool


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
    parties: tuple[PartyView, ...]
    # The card as it is printed.
    face: Card | None
    kicker: Kicker | None
    reinforcements: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PhaseView:
    id: Phase
    name: Message
    help: Message


@dataclass(frozen=True, slots=True)
class DealView:
    agreed: tuple[int, ...]
    terms: Message | None
    # What it costs if it fails.
    stakes: Message


@dataclass(frozen=True, slots=True)
class Reminder:
    seat: int
    name: Message
    text: Message
    # The same in one line.
    brief: Message
    alien: str


@dataclass(frozen=True, slots=True)
class FlareView:
    seat: int
    name: Message
    # A correction has carried it out.
    entered: bool
    effect: Message


@dataclass(frozen=True, slots=True)
class SetUpView:
    # The aliens have been dealt, and not everyone has chosen.
    choosing: bool
    # Those to shuffle in, from A to Z, and how many more are drawn to make up the number.
    flares: tuple[str, ...]
    flares_at_random: int
    hazards: bool


@dataclass(frozen=True, slots=True)
class AnswerView:
    move: int
    seat: int | None
    kind: str
    choice: str
    text: Message
    cancelled: bool
    slot: str
    subject: Subject | None
    label: Message


@dataclass(frozen=True, slots=True)
class View:
    depth: str
    boxes: tuple[str, ...]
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
    outcome: Outcome | None
    result: Message | None
    # What decided it, where the totals alone do not say.
    why: Message | None
    winning_side: Side | None
    # Who is ahead, from the reveal until the result.
    standing: Message | None
    # Until then too: the powers and hazards that the table plays itself, and that could change the result.
    may_differ: tuple[Message, ...]
    # Those who gain a colony if the offense wins.
    at_stake: tuple[int, ...]
    # Those who had not said whether they join when play went on.
    left_out: tuple[int, ...]
    # What the players now do with the cardboard.
    instructions: tuple[Instruction, ...]
    consequences: tuple[Message, ...]
    deal: DealView | None
    last: Report | None
    timing_order: tuple[int, ...]
    turn_order: tuple[int, ...]
    could_win: tuple[int, ...]
    could_end: Message | None
    reminders: tuple[Reminder, ...]
    # A flare has just been played, and its effect is for the table to enter as corrections.
    flare_to_enter: bool
    flare: FlareView | None
    answers: tuple[AnswerView, ...]
    # While this is set, everything above shows the moment just before that move.
    revising: int | None
    # Later answers are waiting for a changed one to be completed.
    answers_waiting: bool
    # The deal clock has only just run out.
    timed_out: bool
    winners: tuple[int, ...]
    # Until play begins.
    set_up: SetUpView | None
    hazards: tuple[Hazard, ...]
    # The size of the destiny deck, how much of it is left if that is known, and whether to shuffle it now.
    destiny_cards: int
    destiny_left: int | None
    reshuffle: bool


def view(state: State) -> View:
    p, brief = state.shown, state.derive(in_brief)
    seated = brief.players
    if p.tracked:
        seated = tuple(replace(me, planets=tuple(_planet(p, at) for at in board.system(p, me.seat))) for me in seated)
    will_resolve = brief.stage is Stage.REVEAL and brief.outcome is not Outcome.DEAL
    return replace(brief, players=seated, consequences=_consequences(p) if will_resolve else ())


def in_brief(state: State) -> View:
    """Without the planets and the consequences, which are half of the work and which the battle does not show."""
    p = state.shown
    encounter, phase, play = p.encounter, _phase(p), p.encounter.fresh_play
    verdict = totals.verdict(p) if encounter.stage is Stage.REVEAL else None
    outcome = verdict.outcome if verdict else encounter.outcome
    contenders = () if p.winners else victory.contenders(p)
    void = history.cancelled(state.moves)
    return View(
        depth=p.depth,
        boxes=p.boxes,
        goal=p.planets,
        homes_needed=board.homes_needed(p),
        players=tuple(_player(p, seat) for seat in p.seats),
        offense=encounter.offense,
        defense=encounter.defense,
        stage=encounter.stage,
        phase=phase,
        phases=tuple(PhaseView(name, tell(f"phase.{name}"), tell(f"help.{name}")) for name in PHASES),
        target=encounter.target,
        headline=_headline(p),
        sides=() if p.light or encounter.defense is None else tuple(_side(state, p, side, verdict) for side in Side),
        outcome=outcome,
        result=reveal.forecast(verdict.outcome) if verdict else _outcome(p),
        why=_why(p, outcome, verdict or encounter),
        winning_side=outcome.winner if outcome else None,
        standing=reveal.standing(verdict) if verdict else None,
        may_differ=reveal.doubts(p) if verdict else (),
        at_stake=victory.at_stake(p),
        left_out=alliance.left_out(p),
        instructions=encounter.to_do,
        consequences=(),
        deal=_deal(p),
        last=p.report,
        timing_order=board.timing_order(p),
        turn_order=p.clockwise(encounter.offense),
        could_win=contenders,
        could_end=tell("could-end", players=players(contenders)) if contenders else None,
        reminders=tuple(
            Reminder(me.seat, me.title, ALIENS[me.id].summary, ALIENS[me.id].brief, me.id)
            for me in cues.timely(p, phase)
        ),
        flare_to_enter=play is not None and play.card == "flare",
        flare=_flare(p),
        answers=tuple(_answer(move, cancelled=move.number in void) for move in state.standing),
        revising=state.revising,
        answers_waiting=any(move.waiting for move in state.moves),
        timed_out=not state.revising and any(move.choice == deal.TIME_UP for move in state.standing[-1:]),
        winners=p.winners,
        set_up=_set_up(state),
        hazards=tuple(hazards.in_force(p)),
        destiny_cards=destiny_deck.size(p),
        destiny_left=None if p.light else destiny_deck.left(p),
        reshuffle=phase in ("regroup", "destiny") and encounter.destiny is None and destiny_deck.due(p),
    )


def _set_up(state: State) -> SetUpView | None:
    checklist, p = state.checklist, state.position
    if checklist is None:
        return None
    names, wanted = set(checklist.flares), 0
    if checklist.has_flares and not state.draft:
        names |= {seated.alien for seated in p.players if seated.alien}
        wanted = draft.flares_needed(len(p.players))
    return SetUpView(state.draft is not None, tuple(sorted(names)), max(0, wanted - len(names)), p.hazards is not None)


def _flare(p: Position) -> FlareView | None:
    play = p.encounter.fresh_play
    if play is None or play.card != "flare":
        return None
    seat, alien = p.encounter.flares[-1]
    kind = flares.effect(p, seat, alien)
    effect = FLARES[alien].super if kind == "super" else FLARES[alien].wild
    return FlareView(seat, tell(f"flare.{kind}", alien=ALIENS[alien].title), len(play.moves) > 1, verbatim(effect.text))


def _answer(move: history.Move, *, cancelled: bool) -> AnswerView:
    topic, text = move.topic, commands.line(move.topic, move.label)
    return AnswerView(
        move.number, topic.seat, topic.answer_kind, move.choice, text, cancelled, topic.slot, move.subject, move.label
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


def _headline(p: Position) -> Message:
    if p.winners:
        return tell("wins", players=players(p.winners), n=len(p.winners))
    if p.light:
        return tell("next.pass", player=player(p.encounter.offense))
    nth = tell(f"encounter.{min(p.encounter.nth, 3)}", number=p.encounter.nth)
    return clauses((nth, place_name(p, p.encounter.target))) if p.encounter.target else nth


def _outcome(p: Position) -> Message | None:
    outcome = p.encounter.outcome
    if outcome is Outcome.FAILED_DEAL and not deal.costs_as_usual(p):
        return tell("deal.walk-away")
    return tell(f"outcome.{outcome}") if outcome else None


def _why(p: Position, outcome: Outcome | None, judged: Verdict | Encounter) -> Message | None:
    if outcome and p.encounter.overruled and p.encounter.cards:
        return tell("why.overruled")
    if outcome is None or outcome.winner is None:
        return None
    if judged.why:
        return judged.why
    tied = judged.sums and len(set(add_up(judged.sums).values())) == 1
    return tell("why.tie") if tied and outcome is Outcome.DEFENSE_WINS else None


def _player(p: Position, seat: int) -> PlayerView:
    seated, held = p.players[seat], powers.held(p, seat)
    aliens = [as_played(p, name) for name in seated.aliens]
    has_tokens = seated.tokens or any(alien.tokens(p.planets) is not None for alien in aliens)
    piles = {name: seated.piles.get(name, 0) for alien in aliens for name in alien.piles}
    losses = [debt for debt in p.encounter.debts if isinstance(debt, Loss) and debt.seat == seat]
    return PlayerView(
        seat=seat,
        colour=seated.colour,
        aliens=tuple(_alien(me) for me in held),
        switch=seated.switch,
        colonies=board.foreign_colonies(p, seat),
        home_colonies=board.home_colonies(p, seat),
        hand=seated.hand,
        counters={"tokens": seated.tokens, **piles} if has_tokens else piles,
        signed_tokens=signed_tokens(p, seat),
        extra_ships=len(pieces.read(p, seat)) if (pieces := extra_ships(p, seat)) else None,
        piles=tuple(PileView(name, tell(f"{name}.title"), n, tell(f"{name}.count", n=n)) for name, n in piles.items()),
        planets=(),
        gate=board.ships(p, seat, GATE),
        beside=board.ships(p, seat, BESIDE),
        warp=board.ships(p, seat, WARP) if p.tracked else 0,
        removed=board.ships(p, seat, REMOVED),
        returning=board.ships(p, seat, RETURNING),
        held=sum(board.held(p, seat).values()),
        picked=tuple(place for loss in losses for place in loss.picked),
        side=board.side_of(p, seat),
        flare=next((ALIENS[name].title for who, name in p.encounter.flares if who == seat), None),
    )


def _alien(me: Power) -> AlienView:
    alien = ALIENS[me.id]
    return AlienView(
        id=me.id,
        name=alien.title,
        power=alien.summary,
        brief=alien.brief,
        role=tell(f"role.{alien.role}"),
        phases=tuple(tell(f"phase.{phase}") for phase in alien.phases),
        mandatory=alien.mandatory,
        lost=me.lost,
        zapped=me.zapped,
    )


def _planet(p: Position, planet: str) -> PlanetView:
    present = [seat for seat in p.clockwise(board.owner(p, planet)) if planet in p.players[seat].ships]
    ships = tuple(Ships(seat, board.ships(p, seat, planet)) for seat in present)
    stacks, values = tuple(_stacks(p, planet)), {name: stack.read(p, planet) for name, stack in STACKS.items()}
    name, number = place_name(p, planet), board.number(planet)
    return PlanetView(planet, name, number, ships, stacks, planet == p.encounter.target, **values)  # type: ignore[arg-type]


def _stacks(p: Position, planet: str) -> Iterator[StackView]:
    """An empty one is listed while its alien is in play, so that it can be corrected."""
    for name, stack in STACKS.items():
        values = stack.read(p, planet)
        if values or any(stack in ALIENS[alien].keeps for seated in p.players for alien in seated.aliens):
            removals = tuple(tell(f"{name}.remove", value=value) for value in values)
            yield StackView(name, tell(f"{name}.title"), values, removals)


def _side(state: State, p: Position, side: Side, verdict: Verdict | None) -> SideView:
    seat, card = p.encounter.main(side), p.encounter.cards.get(side)
    entries = [move for move in state.standing if move.topic == Topic("encounter-card", seat)]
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
        parties=tuple(_party(p, party) for party in board.parties(p) if party.side is side),
        face=card,
        kicker=p.encounter.kickers.get(side),
        reinforcements=tuple(bonus.value for bonus in p.encounter.bonuses if bonus.side is side),
    )


def _party(p: Position, party: Party) -> PartyView:
    if (party.seat, party.side) != (p.encounter.defense, Side.DEFENSE):
        return PartyView(party.seat, party.ships, fleets.limit(p, party.seat), assumed=False)
    return PartyView(party.seat, party.ships, None, assumed=not p.tracked and DEFENDERS not in p.encounter.counted)


def _consequences(p: Position) -> tuple[Message, ...]:
    """What resolving would do to each player's ships and hand."""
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
    return DealView(tuple(encounter.agreed), terms, deal.stakes(p))
