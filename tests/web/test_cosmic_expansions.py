"""The expansions' questions can be answered on the screens. BOT_GAMES sets how many tables are played."""

import os
import re
from html import unescape
from random import Random

import pytest

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.play import bots
from companion.table.keys import TABLE
from tests.web.cosmic_verbs import Game
from tests.web.test_cosmic_screens import fetch, reachable

PLAYED = [name for name, alien in ALIENS.items() if alien.rules and alien.expansion]
SEATS = 4


def is_new_with_the_boxes(prompt):
    return bool(prompt.subject.topic.alien) or prompt.kind in ("found", "kicker", "hazard-warning")


def check(room, running, id, prompt, key):
    sheet = unescape(fetch(room, f"/cosmic/question?slot={prompt.subject.topic.slot}"))
    assert {option.id for option in prompt.options} <= set(re.findall(r'"choice": ?"([^"]+)"', sheet)), prompt.kind
    fetch(room, "/display", room.table.snapshot.keyring.display)
    on_phone, on_tablet = reachable(room, fetch(room, "/seat", key), key), reachable(room, fetch(room, "/"))
    # One that is not required may be behind a player's own sheet.
    if [other for other in running.asked.values() if other.required] == [prompt]:
        assert id in on_tablet & on_phone, prompt.kind


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("BOT_GAMES", "2"))))
def test_every_option_of_a_power_is_drawn_and_every_screen_with_it(room, seed):
    dice, tables = Random(seed), len(PLAYED) // SEATS
    aliens, depth = PLAYED[seed // 2 % tables :: tables][:SEATS], ("full", "encounters")[seed % 2]
    Game(room, SEATS, aliens=aliens, depth=depth, boxes=list(BOXES))
    keys, met = [room.claim(seat) for seat in range(SEATS)], set()
    for _ in range(140):
        running = room.table.snapshot.running()
        if running.result:
            break
        for id, prompt in running.asked.items():
            if is_new_with_the_boxes(prompt) and (kind := (prompt.kind, prompt.text.key, prompt.required)) not in met:
                met.add(kind)
                check(room, running, id, prompt, keys[prompt.seat])
        asked = [prompt for prompt in running.asked.values() if prompt.required or prompt.subject.topic.alien]
        prompt, option = bots.choose(asked, dice, daring=0.3)
        room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
        if running.state.position.encounter.stage != room.table.snapshot.running().state.position.encounter.stage:
            fetch(room, "/")
    assert len(met) > 2
