"""A running game drops to a lighter depth."""

import pytest

from tests.verbs import fresh


def lying(room):
    return [([card["id"] for card in seat["tableau"]], seat["chips"]) for seat in room.state()["view"]["seats"]]


def test_a_full_game_goes_on_as_reveal_only_with_its_cards_chips_and_secret_picks(room):
    room.race()
    room.correct(kind="chips", seat=1, value=5)
    room.answer("action", "settle", "produce")
    room.answer("settle", "gem-world")
    room.answer("action", "develop")
    before = room.state()["view"]
    room.correct(kind="depth", depth="reveal")
    view = room.state()["view"]
    assert (view["depth"], view["round"], view["pool"]) == ("reveal", 1, 19)
    assert lying(room) == [(["old-earth", "gem-world"], 0), (["new-sparta"], 5)]
    assert room.undo()["view"] == before
    room.correct(kind="depth", depth="reveal")
    room.answer("action", None, "settle")
    assert [seat["actions"] for seat in room.state()["view"]["seats"]] == [["Develop"], ["Settle"]]


def test_a_game_that_began_at_full_counts_under_the_sets_that_it_was_scored_with(room):
    room.race()
    room.correct(kind="depth", depth="score")
    room.correct(kind="sets", sets=["gathering_storm", "alien_artifacts"], edition=1)
    running = room.table.snapshot.running()
    as_scored = {"depth": "score", "sets": ["gathering_storm", "alien_artifacts"]}
    assert running.rules.variant(running.record.options) == running.rules.variant(as_scored)


@pytest.mark.parametrize("steps", [["score"], ["reveal", "score"]])
def test_a_game_that_drops_to_score_only_keeps_the_scores_that_were_shown(room, steps):
    room.race()
    for card in ("gem-world", "comet-zone", "spice-world"):
        room.correct(kind="add-card", seat=0, card=card, good=True)
    room.answer("action", "consume-x2", "consume-x2")
    assert room.prompt("consume", 0)
    for depth in steps:
        room.correct(kind="depth", depth=depth)
    assert room.seat(0)["chips"] == 4
    room.next()
    assert room.state()["finished"]
    assert [seat["score"]["total"] for seat in room.state()["view"]["seats"]] == [10, 1]


def test_prestige_stays_in_a_score_until_its_player_says_how_much_there_is_now(room):
    room.race(expansions=True, sets=["brink_of_war"])
    room.correct(kind="prestige", seat=0, value=5)
    room.correct(kind="depth", depth="score")
    # Old Earth's 2, and the leader's chip.
    assert (room.seat(0)["chips"], room.seat(0)["score"]["total"]) == (1, 8)
    room.next()
    assert [room.prompt("prestige", seat)["suggested"] for seat in (0, 1)] == ["5", "0"]
    room.answer("prestige", "0", "0")
    assert room.seat(0)["score"]["total"] == 3


def test_only_the_table_drops_a_game_and_never_to_a_depth_as_deep(room):
    room.new_game(depth="reveal")
    asked = room.request("/api/corrections", fresh(kind="depth", depth="score"), key=room.claim(0))
    assert asked.status_code == 403
    assert "lighter depth" in room.request("/api/corrections", fresh(kind="depth", depth="reveal")).json["error"]
    assert room.request("/api/corrections", fresh(kind="depth", depth="full")).status_code == 400
