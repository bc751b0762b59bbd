"""Every alien by its id. A box is a folder here, and each `Alien` in one of its modules is in the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from companion.games.cosmic.rules.alien import Alien, Stack
from companion.play.messages import Sentence


def _aliens() -> Iterator[Alien]:
    """One that is written out comes after, and so replaces, the one that its box lists by name."""
    for folder in iter_modules(__path__, f"{__name__}."):
        box = import_module(folder.name)
        modules = [import_module(module.name) for module in iter_modules(box.__path__, f"{box.__name__}.")]
        written = [value for module in modules for value in vars(module).values() if isinstance(value, Alien)]
        yield from (replace(alien, expansion=box.BOX) for alien in (*box.BY_NAME, *written))


ALIENS: Final[Mapping[str, Alien]] = {alien.id: alien for alien in sorted(_aliens(), key=lambda alien: alien.id)}
PILES: Final = tuple(name for alien in ALIENS.values() for name in alien.piles)
STACKS: Final = {kept.name: kept for alien in ALIENS.values() for kept in alien.keeps if isinstance(kept, Stack)}
SENTENCES: Final[Mapping[str, Sentence]] = {
    **{f"cosmic.alien.{alien.id}": alien.power for alien in ALIENS.values() if alien.power},
    **{f"cosmic.{key}": sentence for alien in ALIENS.values() for key, sentence in alien.says.items()},
}
