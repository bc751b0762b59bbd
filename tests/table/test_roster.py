"""An evening: who is here, their phones and colours, and starting from Home."""

from contextlib import closing

import pytest

from tests.history.evenings import end
from tests.regions import Page
from tests.verbs import fresh


def here(room):
    return [(person.name, person.colour, person.shape) for person in room.table.snapshot.roster.here]


def playing(room):
    return [(person.name, person.colour, person.shape) for person in room.table.snapshot.running_game.people]


def join(room, name, key=None, **more):
    return room.call("/join", {"name": name, **more}, key or room.table.snapshot.keyring.guest)["key"]


def stored_games(room):
    return room.connection.execute("SELECT count(*) FROM games").fetchone()[0]


def test_players_keep_phone_colour_and_shape_across_games_seats_and_restarts(room):
    ann, _, cy = (join(room, name) for name in ("Ann", "Bo", "Cy"))
    assert "You are in" in room.request("/seat", key=ann).text
    room.start_from_home("cosmic")
    looks = [("Ann", "red", 0), ("Bo", "blue", 1), ("Cy", "green", 2)]
    assert playing(room) == looks
    room.call("/home/move", fresh(name="Cy", seat=0))
    room.call("/home/remove", fresh(name="Ann"))
    room.restart()
    room.start_from_home("race")
    assert playing(room) == [looks[2], looks[1]]
    assert {prompt["seat"] for prompt in room.state(cy)["prompts"]} == {0}
    assert "sitting out" in room.request("/seat", key=ann).text
    room.arrive("Di")
    assert join(room, "Ann", ann) == ann
    assert here(room)[2:] == [("Di", "yellow", 3), looks[0]]
    room.restart()
    assert playing(room) == [looks[2], looks[1]]


def test_a_player_of_the_last_game_who_has_left_can_come_back_by_phone(room):
    keys = [join(room, name) for name in ("Ann", "Bo")]
    room.start_from_home("pad")
    end(room, "awarded", winners=[0])
    room.call("/home/remove", fresh(name="Bo"))
    assert "Count me in" not in room.request("/seat", key=keys[0]).text
    assert "Count me in" in room.request("/seat", key=keys[1]).text
    assert join(room, "Bo", keys[1]) == keys[1]
    assert here(room) == playing(room)
    assert 'id="verdict"' in room.request("/seat", key=keys[1]).text


def test_a_phone_that_is_scanned_again_counts_its_player_in_for_the_next_game(room):
    room.race()
    phone = room.app.test_client()
    phone.get(f"/join?key={room.table.snapshot.keyring.guest}")
    phone.post("/join?as=guest", json={"name": "Ann"})
    room.call("/home/remove", fresh(name="Ann"))
    assert "Count me in" in phone.get("/join").text
    phone.post("/join?as=guest", json={"name": "Ann"})
    assert [name for name, *_ in here(room)] == ["Bo", "Ann"]


def test_a_seat_can_be_claimed_when_the_next_game_is_full(room):
    room.race()
    room.call("/home/remove", fresh(name="Ann"))
    room.arrive(*"CDEFGHI")
    assert {prompt["seat"] for prompt in room.state(join(room, "Ann"))["prompts"]} == {0}


@pytest.mark.parametrize(
    ("left", "came", "after"),
    [("B", "D", "ACDB"), ("AB", "D", "ABC"), ("B", "DEFGHI", "ABC")],
    ids=["one is missing", "another group", "no room"],
)
@pytest.mark.parametrize("again", ["resume", "rematch"])
def test_a_newcomer_stays_for_the_next_game_when_an_earlier_one_is_played_again(room, again, left, came, after):
    room.arrive(*"ABC")
    room.start_from_home("pad")
    if again == "rematch":
        end(room, "awarded", winners=[0])
    for name in left:
        room.call("/home/remove", fresh(name=name))
    room.arrive(*came)
    if again == "resume":
        room.start_from_home("pad")
    room.call(f"/games/1/{again}", fresh())
    assert room.state()["players"] == list("ABC")
    assert [name for name, *_ in here(room)] == list(after)


