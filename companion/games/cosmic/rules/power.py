"""A power in play, and the rules that it is written in: each answers one kind of event or query."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar

from companion.games.cosmic.rules.asks import Ask, Choices
from companion.games.cosmic.rules.encounter import Trigger, TriggerKind
from companion.games.cosmic.rules.events import (
    Bonuses,
    Consult,
    Event,
    Happened,
    Opportunity,
    Permission,
    Permit,
    Query,
    ShipValue,
    Verdict,
    Winners,
    WinTime,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Duty
from companion.games.cosmic.rules.places import HELD
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side, Term
from companion.play.messages import Message

E = TypeVar("E", bound=Event)
Q = TypeVar("Q", bound=Query)


@dataclass(frozen=True, slots=True)
class Power:
    """Rules in the hands of a player, as they stand at one moment."""

    seat: int
    id: str
    title: Message
    # What it does, in one line.
    brief: Message
    rules: "tuple[Rule, ...]"
    mandatory: bool
    side: Side | None
    # Its player has the part in the encounter that it needs.
    in_role: bool
    lost: bool
    zapped: bool
    # It was called in this encounter. That stands even if the power is then lost or zapped.
    used: bool
    # The player whose sheet has its tokens and cards: another, if the power is borrowed.
    keeper: int
    # Puts a query to all the powers in play.
    consult: Consult

    @property
    def on(self) -> bool:
        return not self.lost and not self.zapped

    @property
    def own_side(self) -> Side:
        """For a power whose role already puts it in the encounter."""
        return self.side or Side.OFFENSE

    @property
    def sheet(self) -> str:
        """The place of the ships that it holds."""
        return f"{HELD}{self.id}"

    def tokens(self, p: Position) -> int:
        return p.players[self.keeper].tokens

    def with_tokens(self, p: Position, n: int) -> Position:
        return p.with_player(self.keeper, replace(p.players[self.keeper], tokens=n))

    def gain_tokens(self, p: Position, n: int) -> Position:
        return self.with_tokens(p, self.tokens(p) + n) if n else p

    def offer(
        self,
        about: str,
        choices: Choices,
        suggested: str | None = None,
        *,
        required: bool = False,
        drafting: bool = False,
    ) -> Ask:
        """A question in words that many powers share: the sentence `offer.ABOUT`."""
        question = self.ask(choices, suggested, required=required, drafting=drafting)
        # Where the options say it all, the screen has room to say what the power is.
        title = self.brief if about in ("use", "how", "what") and not required else None
        return replace(question, text=tell(f"offer.{about}", alien=self.title), title=title)

    def ask(
        self, choices: Choices, suggested: str | None = None, *, required: bool = False, drafting: bool = False
    ) -> Ask:
        """Its question. An answer to one that is `drafting` carries on the same use of the power."""
        question = Ask("power", self.seat, tell(f"ask.{self.id}"), choices, suggested, required, drafting)
        return replace(question, alien=self.id, power=self.seat, continues=drafting)


def use(p: Position, me: Power) -> Position:
    used = p.encounter.used
    return p if me.id in used else p.with_encounter(replace(p.encounter, used=(*used, me.id)))


def unanswered(p: Position, me: Power, *kinds: TriggerKind) -> list[Trigger]:
    return [trigger for trigger in p.encounter.triggers if trigger.kind in kinds and me.id not in trigger.answered]


def answer(p: Position, me: Power, *answered: Trigger) -> Position:
    """Other powers may still answer them."""
    triggers = list(p.encounter.triggers)
    for trigger in answered:
        if trigger in triggers:
            triggers[triggers.index(trigger)] = replace(trigger, answered=(*trigger.answered, me.id))
    return p.with_encounter(replace(p.encounter, triggers=tuple(triggers)))


When: TypeAlias = Callable[[Power], bool]


def active(me: Power) -> bool:
    return me.in_role and (me.on or me.used)


def usable(me: Power) -> bool:
    return me.in_role and me.on


def even_if_zapped(me: Power) -> bool:
    return me.in_role and (not me.lost or me.used)


def in_any_role(me: Power) -> bool:
    return me.on


def once_used(me: Power) -> bool:
    return me.used


def always(me: Power) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Rule:
    """Made by the functions below, whose types hold `run` to its `kind`."""

    kind: type
    run: Callable[[Position, Power, Any], Any]
    when: When
    # A zap that comes just after it has acted takes that back, whatever the event.
    undone_by_zap: bool = False


def on(event: type[E], act: Callable[[Position, Power, E], Position], when: When = active) -> Rule:
    return Rule(event, act, when)


def uses_on(event: type[E], act: Callable[[Position, Power, E], Position]) -> Rule:
    """The same for what is a use of the power, which a zap can answer."""
    return Rule(event, act, active, undone_by_zap=True)


def after(kinds: tuple[TriggerKind, ...], act: Callable[[Position, Power, Trigger], Position]) -> Rule:
    """Acts as soon as the step in which something of these kinds happened is done."""
    return on(Happened, lambda p, me, it: act(p, me, it.trigger) if it.trigger.kind in kinds else p, usable)


def changes(query: type[Q], change: Callable[[Position, Power, Q], Q], when: When = active) -> Rule:
    return Rule(query, change, when)


def asks(question: Callable[[Position, Power], Ask | None], when: When = usable) -> Rule:
    return Rule(Opportunity, lambda p, me, _: question(p, me), when)


def asks_at_reveal(question: Callable[[Position, Power, Verdict], Ask | None], when: When = usable) -> Rule:
    return Rule(Opportunity, lambda p, me, now: now.verdict and question(p, me, now.verdict), when)


def asks_on_duty(question: Callable[[Position, Power, Duty], Ask | None]) -> Rule:
    """The question that a `Duty` stands for. It outlives the loss of the power that took it on."""
    return Rule(Duty, question, always)


def permits(permit: Permit, when: When = in_any_role) -> Rule:
    def grant(p: Position, me: Power, asked: Permission) -> Permission:
        return replace(asked, granted=True) if (asked.seat, asked.permit) == (me.seat, permit) else asked

    return changes(Permission, grant, when)


def adds(value: Callable[[Position, Power], int], side: Side | None = None) -> Rule:
    """A bonus to a side's total, by default the power's own side."""

    def add(p: Position, me: Power, bonuses: Bonuses) -> Bonuses:
        n = value(p, me) if (side or me.side) is bonuses.side else 0
        return replace(bonuses, terms=(*bonuses.terms, Term(me.title, n, seat=me.seat, alien=me.id))) if n else bonuses

    return changes(Bonuses, add)


def counts_each(worth: Callable[[Position, Power], int]) -> Rule:
    """What each of the power's own ships is worth in a total."""

    def weigh(p: Position, me: Power, ships: ShipValue) -> ShipValue:
        return replace(ships, worth=ships.worth * worth(p, me)) if ships.seat == me.seat else ships

    return changes(ShipValue, weigh)


def wins(time: WinTime, test: Callable[[Position, Power], bool], when: When = in_any_role) -> Rule:
    def claim(p: Position, me: Power, found: Winners) -> Winners:
        return replace(found, seats=(*found.seats, me.seat)) if found.time is time and test(p, me) else found

    return changes(Winners, claim, when)
