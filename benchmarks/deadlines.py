"""How late the deal clock runs out: `python -m benchmarks.deadlines [--photos] [--deadlines N] [--seconds N]`.

A real table on the real clock plays short deals, with a page's stream open. A deal has failed when the table
publishes that.
"""

import math
import os
import queue
import threading
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.table.folder import DataFolder
from companion.table.gc_tuning import tune_for_timers
from tests.room import Room
from tests.vision import drawing
from tests.web.cosmic_verbs import Game

CARDS = [f"card-{number}" for number in range(30)]


def follow_page(room, stop):
    with closing(room.request("/live")) as stream:
        for _event in stream.iter_encoded():
            if stop.is_set():
                return


def send_photos(room, stop, recognised):
    photo = drawing.row_of(*CARDS[:5]).photo()
    while not stop.is_set():
        reply = room.request("/seats/0/photo", data=photo)
        if reply.status_code == 200:
            recognised.append(reply.json["message"])


def set_the_board_back(room, game):
    """The losses are never picked, so only the ships on the gate and the two cards have to go back."""
    game.move(0, "gate", "red1")
    for seat in (0, 1):
        room.correct(kind="hand", seat=seat, value=8)
    room.correct(kind="turn", offense=0)


def measure(folder, deadlines, *, seconds, photos):
    """Each deadline's lateness in milliseconds, and how many photos were read meanwhile."""
    drawing.fill_gallery(DataFolder(folder).gallery("cosmic"), CARDS)
    lateness, recognised, ended, stop = [], [], queue.SimpleQueue(), threading.Event()

    def watch(before, after):
        now = time.monotonic()
        if before.running_game and before.running_game.timers and not after.running_game.timers:
            ended.put(now - before.running_game.bookmark.timers.first_due()[0])

    with closing(Room(folder, time.monotonic)) as room:
        tune_for_timers()
        room.table.watch(watch)
        game = Game(room, 5, deal_seconds=seconds, aliens=["virus", "warrior", "clone", "human", "macron"])
        others = [threading.Thread(target=follow_page, args=(room, stop))]
        if photos:
            others.append(threading.Thread(target=send_photos, args=(room, stop, recognised)))
        for thread in others:
            thread.start()
        try:
            for _ in range(deadlines):
                game.launch(ships=1)
                game.reveal("negotiate", "negotiate")
                game.tell("resolve", "resolve")
                lateness.append(1000 * ended.get(timeout=30))
                assert game.view["result"].startswith("No deal")
                set_the_board_back(room, game)
        finally:
            stop.set()
            room.correct(kind="turn", offense=0)
            for thread in others:
                thread.join()
    return sorted(lateness), len(recognised)


@click.command(help=__doc__)
@click.option("--deadlines", default=200, show_default=True, type=click.IntRange(1))
@click.option("--photos", is_flag=True, help="Have one photo after another recognised meanwhile.")
@click.option("--seconds", default=1, show_default=True, type=click.IntRange(1, 20), help="The length of a deal.")
def main(deadlines, photos, seconds):
    with TemporaryDirectory() as folder:
        late, read = measure(Path(folder), deadlines, seconds=seconds, photos=photos)
    click.echo(
        f"{f'While {read} photos were read' if photos else 'With no photos'}: {len(late)} deadlines, "
        f"{sum(ms < 0 for ms in late)} early; late by {late[len(late) // 2]:.1f} ms (median), "
        f"{late[math.ceil(0.99 * len(late)) - 1]:.1f} ms (99th percentile), {late[-1]:.1f} ms (most); "
        f"load {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores"
    )


if __name__ == "__main__":
    main()
