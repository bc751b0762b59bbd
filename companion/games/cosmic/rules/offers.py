"""Questions that several powers share, and the moments at which they are put."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.games.cosmic.rules import board, deck, hands, subjects
from companion.games.cosmic.rules.alien import Alien
from companion.games.cosmic.rules.asks import (
    Ask,
    Choice,
    Choices,
    Effect,
    card_choice,
    do,
    each_player,
    each_ship,
    shorthand,
)
from companion.games.cosmic.rules.card_kinds import Card
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Casualties, Counting, Opportunity, Winners, WinTime
from companion.games.cosmic.rules.labels import card_id, card_name, ships_from, side_name, signed, tell
from companion.games.cosmic.rules.owed import Founding, Loss
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import Power, Rule, changes, in_any_role, use
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, player


def before_launch(p: Position) -> bool:
    """Destiny is settled, and no ship has been launched."""
    launched = p.encounter.fleets.get(p.encounter.offense)
    return p.encounter.stage is Stage.LAUNCH and not (launched and launched.origin)


def after_destiny(p: Position) -> bool:
    """The same with a defense: the offense is not resettling."""
    return before_launch(p) and p.encounter.defense is not None


def before_invites(p: Position) -> bool:
    encounter = p.encounter
    return encounter.stage is Stage.ALLIANCE and not encounter.invited and len(encounter.fleets) <= 1


def in_planning(p: Position, me: Power) -> bool:
    """The power has not been used, and the alliances are formed."""
    return p.encounter.stage is Stage.PLANNING and not me.used


def before_cards(p: Position, me: Power) -> bool:
    return in_planning(p, me) and not p.encounter.cards


def is_rewound(p: Position) -> bool:
    return any(trigger.kind == "rewound" for trigger in p.encounter.triggers)


def after_alliances(p: Position) -> bool:
    """This moment lies before planning, so it does not come again when play goes back to the start of that."""
    return p.encounter.stage is Stage.PLANNING and not p.encounter.cards and not is_rewound(p)


def because(me: Power) -> Message:
    return tell("why.power", alien=me.title)


def using(me: Power, choice: str, label: Message, effect: Effect, subject: subjects.Subject | None = None) -> Choice:
    return Choice(choice, label, lambda p: effect(use(p, me)), subject=subject)


def simply(me: Power, label: Message, effect: Effect, subject: subjects.Subject | None = None) -> Ask:
    """A power with one way to use it."""
    return me.offer("use", lambda: [using(me, "use", label, effect, subject)])


def numbers(
    unit: str, values: Iterable[int], label: Callable[[int], Message], rule: Callable[[Position, int], Position]
) -> list[Choice]:
    return [Choice(f"{unit}:{n}", label(n), do(rule, n), subject=subjects.Number(n)) for n in values]


def each_side(
    sides: Iterable[Side], label: Callable[[Side], Message], rule: Callable[[Position, Side], Position]
) -> list[Choice]:
    return [Choice(side.value, label(side), do(rule, side)) for side in sides]


def pick_card(
    me: Power, cards: Sequence[Card], rare: Sequence[Card], play: Callable[[Position, Card], Position], *others: Choice
) -> Ask:
    def choices(listed: Iterable[Card]) -> list[Choice]:
        return [card_choice(card, do(play, card)) for card in listed]

    return replace(me.offer("card", lambda: [*choices(cards), *others]), more=lambda: choices(rare))


def spending(me: Power, question: Ask) -> Ask:
    """Each answer plays a card from the hand, which stays spent if the power is then zapped."""

    def spent(choices: Choices) -> Choices:
        return lambda: [replace(choice, if_cancelled=do(hands.spend, me.seat)) for choice in choices()]

    return replace(question, choices=spent(question.choices), more=spent(question.more) if question.more else None)


def replace_card(
    p: Position,
    me: Power,
    sides: Sequence[Side],
    then: Callable[[Position, Side, Card], Position],
    *others: Choice,
    objection: Callable[[Card], Message | None] = lambda card: None,
) -> Ask:
    """Put any encounter card in the place of one that was shown. If there are two, its side is asked for first."""
    picked = [side for side in sides if side in drafted(p, me)]
    if len(sides) > 1 and not picked:
        which = each_side(
            sides, lambda side: tell("offer.replacing", side=side_name(side)), lambda p, side: draft(p, me, side)
        )
        return me.offer("card", lambda: [*others, *which])

    def put_in(p: Position, side: Side, card: Card) -> Position:
        return then(draft(p, me).replacing_card(side, card), side, card)

    def choices(cards: Sequence[Card]) -> Iterator[Choice]:
        for side in picked or sides:
            purpose = tell("offer.replacing", side=side_name(side))
            for card in cards:
                label, subject = (
                    tell("step.table", subject=purpose, answer=card_name(card)),
                    subjects.Card(card, purpose),
                )
                yield Choice(f"{side}:{card_id(card)}", label, do(put_in, side, card), objection(card), subject=subject)

    question = me.offer(
        "card",
        lambda: [*([start_again(me)] if picked else others), *choices(deck.ENCOUNTER_CARDS)],
        drafting=bool(picked),
    )
    return replace(question, more=lambda: choices(deck.other_cards(p)))


def extra_card(p: Position, me: Power, ask: Callable[[], Ask]) -> Ask | None:
    """A card that is laid beside the encounter cards. It is entered with them, or once they are face up."""
    if me.used or p.encounter.stage not in (Stage.PLANNING, Stage.REVEAL) or p.encounter.decided:
        return None
    return replace(ask(), standing=p.encounter.stage is Stage.PLANNING)


def reply(me: Power, seat: int, given_in: Effect, refused: Effect) -> Ask:
    """The power makes a demand of a player."""
    choices = (
        using(me, "agreed", tell("gives-in", player=player(seat)), given_in),
        using(me, "refused", tell("refuses", player=player(seat)), refused),
    )
    return me.offer("reply", lambda: choices)


def either_way(me: Power, n: int, rule: Callable[[Position, int], Position]) -> list[Choice]:
    """Move the side's total up or down by `n`. The rule is given 1 or -1."""
    return [
        Choice(name, tell("reinforce", side=side_name(me.own_side), value=signed(sign * n)), do(rule, sign))
        for name, sign in (("add", 1), ("subtract", -1))
    ]


