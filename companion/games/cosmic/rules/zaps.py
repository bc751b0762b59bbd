"""The Cosmic Zap, which reaches back to the use that it answers."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import powers
from companion.games.cosmic.rules.alien import Role
from companion.games.cosmic.rules.asks import Choice, do
from companion.games.cosmic.rules.encounter import Use
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.subjects import Artifact
from companion.play.messages import Message, player


def choices(p: Position) -> Iterator[Choice]:
    """A use that has only just happened is always cancelled. An earlier one stands, unless the table says otherwise."""
    for seat, target in enumerate(p.players):
        if target.alien is None:
            continue
        alien = ALIENS[target.aliens[-1]].title
        subject = Artifact("cosmic-zap", seat)
        zap = Choice(zap_id(seat), tell("zap", alien=alien), do(_zap, seat), _objection(p, seat), subject=subject)
        use = p.encounter.uses.get(seat)
        if use and max(use.moves) >= p.encounter.latest:
            yield _against(replace(zap, warning=_spent(p, seat)), use)
            continue
        yield zap
        if use:
            late = replace(zap, id=f"{zap.id}:back", label=tell("zap.back", alien=alien), warning=_spent(p, seat))
            yield _against(late, use)


def zap_id(seat: int) -> str:
    return f"cosmic-zap:{seat}"


def stored_id(choice: Choice) -> str:
    """Once a zap has been put back where it belongs, it is on time."""
    match choice.subject:
        case Artifact("cosmic-zap", int(seat)):
            return zap_id(seat)
    return choice.id


def _against(zap: Choice, use: Use) -> Choice:
    return replace(zap, before=use.moves[0]) if use.automatic else replace(zap, cancels=use.moves, after=use.moves[-1])


def _spent(p: Position, seat: int) -> Message | None:
    return tell("warn.power-off", player=player(seat)) if seat in p.encounter.zapped else None


def _objection(p: Position, seat: int) -> Message | None:
    held = powers.held(p, seat)
    if all(ALIENS[me.id].never_zapped and me.rules for me in held):
        return tell("warn.never-zapped")
    working = [me for me in held if me.on]
    if not working:
        return tell("warn.power-off", player=player(seat))
    sidelined = p.encounter.defense is not None and all(_idle(me) for me in working)
    return tell("warn.power-idle", player=player(seat)) if sidelined else None


def _idle(me: Power) -> bool:
    """Many of the expansions' powers also act outside the role on their sheets."""
    alien = ALIENS[me.id]
    return not alien.expansion and alien.role in (Role.OFFENSE, Role.MAIN) and not me.in_role


def _zap(p: Position, seat: int) -> Position:
    return p.with_encounter(replace(p.encounter, zapped={seat: p.encounter.stage, **p.encounter.zapped}))