def test_the_colours_of_the_roster_are_those_of_the_pieces(room):
    room.arrive("Ann", "Bo", "Cy")
    room.call("/home/colour", fresh(name="Ann", colour="green"))
    room.start_from_home("cosmic")
    running = room.table.snapshot.running_game
    assert running.colours == running.rules.colours(running.state) == ("green", "blue", "red")
    end(room, "awarded", winners=[0])
    room.call("/home/colour", fresh(name="Bo", colour="white"))
    room.call("/games/1/rematch", fresh())
    running = room.table.snapshot.running_game
    assert running.colours == running.rules.colours(running.state) == ("green", "white", "red")


def test_a_game_that_is_started_through_the_api_has_the_colours_of_its_seats(room):
    room.arrive("Bo", "Ann")
    room.new_game(["Ann", "Bo"])
    assert playing(room) == here(room) == [("Ann", "blue", 0), ("Bo", "orange", 1)]


def test_an_alien_follows_its_player_to_another_seat(room):
    room.new_game(["Ann", "Bo", "Cy"], "cosmic", aliens=["virus", None, "clone"], first=2)
    room.call("/home/move", fresh(name="Cy", seat=1))
    room.start_from_home("cosmic", **{"alien/bo": "zombie"})
    options = room.table.snapshot.running_game.record.options
    assert (options["aliens"], "alien/bo" in options) == (["virus", "clone", "zombie"], False)
    # The checklist asks who starts.
    assert "first" not in options
    assert room.prompt("first-player", None)


def test_an_alien_chosen_by_name_follows_its_player_to_a_new_name(room):
    room.arrive("Virus", "Bo", "Cy")
    changes = {"deal_aliens": 0, "alien/virus": "clone", "alien/bo": "zombie", "ban/virus": True}
    room.call("/home/choose", fresh(game="cosmic", changes=changes))
    room.call("/players/rename", fresh(old="Virus", new="Ann"))
    room.call("/players/rename", fresh(old="Bo", new="BO"))
    room.call("/home/start", fresh(game="cosmic"))
    options = room.table.snapshot.running_game.record.options
    assert (options["aliens"], options["banned"]) == (["clone", "zombie", None], ["virus"])


@pytest.mark.parametrize(("game", "began", "lighter"), [("cosmic", "encounters", "light"), ("race", "full", "score")])
def test_going_lighter_is_for_one_game_only(room, game, began, lighter):
    room.new_game(["Ann", "Bo", "Cy"], game, depth=began)
    room.correct(kind="depth", depth=lighter)
    room.restart()
    assert room.state()["view"]["depth"] == lighter
    room.call("/home/start", fresh(game=game))
    assert room.state()["view"].get("depth", "full") == began


def test_a_typed_name_whose_reply_was_lost_joins_when_it_is_sent_again(room):
    guest, body = room.table.snapshot.keyring.guest, fresh(name="Ann", typed=True)
    lost = room.call("/join", body, guest)["key"]
    key = room.call("/join", body, guest)["key"]
    assert key == room.table.snapshot.keyring.of("Ann") != lost
    assert [person.name for person in room.table.snapshot.roster.here] == ["Ann"]
    # A refusal is not remembered, so sending that again gets nobody's seat.
    another = fresh(name="ann", typed=True)
    assert [room.request("/join", another, guest).status_code for _ in range(2)] == [400, 400]


def test_start_says_why_the_players_do_not_fit(room):
    assert "Add the players first" in room.request("/").text
    room.arrive("Ann", "Bo")
    room.call("/home/choose", fresh(game="cosmic"))
    assert "is for 3 to 8 players" in room.request("/").text
    assert room.request("/home/start", fresh(game="cosmic")).status_code == 400
    room.call("/home/choose", fresh(game="race", changes={"advanced": True}))
    room.arrive("Cy")
    assert "Start Race for 3" in room.request("/").text


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/home/add", {"name": " ann "}, "Two players are called"),
        ("/home/add", {"name": "Ida"}, "8 at most"),
        ("/join", {"name": "Ida"}, "8 at most"),
        ("/join", {"name": " "}, "needs a name"),
        ("/join", {"name": "ANN", "typed": True}, "here already, with a phone"),
        ("/home/remove", {"name": "Ida"}, "no longer"),
        ("/home/colour", {"name": "Ann", "colour": "tartan"}, "tartan"),
        ("/players/rename", {"old": "B", "new": "Ann"}, "Two players are called"),
    ],
)
def test_a_change_that_cannot_be_changes_nothing(room, path, body, cause):
    join(room, "Ann")
    room.arrive(*"BCDEFGH")
    before = room.table.snapshot
    assert cause in room.request(path, fresh(**body)).json["error"]
    assert room.table.caught_up().result() is before


