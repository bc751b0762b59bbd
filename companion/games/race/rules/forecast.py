"""What would come of answers that have not been given yet."""

from collections.abc import Mapping

from companion.games.race.cards.powers import Figure
from companion.games.race.rules import commands, ending, face_down, flow
from companion.games.race.rules.actions import Action, Phase
from companion.games.race.rules.empire import total
from companion.games.race.rules.entering import TableauIn
from companion.games.race.rules.phases import PLAY, foretell
from companion.games.race.rules.picks import bonus
from companion.games.race.rules.state import State
from companion.games.race.rules.turn import Turn
from companion.play.messages import Message, say


def totals(state: State, seen: Mapping[str, str]) -> tuple[int, ...]:
    """The scores once the open suggestions are accepted. `seen` has the camera's, by prompt key."""
    if not state.tracks_empires:
        for seat in state.seats if seen else ():
            state = TableauIn(seat, commands.seen_cards(seat, seen)).apply(state)
    elif not state.round_over:
        after = state.reached + 1
        ahead = flow.skip_to(face_down.blanked(state), after, seen) if seen else state
        return ending.totals(ahead.current.stages[after])
    return tuple(score.total for score in state.scores)


def hint(state: State, seat: int, action: Action) -> tuple[Message, Message | None]:
    """What a pick would give in the next round, and a word more about it."""
    if not state.tracks_empires:
        return bonus(action), None
    turn = Turn(state.current.following[seat], state.record.deck, (action,), variant=state.record.variant)
    if action.phase is Phase.DEVELOP:
        drawn = total(turn.empire.terms(Figure.DRAWN_AFTER_DEVELOPING))
        return foretell(turn, action.phase), say("race.draw-if-placing", n=drawn) if drawn else None
    (outcome,) = PLAY[action.phase]([turn])
    texts = [line.text for line in outcome.lines]
    if action.phase is Phase.EXPLORE:
        return texts[0], texts[1]
    if action.phase is Phase.SETTLE:
        return texts[-1], texts[0] if texts[1:] else None
    return outcome.headline, bonus(action)
