"""Touches in a whole game of Race: `python -m benchmarks.race_taps [GAMES_FILE...]`.

The four-player reference games of every set, and people's games, are replayed through a real table: once with keys and
a camera, and once with only a tablet. The first few of the base game are then replayed touch by touch in Chromium,
which fails if the screens need anything else.
"""

from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click

from benchmarks.race_taps.browser import replay_in_chromium
from benchmarks.race_taps.desk import OUTRIGHT, Desk
from benchmarks.race_taps.group import Group
from companion.play.refusals import Refusal
from tests.replay import records
from tests.room import FakeClock, Room

SHARED = Path(__file__).resolve().parents[3] / "shared" / "rftg"
# By name: whether it has keys and a camera, and the most that its median may be in the base game, without the
# questions that are asked outright.
TABLES = {"Keys and camera": (True, 20), "Only a tablet": (False, 140)}


def play(room, record, *, camera, every_next):
    desk = Desk(room, record)
    Group(desk, record, camera=camera, every_next=every_next).play()
    result, end = desk.running_game.result, record["end"]
    assert list(result.scores) == [player["total"] for player in end["players"]], record["id"]
    assert list(result.winners) == end["winners"], record["id"]
    return desk


def outright(touches):
    return sum(n for why, n in touches.items() if why.startswith(OUTRIGHT))


def report(name, counts):
    totals, apart = [count.total() for count in counts], list(map(outright, counts))
    ninetieth = quantiles(totals, n=10, method="inclusive")[-1] if totals[1:] else totals[0]
    rest = median(total - asked for total, asked in zip(totals, apart, strict=True))
    click.echo(f"  {name}: median {median(totals):g}, 90th percentile {ninetieth:.0f}")
    click.echo(f"    medians apart: asked outright {median(apart):g}, the rest {rest:g}")
    means = (f"{why} {n / len(counts):.1f}" for why, n in sum(counts, Counter()).most_common())
    click.echo(f"    mean a game: {', '.join(means)}")
    return rest


def measure(path, step, in_browser, every_next):
    """It gives what went wrong."""
    # None of people's games has four players. One that was conceded has no result.
    games = [game for game in records(path) if game["end"] and (game["players"] == 4 or game["chooser"] == "people")]
    games, faults = games[::step], []
    base = all(game["set"] == "base" and game["edition"] == 1 for game in games)
    click.echo(f"{path.name}: {len(games)} games")
    for name, (camera, target) in TABLES.items():
        counts = []
        with TemporaryDirectory() as folder, closing(Room(Path(folder), FakeClock())) as room:
            for record in games:
                try:
                    desk = play(room, record, camera=camera, every_next=every_next)
                except (AssertionError, Refusal) as fault:
                    faults.append(f"{name}: {record['id']} did not end as recorded, and is not counted ({fault!r}).")
                    continue
                if base and len(counts) < in_browser:
                    replay_in_chromium(record, desk.script)
                counts.append(desk.touches)
        if counts and report(f"{name} ({len(counts)})", counts) > target and base and not every_next:
            faults.append(f"{name}: the median is over {target}.")
    return faults if games else [f"{path} holds no game of four players, and none of people."]


@click.command(help=__doc__)
@click.argument("games_files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--step", default=1, type=click.IntRange(1), help="Take only every so-manyth game.")
@click.option("--in-browser", default=1, show_default=True, type=click.IntRange(0), help="Games for each table.")
@click.option("--every-next", is_flag=True, help="Press Next after every phase, even where nothing needs it.")
def main(games_files, step, in_browser, every_next):
    paths = games_files or sorted(SHARED.rglob("games_*.jsonl.gz"))
    faults = [fault for path in paths for fault in measure(path, step, in_browser, every_next)]
    if faults or not paths:
        raise click.ClickException("\n".join(faults) or f"There are no reference games in {SHARED}.")


if __name__ == "__main__":
    main()
