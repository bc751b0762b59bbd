"""Every alien by its id. A box is a folder here, and each `Alien` in one of its modules is in the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from companion.games.cosmic.rules.alien import BASE, Alien, ExtraShips, HeldShips, Stack, Tokens
from companion.games.cosmic.rules.places import HELD
from companion.games.cosmic.rules.position import Position
from companion.play.messages import Sentence

# The expansions' ids, in the order in which they came out.
EXPANSIONS: Final = ("incursion", "conflict", "alliance", "storm", "dominion", "eons", "anniversary", "odyssey")


def _aliens() -> Iterator[Alien]:
    for name in (BASE, *EXPANSIONS):
        box = import_module(f"{__name__}.{name}")
        for module in iter_modules(box.__path__, f"{box.__name__}."):
            written = (value for value in vars(import_module(module.name)).values() if isinstance(value, Alien))
            yield from (replace(alien, box=name, expansion=box.BOX) for alien in written)


ALIENS: Final[Mapping[str, Alien]] = {alien.id: alien for alien in sorted(_aliens(), key=lambda alien: alien.id)}
BOXES: Final[Mapping[str, str]] = {name: import_module(f"{__name__}.{name}").BOX for name in EXPANSIONS}
PILES: Final = tuple(name for alien in ALIENS.values() for name in alien.piles)
STACKS: Final = {kept.name: kept for alien in ALIENS.values() for kept in alien.keeps if isinstance(kept, Stack)}
SENTENCES: Final[Mapping[str, Sentence]] = {
    **{f"cosmic.alien.{alien.id}": alien.power for alien in ALIENS.values() if not alien.expansion},
    **{f"cosmic.gist.{alien.id}": alien.gist for alien in ALIENS.values() if alien.gist and not alien.expansion},
    **{f"cosmic.setup.{alien.id}": alien.setup for alien in ALIENS.values() if alien.setup and not alien.expansion},
    **{f"cosmic.{key}": sentence for alien in ALIENS.values() for key, sentence in alien.says.items()},
}


def as_played(p: Position, name: str) -> Alien:
    """An alien from a box that the game was not started with has no rules, and is only a reminder."""
    alien = ALIENS[name]
    return alien if alien.box == BASE or alien.box in p.boxes else alien.unplayed


def seated_as(p: Position, seat: int, name: str | None) -> Position:
    """Make a player this alien and no other, with the tokens and piles that it starts with."""
    seated = replace(p.players[seat], alien=name, second_alien=None, tokens=0, piles={})
    if name:
        alien = as_played(p, name)
        seated = replace(seated, tokens=alien.tokens(p.planets) or 0, piles=alien.piles)
    return p.with_player(seat, seated)


def sheets(p: Position) -> tuple[str, ...]:
    """The places at which the aliens in play may hold ships."""
    playing = (as_played(p, name) for seated in p.players for name in seated.aliens)
    return tuple(f"{HELD}{alien.id}" for alien in playing if HeldShips() in alien.keeps)


def _kept_by(p: Position, seat: int) -> Iterator[object]:
    return (kept for name in p.players[seat].aliens for kept in as_played(p, name).keeps)


def extra_ships(p: Position, seat: int) -> ExtraShips | None:
    return next((kept for kept in _kept_by(p, seat) if isinstance(kept, ExtraShips)), None)


def signed_tokens(p: Position, seat: int) -> bool:
    return any(isinstance(kept, Tokens) and kept.signed for kept in _kept_by(p, seat))
