"""An alien as a card on the screen. Its emblem is generated from its name."""

from dataclasses import dataclass
from hashlib import sha256
from math import cos, sin, tau

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules.draft import ALERTS
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, clauses

ORBIT = 44


@dataclass(frozen=True, slots=True)
class Emblem:
    letters: str
    # The centre and radius of each, in a square of side 100 around the origin.
    moons: tuple[tuple[float, float, float], ...]


@dataclass(frozen=True, slots=True)
class Portrait:
    id: str
    name: str
    # It is the version from the alternate timeline.
    alternate: bool
    emblem: Emblem
    # From 1 to 3.
    difficulty: int
    alert: Message
    gist: Message
    power: Message
    when: Message
    setup: Message | None
    # Its texts are not translated.
    english: bool


def emblem(name: str) -> Emblem:
    """Each moon keeps to its own arc of the orbit, so that none hides another."""
    count, turn, *dice = sha256(name.encode()).digest()
    n = 2 + count % 3
    angles = (tau * (turn / 256 + (moon + dice[moon] / 400) / n) for moon in range(n))
    moons = (
        (round(ORBIT * cos(angle), 1), round(ORBIT * sin(angle), 1), 3 + dice[-1 - moon] % 6 / 2)
        for moon, angle in enumerate(angles)
    )
    return Emblem(name.removeprefix("The ")[:2], tuple(moons))


def portrait(name: str) -> Portrait:
    alien = ALIENS[name]
    plain, _, version = alien.name.partition(" (")
    when = [tell(f"role.{alien.role}"), *(tell(f"phase.{phase}") for phase in alien.phases)]
    return Portrait(
        name,
        plain,
        bool(version),
        emblem(alien.name),
        ALERTS.index(alien.alert) + 1,
        tell(f"alert.{alien.alert}"),
        alien.brief,
        alien.summary,
        clauses([*when, tell("set-up.always")] if alien.mandatory else when),
        alien.preparation,
        alien.expansion is not None,
    )
