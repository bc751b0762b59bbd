"""The facts of every card, one module a set. They were compiled from Keldon Jones's program of the game."""

import re
from functools import partial
from typing import Any

from companion.games.race.cards.facts import Card, Good, Power


def _card(name: str, cost: int, vp: int, *powers: Power, **facts: Any) -> Card:
    """`windfall=RARE` stands for a windfall world whose good is rare, and likewise `production`."""
    for kind in ("windfall", "production"):
        if kind in facts:
            facts["good"], facts[kind] = facts[kind], True
    facts.setdefault("id", re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-"))
    return Card(name=name, cost=cost, vp=vp, powers=powers, **facts)


NOVELTY, RARE, GENES, ALIEN = Good

# Each takes the name, the cost or defense, the VP and the powers.
development = partial(_card, world=False)
world = partial(_card, world=True)
military_world = partial(_card, world=True, military=True)
