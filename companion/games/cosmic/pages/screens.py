"""Cosmic's three pages, each as a tree of regions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.cosmic.pages import battle, controls, dealing, entry, in_view, questions, scores, tiles
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, Step, question
from companion.games.cosmic.pages.questions import Group, Question
from companion.games.cosmic.pages.view import AlienView
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import Message, verbatim
from companion.play.protocol import Option, Prompt
from companion.web.rendering import blocks
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen


def _stage(desk: Desk) -> Region:
    if alarm := desk.screen.alarm:
        return dealing.stage(desk, paused=alarm.paused)
    if desk.view.depth == "light" and not (desk.is_table and desk.view.revising and desk.questions):
        return scores.rows(desk)
    if desk.is_table:
        return entry.stage(desk)
    return battle.result(desk) if desk.view.stage is Stage.END else battle.watched(desk)


def _top(desk: Desk) -> Region:
    if desk.view.depth != "light":
        return scores.strip(desk)
    shown = (desk.players[desk.view.offense], desk.view.result)
    return Region("scores", "cosmic/turn.html", shown)


def _time_up(desk: Desk) -> Region:
    return Region("time-up", "cosmic/time_up.html", desk.view.timed_out)


def table(screen: Screen) -> Region:
    desk = Desk(screen)
    inside = (
        *(_top(desk), blocks.corner(screen), _stage(desk), tiles.row(desk)),
        *(blocks.rewind(screen), _tools(desk), _aside(desk), _main_button(desk), _time_up(desk)),
    )
    return Region("content", "cosmic/table.html", (desk.view.depth, len(desk.players)), inside)


def display(screen: Screen) -> Region:
    desk = Desk(screen)
    inside = (_top(desk), _stage(desk), in_view.strip(desk.view), _time_up(desk))
    return Region("content", "cosmic/display.html", desk.view.depth, inside)


def _tools(desk: Desk) -> Region:
    tools = []
    if desk.prompt("artifact"):
        seat = desk.view.offense if desk.is_table else desk.screen.viewer.seat
        tools.append(Control(tell("screen.plays"), sheet=f"/cosmic/seats/{seat}/plays", id="plays"))
    if desk.is_table:
        tools.append(Control(tell("screen.correct"), sheet="/cosmic/sheets/corrections", id="corrections"))
    if desk.is_table and desk.view.depth == "full":
        tools.append(Control(tell("screen.planets"), sheet="/cosmic/planets", id="planets"))
    return Region("tools", "cosmic/tools.html", tuple(tools))


def _aside(desk: Desk) -> Region:
    """Beside the main button: the other way to go on, or else a word on what it would pass over."""
    view = desk.view
    other, said = None, battle.asking(desk) if desk.step is Step.REVEAL and view.stage is Stage.REVEAL else None
    if (prompt := desk.prompt("next")) and len(prompt.options) > 1:
        other = replace(controls.answer(desk, prompt, prompt.options[1]), label=_onward(prompt.options[1]))
    elif (turn := desk.prompt("turn")) and (dispute := turn.option("dispute")):
        other = controls.answer(desk, turn, dispute)
    could_end = bool(view.could_win) and view.stage is not Stage.END and view.depth != "light"
    return Region("aside", "cosmic/aside.html", (said, could_end, other))


def _onward(option: Option) -> Message:
    """A name would not fit on the button."""
    return option.label if option.id == "again" else tell("screen.pass" if option.id == "pass" else "screen.call-win")


def _main_button(desk: Desk) -> Region:
    screen = desk.screen
    if alarm := screen.alarm:
        label = tell("screen.resume" if alarm.paused else "screen.pause")
        return Region("next", "cosmic/pause.html", blocks.Button(label, "/api/clock", {"paused": not alarm.paused}))
    asked = list(desk.in_front)
    if desk.view.revising and not any(prompt.drafting for prompt in asked):
        asked = desk.of_kind("revise")
    accepted = [(prompt, option) for prompt in asked if (option := desk.proposed(prompt))]
    if not accepted:
        label = tell("kind.next")
        if desk.step is Step.CARDS and asked:
            label = tell("screen.tap-cards") if len(asked) > 1 else tell("screen.tap-other-card")
        button = blocks.Button(label, "/api/next", {}, enabled=False)
    elif all(
        prompt.routine and prompt.suggested and prompt.seat not in screen.running_game.busy for prompt, _ in accepted
    ):
        answers = {screen.id(prompt): option.id for prompt, option in accepted}
        button = blocks.Button(_promise(desk, *accepted[0]), "/api/next", {"answers": answers})
    else:
        bodies = tuple({"prompt": screen.id(prompt), "choice": option.id} for prompt, option in accepted)
        button = blocks.Button(_promise(desk, *accepted[0]), "/api/answers", bodies, accepted[0][1].warning)
    return Region("next", "regions/next.html", button)


def _promise(desk: Desk, prompt: Prompt, option: Option) -> Message:
    """What the main button says that it will do."""
    if desk.seen(prompt):
        return tell("screen.as-seen")
    match prompt.kind, option.subject:
        case "next" | "turn" | "begin", _:
            return _onward(option)
        case "resolve", _:
            return tell("screen.start-clock" if desk.view.outcome is Outcome.DEAL else "screen.resolve")
        case "ally", _:
            allied = any(len(side.parties) > 1 for side in desk.view.sides)
            return tell("screen.nobody-else" if allied else "screen.no-allies")
        case "revise" | "reveal", _:
            return option.label
        case _ if option.id == "done":
            return tell("done")
        case "return" | "regroup", _:
            return tell("screen.place-for-me", n=question(prompt).owed or 1)
        case _, subjects.Fleet() if desk.view.depth == "full":
            return option.label
    return tell("screen.as-suggested")


@dataclass(frozen=True, slots=True)
class Me:
    who: blocks.Player
    colonies: int
    goal: int
    aliens: tuple[AlienView, ...]


def seat(screen: Screen) -> Region:
    desk = Desk(screen)
    view, number = desk.view, screen.viewer.seat
    assert number is not None
    me = view.players[number]
    head = Region("me", "cosmic/me.html", Me(desk.players[number], me.colonies, view.goal, me.aliens))
    asked = () if screen.alarm else tuple(_own_questions(desk, number))
    if screen.alarm:
        stage = _stage(desk)
    elif view.depth == "light":
        stage = Region("stage", "cosmic/own_row.html", number, (_top(desk), scores.row(desk, me)))
    else:
        stage = battle.result(desk, _own_tasks(desk, number)) if view.stage is Stage.END else _stage(desk)
    parties = [party for side in view.sides for party in side.parties if party.seat == number and view.target]
    open_to_change = parties and view.stage in (Stage.ALLIANCE, Stage.PLANNING, Stage.REVEAL) and not view.revising
    fleet = (parties[0].ships, battle.steps(desk, parties[0])) if open_to_change else None
    inside = (
        *(head, scores.in_brief(desk), stage, Region("fleet", "cosmic/fleet.html", fleet), tiles.row(desk)),
        *(Region("asked", "cosmic/asked.html", asked), blocks.rewind(screen), _tools(desk), _time_up(desk)),
    )
    return Region("content", "cosmic/seat.html", (desk.players[number].colour, view.depth), inside)


def _own_tasks(desk: Desk, seat: int) -> Region:
    return Region("middle", "cosmic/tasks.html", battle.tasks(desk, (seat,)))


def _own_questions(desk: Desk, seat: int) -> Iterator[Question]:
    leads = [prompt for prompt in desk.leads if prompt.seat == seat]
    asked = [prompt for prompt in leads if prompt.kind != "encounter-card" or desk.view.revising]
    yield from (questions.build(desk, prompt) for prompt in asked)
    card = desk.prompt("encounter-card")
    if card and not asked and not desk.view.revising:
        if card.answered:
            # Like a hand, a phone may be seen by a neighbour, so it shows only that the card is in.
            back = controls.choose(desk, card, "take-back", tell("face-down.take-back"))
            title = tell("screen.card-is-in" if desk.laid_unseen(card) else "screen.card-from-table")
            yield Question(card.kind, desk.players[seat], title, (Group(None, "answers", (back,)),))
        elif pad := questions.cards(desk, seat):
            title = tell("screen.lay-card" if card.secret else "screen.wait-for-reveal")
            kicker = desk.prompt("kicker")
            yield pad if kicker and kicker.answered else replace(pad, title=title)
    side = desk.view.players[seat].side
    if side and desk.reinforcing and (reinforce := desk.prompt("reinforce")):
        own = (o for o in reinforce.options if isinstance(o.subject, subjects.Reinforcement) and o.subject.side is side)
        more = Control(tell("more"), sheet=controls.question_sheet(reinforce), face=verbatim("…"))
        keys = (*(controls.answer(desk, reinforce, option) for option in own), more)
        yield Question(reinforce.kind, desk.players[seat], tell("screen.reinforce"), (Group(None, "pad", keys),))
