"""The Reincarnator, which has to know the other aliens."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic import aliens
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.events import Ended
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Duty, Loss, Outcome, Position
from companion.games.cosmic.rules.power import Power, asks_on_duty, on
from companion.play.messages import text


def _dies(p: Position, me: Power, ended: Ended) -> Position:
    if ended.outcome is Outcome.FAILED_DEAL or ended.outcome.defeats(me.own_side):
        return p.owing(Duty(me.seat, me.id))
    return p


def _reborn(p: Position, duty: Duty, alien: Alien) -> Position:
    # This comes last in the encounter, so the new power is marked as used for what is left of it.
    p = p.with_encounter(replace(p.encounter, used=(*p.encounter.used, alien.id))).paid(duty)
    return p.with_player(
        duty.seat,
        replace(
            p.players[duty.seat], second_alien=alien.id, tokens=aliens.as_played(p, alien.id).tokens(p.planets) or 0
        ),
    )


def _asks(p: Position, me: Power, duty: Duty) -> Ask | None:
    if any(isinstance(debt, Loss) and debt.seat == me.seat for debt in p.encounter.debts):
        return None
    in_play = {me.id, *(name for seated in p.players for name in (seated.alien, seated.second_alien))}
    # The incarnation that it is giving up bars no other.
    staying = in_play - {p.players[me.seat].second_alien}

    def choices(*, expansions: bool) -> Iterator[Choice]:
        for alien in sorted(aliens.ALIENS.values(), key=lambda alien: alien.name):
            if bool(alien.expansion) == expansions and alien.id not in in_play:
                barred = alien.needs_setup or any(alien.clashes_with(aliens.ALIENS[name]) for name in staying if name)
                warning = tell("warn.draw-again", alien=alien.title) if barred else None
                reborn = do(_reborn, duty, alien)
                yield Choice(f"alien:{alien.id}", alien.title, reborn, warning, subject=subjects.Alien(alien.id))

    return replace(me.ask(lambda: choices(expansions=False), required=True), more=lambda: choices(expansions=True))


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
