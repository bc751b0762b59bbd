"""The hazards of Cosmic Conflict and Cosmic Odyssey."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final


class Lasts(StrEnum):
    ENCOUNTER = auto()
    # Until the next one that outlasts its encounter.
    SEMI_PERMANENT = auto()
    PERMANENT = auto()


class Trigger(StrEnum):
    """When further hazards are turned up, in place of the destiny card's warning."""

    EVERY_ENCOUNTER = auto()
    SECOND_ENCOUNTERS = auto()


@dataclass(frozen=True, slots=True)
class Hazard:
    id: str
    name: str
    box: str
    text: str
    lasts: Lasts = Lasts.ENCOUNTER
    # It can change a total, or who wins.
    decides: bool = False
    # Of the hazards with this mark, each discards the others.
    exclusive: bool = False
    trigger: Trigger | None = None


_HAZARDS = (
    Hazard(
        "alliance",
        "Alliance",
        "conflict",
        "The offense puts a ship on the card and gives it to another player. The two must always invite each other.",
        Lasts.PERMANENT,
    ),
    Hazard(
        "black-hole",
        "Black Hole",
        "conflict",
        "Lost ships leave the game, down to as many as colonies are needed to win.",
    ),
    Hazard(
        "cosmic-guardian",
        "Cosmic Guardian",
        "conflict",
        "Attacks above 20 are negotiates.",
        Lasts.PERMANENT,
        decides=True,
        exclusive=True,
    ),
    Hazard("cosmic-nebula", "Cosmic Nebula", "conflict", "Every power that is used is zapped.", decides=True),
    Hazard(
        "cosmic-upheaval",
        "Cosmic Upheaval",
        "conflict",
        "All hands are shuffled together and dealt back in the same sizes. No card may answer it.",
    ),
    Hazard(
        "energy-fields",
        "Energy Fields",
        "conflict",
        "Before invitations each main player draws two cards and shows them.",
    ),
    Hazard(
        "entropy-beast",
        "Entropy Beast",
        "conflict",
        "Each wild or special destiny destroys the planet with the most ships, which go to the warp; the offense "
        "breaks a tie. Everyone loses if a system falls below three planets.",
        Lasts.PERMANENT,
        exclusive=True,
    ),
    Hazard(
        "galactic-council",
        "Galactic Council",
        "conflict",
        "No encounter: all players have three minutes for a deal that all accept, or each loses three ships.",
    ),
    Hazard(
        "its-full-of-stars",
        "It’s Full of Stars",
        "conflict",
        "Allies may send ships from the warp, within the limit. Survivors stay out of it.",
    ),
    Hazard(
        "meteor-storm",
        "Meteor Storm",
        "conflict",
        "With two attacks, if the totals add up to more than 25, both sides lose whatever else applies.",
        decides=True,
    ),
    Hazard(
        "mirror-universe",
        "Mirror Universe",
        "conflict",
        "The deck and its discards change places, and the new deck is shuffled.",
    ),
    Hazard(
        "odd-way-to-win-a-war",
        "Odd Way to Win a War",
        "conflict",
        "An odd attack beats an even one outright.",
        decides=True,
    ),
    Hazard(
        "psychic-switcheroo",
        "Psychic Switcheroo",
        "conflict",
        "The main players swap aliens, with all that belongs to them, for this encounter.",
        decides=True,
    ),
    Hazard(
        "reverse-rewards",
        "Reverse Rewards",
        "conflict",
        "Winning defensive allies land, and winning offensive allies take rewards.",
    ),
    Hazard("sargasso-web", "Sargasso Web", "conflict", "Every card played leaves the game afterwards."),
    Hazard("temporal-anomaly", "Temporal Anomaly", "conflict", "Turns go the other way round from now on."),
    Hazard(
        "witness",
        "Witness",
        "conflict",
        "Nobody is without a power for lack of home colonies.",
        Lasts.PERMANENT,
        decides=True,
        exclusive=True,
    ),
    Hazard(
        "confined-launches",
        "Confined Launches",
        "odyssey",
        "Each player sends ships from just one home planet. An offense with none at home loses.",
        decides=True,
    ),
    Hazard(
        "domestic-difficulties",
        "Domestic Difficulties",
        "odyssey",
        "Allies send only from foreign colonies, so those with none stay out.",
    ),
    Hazard(
        "economic-aid",
        "Economic Aid",
        "odyssey",
        "The offense gives a card to each player in whose system it has a colony. If short of cards, it loses a ship "
        "from each foreign colony and gives none.",
    ),
    Hazard(
        "ill-gotten-gains",
        "Ill-Gotten Gains",
        "odyssey",
        "Brings in the reward deck, or else the ultra rewards, or else everyone draws a reward card. It is shuffled "
        "back if three or more hazards are left.",
    ),
    Hazard(
        "incentives",
        "Incentives",
        "odyssey",
        "The defense sees six cards from the deck. A winning defense keeps or shares any with allies; a winning "
        "offense keeps any.",
    ),
    Hazard(
        "no-quarter",
        "No Quarter",
        "odyssey",
        "Whoever holds an attack may not pick a negotiate, and a negotiate against an attack earns nothing.",
    ),
    Hazard(
        "obligatory-solidarity",
        "Obligatory Solidarity",
        "odyssey",
        "The player to the left of a losing main player loses as many ships, from colonies.",
    ),
    Hazard(
        "psionic-resonator",
        "Psionic Resonator",
        "odyssey",
        "Goes to the winner’s hand, or is traded in the deal. Shown, it makes one’s attack 15; discarded, 30.",
        decides=True,
    ),
    Hazard(
        "shameful-war",
        "Shameful War",
        "odyssey",
        "Afterwards each attack or reinforcement costs its player a random card. A negotiate earns one reward, and "
        "staying out earns two.",
    ),
    Hazard(
        "supply-mix-up",
        "Supply Mix-Up",
        "odyssey",
        "The offense discards its hand, each other player gives it a card, and then everyone draws one.",
    ),
    Hazard(
        "tech-advantage",
        "Tech Advantage",
        "odyssey",
        "The winning main player draws a tech card, or both do after a deal.",
    ),
    Hazard(
        "unstable",
        "Unstable",
        "odyssey",
        "If the totals add up to 42 or more, the planet is destroyed and all ships in the encounter go to the warp.",
    ),
    Hazard(
        "warp-research",
        "Warp Research",
        "odyssey",
        "A winning offense may empty its warp. If the defense wins, everyone else may.",
    ),
    Hazard(
        "win-lose-or-draw",
        "Win, Lose, or Draw",
        "odyssey",
        "For each of the offense’s ships: a card from the deck on a win, a random card to the defense on a loss, or "
        "30 seconds more for a deal.",
    ),
    Hazard(
        "danger-zone",
        "Danger Zone",
        "odyssey",
        "A hazard in every encounter.",
        Lasts.SEMI_PERMANENT,
        trigger=Trigger.EVERY_ENCOUNTER,
    ),
    Hazard(
        "easy-does-it",
        "Easy Does It",
        "odyssey",
        "A hazard only in second encounters.",
        Lasts.SEMI_PERMANENT,
        trigger=Trigger.SECOND_ENCOUNTERS,
    ),
    Hazard(
        "enforceable-cease-fire",
        "Enforceable Cease Fire",
        "odyssey",
        "If just one main player shows an attack, that side loses, whatever else applies.",
        Lasts.SEMI_PERMANENT,
        decides=True,
    ),
    Hazard(
        "real-estate-swindle",
        "Real Estate Swindle",
        "odyssey",
        "Each party to a deal may discard a negotiate to strike out one colony. A deal left empty fails.",
        Lasts.SEMI_PERMANENT,
    ),
    Hazard(
        "re-reinforcement",
        "Re-Reinforcement",
        "odyssey",
        "Reinforcements count double.",
        Lasts.SEMI_PERMANENT,
        decides=True,
    ),
    Hazard(
        "subspace-interference",
        "Subspace Interference",
        "odyssey",
        "Each main player invites at most one. With three players, draw another hazard.",
        Lasts.SEMI_PERMANENT,
    ),
    Hazard(
        "learn-from-the-past",
        "Learn from the Past",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: fills the hand to 8 with chosen discards. Each "
        "other player’s: one random discard, if under 8.",
    ),
    Hazard(
        "new-recruits",
        "New Recruits",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: all ships from the warp to home colonies. Each "
        "other player’s: one ship.",
    ),
    Hazard(
        "peace-dividend",
        "Peace Dividend",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: two rewards for each planet that it shares. Each "
        "other player’s: two rewards, if sharing a planet with the offense.",
    ),
    Hazard(
        "re-armament",
        "Re-Armament",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: discards any cards and draws to 8. Each other "
        "player’s: one card, if under 8.",
    ),
    Hazard(
        "strip-mining",
        "Strip Mining",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: a card for each ship on a foreign colony. Each "
        "other player’s: one card, if sharing a planet with the offense.",
    ),
    Hazard(
        "universe-merge",
        "Universe Merge",
        "odyssey",
        "The offense may end the encounter as a success. Its gain: a second alien with no set-up. Each other "
        "player’s: two unused flares.",
    ),
)
HAZARDS: Final[Mapping[str, Hazard]] = {hazard.id: hazard for hazard in sorted(_HAZARDS, key=lambda card: card.id)}
HAZARD_BOXES: Final = frozenset(hazard.box for hazard in _HAZARDS)
