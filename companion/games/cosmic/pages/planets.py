"""Planets as they lie on a table: known by their colour and by the ships on them, and by no number."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.pages import controls
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, question
from companion.games.cosmic.pages.view import PlanetView, View
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.labels import signed, tell, unnumbered
from companion.play.messages import Message
from companion.play.protocol import Prompt
from companion.web.rendering.blocks import Player

# More planets than this, or more systems, are drawn small.
MOST_LARGE: Final = 10
MOST_LARGE_GROUPS: Final = 2


@dataclass(frozen=True, slots=True)
class Planet:
    id: str
    owner: Player
    ships: tuple[tuple[Player, int], ...]
    control: Control
    # What the suggestion does there, for each player whom it concerns.
    marks: tuple[tuple[Player, str], ...] = ()
    stacked: int | None = None
    target: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    title: Message | None
    owner: Player | None
    planets: tuple[Planet, ...]


@dataclass(frozen=True, slots=True)
class Map:
    groups: tuple[Group, ...]
    large: bool


def _planet(desk: Desk, owner: int, planet: PlanetView, control: Control) -> Planet:
    ships = tuple((desk.players[here.seat], here.n) for here in planet.ships)
    values = [value for stack in planet.stacks for value in stack.values]
    stacked = sum(values) if values else None
    return Planet(planet.id, desk.players[owner], ships, control, stacked=stacked, target=planet.target)


def everything(desk: Desk, view: View, control: Callable[[PlanetView], Control]) -> Map:
    groups = (
        Group(None, desk.players[host.seat], tuple(_planet(desk, host.seat, at, control(at)) for at in host.planets))
        for host in view.players
    )
    return Map(tuple(groups), large=False)


def system(desk: Desk, prompt: Prompt, owner: int) -> tuple[Planet, ...]:
    """A player's planets, each as the answer that names it."""
    options = {desk.planet_of(option): option for option in prompt.options}
    there = desk.with_planets.players[owner].planets
    return tuple(_planet(desk, owner, at, controls.answer(desk, prompt, options[at.id])) for at in there)


def asked(desk: Desk, prompt: Prompt, *, closes: bool) -> Map | None:
    """The planets that answer a question. For a player's ships, those are the colonies at home and abroad."""
    options = {planet: option for option in prompt.options if (planet := desk.planet_of(option))}
    if not options or prompt.kind == "destiny":
        return None
    mover = next((o.subject.seat for o in options.values() if isinstance(o.subject, subjects.Ship)), None)
    picked = Counter(question(prompt).picked)
    proposed = desk.proposed(prompt)
    marks = list(_marks(proposed.subject if proposed else None, picked))

    def drawn(owner: int, at: PlanetView) -> Planet:
        option = options.get(at.id)
        control = controls.answer(desk, prompt, option, closes=closes) if option else Control(unnumbered(at.name))
        planet = _planet(desk, owner, at, control)
        # Ships that have been picked are as good as gone.
        left = ((who, n - picked[at.id] if who.seat == mover else n) for who, n in planet.ships)
        ships = sorted((pair for pair in left if pair[1]), key=lambda pair: pair[0].seat != mover)
        own_marks = tuple((desk.players[seat], change) for place, seat, change in marks if place == at.id)
        return replace(planet, ships=tuple(ships), marks=own_marks)

    systems = [(host.seat, host.planets) for host in desk.with_planets.players]
    if mover is None:
        listed = ((owner, [at for at in planets if at.id in options]) for owner, planets in systems)
        groups = [Group(None, desk.players[owner], tuple(drawn(owner, at) for at in ats)) for owner, ats in listed]
    else:
        abroad = (
            drawn(owner, at)
            for owner, planets in systems
            for at in planets
            if owner != mover and (at.id in options or picked[at.id])
        )
        home = tuple(drawn(mover, at) for at in desk.with_planets.players[mover].planets)
        groups = [Group(tell("screen.at-home"), None, home), Group(tell("screen.abroad"), None, tuple(abroad))]
    return _sized(group for group in groups if group.planets)


def _sized(groups: Iterable[Group]) -> Map:
    kept = tuple(groups)
    return Map(kept, len(kept) <= MOST_LARGE_GROUPS and all(2 * len(group.planets) <= MOST_LARGE for group in kept))


def _marks(subject: object, picked: Counter[str]) -> Iterator[tuple[str, int, str]]:
    match subject:
        case subjects.Ships(seat, places, arriving):
            for place, n in (Counter(places) - picked).items():
                yield place, seat, signed(n if arriving else -n)
        case subjects.Picks(seat, places):
            for place, n in (Counter(places) - picked).items():
                yield place, seat, signed(-n)
        case subjects.Ship(seat, place, arriving):
            yield place, seat, signed(1 if arriving else -1)
        case subjects.Fleet(ships=ships):
            yield from _marks(ships, picked)
        case subjects.Deal(terms):
            for seat, planet in terms.colonies.items():
                yield planet, seat, "+"
