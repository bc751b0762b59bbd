"""What Develop and Settle have in common."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from companion.games.race.cards.facts import Card, Special
from companion.games.race.rules.empire import Term, total
from companion.games.race.rules.subjects import PASS, How, Placement
from companion.games.race.rules.turn import NONE, Line, Offer, Turn, summed, too_few
from companion.play.messages import Message, say
from companion.play.protocol import Option

# With the pass, two rows on a tablet: about as many as the eye takes in.
SHORTLIST = 11


def price(cost: int, discounts: Iterable[Term]) -> int:
    return max(0, cost - total(discounts))


def paying(cards: int) -> Message:
    return say("race.pay", n=cards) if cards else say("race.pay-nothing")


def payment(card: Card, discounts: Sequence[Term]) -> Line:
    text = paying(price(card.cost, discounts))
    if not discounts:
        return Line(text)
    return Line(text, (say("race.cost", n=card.cost), *less(text, discounts).why))


def less(text: Message, discounts: Iterable[Term]) -> Line:
    return summed(text, [(source, -amount) for source, amount in discounts])


def shortfall(hand: int, pay: int) -> Message | None:
    """The placed card leaves the hand too."""
    return too_few(pay + 1, hand)


def own_prestige(turn: Turn, card: Card) -> list[Term]:
    """Before The Brink of War, the symbol on a card means nothing."""
    return [(card.name, 1)] if turn.variant.prestige and Special.PRESTIGE in card.special else []


def saving(savers: Sequence[tuple[Card, object]], pay: int) -> list[Line]:
    """A line for the paid card that goes under Galactic Scavengers, if one does."""
    return [Line(say("race.save", world=card.name)) for card, _ in savers[:pay]]


def held_elsewhere(turns: Sequence[Turn]) -> list[Counter[str]]:
    """For each seat, the cards that the others have."""
    held = [turn.held for turn in turns]
    return [Counter(card for theirs in held if theirs is not own for card in theirs) for own in held]


def no_copy_left(card: Card, elsewhere: Counter[str]) -> Message | None:
    return say("race.warning.no-copy-left") if elsewhere.get(card.id, 0) >= card.copies else None


def listed(nothing: Message, offers: Iterable[Offer], elsewhere: Counter[str]) -> tuple[Option, ...]:
    """A pass, then the likeliest few; then by name what else can be afforded, and last what cannot."""
    possible, doubtful = [], []
    for card, option, appeal in offers:
        takeover = isinstance(option.subject, Placement) and option.subject.how is How.TAKEOVER
        if not takeover and (warning := no_copy_left(card, elsewhere)):
            doubtful.append(replace(option, warning=warning))
        elif option.warning:
            doubtful.append(option)
        else:
            # A card of which two copies are still about is twice as likely to be in hand.
            possible.append((appeal + card.copies - elsewhere.get(card.id, 0), option))
    ranked = [option for _, option in sorted(possible, key=lambda found: -found[0])]
    by_name = attrgetter("id")
    return (
        Option(NONE, nothing, subject=PASS),
        *ranked[:SHORTLIST],
        *sorted(ranked[SHORTLIST:], key=by_name),
        *sorted(doubtful, key=by_name),
    )
