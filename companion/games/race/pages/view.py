"""What the screens show of a game. What a depth does not track is empty or None."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.cards.catalogue import EXTRA_COPY, Set
from companion.games.race.cards.facts import Card, Good
from companion.games.race.cards.powers import military
from companion.games.race.pages import expansion_views, turn_views
from companion.games.race.pages.expansion_views import GoalView, TakeoverView
from companion.games.race.pages.turn_views import Tap, TurnView
from companion.games.race.rules import actions, ending, entries, face_down, moments, upkeep
from companion.games.race.rules.actions import FIVE_PHASES, REPEATABLE, Action, Phase
from companion.games.race.rules.empire import Empire, Margin
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.entries import Need, Needed
from companion.games.race.rules.phases import foretell
from companion.games.race.rules.phases.consume import feeding
from companion.games.race.rules.picks import bonus
from companion.games.race.rules.scoring import Item
from companion.games.race.rules.state import Depth, State
from companion.games.race.rules.turn import Turn
from companion.play.messages import Message, clauses, say, verbatim


@dataclass(frozen=True, slots=True)
class CardView:
    id: str
    name: str
    world: bool
    military: bool
    kind: Good | None
    has_good: bool
    fate: str | None
    tap: Tap | None
    # With what its own table gives.
    vp: int
    # What its own table gives, or None if it has none.
    items: tuple[Item, ...] | None
    # What it is worth to each "?" card of the tableau.
    earns: tuple[Item, ...]
    warning: Message | None
    # How many goods it holds: only Tranship Point can have more than one.
    goods: int
    # It holds a good whose kind its owner names.
    any_kind: bool


@dataclass(frozen=True, slots=True)
class BonusView:
    id: str
    name: str
    vp: int
    items: tuple[Item, ...]
    note: Message | None


@dataclass(frozen=True, slots=True)
class ScoreView:
    total: int
    # 1 for the winners.
    place: int
    chips: int
    card_vp: int
    bonuses: tuple[BonusView, ...]
    sources: tuple[Item, ...]
    tiebreak: int | None
    goals: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class CountView:
    """A number that the result depends on."""

    topic: Needed
    card: str | None
    label: Message
    value: int | None


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    tableau: tuple[CardView, ...]
    start_world: str | None
    chips: int
    hand: int | None
    military: int
    # None while it is not known, or the group has hidden the scores.
    score: ScoreView | None
    # This round's actions, face up.
    actions: tuple[Message, ...]
    actions_by_table: bool
    # For the next round. Which pick it is, only its own seat learns.
    picked: bool
    picked_by_table: bool
    own_pick: Message | None
    prestige_card_spent: bool
    turns: tuple[TurnView, ...]
    draft: tuple[Message, ...]
    over_limit: int
    # What its player has entered for the score.
    other: int
    counts: tuple[CountView, ...]
    done: bool
    prestige: int | None
    # Cards under Galactic Scavengers.
    saved: int
    goals: tuple[str, ...]
    hand_limit: int
    # The size of its tableau that ends the game.
    ends_at: int
    # Between two rounds: the prestige leader's reward, which its chips and hand already hold, and the cards that
    # Retrofit & Salvage takes.
    reward: Message | None
    salvaged: int
    # Its pick for the next round, while that lies face up for the seat that picks last.
    shown_pick: tuple[Message, ...]
    # It has laid a card face down, or a pass. Which, only its own seat learns.
    laid: bool
    own_laid: tuple[Message, ...]
    # How many fewer and how many more it may really have, given the answers that were assumed.
    chips_margin: Margin
    prestige_margin: Margin


@dataclass(frozen=True, slots=True)
class PickBonusView:
    seat: int
    text: Message


@dataclass(frozen=True, slots=True)
class PhaseView:
    phase: Phase
    name: Message
    # skipped, done, open or ahead
    status: str
    runs: bool
    # What everyone does in it.
    rule: Message
    bonuses: tuple[PickBonusView, ...]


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
    depth: Depth
    round: int
    stage: Stage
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
    next: Message | None
    winners: tuple[int, ...]
    # The highest score is shared, so the tie-break counts.
    tied: bool
    goals: tuple[GoalView, ...]
    # The companion drew them, so the table has to lay them out.
    goals_drawn: bool
    with_takeovers: bool
    takeovers: tuple[TakeoverView, ...]
    # The one seat with the most prestige.
    leader: int | None
    # The owner of Psi-Crystal World, and whether the others' picks are face up for it by now.
    picks_last: int | None
    picks_shown: bool


def view(state: State, viewer: int | None) -> View:
    """What everyone sees, with a seat's own pick, face-down card and hints."""
    public = state.derive(_public)
    if viewer is None:
        return public
    own = replace(public.seats[viewer], own_pick=own_pick(state, viewer), own_laid=_own_laid(state, viewer))
    seats = (*public.seats[:viewer], own, *public.seats[viewer + 1 :])
    return replace(public, seats=seats, actions=tuple(_action(state, action, viewer) for action in Action))


