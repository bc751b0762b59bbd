"""Race on Home: the options that a game would start with, and the line on its card."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.race.cards.catalogue import EXPANSIONS, Set, played_with, toggling
from companion.play.messages import Message, clauses, say
from companion.web.next_game import NextGame

DEPTHS = {"full": "race.home.full", "reveal": "race.home.reveal", "score": "race.home.score"}


@dataclass(frozen=True, slots=True)
class Box:
    expansion: Set
    chosen: bool
    # The sets that are played after a tap on it.
    toggled: list[Set]


def options(game: NextGame) -> Mapping[str, object]:
    """What is not offered for these players and sets must not stand in their way."""
    chosen = {name: value for name, value in game.options.items() if offered(game, name) and name != "expansions"}
    if isinstance(chosen.get("goals"), list):
        # The last game's goals are not this one's.
        chosen["goals"] = []
    if chosen.get("depth", "full") == "full":
        chosen = {"face_down": True, **chosen, "ask_chips": True}
    return chosen | {"expansions": True} if _sets(game) else chosen


def offered(game: NextGame, option: str) -> bool:
    full, sets = game.options.get("depth", "full") == "full", _sets(game)
    return {
        "advanced": len(game.players) == 2,
        "goals": full and any(each.has_goals for each in sets),
        "takeovers": full and any(each.has_takeovers for each in sets),
    }.get(option, True)


def boxes(game: NextGame) -> list[Box]:
    chosen = _sets(game)
    return [Box(each, each in chosen, toggling(chosen, each)) for each in EXPANSIONS]


def summary(game: NextGame) -> Message:
    chosen = options(game)
    depth = str(chosen.get("depth", "full"))
    sets = _sets(game)
    # One that another needs goes without saying.
    named = [each.label for each in sets if not any(each in other.needs for other in sets)]
    extras = {
        "race.source.goals": chosen.get("goals", False) is not False,
        "race.home.takeovers": chosen.get("takeovers"),
        "race.home.second-edition": chosen.get("edition") == 2,
        "race.home.advanced": chosen.get("advanced") and depth != "score",
        "race.home.face-up": depth == "full" and not chosen.get("face_down"),
        "race.home.hidden-scores": chosen.get("hide_scores"),
    }
    told = [say(key) for key, holds in extras.items() if holds]
    return clauses([*(named or [Set.BASE.label]), say(DEPTHS.get(depth, DEPTHS["full"])), *told])


def _sets(game: NextGame) -> list[Set]:
    listed = game.options.get("sets")
    chosen = played_with(each for each in EXPANSIONS if isinstance(listed, list) and each in listed)
    return [each for each in chosen if each is not Set.BASE]
