"""The Reincarnator, which has to know the other aliens."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic import aliens
from companion.games.cosmic.rules import offers
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask
from companion.games.cosmic.rules.events import Ended
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Duty, Loss
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power, asks_on_duty, on
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import text


def _dies(p: Position, me: Power, ended: Ended) -> Position:
    if ended.outcome is Outcome.FAILED_DEAL or ended.outcome.defeats(me.own_side):
        return p.owing(Duty(me.seat, me.id))
    return p


def _reborn(p: Position, seat: int, alien: Alien) -> Position:
    # This comes last in the encounter, so the new power is marked as used for what is left of it.
    p = p.with_encounter(replace(p.encounter, used=(*p.encounter.used, alien.id)))
    played = aliens.as_played(p, alien.id)
    reborn = replace(p.players[seat], second_alien=alien.id, tokens=played.tokens(p.planets) or 0, piles=played.piles)
    return p.with_player(seat, reborn)


def _asks(p: Position, me: Power, duty: Duty) -> Ask | None:
    if any(isinstance(debt, Loss) and debt.seat == me.seat for debt in p.encounter.debts):
        return None
    question = offers.pick_alien(p, me, aliens.ALIENS, lambda p, alien: _reborn(p.paid(duty), me.keeper, alien))
    return replace(question, text=tell("ask.reincarnator"))


REINCARNATOR: Final = Alien(
    "Reincarnator",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.AFTER_ENCOUNTER,),
    decides=True,
    mandatory=True,
    gist=text("Returns as another alien"),
    power=text("After every defeat or failed deal it comes back as a different alien."),
    says={"ask.reincarnator": text("Which alien did the Reincarnator draw?")},
    rules=(on(Ended, _dies), asks_on_duty(_asks)),
)