def own_pick(state: State, seat: int) -> Message | None:
    pick = state.picks[seat]
    return pick.label if pick else None


def _own_laid(state: State, seat: int) -> tuple[Message, ...]:
    laid = (face_down.chosen(state, each.slot) for each in state.laid if each.slot.seat == seat)
    return tuple(option.label for option in laid if option)


def secret(state: State, seat: int) -> Message | None:
    """All that the seat has face down: its cards, and its pick."""
    pick, cards = own_pick(state, seat), _own_laid(state, seat)
    return clauses(filter(None, (*cards, pick))) if cards else pick


def _public(state: State) -> View:
    brief = state.derive(in_brief)
    seats = tuple(replace(own, turns=tuple(turn_views.turns(state, own.seat))) for own in brief.seats)
    offered = tuple(_action(state, action, None) for action in Action)
    return replace(brief, phases=tuple(phase_views(state)), seats=seats, actions=offered)


def in_brief(state: State) -> View:
    """Without the phases, the turns and the actions, which are half of the work and which no page shows."""
    stage = ending.stage(state)
    winners = ending.winners(state) if stage is Stage.FINISHED else []
    showing = stage is Stage.FINISHED or (not state.scores_hidden and (state.tracks_empires or state.ending))
    tableaus = [entries.tableau(entry, state.mix) for entry in state.entries]
    needs = ending.needs(state) if state.expanded or not state.tracks_empires else [[] for _ in state.seats]
    if state.tracks_empires:
        needs = [[need for need in own if need.topic is Needed.ORB_TOKENS] for own in needs]
    return View(
        depth=state.depth,
        round=state.round.number,
        stage=stage,
        advanced=state.advanced,
        edition=state.record.edition,
        sets=state.record.sets,
        with_prestige=state.with_prestige,
        scores_hidden=state.scores_hidden,
        phases=(),
        seats=tuple(
            _seat(state, seat, tableaus, _score(state, seat, winners) if showing else None, needs[seat])
            for seat in state.seats
        ),
        actions=(),
        pool=ending.pool(state),
        pool_size=ending.pool_size(state),
        end_warning=ending.warning(state),
        next=_next(state, stage) if state.tracks_empires else None,
        winners=tuple(winners),
        tied=bool(winners) and len(ending.leaders(state)) > 1,
        goals=tuple(expansion_views.goals(state)),
        goals_drawn=state.goals_by == "seed",
        with_takeovers=state.record.takeovers,
        takeovers=tuple(expansion_views.takeovers(state)),
        leader=upkeep.leader(state.empires),
        picks_last=state.picks_last,
        picks_shown=state.shown is not None,
    )


def _action(state: State, action: Action, viewer: int | None) -> ActionView:
    hint = None if state.tracks_empires else bonus(action)
    if state.tracks_empires and viewer is not None:
        turn = Turn(state.current.following[viewer], state.record.deck, (action,), variant=state.record.variant)
        hint = foretell(turn, action.phase)
    return ActionView(action, action.phase, action.label, action in REPEATABLE, hint)


def phase_views(state: State) -> Iterator[PhaseView]:
    picks = state.round.picks
    running = actions.phases([pick.actions for pick in picks])
    if any(played.phase is Phase.SEARCH for played in state.current.phases):
        running.insert(0, (Phase.SEARCH, ()))
    for phase in (*(phase for phase, _ in running if phase is Phase.SEARCH), *FIVE_PHASES):
        rule = say(f"race.light.rule.{phase}")
        runs = [(index, bonuses) for index, (other, bonuses) in enumerate(running) if other is phase]
        if not runs:
            yield PhaseView(phase, phase.label, "skipped", False, rule, ())
        for again, (index, bonuses) in enumerate(runs):
            status = "done" if index < state.reached else "open" if index == state.reached else "ahead"
            own = (
                PickBonusView(seat, bonus(action, boosted=action is picks[seat].boost_in(phase, again=again > 0)))
                for seat, picked in enumerate(bonuses)
                for action in picked
            )
            yield PhaseView(phase, phase.label, status, True, rule, tuple(own))


