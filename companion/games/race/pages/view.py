"""What the screens show of a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.cards.facts import Good
from companion.games.race.rules import ending
from companion.games.race.rules.actions import REPEATABLE, Action, Phase
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.ending import CHIPS_A_PLAYER, Stage
from companion.games.race.rules.phases import PLAY, develop
from companion.games.race.rules.phases.consume import feeding
from companion.games.race.rules.scoring import Item, military, score_of, tiebreak
from companion.games.race.rules.state import State
from companion.games.race.rules.steps import answer_label
from companion.games.race.rules.timeline import Asked, PlayedRound, Timeline, timeline
from companion.games.race.rules.turn import Line, Outcome, Topic, Turn, total
from companion.play.messages import Message, clauses, say
from companion.play.once import once_a_state


@dataclass(frozen=True, slots=True)
class Tap:
    """The answer that a tap on a world gives."""

    question: str
    choice: str
    topic: Topic


@dataclass(frozen=True, slots=True)
class CardView:
    id: str
    name: str
    world: bool
    military: bool
    kind: Good | None
    has_good: bool
    # What the phase on the screen does with it: placed, sold, consumed or produced.
    fate: str | None
    tap: Tap | None


@dataclass(frozen=True, slots=True)
class QuestionView:
    key: str
    topic: Topic
    choice: str | None
    label: Message
    answered: bool
    assumed: bool


@dataclass(frozen=True, slots=True)
class TurnView:
    round: int
    phase: Phase
    name: Message
    headline: Message
    lines: tuple[Line, ...]
    # The lines of a placement that were paid or drawn, without those that only tell what might have been.
    settled: tuple[Message, ...]
    warning: Message | None
    questions: tuple[QuestionView, ...]
    assumed: bool
    placed: str | None
    # Before the phase, and after it.
    hand: tuple[int, int]
    chips: tuple[int, int]
    # The table has come to this phase.
    due: bool


@dataclass(frozen=True, slots=True)
class BonusView:
    id: str
    name: str
    vp: int
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class ScoreView:
    total: int
    chips: int
    card_vp: int
    bonuses: tuple[BonusView, ...]
    tiebreak: int


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    tableau: tuple[CardView, ...]
    chips: int
    hand: int
    military: int
    # None while the group has hidden the scores.
    score: ScoreView | None
    # This round's actions, face up.
    actions: tuple[Message, ...]
    actions_by_table: bool
    # For the next round. Which pick it is, only its own seat learns.
    picked: bool
    picked_by_table: bool
    own_pick: Message | None
    turns: tuple[TurnView, ...]
    draft: tuple[Message, ...]
    # Cards to discard down to the limit: after this round, or after the last if that ended by everyone picking.
    over_limit: int


@dataclass(frozen=True, slots=True)
class PhaseView:
    phase: Phase
    name: Message
    # skipped, done, open or ahead
    status: str


@dataclass(frozen=True, slots=True)
class ActionView:
    action: Action
    phase: Phase
    name: Message
    repeatable: bool
    # What it would give the viewer.
    hint: Message | None


@dataclass(frozen=True, slots=True)
class View:
    round: int
    stage: Stage
    advanced: bool
    edition: int
    scores_hidden: bool
    phases: tuple[PhaseView, ...]
    seats: tuple[SeatView, ...]
    actions: tuple[ActionView, ...]
    pool: int
    pool_size: int
    end_warning: Message | None
    next: Message
    winners: tuple[int, ...]
    # The highest score is shared, so the tie-break counts.
    tied: bool


def view(state: State, viewer: int | None) -> View:
    """What everyone sees, with a seat's own pick and hints."""
    public = _public(state)
    if viewer is None:
        return public
    empire, pick = timeline(state).current.stages[-1][viewer], state.picks[viewer]
    own_pick = clauses(action.label for action in pick.actions) if pick else None
    return replace(
        public,
        seats=tuple(replace(seat, own_pick=own_pick) if seat.seat == viewer else seat for seat in public.seats),
        actions=tuple(
            ActionView(action, action.phase, action.label, action in REPEATABLE, _hint(empire, action))
            for action in Action
        ),
    )


@once_a_state
def _public(state: State) -> View:
    line = timeline(state)
    stage, empires = ending.stage(line), line.empires
    winners = ending.winners(empires) if stage is Stage.FINISHED else []
    return View(
        round=state.round.number,
        stage=stage,
        advanced=state.advanced,
        edition=state.edition,
        scores_hidden=state.scores_hidden,
        phases=tuple(_phases(line.current)),
        seats=tuple(_seat(state, line, seat, final=stage is Stage.FINISHED) for seat in state.seats),
        actions=tuple(ActionView(action, action.phase, action.label, action in REPEATABLE, None) for action in Action),
        pool=ending.pool(empires),
        pool_size=CHIPS_A_PLAYER * len(empires),
        end_warning=ending.cause(empires) if ending.ends(line) else ending.warning(state, line),
        next=_next(line, stage),
        winners=tuple(winners),
        tied=bool(winners) and len(ending.leaders(empires)) > 1,
    )


def _hint(empire: Empire, action: Action) -> Message:
    """What picking this action would give, as the tableau stands."""
    turn = Turn(empire, (action,))
    if action is Action.DEVELOP:
        return say("race.hint.develop", n=total(develop.discounts(turn)))
    outcome = PLAY[action.phase](turn, ())
    return outcome.lines[-1].text if action is Action.SETTLE else outcome.headline


