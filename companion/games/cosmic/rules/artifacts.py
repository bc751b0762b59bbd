"""The eight artifacts. Any of them can be played at any time, with a warning if the time is wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from companion.games.cosmic.rules import board, hands, powers, totals, victory, zaps
from companion.games.cosmic.rules.asks import Ask, Choice, Effect, do, each_player, nothing
from companion.games.cosmic.rules.encounter import Play, Stage
from companion.games.cosmic.rules.events import ArtifactPlayed
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Discards, Loss
from companion.games.cosmic.rules.phases import alliance, deal, regroup
from companion.games.cosmic.rules.places import WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.games.cosmic.rules.subjects import Artifact
from companion.play.messages import Message, player

PLAGUE_SHIPS = 3


def asks(p: Position) -> Iterator[Ask]:
    @cache
    def cosmic_zaps() -> tuple[Choice, ...]:
        return tuple(zaps.choices(p))

    @cache
    def cards() -> tuple[Choice, ...]:
        return (*cosmic_zaps(), *_cards(p))

    def anonymous_zaps() -> list[Choice]:
        return [_played(zap, None) for zap in cosmic_zaps()]

    for seat in board.timing_order(p):
        yield _hand(p, seat, cards)
    if any(seated.alien for seated in p.players):
        # One tap on an alien: who played the card can be said afterwards, or not at all.
        yield Ask("zap", None, tell("ask.zap"), anonymous_zaps, required=False, standing=True)
    if play := p.encounter.play:
        yield from _follow_ups(p, play)


def _hand(p: Position, seat: int, cards: Callable[[], tuple[Choice, ...]]) -> Ask:
    def playable(*, timely: bool) -> Iterator[Choice]:
        empty = hands.empty_handed(p, seat)
        for card in cards():
            foreign = card.id == "mobius-tubes" and seat != p.encounter.offense
            warning = tell("warn.offense-only") if foreign else card.warning or empty
            if (warning is None) == timely:
                yield _played(card, seat, warning)

    return Ask(
        "artifact",
        seat,
        tell("ask.artifact", player=player(seat)),
        lambda: playable(timely=True),
        required=False,
        more=lambda: playable(timely=False),
        standing=True,
    )


def _played(card: Choice, seat: int | None, warning: Message | None = None) -> Choice:
    """The card leaves the hand whether or not it is cancelled."""
    assert isinstance(card.subject, Artifact)
    play = partial(_play, name=card.subject.name, seat=seat)
    # Built for every card and seat at every step, where `replace` would take twice as long.
    return Choice(
        card.id,
        card.label,
        lambda p: play(card.effect(p)),
        warning or card.warning,
        subject=card.subject,
        if_cancelled=play,
        cancels=card.cancels,
        before=card.before,
        after=card.after,
    )


def _play(p: Position, name: str, seat: int | None) -> Position:
    p = p.with_play(Play((p.encounter.move,), name, seat))
    return p if seat is None else _discard(p, seat)


def _discard(p: Position, seat: int) -> Position:
    return powers.notify(hands.spend(p, seat), ArtifactPlayed(seat))


def _follow_ups(p: Position, play: Play) -> Iterator[Ask]:
    if play.seat is None:

        def own_up(p: Position, seat: int) -> Position:
            return _discard(p, seat).with_play(replace(play, seat=seat))

        yield Ask("zapper", None, tell("ask.zapper"), lambda: each_player(p.seats, own_up), required=False, chore=True)
    elif play.card == "force-field" and p.encounter.fresh_play and (allies := _allies(p)):

        def repel(p: Position, seat: int) -> Position:
            return _send_away(p, seat).with_play(replace(play, moves=(*play.moves, p.encounter.move)))

        def others() -> list[Choice]:
            return each_player(allies, repel)

        yield Ask("force-field", play.seat, tell("ask.force-field"), others, required=False, chore=True)


def _allies(p: Position) -> list[int]:
    return sorted(seat for side in Side for seat in board.members(p, side) if seat != p.encounter.main(side))


def _send_away(p: Position, ally: int) -> Position:
    """A main player who has also joined the other side loses only that part."""
    side = board.side_of(p, ally)
    if side and ally in p.encounter.main_players:
        return board.withdraw(p, ally, side=side.other)
    return board.send_home(p, ally)


def _card(name: str, effect: Effect, *, timely: bool, target: int | None = None) -> Choice:
    warning = None if timely else tell(f"warn.{name}")
    if target is None:
        return Choice(name, tell(f"artifact.{name}"), effect, warning, subject=Artifact(name))
    label = tell(f"artifact.{name}", player=player(target))
    return Choice(f"{name}:{target}", label, effect, warning, subject=Artifact(name, target))


def _cards(p: Position) -> Iterator[Choice]:
    encounter, stage = p.encounter, p.encounter.stage

    play = encounter.play
    yield replace(_card("card-zap", nothing, timely=bool(encounter.fresh_play)), cancels=play.moves if play else ())

    opening = stage is Stage.START and not encounter.debts and not victory.winners_at_regroup(p)
    regrouping = opening or (stage is Stage.REGROUP and not encounter.regrouped)
    yield _card("mobius-tubes", _mobius_tubes, timely=regrouping)
    for seat in p.seats:
        yield _card("plague", do(_plague, seat), timely=regrouping, target=seat)

    allied = stage in (Stage.ALLIANCE, Stage.PLANNING) and not encounter.cards
    for seat in _allies(p):
        yield _card("force-field", do(_force_field, seat), timely=allied, target=seat)

    # Entered after the result, these two are put back before it.
    calm = _card("emotion-control", do(_linger, "emotion-control"), timely=stage is Stage.REVEAL)
    yield replace(calm, before=encounter.resolved_in)
    outcome = totals.verdict(p).outcome if stage is Stage.REVEAL else encounter.outcome
    gas = _card("ionic-gas", do(_linger, "ionic-gas"), timely=bool(outcome and outcome.winner))
    yield replace(gas, before=encounter.resolved_in)

    quash = _card("quash", _quash, timely=stage is Stage.TERMS or encounter.outcome is Outcome.DEAL)
    yield quash if encounter.dealt_in is None else replace(quash, cancels=(encounter.dealt_in,))


def _mobius_tubes(p: Position) -> Position:
    p = regroup.open_regroup(p)
    for seat in p.seats:
        if board.colonies(p, seat):
            p = (
                board.retrieve(p, seat, board.ships(p, seat, WARP))
                if p.tracked
                else p.telling(seat, tell("do.free-all"))
            )
    return p


def _plague(p: Position, victim: int) -> Position:
    return regroup.open_regroup(p).owing(Loss(victim, PLAGUE_SHIPS, "plague", victim)).owing(Discards(victim))


def _force_field(p: Position, ally: int) -> Position:
    return _send_away(alliance.close(p), ally)


def _linger(p: Position, name: str) -> Position:
    return p.with_encounter(replace(p.encounter, artifacts=(*p.encounter.artifacts, name)))


def _quash(p: Position) -> Position:
    """Terms that were already entered are cancelled instead, and that fails the deal."""
    return deal.fail(p) if p.encounter.stage in (Stage.DEAL, Stage.TERMS) else p