def _next(state: State, stage: Stage) -> Message:
    if stage is Stage.OVERRUN:
        return say("race.go-back", n=state.round.number - 1)
    if stage is Stage.LAST_LOOK and not (state.pool_seen_empty or ending.reasons(state, state.empires)):
        return say("race.play-on")
    if stage in (Stage.LAST_LOOK, Stage.TIE_BREAK):
        return say("race.show-result")
    following = state.current.phases[state.reached + 1 :]
    return say("race.next", phase=following[0].phase.label) if following else say("race.finish-round")


def _seat(state: State, seat: int, tableaus: list[list[Card]], score: ScoreView | None, needs: list[Need]) -> SeatView:
    entry, pick = state.entries[seat], state.picks[seat]
    revealed = state.round.picks[seat] if state.round.picks else None
    start = entries.start_world(entry, state.mix)
    drafted = (use for draft in state.drafts if draft.slot.seat == seat for use in draft.plan if use.goods)
    empire = state.empires[seat] if state.tracks_empires else Empire(state.record.edition)
    reward = state.current.rewards[seat] if state.tracks_empires and state.between_rounds else upkeep.Reward()
    shown = state.shown.picks[seat] if state.shown else None
    return SeatView(
        seat=seat,
        tableau=tuple(_tableau(state, seat, tableaus)),
        start_world=start.id if start else None,
        chips=entry.chips,
        hand=state.empires[seat].hand if state.tracks_empires else None,
        military=military(tableaus[seat]),
        score=score,
        actions=revealed.labels if revealed else (),
        actions_by_table=bool(revealed and revealed.by_table),
        picked=state.has_picked(seat),
        picked_by_table=bool(pick and pick.by_table),
        own_pick=None,
        prestige_card_spent=state.has_spent(seat),
        turns=(),
        draft=tuple(feeding(state.empires[seat], use) for use in drafted),
        over_limit=turn_views.over_limit(state, seat),
        other=entry.other,
        counts=tuple(_count(need) for need in needs if need.topic is not Needed.WHICH_CARD),
        done=state.entered[seat].done,
        prestige=entry.prestige if state.with_prestige else None,
        saved=empire.saved,
        goals=empire.goals,
        hand_limit=empire.hand_limit,
        ends_at=empire.ends_at,
        reward=moments.reward_text(reward) if reward.vp else None,
        salvaged=state.current.salvaged[seat] if state.tracks_empires and state.round_over else 0,
        shown_pick=shown.labels if shown else (),
        laid=any(each.slot.seat == seat for each in state.laid),
        own_laid=(),
        chips_margin=empire.doubt.chips,
        prestige_margin=empire.doubt.prestige,
    )


def _tableau(state: State, seat: int, tableaus: list[list[Card]]) -> Iterator[CardView]:
    tables = {table.card.id: table for table in state.scores[seat].bonuses}
    on_the_table = Counter(card.id for tableau in tableaus for card in tableau)
    goods = state.empires[seat].goods if state.tracks_empires else ()
    fates, taps = turn_views.fates(state, seat), turn_views.taps(state, seat)
    for card in tableaus[seat]:
        table, name = tables.get(card.id), verbatim(card.name)
        copies = card.copies + (EXTRA_COPY.get(card.id) in state.mix.evident)
        others = (other for other in tables.values() if other is not table)
        yield CardView(
            id=card.id,
            name=card.name,
            world=card.world,
            military=card.military,
            kind=card.good,
            has_good=card.id in goods,
            fate=fates.get(card.id),
            tap=taps.get(card.id),
            vp=card.vp + (table.vp if table else 0),
            items=table.items if table else None,
            earns=tuple(Item(verbatim(by.card.name), i.vp) for by in others for i in by.items if i.source == name),
            # Most often a photo has caught a neighbour's card.
            warning=say("race.light.warning.too-many", card=card.name) if on_the_table[card.id] > copies else None,
            goods=goods.count(card.id),
            any_kind=card.any_kind,
        )


def _score(state: State, seat: int, winners: list[int]) -> ScoreView:
    score, ranks = state.scores[seat], [(score.total, each in winners) for each, score in enumerate(state.scores)]
    return ScoreView(
        total=score.total,
        place=1 + sum(rank > ranks[seat] for rank in ranks),
        chips=score.chips,
        card_vp=score.card_vp,
        bonuses=tuple(
            BonusView(each.card.id, each.card.name, each.vp, each.items, each.note) for each in score.bonuses
        ),
        sources=score.sources,
        tiebreak=state.entries[seat].tiebreak,
        goals=score.goals,
    )


def _count(need: Need) -> CountView:
    card = need.card if need.topic is Needed.ORB_TOKENS else None
    label = say(f"race.light.count.{need.topic}", card=card.name if card else "")
    return CountView(need.topic, card.id if card else None, label, need.given)
