"""The option ids that the fields of a Cosmic Encounter scenario's steps stand for."""

from collections import Counter

# What these powers' required questions are told when a scenario has no step for them.
DECLINING = {"deuce": "none", "joker": "none", "leviathan": "land:0", "phantasm": "none", "sloth": "ships:0"}
# Their steps name an alien, and no other's do.
BECOMING = ("reincarnator", "chrysalis")


def card(value, seat=None):
    match value:
        case {"variable": [usual, warned]}:
            return f"variable:{usual}:{warned}"
        case {"intimidate": n, "of": ally}:
            return f"intimidate:{n}:{seat(ally)}"
        case {"intimidate": n}:
            return f"intimidate:{n}"
    return value if isinstance(value, str) else f"attack:{value}"


def kicker(value):
    return value if isinstance(value, str) else f"times:{value}"


def places(ships):
    """One option for each ship."""
    off_planet = {"gate": "gate", "held": "held:phantom"}
    return [off_planet.get(place, f"planet:{place}") for place in Counter(ships).elements()]


def power_options(alien, step, seat, side):
    """The taps for a `power` step. `seat` turns a colour into a seat, and `side` is that of the power's player."""

    def players(colours):
        return [f"player:{seat(colour)}" for colour in colours]

    match alien, step:
        case "hate", {"matched": matched}:
            return [*players(matched), "done"]
        case "fido", {"target": target, "accepted": accepted}:
            return [*players([target]), step.get("take", "card") if accepted else "refused"]
        case "brute", {"target": target, "choice": choice}:
            return [*players([target]), choice]
        case "sting", {"target": target, "cards": n}:
            return [*players([target]), f"cards:{n}"]
        case "citadel", {"planet": planet, "value": value}:
            return [f"planet:{planet}", card(value)]
        case "reserve", {"side": helped, "value": value}:
            return [f"{helped}:{value}"]
        case "mutant", {"deck": n, "take_from": takes}:
            return [*players(Counter(takes).elements()), *["deck"] * n]
        case "vacuum", {"losses": losses}:
            return players(Counter(losses).elements())
        case "amoeba", {"from": ships}:
            return [*places(ships), "done"]
        case "disease", {"from": ships}:
            return places(dict.fromkeys(ships, 1))
        case "fodder", {"values": values}:
            return list(map(card, values))
        case "chosen", _:
            taken = [f"{field}:{card(step[field])}" for field in ("replace", "add") if step.get(field) is not None]
            return taken or ["neither"]
        case "bandit", {"keeps": n}:
            discards = {colour for colour, cards in step.get("discards", {}).items() if cards}
            if step["player"] in discards and not n:
                return ["discard"]
            return [f"all:{n}" if discards or n > 1 else f"pair:{n}"]
        case "maven", {"card": int(value)}:
            return ["odd" if value % 2 else "even"]
        case "maven", {"card": "crooked-deal"}:
            return ["negotiate"]
        case "daredevil", {"value": value}:
            return [card(value)]
        case "saboteur", {"planet": planet, "trap": trap}:
            return [f"{'trap' if trap else 'decoy'}:{planet}"]
        case "sniveler", {"about": about, "granted": granted}:
            return [f"{about}:{'granted' if granted else 'refused'}"]
        case "industrialist", {"conceded": conceded}:
            return ["concede"] if conceded else []
        case "cryo", _:
            return ["take" if step.get("take") else "use"]
    return _by_field(step, players, side)


def _by_field(step, players, side):
    """These fields mean the same for every alien that has them."""
    match step:
        case {"target": target}:
            return players([target])
        case {"players": colours} | {"targets": colours}:
            return players(colours)
        case {"planet": planet}:
            return [f"planet:{planet}"]
        case {"planets": planets}:
            return [f"planet:{planet}" for planet in planets]
        case {"from": ships} | {"to": ships}:
            return places(ships) or ["ships:0"]
        case {"replace": value}:
            return [f"{step.get('side', side)}:{card(value)}"]
        case {"card": value}:
            return [card(value)]
        case {"choice": choice} | {"take": choice} | {"side": choice}:
            return [choice]
        case {"lied": lied}:
            return ["lie" if lied else "truth"]
        case {"wins": wins}:
            return ["wins" if wins else "loses"]
        case {"agreed": agreed} | {"conceded": agreed}:
            return ["agreed" if agreed else "refused"]
        case {"value": n} | {"deck": n}:
            return [f"cards:{n}"] if n else []
        case {"draws": n}:
            return [f"draw:{n}"] if n else []
        case {"tip": False} | {"subtract": False} | {"tokens": 0}:
            return []
    for field in ("cancel", "subtract"):
        if step.get(field):
            return [field]
    for field in ("ships", "withdraw", "cards", "alien", "tokens", "land"):
        if field in step:
            return [f"{field}:{step[field]}"]
    return ["use"]
