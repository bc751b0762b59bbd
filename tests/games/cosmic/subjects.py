"""Checks that a step did what its option's subject said, and that a changed past keeps what the answers meant."""

from collections import Counter

from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import board, history, subjects
from companion.games.cosmic.rules.places import is_planet
from companion.play.protocol import Answer


def check_subjects(before, command, after):
    if after.position.encounter.number != before.position.encounter.number:
        return
    if not after.position.tracked or before.laid:
        return
    if after.rewritten != before.rewritten:
        for move in after.standing:
            check_replayed(after, move)
    elif isinstance(command, Answer) and len(after.standing) == len(before.standing) + 1:
        prompt = next(prompt for prompt in COSMIC.prompts(before) if prompt.key == command.key)
        if option := prompt.option(command.choice):
            assert after.standing[-1].subject == option.subject
            check_effect(before.position, prompt.subject.topic, option.subject, after.position)


def check_replayed(state, move):
    if move.number in history.cancelled(state.moves) or not isinstance(move.subject, subjects.Ships | subjects.Fleet):
        return
    later = state.standing[state.standing.index(move) + 1 :]
    after = history.position_before(state, later[0].number) if later else state.position
    check_effect(history.position_before(state, move.number), move.topic, move.subject, after)


def planets_changed(before, after, seat):
    """What each planet gained, and what each lost."""
    was, now = (Counter(board.colonies(p, seat)) for p in (before, after))
    return now - was, was - now


def check_effect(before, topic, subject, after):
    match subject:
        case subjects.Fleet(side, size, ships):
            assert after.encounter.fleets[ships.seat].side is side
            if before.encounter.defense is not None:
                assert planets_changed(before, after, ships.seat)[1] == Counter(filter(is_planet, ships.places))
            origin = after.encounter.fleets[ships.seat].origin
            assert not size or origin[-len(ships.places) :] == ships.places
        case subjects.Ships(seat, places, arriving):
            gained, lost = planets_changed(before, after, seat)
            assert (gained if arriving else lost) == Counter(place for place in places if is_planet(place))
        case subjects.Ship(seat, place, arriving=True):
            assert board.ships(after, seat, place) == board.ships(before, seat, place) + 1
        case subjects.Planet(planet) if topic.kind == "found":
            promised = [debt.planet for debt in after.encounter.debts if debt.kind == "founding"]
            assert planet in promised or planet in [trigger.planet for trigger in after.encounter.triggers]
        case subjects.Planet(planet) if not topic.alien:
            assert after.encounter.target == planet
        case subjects.Player(seat) if topic.kind in ("destiny", "defense") and seat != before.encounter.offense:
            assert after.encounter.defense == seat
        case subjects.Card(card) if not topic.alien:
            assert after.encounter.cards[board.side_of(before, topic.seat)] == card
        case subjects.Reinforcement(side, value):
            assert (after.encounter.bonuses[-1].side, after.encounter.bonuses[-1].value) == (side, value)
        case subjects.Deal(terms):
            for part in ("colonies", "gives", "frees"):
                assert getattr(terms, part).items() <= getattr(after.encounter.terms, part).items()
