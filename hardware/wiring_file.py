"""Reads the TOML file that describes a table's wiring."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any, NoReturn

import charset_normalizer

from hardware.errors import WiringError
from hardware.keys import ACTION_KEYS, NEXT, OK, SEATS, UNDO, Key
from hardware.wiring import STANDARD, Wiring

SETTINGS = {
    "matrix": ("rows", "columns"),
    "buttons": ("ok", "next", "undo", "actions"),
    "lights": ("pins",),
    "buzzer": ("pin",),
}
_SECTIONS = ", ".join(f"[{section}]" for section in SETTINGS)
# 0 and 1 belong to a HAT's ID chip.
USABLE_PINS = range(2, 28)
# Unicode, and what Windows saves in the companion's three languages. UTF-16 without its mark is left out, since
# plain ASCII is sometimes taken for it; the NULs between such a file's letters are dropped instead.
ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1250", "cp932")
LARGEST_FILE = 16 * 1024
# Finding a mistake's line reads the file once for each line, and Python converts no number of over 4,300 digits.
MOST_LINES, LONGEST_LINE = 500, 3200


def load(path: Path) -> Wiring:
    """Only the sections in the file are used. What a section leaves out is as in the standard wiring."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WiringError("wiring.unreadable", path=str(path), cause=error.strerror or "") from None
    if len(raw) > LARGEST_FILE:
        raise WiringError("wiring.too-large", path=str(path))
    lines = _text(path, raw).split("\n")
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise WiringError("wiring.too-large", path=str(path))
    return _File(path, lines).wiring()


def _text(path: Path, raw: bytes) -> str:
    """As editors save it and as it comes out of a web page."""
    # No threshold, since a short file with much punctuation would not count as text.
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=list(ENCODINGS), threshold=math.inf).best()
    if decoded is None:
        raise WiringError("wiring.not-text", path=str(path))
    return re.sub(r"\r\n?", "\n", str(decoded)).translate(str.maketrans("\N{NO-BREAK SPACE}“”‘’", " \"\"''", "\0"))


def _parsed(lines: list[str]) -> dict[str, Any] | None:
    """In any letter case, and with a pin written as on a pinout: GPIO4, BCM 17 or 04."""
    text = re.sub(r"(?<![\w.])(?:(?:gpio|bcm) ?0*|0+)(?=\d)", "", "\n".join(lines).lower())
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


class _File:
    def __init__(self, path: Path, lines: list[str]) -> None:
        self._path, self._lines = str(path), lines
        # The section and the setting that took each pin.
        self._users: dict[int, tuple[str, str]] = {}
        sections = _parsed(lines)
        if sections is None:
            # An unclosed bracket is noticed only further down, so name the line where the trouble begins.
            sound = next(count for count in reversed(range(len(lines))) if _parsed(lines[:count]) is not None)
            raise WiringError("wiring.not-toml", path=self._path, line=sound + 1, text=lines[sound].strip()[:60])
        self._sections = sections

    def wiring(self) -> Wiring:
        self._check_names()
        rows = self._pins("matrix", "rows", STANDARD.rows)
        columns = self._pins("matrix", "columns", STANDARD.columns)
        if bool(rows) != bool(columns):
            self._fail("wiring.half-a-matrix", "matrix", "columns" if rows else "rows")
        lights = self._pins("lights", "pins", STANDARD.lights)
        buzzer = self._pins("buzzer", "pin", (STANDARD.buzzer,))
        wiring = Wiring(rows, columns, self._buttons(), lights, buzzer[0] if buzzer else None)
        if not wiring.pins:
            raise WiringError("wiring.empty", path=self._path, known=_SECTIONS)
        return wiring

    def _check_names(self) -> None:
        for section, settings in self._sections.items():
            if section not in SETTINGS:
                self._fail("wiring.no-such-section", section, known=_SECTIONS)
            if not isinstance(settings, dict):
                self._fail("wiring.not-a-section", section)
            for name in settings:
                if name not in SETTINGS[section]:
                    self._fail("wiring.no-such-setting", section, name, known=", ".join(SETTINGS[section]))

    def _buttons(self) -> dict[Key, int]:
        given = self._sections.get("buttons")
        if given is None:
            return {}
        if not given:
            self._fail("wiring.no-buttons", "buttons", known=", ".join(SETTINGS["buttons"]))
        found = {
            Key(seat, OK): pin for seat, pin in enumerate(self._claim("buttons", "ok", given.get("ok", []), SEATS))
        }
        for name, key in (("next", NEXT), ("undo", UNDO)):
            if pins := self._claim("buttons", name, given.get(name, []), 1):
                found[key] = pins[0]
        seats = given.get("actions", [])
        if not isinstance(seats, list) or len(seats) > SEATS or not all(isinstance(pins, list) for pins in seats):
            self._fail("wiring.bad-actions", "buttons", "actions", most=SEATS)
        for seat, pins in enumerate(seats):
            found |= {Key(seat, n): pin for n, pin in enumerate(self._claim("buttons", "actions", pins, ACTION_KEYS))}
        return found

    def _pins(self, section: str, name: str, standard: tuple[int | None, ...]) -> tuple[int, ...]:
        if section not in self._sections:
            return ()
        return self._claim(section, name, self._sections[section].get(name, list(standard)), len(standard))

    def _claim(self, section: str, name: str, given: object, most: int) -> tuple[int, ...]:
        values = given if isinstance(given, list) else [given]
        if len(values) > most:
            self._fail("wiring.too-many-pins", section, name, n=len(values), most=most)
        pins = []
        for value in values:
            if isinstance(value, dict | list):
                self._fail("wiring.nested", section, name)
            spelt = str(value).strip()
            if not re.fullmatch(r"[0-9]{1,2}", spelt) or int(spelt) not in USABLE_PINS:
                self._fail("wiring.bad-pin", section, name, pin=spelt[:40])
            pin = int(spelt)
            if pin in self._users:
                other_section, other = self._users[pin]
                key = "wiring.pin-taken" if other in self._sections[other_section] else "wiring.standard-pin-taken"
                self._fail(key, section, name, pin=pin, other=other, other_section=other_section)
            self._users[pin] = section, name
            pins.append(pin)
        return tuple(pins)

    def _fail(self, key: str, section: str, name: str | None = None, **facts: str | int) -> NoReturn:
        line = self._line_of(section, name, facts.get("pin"))
        raise WiringError(key, path=self._path, line=line, section=section, name=name or "", **facts)

    def _line_of(self, section: str, name: str | None, value: object) -> int:
        """tomllib keeps no positions, so read ever more of the file until the setting appears."""
        name = name if name is not None and name in self._sections[section] else None
        first = 1
        for last in range(1, len(self._lines) + 1):
            sections = _parsed(self._lines[:last])
            if sections is None:
                continue
            if section in sections and (name is None or name in sections[section]):
                break
            first = last + 1
        spelling = re.compile(rf"(?<![\d.])0*{re.escape(str(value))}(?![\w.])")
        holding = [n for n in range(first, last + 1) if spelling.search(self._lines[n - 1].partition("#")[0])]
        return holding[-1] if holding else first
