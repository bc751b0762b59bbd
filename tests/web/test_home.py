from datetime import datetime
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.server import PHONE, TABLET
from tests.verbs import fresh
from tests.web import home
from tests.web.onlooker import Onlooker, served
from tests.web.scenes import Scene, end
from tests.web.waiting import follow, pause


def test_an_evening_from_the_first_phone_to_the_rematch_after_midnight(new_server, open_page):
    server = new_server()
    tablet = open_page(f"{server.url}/?key={server.key}")
    tablet.clock.set_fixed_time(datetime(2026, 3, 14, 23, 10))
    phone = open_page(tablet.get_attribute("#home-join", "href"), PHONE)
    phone.get_by_label("Your name").fill("Marta")
    pause(server, phone)
    follow(phone.get_by_role("button", name="Join"))
    expect(phone.get_by_text("You are in")).to_be_visible()
    expect(tablet.locator("#start")).to_be_disabled()

    # A name that is still in the box is not lost with the sheet.
    home.tap(server, tablet.locator("#new-player"))
    tablet.fill("[data-add] input", "Ben")
    home.tap(server, tablet.get_by_role("button", name="Close"))
    expect(tablet.get_by_text("1 of 2 has a phone")).to_be_visible()
    pause(server, tablet)
    tablet.drag_and_drop("[data-name=Ben]", "[data-name=Marta]")
    expect(tablet.locator(".tiles bdi")).to_have_text(["Ben", "Marta"])
    expect(tablet.locator("#sheet")).to_be_hidden()

    home.choose(server, tablet, "pad")
    home.tap(server, tablet.locator("#options"))
    tablet.get_by_label("What are you playing?").fill("Hearts")
    home.tap(server, tablet.get_by_role("button", name="Close"))
    expect(tablet.locator("#new-pad")).to_contain_text("Hearts")
    home.start(server, tablet)
    expect(phone.locator(".for-seat .player.red").first).to_have_text("Marta")
    phone.go_back()
    pause(server, phone)
    follow(phone.get_by_role("link", name="Back to your seat"))

    server.open("/games/1/end", fresh(ending="awarded", winners=[1])).close()
    expect(tablet.locator("#verdict")).to_have_text("Marta wins")
    tablet.reload()
    tablet.clock.set_fixed_time(datetime(2026, 3, 15, 0, 40))
    pause(server, tablet)
    with tablet.expect_navigation():
        tablet.dblclick("#rematch")
    server.open("/games/2/end", fresh(ending="awarded", winners=[1])).close()
    expect(phone.locator(".win-tonight")).to_contain_text("wins in 2 games")
    expect(tablet.locator(".win-tonight h2:visible")).to_have_text("Tonight")
    phone.goto(f"{server.url}/history")
    expect(phone.locator(".played")).to_have_count(2)

    tablet.goto(f"{server.url}/games")
    expect(tablet.locator(".tonight li")).to_contain_text(["Hearts · 00:40", "Hearts · 23:10"])
    expect(tablet.get_by_role("heading", name="Tonight")).to_be_visible()
    tablet.clock.set_fixed_time(datetime(2026, 3, 21, 19, 0))
    tablet.reload()
    expect(tablet.get_by_role("heading", name="Last time")).to_be_visible()
    tablet.goto(server.url)
    expect(tablet.locator(".win-tonight h2:visible")).to_have_text("Last time")


def test_a_game_that_was_left_on_the_table_counts_for_the_evening_on_which_it_is_played_on(server, open_page):
    server.new_game(game="pad")
    server.open("/home/start", fresh(game="pad", date="2026-03-07", time="22:00")).close()
    tablet = open_page(f"{server.url}/?key={server.key}")
    tablet.clock.set_fixed_time(datetime(2026, 3, 14, 19, 0))
    expect(tablet.locator("#status")).to_have_attribute("data-date", "2026-03-07")
    server.correct(kind="points", seat=1, value=4)
    expect(tablet.locator("#status")).to_have_attribute("data-date", "2026-03-14")
    server.call("/api/answers", fresh(prompt=server.prompt("round", None)["id"], choice="finish"))
    expect(tablet.locator(".win-tonight h2:visible")).to_have_text("Tonight")


def test_only_an_unfinished_game_on_the_table_that_home_started_follows_the_evening(room):
    room.call("/api/games", {"game": "pad", "players": ["Ann", "Bo"], "date": "2026-03-07"})
    assert "data-date=" not in room.request("/").text
    room.call("/home/start", fresh(game="pad", date="2026-03-07", time="22:00"))
    end(room, "awarded", winners=[0])
    for game_id in (1, 2):
        room.call(f"/games/{game_id}/date", fresh(date="2026-03-14"))
    assert room.connection.execute("SELECT DISTINCT date FROM games").fetchall() == [("2026-03-07",)]
    assert room.table.snapshot.running_game.record.date == "2026-03-07"


LONGEST_NAMES = (
    "Wolfgang-Maximilian von Wolkenstein-Rode",
    "Bartoloměj Novotný-Dvořák z Černého Dolu",
    "長い名前の人です長い名前の人です長い名前の人",
    "Maximiliana Wolkenstein-Rodenegg Mommsen",
    "Esperanza Montserrat Villanueva Ordóñez",
    "Mohammed Abdurrahman Al-Khwarizmi Junior",
)
SCROLLING = """() => Array.from(document.querySelectorAll("html, .win-scores, .win-tonight"))
  .filter((part) => part.scrollHeight > part.clientHeight + 1).map((part) => `${part.className} scrolls`)"""


@pytest.mark.usefixtures("fonts")
def test_home_and_the_win_fit_a_tablet_without_scrolling_for_six_with_the_longest_names(room, open_page):
    room.arrive(*LONGEST_NAMES)
    room.start_from_home("race", depth="reveal")
    room.start_from_home("cosmic")
    end(room, "awarded", winners=[0, 1, 3])
    faults = []
    with served(room) as url:
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg"))
        for scene, language in product((Scene("win"), Scene("home", "/games")), ("en", "cs", "ja")):
            onlooker.show(scene, language)
            for size in (TABLET, (1024, 768), (768, 1024)):
                onlooker.resize(size)
                found = onlooker.page.evaluate(SCROLLING) + onlooker.misfits() + onlooker.illegible()
                faults += [f"{scene.name}-{language}-{size[0]}: {fault}" for fault in found]
        onlooker.page.close()
    assert not faults, "\n".join(faults)
