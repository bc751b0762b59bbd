"""The Citadel, whose cards stay at the planets from one encounter to the next."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, Final

from companion.games.cosmic.rules import board, deck, hands, subjects
from companion.games.cosmic.rules.alien import Alien, Role, Stack, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, card_choice, do, each_planet
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Ended
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import Power, adds, after, asks, on, use
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import text


class Citadels(Memory):
    lasts_the_game: ClassVar[bool] = True
    planets: Mapping[str, tuple[int, ...]] = {}


class CitadelOrders(Memory):
    # The planet that was picked for a card which is yet to be named.
    site: str | None = None
    switched_on: bool = False


def _standing(p: Position, planet: str | None) -> tuple[int, ...]:
    return p.recall(Citadels).planets.get(planet or "", ())


def _station(p: Position, planet: str, cards: tuple[int, ...]) -> Position:
    return p.remember(Citadels(planets={**p.recall(Citadels).planets, planet: cards}))


def _switch_on(p: Position, me: Power) -> Ask | None:
    cards = _standing(p, p.encounter.target)
    if p.encounter.stage is not Stage.PLANNING or (p.tracked and not cards) or p.recall(CitadelOrders).switched_on:
        return None

    def switch_on(p: Position) -> Position:
        return use(p, me).remember(CitadelOrders(switched_on=True))

    label = tell("use.citadel", n=sum(cards)) if p.tracked else tell("citadel.on")
    call = Choice("use", label, switch_on, subject=subjects.Declaration())
    return replace(me.ask(lambda: [call]), title=tell("citadel.switch"))


def _build(p: Position, me: Power) -> Ask | None:
    if not p.tracked or p.encounter.stage is not Stage.LAUNCH or me.used or not hands.size(p, me.seat):
        return None
    site = p.recall(CitadelOrders).site
    return _pick_card(p, me, site) if site else _pick_site(p, me)


def _pick_site(p: Position, me: Power) -> Ask:
    def choices() -> Iterator[Choice]:
        for site in each_planet(p, board.planets(p), lambda p, planet: p.remember(CitadelOrders(site=planet))):
            # A zap leaves the site chosen, so that the card laid there is still spent.
            yield replace(site, if_cancelled=site.effect)

    return replace(me.ask(choices), title=tell("citadel.build"), hint=tell("citadel.hint"))


def _pick_card(p: Position, me: Power, site: str) -> Ask:
    def lay(p: Position) -> Position:
        return hands.spend(use(p, me), me.seat).remember(CitadelOrders())

    def build(p: Position, value: int) -> Position:
        return _station(lay(p), site, (*_standing(p, site), value))

    def attacks(values: Iterable[int]) -> list[Choice]:
        return [card_choice(value, do(build, value), if_cancelled=lay) for value in values]

    clear = Choice("clear", tell("clear"), lambda p: p.remember(CitadelOrders()))
    question = me.ask(lambda: [*attacks(deck.ATTACKS), clear], drafting=True)
    return replace(question, more=lambda: attacks(deck.other_attacks(p)), title=tell("citadel.card"))


AT_TARGET: Final = Count("citadels", lambda p, me: sum(_standing(p, p.encounter.target)), most=60)


def _to_count(p: Position, me: Power) -> bool:
    return p.encounter.stage is Stage.REVEAL and p.recall(CitadelOrders).switched_on


def _strength(p: Position, me: Power) -> int:
    return AT_TARGET.value(p, me) if p.recall(CitadelOrders).switched_on else 0


def _fall(p: Position, me: Power, ended: Ended) -> Position:
    if p.encounter.target and p.recall(CitadelOrders).switched_on and ended.outcome.defeats(Side.DEFENSE):
        return _station(p, p.encounter.target, ())
    return p


CITADEL: Final = Alien(
    "Citadel",
    "red",
    Role.ANY,
    ("destiny", "planning"),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    keeps=(Stack("citadels", _standing, _station),),
    gist=text("Leaves attacks at planets"),
    power=text(
        "After destiny it may station an attack card at a planet. Switched on, a planet’s cards help its defense, "
        "and fall with it."
    ),
    says={
        "ask.citadel": text("Does the Citadel build, or switch its citadels on?"),
        "use.citadel": text("Switch on: {n} for the defense"),
        "citadel.on": text("Switch on"),
        "count.citadels": text("What do the citadels at the planet add up to?"),
        "citadel.build": text("Does the Citadel build?"),
        "citadel.card": text("Which attack does the Citadel station there?"),
        "citadel.switch": text("Does the Citadel switch its citadels on?"),
        "citadel.hint": text("Tap the planet, and then the attack card."),
        "citadels.title": text("Citadels"),
        "citadels.remove": text("Remove the citadel of {value}"),
        "fix.citadels": text("The citadels on {owner}’s planet {number} add up to {total}"),
        "fix.citadels.unnumbered": text("The citadels on a planet of {owner}’s add up to {total}"),
    },
    rules=(
        asks(_build),
        asks(_switch_on),
        needs(AT_TARGET, _to_count),
        adds(_strength, Side.DEFENSE),
        after(("rewound",), lambda p, me, _: p.remember(CitadelOrders())),
        on(Ended, _fall),
    ),
)
