"""What the goods in view say about a seat's sale, its Consume plan and its windfalls, and where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.games.race.camera.seen_picks import this_round
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.moves import answer_label
from companion.games.race.rules.phases.consume import selling, stock
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.plans import best_plans, gains, is_whole, listed_plans
from companion.games.race.rules.record import Asked
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Consumption, Plan, Purchase, Sale, Subject, Windfalls
from companion.games.race.rules.turn import Given, Topic
from companion.play.messages import Message, say
from companion.play.protocol import Advice, Proposal, Sighting, Suggestion

_FILLING, _EMPTYING = {Topic.WINDFALL, Topic.GOOD}, {Topic.SALE, Topic.CONSUME, Topic.ATTACK, Topic.DEFENSE}


@dataclass(frozen=True, slots=True)
class _Goods:
    """One seat's worlds, as far as the camera can tell whether they hold a good."""

    worlds: dict[str, Sighting]
    # Those whose good has gone this round. They may have produced another since.
    emptied: frozenset[str]
    # Those that the record has given a good at some time this round, before Produce.
    stocked: frozenset[str]


# An answer, and the card that shows it.
_Seen = tuple[Subject, Sighting]


def advise(state: State, seat: int, sightings: Sequence[Sighting]) -> Advice:
    goods = _goods(state, seat, sightings)
    suggestions, proposals = {}, []
    readers = {Topic.SALE: _sale, Topic.CONSUME: _plan, Topic.WINDFALL: _windfall, Topic.GOOD: _purchase}
    for topic, read_off in readers.items():
        asked = _question(state, seat, topic)
        found = read_off(asked, goods) if asked else None
        if asked is None or found is None:
            continue
        subject, seen = found
        choice = asked.question.choices.spell(subject)
        if choice is None or (asked.question.given and asked.question.subject == subject):
            continue
        # Each answer changes the questions after it.
        state = state.with_answer(asked.slot, Given(subject))
        if not asked.question.given and any(option.subject == subject for option in asked.question.options):
            suggestions[asked.slot.key] = Suggestion(choice, seen)
        else:
            fields = {"kind": "change", "seat": seat, "question": asked.slot.key, "choice": choice}
            proposals.append(Proposal(_told(_question(state, seat, topic) or asked), fields, seen))
    return Advice(suggestions, (*proposals, *_differences(state, seat, goods)))


def is_current(state: State, seen: Sighting) -> bool:
    """A photo says nothing about the goods of a later round."""
    return seen.live or seen.came is None or this_round(state, seen.came)


def _goods(state: State, seat: int, sightings: Sequence[Sighting]) -> _Goods:
    current = (seen for seen in sightings if is_current(state, seen))
    worlds = {seen.card: seen for seen in current if seen.seat == seat and (seen.has_good or not seen.covered)}
    played = state.current
    at_first = played.stages[0][seat].goods
    emptied = (
        world
        for world, seen in worlds.items()
        if (this_round(state, seen.emptied) if seen.live else world in at_first and not seen.has_good)
    )
    stocked = (world for phase in played.phases for world in phase.turns[seat].empire.goods)
    return _Goods(worlds, frozenset(emptied), frozenset(stocked))


def _question(state: State, seat: int, topic: Topic) -> Asked | None:
    wanted = (state.round.number, seat, topic)
    return next((a for a in state.questions() if (a.slot.round, a.slot.seat, a.slot.topic) == wanted), None)


def _sale(asked: Asked, goods: _Goods) -> _Seen | None:
    empire = asked.turn.empire
    gone = [world for world in dict.fromkeys(empire.goods) if world in goods.emptied]
    # The sale comes first. Once more have gone, it was one that leaves a plan for the rest.
    sold = [world for world in gone if len(gone) == 1 or _plan_for(selling(empire, world), {*gone} - {world})]
    if not sold:
        return None
    world = next((world for world in sold if Sale(world) == asked.question.subject), sold[0])
    return Sale(world), goods.worlds[world]


def _plan(asked: Asked, goods: _Goods) -> _Seen | None:
    empire = stock(asked.turn)
    gone = [world for world in empire.goods if world in goods.emptied]
    plan = _standing(asked) if {*taken(_standing(asked))} == {*gone} else _plan_for(empire, {*gone})
    return (Consumption(plan), goods.worlds[gone[0]]) if plan and gone else None


def _standing(asked: Asked) -> Plan:
    subject = asked.question.subject
    return subject.plan if isinstance(subject, Consumption) else ()


def _plan_for(empire: Empire, worlds: set[str]) -> Plan | None:
    """The best whole plan that takes just these goods."""
    plans = (*listed_plans(empire), *best_plans(empire.with_goods(good for good in empire.goods if good in worlds)))
    fitting = (plan for plan in plans if {*taken(plan)} == worlds and is_whole(empire, plan))
    return max(fitting, key=lambda plan: gains(empire, plan), default=None)


def _windfall(asked: Asked, goods: _Goods) -> _Seen | None:
    empire = asked.turn.empire
    windfalls = (card.id for card in empire.cards if card.windfall and card.id not in empire.goods)
    filled = [world for world in windfalls if world in goods.worlds and goods.worlds[world].has_good]
    # A good that the record has consumed may simply not have been taken off yet.
    filled = [world for world in filled if world in goods.emptied or world not in goods.stocked]
    return (Windfalls(tuple(filled)), goods.worlds[filled[0]]) if filled else None


def _purchase(asked: Asked, goods: _Goods) -> _Seen | None:
    """A world that is still bare says nothing: its good may be yet to come."""
    offer = asked.question.subject
    seen = goods.worlds.get(offer.onto) if isinstance(offer, Purchase) else None
    if seen is None or not seen.has_good or (seen.card in goods.stocked and seen.card not in goods.emptied):
        return None
    return Purchase(seen.card, bought=True), seen


def _told(asked: Asked) -> Message:
    if asked.slot.topic is not Topic.CONSUME:
        return answer_label(asked)
    empire, gone = asked.turn.empire, taken(_standing(asked))
    worlds = tuple(empire.card(world).name for world in dict.fromkeys(empire.goods) if world in gone)
    return say("race.proposal.consumed", worlds=worlds, gain=answer_label(asked))


def _differences(state: State, seat: int, goods: _Goods) -> Iterator[Proposal]:
    """The real table may be ahead of the screen or behind it, so only what fits no moment of the round is wrong."""
    empire, moments = state.empires[seat], [stage[seat] for stage in state.current.stages]
    open_topics = {asked.slot.topic for asked in state.unanswered() if asked.slot.seat == seat}
    for card in empire.cards:
        seen = goods.worlds.get(card.id)
        if seen is None or not card.holds_goods or any((card.id in then.goods) == seen.has_good for then in moments):
            continue
        # Its player is part of the way through a choice that would explain it.
        if open_topics & (_FILLING if seen.has_good else _EMPTYING):
            continue
        text = say("race.proposal.good" if seen.has_good else "race.proposal.no-good", card=card.name)
        yield Proposal(text, {"kind": "good", "seat": seat, "card": card.id, "good": seen.has_good}, seen)
