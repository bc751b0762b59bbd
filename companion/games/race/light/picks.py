"""What can be picked for a round, with The Brink of War's card for a search or a prestige bonus."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from companion.games.race.rules.actions import Action, Actions, possible_picks
from companion.play.messages import Message, clauses, say


@dataclass(frozen=True, slots=True)
class Pick:
    actions: Actions
    # A search takes the place of an action.
    search: bool = False
    # The action that a prestige was spent on.
    boosted: Action | None = None
    # Entered with the table key, not by the player.
    by_table: bool = False

    @property
    def special(self) -> bool:
        return self.search or self.boosted is not None

    @property
    def id(self) -> str:
        return "+".join(["search"] * self.search + [f"prestige-{a}" if boost else a for a, boost in self.boosts])

    @property
    def boosts(self) -> list[tuple[Action, bool]]:
        """Of two Develops or two Settles, the first has the prestige bonus."""
        at = self.actions.index(self.boosted) if self.boosted else None
        return [(action, index == at) for index, action in enumerate(self.actions)]

    @property
    def labels(self) -> tuple[Message, ...]:
        named = (say("race.light.boosted", action=a.label) if boost else a.label for a, boost in self.boosts)
        return (*[say("race.light.search")] * self.search, *named)

    @property
    def label(self) -> Message:
        return clauses(self.labels)


@cache
def choices(*, advanced: bool, prestige: bool) -> Mapping[str, Pick]:
    picks = [Pick(actions) for actions in possible_picks(advanced=advanced)]
    if prestige:
        boosted = [Pick(pick.actions, boosted=action) for action in Action for pick in picks if action in pick.actions]
        beside: list[Actions] = [(action,) for action in Action] if advanced else [()]
        picks += [*(Pick(actions, search=True) for actions in beside), *boosted]
    return {pick.id: pick for pick in picks}