def test_a_doubled_start_or_rematch_starts_one_game(room):
    room.arrive("Ann", "Bo")
    for _ in range(2):
        room.call("/home/start", fresh(game="race"))
    assert stored_games(room) == 1
    end(room, "awarded", winners=[0])
    for _ in range(2):
        room.call("/games/1/rematch", fresh())
    assert stored_games(room) == 2
    room.answer("start-world", "old-earth")
    room.call("/home/start", fresh(game="race"))
    assert stored_games(room) == 3


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("race", {"depth": "reveal", "sets": ["brink_of_war"], "advanced": True}),
        ("cosmic", {"alien/bo": "zombie", "box/storm": True, "planets": 4}),
        ("pad", {"title": "Hearts"}),
    ],
)
def test_a_doubled_start_starts_one_game_when_options_were_changed(room, game, changes):
    room.arrive("Ann", "Bo", "Cy")
    room.start_from_home(game, **changes)
    room.call("/home/start", fresh(game=game))
    assert stored_games(room) == 1
    room.start_from_home(game, **changes)
    assert stored_games(room) == 2


def test_back_on_a_seated_phone_leads_to_its_seat_and_keeps_its_pick(room):
    room.race()
    phone = room.app.test_client()
    phone.get(f"/join?key={room.table.snapshot.keyring.guest}")
    key = phone.post("/join?as=guest", json={"name": "Ann"}).json["key"]
    room.answer("action", "develop", key=key)
    assert "Back to your seat" in phone.get("/join").text
    assert phone.post("/join?as=guest", json={"name": "Ann"}).json["key"] == key
    assert room.seat(0)["picked"]


def test_joining_by_name_is_a_claim_and_frees_the_name_that_the_phone_had(room):
    room.race()
    room.answer("action", "develop")
    wrong = join(room, "Cy")
    ann = join(room, "ann", wrong)
    assert (room.seat(0)["picked"], room.table.snapshot.keyring.of("Cy")) == (False, None)
    assert room.request("/join", {"name": "Bo"}, ann).status_code == 403


def test_each_waiting_phone_is_shown_its_own_player_and_then_its_seat(room):
    keys = [join(room, name) for name in ("Ann", "Bo")]
    for name, key in zip(("Ann", "Bo"), keys, strict=True):
        with closing(room.request("/live", key=key)) as stream:
            assert f"<bdi>{name}</bdi></h1>" in Page().take(next(stream.iter_encoded()))
    room.start_from_home("race")
    assert "for-seat" in room.request("/seat", key=keys[0]).text


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_renamed_player_who_is_not_playing_keeps_phone_and_colour(room, in_a_game):
    if in_a_game:
        room.race()
    key = join(room, "Cyirl")
    _, *look = here(room)[-1]
    room.call("/players/rename", fresh(old="Cyirl", new="Cyril"))
    assert (room.table.snapshot.keyring.of("Cyril"), here(room)[-1]) == (key, ("Cyril", *look))


def test_merging_an_old_spelling_spares_the_phone_of_the_player_in_the_game(room):
    room.new_game(["Anm", "Cy"])
    stale = room.claim(0)
    room.race()
    ann = room.claim(0)
    room.answer("action", "develop", key=ann)
    room.call("/players/rename", fresh(old="Anm", new="Ann"))
    assert room.state(ann)["view"]["seats"][0]["picked"]
    assert room.request("/ping", key=stale).status_code == 401


def test_a_name_typed_in_another_case_is_the_regulars(room):
    room.race()
    room.call("/home/remove", fresh(name="Ann"))
    room.arrive("ann")
    assert here(room)[-1] == ("Ann", "blue", 0)


def test_a_folder_with_no_roster_or_a_damaged_one_starts_from_the_game_on_the_table(room):
    room.race()
    room.connection.execute("UPDATE settings SET value = '{\"here\": 3}' WHERE name = 'roster'")
    room.restart()
    assert here(room) == playing(room)