def asks_before_loss(question: Callable[[Position, Power, int], Ask | None]) -> Rule:
    """Put while the power's player is about to lose that many ships, in the encounter or outside it."""

    def ask(p: Position, me: Power, now: Opportunity) -> Ask | None:
        owed = (debt.n for debt in p.encounter.debts if isinstance(debt, Loss) and debt.seat == me.seat)
        n = next(owed, 0)
        if not n and now.verdict and me.side:
            beaten = now.verdict.outcome.defeats(me.side) and me.side not in now.verdict.saved
            ships = (board.station(p, me.seat),) * board.committed(p, me.seat) if beaten else ()
            n = len(me.consult(p, Casualties(me.seat, me.side, now.verdict, ships)).places)
        return question(p, me, n) if n else None

    return Rule(Opportunity, ask, in_any_role)


class Drafts(Memory):
    """What has been picked so far for a power that takes several taps, by alien."""

    picks: Mapping[str, tuple[str, ...]] = {}


def drafted(p: Position, me: Power) -> tuple[str, ...]:
    return p.recall(Drafts).picks.get(me.id, ())


def draft(p: Position, me: Power, *picks: str) -> Position:
    return p.remember(Drafts(picks={**p.recall(Drafts).picks, me.id: picks}))


def start_again(me: Power) -> Choice:
    return Choice("clear", tell("clear"), do(draft, me))


def pick_ships(
    p: Position,
    me: Power,
    seat: int,
    stock: Mapping[str, int],
    sizes: range,
    send: Callable[[Position, tuple[str, ...]], Position],
) -> Ask:
    """Some number of a player's ships: all at once from the fullest places, or one by one."""
    picks = tuple((Counter(drafted(p, me)) & Counter(stock)).elements())
    left, most = Counter(stock) - Counter(picks), min(sizes[-1], sum(stock.values()))

    def finish(p: Position, ships: subjects.Picks) -> Position:
        return send(draft(p, me), ships.places)

    def pick(p: Position, place: str) -> Position:
        places = (*picks, place)
        return draft(p, me, *places) if len(places) < most else send(draft(p, me), places)

    def fits(n: int, meant: subjects.Picks) -> bool:
        return len(meant.places) == n and Counter(meant.places) <= Counter(stock)

    def choices() -> Iterator[Choice]:
        for n in range(max(len(picks), min(sizes[0], most)), most + 1):
            ships = subjects.Picks(seat, (*picks, *board.spare_ships(left, n - len(picks))))
            whole = shorthand(
                "done" if picks and n == len(picks) else f"ships:{n}",
                tell("ships", n=n),
                ships,
                finish,
                partial(fits, n),
            )
            yield replace(whole, detail=ships_from(p, ships.places) if p.tracked and n else None)
        yield from each_ship(p, seat, left if p.tracked else (), pick)
        if picks:
            yield start_again(me)

    # With only one number of ships to pick, the planets can show which the rest would be.
    suggested = f"ships:{most}" if len(sizes) == 1 else None
    return replace(me.offer("ships", choices, suggested, drafting=bool(picks)), picked=picks)