def _phases(played: PlayedRound) -> Iterator[PhaseView]:
    reached = played.round.reached
    for phase in list(Phase)[1:]:
        runs = [index for index, running in enumerate(played.phases) if running.phase is phase]
        statuses = ["done" if index < reached else "open" if index == reached else "ahead" for index in runs]
        yield from (PhaseView(phase, phase.label, status) for status in statuses or ["skipped"])


def _next(line: Timeline, stage: Stage) -> Message:
    if stage is Stage.OVERRUN:
        return say("race.go-back", n=line.current.round.number - 1)
    if stage is Stage.LAST_LOOK and not ending.reasons(line.empires):
        return say("race.play-on")
    if stage in (Stage.LAST_LOOK, Stage.TIE_BREAK):
        return say("race.show-result")
    following = line.current.phases[line.current.round.reached + 1 :]
    return say("race.next", phase=following[0].phase.label) if following else say("race.finish-round")


def _seat(state: State, line: Timeline, seat: int, *, final: bool) -> SeatView:
    current = line.current
    empire, pick = current.empire(seat), state.picks[seat]
    revealed = state.round.picks[seat] if state.round.picks else None
    questions = [asked for asked in line.questions() if asked.slot.seat == seat]
    # Once the round is over its last phase stays on the screen.
    showing = min(current.round.reached, len(current.phases) - 1)
    on_screen = [asked for asked in questions if (asked.slot.round, asked.slot.phase) == (state.round.number, showing)]
    taps = {} if ending.ends(line) else _taps(on_screen)
    return SeatView(
        seat=seat,
        tableau=_tableau(empire, _fates(current.phases[showing].outcomes[seat]) if current.phases else {}, taps),
        chips=empire.chips,
        hand=empire.hand,
        military=military(empire.cards),
        score=None if state.scores_hidden and not final else _score(empire),
        actions=tuple(action.label for action in revealed.actions) if revealed else (),
        actions_by_table=bool(revealed and revealed.by_table),
        picked=pick is not None,
        picked_by_table=bool(pick and pick.by_table),
        own_pick=None,
        turns=tuple(turn for played in line.rounds for turn in _turns(played, seat, questions)),
        draft=tuple(
            feeding(empire, use) for draft in state.drafts if draft.slot.seat == seat for use in draft.plan if use.goods
        ),
        over_limit=_over_limit(line, seat),
    )


def _over_limit(line: Timeline, seat: int) -> int:
    if line.current.complete:
        return line.current.over_limit[seat]
    hurried = (played for played in line.rounds[-2:-1] if any(given.assumed for _, given in played.round.answers))
    return sum(played.over_limit[seat] for played in hurried)


def _taps(questions: list[Asked]) -> dict[str, Tap]:
    """Another sale or windfall is one tap on its world: the answer with that world that changes the least."""
    taps: dict[str, Tap] = {}
    for asked in questions:
        if asked.slot.topic in (Topic.SALE, Topic.WINDFALL):
            chosen = set((asked.question.choice or "").split(","))
            options = [option.id for option in asked.question.options()]
            for choice in sorted(options, key=lambda choice: len(set(choice.split(",")) - chosen)):
                for world in set(choice.split(",")) - chosen:
                    taps.setdefault(world, Tap(asked.slot.key, choice, asked.slot.topic))
    return taps


def _fates(outcome: Outcome) -> dict[str, str]:
    fates = {outcome.placed: "placed"} if outcome.placed else {}
    for fate, worlds in (("sold", outcome.sold), ("consumed", outcome.consumed), ("produced", outcome.produced)):
        fates |= dict.fromkeys(worlds, fate)
    return fates


def _tableau(empire: Empire, fates: dict[str, str], taps: dict[str, Tap]) -> tuple[CardView, ...]:
    return tuple(
        CardView(
            id=card.id,
            name=card.name,
            world=card.world,
            military=card.military,
            kind=card.good,
            has_good=card.id in empire.goods,
            fate=fates.get(card.id),
            tap=taps.get(card.id),
        )
        for card in empire.cards
    )


def _score(empire: Empire) -> ScoreView:
    score = score_of(empire)
    bonuses = tuple(BonusView(bonus.card.id, bonus.card.name, bonus.vp, bonus.items) for bonus in score.bonuses)
    return ScoreView(score.total, score.chips, score.card_vp, bonuses, tiebreak(empire))


def _turns(played: PlayedRound, seat: int, questions: list[Asked]) -> Iterator[TurnView]:
    for index, running in enumerate(played.phases):
        before, outcome = running.turns[seat].empire, running.outcomes[seat]
        yield TurnView(
            round=played.round.number,
            phase=running.phase,
            name=running.phase.label,
            headline=outcome.headline,
            lines=outcome.lines,
            settled=tuple(line.text for line in outcome.lines[: None if outcome.placed else bool(outcome.draw_before)]),
            assumed=any(question.given and question.given.assumed for question in outcome.questions),
            warning=outcome.warning,
            questions=tuple(
                _question(asked)
                for asked in questions
                if (asked.slot.round, asked.slot.phase) == (played.round.number, index)
            ),
            placed=outcome.placed,
            hand=(before.hand, outcome.empire.hand),
            chips=(before.chips, outcome.empire.chips),
            due=index <= played.round.reached,
        )


def _question(asked: Asked) -> QuestionView:
    given = asked.question.given
    return QuestionView(
        key=asked.slot.key,
        topic=asked.slot.topic,
        choice=asked.question.choice,
        label=answer_label(asked),
        answered=given is not None,
        assumed=bool(given and given.assumed),
    )
