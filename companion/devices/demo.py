"""Bots that play at the table, slowly enough to watch."""

import threading
from contextlib import suppress
from datetime import date
from random import Random

from companion.play import bots
from companion.play.refusals import Refusal
from companion.table.keys import TABLE, Role, Viewer
from companion.table.table import Table

PLAYERS = ("Ann", "Bo", "Cyril", "Daiki")
STEPS_TO_ADMIRE_THE_RESULT = 25
STEPS_TO_HAGGLE = 3


def play(table: Table, game: str, stop: threading.Event, *, pace: float = 1.0, seed: int | None = None) -> None:
    """One game after another. Someone who starts a game of their own is left to it."""
    dice = Random(seed)
    while not stop.is_set():
        options = dice.choice(table.games[game].samples)
        record = table.start(None, game, PLAYERS, options, date.today().isoformat()).result().running().record
        while not stop.wait(pace):
            running = table.snapshot.running()
            if running.record.id != record.id:
                return
            if running.result:
                stop.wait(pace * STEPS_TO_ADMIRE_THE_RESULT)
                break
            if running.alarm(table.clock()) and stop.wait(pace * STEPS_TO_HAGGLE):
                return
            prompt, option = bots.choose(list(running.asked.values()), dice, whim=0.6)
            viewer = TABLE if prompt.seat is None else Viewer(Role.SEAT, prompt.seat)
            # A spectator may have answered first.
            with suppress(Refusal):
                table.answer(viewer, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
        if table.snapshot.running().record.id != record.id:
            return
