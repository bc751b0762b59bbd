"""The Reincarnator, which has to know the other aliens."""

from collections.abc import Sequence

from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.hooks import Alien, Ending, Power, Role
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Duty, Loss, Outcome, Position
from companion.play.messages import Message


def _dies(p: Position, me: Power, ending: Ending) -> Position:
    if ending.outcome is Outcome.FAILED_DEAL or (me.side and ending.outcome.defeats(me.side)):
        return p.owing(Duty(me.seat, me.id))
    return p


def _reborn(p: Position, duty: Duty, alien: Alien) -> Position:
    # This comes last in the encounter, so the new power is marked as spent for what is left of it.
    p = p.paid(duty).with_encounter(notes={**p.encounter.notes, alien.id: ()})
    return p.with_player(duty.seat, incarnation=alien.id, tokens=alien.tokens(p.planets) if alien.tokens else 0)


def _objection(alien: Alien, in_play: set[str | None]) -> Message | None:
    if alien.needs_setup or in_play.intersection(alien.not_with):
        return tell("warn.draw-again", alien=alien.title)
    return None


def reincarnator(others: Sequence[Alien]) -> Alien:
    def asks(p: Position, me: Power, duty: Duty) -> Ask | None:
        if any(isinstance(debt, Loss) and debt.seat == me.seat for debt in p.encounter.debts):
            return None
        in_play = {name for player in p.players for name in (player.alien, player.incarnation)}
        # The incarnation that it is giving up bars no other.
        staying = in_play - {p.players[me.seat].incarnation}

        def choices(*, expansions: bool) -> list[Choice]:
            unused = [alien for alien in others if bool(alien.expansion) == expansions and alien.id not in in_play]
            return [
                Choice(f"alien:{alien.id}", alien.title, do(_reborn, duty, alien), _objection(alien, staying))
                for alien in sorted(unused, key=lambda alien: alien.name)
            ]

        return me.ask(p, lambda: choices(expansions=False), more=lambda: choices(expansions=True), required=True)

    return Alien(
        "Reincarnator", "yellow", Role.MAIN_OR_ALLY, ("resolution",), mandatory=True, on_result=_dies, duty=asks
    )
