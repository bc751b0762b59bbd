import re

from playwright.sync_api import expect

from tests.server import PHONE
from tests.web import home
from tests.web.scenes import lay
from tests.web.waiting import follow, idle, impatient, pause, shown


def test_a_game_from_home_to_the_result(new_server, open_page):
    server = new_server()
    tablet = impatient(open_page(f"{server.url}/?key={server.key}"))
    home.start_game(server, tablet, ["Ann", "<b>Bo"], "race", "Reveal only", "The Brink of War")

    expect(tablet.locator(".pool")).to_contain_text("29 of 29")
    phone = impatient(open_page(f"{server.url}/?key={server.claim(0)}", PHONE))
    phone.click(".prestige-card")
    phone.click("#option-prestige-develop")
    expect(tablet.locator("#seat-0")).to_contain_text("pick is in")
    tablet.click("#tap-picks")
    tablet.click("[data-seat='1'] [data-action=consume-x2]")
    expect(phone.locator(".phases .open b")).to_have_text(["Develop", "Consume"])
    expect(phone.locator(".told")).to_contain_text("Pay 3 less")
    tablet.click("#seat-1 [data-chips='1']", click_count=3)
    expect(tablet.locator("#chips-1")).to_have_text("3 chips")
    shown(server, tablet)
    tablet.click("#end")

    phone.click("[data-add-cards]")
    box = phone.locator("[data-card-list]")
    box.fill("fre trade asociation and old earth, death star")
    expect(phone.locator("#add-list")).to_have_text("Add 1 card")
    phone.keyboard.press("Escape")
    phone.get_by_role("button", name="Go back").click()
    phone.get_by_role("button", name="Free Trade Association").click()
    expect(box).to_have_value("Old Earth; death star")
    phone.click("#list-done")
    expect(phone.locator("#toast")).to_contain_text("death star")
    pause(server, phone)
    phone.click("#add-list")
    expect(box).to_have_value("death star")
    shown(server, phone)
    box.fill("gem wrold")
    box.press("Enter")
    expect(phone.locator(".so-far")).to_contain_text("3 cards")
    phone.click("#list-done")
    shown(server, phone)
    pause(server, phone)
    phone.click("#done")
    tablet.click("#seat-1 [data-add-cards]")
    tablet.fill("[data-card-list]", "new sparta")
    tablet.click("#list-done")
    expect(tablet.locator("#seat-1 .tile")).to_have_count(1)
    idle(tablet)
    tablet.fill("#other-1", "-2")
    tablet.press("#other-1", "Enter")
    pause(server, phone)
    phone.locator(".controls").get_by_text("2", exact=True).click()
    expect(tablet.locator("#seat-0")).to_contain_text("All is in")
    shown(server, tablet)
    pause(server, tablet)
    tablet.click("#next")
    expect(tablet.locator("#seat-1")).to_contain_text("How much prestige?")
    shown(server, tablet)
    pause(server, tablet)
    tablet.click("#next")
    expect(phone.locator("#verdict")).to_contain_text("wins")
    expect(tablet.locator(".win-scores .points")).to_have_text(["7", "2"])
    expect(tablet.locator("#full-result")).to_have_attribute("href", "/history/1")
    pause(server, tablet)
    follow(tablet.locator("#board"))
    pause(server, tablet)
    tablet.click("[data-card=free-trade-association]")
    expect(tablet.locator(".card-sheet")).to_contain_text("Gem World+2")

    tablet.goto(f"{server.url}/games")
    expect(tablet.locator("#new-race")).to_contain_text("The Brink of War · Reveal only")


def button(room, name, path="/", key=None):
    found = re.search(f'(?s)<button [^>]*id="{name}".*?</button>', room.request(path, key=key).text)
    return found and found[0]


def test_nobody_is_scored_unwarned_while_a_photographed_card_has_no_name(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="Old Earth")
    assert "data-confirm" not in button(room, "next")
    lay(room, 1, "new-sparta", None)
    for drawn in (button(room, "next"), button(room, "done", "/seat", room.claim(1))):
        assert "Bo has a photo that is not checked yet" in drawn


def test_the_result_says_whom_it_waits_for_and_takes_points_counted_by_hand(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="Old Earth")
    room.next()
    assert "Waiting for Bo" in button(room, "next")
    assert not button(room, "done-1")
    room.correct(kind="other", seat=1, value=28)
    assert "That is all" in button(room, "done-1")


def test_three_tableaus_keep_their_names_on_a_small_tablet(new_server, open_page):
    server = new_server()
    server.new_game(["Ann", "Bo", "Cyril"], "race", depth="score")
    cards = "Old Earth, Gem World, New Vinland, Spice World, Comet Zone, Plague World, Mining League, Public Works"
    server.correct(kind="add-cards", seat=0, cards=f"{cards}, Drop Ships, Rebel Base")
    tablet = open_page(f"{server.url}/?key={server.key}", (1024, 768))
    expect(tablet.locator("#seat-0 .tiles[data-fitted] .tile:not(.folded)")).to_have_count(10)
