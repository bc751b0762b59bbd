"""A page is a tree of regions. Each is drawn from its view alone, so one whose view is unchanged is not drawn again."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock

from flask import current_app, g
from flask_babel import get_locale
from markupsafe import Markup

from companion.web.rendering.wording import Wording

# For each region and language: enough for a different view on every screen of a full table.
VIEWS_KEPT = 12
_PLACE = re.compile(r"<!--region (\S+)-->")
_FIRST_TAG = re.compile(r"<[a-z][\w-]*")
# Views with their HTML, the latest first.
_Kept = deque[tuple[object, tuple[str, ...]]]


@dataclass(frozen=True, slots=True)
class Region:
    """Its template makes one element, and is given only `view`: a frozen value that is compared with `==`."""

    # No other region of the page has it.
    name: str
    template: str
    view: object = None
    # The template says where each of these goes, with `region(name)`.
    inside: "tuple[Region, ...]" = ()


@dataclass(frozen=True, slots=True)
class Drawn:
    name: str
    # Its own HTML, by turns with the name of each place in it.
    parts: tuple[str, ...]
    inside: "dict[str, Drawn]"

    def html(self) -> str:
        parts = list(self.parts)
        parts[1::2] = [self.inside[name].html() if name in self.inside else "" for name in parts[1::2]]
        return "".join(parts)

    def changes(self, old: "Drawn | None") -> Iterator[str]:
        """The HTML of the regions that differ from those of an earlier drawing."""
        if old is None or old.parts != self.parts or old.inside.keys() != self.inside.keys():
            yield self.html()
        else:
            for name, region in self.inside.items():
                yield from region.changes(old.inside[name])


def place(name: str) -> Markup:
    """`region(name)` in a template. A place stays empty while the page has no such region."""
    return Markup("<!--region {}-->").format(name)


class Drawings:
    """What was lately drawn, shared by all screens."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str, str], _Kept] = defaultdict(lambda: deque(maxlen=VIEWS_KEPT))
        self._names: tuple[str, ...] = ()
        self._lock = Lock()

    def draw(self, region: Region, word: Wording) -> Drawn:
        with self._lock:
            # Messages name players by seat, so the same view reads differently once the names have changed.
            if tuple(word.names) != self._names:
                self._kept.clear()
                self._names = tuple(word.names)
            g.word = word
            return self._draw(region, str(get_locale()))

    def _draw(self, region: Region, language: str) -> Drawn:
        parts = self._parts(region, language)
        if not region.inside:
            return Drawn(region.name, parts, {})
        inside = {inner.name: self._draw(inner, language) for inner in region.inside}
        if unplaced := inside.keys() - parts[1::2]:
            raise LookupError(f"{region.template} has no place for {sorted(unplaced)}.")
        return Drawn(region.name, parts, inside)

    def _parts(self, region: Region, language: str) -> tuple[str, ...]:
        kept = self._kept[region.name, region.template, language]
        for at, (view, parts) in enumerate(kept):
            if view is region.view:
                return parts
            if view == region.view:
                # The next screen mostly has this very view, and then compares nothing.
                del kept[at]
                break
        else:
            parts = _render(region)
        kept.appendleft((region.view, parts))
        return parts


def _render(region: Region) -> tuple[str, ...]:
    html = current_app.jinja_env.get_template(region.template).render(view=region.view)
    html = "\n".join(filter(None, map(str.lstrip, html.replace("\r", "\n").split("\n"))))
    tag = _FIRST_TAG.match(html)
    if tag is None:
        raise ValueError(f"{region.template} must make one element.")
    return tuple(_PLACE.split(f'{tag[0]} data-region="{region.name}"{html[tag.end() :]}'))
