"""A phone without a seat: it says whose it is, or waits for its player's next game."""

from dataclasses import dataclass

from companion.play.messages import Message
from companion.table.names import identity
from companion.table.roster import Person
from companion.web.rendering import results
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.serving import access
from companion.web.site import site

MOST_REGULARS = 6


@dataclass(frozen=True, slots=True)
class Names:
    table: str
    # Whose phone this is already.
    own: Person | None
    own_is_here: bool
    # Each with whether they have a phone.
    others: tuple[tuple[Person, bool], ...]
    regulars: tuple[str, ...]
    ousted: bool


@dataclass(frozen=True, slots=True)
class Waiting:
    own: Person
    here: bool
    # The game that the others are playing.
    game: Message | None
    others: tuple[Person, ...]


def sits_out(screen: Screen) -> bool:
    """Whether this seat's player is no longer among those who are here."""
    snapshot, seat = screen.snapshot, screen.viewer.seat
    return seat is not None and snapshot.roster.find(snapshot.players[seat]) is None


def page(screen: Screen) -> Region:
    snapshot = screen.snapshot
    roster, running, keyring = snapshot.roster, snapshot.running_game, snapshot.keyring
    people = [*(running.people if running else ()), *(p for p in roster.here if snapshot.seat_of(p.name) is None)]
    holder = keyring.player(access.player_key(snapshot))
    own = next((person for person in (*people, *roster.away) if identity(person.name) == holder), None)
    if own and keyring.player(screen.viewer.key):
        game = results.title(running.record) if running and not running.result else None
        others = tuple(person for person in roster.here if person != own)
        return Region("content", "join/waiting.html", Waiting(own, own in roster.here, game, others))
    names = Names(
        table=site().name,
        own=own,
        own_is_here=bool(own and roster.find(own.name)),
        others=tuple((person, keyring.of(person.name) is not None) for person in people if person != own),
        regulars=tuple(p.name for p in roster.away if p != own and snapshot.seat_of(p.name) is None)[:MOST_REGULARS],
        ousted=access.ousted(snapshot, screen.viewer),
    )
    return Region("content", "join/names.html", names)
