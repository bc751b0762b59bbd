"""Cosmic on Home. An alien that was chosen by name stays with its player, wherever that player then sits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.cards.hazards import HAZARD_BOXES
from companion.games.cosmic.rules.alien import BASE, Alien
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, clauses, verbatim
from companion.play.protocol import Option
from companion.table.keys import Role
from companion.table.names import identity
from companion.table.roster import Person
from companion.web.next_game import NextGame
from companion.web.pages.table import DONE, screen
from companion.web.rendering import home
from companion.web.rendering.search import found

# The Options sheet stores a change to one player, box or ban by itself, so that quick taps cannot undo each other.
ALIEN_OF, BOX, BAN = "alien/", "box/", "ban/"
SUGGESTED: Final = {"depth": "encounters", "face_down": True}
USUAL_DEAL: Final = 2
# The aliens of so many games count as played lately.
LATELY: Final = 5

routes = Blueprint("next_game", __name__)


@dataclass(frozen=True, slots=True)
class Seat:
    person: Person
    alien: str | None

    @property
    def title(self) -> Message | None:
        return ALIENS[self.alien].title if self.alien else None


def _listed(options: Mapping[str, object], name: str) -> list[object]:
    listed = options.get(name)
    return listed if isinstance(listed, list) else []


def seats(game: NextGame) -> list[Seat]:
    before = dict(zip(map(identity, game.last_players), _listed(game.options, "aliens"), strict=False))
    names = (identity(person.name) for person in game.players)
    chosen = (str(game.options.get(ALIEN_OF + name, before.get(name))) for name in names)
    return [Seat(who, alien if alien in ALIENS else None) for who, alien in zip(game.players, chosen, strict=True)]


def giving(game: NextGame, seat: int, alien: str | None) -> dict[str, object]:
    """The changes that give a seat this alien, and the table its box. Whoever had it is left without."""
    losers = {ALIEN_OF + identity(other.person.name): None for other in seats(game) if alien and other.alien == alien}
    box = {BOX + ALIENS[alien].box: True} if alien and ALIENS[alien].expansion else {}
    return {**losers, **box, ALIEN_OF + identity(game.players[seat].name): alien}


def without_aliens(game: NextGame) -> dict[str, object]:
    return {ALIEN_OF + identity(person.name): None for person in game.players}


def _ticked(game: NextGame, option: str, prefix: str, among: Iterable[str]) -> list[str]:
    before = _listed(game.options, option)
    return [name for name in among if game.options.get(prefix + name, name in before)]


def _played_lately(game: NextGame) -> list[str]:
    ids = {alien.name: name for name, alien in ALIENS.items()}
    return list(dict.fromkeys(ids[role] for roles in game.roles_lately[:LATELY] for role in roles if role in ids))


def options(game: NextGame) -> dict[str, Any]:
    """The roster's colours are those of the pieces, and the checklist asks who starts."""
    named, boxes = [seat.alien for seat in seats(game)], _ticked(game, "boxes", BOX, BOXES)
    kept = {name: value for name, value in game.options.items() if not name.startswith((ALIEN_OF, BOX, BAN))}
    chosen = {**SUGGESTED, "deal_aliens": 0 if any(named) else USUAL_DEAL, **kept}
    chosen.pop("first", None)
    if chosen.pop("played_lately", None) is not None:
        chosen["played_lately"] = _played_lately(game)
    return {
        **chosen,
        "colours": [person.colour for person in game.players],
        "aliens": None if chosen["deal_aliens"] else named,
        "boxes": boxes,
        "banned": _ticked(game, "banned", BAN, ALIENS),
        "hazards": bool(chosen.get("hazards")) and has_hazards(boxes),
        "one_of_each_alert": bool(chosen.get("one_of_each_alert")) and not chosen.get("first_game"),
        "checklist": True,
    }


def has_hazards(boxes: Iterable[str]) -> bool:
    return not HAZARD_BOXES.isdisjoint(boxes)


def summary(game: NextGame) -> Message:
    chosen = options(game)
    if chosen["deal_aliens"]:
        told = [tell("home.first-game" if chosen.get("first_game") else "home.dealt")]
    else:
        named = sum(map(bool, chosen["aliens"]))
        told = [tell("home.aliens", n=named) if named else tell("home.no-aliens")]
    if chosen["boxes"]:
        told.append(tell("home.expansions", n=len(chosen["boxes"])))
    told.append(tell(f"home.{chosen['depth'] if chosen['depth'] in ('light', 'encounters') else 'full'}"))
    return clauses([*told, tell("home.four-planets")] if chosen.get("planets") == 4 else told)


def listed(alien: Alien, warning: Message | None = None) -> Option:
    detail = verbatim(alien.expansion) if alien.expansion else tell(f"alert.{alien.alert}")
    return Option(alien.id, alien.title, warning, detail)


def _next() -> NextGame:
    return home.next_game("cosmic", screen(Role.TABLE).snapshot.roster, home.read_shelf())


@routes.get("/aliens/<int:seat>")
def aliens(seat: int) -> ResponseReturnValue:
    """The list goes on to the next player, so that a table's aliens take one tap each."""
    game = _next()
    if seat >= len(game.players):
        return DONE
    boxes = (BASE, *options(game)["boxes"])
    taken = {other.alien: other.person.name for number, other in enumerate(seats(game)) if number != seat}
    offered = [Option("", tell("no-power"))]
    for alien in sorted(ALIENS.values(), key=lambda alien: alien.box not in boxes):
        warning = tell("home.taken", name=taken[alien.id], alien=alien.title) if alien.id in taken else None
        offered.append(listed(alien, warning))
    then = f"/cosmic/aliens/{seat + 1}" if seat + 1 < len(game.players) else "/home/options"
    return screen().render("cosmic/next_alien.html", options=found(offered), draft=game, seat=seat, then=then)


@routes.get("/bans")
def bans() -> ResponseReturnValue:
    chosen = options(_next())
    owned = [listed(alien) for alien in ALIENS.values() if alien.box in (BASE, *chosen["boxes"])]
    return screen().render("cosmic/bans.html", options=found(owned), banned=chosen["banned"])
