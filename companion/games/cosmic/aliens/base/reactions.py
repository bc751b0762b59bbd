"""Aliens that answer what another player does, whenever it happens."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, hands, subjects
from companion.games.cosmic.rules.alien import Alien, Pile, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_number_of_cards, each_player, shorthand
from companion.games.cosmic.rules.encounter import Trigger, TriggerKind
from companion.games.cosmic.rules.events import ArtifactPlayed, Permit, ShipsLost
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Duty, Loss
from companion.games.cosmic.rules.places import REMOVED, RETURNING, WARP
from companion.games.cosmic.rules.position import FULL_HAND, Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    after,
    answer,
    asks,
    asks_on_duty,
    in_any_role,
    on,
    permits,
    unanswered,
)
from companion.play.messages import counted, player, players, text


def _by_others(p: Position, me: Power, kind: TriggerKind) -> list[Trigger]:
    return [trigger for trigger in unanswered(p, me, kind) if trigger.seat != me.seat]


def _healer_asks(p: Position, me: Power) -> Ask | None:
    latest = {loss.seat: loss for loss in _by_others(p, me, "lost")}

    def heal(p: Position, seat: int) -> Position:
        loss = latest[seat]
        p = p.with_encounter(
            replace(p.encounter, lost={**p.encounter.lost, seat: max(0, p.encounter.lost.get(seat, 0) - loss.n)})
        )
        p = board.retrieve(answer(p, me, loss), seat, loss.n)
        return hands.draw(board.move(p, seat, REMOVED, RETURNING, loss.removed), me.seat)

    def choices() -> Iterator[Choice]:
        for loss, choice in zip(latest.values(), each_player(latest, heal), strict=True):
            yield replace(choice, label=tell("healer.heal", player=player(loss.seat), n=loss.n + loss.removed))

    return me.ask(choices) if latest else None


HEALER: Final = Alien(
    "Healer",
    "yellow",
    moments=(Timing.LOSS,),
    gist=text("Brings lost ships back"),
    power=text("It may bring another player’s lost ships straight back, and draws a card for its trouble."),
    says={
        "ask.healer": text("Whose ships does the Healer bring back?"),
        "healer.heal": counted("{player}’s {n} ship", "{player}’s {n} ships"),
    },
    rules=(asks(_healer_asks),),
)

HOARD: Final = Pile("hoard", FULL_HAND)


def _miser_asks(p: Position, me: Power) -> Ask:
    hoard = p.players[me.keeper].piles.get(HOARD.name, 0)

    def restock(p: Position) -> Position:
        p = hands.set_pile(p, me.keeper, HOARD.name, HOARD.start).after(Trigger("drew", me.seat, HOARD.start))
        return p.after(Trigger("discarded", me.seat, hoard)) if hoard else p

    def choices() -> Iterator[Choice]:
        if me.seat in p.encounter.open_piles:
            yield Choice("hand", tell("miser.hand"), do(hands.close_pile, me.seat))
        elif hoard:
            yield Choice("use", tell("use.miser"), do(hands.open_pile, me.seat, HOARD.name))
        yield Choice("new-hoard", tell("miser.restock"), restock)

    return replace(me.ask(choices), chore=True, standing=True)


MISER: Final = Alien(
    "Miser",
    "green",
    setup=text("Deal it eight more cards as its hoard."),
    keeps=(HOARD,),
    full_only=True,
    gist=text("Has a second hand"),
    power=text("It has a hoard of eight more cards to play from, safe from everyone else."),
    says={
        "ask.miser": text("Does the Miser use its hoard?"),
        "use.miser": text("The next card comes from the hoard"),
        "miser.hand": text("From the hand after all"),
        "miser.restock": text("Replace the hoard"),
        "hoard.title": text("Hoard"),
        "hoard.count": text("hoard {n}"),
        "fix.hoard": counted("{player}’s hoard has {n} card", "{player}’s hoard has {n} cards"),
    },
    rules=(asks(_miser_asks),),
)


def _remora_asks(p: Position, me: Power) -> Ask | None:
    choices = []
    if draws := _by_others(p, me, "drew"):
        choices.append(Choice("card", tell("draw", n=1), lambda p: hands.draw(answer(p, me, draws[0]), me.seat)))
    retrievals = _by_others(p, me, "retrieved")
    if retrievals and board.ships(p, me.seat, WARP) > p.encounter.lost.get(me.seat, 0):
        ship = Choice("ship", tell("remora.ship"), lambda p: board.retrieve(answer(p, me, retrievals[0]), me.seat, 1))
        choices.append(ship)
    return me.ask(lambda: choices) if choices else None


REMORA: Final = Alien(
    "Remora",
    "yellow",
    moments=(Timing.DRAW, Timing.RETRIEVAL),
    watches="others",
    full_only=True,
    gist=text("Shares in others’ gains"),
    power=text(
        "When someone else draws cards it may draw one, and when they leave the warp it may bring out a ship lost "
        "earlier."
    ),
    says={"ask.remora": text("Does the Remora tag along?"), "remora.ship": text("Take a ship from the warp")},
    rules=(asks(_remora_asks),),
)


class VacuumPicks(Memory):
    # The owner of each ship that it takes along.
    seats: tuple[int, ...] = ()


def _vacuum_loses(p: Position, me: Power, lost: ShipsLost) -> Position:
    return p.owing(Duty(me.seat, me.id, lost.fate.warp)) if lost.fate.seat == me.seat and lost.fate.warp else p


def _vacuum_asks(p: Position, me: Power, duty: Duty) -> Ask:
    picks = p.recall(VacuumPicks).seats
    left = duty.n - len(picks)
    leader = max(p.others(me.seat), key=lambda seat: board.foreign_colonies(p, seat))

    def take_along(p: Position, *more: int) -> Position:
        p = p.paid(duty).remember(VacuumPicks())
        for seat, n in Counter((*picks, *more)).items():
            p = p.owing(Loss(seat, n, me.id, seat))
        return p

    def take_the_rest(p: Position, victim: subjects.Player) -> Position:
        return take_along(p, *[victim.seat] * left)

    def pick(p: Position, seat: int) -> Position:
        return p.remember(VacuumPicks(seats=(*picks, seat))) if left > 1 else take_along(p, seat)

    def choices() -> Iterator[Choice]:
        label = tell("vacuum.rest", player=player(leader), n=left)
        yield shorthand("suggested", label, subjects.Player(leader), take_the_rest, lambda victim: True)
        yield from each_player(p.others(me.seat), pick)
        yield Choice("done", tell("done"), take_along)

    return replace(me.ask(choices, "suggested", required=True, drafting=bool(picks)), text=tell("ask.vacuum", n=left))


VACUUM: Final = Alien(
    "Vacuum",
    "green",
    moments=(Timing.LOSS,),
    mandatory=True,
    gist=text("Drags other ships along"),
    power=text("Every ship that it loses to the warp lets it drag another player’s ship along."),
    says={
        "ask.vacuum": counted(
            "The Vacuum takes up to {n} more ship along. Whose?", "The Vacuum takes up to {n} more ships along. Whose?"
        ),
        "vacuum.rest": text("{n} of {player}’s"),
    },
    rules=(on(ShipsLost, _vacuum_loses), asks_on_duty(_vacuum_asks)),
)


def _vulch_collects(p: Position, me: Power, played: ArtifactPlayed) -> Position:
    return p if played.seat == me.seat else hands.gain(p, me.seat)


def _vulch_gives_back(p: Position, me: Power, rewound: Trigger) -> Position:
    """The artifacts that were played since planning began have gone back to their players."""
    since = (play for move, play in p.encounter.plays.items() if move >= (p.encounter.allied_in or 0))
    n = sum(play.seat not in (None, me.seat) and play.card not in ("flare", "force-field") for play in since)
    return hands.gain(p, me.seat, -n) if n else p


def _vulch_asks(p: Position, me: Power) -> Ask | None:
    if not (discards := _by_others(p, me, "discarded")):
        return None

    def collect(p: Position, n: int) -> Position:
        # Only the discards that these artifacts can have come from are used up.
        searched: list[Trigger] = []
        while sum(discard.n for discard in searched) < n:
            searched.append(discards[-1 - len(searched)])
        return hands.gain(answer(p, me, *(searched or discards)), me.seat, n)

    question = me.ask(lambda: each_number_of_cards(sum(discard.n for discard in discards), collect))
    return replace(question, text=tell("ask.vulch", players=players(dict.fromkeys(each.seat for each in discards))))


VULCH: Final = Alien(
    "Vulch",
    "green",
    moments=(Timing.ARTIFACT,),
    watches="others",
    mandatory=True,
    full_only=True,
    gist=text("Collects used artifacts"),
    power=text(
        "Other players’ used and discarded artifacts come to it, and it keeps its artifacts through a new hand."
    ),
    says={"ask.vulch": text("How many artifacts did {players} discard for the Vulch?")},
    rules=(
        on(ArtifactPlayed, _vulch_collects, when=in_any_role),
        after(("rewound",), _vulch_gives_back),
        asks(_vulch_asks),
        permits(Permit.KEEP_ARTIFACTS),
    ),
)
