"""The questions that are open now."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games.race.cards.card_list import MOST_CARDS
from companion.games.race.cards.catalogue import set_of
from companion.games.race.cards.facts import Special
from companion.games.race.rules import counting, ending, entries, face_down, goals, picks
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.entries import Need, Needed
from companion.games.race.rules.moves import Ruling, Verdict
from companion.games.race.rules.naming_goals import GoalsNamed
from companion.games.race.rules.phases import planner
from companion.games.race.rules.phases.consume import stock
from companion.games.race.rules.phases.plans import spell
from companion.games.race.rules.record import Asked
from companion.games.race.rules.state import Draft, State
from companion.games.race.rules.subjects import Drafting
from companion.games.race.rules.turn import Topic
from companion.play.lazy_prompt import LazyOptions, LazyPrompt
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option, Prompt


class Kind(StrEnum):
    """The kinds of prompt, beside a phase's topics and what a score may need."""

    ACTION = "action"
    PLAN_STEP = "plan-step"
    OVERRUN = "overrun"
    LAST_LOOK = "last-look"
    HAND = "hand"
    CHIPS = "chips"
    END = "end"
    POOL_EMPTY = "pool-empty"
    TABLEAU = "tableau"
    GOAL = "goal"


class Finish(StrEnum):
    """How a tableau is declared whole."""

    DONE = "done"
    AS_SEEN = "as-seen"


@dataclass(frozen=True, slots=True)
class ChipStep:
    chips: int


# A larger number is a correction.
LARGEST_LISTED = 30


def prompts(state: State) -> tuple[Prompt, ...]:
    return state.derive(_open)


def awaited(state: State) -> tuple[int, ...]:
    """A seat that has picked for the next round has finished this one, unless what it is asked cannot be assumed."""
    required = (prompt for prompt in prompts(state) if prompt.required and prompt.seat is not None)
    asked = {(prompt.seat, prompt.suggested is None) for prompt in required}
    return tuple(s for s in state.seats if (s, True) in asked or ((s, False) in asked and not state.has_picked(s)))


def _open(state: State) -> tuple[Prompt, ...]:
    stage = ending.stage(state)
    if stage is Stage.OVERRUN:
        return (_overrun(state),)
    found = [*_phase_prompts(state), *counting.prompts(state)]
    if stage is Stage.LAST_LOOK:
        found += [] if counting.counts_due(state) else [_last_look(state)]
    elif stage is Stage.TIE_BREAK:
        found += _hands(state)
    elif stage is Stage.LAST_ROUND:
        found.append(_pool_empty(state))
    elif stage in (Stage.ENTERING, Stage.ASKING):
        found += _tableaus(state)
        found += (_need(state, seat, need) for seat, need in ending.unmet_needs(state))
    elif not state.ending:
        found += _goal(state)
        found += _picks(state, awaited=state.round_over and not state.unanswered())
    if not state.tracks_empires and stage is not Stage.FINISHED:
        found += map(_chips, state.seats)
        if stage is Stage.PLAYING:
            found.append(_end(state))
    return tuple(found)


def _numbers(largest: int) -> tuple[Option, ...]:
    return tuple(Option(str(number), verbatim(number), subject=number) for number in range(largest + 1))


def _phase_prompts(state: State) -> Iterator[Prompt]:
    drafts = {draft.slot: draft for draft in state.drafts}
    for asked in state.questions():
        is_open = not asked.question.given and state.is_due(asked.slot.round, asked.slot.phase)
        if drafts and asked.slot in drafts:
            yield _plan_step(asked, drafts[asked.slot], required=is_open)
        elif is_open and state.has_laid(asked.slot):
            yield question(asked, laid=True)
        elif is_open and not face_down.waits(state, asked.slot):
            yield question(asked)


def question(asked: Asked, *, laid: bool = False) -> Prompt:
    slot, text = asked.slot, say(f"race.ask.{asked.slot.topic}")
    if slot.topic is Topic.SETTLE and slot.nth:
        text = say("race.ask.further-world")
    own = asked.question
    options = LazyOptions(lambda: own.options, own.listed)
    return LazyPrompt(
        slot.key,
        slot.seat,
        slot.topic,
        text,
        options,
        own.choice,
        required=not laid,
        secret=laid,
        answered=laid,
        subject=slot,
        unlisted=own.unlisted,
    )