class Drawn(Memory):
    """The players who have taken the cards that a power allows them, by alien."""

    seats: Mapping[str, tuple[int, ...]] = {}


def who_draws(p: Position, me: Power, allowed: Mapping[int, int]) -> Ask | None:
    """Each of these players may draw that many cards."""
    done = p.recall(Drawn).seats.get(me.id, ())
    waiting = [seat for seat, n in allowed.items() if n and seat not in done]

    def draw(p: Position, *seats: int) -> Position:
        for seat in seats:
            p = hands.draw(p, seat, allowed[seat])
        return p.remember(Drawn(seats={**p.recall(Drawn).seats, me.id: (*done, *seats)}))

    def choices() -> Iterator[Choice]:
        yield Choice("everyone", tell("invite.everyone"), do(draw, *waiting))
        for seat, choice in zip(waiting, each_player(waiting, draw), strict=True):
            yield replace(choice, detail=tell("draw", n=allowed[seat]))

    return replace(me.offer("draw", choices), continues=bool(done)) if waiting else None


def pick_alien(
    p: Position, me: Power, aliens: Mapping[str, Alien], become: Callable[[Position, Alien], Position]
) -> Ask:
    """One that is not in play. The one that the player drew before is given up, and so bars no other."""
    in_play = {name for seated in p.players for name in seated.aliens}
    staying = [aliens[name] for name in in_play - {p.players[me.keeper].second_alien}]

    def choices(*, expansions: bool) -> Iterator[Choice]:
        for alien in sorted(aliens.values(), key=lambda alien: alien.name):
            if bool(alien.expansion) == expansions and alien.id not in in_play:
                barred = alien.needs_setup or any(map(alien.clashes_with, staying))
                warning = tell("warn.draw-again", alien=alien.title) if barred else None
                subject = subjects.Alien(alien.id)
                yield Choice(f"alien:{alien.id}", alien.title, do(become, alien), warning, subject=subject)

    question = me.offer("alien", lambda: choices(expansions=False), required=True)
    return replace(question, more=lambda: choices(expansions=True))


def found(p: Position, seat: int, planets: Iterable[str]) -> Position:
    """Owe a player a colony on one of these planets, of those where they have none."""
    return p.owing(Founding(seat, tuple(at for at in planets if not (p.tracked and board.ships(p, seat, at)))))


def abroad(p: Position, seat: int) -> list[str]:
    return [planet for other in p.others(seat) for planet in board.system(p, other)]


class Claims(Memory):
    """The players who say that they have won by what the companion cannot see."""

    seats: tuple[int, ...] = ()


def claim_win(p: Position, me: Power, seats: Iterable[int]) -> Ask | None:
    claimed = p.recall(Claims).seats
    others = [seat for seat in seats if seat not in claimed]

    def choices() -> Iterator[Choice]:
        for choice in each_player(others, lambda p, seat: p.remember(Claims(seats=(*claimed, seat)))):
            yield replace(choice, label=tell("wins", players=(choice.label,), n=1))

    return me.offer("win", choices) if others else None


def wins_as_regroup_opens(test: Callable[[Position, Power], bool]) -> tuple[Rule, Rule]:
    """A win by hands or the warp. Where those are not tracked, its player claims it."""

    def check(p: Position, me: Power, winners: Winners) -> Winners:
        if winners.time is WinTime.REGROUP and (test(p, me) if p.tracked else me.seat in p.recall(Claims).seats):
            return replace(winners, seats=(*winners.seats, me.seat))
        return winners

    def ask(p: Position, me: Power, _: Counting) -> Ask | None:
        return claim_win(p, me, [me.seat]) if p.encounter.stage is Stage.START else None

    return changes(Winners, check, in_any_role), Rule(Counting, ask, in_any_role)
