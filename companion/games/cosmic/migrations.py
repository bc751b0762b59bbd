"""Stored states of earlier releases, brought up to date. These describe old formats, and so never follow the rules."""

from collections.abc import Iterator
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


def from_version_1(state: Json) -> Json:
    """Aliens took their state out of the shared position, and moves gained a topic and a subject."""
    for name in ("checkpoint", "position"):
        _position(state[name])
    for move in state["moves"]:
        _move(move)
    return state


def from_version_2(state: Json) -> Json:
    """Version 3 only adds. Its number lets an older release say that a game is newer, and not that it is damaged."""
    return state


def _position(p: Json) -> None:
    encounter = p["encounter"]
    notes, drafts = encounter.pop("notes"), encounter.pop("drafts")
    p["depth"] = "light" if p.pop("light") else "full"
    for player in p["players"]:
        if p["depth"] == "light":
            player.update(ships={f"{player['colour']}0": 4 * p["planets"]}, homes=p["planets"])
        player["second_alien"] = player.pop("incarnation")
        player["piles"] = {"hoard": player.pop("hoard")}
    for debt in encounter["debts"]:
        if debt.get("alien") == "shadow":
            debt.update(n=0, victim=None if debt["n"] < 0 else debt["n"])
    encounter["triggers"] = encounter.pop("events")
    encounter["open_piles"] = dict.fromkeys(encounter.pop("from_hoard"), "hoard")
    encounter["used"] = list(notes)
    if "loser" in notes and encounter["outcome"]:
        encounter["why"] = {"key": "cosmic.why.upset"}
    p["memories"] = {
        "AmoebaPicks": {"planets": drafts.get("amoeba", [])},
        "ChosenAttack": {"value": sum(notes.get("chosen", []))},
        "CitadelOrders": {"site": _first(drafts.get("citadel")), "switched_on": bool(notes.get("citadel"))},
        "Citadels": {"planets": p.pop("citadels")},
        "FidoOffer": {"to": _first(drafts.get("fido"))},
        "FodderAttacks": {"total": sum(notes.get("fodder", []))},
        "Grudges": {"seats": notes.get("grudge", [])},
        "Hacked": {"payer": _first(notes.get("hacker"))},
        "HateMatched": {"seats": drafts.get("hate", [])},
        "Loot": {"cards": sum(notes.get("barbarian", []))},
        "MutantPicks": {"sources": [None if source == "deck" else source for source in drafts.get("mutant", [])]},
        "Salvaged": {"cards": encounter.pop("salvaged")},
        "VacuumPicks": {"seats": drafts.get("vacuum", [])},
    }


def _first(values: list[object] | None) -> object:
    return values[0] if values else None


def _move(move: Json) -> None:
    kind, _, detail = move.pop("kind").partition(":")
    move["topic"] = {"kind": kind, "seat": move.pop("seat")}
    if detail:
        move["topic"]["victim" if kind == "lose" else "alien"] = detail
    move["closes_fleet"] = move.pop("hasty")
    move["subject"] = _subject(move, kind, detail)


def _subject(move: Json, kind: str, alien: str) -> Json | None:
    """The subjects that pages draw, or that a replay would now work out differently. A replay fills in the others."""
    seat, choice = move["topic"]["seat"], move["choice"]
    name, _, value = choice.partition(":")
    if kind == "encounter-card" and choice != "none":
        return {"kind": "card", "card": int(value) if value else name}
    if kind == "ally" and not value and choice != "decline":
        return {"kind": "fleet", "side": name, "size": 0, "ships": {"seat": seat, "places": []}}
    if kind in ("return", "rewards") and name != "planet":
        return {"kind": "ships", "seat": seat, "places": list(_planets_in(move["label"])), "arriving": True}
    if choice == "use" and alien in ("calculator", "citadel", "loser", "mirror"):
        return {"kind": "declaration"}
    return None


def _planets_in(label: Json) -> Iterator[str]:
    args = label["args"]
    if label["key"] == "cosmic.ships-to":
        yield from [args["planet"]] * args["n"]
    for part in args.get("parts", args.get("items", [])):
        yield from _planets_in(part)
