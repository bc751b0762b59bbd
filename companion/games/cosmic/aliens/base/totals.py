"""Aliens that change the cards, the totals or who wins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, cards, deck, hands, reinforcements, subjects
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, card_choice, do, nothing
from companion.games.cosmic.rules.card_kinds import Card, negotiates
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Bonus, Stage, Trigger
from companion.games.cosmic.rules.events import Attacks, Ended, FleetLimit, KickedAttacks, Payout, ShipValue, Verdict
from companion.games.cosmic.rules.labels import card_id, card_name, signed, tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import WARP
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    asks_at_reveal,
    changes,
    counts_each,
    even_if_zapped,
    in_any_role,
    on,
    unanswered,
    use,
)
from companion.games.cosmic.rules.sides import Outcome, Side, victory_for
from companion.play.messages import player, text


def _subtract_ships(p: Position, me: Power, ships: ShipValue) -> ShipValue:
    opposing = ships.side is not me.side and ships.seat == p.encounter.opponent(me.seat)
    return ships if opposing else replace(ships, worth=-ships.worth)


def _lower_total_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if not (totals := verdict.totals):
        return verdict
    lower = Side.OFFENSE if totals[Side.OFFENSE] < totals[Side.DEFENSE] else Side.DEFENSE
    return replace(verdict, outcome=victory_for(lower))


ANTI_MATTER: Final = Alien(
    "Anti-Matter",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    gist=text("The lower total wins"),
    power=text("Between two attacks, low wins. Its ships and every ally’s are taken off the totals."),
    rules=(changes(ShipValue, _subtract_ships), changes(Verdict, _lower_total_wins)),
)


class ChosenAttack(Memory):
    value: int = 0


def _chosen_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or not verdict.cards:
        return None

    def turn_up(p: Position, added: int = 0) -> Position:
        return use(p, me).remember(ChosenAttack(value=added)).after(Trigger("discarded", me.seat, 3))

    def swap(p: Position, card: Card) -> Position:
        return turn_up(p.replacing_card(me.own_side, card))

    def choices(listed: Sequence[Card]) -> Iterator[Choice]:
        for card in listed:
            label, subject = tell("chosen.replace", card=card_name(card)), subjects.Card(card, tell("chosen.replacing"))
            yield Choice(f"replace:{card_id(card)}", label, do(swap, card), subject=subject)
        for card in listed:
            if isinstance(value := cards.fixed(p.encounter, card), int) and verdict.attacked(me.own_side):
                label, subject = tell("chosen.add", card=card_name(card)), subjects.Card(card, tell("chosen.adding"))
                yield Choice(f"add:{card_id(card)}", label, do(turn_up, value), subject=subject)

    question = me.ask(lambda: [Choice("neither", tell("chosen.neither"), turn_up), *choices(deck.ENCOUNTER_CARDS)])
    return replace(question, more=lambda: choices([*deck.other_attacks(p), *deck.special_cards(p)]))


def _add_chosen_attack(p: Position, me: Power, attacks: KickedAttacks) -> KickedAttacks:
    return KickedAttacks({**attacks.values, me.own_side: attacks.values[me.own_side] + p.recall(ChosenAttack).value})


CHOSEN: Final = Alien(
    "Chosen",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist=text("May try three new cards"),
    power=text(
        "After the reveal it may look at three cards from the deck, and swap one in for its card or add one to its"
        " attack."
    ),
    says={
        "ask.chosen": text("What does the Chosen take from the three cards?"),
        "chosen.replace": text("Replace its card: {card}"),
        "chosen.add": text("Add to its attack: {card}"),
        "chosen.neither": text("None of the three"),
        "chosen.adding": text("Add to its attack"),
        "chosen.replacing": text("Replace its card with"),
    },
    rules=(asks_at_reveal(_chosen_asks), changes(KickedAttacks, _add_chosen_attack)),
)


class FodderAttacks(Memory):
    total: int = 0


def _fodder_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    mine, theirs = verdict.cards.get(me.own_side), verdict.cards.get(me.own_side.other)
    if not isinstance(mine, int) or not isinstance(theirs, int) or theirs - mine < 2 or not hands.size(p, me.seat):
        return None
    spend = do(hands.spend, me.seat)

    def discard_as_fodder(p: Position, value: int) -> Position:
        return use(spend(p), me).remember(FodderAttacks(total=p.recall(FodderAttacks).total + value))

    def choices(values: Iterable[int]) -> list[Choice]:
        between = (value for value in values if mine < value < theirs)
        return [card_choice(value, do(discard_as_fodder, value), if_cancelled=spend) for value in between]

    question = me.ask(lambda: choices(deck.ATTACKS))
    return replace(question, more=lambda: choices(deck.other_attacks(p)), continues=me.used)


FODDER: Final = Alien(
    "Fodder",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist=text("Adds middling attacks"),
    power=text("It may add attacks from its hand that are higher than its own and lower than the opponent’s."),
    says={"ask.fodder": text("Which attacks does the Fodder add?")},
    rules=(asks_at_reveal(_fodder_asks), adds(lambda p, me: p.recall(FodderAttacks).total)),
)


def _gambler_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    def penalise(p: Position, seat: int) -> Position:
        n = board.committed(p, seat)
        return use(p, me).owing(Loss(seat, n, me.id, seat, exempt=(board.station(p, seat),) * n))

    choices = (
        Choice("lie", tell("gambler.lie"), do(penalise, me.seat)),
        Choice("truth", tell("gambler.truth"), do(penalise, p.encounter.opponent(me.seat))),
        # Its card goes under the deck.
        Choice("uncalled", tell("gambler.uncalled"), lambda p: cards.out_of_reach(use(p, me), me.own_side)),
    )
    return None if me.used or not verdict.cards else me.ask(lambda: choices)


GAMBLER: Final = Alien(
    "Gambler",
    "red",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    not_with=("sorcerer",),
    gist=text("May bluff about its card"),
    power=text(
        "It may bluff about its card. If the bluff is called, whoever was wrong loses as many ships again as they "
        "have in the encounter."
    ),
    says={
        "ask.gambler": text("Was the Gambler’s claim called?"),
        "gambler.lie": text("Called, and it was a lie"),
        "gambler.uncalled": text("Not called"),
        "gambler.truth": text("Called, and it was true"),
    },
    rules=(asks_at_reveal(_gambler_asks),),
    bluffs=True,
)


def _zap_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if p.encounter.zapped.get(me.seat) is not Stage.REVEAL:
        return verdict
    return replace(verdict.won_outright(me.own_side), sums=None)


HUMAN: Final = Alien(
    "Human",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    order=1,
    gist=text("Adds to its side’s total"),
    power=text("It adds 4 to its side. Zap it after the reveal and its side wins."),
    rules=(adds(lambda p, me: 4), changes(Verdict, _zap_wins, when=even_if_zapped)),
)


def _send_one(p: Position, me: Power, limit: FleetLimit) -> FleetLimit:
    return replace(limit, most=1) if limit.seat == me.seat else limit


def _pay_double(p: Position, me: Power, due: Payout) -> Payout:
    return replace(due, each=2 * due.each) if due.seat == me.seat else due


MACRON: Final = Alien(
    "Macron",
    "green",
    Role.MAIN_OR_ALLY,
    ("launch", "alliance", "reveal"),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    gist=text("Each ship counts four"),
    power=text("It sends a single ship. Each of its ships is worth four, and earns double compensation and rewards."),
    rules=(
        changes(FleetLimit, _send_one, when=in_any_role),
        counts_each(lambda p, me: 4),
        changes(Payout, _pay_double, when=even_if_zapped),
    ),
)


def _peace_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if negotiates(verdict.cards.get(me.own_side)) and verdict.attacked(me.own_side.other):
        return verdict.won_outright(me.own_side)
    return verdict


PACIFIST: Final = Alien(
    "Pacifist",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    order=1,
    gist=text("Its negotiate beats an attack"),
    power=text("It wins when it negotiates against an attack."),
    rules=(changes(Verdict, _peace_wins),),
)

RESERVE_LIMIT: Final = 6


def _reserve_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if not hands.size(p, me.seat) or not verdict.cards:
        return None
    spend = do(hands.spend, me.seat)

    def cancel(p: Position, bonus: Bonus) -> Position:
        return spend(
            p.with_encounter(
                replace(p.encounter, bonuses=tuple(other for other in p.encounter.bonuses if other != bonus))
            )
        )

    def attacks(values: Iterable[int]) -> Iterator[Choice]:
        # Zapped, it keeps the card.
        for side in (me.own_side, me.own_side.other):
            low = (value for value in values if value <= RESERVE_LIMIT)
            yield from (replace(reinforcements.choice(me.seat, side, value), if_cancelled=nothing) for value in low)

    def choices() -> Iterator[Choice]:
        for bonus in reversed(p.encounter.bonuses):
            if bonus.seat is not None and bonus.seat != me.seat:
                label = tell("reserve.cancel", player=player(bonus.seat), value=signed(bonus.value))
                late = tell("warn.too-late") if bonus.move < p.encounter.latest else None
                yield Choice("cancel", label, do(cancel, bonus), late)
                break
        yield from attacks(deck.ATTACKS)

    return replace(me.ask(choices), more=lambda: attacks(deck.other_attacks(p)))


RESERVE: Final = Alien(
    "Reserve",
    "green",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist=text("Low attacks reinforce"),
    power=text(
        "Its attacks up to 06 double as reinforcements, and its negotiates cancel other players’ reinforcements."
    ),
    says={
        "ask.reserve": text("Does the Reserve reinforce with an attack, or cancel a reinforcement?"),
        "reserve.cancel": text("Cancel {player}’s {value}"),
    },
    rules=(asks_at_reveal(_reserve_asks),),
)


def _triple(p: Position, me: Power, attacks: Attacks) -> Attacks:
    value = attacks.values[me.own_side]
    return Attacks({**attacks.values, me.own_side: value * 3 if value <= 10 else (value + 2) // 3})


TRIPLER: Final = Alien(
    "Tripler",
    "red",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    order=3,
    gist=text("Triples low attacks, cuts high"),
    power=text("Its attacks up to 10 are tripled. Higher ones are divided by three, rounding up."),
    rules=(changes(Attacks, _triple),),
)


def _multiply(p: Position, me: Power, ships: ShipValue) -> ShipValue:
    return replace(ships, multiplies=True) if ships.seat == me.seat else ships


VIRUS: Final = Alien(
    "Virus",
    "red",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    gist=text("Ships multiply its attack"),
    power=text("Its own ships multiply its attack instead of adding to it."),
    rules=(changes(ShipValue, _multiply),),
)


def _in_warp(p: Position, me: Power) -> int:
    """The offense acts first, and so before any ship is lost in the reveal."""
    late = unanswered(p, me, "lost") if me.side is Side.OFFENSE else []
    return max(0, sum(board.ships(p, seat, WARP) for seat in p.seats) - sum(loss.n for loss in late))


IN_WARP: Final = Count("warp", _in_warp, most=40)

WARPISH: Final = Alien(
    "Warpish",
    "red",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    gist=text("Adds the ships in the warp"),
    power=text("Every ship in the warp adds one to its attack."),
    says={"count.warp": text("How many ships are in the warp?")},
    rules=(needs(IN_WARP), adds(IN_WARP.value)),
)


def _gain_experience(p: Position, me: Power, ended: Ended) -> Position:
    setback = ended.outcome is Outcome.FAILED_DEAL or ended.outcome.defeats(me.own_side)
    gained = 2 if setback else 1
    if p.planets == 4:
        gained += 1
    return me.gain_tokens(p, gained)


WARRIOR: Final = Alien(
    "Warrior",
    "green",
    Role.MAIN,
    ("reveal", "resolution"),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    mandatory=True,
    keeps=(Tokens(lambda planets: 0),),
    gist=text("Adds its experience"),
    power=text("Each encounter as a main player earns it tokens, more for a defeat, and they add to its attacks."),
    rules=(adds(lambda p, me: me.tokens(p)), on(Ended, _gain_experience, when=even_if_zapped)),
)
