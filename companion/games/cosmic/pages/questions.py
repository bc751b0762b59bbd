"""Any prompt as buttons, pads and planets, which the tablet, a phone and a sheet all draw alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.pages import controls, planets
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, question, slot
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.alien import BASE
from companion.games.cosmic.rules.labels import side_name, tell
from companion.games.cosmic.rules.places import GATE
from companion.games.cosmic.rules.prompts import FEWER, MORE
from companion.play.messages import Message, clauses, player, verbatim
from companion.play.protocol import Option, Prompt, Sighting
from companion.web.rendering.blocks import Player

# A longer list is searched, in a sheet.
LONGEST_LIST: Final = 14
# Their options are numbers of something that the question names.
COUNTS: Final = ("count", "defenders")


@dataclass(frozen=True, slots=True)
class Group:
    title: Message | None
    style: str
    controls: tuple[Control, ...]
    who: Player | None = None


@dataclass(frozen=True, slots=True)
class Question:
    kind: str
    who: Player | None
    title: Message
    groups: tuple[Group, ...]
    map: planets.Map | None = None
    hint: Message | None = None
    seen: tuple[Sighting, Message] | None = None


def title(desk: Desk, prompt: Prompt) -> Message:
    if prompt.kind in ("return", "regroup") and prompt.seat is not None:
        return desk.worded(tell(f"screen.{prompt.kind}", player=player(prompt.seat), n=question(prompt).owed or 1))
    return desk.worded(question(prompt).title)


def build(desk: Desk, prompt: Prompt, *, in_sheet: bool = False, with_suggestion: bool = True) -> Question:
    """Without `with_suggestion`, one that is marked on the planets is left to the table's main button."""
    who = None if prompt.seat is None else desk.players[prompt.seat]
    shown = planets.asked(desk, prompt, closes=in_sheet)
    proposed, seen = desk.proposed(prompt), desk.seen(prompt)
    options = [option for option in prompt.options if desk.planet_of(option) is None]
    if shown and not with_suggestion and proposed and isinstance(proposed.subject, subjects.Ships):
        options = [option for option in options if option is not proposed or prompt.kind == "rewards"]
    groups = list(_groups(desk, prompt, options, in_sheet=in_sheet))
    if shown and with_suggestion and proposed and desk.planet_of(proposed):
        accept = replace(controls.answer(desk, prompt, proposed, closes=in_sheet), label=tell("screen.as-marked"))
        groups.append(Group(None, "answers", (accept,)))
    sighting = (seen.sighting, proposed.label) if seen and proposed else None
    hint = _hint(prompt) if shown else None
    return Question(prompt.kind, who, title(desk, prompt), tuple(groups), shown, hint, sighting)


def searched(prompt: Prompt, desk: Desk) -> list[Option]:
    """The options of a question that has too many for buttons, or none."""
    listed = [option for option in prompt.options if desk.planet_of(option) is None and not _pad(prompt, option)]
    return listed if len(listed) > LONGEST_LIST and not prompt.secret else []


def _hint(prompt: Prompt) -> Message:
    kinds = {"regroup": "tap-planet", "terms": "tap-colony"}
    usual = "tap-planet" if any(isinstance(o.subject, subjects.Planet) for o in prompt.options) else "tap-each-ship"
    return question(prompt).hint or tell(f"screen.{kinds.get(prompt.kind, usual)}")


def _pad(prompt: Prompt, option: Option) -> tuple[Message | None, str] | None:
    """The title and style of the pad that an option is a key of."""
    if question(prompt).topic.kind in COUNTS and option.id != FEWER:
        return None, "pad"
    match option.subject:
        case subjects.Card(use=use):
            return use, "pad"
        case subjects.Kicker():
            return None, "pad"
        case subjects.Reinforcement(side=side):
            return side_name(side), "pad"
        case subjects.Fleet(side=side):
            return side_name(side) if prompt.kind == "ally" else None, "sizes"
    return None


def _groups(desk: Desk, prompt: Prompt, options: Sequence[Option], *, in_sheet: bool) -> Iterator[Group]:
    if searched(prompt, desk):
        yield Group(None, "answers", (Control(tell("screen.choose"), sheet=controls.question_sheet(prompt)),))
        return
    pads = [_pad(prompt, option) for option in options]
    for at, pad in enumerate(pads):
        if pad and pad not in pads[:at]:
            keys = (option for option, its_pad in zip(options, pads, strict=True) if its_pad == pad)
            group = Group(*pad, tuple(key(desk, prompt, option, closes=in_sheet) for option in keys))
            sides = (side for side in desk.view.sides if side.name == pad[0])
            yield replace(group, who=next((desk.players[side.seat] for side in sides), None))
    # One that is tapped again and again comes first, so that what its taps add does not move it.
    rest = sorted((option for option, pad in zip(options, pads, strict=True) if not pad), key=lambda o: not o.series)
    if rest:
        yield Group(None, "answers", tuple(_button(desk, prompt, option, closes=in_sheet) for option in rest))


