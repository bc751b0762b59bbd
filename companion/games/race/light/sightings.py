"""What the camera's cards suggest: the picks during the game, and the tableaus after it."""

from collections.abc import Mapping, Sequence

from companion.games.race.camera import seen_picks
from companion.games.race.cards.catalogue import all_sets
from companion.games.race.light import ending, entries
from companion.games.race.light.card_list import Named
from companion.games.race.light.entries import Topic
from companion.games.race.light.prompts import AS_SEEN, need_key, tableau_key
from companion.games.race.light.state import LightState
from companion.play.messages import say
from companion.play.protocol import Advice, Proposal, Sighting, Suggestion


def suggest(state: LightState, sightings: Sequence[Sighting]) -> Advice:
    if not state.scoring:
        return Advice(seen_picks.suggest(state, sightings))
    if ending.result(state):
        # The table is being cleared.
        sightings = [seen for seen in sightings if not seen.live]
    cards = all_sets(1)
    suggestions: dict[str, Suggestion] = {}
    proposals: list[Proposal] = []
    for seat, entry in enumerate(state.entries):
        known = {*entry.names, *entry.struck}
        # A title cannot tell two cards of one name apart, so a card is proposed by its name.
        there = {cards[seen.card].name: seen for seen in sightings if seen.seat == seat and seen.card in cards}
        for name, seen in there.items():
            if name not in known:
                fields = {"kind": "add-cards", "seat": seat, "cards": name}
                proposals.append(Proposal(say("race.proposal.add", card=name), fields, seen))
                suggestions[f"{tableau_key(seat)}/{seen.card}"] = Suggestion(seen.card, seen)
                suggestions[tableau_key(seat)] = Suggestion(AS_SEEN, seen)
        suggestions |= _goods(state, seat, there)
    return Advice(suggestions, tuple(proposals))


def _goods(state: LightState, seat: int, there: Mapping[str, Sighting]) -> dict[str, Suggestion]:
    """A picture may show a neighbour's world too, or only a part of the tableau."""
    entry, mix = state.entries[seat], state.mix
    worlds = [world.name for world in entries.worlds_for_goods(entries.tableau(entry, mix))]
    if not all(world in there for world in worlds):
        return {}
    goods = sum(there[world].has_good for world in worlds)
    return {
        need_key(seat, need): Suggestion(str(goods), there[need.card.name])
        for need in entries.needs(entry, mix)
        if need.topic is Topic.GOODS and need.given is None and need.card and need.card.name in there
    }


def accepted(seat: int, seen: Mapping[str, str]) -> list[Named]:
    """The cards that come into a tableau when it is taken as the camera sees it."""
    return [Named(all_sets(1)[card]) for key, card in seen.items() if key.startswith(f"{tableau_key(seat)}/")]


def face_up(state: LightState, seat: int | None) -> list[str]:
    if seat is None:
        return []
    actions = state.round.picks[seat].actions if state.round.picks else ()
    cards = entries.tableau(state.entries[seat], state.mix)
    return [*(card.id for card in cards), *(f"action-{action}" for action in actions)]
