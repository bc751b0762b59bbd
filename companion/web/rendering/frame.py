"""The page that follows the table: a game's regions, with what every game has around them."""

from dataclasses import dataclass

from companion.history.finished import Finished
from companion.play.messages import Message, players, say
from companion.table.keys import Role
from companion.table.storage.preferences import VOICE
from companion.web.rendering import blocks, home, join, win
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.site import site

HOME = "home"
STANDING = "standing"


@dataclass(frozen=True, slots=True)
class Frame:
    role: Role
    has_legend: bool


@dataclass(frozen=True, slots=True)
class Status:
    """What the page's scripts go by. It changes with every step, so it holds nothing else."""

    step: int
    waiting_for: Message | None
    own_turn: bool
    # How much is said, and by which screen.
    voice: str
    # The id and date of the game, for the page to renew when play goes on in a later evening.
    dated: tuple[int, str] | None


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """What a display shows where the game has no layout for it."""

    title: Message | str
    scores: tuple[tuple[Player, int], ...] = ()
    lit: tuple[int, ...] = ()


def frame(screen: Screen, show: str = "") -> Region:
    """`show` asks for `HOME`, or by its id for a finished game's own screen in place of its result."""
    running, role = screen.snapshot.running_game, screen.viewer.role
    content = _content(screen, show)
    inside = [Region("content", content.template, content.view, content.inside)]
    at_home = content.template == home.TEMPLATE
    legend = blocks.legend(screen) if running and not running.result and role is Role.TABLE and not at_home else ()
    if not (at_home and running is None):
        inside.append(blocks.notices(screen))
    if running and role is not Role.GUEST and not at_home:
        inside += [standing(screen), _status(screen)]
    return Region("frame", "regions/frame.html", Frame(role, bool(legend)), (*inside, *legend))


def _content(screen: Screen, show: str) -> Region:
    running, role = screen.snapshot.running_game, screen.viewer.role
    if role is Role.GUEST:
        return join.page(screen)
    if role is Role.TABLE and (running is None or show == HOME):
        return home.page(screen)
    if running is None:
        return _scoreboard(screen)
    if running.result is None:
        return _game(screen)
    if show == str(running.record.id) and not running.called_off and role is not Role.DISPLAY:
        return win.board(screen, _game(screen))
    if role is Role.SEAT and join.sits_out(screen):
        return join.page(screen)
    return win.page(screen, Finished(running.record, running.result))


def _game(screen: Screen) -> Region:
    role = screen.viewer.role
    if role is Role.DISPLAY:
        return (screen.pages.display or _scoreboard)(screen)
    return screen.pages.table(screen) if role is Role.TABLE else screen.pages.seat(screen)


def standing(screen: Screen) -> Region:
    """The moments that no undo has taken back."""
    return Region(STANDING, "regions/standing.html", tuple(told.id for told in screen.running_game.moments))


def _status(screen: Screen) -> Region:
    running = screen.running_game
    awaited = running.awaited
    # A game that was started through the API has no time, and keeps the date that it was given.
    follows_the_evening = screen.viewer.role is Role.TABLE and running.bookmark.began and not running.result
    view = Status(
        running.bookmark.revision,
        # While everyone is awaited, nobody is holding the table up.
        say("waiting-for", players=players(awaited)) if 0 < len(awaited) < len(screen.snapshot.players) else None,
        screen.viewer.seat in awaited,
        screen.snapshot.preferences.get(VOICE, "quiet") if screen.viewer.seat is None else "quiet",
        (running.record.id, running.record.date) if follows_the_evening else None,
    )
    return Region("status", "regions/status.html", view)


def _scoreboard(screen: Screen) -> Region:
    running = screen.snapshot.running_game
    if running is None:
        return Region("content", "regions/scoreboard.html", Scoreboard(site().name))
    result = running.rules.standing(running.state)
    scores = tuple(zip(blocks.players(screen), result.scores, strict=True))
    view = Scoreboard(screen.title, scores, running.awaited)
    return Region("content", "regions/scoreboard.html", view, blocks.countdown(screen))
