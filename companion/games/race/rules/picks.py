"""What can be picked for a round, with The Brink of War's card for a search or a prestige bonus."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from companion.games.race.rules.actions import REPEATABLE, Action, Actions, Phase, possible_picks
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Option


@dataclass(frozen=True, slots=True)
class Pick:
    actions: Actions
    # A search takes the place of an action.
    search: bool = False
    # The action that a prestige was spent on.
    boosted: Action | None = None
    # Entered with the table key, not by the player.
    by_table: bool = False
    # Of two Develops or two Settles, the second has the prestige bonus.
    boosts_second: bool = False

    @property
    def size(self) -> int:
        return len(self.actions) + self.search

    def boost_in(self, phase: Phase, *, again: bool) -> Action | None:
        """The action whose prestige bonus applies in this phase, or in its repeat."""
        return self.boosted if self.boosted and self.boosted.phase is phase and again == self.boosts_second else None

    @property
    def special(self) -> bool:
        return self.search or self.boosted is not None

    @property
    def id(self) -> str:
        named = [f"prestige-{action}" if boost else action for action, boost in self.boosts]
        return "+".join(["search", *named] if self.search else named)

    @property
    def boosts(self) -> list[tuple[Action, bool]]:
        at = self.actions.index(self.boosted) + self.boosts_second if self.boosted else None
        return [(action, index == at) for index, action in enumerate(self.actions)]

    @property
    def labels(self) -> tuple[Message, ...]:
        named = (say("race.light.boosted", action=a.label) if boost else a.label for a, boost in self.boosts)
        return (say("race.light.search"), *named) if self.search else tuple(named)

    @property
    def label(self) -> Message:
        return clauses(self.labels)

    @property
    def bonuses(self) -> Message:
        gains = [bonus(action, boosted=boosted) for action, boosted in self.boosts]
        return clauses([say("race.light.bonus.search"), *gains] if self.search else gains)


def bonus(action: Action, *, boosted: bool = False) -> Message:
    return say(f"race.light.boost.{action}" if boosted else f"race.light.bonus.{action}")


def _picks(*, advanced: bool, prestige: bool) -> list[Pick]:
    picks = [Pick(actions) for actions in possible_picks(advanced=advanced)]
    if prestige:
        boosted = [Pick(pick.actions, boosted=action) for action in Action for pick in picks if action in pick.actions]
        beside: list[Actions] = [(action,) for action in Action] if advanced else [()]
        picks += [*(Pick(actions, search=True) for actions in beside), *boosted]
        picks += [Pick((action, action), boosted=action, boosts_second=True) for action in REPEATABLE if advanced]
    return picks


def option(pick: Pick) -> Option:
    """On a keypad, OK is held once for prestige and twice for a search."""
    boosted_first = sorted(pick.actions, key=lambda action: action is not pick.boosted)
    keys = tuple(map(list(Action).index, boosted_first))
    shift = 2 if pick.search else 3 if pick.boosts_second else int(pick.special)
    return Option(pick.id, pick.label, keys=keys, shift=shift, subject=pick)


# By whether the game is advanced, and whether it has the prestige card.
_OPTIONS = {
    (advanced, prestige): tuple(map(option, _picks(advanced=advanced, prestige=prestige)))
    for advanced, prestige in product((False, True), repeat=2)
}


def options(*, advanced: bool, prestige: bool) -> tuple[Option, ...]:
    return _OPTIONS[advanced, prestige]


def choices(*, advanced: bool, prestige: bool) -> dict[str, Pick]:
    return {pick.id: pick for pick in _picks(advanced=advanced, prestige=prestige)}


def once_spent(options: Iterable[Option]) -> tuple[Option, ...]:
    return _warned(options, say("race.light.warning.spent"), lambda pick: pick.special)


def without_prestige(options: Iterable[Option]) -> tuple[Option, ...]:
    """A search costs none."""
    return _warned(options, say("race.warning.no-prestige"), lambda pick: pick.boosted is not None)


def _warned(options: Iterable[Option], warning: Message, applies: Callable[[Pick], bool]) -> tuple[Option, ...]:
    return tuple(
        replace(each, warning=warning) if isinstance(each.subject, Pick) and applies(each.subject) else each
        for each in options
    )


def completions(half: Pick) -> Iterator[Option]:
    """For the owner of Psi-Crystal World in the advanced game: the picks that hold the half already made."""
    for pick in _picks(advanced=True, prestige=True):
        rest = pick.boosts
        if (half.search and not pick.search) or not all(part in rest for part in half.boosts):
            continue
        for part in half.boosts:
            rest.remove(part)
        other = Pick((), search=True)
        for action, boosted in rest:
            other = Pick((action,), boosted=action if boosted else None)
        # The keys are those of the second half alone. Of two alike, they give the prestige bonus to the earlier phase.
        offered = replace(option(other), id=pick.id, label=pick.label, subject=pick)
        yield replace(offered, keys=(), shift=0) if pick.boosts_second else offered
