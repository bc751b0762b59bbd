"""What a camera's sightings suggest: the destiny card, the encounter cards and reinforcements."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from companion.games.cosmic.camera import faces
from companion.games.cosmic.rules import board, deck, prompts
from companion.games.cosmic.rules.card_kinds import MORPH, NEGOTIATE
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.games.cosmic.rules.subjects import Topic
from companion.play.protocol import Advice, Sighting, Suggestion


def suggest(state: State, sightings: Sequence[Sighting]) -> Advice:
    if state.position.light or state.position.winners or state.revising:
        return Advice()
    sightings = [seen for seen in sightings if _is_new(state, seen)]
    found = (*_destiny(state.position, sightings), *_cards(state.position, sightings))
    found += tuple(_reinforcements(state.position, sightings))
    return Advice({prompts.key(state, Topic(kind, seat)): suggestion for kind, seat, suggestion in found})


def _is_new(state: State, seen: Sighting) -> bool:
    """The last encounter's cards may still be lying there, and the destiny discards always are."""
    then: State = seen.came or state
    ago = state.position.encounter.number - then.position.encounter.number
    if seen.seat is not None:
        return ago == 0
    if seen.card in faces.FACES.face_up(then, None):
        return False
    # The next destiny card is often turned up before the screen has been told how the encounter ended.
    early = ago == 1 and then.position.encounter.destiny is not None
    return _draws(state) == 0 if early else ago == 0 and _draws(state) == _draws(then)


def _draws(state: State) -> int:
    return sum(move.topic.kind == "destiny" for move in state.standing)


def _destiny(p: Position, sightings: Sequence[Sighting]) -> Iterator[tuple[str, int, Suggestion]]:
    choices = {f"destiny-{seated.colour}": f"player:{seat}" for seat, seated in enumerate(p.players)}
    choices |= {f"destiny-special-{special}": special for special in deck.SPECIALS} | {"destiny-wild": deck.WILD}
    seen = {seen.card: seen for seen in sightings if seen.seat is None and seen.card in choices}
    # Of two different cards in view there is no telling which was drawn last.
    if p.encounter.destiny is None and len(seen) == 1:
        ((card, sighting),) = seen.items()
        yield "destiny", p.encounter.offense, Suggestion(choices[card], sighting)


def _cards(p: Position, sightings: Sequence[Sighting]) -> Iterator[tuple[str, int, Suggestion]]:
    if p.encounter.defense is None or p.encounter.outcome:
        return
    choices = {f"attack-{value:02}": f"attack:{value}" for value in deck.ATTACKS} | {NEGOTIATE: NEGOTIATE, MORPH: MORPH}
    for side in Side:
        seat = p.encounter.main(side)
        seen = {seen.card: seen for seen in sightings if seen.seat == seat and seen.card in choices}
        if side not in p.encounter.cards and len(seen) == 1:
            ((card, sighting),) = seen.items()
            yield "encounter-card", seat, Suggestion(choices[card], sighting)


def _reinforcements(p: Position, sightings: Sequence[Sighting]) -> Iterator[tuple[str, int, Suggestion]]:
    """Each is suggested for its player's own side, until it has been entered."""
    if p.encounter.stage is not Stage.REVEAL:
        return
    entered = Counter((bonus.seat, bonus.value) for bonus in p.encounter.bonuses)
    for sighting in sightings:
        match = re.fullmatch(r"reinforcement-(\d)", sighting.card)
        if not match or sighting.seat is None or sighting.seat not in p.seats:
            continue
        side, value = board.side_of(p, sighting.seat), int(match[1])
        entered[sighting.seat, value] -= 1
        if side and value in deck.REINFORCEMENTS and entered[sighting.seat, value] < 0:
            yield "reinforce", sighting.seat, Suggestion(f"{side}:{value}", sighting)
