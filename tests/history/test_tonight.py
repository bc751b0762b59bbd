"""Tonight's results, the win screen, and what the statistics count together."""

import re
from contextlib import closing
from html import unescape

import pytest

from companion.games.race.game import RACE
from companion.history import finished, statistics
from companion.history.players import games_played
from tests.history.evenings import end, race_to
from tests.regions import element_at
from tests.room import Room
from tests.verbs import fresh


def words(room, region, path="/", key=None):
    page = room.request(path, key=key).text
    html = element_at(page, re.search(rf'<\w+ data-region="{region}"', page).start())
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def test_tonight_has_the_games_of_the_evening_and_each_win_the_standings(room):
    race_to(room, {"Ann": 50, "Bo": 3}, date="2026-03-07")
    race_to(room, {"ann": 7, "Bo": 3})
    race_to(room, {"Bo": 9, "Cy": 3}, "abandoned")
    race_to(room, {"Bo": 1, "Cy": 3}, "awarded", winners=[0, 1])
    race_to(room, {"Bo": 9, "Ann": 3})
    # The browser, which knows the date, shows one of the two headings.
    assert words(room, "win-tonight") == "Tonight Last time wins in 3 games Bo 2 Ann 1 Cy 1"
    assert re.findall("Won [^R]+", words(room, "tonight", "/games")) == [
        "Won 11 to 4 ",
        "Won by the players’ word ",
        "Won 9 to 4",
    ]
    room.undo()
    assert "Won 11 to 4" not in words(room, "tonight", "/games")


def test_a_game_from_the_shelf_belongs_to_the_evening_on_which_it_is_resumed(room):
    room.call("/api/games", {"game": "race", "players": ["Ann", "Bo"], "date": "2026-03-07"})
    race_to(room, {"Ann": 7, "Bo": 3})
    room.call("/games/1/resume", {"date": "2026-03-14"})
    end(room, "awarded", winners=[0])
    assert words(room, "win-tonight").endswith("wins in 2 games Ann 2 Bo 0")
    room.connection.execute("UPDATE games SET ended = datetime(ended, '-1 hour') WHERE id = 2")
    assert re.findall("Won [^R]+", words(room, "tonight", "/games")) == ["Won by the players’ word ", "Won 9 to 4"]


def test_every_screen_shows_the_winner_and_where_the_points_came_from(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="Old Earth, Gem World, Free Trade Association")
    room.correct(kind="add-cards", seat=1, cards="New Sparta")
    room.correct(kind="chips", seat=0, value=5)
    end(room)
    for key in (room.key, room.claim(1), room.table.snapshot.keyring.display):
        assert "Ann wins 9 ahead of Bo 10 VP" in words(room, "win-banner", key=key)
        assert re.search(r"Ann 10 .*chips: 5\. .*: 3\. Bonuses: 2\.", words(room, "win-scores", key=key), re.I)
    assert "<button" not in words(room, "frame", key=room.table.snapshot.keyring.display)


def test_goals_keep_their_own_part_of_the_bar_though_only_one_player_has_any(room):
    room.new_game(depth="score", sets=["gathering_storm"])
    room.correct(kind="add-cards", seat=0, cards="Old Earth, Gem World, Free Trade Association")
    room.correct(kind="add-cards", seat=1, cards="New Sparta, New Vinland, Free Trade Association")
    room.correct(kind="other", seat=0, value=5)
    end(room)
    assert re.search(r"Ann 10 .*Goals.*: 5\. Bonuses: 2\.", words(room, "win-scores"))


def test_a_tie_break_is_told_at_the_win_and_in_the_history(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="New Sparta")
    room.correct(kind="add-cards", seat=1, cards="Epsilon Eridani")
    for seat, held in enumerate((3, 5)):
        room.correct(kind="tiebreak", seat=seat, value=held)
    end(room)
    told = "Level with Ann, and ahead on cards in hand and goods, 5 to 3"
    assert told in words(room, "win-banner")
    assert told in room.request("/history/1").text
    assert "Won on the tie-break" in room.request("/history").text
    # The release stored no reason.
    room.new_game()
    room.connection.execute("UPDATE games SET result = json_remove(result, '$.decider') WHERE id = 1")
    assert "ahead on the tie-break" in room.request("/history/1").text


