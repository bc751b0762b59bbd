"""What can be picked for a round, with The Brink of War's card for a search or a prestige bonus."""

from dataclasses import dataclass

from companion.games.race.rules.actions import Action, Actions, possible_picks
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

    @property
    def special(self) -> bool:
        return self.search or self.boosted is not None

    @property
    def id(self) -> str:
        named = [f"prestige-{action}" if boost else action for action, boost in self.boosts]
        return "+".join(["search", *named] if self.search else named)

    @property
    def boosts(self) -> list[tuple[Action, bool]]:
        """Of two Develops or two Settles, the first has the prestige bonus."""
        at = self.actions.index(self.boosted) if self.boosted else None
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


def choices(*, advanced: bool, prestige: bool) -> dict[str, Pick]:
    picks = [Pick(actions) for actions in possible_picks(advanced=advanced)]
    if prestige:
        boosted = [Pick(pick.actions, boosted=action) for action in Action for pick in picks if action in pick.actions]
        beside: list[Actions] = [(action,) for action in Action] if advanced else [()]
        picks += [*(Pick(actions, search=True) for actions in beside), *boosted]
    return {pick.id: pick for pick in picks}


def option(pick: Pick, *, spent: bool) -> Option:
    """`spent` says that the prestige card has been played. A keypad has no key for that card."""
    if pick.special:
        return Option(pick.id, pick.label, say("race.light.warning.spent") if spent else None, subject=pick)
    return Option(pick.id, pick.label, keys=tuple(map(list(Action).index, pick.actions)), subject=pick)
