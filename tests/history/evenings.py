"""Games that are quick to play to a chosen result."""

from random import Random

from companion.play import bots
from companion.table.keys import TABLE
from tests.verbs import fresh

START_WORLDS = ("old-earth", "new-sparta", "alpha-centauri", "epsilon-eridani")


def game_id(room):
    return room.table.snapshot.running_game.record.id


def end(room, ending="scored", **more):
    room.call(f"/games/{game_id(room)}/end", fresh(ending=ending, **more))
    return game_id(room)


def race_to(room, chips, ending="scored", date="2026-03-14", **more):
    """`chips` is by name. The start worlds score 2, 1, 0 and 1."""
    room.call("/api/games", {"game": "race", "players": list(chips), "date": date})
    room.answer("start-world", *START_WORLDS[: len(chips)])
    for seat, value in enumerate(chips.values()):
        room.correct(kind="chips", seat=seat, value=value)
    return end(room, ending, **more)


def let_bots_play(table, *, seed, steps=5000):
    dice = Random(seed)
    for _ in range(steps):
        running = table.snapshot.running_game
        if running.result:
            return
        prompt, option = bots.choose(list(running.asked.values()), dice)
        table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
