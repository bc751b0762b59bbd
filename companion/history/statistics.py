"""Wins, averages and records."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any

from companion.history import copies
from companion.history.finished import merits_of
from companion.play.messages import Message
from companion.play.protocol import Ending, Game
from companion.play.refusals import Refusal
from companion.table.names import identity
from companion.table.storage import stored

MOST_RIVALRIES = 28


@dataclass(frozen=True, slots=True)
class Feat:
    """A record, and the game in which it was set."""

    amount: int
    name: str
    game_id: int


@dataclass(slots=True)
class Tally:
    """Of one player, start world or alien."""

    name: str
    games: int = 0
    wins: int = 0
    # A game that was given to someone counts as played and won, but its scores mean nothing.
    scores: list[int] = field(default_factory=list)
    best: Feat | None = None
    streak: int = 0
    longest_streak: Feat | None = None

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def average(self) -> float | None:
        return sum(self.scores) / len(self.scores) if self.scores else None

    def count(self, game_id: int, name: str, score: int | None, *, won: bool) -> None:
        self.name = name
        self.games += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        if self.streak > (self.longest_streak.amount if self.longest_streak else 1):
            self.longest_streak = Feat(self.streak, name, game_id)
        if score is not None:
            self.scores.append(score)
            if self.best is None or score > self.best.amount:
                self.best = Feat(score, name, game_id)


@dataclass(frozen=True, slots=True)
class Rivalry:
    """Two players' games together, and how often each finished ahead of the other. The first leads."""

    names: tuple[str, str]
    ahead: tuple[int, int]
    games: int


@dataclass(frozen=True, slots=True)
class Variant:
    """The sets that some games were played with, and those games' options as they are stored."""

    label: Message | None
    options: list[str]


@dataclass(frozen=True, slots=True)
class Statistics:
    games: int
    players: list[Tally]
    roles: list[Tally]
    highest_score: Feat | None
    widest_margin: Feat | None
    longest_streak: Feat | None
    rivalries: list[Rivalry]


@dataclass(frozen=True, slots=True)
class _Outcome:
    """The little of a `Result` that is needed here, which is far quicker to read for thousands of games."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    roles: tuple[str, ...]
    ending: Ending | None = None


def variants(connection: sqlite3.Connection, rules: Game[Any]) -> list[Variant]:
    """The one that was played last comes first."""
    query = """SELECT options FROM games WHERE game = ? AND result NOTNULL
               GROUP BY options ORDER BY max(date) DESC, max(id) DESC"""
    found: dict[str, Variant] = {}
    for (options,) in connection.execute(query, (rules.name,)):
        with suppress(ValueError, Refusal):
            label = rules.variant(stored.load(dict[str, object], options))
            found.setdefault(identity(repr(label)), Variant(label, [])).options.append(options)
    return list(found.values())


def of(connection: sqlite3.Connection, game: str, variant: Variant | None = None) -> Statistics:
    # How often these players finished in this order.
    finishes: Counter[tuple[tuple[str, int], ...]] = Counter()
    players: dict[str, Tally] = {}
    roles: dict[str, Tally] = {}
    same_player, games, margins = cache(identity), 0, []
    for game_id, names, outcome in _counted(connection, game, set(variant.options) if variant else None):
        games += 1
        merits = merits_of(outcome.winners, outcome.scores, outcome.ending)
        finishes[tuple(sorted(zip(map(same_player, names), map(sorted(merits).index, merits), strict=True)))] += 1
        scored = outcome.ending is not Ending.AWARDED
        for seat, (name, role, score) in enumerate(zip(names, outcome.roles, outcome.scores, strict=True)):
            won, points = seat in outcome.winners, score if scored else None
            _tally(players, same_player(name)).count(game_id, name, points, won=won)
            if role:
                _tally(roles, role).count(game_id, role, points, won=won)
        if scored and len(outcome.winners) == 1:
            (winner,), scores = outcome.winners, list(outcome.scores)
            if (margin := scores.pop(winner) - max(scores, default=0)) > 0:
                margins.append(Feat(margin, names[winner], game_id))
    return Statistics(
        games=games,
        players=_ranked(players),
        roles=_ranked(roles),
        highest_score=_greatest(tally.best for tally in players.values()),
        widest_margin=_greatest(margins),
        longest_streak=_greatest(tally.longest_streak for tally in players.values()),
        rivalries=_rivalries(finishes, players),
    )


def _rivalries(finishes: Counter[tuple[tuple[str, int], ...]], players: dict[str, Tally]) -> list[Rivalry]:
    """Of those who have met most often."""
    met: Counter[tuple[str, str]] = Counter()
    ahead: Counter[tuple[str, str]] = Counter()
    for finish, times in finishes.items():
        for (one, mine), (other, theirs) in combinations(finish, 2):
            met[one, other] += times
            if mine != theirs:
                ahead[(one, other) if mine > theirs else (other, one)] += times
    found = []
    for (one, other), games in met.most_common(MOST_RIVALRIES):
        if ahead[other, one] > ahead[one, other]:
            one, other = other, one
        found.append(Rivalry((players[one].name, players[other].name), (ahead[one, other], ahead[other, one]), games))
    return found


def _counted(
    connection: sqlite3.Connection, game: str, only: Collection[str] | None
) -> Iterator[tuple[int, tuple[str, ...], _Outcome]]:
    """Oldest first, and without the abandoned and the damaged."""
    query = "SELECT id, players, options, result FROM games WHERE game = ? AND result NOTNULL ORDER BY date, id"
    read_names, read_outcome = stored.adapter(tuple[str, ...]).validate_json, stored.adapter(_Outcome).validate_json
    left_out = copies.uncounted(connection)
    for game_id, listed, options, result in connection.execute(query, (game,)):
        if game_id in left_out or (only is not None and options not in only):
            continue
        try:
            names, outcome = read_names(listed), read_outcome(result)
        except ValueError:
            continue
        seats = range(len(names))
        whole = len(outcome.scores) == len(outcome.roles) == len(seats) and all(map(seats.count, outcome.winners))
        if whole and outcome.ending is not Ending.ABANDONED:
            yield game_id, names, outcome


def _tally(tallies: dict[str, Tally], key: str) -> Tally:
    return tallies.get(key) or tallies.setdefault(key, Tally(key))


def _ranked(tallies: dict[str, Tally]) -> list[Tally]:
    return sorted(tallies.values(), key=lambda tally: (-tally.wins, -tally.share, -(tally.average or 0), tally.name))


def _greatest(feats: Iterable[Feat | None]) -> Feat | None:
    """Of equal feats, the one that was stored first."""
    return max(filter(None, feats), key=lambda feat: (feat.amount, -feat.game_id), default=None)
