"""What the camera's cards suggest for tableaus that are entered for the score."""

from collections.abc import Mapping, Sequence

from companion.games.race.camera.differences import holders
from companion.games.race.cards.catalogue import all_sets
from companion.games.race.rules import entries
from companion.games.race.rules.entries import Needed
from companion.games.race.rules.prompts import Finish, need_key, seen_card_key, tableau_key
from companion.games.race.rules.state import State
from companion.play.messages import say
from companion.play.protocol import Advice, Proposal, Sighting, Suggestion


def suggest(state: State, sightings: Sequence[Sighting]) -> Advice:
    cards = all_sets(1)
    suggestions: dict[str, Suggestion] = {}
    proposals: list[Proposal] = []
    for seat, entry in enumerate(state.entries):
        known = {*entry.names, *entry.struck}
        # A title cannot tell two cards of one name apart, so a card is proposed by its name.
        there = {cards[seen.card].name: seen for seen in sightings if seen.seat == seat and seen.card in cards}
        for name, seen in there.items():
            if name not in known and not holders(state, seat, cards[seen.card]):
                fields = {"kind": "add-cards", "seat": seat, "cards": name}
                proposals.append(Proposal(say("race.proposal.add", card=name), fields, seen))
                suggestions[seen_card_key(seat, seen.card)] = Suggestion(seen.card, seen)
                suggestions[tableau_key(seat)] = Suggestion(Finish.AS_SEEN, seen)
        suggestions |= _goods(state, seat, there)
    return Advice(suggestions, tuple(proposals))


def _goods(state: State, seat: int, there: Mapping[str, Sighting]) -> dict[str, Suggestion]:
    """A picture may show a neighbour's world too, or only a part of the tableau."""
    entry, mix = state.entries[seat], state.mix
    worlds = [world.name for world in entries.worlds_for_goods(entries.tableau(entry, mix))]
    if not all(world in there for world in worlds):
        return {}
    goods = sum(there[world].has_good for world in worlds)
    return {
        need_key(seat, need): Suggestion(str(goods), there[need.card.name])
        for need in entries.needs(entry, mix)
        if need.topic is Needed.GOODS and need.given is None and need.card and need.card.name in there
    }
