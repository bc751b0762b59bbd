"""From two cards to a winner, with the sum behind each total."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.events import Attacks, Bonuses, ShipValue, Verdict
from companion.games.cosmic.rules.labels import card_name, tell
from companion.games.cosmic.rules.position import (
    MORPH,
    NEGOTIATE,
    Card,
    Encounter,
    Outcome,
    Position,
    Side,
    Term,
    add_up,
    victory_for,
)
from companion.games.cosmic.rules.power import Power
from companion.play.messages import Message, player


def verdict(p: Position) -> Verdict:
    """Both cards must be face up."""
    acting = powers.in_play(p)
    cards = _cards(p.encounter)
    attacks = {side: card for side, card in cards.items() if isinstance(card, int)}
    if len(attacks) == len(Side):
        found = _compare(p, acting, attacks)
    elif attacks:
        found = Verdict(cards, victory_for(next(iter(attacks))))
    else:
        found = Verdict(cards, Outcome.BOTH_LOSE if MORPH in cards.values() else Outcome.DEAL)
    found = powers.consult(p, found, acting)
    return replace(found, outcome=p.encounter.overruled or found.outcome)


def _cards(encounter: Encounter) -> dict[Side, Card]:
    # A morph copies the card as printed, and keeps that value if the original is then replaced.
    cards = _morph({**_morph(encounter.cards), **encounter.replacements})
    if "emotion-control" in encounter.artifacts:
        return {side: NEGOTIATE if isinstance(card, int) else card for side, card in cards.items()}
    return cards


def _morph(cards: dict[Side, Card]) -> dict[Side, Card]:
    return {side: cards[side.other] if cards[side] == MORPH else cards[side] for side in Side}


def _compare(p: Position, acting: Sequence[Power], printed: dict[Side, int]) -> Verdict:
    values = printed
    terms = {side: [Term(card_name(printed[side]), printed[side], spelt_out=True)] for side in Side}
    for me, attacks in powers.changes(p, Attacks(printed), acting):
        for side, value in attacks.values.items():
            if value != values[side]:
                text = tell("sum.becomes", alien=me.title, value=value)
                terms[side].append(
                    Term(text, value - values[side], spelt_out=True, seat=me.seat, short=f"→ {value}", alien=me.id)
                )
        values = attacks.values
    sums = {side: (*terms[side], *_ships(p, acting, side, values[side]), *_bonuses(p, acting, side)) for side in Side}
    offense, defense = add_up(sums).values()
    return Verdict(dict(values), Outcome.OFFENSE_WINS if offense > defense else Outcome.DEFENSE_WINS, sums)


def _ships(p: Position, acting: Sequence[Power], side: Side, value: int) -> Iterator[Term]:
    for seat in board.members(p, side):
        count = ShipValue(seat, board.committed(p, seat))
        causes: list[Message] = []
        alien = None
        for me, changed in powers.changes(p, count, acting):
            count, alien = changed, me.id
            causes.append(me.title)
        text = tell("sum.times" if count.multiplies else "sum.ships", n=count.ships, player=player(seat))
        if causes:
            text = tell("sum.because", term=text, aliens=tuple(causes))
        if count.multiplies:
            yield Term(
                text, value * (count.ships - 1), spelt_out=True, seat=seat, short=f"× {count.ships}", alien=alien
            )
        else:
            yield Term(text, count.ships * count.worth, seat=seat, alien=alien)


def _bonuses(p: Position, acting: Sequence[Power], side: Side) -> Iterator[Term]:
    yield from powers.consult(p, Bonuses(side), acting).terms
    for bonus in p.encounter.bonuses:
        if bonus.side is side:
            text = tell("sum.added") if bonus.seat is None else tell("sum.reinforcement", player=player(bonus.seat))
            yield Term(text, bonus.value)
