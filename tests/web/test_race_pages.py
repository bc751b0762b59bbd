import json
import re

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from tests.server import PHONE, until
from tests.web import home
from tests.web.scenes import NAMES, at_war
from tests.web.waiting import follow, idle, impatient, pause, shown, timers_stopped


def tablet(server, open_page):
    return impatient(open_page(f"{server.url}/?key={server.key}", reduced_motion="reduce"))


def phone(server, open_page, seat=0):
    return impatient(open_page(f"{server.url}/?key={server.claim(seat)}", PHONE, reduced_motion="reduce"))


def test_a_phone_shows_what_each_action_gives_then_only_that_a_pick_is_in(server, open_page):
    server.race()
    page = phone(server, open_page)
    expect(page.locator("[data-action=explore-5]")).to_have_text("Explore +5 See 7 cards Keep 1")
    expect(page.locator(".tile")).to_have_text("3 2VP Old Earth")
    page.click("[data-action=explore-5]")
    expect(page.get_by_role("heading", name="Your pick is in")).to_be_visible()
    assert "Explore" not in page.inner_text("body")
    pause(server, page)
    page.get_by_role("button", name="Change it").click()
    page.click("#sheet [data-action=produce]")
    expect(page.locator("#sheet")).to_be_hidden()
    server.answer("action", None, "settle")
    expect(page.locator(".phases li:not(.skipped) button")).to_contain_text(["Settle Bo", "Produce Ann"])


def test_the_reveal_fills_every_screen_with_its_phases_and_bonuses(server, open_page):
    server.race()
    table = open_page(f"{server.url}/?key={server.key}")
    screens = (table, open_page(f"{server.url}/?key={server.claim(0)}", PHONE))
    server.answer("action", "produce", "settle")
    for page in screens:
        expect(page.locator(".race-reveal li")).to_have_text(["BoDraw 1 after placing", "AnnFill one windfall world"])
    table.click(".race-reveal .primary")
    expect(table.locator("#moment")).to_be_hidden()
    assert server.prompt("settle", 0), "the tap only sends the reveal away"


def test_the_tablet_asks_before_it_replaces_a_phones_pick(server, open_page):
    server.race()
    key, page = server.claim(0), tablet(server, open_page)
    server.answer("action", "develop", key=key)
    page.click("#tap-picks")
    for answer, pick in (("no", "Develop"), ("yes", "Produce")):
        page.click("[data-seat='0'] [data-action=produce]")
        expect(page.locator("#confirm p")).to_have_text("Ann has already picked in secret. Replace that pick?")
        page.click(f"[data-confirmed={answer}]")
        idle(page)
        assert server.state(key)["view"]["seats"][0]["own_pick"] == pick


def test_advanced_picks_are_tapped_in_on_the_tablet(server, open_page):
    server.race(advanced=True)
    page = tablet(server, open_page)
    page.click("#tap-picks")
    for seat, action in [
        (0, "produce"),
        (0, "produce"),
        (0, "settle"),
        (1, "develop"),
        (0, "explore-5"),
        (1, "develop"),
    ]:
        page.click(f'[data-seat="{seat}"] [data-action={action}]')
        pause(server, page)
    expect(page.locator("#sheet")).to_be_hidden()
    assert [server.seat(seat)["actions"] for seat in (0, 1)] == [["Explore +5", "Settle"], ["Develop", "Develop"]]


def test_an_update_leaves_a_search_as_it_is_and_a_warning_can_be_overruled(server, open_page):
    server.race()
    server.answer("action", "settle", "settle")
    page = phone(server, open_page)
    page.get_by_role("button", name="+ World").click()
    page.locator("[data-search]").press_sequentially("rébel bsae")
    expect(page.locator(".option b").first).to_have_text("Rebel Base")
    idle(page)
    server.next()
    shown(server, page)
    expect(page.locator("[data-search]")).to_have_value("rébel bsae")
    expect(page.locator("[data-search]")).to_be_focused()
    assert server.prompt("settle", 0), "Next leaves a seat that is typing"
    page.keyboard.press("Enter")
    expect(page.locator("#confirm p")).to_have_text("Military 0 is too little against defense 6.")
    page.get_by_role("button", name="Do it anyway").click()
    expect(page.locator(".placed .name")).to_have_text("Rebel Base")


