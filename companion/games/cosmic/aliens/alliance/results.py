"""Aliens that change the totals, who wins, or what a result brings."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    captives,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, HeldShips, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player, nothing
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    Attacks,
    Ended,
    Fate,
    FleetLimit,
    HazardWarned,
    ShipsLost,
    Verdict,
    Winners,
    WinTime,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import REMOVED
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    always,
    asks,
    asks_at_reveal,
    changes,
    even_if_zapped,
    in_any_role,
    on,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import text


def _crystal_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    holders = [seat for seat in board.members(p, me.own_side) if hands.size(p, seat)]
    if me.used or not verdict.sums or not holders:
        return None
    discards = zip(holders, each_player(holders, lambda p, seat: hands.spend(use(p, me), seat)), strict=True)
    choices = [replace(choice, if_cancelled=do(hands.spend, seat)) for seat, choice in discards]
    return me.ask(lambda: choices)


def _square(p: Position, me: Power, attacks: Attacks) -> Attacks:
    """A kicker multiplies the same whether it comes before or after this."""
    return Attacks({**attacks.values, me.own_side: attacks.values[me.own_side] ** 2}) if me.used else attacks


CRYSTAL: Final = Alien(
    "Crystal",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Lets its side multiply attack cards.",
    power="When two attacks meet, one player on its side may discard an attack of the same value as that side’s "
    "card. The card is then multiplied by that value: 08 becomes 64.",
    order=5,
    says={"ask.crystal": text("Who discards a matching attack for the Crystal?")},
    rules=(asks_at_reveal(_crystal_asks), changes(Attacks, _square)),
)

# Each of the three is replaced as it is spent, so their number needs no tracking.
FACE_UP: Final = "face-up"


def _cyborg_asks(p: Position, me: Power) -> Ask | None:
    choices = []
    if p.tracked and me.seat in p.encounter.open_piles:
        choices.append(Choice("hand", tell("miser.hand"), do(hands.close_pile, me.seat)))
    elif p.tracked:
        choices.append(Choice("use", tell("use.cyborg"), do(hands.open_pile, me.seat, FACE_UP)))
    if me.in_role and not me.used and p.encounter.stage is Stage.REVEAL and p.encounter.cards:
        return offers.replace_card(p, me, [me.own_side], lambda p, side, card: use(p, me), *choices)
    return replace(me.offer("use", lambda: choices), chore=True, standing=True) if choices else None


CYBORG: Final = Alien(
    "Cyborg",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    setup="Draw three cards and lay them face up on its sheet.",
    gist="Keeps three more cards, face up, to play from.",
    power="Has three extra cards face up, outside its hand and safe from theft. It may play those that are not "
    "encounter cards as if from hand. After its side’s encounter card is shown, it may discard that card "
    "and put one of its face-up encounter cards in its place. A spent card is replaced from the deck: an "
    "encounter card only once the encounter ends.",
    says={"use.cyborg": text("The next card is one of the face-up three")},
    rules=(asks(_cyborg_asks, in_any_role),),
)

POISON_REACH: Final = 2


def _seep(p: Position, me: Power, warned: HazardWarned) -> Position:
    for seat in p.others(me.seat) if p.tracked else ():
        if planets := tuple(board.colonies_in(p, seat, me.seat)):
            p = p.owing(Loss(seat, len(planets), me.id, seat, among=planets))
    return p


def _within_reach(verdict: Verdict) -> bool:
    values = [card for card in verdict.cards.values() if isinstance(card, int)]
    return len(values) == len(Side) and max(values) - min(values) <= POISON_REACH


def _poison_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or me.seat not in p.encounter.main_players or not _within_reach(verdict):
        return None
    return offers.simply(me, tell("use.poison"), nothing)


def _overcome(p: Position, me: Power, verdict: Verdict) -> Verdict:
    acts = me.seat in p.encounter.main_players and _within_reach(verdict)
    return verdict.won_outright(me.own_side, offers.because(me)) if acts else verdict


POISON: Final = Alien(
    "Poison",
    "red",
    Role.ANY,
    ("destiny", "reveal"),
    moments=(Timing.AFTER_REVEAL, Timing.AFTER_DESTINY),
    mandatory=True,
    decides=True,
    gist="Foreign colonies in its system lose ships on hazard warnings.",
    power="Every hazard warning turned up in destiny costs each colony that other players have in its system "
    "one ship. As a main player, when two attacks are at most 2 apart, it may win whatever the totals.",
    order=1,
    says={"use.poison": text("Win whatever the totals")},
    rules=(on(HazardWarned, _seep), asks_at_reveal(_poison_asks), changes(Verdict, _overcome, once_used)),
)


class Remotes(Memory):
    # The player whose ship it is about to take, and those whom it has switched on.
    taking: int | None = None
    summoned: tuple[int, ...] = ()


def _switch_asks(p: Position, me: Power) -> Ask | None:
    summoned = p.recall(Remotes).summoned
    busy = (*p.encounter.main_players, *p.encounter.fleets, *summoned)
    seats = [seat for seat in captives.owners(p, me) if seat not in busy]
    if p.encounter.stage is not Stage.ALLIANCE or not seats:
        return None

    def summon(p: Position, seat: int) -> Position:
        p = p.with_encounter(
            replace(p.encounter, declined=tuple(other for other in p.encounter.declined if other != seat))
        )
        return captives.to_the_warp(p, me, [seat]).remember(Remotes(summoned=(*summoned, seat)))

    return replace(me.ask(lambda: each_player(seats, summon)), text=tell("remote.switch"), continues=bool(summoned))


def _compel(p: Position, me: Power, limit: FleetLimit) -> FleetLimit:
    return replace(limit, bound_to=me.side) if limit.seat in p.recall(Remotes).summoned else limit


def _take_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    losers = me.own_side.other
    seats = [seat for seat in board.members(p, losers) if board.committed(p, seat, losers)]
    if me.used or not seats or not verdict.won(me.side) or losers in verdict.saved:
        return None
    return me.ask(lambda: each_player(seats, lambda p, seat: use(p, me).remember(Remotes(taking=seat))))


def _is_taken(p: Position, me: Power, fate: Fate) -> bool:
    return fate.seat == p.recall(Remotes).taking and fate.beaten_by(me.side)


def _remove(p: Position, me: Power, fate: Fate) -> Fate:
    """It is out of the game until it is used."""
    return replace(fate, warp=fate.warp - 1, removed=fate.removed + 1) if fate.warp and _is_taken(p, me, fate) else fate


def _hold(p: Position, me: Power, lost: ShipsLost) -> Position:
    if not lost.fate.removed or not _is_taken(p, me, lost.fate):
        return p
    return board.move(p, lost.fate.seat, REMOVED, me.sheet).remember(Remotes())


REMOTE: Final = Alien(
    "Remote",
    "red",
    Role.MAIN,
    ("alliance", "resolution"),
    moments=(Timing.ALLIANCE, Timing.RESULT),
    gist="Captures ships and makes their owners ally with it.",
    power="After winning, may take one ship of the losing side out of the game and hold it. As a main player, "
    "once invitations are out, may send held ships to the warp. The owner of each must then be its ally "
    "with four ships, or all they have, even if that empties colonies. It cannot do this to the opposing "
    "main player.",
    order=3,
    keeps=(HeldShips(),),
    says={
        "ask.remote": text("Whose ship does the Remote take?"),
        "remote.switch": text("Whom does the Remote make its ally?"),
    },
    rules=(
        asks(_switch_asks),
        changes(FleetLimit, _compel, always),
        asks_at_reveal(_take_asks),
        changes(Fate, _remove),
        on(ShipsLost, _hold),
        captives.NOTING,
    ),
)


def _learn(p: Position, me: Power, ended: Ended) -> Position:
    if ended.verdict.won(me.side):
        n = 1
    elif ended.outcome.defeats(me.own_side):
        n = board.committed(ended.before, me.seat)
    else:
        return p
    return me.gain_tokens(p, n + 1 if p.planets == 4 else n)


SAPIENT: Final = Alien(
    "Sapient",
    "green",
    Role.ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Gains tokens as an ally and adds them to totals.",
    power="As an ally, when two attacks meet, its side’s total rises by its tokens, which are never spent. It "
    "gains 1 token for a win as an ally, and for a loss one for each ship that it had there. Either way "
    "it gains 1 more in the four-planet game.",
    keeps=(Tokens(lambda planets: 0),),
    rules=(adds(lambda p, me: me.tokens(p)), on(Ended, _learn, even_if_zapped)),
)


def _secret_goal(p: Position, me: Power, winners: Winners) -> Winners:
    """Its condition is a secret, so the table says who has met it. At the Light depth the table ends the game."""
    if winners.time is not WinTime.END or p.light:
        return winners
    return replace(winners, seats=(*winners.seats, *p.recall(offers.Claims).seats), by_colonies=False)


def _schizoid_asks(p: Position, me: Power) -> Ask | None:
    return offers.claim_win(p, me, p.seats) if p.encounter.stage is Stage.END else None


SCHIZOID: Final = Alien(
    "Schizoid",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Pick one of its six condition cards in secret.",
    gist="Secretly replaces the winning condition.",
    power="At set-up it secretly picks one of six cards, whose condition replaces the usual colony goal for "
    "everyone; other aliens’ own ways to win stand. It must speak up as soon as someone meets it. A "
    "player with the usual number of colonies wins by zapping it. Whenever its side loses, the winners "
    "see one of the five unused cards at random.",
    rules=(changes(Winners, _secret_goal), asks(_schizoid_asks)),
)

ROUT: Final = 10


def _triumph(p: Position, me: Power, ended: Ended) -> Position:
    routed = ended.verdict.won(me.side) and (ended.verdict.margin or 0) >= ROUT
    return offers.found(p, me.seat, offers.abroad(p, me.seat)) if routed else p


WINNER: Final = Alien(
    "Winner",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="A win by 10 or more brings one more colony.",
    power="When two attacks meet and it wins by 10 or more, it also founds a foreign colony on any planet.",
    rules=(on(Ended, _triumph),),
)
