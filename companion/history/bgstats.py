"""The link that hands a game to the BG Stats app. The companion itself sends nothing."""

import json
from contextlib import suppress
from datetime import date
from urllib.parse import quote

from companion.history.finished import Finished
from companion.table.names import identity

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# What the densest QR code holds.
LONGEST_QR = 2953


def link(game: Finished, title: str, bgg_id: int | None) -> str:
    record = game.record
    # Without BoardGameGeek's id, each title is a game of its own.
    known_as: dict[str, object] = {"sourceGameId": record.game, "bggId": bgg_id} if bgg_id else {"sourceGameId": title}
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": record.uid,
        "playDate": _ended(game),
        **({"durationMin": game.minutes} if game.minutes else {}),
        "game": {"name": title, **known_as, "highestWins": True, "noPoints": False},
        "players": [
            {
                "name": place.name,
                "sourcePlayerId": identity(place.name),
                **({"role": place.role} if place.role else {}),
                "score": place.score,
                "rank": place.rank,
                "winner": place.won,
                "startPlayer": False,
            }
            for place in game.places
        ],
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _ended(game: Finished) -> str:
    """A Pi with no network has the wrong date, so its clock is believed only near the players' own."""
    ended, played = game.record.ended or "", game.record.date
    with suppress(ValueError):
        if abs((date.fromisoformat(ended[:10]) - date.fromisoformat(played)).days) <= 1:
            return ended
    return f"{played} 12:00:00"
