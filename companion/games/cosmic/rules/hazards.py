"""Hazards. The companion keeps them in view, and the table carries them out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.cards.hazards import HAZARDS, Hazard, Lasts, Trigger
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Position
from companion.play.messages import verbatim
from companion.play.refusals import Outdated

KIND: Final = "hazard"


def in_force(p: Position) -> list[Hazard]:
    """This encounter's first."""
    return [HAZARDS[name] for name in dict.fromkeys((p.encounter.hazard, *(p.hazards or ()))) if name]


def _is_due(p: Position) -> bool:
    encounter, triggers = p.encounter, {hazard.trigger for hazard in in_force(p)}
    if p.hazards is None or encounter.hazard or not encounter.draws or encounter.outcome:
        return False
    if Trigger.SECOND_ENCOUNTERS in triggers:
        return encounter.nth == 2
    return Trigger.EVERY_ENCOUNTER in triggers or encounter.hazard_warnings > 0


def asks(p: Position) -> Iterator[Ask]:
    def choices() -> Iterator[Choice]:
        for name, hazard in HAZARDS.items():
            if hazard.box in p.boxes:
                yield Choice(name, verbatim(hazard.name), do(_turn_up, hazard), subject=subjects.Hazard(name))

    if _is_due(p):
        yield Ask(KIND, p.encounter.offense, tell("ask.hazard"), choices, required=False, chore=True)


def _turn_up(p: Position, new: Hazard) -> Position:
    staying = p.hazards or ()
    if new.lasts is not Lasts.ENCOUNTER:
        staying = (*(name for name in staying if name != new.id and not _gives_way(HAZARDS[name], new)), new.id)
    return replace(p, hazards=staying).with_encounter(replace(p.encounter, hazard=new.id))


def discard(p: Position, name: str) -> Position:
    if name not in (hazard.id for hazard in in_force(p)):
        raise Outdated("cosmic.refusal.no-hazard")
    if p.encounter.hazard == name:
        p = p.with_encounter(replace(p.encounter, hazard=None))
    return replace(p, hazards=tuple(other for other in p.hazards or () if other != name))


def _gives_way(old: Hazard, new: Hazard) -> bool:
    return old.lasts is Lasts.SEMI_PERMANENT or (old.exclusive and new.exclusive)
