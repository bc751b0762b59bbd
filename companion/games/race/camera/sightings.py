"""What the camera's cards suggest."""

from collections.abc import Sequence

from companion.games.race.camera import seen_goods, seen_picks, seen_tableaus
from companion.games.race.camera.differences import of_this_deck
from companion.games.race.rules import commands as rules
from companion.games.race.rules import ending
from companion.games.race.rules.corrections import warning_for_adding
from companion.games.race.rules.record import Asked, Slot
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import How, Placement
from companion.games.race.rules.turn import PLACEMENTS, Given, Topic
from companion.play.messages import say
from companion.play.protocol import Advice, Correction, Option, Proposal, Sighting, Suggestion
from companion.play.refusals import Refusal


def suggest(state: State, sightings: Sequence[Sighting]) -> Advice:
    if ending.result(state):
        # The table is being cleared.
        sightings = [seen for seen in sightings if not seen.live]
    # Whose they are is for a person to say, in the check of the photo.
    sightings = [seen for seen in sightings if not seen.cut]
    if state.ending and not state.tracks_empires:
        return seen_tableaus.suggest(state, sightings)
    suggestions = seen_picks.suggest(state, sightings)
    if not state.tracks_empires:
        return Advice(suggestions)
    sightings = of_this_deck(state, sightings)
    proposals: list[Proposal] = []
    # A new card may bring a good or a power, so whatever follows is judged as if it had been accepted.
    imagined = state
    for seat in state.seats:
        placed, imagined = _placements(imagined, seat, [seen for seen in sightings if seen.seat == seat])
        suggestions |= placed.suggestions
        proposals += (each for each in placed.proposals if imagined is state or _can_be_accepted(state, each))
    for seat in state.seats:
        goods = seen_goods.advise(imagined, seat, sightings)
        suggestions |= goods.suggestions
        proposals += (proposal for proposal in goods.proposals if _can_be_accepted(state, proposal))
    return Advice(suggestions, tuple(proposals))


def _can_be_accepted(state: State, proposal: Proposal) -> bool:
    """One that builds on a suggestion waits until that has been accepted."""
    try:
        rules.apply(state, Correction(proposal.fields))
    except Refusal:
        return False
    return True


def _placements(state: State, seat: int, sightings: Sequence[Sighting]) -> tuple[Advice, State]:
    """A new card answers an open placement, or else joins one that it missed, or else is added as a correction."""
    catalogue = state.record.deck
    # Cards that have left the tableau count as known, since the picture may be older than their leaving.
    known = {card for played in state.record.played for stage in played.stages for card in stage[seat].tableau}
    known |= {card for phase in state.current.phases for card in phase.outcomes[seat].placements}
    new = {seen.card: seen for seen in sightings if seen.card in catalogue and seen.card not in known}
    suggestions: dict[str, Suggestion] = {}
    proposals: list[Proposal] = []
    spoken_for: set[Slot] = set()
    while new:
        free = (asked for asked in _unplaced(state, seat) if asked.slot not in spoken_for)
        fitting = [(asked, card) for asked in free for card in new if asked.question.choices.read(card)]
        if not fitting:
            break
        # Cards that could have been placed by the rules get first choice of the placements.
        asked, card = next((pair for pair in fitting if not _likeliest(*pair).warning), fitting[0])
        seen, choice, warning = new.pop(card), _way(asked, card, sightings), _likeliest(asked, card).warning
        spoken_for.add(asked.slot)
        # A neighbour's world may also have strayed into the picture, so a takeover is only ever proposed.
        if takeover := _takeover(asked, card):
            fields = {"kind": "change", "seat": seat, "question": asked.slot.key, "choice": takeover.id}
            text = say("race.proposal.takeover", card=catalogue[card].name, n=asked.slot.round)
            proposals.append(Proposal(text, fields, seen, takeover.warning))
        # Only a person may overrule a warning, so such a card is never left for Next to accept.
        elif asked.question.given or warning:
            fields = {"kind": "change", "seat": seat, "question": asked.slot.key, "choice": choice}
            text = say("race.proposal.missed", card=catalogue[card].name, n=asked.slot.round)
            proposals.append(Proposal(text, fields, seen, warning))
        else:
            suggestions[asked.slot.key] = Suggestion(choice, seen)
            state = state.with_answer(asked.slot, Given(asked.question.choices.read(choice)))
    for card, seen in new.items():
        fields = {"kind": "add-card", "seat": seat, "card": card, "good": seen.has_good and catalogue[card].holds_goods}
        warning = warning_for_adding(state, seat, catalogue[card])
        proposals.append(Proposal(say("race.proposal.add", card=catalogue[card].name), fields, seen, warning))
    return Advice(suggestions, tuple(proposals)), state


def _unplaced(state: State, seat: int) -> list[Asked]:
    own = (asked for asked in state.questions() if asked.slot.seat == seat)
    return sorted((asked for asked in own if asked.slot.topic in PLACEMENTS and _is_pass(asked)), key=_likelihood)


def _is_pass(asked: Asked) -> bool:
    subject = asked.question.subject
    return not (isinstance(subject, Placement) and subject.card)


def _takeover(asked: Asked, card: str) -> Option | None:
    ways = ((option, option.subject) for option in asked.question.options_with(None))
    return next(
        (o for o, way in ways if isinstance(way, Placement) and (way.card, way.how) == (card, How.TAKEOVER)), None
    )


def _way(asked: Asked, card: str, sightings: Sequence[Sighting]) -> str:
    """A card that can be given up for this world, such as Colony Ship, was if it has left the camera's view."""
    in_view = {seen.card for seen in sightings if seen.live}
    for option in asked.question.options_with(card) if card in in_view else ():
        way = option.subject
        if (
            isinstance(way, Placement)
            and way.card == card
            and way.owner is None
            and way.given_up
            and in_view.isdisjoint(way.given_up)
        ):
            return card if option.warning else option.id
    return card


def _likeliest(asked: Asked, card: str) -> Option:
    return next(option for option in asked.question.options_with(card) if option.id == card)


def _likelihood(asked: Asked) -> tuple[int, int]:
    """Open questions come first, in order. Then passes: the assumed before the spoken, the latest first."""
    given = asked.question.given
    if given is None:
        return (0 if asked.slot.topic is Topic.START_WORLD else 1), 0
    return (2 if given.assumed else 3), -asked.slot.round
