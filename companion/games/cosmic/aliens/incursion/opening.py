"""Aliens that act from the set-up until invitations are out."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    coarse,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Pile, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, Effect, do, each_planet
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    DestinyDrawn,
    FleetLimit,
    Landing,
    RegroupOpened,
    SetUp,
    Verdict,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Discards, Duty, Founding, Loss
from companion.games.cosmic.rules.places import FULL_FLEET, WARP
from companion.games.cosmic.rules.position import FULL_HAND, Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    active,
    adds,
    always,
    asks,
    asks_at_reveal,
    asks_on_duty,
    changes,
    in_any_role,
    on,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import clauses, counted, player, text

STORE: Final = Pile("store", 0)


def _cryo_asks(p: Position, me: Power) -> Ask | None:
    stored = p.players[me.keeper].piles.get(STORE.name, 0)

    def store(p: Position) -> Position:
        return hands.draw(hands.gain(hands.set_pile(p, me.keeper, STORE.name, stored + 1), me.seat, -1), me.seat)

    def thaw(p: Position) -> Position:
        p = hands.discard(p, me.seat, hands.size(p, me.seat))
        return hands.gain(hands.set_pile(p, me.keeper, STORE.name, 0), me.seat, stored)

    choices = []
    in_time = p.encounter.stage in (Stage.ALLIANCE, Stage.PLANNING) and not p.encounter.cards
    if me.in_role and in_time and not me.used and hands.size(p, me.seat):
        choices.append(offers.using(me, "use", tell("use.cryo"), store))
    standing = not choices
    if stored >= FULL_HAND:
        choices.append(Choice("take", tell("cryo.take"), thaw))
    return replace(me.offer("use", lambda: choices), standing=standing) if choices else None


CRYO: Final = Alien(
    "Cryo",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    gist="Banks cards for a later hand.",
    power="Once invitations are out, may put one card from hand into a face-down store and draw a replacement. "
    "The store is outside its hand, and nobody sees or takes from it. With eight or more stored, it may "
    "at any time throw away its hand and pick up the store, which is not a new hand.",
    full_only=True,
    keeps=(STORE,),
    says={
        "use.cryo": text("Store a card and draw one"),
        "cryo.take": text("Take the store as its hand"),
        "store.title": text("Store"),
        "store.count": text("store {n}"),
        "fix.store": counted("{player}’s store has {n} card", "{player}’s store has {n} cards"),
    },
    rules=(asks(_cryo_asks, in_any_role),),
)

OUTBREAK: Final = 3


class Infected(Memory):
    """The player whom destiny named."""

    seat: int | None = None


def _note_destiny(p: Position, me: Power, drawn: DestinyDrawn) -> Position:
    return p.remember(Infected(seat=p.encounter.defense if drawn.seat is None else drawn.seat))


def _disease_asks(p: Position, me: Power) -> Ask | None:
    host = p.recall(Infected).seat
    in_time = p.encounter.stage is Stage.DESTINY or offers.before_launch(p)
    if host is None or host == me.seat or me.used or not in_time:
        return None
    system = board.system(p, host)
    if not p.tracked:
        spreading = offers.simply(me, tell("kind.found"), do(offers.found, me.seat, system))
        return spreading if board.may_be_in(p, me.seat, host) else None
    sources = {at: n for at, n in board.movable(p, me.seat, me.consult).items() if at in system and n >= OUTBREAK}

    def spread(p: Position, source: str) -> Position:
        others = tuple(planet for planet in system if planet != source)
        return use(p, me).owing(Founding(me.seat, others, source, most=sources[source]))

    return me.ask(lambda: each_planet(p, sources, spread)) if sources else None


DISEASE: Final = Alien(
    "Disease",
    "red",
    Role.NOT_DEFENSE,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Expands to further planets of a system when destiny names its owner.",
    power="When destiny names another player (a colour, a special, or the defense chosen on a wild) and it has "
    "a colony of three or more ships in that player’s system, may move one or more ships from that colony "
    "to one other planet there. They share it with any ships present.",
    says={"ask.disease": text("From which colony does the Disease spread?")},
    rules=(on(DestinyDrawn, _note_destiny, always), asks(_disease_asks)),
)

WORLDSHIP: Final = 20


class Disembarking(Memory):
    ships: int = FULL_FLEET
    chosen: bool = False


def _leviathan_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.after_destiny(p):
        return None

    def send(p: Position, planet: str) -> Position:
        # The ships stay on their planet, which is still a home colony.
        return use(p.with_encounter(replace(p.encounter, stations={**p.encounter.stations, me.seat: planet})), me)

    def send_with(p: Position, n: int) -> Position:
        planet = coarse.another_home(p, me.seat)
        return send(coarse.single_out(p, me.seat, planet, n), planet)

    if not p.tracked:
        sizes = range(2 * FULL_FLEET + 1 if p.players[me.seat].homes else 1)
        return me.ask(lambda: offers.numbers("ships", sizes, lambda n: tell("ships", n=n), send_with))
    empty = [at for at in board.system(p, me.seat) if not any(board.ships(p, seat, at) for seat in p.others(me.seat))]
    return me.ask(lambda: each_planet(p, empty, send)) if empty else None


def _landing_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    most = min(FULL_FLEET, board.committed(p, me.seat))
    if not me.used or not most or verdict.outcome is not Outcome.OFFENSE_WINS or p.recall(Disembarking).chosen:
        return None

    def land(p: Position, n: int) -> Position:
        return p.remember(Disembarking(ships=n, chosen=True))

    # One ship stays aboard if it can, and keeps the home colony.
    suggested = f"land:{max(1, min(most, board.committed(p, me.seat) - 1))}"
    sizes = offers.numbers("land", range(most + 1), lambda n: tell("do.land", n=n), land)
    return me.offer("ships", lambda: sizes, suggested, required=True)


def _no_launch(p: Position, me: Power, limit: FleetLimit) -> FleetLimit:
    return replace(limit, most=0) if limit.seat == me.seat else limit


def _disembark(p: Position, me: Power, landing: Landing) -> Landing:
    return (
        replace(landing, ships=min(landing.ships, p.recall(Disembarking).ships)) if landing.seat == me.seat else landing
    )


LEVIATHAN: Final = Alien(
    "Leviathan",
    "yellow",
    Role.OFFENSE,
    ("launch",),
    moments=(Timing.AFTER_LAUNCH,),
    decides=True,
    gist="Sends a home planet through the gate.",
    power="In place of a launch, may put a home planet that holds no other player’s ships on the gate, with all "
    "its own ships there. The planet adds 20 and the ships count as usual. On a loss those ships go to "
    "the warp. On a win up to four of them may land. The planet then goes home with whatever is still on "
    "it.",
    says={"ask.leviathan": text("Does the Leviathan send a home planet with its ships?")},
    rules=(
        asks(_leviathan_asks),
        asks_at_reveal(_landing_asks, active),
        changes(FleetLimit, _no_launch, once_used),
        changes(Landing, _disembark, once_used),
        adds(lambda p, me: WORLDSHIP if me.used else 0),
    ),
)


def _devour(p: Position, me: Power, opened: RegroupOpened) -> Position:
    for planet, n in board.colonies(p, me.seat).items():
        if board.owner(p, planet) != me.seat and not any(board.ships(p, seat, planet) for seat in p.others(me.seat)):
            p = board.annex(board.go_home(p, me.seat, planet, n), me.seat, planet, None)
    return p


LOCUST: Final = Alien(
    "Locust",
    "yellow",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    gist="Consumes foreign planets that it holds alone.",
    power="As any regroup opens, it eats each foreign planet on which only its own ships stand. The planet "
    "leaves the game and the ships go back to its colonies. Each one eaten counts as a foreign colony for "
    "good, even if the power is lost or taken.",
    full_only=True,
    rules=(on(RegroupOpened, _devour),),
)


def _foreign(p: Position, seat: int) -> list[str]:
    return [planet for planet in board.colonies(p, seat) if board.owner(p, planet) != seat]


def _sniveler_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.before_invites(p):
        return None
    others, in_warp = p.others(me.seat), board.ships(p, me.seat, WARP)

    def level(p: Position) -> Position:
        for seat in others:
            p = p.owing(Loss(seat, in_warp - board.ships(p, seat, WARP), me.id, seat))
        return p

    def give_up_colonies(p: Position) -> Position:
        for seat in others:
            p = p.owing(Duty(me.seat, me.id, victim=seat)) if p.tracked else coarse.count(p, seat, -1, home=False)
        return p

    def discard_all(p: Position) -> Position:
        for seat in others:
            p = p.owing(Discards(seat, me.id))
        return p

    def complaint(about: str, reply: str, effect: Effect) -> Choice:
        label = clauses([tell(f"sniveler.{about}"), tell(f"sniveler.{reply}")])
        return offers.using(me, f"{about}:{reply}", label, effect)

    choices = []
    if p.tracked and all(board.ships(p, seat, WARP) < in_warp for seat in others):
        choices += [complaint("ships", "granted", do(board.retrieve, me.seat, in_warp))]
        choices += [complaint("ships", "refused", level)]
    if all(board.foreign_colonies(p, seat) > board.foreign_colonies(p, me.seat) for seat in others):
        choices += [complaint("colonies", "granted", do(offers.found, me.seat, offers.abroad(p, me.seat)))]
        choices += [complaint("colonies", "refused", give_up_colonies)]
    for seat in others if p.tracked else ():
        label = clauses([tell("sniveler.card"), tell("gives-in", player=player(seat))])
        choices.append(offers.using(me, f"card:{seat}", label, do(hands.hand_over, seat, me.seat, 1)))
    if p.tracked:
        choices.append(complaint("card", "refused", discard_all))
    return me.offer("use", lambda: choices) if choices else None


def _colony_asks(p: Position, me: Power, duty: Duty) -> Ask | None:
    seat = me.seat if duty.victim is None else duty.victim
    if not (planets := _foreign(p, seat)):
        return None
    choices = each_planet(p, planets, lambda p, planet: coarse.abandon(p.paid(duty), seat, planet))
    question = me.ask(lambda: choices, choices[0].id, required=True)
    return replace(question, seat=seat, text=tell("ask.sniveler", player=player(seat)), continues=True)


SNIVELER: Final = Alien(
    "Sniveler",
    "yellow",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    gist="When it is behind, the others must help it or share its lot.",
    power="Once an encounter, may complain of one thing. Strictly most ships in the warp: the others all let it "
    "bring every one back, or each loses ships until level with it. Strictly fewest foreign colonies: "
    "they all grant it one of its choice, or each gives up one, the ships going to other colonies. An "
    "encounter card that it lacks, named by value or kind: one player hands it one, or everybody discards "
    "all such cards.",
    says={
        "ask.sniveler": text("Which foreign colony does {player} give up?"),
        "ask.sniveler.you": text("Which foreign colony do you give up?"),
        "sniveler.ships": text("Most ships in the warp"),
        "sniveler.colonies": text("Fewest foreign colonies"),
        "sniveler.card": text("A card that it lacks"),
        "sniveler.granted": text("They give in"),
        "sniveler.refused": text("They refuse"),
    },
    rules=(asks(_sniveler_asks), asks_on_duty(_colony_asks)),
)


def _double_fleet(p: Position, me: Power, set_up: SetUp) -> Position:
    for planet in board.system(p, me.seat):
        p = board.supply(p, me.seat, planet, FULL_FLEET)
    return p


SYMBIOTE: Final = Alien(
    "Symbiote",
    "green",
    Role.ANY,
    mandatory=True,
    setup="Add the ships of a colour that nobody plays, so that each planet has eight.",
    spare_colour=True,
    never_lost=True,
    never_zapped=True,
    never_taken=True,
    gist="Plays with a double fleet.",
    power="Starts with a second colour’s ships as well: eight on each planet, 40 in all (32 with four planets). "
    "The power cannot be zapped, lost, taken or copied.",
    rules=(on(SetUp, _double_fleet, always),),
)
