"""Small named values in the database."""

import json
import sqlite3
from contextlib import suppress
from typing import Any


def read(connection: sqlite3.Connection, name: str) -> Any:
    # Losing a setting is better than not starting, or not being backed up.
    with suppress(ValueError, sqlite3.DatabaseError):
        row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None
    return None


def write(connection: sqlite3.Connection, name: str, value: object) -> None:
    connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))