def _plan_step(asked: Asked, draft: Draft, *, required: bool) -> Prompt:
    text, options = planner.question(stock(asked.turn), draft.plan)
    return Prompt(
        key=f"{Kind.PLAN_STEP}/{draft.slot.seat}/{draft.slot.key}/{spell(draft.plan)}",
        seat=draft.slot.seat,
        kind=Kind.PLAN_STEP,
        text=text,
        options=(*options, Option("cancel", say("race.cancel-plan"), subject=Drafting(None))),
        required=required,
        drafting=True,
        subject=draft.slot,
    )


def _goal(state: State) -> Iterator[Prompt]:
    """Until the table has named all six. They were drawn at random, so any suggestion would be a guess."""
    named, sets = state.record.goals, state.record.sets
    left = [goal for goal in goals.available(sets) if goals.has_room(named, goal)] if state.goals_by else []
    if left:
        options = (Option(goal.id, verbatim(goal.name), detail=goal.needs, subject=goal) for goal in left)
        rest = Option("draw", say("race.draw-goals"), subject=GoalsNamed(named, draw_the_rest=True))
        yield Prompt(Kind.GOAL, None, Kind.GOAL, say("race.ask.goal"), (*options, rest))


def pick_key(round_under_way: int, seat: int, *, last: bool = False) -> str:
    key = f"{Kind.ACTION}/{seat}/{round_under_way + 1}"
    return f"{key}/last" if last else key


def pick_options(state: State, *, spent: bool) -> tuple[Option, ...]:
    return state.derive(_picks_once_spent) if spent else _usual_picks(state)


def _usual_picks(state: State) -> tuple[Option, ...]:
    return picks.options(advanced=state.advanced, prestige=state.with_prestige)


def _picks_once_spent(state: State) -> tuple[Option, ...]:
    return picks.once_spent(_usual_picks(state))


def _picks_without_prestige(state: State) -> tuple[Option, ...]:
    return picks.without_prestige(_usual_picks(state))


def _seat_pick_options(state: State, seat: int) -> tuple[Option, ...]:
    spent = state.has_spent(seat)
    no_prestige = state.with_prestige and state.tracks_empires and not state.current.following[seat].prestige
    if state.advanced and seat == state.picks_last:
        half = state.shown.picks[seat] if state.shown else None
        options = tuple(picks.completions(half)) if half else picks.options(advanced=False, prestige=True)
        if spent:
            return picks.once_spent(options)
        return picks.without_prestige(options) if no_prestige else options
    if no_prestige and not spent:
        return state.derive(_picks_without_prestige)
    return pick_options(state, spent=spent)


def picking(state: State) -> list[int]:
    """The seats that can pick now. The owner of Psi-Crystal World does so once the others' picks are face up."""
    if state.shown:
        return [state.shown.last]
    return [seat for seat in state.seats if state.advanced or seat != state.picks_last or state.picks[seat]]


def _picks(state: State, *, awaited: bool) -> Iterator[Prompt]:
    for seat in picking(state):
        text = "race.ask.two-actions" if state.advanced else "race.ask.action"
        if seat == state.picks_last:
            text = "race.ask.last-action" if state.shown or not state.advanced else "race.ask.first-action"
        yield Prompt(
            key=pick_key(state.round.number, seat, last=state.shown is not None),
            seat=seat,
            kind=Kind.ACTION,
            text=say(text),
            options=_seat_pick_options(state, seat),
            required=awaited and state.picks[seat] is None,
            secret=True,
            answered=state.picks[seat] is not None,
            shifts=say("race.shifts") if state.with_prestige and not state.has_spent(seat) else None,
        )


def _verdict(verdict: Verdict, number: int, label: Message, warning: Message | None = None) -> Option:
    return Option(verdict, label, warning, subject=Ruling(verdict, number))


def _overrun(state: State) -> Prompt:
    last = state.record.played[-2]
    number, cause = last.round.number, ending.cause(state, last.stages[-1])
    options = (
        _verdict(Verdict.GO_BACK, number, say("race.go-back", n=number)),
        _verdict(Verdict.PLAY_ON, number, say("race.play-on"), cause),
    )
    text = say("race.ask.overrun", n=number, cause=cause)
    return Prompt(f"{Kind.OVERRUN}/{number}", None, Kind.OVERRUN, text, options, Verdict.GO_BACK)