def test_an_update_waits_for_the_finger_to_lift(server, open_page):
    server.race()
    server.answer("action", "develop", "settle")
    page = tablet(server, open_page)
    page.hover("#next")
    with timers_stopped(page):
        page.mouse.down()
        server.next()
        arrived = f'data-revision="{server.state()["revision"]}"'
        until(lambda: arrived in page.evaluate("Array.from(page.waiting.values()).join()"))
        server.wind(1)
        page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("no open question")
    assert server.prompt("settle", 0)


def test_a_doubled_next_skips_one_phase_and_a_forgotten_card_joins_its_own(server, open_page):
    server.race()
    server.answer("action", "develop", "settle")
    page = tablet(server, open_page)
    page.dblclick("#next")
    shown(server, page)
    assert server.prompt("settle", 1)
    server.answer("action", "produce", "produce")
    expect(page.locator("#seat-1 .alert")).to_have_text("Assumed in round 1: No world")
    page.click("#seat-1 .seat-head")
    page.click('[data-turn="1-settle"] button')
    page.fill("[data-search]", "GEM WORLD")
    page.click("#option-gem-world")
    expect(page.locator("#seat-1 [data-card=gem-world] .good.held")).to_be_visible()


def test_cards_goods_chips_and_hand_are_corrected_from_a_seats_sheet(server, open_page):
    server.race()
    page = tablet(server, open_page)
    page.click("#seat-1 .seat-head")
    page.get_by_role("group", name="Chips").get_by_label("One more").click()
    expect(page.locator("#seat-1 .score")).to_have_text("2")
    shown(server, page)
    page.get_by_role("spinbutton", name="Cards in hand").fill("9")
    page.get_by_role("button", name="Add a card").click()
    page.click("#option-gem-world")
    page.click("#seat-1 [data-card=gem-world]")
    page.get_by_role("button", name="Put a good on it").click()
    expect(page.locator("#seat-1 .good.held")).to_have_attribute("aria-label", "novelty, with its good")
    expect(page.locator("#seat-1 .figures")).to_contain_text("hand 9")
    expect(page.locator("#undo")).to_contain_text("A good was put on Bo’s Gem World")
    page.click("#undo")
    expect(page.locator("#seat-1 .good.held")).to_have_count(0)


