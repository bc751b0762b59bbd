"""From two cards to a winner, with the sum behind each total."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.cosmic.rules import board, cards, kickers, powers
from companion.games.cosmic.rules.card_kinds import MORPH, NEGOTIATE, RETREAT, SELF_DESTRUCT, Card
from companion.games.cosmic.rules.events import Attacks, Bonuses, Cards, KickedAttacks, ShipValue, Verdict
from companion.games.cosmic.rules.labels import card_name, kicker_name, tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.sides import Outcome, Side, Term, add_up, victory_for
from companion.play.messages import Message, player


def verdict(p: Position) -> Verdict:
    """Both cards must be face up, unless a power has done without them."""
    return p.derive(_verdict)


def _verdict(p: Position) -> Verdict:
    encounter, acting = p.encounter, powers.in_play(p)
    if encounter.decided:
        found = powers.consult(p, Verdict({}, encounter.decided, why=encounter.why), acting)
    elif SELF_DESTRUCT in encounter.kickers.values():
        found = Verdict({}, Outcome.BOTH_LOSE, why=kicker_name(SELF_DESTRUCT))
    else:
        found = powers.consult(p, _by_cards(p, acting), acting)
    return replace(found, outcome=encounter.overruled or found.outcome)


def _by_cards(p: Position, acting: Sequence[Power]) -> Verdict:
    shown = _kinds(p, acting)
    attacks = {side: card for side, card in shown.items() if isinstance(card, int)}
    if len(attacks) == len(Side):
        return _compare(p, acting, attacks)
    if attacks:
        saved = tuple(side for side in Side if shown[side] == RETREAT)
        return Verdict(shown, victory_for(next(iter(attacks))), saved=saved, shown=shown)
    # A retreat whose attack a power has disarmed has nothing to retreat from.
    shown = {side: NEGOTIATE if card == RETREAT else card for side, card in shown.items()}
    return Verdict(shown, Outcome.BOTH_LOSE if MORPH in shown.values() else Outcome.DEAL, shown=shown)


def _kinds(p: Position, acting: Sequence[Power]) -> dict[Side, Card]:
    """Emotion Control acts in its player's place in the timing order."""
    shown = Cards(cards.as_shown(p.encounter))
    if "emotion-control" not in p.encounter.artifacts:
        return powers.consult(p, shown, acting).cards
    timing = board.timing_order(p)
    played = (play.seat for play in p.encounter.plays.values() if play.card == "emotion-control")
    turn = max((timing.index(seat) for seat in played if seat is not None), default=len(timing))
    shown = powers.consult(p, shown, [me for me in acting if timing.index(me.seat) <= turn])
    calm = Cards({side: NEGOTIATE if isinstance(card, int) else card for side, card in shown.cards.items()})
    return powers.consult(p, calm, [me for me in acting if timing.index(me.seat) > turn]).cards


def _compare(p: Position, acting: Sequence[Power], printed: dict[Side, int]) -> Verdict:
    terms = {side: [Term(card_name(printed[side]), printed[side], spelt_out=True)] for side in Side}

    def values() -> dict[Side, int]:
        return {side: sum(term.value for term in terms[side]) for side in Side}

    def apply_powers(query: Attacks) -> None:
        for me, attacks in powers.changes(p, query, acting):
            for side, was in values().items():
                if (value := attacks.values[side]) != was:
                    text = tell("sum.becomes", alien=me.title, value=value)
                    terms[side].append(Term(text, value - was, True, me.seat, f"→ {value}", me.id))

    apply_powers(Attacks(printed))
    for side in Side:
        for owner, kicker, factor in kickers.on_attack(p.encounter, side):
            seat, short = p.encounter.main(owner), f"× {factor}".replace("-", "−")
            terms[side].append(Term(kicker_name(kicker), values()[side] * (factor - 1), True, seat, short))
    apply_powers(KickedAttacks(values()))
    final = values()
    sums = {side: (*terms[side], *_ships(p, acting, side, final[side]), *_bonuses(p, acting, side)) for side in Side}
    offense, defense = add_up(sums).values()
    outcome = Outcome.OFFENSE_WINS if offense > defense else Outcome.DEFENSE_WINS
    return Verdict(dict(final), outcome, sums, shown=dict(printed))


def _ships(p: Position, acting: Sequence[Power], side: Side, value: int) -> Iterator[Term]:
    for seat in board.members(p, side):
        count = ShipValue(seat, side, board.committed(p, seat, side))
        causes: list[Message] = []
        alien = None
        for me, changed in powers.changes(p, count, acting):
            count, alien = changed, me.id
            causes.append(me.title)
        text = tell("sum.times" if count.multiplies else "sum.ships", n=count.counted, player=player(seat))
        if causes:
            text = tell("sum.because", term=text, aliens=tuple(causes))
        if count.multiplies:
            yield Term(
                text, value * (count.counted - 1), spelt_out=True, seat=seat, short=f"× {count.counted}", alien=alien
            )
        else:
            yield Term(text, count.counted * count.worth, seat=seat, alien=alien)


def _bonuses(p: Position, acting: Sequence[Power], side: Side) -> Iterator[Term]:
    yield from powers.consult(p, Bonuses(side), acting).terms
    for bonus in p.encounter.bonuses:
        if bonus.side is side:
            text = tell("sum.added") if bonus.seat is None else tell("sum.reinforcement", player=player(bonus.seat))
            yield Term(text, bonus.value)
