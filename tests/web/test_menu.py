"""What the table's menu leads to, in Chromium."""

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.web.waiting import pause, shown


def choose(server, page, label):
    pause(server, page)
    page.click("[aria-label=Menu]")
    entry = page.locator("#sheet").get_by_role("button", name=label)
    entry.wait_for()
    pause(server, page)
    entry.click()


def confirm(server, page, answer):
    expect(page.locator("#confirm")).to_be_visible()
    pause(server, page)
    page.click(f"[data-confirmed={answer}]")
    shown(server, page)


def test_race_drops_one_depth_after_another_and_asks_first(server, open_page):
    server.race()
    server.correct(kind="chips", seat=1, value=5)
    page = open_page(f"{server.url}/?key={server.key}")
    choose(server, page, "Drop to Score only")
    confirm(server, page, "no")
    assert server.state()["view"]["depth"] == "full"
    page.keyboard.press("Escape")
    for label, depth in (("Drop to Reveal only", "reveal"), ("Drop to Score only", "score")):
        choose(server, page, label)
        confirm(server, page, "yes")
        assert (server.state()["view"]["depth"], server.seat(1)["chips"]) == (depth, 5)
        expect(page.locator("#sheet")).to_be_hidden()
    pause(server, page)
    page.click("[aria-label=Menu]")
    expect(page.locator("#sheet .signposts")).not_to_contain_text("Drop to")


def test_a_television_gets_the_display_by_its_code_or_its_qr_code(server, open_page):
    server.new_game(game="pad")
    tablet = open_page(f"{server.url}/?key={server.key}")
    choose(server, tablet, "Show on a television")
    picture = cv2.imdecode(np.frombuffer(tablet.locator("#sheet .qr").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link, *_ = cv2.QRCodeDetector().detectAndDecode(picture)
    expect(open_page(link).locator(".for-display")).to_contain_text("Ann")

    address, code = tablet.locator(".to-type li").all_inner_texts()
    television = open_page(f"http://{address}")
    television.fill("[name=code]", code)
    television.keyboard.press("Enter")
    expect(television.locator(".for-display")).to_contain_text("Ann")
