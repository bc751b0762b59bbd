"""Stored states of earlier releases, as JSON, brought up to date."""

from typing import Any

from companion.games.race.rules.actions import Action, phases

Json = dict[str, Any]


def one_state_for_all_depths(old: Json) -> Json:
    """Version 1 had one shape for the Full depth and another for the lighter two, and stored answers as their ids."""
    kept = {name: old[name] for name in ("advanced", "scores_hidden", "picks")}
    return kept | (_lighter(old) if "entries" in old else _full(old))


def _lighter(old: Json) -> Json:
    last = old["round"]
    running = phases([tuple(map(Action, pick["actions"])) for pick in last["picks"]])
    rounds = [{"number": last["number"], "picks": last["picks"]}]
    return {
        "depth": old["depth"],
        "record": {"edition": old["edition"], "sets": old["sets"], "checkpoint": [], "rounds": rounds},
        "entered": old["entries"],
        "reached": len(running) if last["number"] else 1,
        "ending": "end" if old["scoring"] else None,
        "played_on": [last["number"]] if last["play_on"] else [],
        "spent": old["spent"],
    }


def _full(old: Json) -> Json:
    empires, last = old["checkpoint"], old["rounds"][-1]
    rounds = [_round(stored) for stored in old["rounds"]]
    return {
        "depth": "full",
        "record": {"edition": empires[0]["edition"], "sets": ["base"], "checkpoint": empires, "rounds": rounds},
        "entered": [{} for _ in empires],
        "reached": last["reached"],
        "drafts": old["drafts"],
        "ending": None if last["verdict"] == "play-on" else last["verdict"],
        "played_on": [stored["number"] for stored in old["rounds"] if stored["verdict"] == "play-on"],
        "counted": last["counted"],
        "earlier_scores": old["scores"],
    }


def _round(old: Json) -> Json:
    answers = [
        (slot, {"subject": given["choice"] and _subject(slot["topic"], given["choice"]), "assumed": given["assumed"]})
        for slot, given in old["answers"]
    ]
    return {"number": old["number"], "picks": old["picks"], "answers": answers, "fixes": old["fixes"]}


def _subject(topic: str, choice: str) -> Json:
    nothing = choice == "none"
    match topic:
        case "sale":
            return {"world": choice}
        case "consume":
            uses = (use.partition("=") for use in choice.split(";") if not nothing)
            return {"plan": [{"card": card, "goods": goods.split(",")} for card, _, goods in uses]}
        case "gamble":
            return {"won": choice == "won"}
        case "discard":
            return {"cards": int(choice)}
        case "windfall":
            return {"worlds": [] if nothing else choice.split(",")}
    card, _, way = choice.partition(":")
    how, *discards = way.split("+")
    return {"card": None if nothing else card, "how": how or None, "discards": discards}
