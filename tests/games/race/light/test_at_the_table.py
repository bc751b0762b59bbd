"""The lighter depths through the real table, with its journal, keys and pages."""

import os
import re
from contextlib import closing
from random import Random

import pytest

from companion.devices.buttons.lights import Glow, glow
from companion.games.race.cards.catalogue import Set
from companion.play import bots
from companion.play.protocol import Sighting
from companion.table.keys import TABLE
from tests.devices.bench import Bench, revealed
from tests.games.race.light.play import NAMES
from tests.verbs import fresh

GAMES = int(os.environ.get("BOT_GAMES", 3))
SHEETS = ("picks", "pool", "sets", "seats/0", "seats/0/pick", "seats/0/prestige", "seats/1/pick", "seats/1/prestige")


@pytest.mark.slow
@pytest.mark.parametrize("depth", ["reveal", "score"])
def test_bots_finish_through_undo_redo_and_restarts(room, depth):
    for seed in range(GAMES):
        dice, seats = Random(seed), (2, 6, 3, 5, 4)[seed % 5]
        options = {"sets": dice.sample(list(Set), 2), "edition": dice.choice((1, 2)), "advanced": seats == 2}
        room.new_game(NAMES[:seats], depth=depth, **options)
        restart_at = dice.randrange(seats) if seed % 4 == 0 else None
        for step in range(5000):
            running = room.table.snapshot.running_game
            if running.result:
                break
            assert any(prompt.required for prompt in running.asked.values())
            prompt, option = bots.choose(list(running.asked.values()), dice, whim=0.8, daring=0.3)
            after = (
                room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result().running_game
            )
            if step == restart_at:
                room.restart()
            elif dice.random() < 0.1 and not after.undo.reveal:
                undone = room.table.undo(TABLE, None, after.bookmark.revision).result().running_game
                assert undone.state == running.state
                room.table.redo(TABLE, None, undone.bookmark.revision).result()
            assert room.table.snapshot.running_game.state == after.state
        result = running.result
        assert result.scores == tuple(sum(vp for _, vp in sources) for sources in result.sources)
        assert {result.scores[seat] for seat in result.winners} == {max(result.scores)}
        assert room.state()["finished"]
        assert "Full result" in room.request("/").text


def test_nothing_that_others_can_fetch_depends_on_a_pick(room):
    room.new_game(NAMES[:3], depth="reveal", sets=["brink_of_war"])
    ann, bo = room.claim(0), room.claim(1)
    room.answer("action", "settle", "settle", "settle")
    urls = ["/api/state", "/", "/seat", *(f"/race/{sheet}?round=1" for sheet in SHEETS)]
    seen = []
    for pick in ("develop", "search", "prestige-produce"):
        room.answer("action", pick, key=ann)
        assert room.state(ann)["view"]["seats"][0]["own_pick"]
        replies = [room.request(url, key=key) for url in urls for key in (room.key, bo)]
        assert all(reply.status_code < 500 for reply in replies)
        seen.append([re.sub(r"(revision|data-live|data-step)\W+[\d.]+", "", reply.text) for reply in replies])
    assert "pick is in" in seen[0][2]
    assert seen[0] == seen[1] == seen[2]


def test_neither_undo_nor_a_claim_gives_a_pick_away(room):
    room.new_game(depth="reveal")
    room.answer("action", "develop", key=room.claim(0))
    room.answer("chips", None, "+1")
    room.call("/api/answers", fresh(prompt=room.prompt("end", None)["id"], choice="end"))
    thief = room.claim(0)
    room.undo()
    assert room.state(thief)["view"]["seats"][0]["own_pick"] is None
    room.answer("action", "develop", "settle")
    room.undo()
    assert [seat["picked"] for seat in room.state()["view"]["seats"]] == [False, False]


def test_six_seats_pick_by_keys(tmp_path, clock):
    with closing(Bench(tmp_path, clock)) as bench:
        bench.new_game(NAMES, depth="reveal", sets=["brink_of_war"])
        bench.wait(1)
        bench.press((5, 0))
        assert [glow(bench.table.snapshot.running_game, seat) for seat in (4, 5)] == [Glow.WAITING, Glow.IN]
        for seat in reversed(range(6)):
            bench.press((seat, seat + 1))
        assert revealed(bench) == ["explore-1-1", "develop", "settle", "consume-trade", "consume-x2", "produce"]


def test_four_photos_and_one_next_give_the_result(room):
    room.new_game(NAMES[:4], depth="score")
    tableaus = (["old-earth", "gem-world"], ["new-sparta"], ["alpha-centauri"], ["epsilon-eridani", "plague-world"])
    for seat, cards in enumerate(tableaus):
        room.table.see(seat, [Sighting(seat, card) for card in cards]).result()
    assert "Check 2 cards" in room.request("/").text
    room.call("/api/answers", fresh(prompt=room.prompt("chips", 3)["id"], choice="+5"))
    room.request("/seats/3/dismiss", {"cards": ["plague-world"]})
    view = room.next()["view"]
    assert ([seat["score"]["total"] for seat in view["seats"]], view["winners"]) == ([3, 1, 0, 6], [3])


def test_a_phone_enters_its_own_tableau_and_looks_at_the_others(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="Mining League, Comet Zone")
    bo = room.claim(1)
    adding = {"kind": "add-cards", "cards": "Gem World"}
    assert [room.request("/api/corrections", fresh(seat=seat, **adding), bo).status_code for seat in (0, 1)] == [
        403,
        200,
    ]
    assert room.request("/api/corrections", fresh(kind="sets", sets=[], edition=2), bo).status_code == 403
    sheet = room.request("/race/seats/0/cards/comet-zone", key=bo).text
    assert ("Mining League" in sheet, "data-post" in sheet) == (True, False)


def test_a_list_past_the_limit_stays_in_its_box(room):
    room.new_game(depth="score")
    reply = room.request("/race/seats/0/cards?q=" + "Old Earth," * 51)
    assert (reply.status_code, "at most 50 cards" in reply.text) == (200, True)