def key(desk: Desk, prompt: Prompt, option: Option, *, closes: bool = False) -> Control:
    control = controls.answer(desk, prompt, option, closes=closes)
    if option.id == MORE:
        return replace(control, face=verbatim("…"))
    match option.subject:
        case subjects.Number(n):
            return replace(control, face=verbatim(n))
        case subjects.Fleet(size=0):
            return replace(control, face=tell("screen.pick-ships"), style=f"{control.style} worded")
        case subjects.Kicker(kicker):
            return replace(control, style=f"{control.style} kicker {'' if isinstance(kicker, int) else 'worded'}")
        case subjects.Card(card) if not isinstance(card, int):
            return replace(control, style=f"{control.style} {controls.card_style(card)}")
    return control if control.face else replace(control, style=f"{control.style} worded")


def _button(desk: Desk, prompt: Prompt, option: Option, *, closes: bool) -> Control:
    control = controls.answer(desk, prompt, option, closes=closes)
    match option.subject:
        case subjects.Ships(places=places) if prompt.kind == "rewards":
            cards = (question(prompt).owed or 0) - len(places)
            parts = [tell("ships", n=len(places))] * bool(places) + [tell("cards", n=cards)] * bool(cards)
            return replace(control, label=clauses(parts))
        case subjects.Ships(places=places) if option.id == "suggested":
            return replace(control, label=tell("screen.as-marked"), detail=_from_gate(places))
        case subjects.Ship(place="gate") if prompt.kind != "regroup":
            return replace(control, label=tell("screen.from-gate"))
        case subjects.Ship() if desk.view.depth != "full":
            return replace(control, label=tell("screen.one-more-ship"))
        case subjects.Deal(planet=None) if not option.series:
            return replace(control, style=f"{control.style} whole")
    return control


def _from_gate(places: Sequence[str]) -> Message | None:
    return tell("ships-from-gate", n=n) if (n := places.count(GATE)) else None


def off_planet(desk: Desk, prompt: Prompt) -> Message | None:
    """The part of a suggestion that no planet can show."""
    proposed = desk.proposed(prompt)
    return _from_gate(proposed.subject.places) if proposed and isinstance(proposed.subject, subjects.Ships) else None


def cards(desk: Desk, seat: int) -> Question | None:
    """A main player's usual cards, and above them the kickers. The rest are in that side's sheet."""
    prompt, given = desk.prompt("encounter-card", seat), desk.answer("encounter-card", seat)
    side = next((side for side in desk.view.sides if side.seat == seat), None)
    if side is None or not (prompt or given):
        return None
    more = Control(tell("screen.other-cards"), sheet=f"/cosmic/sides/{side.side}", face=verbatim("…"))
    if prompt is None:
        return Question("encounter-card", desk.players[seat], side.card or side.name, (Group(None, "pad", (more,)),))
    usual = (option for option in prompt.options if isinstance(option.subject, subjects.Card) and option.odds)
    kicker = desk.prompt("kicker", seat)
    # Only the expansions have kickers. Without one they are among the other cards.
    kickers = [o for o in kicker.options if isinstance(o.subject, subjects.Kicker) and o.odds] if kicker else []
    expanded = any(box != BASE for box in desk.view.boxes)
    above = [Group(None, "pad", tuple(key(desk, kicker, o) for o in kickers))] if kicker and expanded else []
    groups = [*above, Group(None, "pad", (*(key(desk, prompt, option) for option in usual), more))]
    heading = tell("screen.kicker-is-in" if kicker and kicker.answered else "screen.card")
    if prompt.answered:
        heading = tell("face-down.laid")
    proposed, seen = desk.proposed(prompt), desk.seen(prompt)
    sighting = (seen.sighting, proposed.label) if seen and proposed else None
    return Question(prompt.kind, desk.players[seat], heading, tuple(groups), seen=sighting)


def others(desk: Desk, prompts: Iterable[Prompt]) -> tuple[Control, ...]:
    """Questions that wait their turn, and can be answered ahead of it."""
    return tuple(
        Control(
            title(desk, prompt),
            sheet=controls.question_sheet(prompt),
            id=f"waiting-{slot(prompt)}",
            who=None if prompt.seat is None else desk.players[prompt.seat],
        )
        for prompt in prompts
    )