def test_an_awarded_game_is_ranked_by_its_winners_alone(room):
    race_to(room, {"Ann": 0, "Bo": 3, "Cy": 30}, "awarded", winners=[1])
    podium = finished.read(room.connection, 1).podium
    assert [(place.name, place.rank) for place in podium] == [("Bo", 1), ("Ann", 2), ("Cy", 2)]


def test_head_to_head_counts_who_finished_ahead(room):
    race_to(room, {"ann": 1, "Bo": 9, "Cy": 5})
    race_to(room, {"Bo": 9, "Ann": 1})
    race_to(room, {"Ann": 0, "Bo": 30, "Cy": 0}, "awarded", winners=[2])
    found = statistics.of(room.connection, "race").rivalries
    assert [(each.names, each.ahead, each.games) for each in found] == [
        (("Bo", "Ann"), (2, 0), 3),
        (("Cy", "Ann"), (2, 0), 2),
        (("Bo", "Cy"), (1, 1), 2),
    ]


def test_a_player_has_one_spelling_in_the_history_and_the_exports(room):
    race_to(room, {"ann": 1, "Bo": 9})
    race_to(room, {"BO": 9, "Ann": 1})
    assert {player["name"] for game in room.call("/export.json") for player in game["players"]} == {"Ann", "BO"}
    for path in ("/export.csv", "/history"):
        assert set(re.findall(r"(?i)\bann\b", room.request(path).text)) == {"Ann"}


def test_the_win_screen_says_that_someone_has_come_whom_a_rematch_would_leave_out(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    assert "newcomer" not in words(room, "win-actions")
    room.arrive("Cy")
    assert "Another game with 1 newcomer" in words(room, "win-actions")


def test_games_with_different_sets_are_counted_apart(room):
    for options in ({}, {"depth": "reveal"}, {"depth": "score", "sets": ["xeno_invasion"]}):
        room.new_game(**options)
        end(room, "awarded", winners=[0])
    variants = statistics.variants(room.connection, RACE)
    assert [statistics.of(room.connection, "race", variant).games for variant in variants] == [1, 2]
    assert re.findall("Xeno Invasion|Base game", room.request("/history/statistics").text) == [
        "Xeno Invasion",
        "Base game",
    ]


@pytest.mark.parametrize("older_first", [False, True])
def test_a_game_that_was_corrected_after_a_backup_counts_once(room, tmp_path, clock, older_first):
    race_to(room, {"Ann": 7, "Bo": 3})
    older = room.request("/backup").data
    room.undo()
    room.wait(30)
    room.correct(kind="chips", seat=1, value=20)
    end(room)
    backups = [room.request("/backup").data, older]
    with closing(Room(tmp_path / "other", clock)) as other:
        for backup in reversed(backups) if older_first else backups:
            assert other.request("/restore", data=backup).status_code == 200
        found = statistics.of(other.connection, "race")
        assert (found.games, found.players[0].name) == (1, "Bo")
        assert games_played(other.connection) == {"Ann": 1, "Bo": 1}
        assert len(other.call("/export.json")) == 1
        (counted,) = finished.page(other.connection, 1).games
        assert "The other ending" in other.request(f"/history/{counted.record.id}").text


def test_a_backup_carries_who_is_here_and_how_they_look(room, tmp_path, clock):
    room.arrive("Ann", "Bo", "Cy")
    room.call("/home/remove", fresh(name="Ann"))
    room.start_from_home("race")
    with closing(Room(tmp_path / "other", clock)) as other:
        other.request("/restore", data=room.request("/backup").data)
        mine, theirs = room.table.snapshot, other.table.snapshot
        assert (theirs.roster.here, theirs.roster.away) == (mine.roster.here, mine.roster.away)
        assert theirs.running_game.people == mine.running_game.people
