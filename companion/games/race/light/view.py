"""What the screens show of a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.race.cards.catalogue import EXTRA_COPY, Set
from companion.games.race.cards.facts import Card, Good
from companion.games.race.light import ending, entries
from companion.games.race.light.ending import Stage
from companion.games.race.light.entries import Need, Topic
from companion.games.race.light.picks import Pick
from companion.games.race.light.state import LightState
from companion.games.race.pages.view import ActionView
from companion.games.race.rules import actions
from companion.games.race.rules.actions import REPEATABLE, Action, Phase
from companion.games.race.rules.scoring import Item, Score
from companion.play.messages import Message, clauses, say, verbatim


@dataclass(frozen=True, slots=True)
class BonusView:
    seat: int
    text: Message


@dataclass(frozen=True, slots=True)
class PhaseView:
    phase: Phase
    name: Message
    runs: bool
    # What everyone does in it.
    rule: Message
    bonuses: tuple[BonusView, ...]


@dataclass(frozen=True, slots=True)
class CardView:
    id: str
    name: str
    world: bool
    military: bool
    kind: Good | None
    # With what its own table gives.
    vp: int
    # What its own table gives, or None if it has none.
    items: tuple[Item, ...] | None
    # What it is worth to each "?" card of the tableau.
    earns: tuple[Item, ...]
    warning: Message | None


@dataclass(frozen=True, slots=True)
class CountView:
    """A number that the result depends on."""

    topic: Topic
    card: str | None
    label: Message
    value: int | None


@dataclass(frozen=True, slots=True)
class ScoreView:
    total: int
    # 1 for the winners.
    place: int
    sources: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    chips: int
    # This round's actions, face up.
    actions: tuple[Message, ...]
    # For the next round. Which pick it is, only its own seat learns.
    picked: bool
    picked_by_table: bool
    own_pick: Message | None
    prestige_card_spent: bool
    tableau: tuple[CardView, ...]
    start_world: str | None
    other: int
    counts: tuple[CountView, ...]
    done: bool
    # None during the game, and while the group has hidden the scores.
    score: ScoreView | None


@dataclass(frozen=True, slots=True)
class View:
    depth: str
    stage: Stage
    round: int
    advanced: bool
    edition: int
    sets: tuple[Set, ...]
    with_prestige: bool
    scores_hidden: bool
    phases: tuple[PhaseView, ...]
    seats: tuple[SeatView, ...]
    actions: tuple[ActionView, ...]
    pool: int
    pool_size: int
    end_warning: Message | None
    winners: tuple[int, ...]
    # The highest score is shared, so the tie-break counts.
    tied: bool


def view(state: LightState, viewer: int | None) -> View:
    stage = ending.stage(state)
    winners = ending.winners(state) if stage is Stage.FINISHED else []
    scores, needs = ending.scores(state), ending.needs(state)
    ranks = [(score.total, seat in winners) for seat, score in enumerate(scores)]
    showing = stage is Stage.FINISHED or (state.scoring and not state.scores_hidden)
    places = [1 + sum(other > rank for other in ranks) if showing else None for rank in ranks]
    return View(
        depth=state.depth,
        stage=stage,
        round=state.round.number,
        advanced=state.advanced,
        edition=state.edition,
        sets=state.sets,
        with_prestige=state.with_prestige,
        scores_hidden=state.scores_hidden,
        phases=tuple(_phases(state.round.picks)),
        seats=tuple(_seat(state, seat, viewer, scores[seat], places[seat], needs[seat]) for seat in state.seats),
        actions=tuple(ActionView(a, a.phase, a.label, a in REPEATABLE, bonus(a)) for a in Action),
        pool=ending.pool(state),
        pool_size=ending.pool_size(state),
        end_warning=_end_warning(state),
        winners=tuple(winners),
        tied=bool(winners) and len(ending.leaders(state)) > 1,
    )


def bonus(action: Action, *, boosted: bool = False) -> Message:
    return say(f"race.light.{'boost' if boosted else 'bonus'}.{action}")


def bonuses(pick: Pick) -> Message:
    gains = (bonus(action, boosted=boosted) for action, boosted in pick.boosts)
    return clauses((*[say("race.light.bonus.search")] * pick.search, *gains))


def _end_warning(state: LightState) -> Message | None:
    left = ending.pool(state)
    if state.scoring or left > 3 * len(state.seats):
        return None
    return say("race.end.near-pool", n=left) if left else say("race.end.pool")


def _phases(picks: tuple[Pick, ...]) -> Iterator[PhaseView]:
    running = actions.phases([pick.actions for pick in picks])
    for phase in list(Phase)[1:]:
        rule = say(f"race.light.rule.{phase}")
        runs = [bonuses for other, bonuses in running if other is phase]
        if not runs:
            yield PhaseView(phase, phase.label, False, rule, ())
        for again, bonuses in enumerate(runs):
            own = (
                BonusView(seat, bonus(action, boosted=action is picks[seat].boosted and not again))
                for seat, picked in enumerate(bonuses)
                for action in picked
            )
            yield PhaseView(phase, phase.label, True, rule, tuple(own))


def _seat(
    state: LightState, seat: int, viewer: int | None, score: Score, place: int | None, needs: list[Need]
) -> SeatView:
    entry, pick, mix = state.entries[seat], state.picks[seat], state.mix
    start = entries.start_world(entry, mix)
    sources = tuple(Item(*source) for source in ending.sources(score))
    return SeatView(
        seat=seat,
        chips=entry.chips,
        actions=state.round.picks[seat].labels if state.round.picks else (),
        picked=pick is not None,
        picked_by_table=bool(pick and pick.by_table),
        own_pick=pick.label if pick and viewer == seat else None,
        prestige_card_spent=state.has_spent(seat),
        tableau=tuple(_tableau(state, entries.tableau(entry, mix), score)),
        start_world=start.id if start else None,
        other=entry.other,
        counts=tuple(_count(need) for need in needs if need.topic is not Topic.WHICH_CARD),
        done=entry.done,
        score=ScoreView(score.total, place, sources) if place else None,
    )


def _count(need: Need) -> CountView:
    card = need.card if need.topic is Topic.ORB_TOKENS else None
    label = say(f"race.light.count.{need.topic}", card=card.name if card else "")
    return CountView(need.topic, card.id if card else None, label, need.given)


def _tableau(state: LightState, cards: list[Card], score: Score) -> Iterator[CardView]:
    mix, tables = state.mix, {table.card.id: table for table in score.bonuses}
    on_the_table = Counter(card.id for entry in state.entries for card in entries.tableau(entry, mix))
    for card in cards:
        table, copies = tables.get(card.id), card.copies + (EXTRA_COPY.get(card.id) in mix.evident)
        yield CardView(
            id=card.id,
            name=card.name,
            world=card.world,
            military=card.military,
            kind=card.good,
            vp=card.vp + (table.vp if table else 0),
            items=table.items if table else None,
            earns=tuple(
                Item(verbatim(other.card.name), item.vp)
                for other in score.bonuses
                for item in other.items
                if item.source == verbatim(card.name) and other is not table
            ),
            # Most often a photo has caught a neighbour's card.
            warning=say("race.light.warning.too-many", card=card.name) if on_the_table[card.id] > copies else None,
        )
