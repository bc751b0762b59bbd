"""The finished games as CSV and JSON."""

import csv
import io
import json
import unicodedata
from collections.abc import Callable, Iterable

from companion.history.finished import Finished
from companion.play.messages import Message

COLUMNS = ("id", "date", "game", "ending", "rounds", "minutes", "seat", "player", "role", "score", "rank", "won")


def as_csv(games: Iterable[Finished]) -> bytes:
    """A row for each player of each game. Without the byte-order mark, Excel would garble names."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    for game in games:
        record = game.record
        # An id such as 12e45678 would be read as a number.
        about = (f"{record.game}-{record.uid}", record.date, record.game, _ending(game), game.rounds, game.minutes)
        for place in game.places:
            cells = (*about, place.seat, place.name, place.role, place.score, place.rank, int(place.won))
            rows.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def as_json(games: Iterable[Finished], word: Callable[[Message], str]) -> bytes:
    lines = ",\n".join(json.dumps(_described(game, word), ensure_ascii=False) for game in games)
    return f"[\n{lines}\n]\n".encode()


def _described(game: Finished, word: Callable[[Message], str]) -> dict[str, object]:
    record, result = game.record, game.result
    return {
        "id": f"{record.game}-{record.uid}",
        "date": record.date,
        "game": record.game,
        "options": record.options,
        "ending": _ending(game),
        "rounds": game.rounds,
        "minutes": game.minutes,
        "players": [
            {
                "seat": place.seat,
                "name": place.name,
                "role": place.role,
                "score": place.score,
                "rank": place.rank,
                "won": place.won,
                "sources": [
                    {"source": word(source), "points": points} for source, points in result.sources[place.seat]
                ],
                "scores_by_round": [scores[place.seat] for scores in result.rounds],
            }
            for place in game.places
        ],
    }


def _ending(game: Finished) -> str:
    return game.result.ending or "played"


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and in some countries begins a cell at each semicolon."""

    def quoted(part: str) -> str:
        visible = (char for char in unicodedata.normalize("NFKC", part) if unicodedata.category(char)[0] not in "CZ")
        return f"'{part}" if next((char for char in visible if char != '"'), "") in tuple("=+-@") else part

    return ";".join(map(quoted, text.split(";")))
