"""The game that a Cosmic Encounter scenario's `setup` stands for."""

from collections import Counter
from dataclasses import replace

from companion.games.cosmic.aliens import BOXES, sheets
from companion.games.cosmic.aliens.alliance.horde import HordeTokens
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import board, debts, powers, turns
from companion.games.cosmic.rules.places import FULL_FLEET, HELD, REMOVED, is_planet
from companion.games.cosmic.rules.position import FULL_HAND

CARD_FIELDS = ("offense", "defense", "card", "replace", "add", "value")


def set_up(setup, steps):
    """The position is written directly: a table cannot enter all that a scenario may start from."""
    colours = setup["players"]
    options = {"colours": colours, "planets": setup.get("planets", 5), "boxes": list(BOXES)}
    options["extra_cards"] = _cards_named(steps)
    state = COSMIC.start(len(colours), options)
    p = state.position
    for seat, colour in enumerate(colours):
        p = powers.equip(p, seat, setup.get("aliens", {}).get(colour))
    as_dealt = p
    for seat in p.seats:
        p = _seated(p, seat, setup)
    p = debts.settle(p, turns.begin(debts.settle(as_dealt, p), 0))
    return replace(state, checkpoint=p, position=p)


def _cards_named(steps):
    """The format allows any value on a card, so the game is told of all that the steps name."""
    cards = [step[field] for step in steps for field in CARD_FIELDS if field in step]
    cards += [value for step in steps for value in step.get("values", ())]
    worded = [card for card in cards if isinstance(card, dict)]
    kickers = (kicker for step in steps for kicker in step.get("kickers", {}).values())
    return {
        "attacks": list({card for card in cards if isinstance(card, int)}),
        "variables": [card["variable"] for card in worded if "variable" in card],
        "intimidates": [card["intimidate"] for card in worded if "intimidate" in card],
        "kickers": [kicker for kicker in kickers if isinstance(kicker, int)],
        "reinforcements": [step["value"] for step in steps if step["do"] == "reinforce"],
    }


def unheld(setup, p):
    """By seat, the `held` ships for which no alien is in play. They sit the game out among the removed."""
    given = [setup.get("ships", {}).get(seated.colour, {}) for seated in p.players]
    return [ships.get("held", 0) if _holder(p, seat) == REMOVED else 0 for seat, ships in enumerate(given)]


def _holder(p, seat):
    """The Phantom's held ships lie on its own sheet, and anyone else's with an alien that takes captives."""
    own = f"{HELD}{p.players[seat].alien}"
    if own == f"{HELD}phantom":
        return own
    return next((place for place in sheets(p) if place not in (own, f"{HELD}phantom")), REMOVED)


def _seated(p, seat, setup):
    seated = p.players[seat]
    colour = seated.colour
    usual = seated.ships if seated.alien in ("symbiote", "pygmy") else board.starting_ships(p, seat)
    ships = Counter()
    for place, n in setup.get("ships", {}).get(colour, usual).items():
        ships[_holder(p, seat) if place == "held" else place] += n
    seated = replace(seated, ships=dict(ships), hand=setup.get("hands", {}).get(colour, FULL_HAND))
    if (tokens := setup.get("tokens", {}).get(colour)) is not None:
        seated = replace(seated, piles={"store": tokens}) if seated.alien == "cryo" else replace(seated, tokens=tokens)
    if seated.alien == "horde":
        # A scenario lists its tokens as ships. They are taken to be on its fullest colonies.
        colonies = {place: n for place, n in ships.items() if is_planet(place)}
        places = board.spare_ships(colonies, ships.total() - FULL_FLEET * p.planets)
        p = p.remember(HordeTokens(seat=seat, places=places))
    return p.with_player(seat, seated)
