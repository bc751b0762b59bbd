"""The one kind of button that Cosmic's screens are made of. `templates/cosmic/parts.html` draws it."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from companion.games.cosmic.pages.desk import Desk, slot
from companion.games.cosmic.rules import face_down, hazards, subjects
from companion.games.cosmic.rules.card_kinds import MORPH, NEGOTIATE, Card, Kicker
from companion.games.cosmic.rules.labels import card_name, kicker_name, signed, tell
from companion.games.cosmic.rules.prompts import FEWER, MORE
from companion.play.messages import Message, clauses, player, verbatim
from companion.play.protocol import Option, Prompt
from companion.web.rendering import blocks


@dataclass(frozen=True, slots=True)
class Control:
    """It sends a request or opens a sheet. With neither, it is disabled."""

    label: Message
    send: blocks.Button | None = None
    sheet: str | None = None
    id: str | None = None
    choice: str | None = None
    style: str = ""
    # What is drawn in place of the label.
    face: Message | None = None
    who: blocks.Player | None = None
    detail: Message | None = None
    # The sheet that opens once it has been sent. Without one, the sheet that it is in may close.
    then: str | None = None
    closes: bool = False


def question_sheet(prompt: Prompt) -> str:
    return _sheet(slot(prompt))


def _sheet(of_slot: str) -> str:
    return f"/cosmic/question?{urlencode({'slot': of_slot})}"


def card_face(card: Card) -> Message:
    """As the card has it in its corner."""
    if isinstance(card, int):
        return verbatim(f"−{-card:02}" if card < 0 else f"{card:02}")
    return verbatim(str(card)[0].upper()) if card in (NEGOTIATE, MORPH) else card_name(card)


def kicker_face(kicker: Kicker) -> Message:
    return verbatim(f"×{kicker}".replace("-", "−")) if isinstance(kicker, int) else kicker_name(kicker)


def card_style(card: Card) -> str:
    if isinstance(card, int):
        return "attack"
    return str(card) if card in (NEGOTIATE, MORPH) else "worded"


def face_of(subject: object) -> Message | None:
    """For an option that is one key of a pad."""
    match subject:
        case subjects.Card(card):
            return card_face(card)
        case subjects.Kicker(kicker):
            return kicker_face(kicker)
        case subjects.Fleet(size=n) if n:
            return verbatim(n)
        case subjects.Reinforcement(value=value):
            return verbatim(signed(value))
    return None


def _warning(desk: Desk, prompt: Prompt, option: Option) -> Message | None:
    """The table is asked alike for every key, since one that asked nothing would be the card that was laid."""
    own = option.warning and desk.worded(option.warning)
    if not desk.is_table or prompt.seat is None or not desk.laid_unseen(prompt):
        return own
    key = "screen.replace-card" if prompt.kind == face_down.CARD else "screen.replace-kicker"
    replacing = tell(key, player=player(prompt.seat))
    return clauses((own, replacing)) if own else replacing


def answer(desk: Desk, prompt: Prompt, option: Option, *, closes: bool = False) -> Control:
    named, proposed = option.subject, desk.proposed(prompt)
    is_name = isinstance(named, subjects.Player) and option.label == player(named.seat)
    then = None
    if option.id == MORE:
        then = question_sheet(prompt)
    elif prompt.kind == "flare" and option.id != FEWER:
        then = "/cosmic/sheets/corrections"
    elif prompt.kind == "hazard-warning":
        then = _sheet(subjects.Topic(hazards.KIND, prompt.seat).slot)
    return Control(
        desk.worded(option.label),
        replace(blocks.answer(desk.screen, prompt, option), warning=_warning(desk, prompt, option)),
        choice=option.id,
        style="chosen" if proposed is option else "doubtful" if option.warning else "",
        face=face_of(named),
        who=desk.players[named.seat] if is_name and isinstance(named, subjects.Player) else None,
        # Where ships come from or go is marked on the planets.
        detail=None if isinstance(named, subjects.Fleet | subjects.Ships | subjects.Picks) else option.detail,
        then=then,
        closes=closes and option.id != FEWER and not option.series,
    )


def choose(desk: Desk, prompt: Prompt | None, choice: str, label: Message, id: str | None = None) -> Control:
    """An option under another name. While it is not offered, the button keeps its place."""
    option = prompt.option(choice) if prompt else None
    if prompt is None or option is None:
        return Control(label, id=id)
    return replace(answer(desk, prompt, option), label=label, id=id, who=None)


def correct(label: Message, warning: Message | None = None, /, **fields: object) -> Control:
    return Control(label, blocks.correction(label, fields, warning))
