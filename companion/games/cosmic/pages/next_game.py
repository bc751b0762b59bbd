"""Cosmic on Home. An alien and the first turn stay with their player, wherever that player then sits."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, clauses
from companion.table.names import identity
from companion.table.roster import Person
from companion.web.next_game import NextGame

# The Options sheet stores these by player. The rules take them by seat.
ALIEN_OF, STARTER = "alien/", "starter"
SUGGESTED = {"depth": "encounters", "face_down": True}


@dataclass(frozen=True, slots=True)
class Seat:
    person: Person
    alien: str | None
    starts: bool

    @property
    def title(self) -> Message | None:
        return ALIENS[self.alien].title if self.alien else None

    @property
    def starting(self) -> dict[str, object]:
        return {STARTER: identity(self.person.name)}


def seats(game: NextGame) -> list[Seat]:
    before, listed = [identity(name) for name in game.last_players], game.options.get("aliens")
    aliens = dict(zip(before, listed if isinstance(listed, list) else (), strict=False))
    first = next((name for seat, name in enumerate(before) if seat == game.options.get("first")), None)
    names = [identity(person.name) for person in game.players]
    starter = next((name for name in (game.options.get(STARTER), first, *names) if name in names), None)
    chosen = [str(game.options.get(ALIEN_OF + name, aliens.get(name))) for name in names]
    return [
        Seat(person, alien if alien in ALIENS else None, name == starter)
        for person, name, alien in zip(game.players, names, chosen, strict=True)
    ]


def giving(game: NextGame, seat: int, alien: str | None) -> dict[str, object]:
    """The changes that give a seat this alien. Whoever had it is left without."""
    losers = {ALIEN_OF + identity(other.person.name): None for other in seats(game) if alien and other.alien == alien}
    return {**losers, ALIEN_OF + identity(game.players[seat].name): alien}


def without_aliens(game: NextGame) -> dict[str, object]:
    return {ALIEN_OF + identity(person.name): None for person in game.players}


def options(game: NextGame) -> Mapping[str, object]:
    """The roster's colours are those of the pieces."""
    seated = seats(game)
    return {
        **SUGGESTED,
        **{name: value for name, value in game.options.items() if name != STARTER and not name.startswith(ALIEN_OF)},
        "colours": [seat.person.colour for seat in seated],
        "aliens": [seat.alien for seat in seated],
        "first": next((number for number, seat in enumerate(seated) if seat.starts), 0),
    }


def summary(game: NextGame) -> Message:
    aliens = sum(seat.alien is not None for seat in seats(game))
    told = [
        tell("home.aliens", n=aliens) if aliens else tell("home.no-aliens"),
        tell(f"home.{options(game)['depth']}"),
    ]
    return clauses([*told, tell("home.four-planets")] if game.options.get("planets") == 4 else told)
