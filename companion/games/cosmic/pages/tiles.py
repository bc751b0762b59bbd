"""The row of powers that apply just now, and of whatever else is easily forgotten."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.pages import battle, controls, in_view, questions
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, question, slot
from companion.games.cosmic.pages.view import Reminder
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.labels import tell, unnumbered
from companion.games.cosmic.rules.phases.reveal import forecast
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, clauses, player, players
from companion.play.protocol import Prompt, Sighting
from companion.web.rendering import blocks
from companion.web.rendering.regions import Region

# More than this take a second row, and give up their text for it.
MOST_ROOMY: Final = 4


@dataclass(frozen=True, slots=True)
class Tile:
    who: blocks.Player | None
    # A tap on the tile itself. Its label is the tile's heading.
    main: Control
    text: Message | None = None
    effect: str | None = None
    style: str = ""
    buttons: tuple[Control, ...] = ()
    zap: Control | None = None
    sighting: Sighting | None = None


@dataclass(frozen=True, slots=True)
class Tiles:
    tiles: tuple[Tile, ...]
    crowded: bool
    seen: tuple[blocks.Seen, ...]


def row(desk: Desk) -> Region:
    view, speaks_for = desk.view, desk.screen.viewer.speaks_for
    offers = list(desk.offers)
    reminders = [reminder for reminder in view.reminders if speaks_for(reminder.seat)]
    offered = {(question(prompt).topic.alien, prompt.seat) for prompt in offers}
    reminders = [reminder for reminder in reminders if (reminder.alien, reminder.seat) not in offered]
    notes = list(_notes(desk))
    room = len(offers) + len(reminders) + sum(1 + bool(note.buttons) for note in notes)
    crowded = desk.is_table and room > MOST_ROOMY
    tiles = (
        *notes,
        *(_offer(desk, prompt, crowded=crowded) for prompt in offers),
        *(_power(desk, r) for r in reminders),
    )
    return Region("tiles", "cosmic/tiles.html", Tiles(tiles, crowded, _seen(desk)))


def _seen(desk: Desk) -> tuple[blocks.Seen, ...]:
    screen = desk.screen
    if not screen.running_game.sightings:
        return ()
    seats = (seat for seat in (*range(len(desk.players)), None) if screen.viewer.speaks_for(seat))
    return tuple(seen for seat in seats if (seen := blocks.seen(screen, seat)).proposals or seen.unnamed)


def _zap(desk: Desk, seat: int) -> Control | None:
    zaps = desk.zaps(seat)
    if len(zaps) > 1:
        return Control(zaps[0][1].label, sheet=f"/cosmic/seats/{seat}/zap", id=f"zap-{seat}")
    return replace(controls.answer(desk, *zaps[0]), id=f"zap-{seat}") if zaps and not zaps[0][1].warning else None


def _power(desk: Desk, reminder: Reminder) -> Tile:
    seat = reminder.seat
    called = (a for a in desk.view.answers if isinstance(a.subject, subjects.Declaration) and not a.cancelled)
    call = next((answer for answer in called if answer.seat == seat), None) if not desk.view.revising else None
    return Tile(
        desk.players[seat],
        Control(reminder.name, sheet=f"/cosmic/seats/{seat}"),
        call.label if call else reminder.brief,
        battle.effect(desk, seat, reminder.alien),
        "called" if call else "",
        zap=_zap(desk, seat),
    )


def _offer(desk: Desk, prompt: Prompt, *, crowded: bool) -> Tile:
    """One tap if it has one answer and there is room to say which. Otherwise a sheet."""
    asked, seen, seat = question(prompt), desk.seen(prompt), prompt.seat
    only = prompt.option(seen.choice) if seen else prompt.options[0] if len(prompt.options) == 1 else None
    main, text = Control(asked.heading, sheet=controls.question_sheet(prompt)), questions.title(desk, prompt)
    if asked.topic.alien and asked.heading in asked.title.args.values() and not seen:
        # Words that many powers share would only repeat its name, and read as a demand.
        text = ALIENS[asked.topic.alien].brief
    elif only and (not crowded or only.label == asked.heading):
        main = replace(controls.answer(desk, prompt, only), label=main.label, face=None)
        text = text if only.label == asked.heading else desk.worded(only.label)
    return Tile(
        None if seat is None else desk.players[seat],
        replace(main, id=f"offer-{slot(prompt)}", detail=None),
        text,
        style="offered",
        zap=_zap(desk, seat) if asked.topic.alien and seat is not None else None,
        sighting=seen.sighting if seen else None,
    )


def _notes(desk: Desk) -> Iterator[Tile]:
    view = desk.view
    if revise := desk.prompt("revise"):
        buttons = tuple(controls.answer(desk, revise, o) for o in revise.options if o.id != "keep" or not desk.is_table)
        yield Tile(None, Control(tell("kind.revise")), unnumbered(revise.text), style="caution", buttons=buttons)
    if (resolve := desk.prompt("resolve")) and len(resolve.options) > 1:
        others = ((o, o.subject.outcome) for o in resolve.options if isinstance(o.subject, subjects.Overrule))
        buttons = tuple(replace(controls.answer(desk, resolve, o), face=forecast(outcome)) for o, outcome in others)
        yield Tile(
            None,
            Control(tell("screen.may-differ")),
            tell("list", items=view.may_differ),
            style="caution",
            buttons=buttons,
        )
    if desk.is_table and view.left_out:
        late = tuple(Control(tell(f"screen.add-to.{side}"), sheet=f"/cosmic/sides/{side}/allies") for side in Side)
        heading = Control(tell("screen.left-out", players=players(view.left_out)))
        yield Tile(None, heading, tell("screen.no-answer"), style="caution", buttons=late)
    elif desk.screen.viewer.seat in view.left_out:
        yield Tile(None, Control(tell("screen.went-on")), tell("screen.ask-to-join"), style="caution")
    if flare := view.flare:
        sheet = "/cosmic/sheets/corrections" if desk.screen.viewer.speaks_for(flare.seat) else None
        text = clauses((player(flare.seat), tell("screen.flare-entered") if flare.entered else flare.effect))
        style = "" if flare.entered else "caution explains"
        yield Tile(desk.players[flare.seat], Control(flare.name, sheet=sheet, id="flare-played"), text, style=style)
    for note in in_view.notes(view):
        yield Tile(None, Control(note.heading, sheet=note.sheet, id=note.id), note.text, style="caution explains")
    if view.depth != "full" and view.stage is not Stage.END:
        seats = tuple(seat for seat in view.timing_order if desk.screen.viewer.speaks_for(seat))
        for task in battle.tasks(desk, seats):
            yield Tile(task.who, Control(clauses(task.deeds)), player(task.who.seat), style="task")
