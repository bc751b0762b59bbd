"""The screen of a game that has ended, whatever the game, for the table, a phone and a display."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from companion.history import tonight
from companion.history.finished import Finished
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Ending
from companion.table.database import UnusableFolder, reading
from companion.table.keys import Role
from companion.table.roster import Person
from companion.web.rendering import chart, results
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.site import site

# Each has a shade of the player's colour. One more shade is left for all the others.
MOST_SOURCES = 3
ROOMY_ROWS = 5


@dataclass(frozen=True, slots=True)
class Layout:
    crowded: bool
    # It is read from close by, and may be scrolled.
    near: bool


@dataclass(frozen=True, slots=True)
class Banner:
    about: Message
    verdict: Message
    decider: Message | None
    winners: tuple[Person, ...]
    score: int | None
    unit: Message | None


@dataclass(frozen=True, slots=True)
class Row:
    person: Person
    won: bool
    score: int
    # For each source: its points, and where its part of the bar starts and how long it is, in percent.
    parts: tuple[tuple[int, float, float], ...]


@dataclass(frozen=True, slots=True)
class Scores:
    sources: tuple[Message, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    date: str
    games: int
    wins: tuple[tuple[Person, int], ...]


@dataclass(frozen=True, slots=True)
class Actions:
    at_the_table: bool
    game_id: int
    revision: int
    called_off: bool
    has_rounds: bool
    # Those who are here, and would not be in a rematch.
    newcomers: int


def page(screen: Screen, game: Finished) -> Region:
    role = screen.viewer.role
    inside = [
        Region("win-banner", "win/banner.html", _banner(screen, game)),
        Region("win-scores", "win/scores.html", _scores(game)),
        Region("win-tonight", "win/tonight.html", _standings(game)),
    ]
    if role is not Role.DISPLAY:
        inside.append(Region("win-actions", "win/actions.html", _actions(screen, game)))
    return Region(
        "content", "win/page.html", Layout(len(game.people) > ROOMY_ROWS, role is not Role.DISPLAY), tuple(inside)
    )


def board(screen: Screen, content: Region) -> Region:
    """The game's own screen, where a finished game is looked over and corrected, under a way back."""
    inside = (Region("board", content.template, content.view, content.inside),)
    return Region("content", "win/board.html", screen.viewer.role is Role.TABLE, inside)


def _actions(screen: Screen, game: Finished) -> Actions:
    snapshot, running = screen.snapshot, screen.running_game
    return Actions(
        at_the_table=screen.viewer.role is Role.TABLE,
        game_id=game.record.id,
        revision=running.bookmark.revision,
        called_off=running.called_off,
        has_rounds=(game.rounds or 0) > 1,
        newcomers=sum(snapshot.seat_of(person.name) is None for person in snapshot.roster.here),
    )


def _banner(screen: Screen, game: Finished) -> Banner:
    result = game.result
    about = [results.title(game.record)]
    if (game.rounds or 0) > 1:
        about.append(say("result.rounds", n=game.rounds or 0))
    if result.ending is Ending.SCORED:
        about.append(say("result.scored"))
    if game.abandoned:
        about.append(say("result.uncounted"))
    if result.cause:
        about.append(result.cause)
    scores = {result.scores[seat] for seat in result.winners}
    return Banner(
        about=clauses(about),
        verdict=results.verdict(game),
        decider=results.decider(game),
        winners=tuple(game.people[seat] for seat in result.winners),
        score=scores.pop() if len(scores) == 1 and not game.awarded else None,
        unit=screen.pages.unit,
    )


def _scores(game: Finished) -> Scores:
    """The game's own kinds of points come first. What has a proper name, such as a card's bonus, is mostly summed."""
    by_seat = [
        own or ((verbatim(""), score),) for own, score in zip(game.result.sources, game.result.scores, strict=True)
    ]
    named = [source for own in by_seat for source, _ in own]
    distinct = [source for at, source in enumerate(named) if named.index(source) == at]
    shown = [source for source in distinct if source.key != "verbatim" or named.count(source) > 1]
    sources = sorted(shown, key=lambda source: (source.key == "verbatim", -named.count(source)))[:MOST_SOURCES]
    points = [[sum(n for s, n in own if s == source) for source in sources] for own in by_seat]
    rest = [score - sum(own) for own, score in zip(points, game.result.scores, strict=True)]
    if any(rest):
        sources.append(say("result.bonuses"))
        points = [[*own, more] for own, more in zip(points, rest, strict=True)]
    longest = max(sum(max(0, n) for n in own) for own in points)
    rows = []
    for place in game.podium:
        own = points[place.seat]
        parts = tuple((n, *bar) for n, bar in zip(own, chart.stacked(own, longest), strict=True))
        rows.append(Row(game.people[place.seat], place.won, place.score, parts))
    return Scores(tuple(sources) if len(sources) > 1 else (), tuple(rows))


def _standings(game: Finished) -> Standings:
    earlier: list[Finished] = []
    # The winner is shown even if the other games cannot be read.
    with suppress(sqlite3.Error, UnusableFolder), reading(site().folder) as connection:
        earlier = tonight.games(connection, site().table.games, game.record.date)
    played = [other for other in earlier if other.record.id != game.record.id]
    return Standings(game.record.date, len(played) + (not game.abandoned), tuple(tonight.standings([*played, game])))
