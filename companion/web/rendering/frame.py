"""The page that follows the table: a game's regions, with what every game has around them."""

from dataclasses import dataclass

from companion.play.messages import Message, players, say
from companion.table.keys import Role
from companion.table.storage.preferences import VOICE
from companion.web.rendering import blocks, whole
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.serving import access
from companion.web.site import site


@dataclass(frozen=True, slots=True)
class Frame:
    role: Role
    has_legend: bool


@dataclass(frozen=True, slots=True)
class Status:
    """What the page's scripts go by. It changes with every step, so it holds nothing else."""

    revision: int | None
    step: int
    # The moments that no undo has taken back.
    moments: tuple[str, ...]
    waiting_for: Message | None
    own_turn: bool
    # How much is said, and by which screen.
    voice: str


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """What a display shows where the game has no layout for it."""

    title: Message | str
    scores: tuple[tuple[Player, int], ...] = ()
    lit: tuple[int, ...] = ()
    finished: bool = False


def frame(screen: Screen) -> Region:
    running, role = screen.snapshot.running_game, screen.viewer.role
    content = _content(screen)
    inside = [Region("content", content.template, content.view, content.inside)]
    legend = blocks.legend(screen) if running and not running.called_off and role is Role.TABLE else ()
    if content.template != whole.TEMPLATE:
        inside.append(blocks.notices(screen))
    if running and role is not Role.GUEST:
        inside.append(_status(screen, with_revision=content.template != whole.TEMPLATE))
    return Region("frame", "regions/frame.html", Frame(role, bool(legend)), (*inside, *legend))


def _content(screen: Screen) -> Region:
    running, role = screen.snapshot.running_game, screen.viewer.role
    if role is Role.GUEST:
        return whole.page(screen.render("join.html", ousted=access.ousted(screen.snapshot, screen.viewer)))
    if role is Role.DISPLAY:
        draw = screen.pages.display if running and not running.called_off else None
        return (draw or _scoreboard)(screen)
    if running is None:
        return whole.page(screen.home())
    if running.called_off:
        return whole.page(screen.render("history/called_off.html"))
    draw = screen.pages.table if role is Role.TABLE else screen.pages.seat
    return draw(screen) if draw else whole.page(screen.render(f"{running.rules.name}/{role}.html"))


def _status(screen: Screen, *, with_revision: bool) -> Region:
    running = screen.running_game
    awaited = running.awaited
    view = Status(
        running.bookmark.revision if with_revision else None,
        running.bookmark.revision,
        tuple(told.id for told in running.moments),
        # While everyone is awaited, nobody is holding the table up.
        say("waiting-for", players=players(awaited)) if 0 < len(awaited) < len(screen.snapshot.players) else None,
        screen.viewer.seat in awaited,
        screen.snapshot.preferences.get(VOICE, "quiet") if screen.viewer.seat is None else "quiet",
    )
    return Region("status", "regions/status.html", view)


def _scoreboard(screen: Screen) -> Region:
    running = screen.snapshot.running_game
    if running is None:
        return Region("content", "regions/scoreboard.html", Scoreboard(site().name))
    result = running.result or running.rules.standing(running.state)
    scores = tuple(zip(blocks.players(screen), result.scores, strict=True))
    lit = result.winners if running.result else running.awaited
    view = Scoreboard(screen.title, scores, lit, running.result is not None)
    return Region("content", "regions/scoreboard.html", view, blocks.countdown(screen))