def test_a_table_that_has_run_ahead_catches_up_in_one_step(server, open_page):
    server.race()
    server.answer("action", "develop", "settle")
    before, page = server.state()["view"], tablet(server, open_page)
    page.click("[data-phase=settle]")
    expect(page.locator(".round-help .chosen")).to_contain_text("You may place one world.")
    page.get_by_role("button", name="Catch up").click()
    page.get_by_label("A round later").click()
    expect(page.locator("#round-over")).to_have_text("Round 2 is over")
    page.click("#tab-1")
    page.locator("#sheet-title", has_text="Bo").wait_for()
    page.click("#add-by-hand")
    page.click("#option-asteroid-belt")
    expect(page.locator("#take-asteroid-belt")).to_have_attribute("aria-pressed", "true")
    page.click("#tab-0")
    page.fill("#told-chips-0", "12")
    expect(page.locator("#apply")).to_have_text("Apply 3 changes")
    page.click("#add-by-hand")
    page.press("[data-search]", "Escape")
    page.locator("#sheet").get_by_label("Close").click()
    page.get_by_role("button", name="Go back").click()
    page.set_input_files("#sheet [data-photo]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"notes"})
    expect(page.locator("#toast")).to_contain_text("not a JPEG")
    expect(page.locator("#apply")).to_have_text("Apply 3 changes")
    assert server.state()["view"] == before
    page.click("#apply")
    expect(page.locator(".lane .score")).to_have_text(["14", "2"])
    expect(page.locator("#tap-picks")).to_have_text("Tap in picks for round 3")
    assert server.undo()["view"] == before


def test_a_catch_up_warns_of_more_copies_than_the_deck_has(room):
    room.race()
    for card, warned in (("rebel-homeworld", 2), ("public-works", 0)):
        sheets = [room.request(f"/race/catch-up?{card}.0=bare&{card}.1=bare&seat={seat}").text for seat in (0, 1)]
        assert "".join(sheets).count("Every copy of that card") == warned


def test_numbers_say_where_they_come_from(room):
    room.race()
    room.correct(kind="add-card", seat=1, card="galactic-imperium")
    room.correct(kind="chips", seat=1, value=5)
    room.answer("action", "explore-1-1", "explore-5")
    sheet = Markup(room.request("/race/seats/1").text).striptags()
    assert "Military 6 against Rebel worlds (New Sparta +2, Galactic Imperium +4)" in sheet
    assert "hand 4 → 5" in sheet
    assert "−5 Chips left19" in Markup(room.request("/race/pool").text).striptags()


def test_a_phone_catches_up_its_own_seat_alone_whatever_its_address_says(room):
    room.race()
    query = "round=3&chips.0=4&chips.1=9&gem-world.1=good&gem-world.0=x&hand.0=many&phase=-2"
    sheet = room.request(f"/race/catch-up?{query}", key=room.claim(0)).text
    assert json.loads(re.search("data-body='(.*?)'", sheet)[1])["correction"] == {
        "kind": "catch-up",
        "seat": 0,
        "corrections": [{"kind": "chips", "seat": 0, "value": 4}],
    }


def test_a_phone_whose_seat_is_taken_is_told_and_can_take_it_back(server, open_page):
    server.race()
    server.claim(0)
    table = tablet(server, open_page)
    table.get_by_label("Join by phone").click()
    page = open_page(table.get_attribute("#join-link", "href"), PHONE)
    home.move_phone(page, "Ann")
    expect(page.locator("[data-action]")).to_have_count(7)
    server.wind(60)
    server.claim(0)
    for screen in (page, table):
        expect(screen.locator(".notice")).to_have_text("Ann’s seat has moved to another phone.")
    home.move_phone(page, "Ann")
    expect(page.locator("[data-action]")).to_have_count(7)


def test_names_stay_text(server, open_page):
    names = ["<img src=x>", "'\"{{ 7*7 }}%s", "مريم", "🦊 Ｚｏë"]
    server.new_game(names)
    server.answer("start-world", "old-earth")
    page = tablet(server, open_page)
    expect(page.locator(".seat-head .player")).to_have_text(names)
    expect(page.locator("#undo small")).to_have_text("<img src=x>: Old Earth")
    page.goto(f"{server.url}/games")
    expect(page.locator(".tiles bdi")).to_have_text(names)


def test_a_shelved_game_is_resumed_from_the_home_page(server, open_page):
    server.race()
    server.new_game(["Cyril", "Daiki"])
    page = tablet(server, open_page)
    page.get_by_label("Menu").click()
    follow(page.get_by_role("link", name="New game"))
    home.tap(server, page.locator("#shelf"))
    pause(server, page)
    follow(page.get_by_role("button", name="Resume").first)
    expect(page.locator(".seat-head .player")).to_have_text(["Ann", "Bo"])


@pytest.mark.parametrize("seats", [4, 6])
def test_full_tableaus_fit_the_screen_with_large_enough_buttons(server, open_page, seats):
    if seats == 4:
        server.new_game(NAMES[:seats])
        server.answer("start-world", "old-earth", "new-sparta", "alpha-centauri", "epsilon-eridani")
    else:
        at_war(server, NAMES[:seats], goals=True)
    server.answer("action", *["settle", "explore-5"] * (seats // 2))
    offered = [option["id"] for option in server.prompt("settle", 0)["options"][1:] if not option["warning"]]
    for world in [world for world in offered if ":" not in world][: 12 - len(server.seat(0)["tableau"])]:
        server.correct(kind="add-card", seat=0, card=world)
    page = tablet(server, open_page)
    overflowing = "e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1"
    smallest = "all => Math.min(...all.map(e => Math.min(e.offsetWidth, e.offsetHeight)))"
    for width, height in [(1280, 800), (1024, 768), (768, 1024), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        until(lambda: page.evaluate("document.getAnimations().length === 0"))
        spilt = page.eval_on_selector_all(
            "html, .race-table, .lane, [data-fit]", f"all => all.filter({overflowing}).map(e => e.className)"
        )
        assert spilt == [], width
        assert page.eval_on_selector_all(".race button:visible", smallest) >= 44, width
