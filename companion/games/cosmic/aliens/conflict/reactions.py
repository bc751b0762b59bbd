"""Aliens that answer what happens, whenever it does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    captives,
    coarse,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_planet, each_player
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    Bases,
    Counting,
    Ended,
    Hostile,
    Landing,
    RegroupOpened,
    SetUp,
)
from companion.games.cosmic.rules.labels import place_name, tell
from companion.games.cosmic.rules.places import RETURNING, WARP
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    Rule,
    after,
    always,
    answer,
    asks,
    changes,
    in_any_role,
    on,
    unanswered,
    use,
)
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import text


def _claw_asks(p: Position, me: Power) -> Ask | None:
    encounter = p.encounter
    players = [seat for seat in p.others(me.seat) if seat in (*encounter.played, *dict(encounter.flares))]
    if me.used or encounter.stage is not Stage.END:
        return None

    def steal(p: Position, planet: str) -> Position:
        return board.annex(board.wipe_out(use(p, me), planet, me.id), me.seat, planet, me.seat)

    def steal_from(p: Position, seat: int) -> Position:
        p = coarse.count(use(p, me), me.seat, board.world(p, board.pool(p, seat)).worth, home=False)
        return coarse.count(p, seat, -min(1, p.players[seat].homes), home=True)

    planets = [planet for seat in players for planet in board.system(p, seat)]
    choices = each_planet(p, planets, steal) if p.tracked else each_player(players, steal_from)
    return me.ask(lambda: choices) if choices else None


THE_CLAW: Final = Alien(
    "The Claw",
    "red",
    Role.ANY,
    moments=(Timing.AFTER_ENCOUNTER,),
    mandatory=True,
    setup="Hide one card other than a negotiate as the claw, and draw another.",
    gist="Uses a hidden card to pull planets into its system.",
    power="At set-up it hides one card other than a negotiate as its claw, and draws another. It may exchange "
    "the claw with a hand card as any regroup opens. Once an encounter, when another player plays or "
    "reveals the same printed card, it shows the claw. After the encounter it moves one of that player’s "
    "planets into its own system, the ships there going to the warp, and picks a claw afresh. Each such "
    "planet counts as a foreign colony for it, and is now one of its home planets.",
    says={"ask.the-claw": text("Did someone play the Claw’s card? Which planet does it take?")},
    rules=(asks(_claw_asks),),
)


ON_TARGET: Final = Count("filth", lambda p, me: board.ships(p, me.seat, p.encounter.target), most=6)


def _may_stand_by(p: Position, me: Power) -> bool:
    """It shares no planet, so it can be a bystander only on one that the defense has left."""
    encounter = p.encounter
    if encounter.stage is not Stage.REVEAL or encounter.target is None or me.side is Side.OFFENSE:
        return False
    defense = encounter.main(Side.DEFENSE)
    return me.seat != defense and not board.committed(p, defense) and coarse.could_be_on(p, me.seat, encounter.target)


def _is_on(p: Position, me: Power, planet: str) -> bool:
    return bool(board.ships(p, me.seat, planet) or (planet == p.encounter.target and ON_TARGET.value(p, me)))


def _repel(p: Position, me: Power, landing: Landing) -> Landing:
    encounter = p.encounter
    if landing.seat == me.seat or encounter.target is None:
        return landing
    if me.side is Side.OFFENSE and board.committed(p, me.seat):
        system = board.system(p, board.owner(p, encounter.target))
        others = tuple(planet for planet in system if planet != encounter.target or not p.tracked)
        return replace(landing, ships=landing.ships if others else 0, elsewhere=others)
    defended = me.seat == encounter.defense and any(
        party.seat == me.seat and party.ships for party in encounter.parties
    )
    return replace(landing, ships=0) if defended or _is_on(p, me, encounter.target) else landing


def _drive_off(p: Position, me: Power) -> Position:
    for planet in board.planets(p):
        for seat in p.others(me.seat) if _is_on(p, me, planet) else ():
            p = board.go_home(p, seat, planet, board.ships(p, seat, planet))
    return p


def _keep_away(p: Position, me: Power, hostile: Hostile) -> Hostile:
    if hostile.seat == me.seat:
        return hostile
    return replace(hostile, planets=(*hostile.planets, *board.colonies(p, me.seat)))


class Neighbours(Memory):
    """Where planets are not tracked: the planet that the Filth has landed on, and who is known to have left it."""

    planet: str | None = None
    gone: tuple[int, ...] = ()


def _after_landing(p: Position, me: Power, landing: Trigger) -> Position:
    p = _drive_off(p, me)
    if p.tracked or landing.seat != me.seat or p.encounter.outcome is Outcome.RESETTLED:
        return p
    return p.remember(Neighbours(planet=landing.planet))


def _neighbours_asks(p: Position, me: Power, now: Counting) -> Ask | None:
    """The main players are accounted for, and the other attackers are asked whether they were there already."""
    known, encounter = p.recall(Neighbours), p.encounter
    if (planet := known.planet) is None:
        return None
    attackers = (seat for seat, side in encounter.allies.items() if side is Side.OFFENSE)
    accounted = (me.seat, *encounter.main_players, *attackers, *known.gone)
    others = [seat for seat in p.seats if seat not in accounted and coarse.could_be_on(p, seat, planet)]

    def leave(p: Position, seat: int) -> Position:
        return coarse.abandon(p, seat, planet).remember(Neighbours(planet=planet, gone=(*known.gone, seat)))

    done = Choice("done", tell("filth.nobody"), lambda p: p.remember(Neighbours()))
    question = me.ask(lambda: [*each_player(others, leave), done], "done", required=True)
    return replace(question, chore=True, power=None) if others else None


def _clear_for_deal(p: Position, me: Power, ended: Ended) -> Position:
    if ended.outcome is Outcome.DEAL and me.seat in p.encounter.main_players:
        for receiver, planet in p.encounter.terms.colonies.items():
            p = coarse.abandon(p, p.encounter.opponent(receiver), planet)
    return p


FILTH: Final = Alien(
    "Filth",
    "red",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Other ships must leave any planet that it is on.",
    power="Nobody shares a planet with it: the other ships go back to their colonies. When it wins on the "
    "offense’s side, each other winner there lands on another planet of that system, of their own choice. "
    "When it loses as defense where it had ships, they go to the warp but the winners go home, leaving "
    "the planet empty. For a colony in a deal with it, the giver first clears the planet.",
    order=1,
    says={
        "ask.filth": text("Who else had a colony on the Filth’s new planet, and must leave?"),
        "filth.nobody": text("Nobody else"),
        "count.filth": text("How many ships does the Filth have on the planet?"),
    },
    rules=(
        needs(ON_TARGET, _may_stand_by),
        changes(Landing, _repel),
        changes(Hostile, _keep_away),
        after(("landed",), _after_landing),
        Rule(Counting, _neighbours_asks, always),
        on(RegroupOpened, lambda p, me, _: _drive_off(p, me)),
        on(Ended, _clear_for_deal),
    ),
)

SECOND_HELPING: Final = 2


def _gorge(p: Position, me: Power, gain: Trigger) -> Position:
    """What it takes on top is part of the same draw or retrieval, and sets nothing off again."""
    if gain.seat != me.seat:
        return p
    had = hands.size(p, me.seat)
    if gain.kind == "retrieved":
        return board.move(p, me.seat, WARP, RETURNING, SECOND_HELPING)
    if gain.giver is None:
        p = hands.gain(p, me.seat, SECOND_HELPING)
    else:
        p = hands.hand_over(p, gain.giver, me.seat, SECOND_HELPING)
    whole = replace(gain, n=gain.n + hands.size(p, me.seat) - had)
    triggers = tuple(whole if trigger is gain else trigger for trigger in p.encounter.triggers)
    return p.with_encounter(replace(p.encounter, triggers=triggers))


GLUTTON: Final = Alien(
    "Glutton",
    "green",
    Role.ANY,
    moments=(Timing.DRAW, Timing.COLLECTION, Timing.RETRIEVAL),
    watches="itself",
    mandatory=True,
    gist="Takes more whenever it draws cards or retrieves ships.",
    power="Each time it takes ships from the warp, it takes two more if they are there. Each time it draws from "
    "the deck or from a hand, it draws two more from the same place, blind. So its first hand is 10 "
    "cards.",
    full_only=True,
    rules=(
        on(SetUp, lambda p, me, _: hands.gain(p, me.seat, SECOND_HELPING), always),
        after(("drew", "collected", "took", "retrieved"), _gorge),
    ),
)


def _awaken(p: Position, me: Power, seat: int) -> Position:
    if seat == me.seat:
        return board.retrieve(p, me.seat, board.ships(p, me.seat, WARP))
    return offers.found(p, me.seat, board.system(p, seat))


def _relic_asks(p: Position, me: Power, now: Counting) -> Ask:
    """Where hands are not tracked, nothing else says that one is new."""
    return replace(me.ask(lambda: each_player(p.others(me.seat), lambda p, seat: _awaken(p, me, seat))), standing=True)


RELIC: Final = Alien(
    "Relic",
    "red",
    Role.ANY,
    moments=(Timing.TURN_START, Timing.BEFORE_CARDS),
    mandatory=True,
    gist="Gains a colony whenever another player draws a new hand.",
    power="Whenever another player draws a new hand, it founds a colony on a planet of its choice in that "
    "player’s system. Whenever it draws a new hand itself, all its ships leave the warp. The first hands "
    "do not count.",
    says={"ask.relic": text("Who drew a new hand?")},
    rules=(
        after(("renewed",), lambda p, me, hand: _awaken(p, me, hand.seat)),
        Rule(Counting, _relic_asks, in_any_role),
    ),
)


def _saboteur_asks(p: Position, me: Power) -> Ask | None:
    """The tokens lie on the table, so the players see whether a planet has one."""
    landings = [landing for landing in unanswered(p, me, "landed") if landing.planet in board.planets(p)]

    def show(p: Position, planet: str, *, trap: bool) -> Position:
        p = answer(p, me, *(landing for landing in landings if landing.planet == planet))
        return board.wipe_out(p, planet, me.id) if trap else p

    def choices() -> Iterator[Choice]:
        for planet in dict.fromkeys(landing.planet for landing in landings if landing.planet):
            for token in ("trap", "decoy"):
                effect = do(show, planet, trap=token == "trap")
                yield Choice(f"{token}:{planet}", tell(f"saboteur.{token}"), effect, detail=place_name(p, planet))

    return me.ask(choices) if landings else None


SABOTEUR: Final = Alien(
    "Saboteur",
    "red",
    Role.ANY,
    moments=(Timing.REGROUP, Timing.RESULT),
    mandatory=True,
    setup="Hide one trap and two decoys for each player beside planets, at most one to a planet.",
    gist="Hides traps and decoys beside planets.",
    power="At set-up it hides one trap and two decoys for each player beside planets, at most one to a planet. "
    "When ships land on such a planet the token is shown and taken back, and a trap sends every ship "
    "there to the warp. As each encounter opens it may swap two tokens, or put one that it holds beside a "
    "planet that has none.",
    says={
        "ask.saboteur": text("Did the ships land by one of the Saboteur’s tokens?"),
        "saboteur.trap": text("A trap"),
        "saboteur.decoy": text("A decoy"),
    },
    rules=(asks(_saboteur_asks),),
)

SUFFERING: Final = 8


def _all_suffer(p: Position, me: Power) -> bool:
    def short(seat: int) -> int:
        own = me.consult(p, Bases(seat)).places
        return sum(n for place, n in p.players[seat].ships.items() if captives.is_lost(place) and place not in own)

    return all(short(seat) >= SUFFERING for seat in p.others(me.seat))


SADIST: Final = Alien(
    "Sadist",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    not_with=("healer", "zombie", "zombie-alt"),
    gist="Wins once every other player has lost enough ships.",
    power="Wins if, as anyone’s regroup opens and before the regroup ship, each other player is short of eight "
    "or more ships: in the warp, out of the game or captured.",
    rules=offers.wins_as_regroup_opens(_all_suffer),
)
