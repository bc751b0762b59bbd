"""Who may do what: the table's and the seats' keys, the key in the QR code, the display's key, and the short codes."""

import hmac
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from companion.table.names import identity

# No characters that are mistaken for each other in handwriting.
CODE_ALPHABET = "ACDEFHJKMNPRTUVWXY3479"
CODE_LENGTH = 6
_PLAYER = "player:"


class Role(StrEnum):
    TABLE = "table"
    SEAT = "seat"
    # May claim a seat, and nothing else.
    GUEST = "guest"
    # Sees what the table sees, and may do nothing.
    DISPLAY = "display"


@dataclass(frozen=True, slots=True)
class Viewer:
    role: Role
    seat: int | None = None
    # The key that made it so, where that can change: seats are claimed, and games are swapped.
    key: str | None = field(default=None, compare=False, repr=False)

    def speaks_for(self, seat: object) -> bool:
        return self.role is Role.TABLE or (self.role is Role.SEAT and seat == self.seat)


TABLE = Viewer(Role.TABLE)
DISPLAY = Viewer(Role.DISPLAY)


@dataclass(frozen=True, slots=True)
class Keyring:
    # By holder: "table", "guest", "code", or "player:" and a name. So a key follows its player into the next game.
    keys: Mapping[str, str]

    @property
    def table(self) -> str:
        return self.keys["table"]

    @property
    def guest(self) -> str:
        return self.keys["guest"]

    @property
    def code(self) -> str:
        return self.keys["code"]

    @property
    def display(self) -> str:
        return self._derived("display")[:16].hex()

    @property
    def display_code(self) -> str:
        return "".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in self._derived("code")[:CODE_LENGTH])

    def _derived(self, purpose: str) -> bytes:
        """Made from the table's key, which it does not betray. So it is never stored, and is renewed with that."""
        return hmac.digest(self.table.encode(), purpose.encode(), "sha256")

    def of(self, name: str) -> str | None:
        return self.keys.get(_holder(name))

    def player(self, key: str | None) -> str | None:
        """The identity of the player whose key this is, whether or not they are in the game."""
        holders = (holder for holder, held in self.keys.items() if key and _same(key, held))
        return next((holder.removeprefix(_PLAYER) for holder in holders if holder.startswith(_PLAYER)), None)

    def viewer(self, key: str, players: Sequence[str]) -> Viewer | None:
        holder = next((holder for holder, held in self.keys.items() if holder != "code" and _same(key, held)), None)
        if holder is None:
            return DISPLAY if key and _same(key, self.display) else None
        if holder == "table":
            return TABLE
        seat = next((seat for seat, name in enumerate(players) if _holder(name) == holder), None)
        return Viewer(Role.GUEST if seat is None else Role.SEAT, seat, key)

    def opens(self, typed: str) -> bool:
        return _same(_as_code(typed), self.code)

    def opens_display(self, typed: str) -> bool:
        return _same(_as_code(typed), self.display_code)


def load(connection: sqlite3.Connection) -> Keyring:
    """The keys, made on first use."""
    stored = dict(connection.execute("SELECT holder, key FROM keys"))
    if "table" not in stored:
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        stored |= {"table": _new_key(), "guest": _new_key(), "code": code}
        connection.executemany("REPLACE INTO keys VALUES (?, ?)", stored.items())
    return Keyring(stored)


def issue(connection: sqlite3.Connection, name: str) -> Keyring:
    """Give a player a new key, which revokes their old one."""
    connection.execute("REPLACE INTO keys VALUES (?, ?)", (_holder(name), _new_key()))
    return load(connection)


def revoke(connection: sqlite3.Connection, key: str) -> Keyring:
    """Only a player's key is ever revoked alone."""
    connection.execute("DELETE FROM keys WHERE key = ? AND holder LIKE ?", (key, f"{_PLAYER}%"))
    return load(connection)


def renew(connection: sqlite3.Connection) -> Keyring:
    """Revoke every key and the code."""
    connection.execute("DELETE FROM keys")
    return load(connection)


def hand_over(connection: sqlite3.Connection, old: str, new: str) -> Keyring:
    """A player who is renamed keeps their phone. Any key of the new name goes."""
    if _holder(old) != _holder(new):
        connection.execute("DELETE FROM keys WHERE holder = ?", (_holder(new),))
        connection.execute("UPDATE keys SET holder = ? WHERE holder = ?", (_holder(new), _holder(old)))
    return load(connection)


def _as_code(typed: str) -> str:
    return "".join(char for char in identity(typed).upper() if char.isalnum())


def _holder(name: str) -> str:
    return _PLAYER + identity(name)


def _new_key() -> str:
    return secrets.token_hex(16)


def _same(given: str, held: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), held.encode())
