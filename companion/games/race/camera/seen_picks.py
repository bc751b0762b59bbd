"""The picks that real action cards show, once they have been turned over."""

from collections.abc import Sequence

from companion.games.race.camera.faces import ACTION_CARDS
from companion.games.race.rules.actions import Action, possible_picks
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.prompts import pick_key, picking
from companion.games.race.rules.state import State
from companion.play.protocol import Sighting, Suggestion


def suggest(state: State, sightings: Sequence[Sighting]) -> dict[str, Suggestion]:
    """It depends on who has picked, which every screen shows, and never on what."""
    laid = [seen for seen in sightings if seen.live and seen.card in ACTION_CARDS and this_round(state, seen.came)]
    if not any(_surely_new(state, seen) for seen in laid):
        return {}
    found = {}
    waiting = [seat for seat in picking(state) if state.picks[seat] is None]
    for seat in waiting:
        cards = [seen for seen in laid if seen.seat == seat]
        pick = tuple(sorted((ACTION_CARDS[seen.card] for seen in cards), key=list(Action).index))
        # The owner of Psi-Crystal World turns over one card at a time.
        if pick in possible_picks(advanced=state.advanced and (seat != state.picks_last or state.shown is not None)):
            found[pick_key(state.round.number, seat, last=state.shown is not None)] = Suggestion(
                Pick(pick).id, cards[0]
            )
    # One card alone may have been dropped by a player who is still choosing.
    return found if len(found) >= min(2, len(waiting)) else {}


def this_round(state: State, then: State | None) -> bool:
    return then is not None and then.round.number == state.round.number


def _surely_new(state: State, seen: Sighting) -> bool:
    """The card of the round under way may merely have been seen late, unless it was also seen being taken back."""
    if seen.seat is None or not state.round.picks:
        return True
    return ACTION_CARDS[seen.card] not in state.round.picks[seen.seat].actions or this_round(state, seen.left)
