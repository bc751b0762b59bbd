"""What every game's views are built from. `templates/blocks.html` draws each of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from companion.devices.buttons.legend import Row
from companion.devices.buttons.legend import legend as key_meanings
from companion.play.messages import Message, player, say
from companion.play.protocol import Option, Prompt, Proposal, Sighting
from companion.table.keys import Role
from companion.table.snapshot import DeviceStatus
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.site import site

# A phone does not show its pick, so these stay until they have surely been read.
LASTING_NOTICES = (
    *("notice.reveal-undone", "notice.undone"),
    *("notice.pick-now", "notice.pick-again", "notice.pick-gone", "notice.pick-replaced"),
)


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    name: str
    colour: str
    # The number of its `seat-` icon.
    shape: int
    has_phone: bool


def players(screen: Screen) -> tuple[Player, ...]:
    return screen.shared(players, lambda: _players(screen))


def _players(screen: Screen) -> tuple[Player, ...]:
    return tuple(
        Player(seat, name, screen.colours[seat], screen.shapes[seat], screen.has_phone(seat))
        for seat, name in enumerate(screen.snapshot.players)
    )


def awaited(screen: Screen) -> tuple[Player, ...]:
    everyone = players(screen)
    return tuple(everyone[seat] for seat in screen.running_game.awaited)


@dataclass(frozen=True, slots=True)
class Button:
    """A request that a tap sends. Several bodies are sent one after the other."""

    label: Message
    url: str
    body: Mapping[str, object] | tuple[Mapping[str, object], ...]
    # It asks first, with these words.
    warning: Message | None = None
    detail: Message | None = None
    hold: bool = False
    enabled: bool = True
    # As `Option.series`.
    series: str | None = None


def answer(screen: Screen, prompt: Prompt, option: Option) -> Button:
    body = {"prompt": screen.id(prompt), "choice": option.id}
    return Button(option.label, "/api/answers", body, option.warning, option.detail, option.hold, series=option.series)


def answers(screen: Screen, prompt: Prompt) -> tuple[Button, ...]:
    return tuple(answer(screen, prompt, option) for option in prompt.options)


def correction(label: Message, fields: Mapping[str, object], warning: Message | None = None) -> Button:
    return Button(label, "/api/corrections", fields, warning)


def next_button(screen: Screen, label: Message, warning: Message | None = None) -> Region:
    """With nothing to accept, it names a seat that is busy or else one that is awaited."""
    running = screen.running_game
    accepted = running.suggestions(screen.viewer)
    if not accepted and (seats := [*sorted(seat for seat in running.busy if seat is not None), *running.awaited]):
        label = say("waiting-for", players=player(seats[0]))
    button = Button(label, "/api/next", {"answers": accepted}, warning, enabled=bool(accepted))
    return Region("next", "regions/next.html", button)


@dataclass(frozen=True, slots=True)
class Rewind:
    revision: int
    undo: Message | None
    redo: Message | None


def rewind(screen: Screen) -> Region:
    """Undo and Redo. A seat is offered only its own steps."""
    running = screen.running_game
    undo, redo = (
        screen.pages.on_screen(step.text) if step and screen.viewer.speaks_for(step.seat) else None
        for step in (running.undo, running.redo)
    )
    return Region("rewind", "regions/rewind.html", Rewind(running.bookmark.revision, undo, redo))


@dataclass(frozen=True, slots=True)
class Corner:
    table_name: str
    devices: tuple[DeviceStatus, ...]


def corner(screen: Screen) -> Region:
    """The right end of the table's top bar."""
    return Region("corner", "regions/corner.html", Corner(site().name, tuple(screen.snapshot.devices.values())))


def countdown(screen: Screen) -> tuple[Region, ...]:
    """The clock that every screen shows, while one runs."""
    return (Region("countdown", "regions/countdown.html", alarm),) if (alarm := screen.alarm) else ()


def join_code(screen: Screen) -> Markup | None:
    """The QR code. A display gets none: whoever reads it can claim a seat."""
    return None if screen.viewer.role is Role.DISPLAY else screen.qr(screen.join_link)


@dataclass(frozen=True, slots=True)
class Seen:
    """What a camera has to offer in front of a seat, or (for None) in the middle."""

    seat: int | None
    proposals: tuple[Proposal, ...]
    unnamed: tuple[Sighting, ...]


def seen(screen: Screen, seat: int | None) -> Seen:
    return Seen(seat, tuple(screen.proposals(seat)), tuple(screen.unnamed(seat)))


@dataclass(frozen=True, slots=True)
class Notice:
    text: Message
    lasting: bool


def _undone(screen: Screen) -> list[Message]:
    """One for each press, since a double tap takes back two steps. An undone reveal has a notice of its own."""
    running = screen.snapshot.running_game
    if running is None:
        return []
    presses = enumerate(running.undone, start=running.bookmark.revision - len(running.undone))
    named = screen.pages.on_screen
    return [say("notice.undone", step=named(step.text), at=at) for at, step in presses if not step.reveal]


def notices(screen: Screen) -> Region:
    told = screen.snapshot.notices_for(screen.viewer)[-3:]
    if screen.viewer.role in (Role.TABLE, Role.DISPLAY):
        told = (*told, *_undone(screen)[-3:])
    disk = screen.snapshot.devices.get("disk")
    if disk and disk.problem and screen.viewer.role is Role.TABLE:
        told = (disk.problem, *told)
    return Region("notices", "regions/notices.html", tuple(Notice(text, text.key in LASTING_NOTICES) for text in told))


@dataclass(frozen=True, slots=True)
class Legend:
    players: tuple[Player, ...]
    rows: Sequence[Row]
    # Why the keys do not play just now.
    testing: Message | None
    new_pod: bool


def legend(screen: Screen) -> tuple[Region, ...]:
    """What each seat's keys mean now, on a table that has keys."""
    keys, new_pod = site().buttons.keys(), bool(site().buttons.unseated_pods())
    if not keys and not new_pod:
        return ()
    test = screen.snapshot.devices.get("key-test")
    view = Legend(players(screen), key_meanings(screen.running_game, keys), test.problem if test else None, new_pod)
    return (Region("legend", "regions/legend.html", view),)
