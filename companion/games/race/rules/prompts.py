"""The questions that are open now."""

from collections.abc import Iterator
from functools import cache

from companion.games.race.rules import ending
from companion.games.race.rules.actions import Action, possible_picks
from companion.games.race.rules.empire import HAND_LIMIT, Empire
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.phases import consume, planner
from companion.games.race.rules.phases.plans import spell
from companion.games.race.rules.state import Draft, State
from companion.games.race.rules.timeline import Asked, Timeline, timeline
from companion.play.messages import clauses, say, verbatim
from companion.play.protocol import Option, Prompt

ACTION, DRAFT, OVERRUN, LAST_LOOK, HAND = "action", "plan-step", "overrun", "last-look", "hand"
CANCEL = "cancel"


def prompts(state: State) -> tuple[Prompt, ...]:
    line = timeline(state)
    stage = ending.stage(line)
    if stage is Stage.OVERRUN:
        return (_overrun(line),)
    drafts = {draft.slot: draft for draft in state.drafts}
    found = []
    for asked in line.questions():
        if asked.slot in drafts:
            found.append(_draft(asked, drafts[asked.slot]))
        elif asked.due and not asked.question.given:
            found.append(question(asked))
    if stage is Stage.LAST_LOOK:
        found.append(_last_look(state, line))
    elif stage is Stage.TIE_BREAK:
        found += _hands(state, line)
    elif not ending.ends(line):
        found += _picks(state, awaited=stage is Stage.PICKING)
    return tuple(found)


def question(asked: Asked) -> Prompt:
    slot = asked.slot
    text = say(f"race.ask.{slot.topic}")
    return Prompt(slot.key, slot.seat, slot.topic.value, text, asked.question.options(), asked.question.choice)


def stock(asked: Asked) -> Empire:
    """The goods and powers that a Consume plan has to work with."""
    return consume.selling(asked.turn.empire, consume.sale(asked.turn)[0])


def _draft(asked: Asked, draft: Draft) -> Prompt:
    text, options = planner.question(stock(asked), draft.plan)
    return Prompt(
        key=f"{DRAFT}/{draft.slot.seat}/{draft.slot.key}/{spell(draft.plan)}",
        seat=draft.slot.seat,
        kind=DRAFT,
        text=text,
        options=(*options, Option(CANCEL, say("race.cancel-plan"))),
        required=asked.due and not asked.question.given,
        drafting=True,
    )


@cache
def _pick_options(advanced: bool) -> tuple[Option, ...]:
    return tuple(
        Option(
            "+".join(pick),
            clauses(action.label for action in pick),
            keys=tuple(list(Action).index(action) for action in pick),
        )
        for pick in possible_picks(advanced=advanced)
    )


def pick_key(round_under_way: int, seat: int) -> str:
    return f"{ACTION}/{seat}/{round_under_way + 1}"


def _picks(state: State, *, awaited: bool) -> Iterator[Prompt]:
    for seat in state.seats:
        yield Prompt(
            key=pick_key(state.round.number, seat),
            seat=seat,
            kind=ACTION,
            text=say("race.ask.two-actions" if state.advanced else "race.ask.action"),
            options=_pick_options(state.advanced),
            required=awaited and state.picks[seat] is None,
            secret=True,
            answered=state.picks[seat] is not None,
        )


def _overrun(line: Timeline) -> Prompt:
    last = line.rounds[-2]
    number, cause = last.round.number, ending.cause(last.stages[-1])
    options = (Option("go-back", say("race.go-back", n=number)), Option("play-on", say("race.play-on"), cause))
    return Prompt(
        f"{OVERRUN}/{number}", None, OVERRUN, say("race.ask.overrun", n=number, cause=cause), options, "go-back"
    )


def _last_look(state: State, line: Timeline) -> Prompt:
    over, cause = bool(ending.reasons(line.empires)), ending.cause(line.empires)
    options = (
        Option("end", say("race.show-result"), None if over else cause),
        Option("play-on", say("race.play-on"), cause if over else None),
    )
    key = f"{LAST_LOOK}/{state.round.number}"
    return Prompt(key, None, LAST_LOOK, say("race.ask.last-look"), options, "end" if over else "play-on")


def _hands(state: State, line: Timeline) -> Iterator[Prompt]:
    options = tuple(Option(str(cards), verbatim(cards)) for cards in range(HAND_LIMIT + 1))
    for seat in ending.yet_to_count(line):
        worked_out = str(min(HAND_LIMIT, line.empires[seat].hand))
        yield Prompt(f"{HAND}/{seat}/{state.round.number}", seat, HAND, say("race.ask.hand"), options, worked_out)
