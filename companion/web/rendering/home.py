"""Home: who is here, which game, and tonight's results."""

import sqlite3
from dataclasses import dataclass

from markupsafe import Markup

from companion.history import tonight
from companion.history.finished import Finished
from companion.play.messages import Message, say
from companion.play.refusals import Refusal
from companion.table.database import reading
from companion.table.names import identity
from companion.table.roster import MOST_PLAYERS, Person, Roster
from companion.table.snapshot import Snapshot
from companion.table.storage import shelf
from companion.table.storage.shelf import Shelf
from companion.web.next_game import NextGame
from companion.web.rendering import results
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.site import GamePages, site

TEMPLATE = "home/page.html"
# What one row of regulars holds, and what a button takes beside its name, in letters. The others wait in a sheet.
REGULARS_WIDTH, BUTTON_WIDTH = 42, 6


@dataclass(frozen=True, slots=True)
class Who:
    # Each with whether they have a phone.
    here: tuple[tuple[Person, bool], ...]
    regulars: tuple[str, ...]
    more_regulars: bool
    full: bool


@dataclass(frozen=True, slots=True)
class Card:
    game: str
    title: Message
    summary: Message | None
    chosen: bool


@dataclass(frozen=True, slots=True)
class Games:
    cards: tuple[Card, ...]
    shelved: int
    game_on_the_table: bool


@dataclass(frozen=True, slots=True)
class Start:
    game: str
    label: Message
    why_not: Message | None
    options_may_help: bool
    shelves: bool


@dataclass(frozen=True, slots=True)
class Join:
    code: Markup
    link: str
    phones: int
    players: int


@dataclass(frozen=True, slots=True)
class Played:
    game_id: int
    title: Message
    began: str | None
    winners: tuple[Person, ...]
    how: Message | None


@dataclass(frozen=True, slots=True)
class Tonight:
    date: str | None
    games: tuple[Played, ...]


def page(screen: Screen) -> Region:
    snapshot = screen.snapshot
    with reading(site().folder) as connection:
        stored = shelf.read(connection, site().table.games)
        results_tonight = _tonight(connection, snapshot, stored)
    roster, running = snapshot.roster, snapshot.running_game
    chosen = chosen_game(roster, stored)
    here = tuple((person, snapshot.keyring.of(person.name) is not None) for person in roster.here)
    others = regulars(roster, stored)
    offered = _one_row(others)
    drafts = {game.rules.name: next_game(game.rules.name, roster, stored) for game in site().games}
    cards = tuple(
        Card(game.rules.name, game.title, game.summary(drafts[game.rules.name]), game is chosen)
        for game in site().games
    )
    join = Join(screen.qr(screen.join_link), screen.join_link, sum(phone for _, phone in here), len(here))
    inside = (
        Region("who", "home/who.html", Who(here, offered, len(offered) < len(others), len(here) >= MOST_PLAYERS)),
        Region("games", "home/games.html", Games(cards, len(stored.games), running is not None)),
        Region("start", "home/start.html", _start(chosen, drafts[chosen.rules.name], snapshot)),
        Region("join", "home/join.html", join),
        Region("tonight", "home/tonight.html", results_tonight),
    )
    # These stay, where a notice would fade.
    disk = snapshot.devices.get("disk")
    troubles = [disk.problem] if disk and disk.problem else []
    troubles += [] if running else snapshot.notices
    return Region("content", TEMPLATE, tuple(troubles), inside)


def read_shelf() -> Shelf:
    with reading(site().folder) as connection:
        return shelf.read(connection, site().table.games)


def chosen_game(roster: Roster, stored: Shelf) -> GamePages:
    last = stored.last
    return results.pages_of(roster.game or (last.game if last else "")) or site().games[0]


def next_game(game: str, roster: Roster, stored: Shelf) -> NextGame:
    last = stored.latest[game]
    options = {**(last.options if last else {}), **roster.changes.get(game, {})}
    return NextGame(roster.here, options, last.players if last else (), stored.roles_lately(game))


def regulars(roster: Roster, stored: Shelf) -> list[str]:
    """Those who are not here, the latest to leave first."""
    names: dict[str, str] = {}
    for name in (*(person.name for person in roster.away), *stored.regulars):
        names.setdefault(identity(name), name)
    return [name for name in names.values() if not roster.find(name)]


def _one_row(names: list[str]) -> tuple[str, ...]:
    offered, room = [], REGULARS_WIDTH
    for name in names:
        if (needed := results.width(name) + BUTTON_WIDTH) <= room:
            offered.append(name)
            room -= needed
    return tuple(offered)


def _start(game: GamePages, draft: NextGame, snapshot: Snapshot) -> Start:
    seats, running, why_not = len(snapshot.roster.here), snapshot.running_game, None
    try:
        game.rules.start(seats, game.options_for(draft))
    except Refusal as refusal:
        why_not = refusal.message if seats else say("home.nobody")
    label = say("home.start", game=game.short_title or game.title, n=seats)
    return Start(game.rules.name, label, why_not, seats > 1, running is not None and not running.result)


def _tonight(connection: sqlite3.Connection, snapshot: Snapshot, stored: Shelf) -> Tonight:
    last = snapshot.running_game.record if snapshot.running_game else stored.last
    if last is None:
        return Tonight(None, ())
    games = tonight.games(connection, site().table.games, last.date)
    return Tonight(last.date, tuple(_played(game) for game in reversed(games)))


def _played(game: Finished) -> Played:
    winners = tuple(game.people[seat] for seat in game.result.winners)
    return Played(game.record.id, results.title(game.record), game.result.began, winners, results.in_brief(game))
