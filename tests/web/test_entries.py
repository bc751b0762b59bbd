"""What a player enters is not lost, and what cannot be used is explained in their words."""

import re

import pytest
from playwright.sync_api import expect

from tests.verbs import fresh
from tests.web.browsing import cosmic, light_race, race, routes
from tests.web.cosmic_verbs import Game
from tests.web.waiting import idle, shown

ODD_VALUES = (2.5, -5000, 10**6, 1e21, "x" * 5000, "", None, [0] * 400, {"a": 1}, True)
BODIES = (
    {"kind": "chips", "seat": 0, "value": 1},
    {"kind": "hand", "seat": 0, "by": 1},
    {"kind": "add-cards", "seat": 0, "cards": "Gem World"},
)


def open_sheet(page, path):
    page.evaluate("path => page.sheet.open(path)", path)
    idle(page)


def test_no_way_of_closing_a_sheet_loses_an_entry_unasked(server, open_page):
    server.new_game(depth="score")
    page = open_page(f"{server.url}/?key={server.key}")
    ways = (
        lambda: page.click(".sheet-head [data-close]"),
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(2, 2),
    )

    def is_kept():
        for close in ways:
            close()
            expect(page.locator("#confirm")).to_contain_text("has not been applied")
            page.click("[data-confirmed=no]")

    def throw_away():
        ways[0]()
        page.click("[data-confirmed=yes]")
        expect(page.locator("#sheet")).to_be_hidden()

    open_sheet(page, "/race/seats/0/cards")
    page.fill("[data-search]", "Gem World, Comet")
    is_kept()
    expect(page.locator("[data-search]")).to_have_value("Gem World, Comet")
    throw_away()

    open_sheet(page, "/end")
    page.evaluate("document.querySelector('#award [type=checkbox]').click()")
    is_kept()
    throw_away()

    for chips, close in enumerate(ways, 5):
        open_sheet(page, "/race/seats/0")
        page.locator("#sheet [data-number]").first.fill(str(chips))
        close()
        expect(page.locator("#sheet")).to_be_hidden()
        idle(page)
        assert server.seat(0)["chips"] == chips


def test_a_number_that_is_typed_into_a_tapped_box_replaces_the_one_there(server, open_page):
    server.new_game(game="pad")
    page = open_page(f"{server.url}/?key={server.key}", has_touch=True)
    idle(page)
    for seat, typed in enumerate(("31", "-5")):
        page.tap(f"#box-{seat}-1")
        page.keyboard.type(typed)
        expect(page.locator(f"#box-{seat}-1")).to_have_value(typed)


def test_a_tapped_box_follows_the_game_until_something_is_typed(server, open_page):
    server.new_game(game="pad")
    page = open_page(f"{server.url}/?key={server.key}")
    box = page.locator("#box-0-1")
    box.click()
    server.correct(kind="points", seat=0, value=4)
    expect(box).to_have_value("4")
    page.keyboard.type("2.5")
    server.correct(kind="points", seat=0, value=6)
    shown(server, page)
    expect(box).to_have_value("2.5")
    page.keyboard.press("Tab")
    expect(box).to_have_value("6")


def test_a_box_that_cannot_take_what_was_typed_says_why_in_czech_and_goes_back(server, open_page):
    game = Game(server)
    page = open_page(f"{server.url}/?key={server.key}", locale="cs")
    open_sheet(page, "/cosmic/seats/0")
    box = page.locator("#sheet [data-number]").first
    for typed, said in {"2.5": "celé číslo", "-1": "menší než 0", "1e": "celé číslo", "999": "větší než 200"}.items():
        box.select_text()
        box.press_sequentially(typed)
        box.press("Tab")
        expect(page.locator("#toast")).to_contain_text(said)
        expect(box).to_have_value("8")
    assert game.each("hand")[0] == 8


def test_the_clock_with_no_game_survives_a_reload(server, open_page):
    page = open_page(f"{server.url}/?key={server.key}")
    page.clock.install(time=0)
    page.goto(f"{server.url}/cosmic/clock")
    page.clock.pause_at(3600)
    page.get_by_text("90 s").click()
    page.click("#run")
    page.clock.fast_forward(20_000)
    page.reload()
    page.clock.fast_forward(5000)
    expect(page.locator(".countdown:not(.paused) [data-digits]")).to_have_text("65")
    page.click("#run")
    page.reload()
    page.clock.fast_forward(5000)
    expect(page.locator(".countdown.paused [data-digits]")).to_have_text("65")
    page.click("[data-clock=reset]")
    expect(page.locator("[data-digits]")).to_have_text("90")


@pytest.mark.slow
@pytest.mark.parametrize("begin", [race, light_race, cosmic])
def test_no_wrong_field_of_any_request_is_explained_in_english_to_a_japanese_page(room, begin):
    begin(room)
    fields = {"prompt": "1", "choice": "x", "revision": 0, "ending": "awarded", "winners": [], "date": "2030-01-01"}
    requests = [(address, fields) for _, method, address in routes(room) if method == "POST" and begin is race]
    requests = [(address, body) for address, body in requests if address.startswith(("/api/", "/games/", "/players/"))]
    requests += [("/api/corrections", body) for body in BODIES]
    requests += [("/api/games", {"game": "cosmic", "players": ["1"], "options": {}, "date": "2030-01-01"})]
    said = set()
    for address, body in requests:
        for wrong in [{name: odd} for name in body for odd in ODD_VALUES if "claim" not in address]:
            reply = room.request(f"{address}?as=table", fresh(**body | wrong), headers={"Accept-Language": "ja"})
            assert reply.status_code < 500, (address, wrong)
            if reply.status_code >= 400:
                said.add(reply.json["error"])
    assert "整数を入力してください。" in said
    names = re.compile("Race for the Galaxy|Cosmic Encounter|race|cosmic|pad|「.*?」")
    assert [sentence for sentence in said if re.search("[A-Za-z]{3}", names.sub("", sentence))] == []


@pytest.mark.parametrize(
    ("fields", "english", "czech"),
    [
        ({"value": 2.5}, "The field “value” is wrong: it must be a whole number.", "musí to být celé číslo"),
        ({"value": 201}, "The field “value” is wrong: it must be at most 200.", "smí být nejvýše 200"),
        ({"by": -1}, "The field “value” is wrong: it must be at least 0.", "musí být nejméně 0"),
        ({"by": "1"}, "The field “by” is wrong: it must be a whole number.", "musí to být celé číslo"),
        ({"by": 1, "value": 1}, "There is no field or option called “by”.", "„by“"),
        ({"by": 1, "seat": 2}, "There is no seat 2; this game’s seats are 0 to 1.", "2"),
        ({"by": 1, "kind": "good"}, "“good” is not a number that can be raised or lowered in this game.", "není číslo"),
    ],
)
def test_a_program_is_told_which_field_is_wrong(room, fields, english, czech):
    room.race()
    body = fresh(**{"kind": "chips", "seat": 0} | fields)
    assert room.request("/api/corrections", body).json["error"] == english
    assert czech in room.request("/api/corrections", body, headers={"Accept-Language": "cs"}).json["error"]


def test_differences_add_up_and_each_is_a_step_that_sets_the_number(room):
    room.race()
    for by in (3, 1, -2):
        room.correct(kind="chips", seat=1, by=by)
    assert room.seat(1)["chips"] == 2
    assert room.undo()["view"]["seats"][1]["chips"] == 4
    stranger = room.request("/api/corrections", fresh(kind="chips", seat=1, by=1), room.claim(0))
    assert stranger.status_code == 403
