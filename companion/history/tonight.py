"""One evening's results. Its games share a date, since pages date a game in the small hours by the day before."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence

from companion.history import copies
from companion.history.finished import Finished
from companion.table.names import identity
from companion.table.roster import Person
from companion.table.storage import records

# Of each kind. Old results that are typed in at one sitting all have its date.
MOST_GAMES = 100


def games(connection: sqlite3.Connection, kinds: Iterable[str], date: str) -> list[Finished]:
    """In the order in which they ended, without the abandoned."""
    query = "SELECT id FROM games WHERE game = ? AND date = ? AND result NOTNULL ORDER BY id DESC LIMIT ?"
    found = [record for kind in kinds for record in records.readable(connection, query, kind, date, MOST_GAMES)]
    left_out = copies.uncounted(connection)
    return [
        Finished(record, record.result)
        for record in sorted(found, key=lambda record: (record.ended or "", record.id))
        if record.result and record.result.winners and record.id not in left_out
    ]


def standings(played: Sequence[Finished]) -> list[tuple[Person, int]]:
    """Everyone's wins, the most first. Each looks as in their last game."""
    people: dict[str, Person] = {}
    wins: Counter[str] = Counter()
    for game in reversed(played):
        for seat, person in enumerate(game.people):
            people.setdefault(identity(person.name), person)
            wins[identity(person.name)] += seat in game.result.winners
    return sorted(((person, wins[same]) for same, person in people.items()), key=lambda entry: -entry[1])
