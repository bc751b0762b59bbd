"""Dropping a running game to a lighter depth."""

from dataclasses import replace
from typing import Literal

from companion.games.race.rules import flow
from companion.games.race.rules.moves import Fields
from companion.games.race.rules.record import Record, Round
from companion.games.race.rules.state import Depth, State
from companion.play.messages import say
from companion.play.protocol import Step
from companion.play.refusals import Outdated


def lighter_than(depth: Depth) -> list[Depth]:
    depths = list(Depth)
    return depths[depths.index(depth) + 1 :]


class Lighten(Fields):
    """The players keep their cards and chips, with what the open phase suggests, as the screens show them."""

    kind: Literal["depth"]
    depth: Literal["reveal", "score"]

    def apply(self, state: State) -> State:
        depth = Depth(self.depth)
        if depth not in lighter_than(state.depth):
            raise Outdated("race.refusal.not-lighter")
        entered = state.entered
        if state.tracks_empires:
            # Goods and hands go on changing unseen, so they are asked for again if the result depends on them.
            tracked = flow.skip_to(state, state.reached + 1, {}).entries
            entered = tuple(replace(own.reopened(), last_tracked_prestige=own.prestige or 0) for own in tracked)
        over = depth is Depth.SCORE or state.ending is not None
        return replace(
            state,
            depth=depth,
            record=Record(state.record.edition, state.record.sets, (), (Round(state.round.number, state.round.picks),)),
            entered=entered,
            picks=tuple(None if over or seat == state.picks_last else pick for seat, pick in enumerate(state.picks)),
            shown=None,
            spent=tuple(filter(state.has_spent, state.seats)),
            goals_by=None,
            drafts=(),
            face_down=False,
            ending="end" if over else None,
            counted=(),
            earlier_scores=(),
        )

    def describe(self, before: State, after: State) -> Step:
        return Step(say(f"race.step.depth-{self.depth}"))
