"""Touches in a whole four-player game of Race: `python -m benchmarks.race_taps [GAMES_FILE]`.

Every reference game of four is replayed through a real table, once with keys and a camera and once with only a tablet.
The first few are then replayed touch by touch in Chromium, which fails if the screens need anything else.
"""

from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click

from benchmarks.race_taps.browser import replay_in_chromium
from benchmarks.race_taps.desk import Desk
from benchmarks.race_taps.group import Group
from tests.replay import records
from tests.room import FakeClock, Room

GAMES = Path(__file__).resolve().parents[3] / "shared" / "rftg" / "games_base.jsonl.gz"
# By name: whether it has keys and a camera, and the most that its median may be.
TABLES = {"Keys and camera": (True, 20), "Only a tablet": (False, 140)}


def play(room, record, *, camera, every_next):
    desk = Desk(room, record)
    Group(desk, record, camera=camera, every_next=every_next).play()
    result, end = desk.running_game.result, record["end"]
    assert list(result.scores) == [player["total"] for player in end["players"]], record["id"]
    assert list(result.winners) == end["winners"], record["id"]
    return desk


def summary(name, counts):
    totals = [count.total() for count in counts]
    if len(totals) > 1:
        ninetieth = quantiles(totals, n=10, method="inclusive")[-1]
        click.echo(f"  {name} ({len(totals)}): median {median(totals):g}, 90th percentile {ninetieth:.0f}")


@click.command(help=__doc__)
@click.argument("games_file", default=GAMES, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--step", default=1, type=click.IntRange(1), help="Take only every so-manyth game.")
@click.option("--in-browser", default=1, show_default=True, type=click.IntRange(0), help="Games for each table.")
@click.option("--every-next", is_flag=True, help="Press Next after every phase, even where nothing needs it.")
def main(games_file, step, in_browser, every_next):
    games = [record for record in records(games_file) if record["players"] == 4][::step]
    if not games:
        raise click.ClickException(f"{games_file} holds no game of four players.")
    missed = []
    for name, (camera, target) in TABLES.items():
        counts = []
        with TemporaryDirectory() as folder, closing(Room(Path(folder), FakeClock())) as room:
            for record in games:
                desk = play(room, record, camera=camera, every_next=every_next)
                if len(counts) < in_browser:
                    replay_in_chromium(record, desk.script)
                counts.append(desk.touches)
        click.echo(f"{name}; {min(in_browser, len(games))} of the games also played in Chromium")
        summary("all games", counts)
        summary("1st, 3rd, 5th and so on", counts[::2])
        summary("2nd, 4th, 6th and so on", counts[1::2])
        summary("the program's AI", [n for n, game in zip(counts, games, strict=True) if game.get("chooser") == "ai"])
        means = (f"{why} {n / len(games):.1f}" for why, n in sum(counts, Counter()).most_common())
        click.echo(f"  mean a game: {', '.join(means)}")
        if median(count.total() for count in counts) > target and not every_next:
            missed.append(f"{name}: the median is over {target}.")
    if missed:
        raise click.ClickException(" ".join(missed))


if __name__ == "__main__":
    main()
