"""A restore keeps a game that took another course beside the one that is here. Only one of them counts."""

import sqlite3

from companion.table.storage import records
from companion.table.storage.records import Record


def courses(connection: sqlite3.Connection, uid: str) -> list[Record]:
    """The finished ones. The first counts: it was played on for longest, so it holds the last corrections."""
    ids = list(records.copies(connection, uid))
    query = f"SELECT id FROM games WHERE result NOTNULL AND id IN ({', '.join('?' * len(ids))})"
    found = records.readable(connection, query, *ids)
    return sorted(found, key=lambda record: (record.seconds, record.ended or "", -record.id), reverse=True)


def uncounted(connection: sqlite3.Connection) -> set[int]:
    numbered = connection.execute("SELECT uid FROM games WHERE instr(uid, '_')").fetchall()
    return {record.id for (uid,) in numbered for record in courses(connection, uid)[1:]}
