"""What scoring a four-player game costs at Score only: python -m benchmarks.score_only"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from companion.games.race.cards.card_list import sift
from companion.games.race.cards.catalogue import base_game
from tests.replay import records
from tests.room import Room

SHARED = Path(__file__).resolve().parents[2] / "shared"
PLAYERS = ("Ann", "Bo", "Cyril", "Daiki")


def letters(card):
    """Three letters of each word, and more of each until the list takes them for this card."""
    words = card.name.replace("-", " ").split()
    for length in range(3, 20):
        typed = " ".join(word[:length] for word in words)
        if [named.card.id for named in sift(typed, base_game(1))[0]] == [card.id]:
            return len(typed) + len(",")
    raise AssertionError(card.name)


def by_name(shared):
    """Keys for the longest list of each four-player reference game. On phones the four are typed at once."""
    cost = {card.id: letters(card) for card in base_game(1).values()}
    games = [game for game in records(shared / "rftg" / "games_base.jsonl.gz") if game["players"] == 4]
    lists = [[sum(map(cost.get, seat["tableau"])) for seat in game["rounds"][-1]["after"]["players"]] for game in games]
    longest, together = (statistics.median(map(measure, lists)) for measure in (max, sum))
    click.echo(f"By name, {len(games)} games: median {longest:.0f} keys for the longest list, {together:.0f} for all")


def by_photo(shared):
    """From the start to the result, with an empty gallery and a recogniser that has yet to start."""
    photos = sorted((shared / "vision" / "photos").glob("*.jpg"))
    with tempfile.TemporaryDirectory() as folder, closing(Room(Path(folder), time.monotonic)) as room:
        began, requests = time.perf_counter(), 0
        room.new_game(PLAYERS, depth="score")
        for seat in range(len(PLAYERS)):
            room.request(f"/seats/{seat}/photo", data=photos[seat % len(photos)].read_bytes())
            room.correct(kind="chips", seat=seat, value=10 * seat)
            requests += 2
        state = room.next()
        seconds = time.perf_counter() - began
    cards = [len(seat["tableau"]) for seat in state["view"]["seats"]]
    click.echo(f"By photo: {requests + 1} entries, {seconds:.1f} s, cards named {cards}, finished: {state['finished']}")


@click.command()
@click.option("--shared", default=SHARED, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared):
    by_name(shared)
    by_photo(shared)


if __name__ == "__main__":
    main()
