import csv
import html
import io
import json
import re
from urllib.parse import unquote

import pytest

from companion.history import statistics
from companion.history.players import games_played
from companion.web.rendering import chart
from tests.history.evenings import end, race_to
from tests.verbs import fresh


def rows(room):
    return list(csv.DictReader(io.StringIO(room.request("/export.csv").data.decode("utf-8-sig"))))


def test_wins_averages_and_records(room):
    race_to(room, {"ann": 10, "Bo": 3})
    race_to(room, {"Bo": 0, "Ann": 20})
    race_to(room, {"Ann": 0, "Bo": 90}, "awarded", winners=[0])
    race_to(room, {"Ann": 0, "Bo": 99}, "abandoned")
    race_to(room, {"Ann": 1, "Bo": 8})
    found = statistics.of(room.connection, "race")
    assert found.games == 4
    assert [(t.name, t.games, t.wins, t.average, t.best.amount) for t in found.players] == [
        ("Ann", 4, 3, (12 + 21 + 3) / 3, 21),
        ("Bo", 4, 1, (4 + 2 + 9) / 3, 9),
    ]
    assert {t.name: (t.games, t.wins) for t in found.roles} == {"Old Earth": (4, 2), "New Sparta": (4, 2)}
    assert found.highest_score == statistics.Feat(21, "Ann", 2)
    assert found.widest_margin == statistics.Feat(19, "Ann", 2)
    assert found.longest_streak == statistics.Feat(3, "Ann", 3)
    assert statistics.of(room.connection, "cosmic").games == 0


def test_a_log_names_its_own_players_after_another_game_starts(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    on_the_table = room.request("/history/1/log").text
    room.new_game(["Cyril", "Daiki"])
    assert room.request("/history/1/log").text == on_the_table
    assert "Ann" in on_the_table
    assert "scored as it lay" in on_the_table


def test_a_rematch_has_the_same_players_and_options(room):
    room.race(edition=2)
    end(room)
    room.call("/games/1/rematch", fresh(date="2026-05-01"))
    record = room.table.snapshot.running_game.record
    assert (record.id, record.players, record.options, record.date) == (2, ("Ann", "Bo"), {"edition": 2}, "2026-05-01")


def test_a_name_is_corrected_in_every_game_and_keeps_its_phone(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    race_to(room, {"Anm": 7, "Bo": 3})
    room.new_game(["anm", "Cy"])
    phone = room.claim(0)
    room.call("/players/rename", fresh(old="Anm", new=" Ann "))
    assert games_played(room.connection) == {"Ann": 2, "Bo": 2, "Cy": 0}
    assert room.state(phone)["players"] == ["Ann", "Cy"]


def test_a_renamed_player_cannot_be_read_by_the_phone_of_their_new_name(room):
    room.new_game(["Eve", "Cy"])
    eve = room.claim(0)
    room.race()
    room.answer("action", "develop")
    room.call("/players/rename", fresh(old="Ann", new="Eve"))
    seat = room.state(eve)["view"]["seats"][0]
    assert (seat["picked"], seat["own_pick"]) == (False, None)


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("Ann", "BO", "same game"), ("Zoe", "Z", "Nobody"), ("Ann", " ", "needs a name")]
)
def test_a_renaming_that_cannot_be(room, old, new, cause):
    race_to(room, {"Ann": 7, "Bo": 3})
    assert cause in room.request("/players/rename", fresh(old=old, new=new)).json["error"]
    assert games_played(room.connection) == {"Ann": 1, "Bo": 1}


def test_the_csv_has_a_row_a_player_with_ties_ranked_alike(room):
    race_to(room, {"Žofie": 7, "大樹": 3, 'Cy, "the" Bold': 4, "Di": 0})
    assert [(row["player"], row["role"], row["score"], row["rank"], row["won"]) for row in rows(room)] == [
        ("Žofie", "Old Earth", "9", "1", "1"),
        ("大樹", "New Sparta", "4", "2", "0"),
        ('Cy, "the" Bold', "Alpha Centauri", "4", "2", "0"),
        ("Di", "Epsilon Eridani", "1", "4", "0"),
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("@A1", "'@A1"), ("-x", "'-x"), ("＝1", "'＝1"), ("\u200b+1", "'\u200b+1"), ("a;=1", "a;'=1")],
)
def test_a_name_is_no_formula(room, name, cell):
    race_to(room, {name: 7, "Bo-Bo": 3})
    assert [row["player"] for row in rows(room)] == [cell, "Bo-Bo"]
    assert room.call("/export.json")[0]["players"][0]["name"] == name


def test_the_json_itemises_each_score(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    ann = room.call("/export.json")[0]["players"][0]
    assert [source["points"] for source in ann["sources"]] == [7, 2]
    assert ann["score"] == 9


def test_the_link_for_bg_stats(room):
    race_to(room, {"Ann Lee": 7, "Bo": 3}, date="2020-03-14")
    address = html.unescape(re.search(r'href="(https:[^"]+)"', room.request("/history/1/bgstats").text)[1])
    start, _, data = address.partition("?data=")
    play = json.loads(unquote(data))
    assert (start, "+" in data) == ("https://app.bgstatsapp.com/createPlay.html", False)
    assert (play["game"]["bggId"], play["playDate"]) == (28143, "2020-03-14 12:00:00")
    assert [(p["name"], p["role"], p["score"], p["rank"], p["winner"]) for p in play["players"]] == [
        ("Ann Lee", "Old Earth", 9, 1, True),
        ("Bo", "New Sparta", 4, 2, False),
    ]


def test_names_too_long_for_a_qr_code_still_get_the_link(room):
    room.new_game([f"{seat}{'樹' * 39}" for seat in range(8)], game="cosmic")
    end(room)
    sheet = room.request("/history/1/bgstats").text
    assert ("too long" in sheet, "bgstatsapp.com" in sheet) == (True, True)


def test_a_players_phone_reads_every_result_and_a_guest_none(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    race_to(room, {"Ann": 7, "Bo": 3})
    ann = room.claim(0)
    room.new_game(["Bo", "Cy"])
    for page in ("/history", "/history/statistics", "/history/1", "/history/2"):
        assert "Ann" in room.request(page, key=ann).text
        assert "data-post" not in room.request(page, key=ann).text
        assert room.request(page, key=room.table.snapshot.keyring.guest).status_code == 403


@pytest.mark.parametrize("damage", ["result = '{'", "players = '[\"Ann\"]'", "players = x'ff00'"])
def test_a_damaged_game_does_not_take_the_others_with_it(room, damage):
    race_to(room, {"Ann": 7, "Bo": 3})
    race_to(room, {"Cyril": 7, "Daiki": 3})
    room.connection.execute(f"UPDATE games SET {damage} WHERE id = 1")
    for page in ("/history", "/history/statistics", "/players", "/games", "/export.csv"):
        assert "Daiki" in room.request(page).text
    assert "1 game is damaged" in room.request("/history").text
    assert "damaged" in room.request("/history/1").json["error"]


@pytest.mark.parametrize("rounds", [[(0, 0)], [(0, 0), (0, 0)], [(-2, 1), (57, 3), (140, 140)]])
def test_the_chart_stays_inside_its_frame(rounds):
    points = [point for line in chart.score_chart(rounds).lines for point in line]
    assert len(points) == 2 * len(rounds)
    assert all(0 < x < chart.WIDTH and 0 < y < chart.HEIGHT for x, y in points)