def _last_look(state: State) -> Prompt:
    number, over, cause = state.round.number, ending.reasons(state, state.empires), ending.cause(state, state.empires)
    if state.pool_seen_empty and not over:
        over, cause = ["pool"], say("race.end.pool")
    options = (
        _verdict(Verdict.END, number, say("race.show-result"), None if over else cause),
        _verdict(Verdict.PLAY_ON, number, say("race.play-on"), cause if over else None),
    )
    suggested = Verdict.END if over else Verdict.PLAY_ON
    return Prompt(f"{Kind.LAST_LOOK}/{number}", None, Kind.LAST_LOOK, say("race.ask.last-look"), options, suggested)


def _end(state: State) -> Prompt:
    number = state.round.number
    options = (_verdict(Verdict.END, number, say("race.light.twelfth-card")),)
    return Prompt(f"{Kind.END}/{number}", None, Kind.END, say("race.light.ask.end"), options, required=False)


def _pool_empty(state: State) -> Prompt:
    number, text = state.round.number, say("race.light.ask.pool-empty")
    options = (
        _verdict(Verdict.END, number, say("race.light.score")),
        _verdict(Verdict.PLAY_ON, number, say("race.play-on"), say("race.end.pool")),
    )
    return Prompt(f"{Kind.POOL_EMPTY}/{number}", None, Kind.POOL_EMPTY, text, options, Verdict.END)


def _hands(state: State) -> Iterator[Prompt]:
    for seat in ending.yet_to_count(state):
        key, empire = f"{Kind.HAND}/{seat}/{state.round.number}", state.empires[seat]
        most = LARGEST_LISTED if Special.SALVAGES in empire.specials else empire.hand_limit
        yield Prompt(key, seat, Kind.HAND, say("race.ask.hand"), _numbers(most), str(min(most, empire.hand)))


def _chips(seat: int) -> Prompt:
    """It stays open, so that every one of several quick taps counts."""
    options = tuple(Option(f"{n:+}", verbatim(f"{n:+}".replace("-", "−")), subject=ChipStep(n)) for n in (-1, 1, 5))
    return Prompt(f"{Kind.CHIPS}/{seat}", seat, Kind.CHIPS, say("race.light.ask.chips"), options, required=False)


def tableau_key(seat: int) -> str:
    return f"{Kind.TABLEAU}/{seat}"


def seen_card_key(seat: int, card_id: str) -> str:
    """Where the camera says that it sees this card in a tableau."""
    return f"{tableau_key(seat)}/{card_id}"


def _tableaus(state: State) -> Iterator[Prompt]:
    cards = [(card.name, Option(card.id, verbatim(card.name), subject=card)) for card in state.record.deck.values()]
    done = Option(Finish.DONE, say("race.light.done"), odds=10, subject=Finish.DONE)
    for seat, entry in enumerate(state.entries):
        if entry.done:
            continue
        held = set(entry.names)
        options = (
            done if held else replace(done, warning=say("race.light.warning.no-cards")),
            Option(Finish.AS_SEEN, say("race.light.as-seen"), odds=0, subject=Finish.AS_SEEN),
            *(option for name, option in cards if name not in held and len(held) < MOST_CARDS),
        )
        suggested = Finish.DONE if held else None
        yield Prompt(tableau_key(seat), seat, Kind.TABLEAU, say("race.light.ask.tableau"), options, suggested)


def need_key(seat: int, need: Need) -> str:
    return f"{need.topic}/{seat}/{need.card.id if need.card else ''}"


def _need(state: State, seat: int, need: Need) -> Prompt:
    text = say(f"race.light.ask.{need.topic}", card=need.card.name if need.card else "")
    options = _numbers(LARGEST_LISTED)
    if need.topic is Needed.WHICH_CARD and need.card:
        options = tuple(
            Option(
                card.id,
                set_of(card.id).label,
                detail=say("race.light.defense" if card.military else "race.light.cost", n=card.cost),
                subject=card,
            )
            for card in entries.readings(state.entries[seat], need.card.id, state.mix)
        )
    # Many tableaus have no prestige and no tokens; the rest would be a guess. Nor may the Next that takes the other
    # tableaus answer for a player who is still counting.
    all_in = all(entry.done for entry in state.entries)
    likely = {Needed.PRESTIGE: min(state.entries[seat].last_tracked_prestige, LARGEST_LISTED), Needed.ORB_TOKENS: 0}
    suggested = str(likely[need.topic]) if all_in and need.topic in likely else None
    return Prompt(need_key(seat, need), seat, need.topic, text, options, suggested, subject=need)
