import json

import pytest
from playwright.sync_api import expect

from tests.hardware.lens import Lens
from tests.server import PHONE, until
from tests.vision.drawing import Table, draw_card, fill_gallery
from tests.web.waiting import follow

PATIENCE = 90_000


def laid(*cards, light=1.0):
    """Alternately for Ann, on the left, and for Bo."""
    table = Table(card_width=130)
    for at, card in enumerate(cards):
        table.lay(draw_card(card), 120 + 640 * (at % 2) + 190 * (at // 2), 300, 2)
    return table.photo(light=light)


def drag(page, start, end):
    frame, touch = page.locator(".marks").bounding_box(), page.context.new_cdp_session(page)
    points = [{"x": frame["x"] + x * frame["width"], "y": frame["y"] + y * frame["height"]} for x, y in (start, end)]
    for kind, fingers in (("touchStart", points[:1]), ("touchMove", points[1:]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_friends_set_the_camera_up_and_play_a_round_without_typing(serve, open_page, tmp_path, monkeypatch):
    lens = Lens(tmp_path / "bin", monkeypatch)
    cards = ["old-earth", "new-sparta", "action-settle", "action-produce"]
    given = fill_gallery(tmp_path / "given", cards)
    lens.show(laid(*cards[:2], light=0.15))
    server = serve("--gallery", given)
    server.new_game()
    page = open_page(f"{server.url}/?key={server.key}", has_touch=True)
    page.get_by_label("Menu").click()
    follow(page.get_by_role("link", name="Camera"))
    follow(page.get_by_role("button", name="Use imx708"))
    expect(page.locator(".verdicts")).to_contain_text("too dark", timeout=PATIENCE)
    lens.show(laid(*cards[:2]))
    drag(page, (0.02, 0.1), (0.48, 0.9))
    expect(page.locator("[data-area='1']")).to_have_attribute("aria-pressed", "true")
    drag(page, (0.98, 0.9), (0.5, 0.1))
    expect(page.get_by_text("Everyone has an area")).to_be_visible()
    page.locator("[data-area='1']").focus()
    for key in ("ArrowUp", "Shift+ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-area='0']")).to_be_focused()
    box = json.loads(page.get_attribute("[data-area='1']", "data-box"))
    assert box == pytest.approx([0.5, 0.08, 0.98, 0.9], abs=0.005)
    follow(page.get_by_role("link", name="Back to the table"))

    expect(page.locator(".lane .gist")).to_have_text(["Old Earth", "New Sparta"], timeout=PATIENCE)
    server.next()
    lens.show(laid(*cards))
    expect(page.locator("#seen-picks small")).to_have_text("Settle and Produce", timeout=PATIENCE)
    page.click("#seen-picks")
    expect(page.locator(".race-reveal h2")).to_have_text(["Settle", "Produce"])
    expect(page.locator("#seen-picks")).to_have_count(0)

    lens.show(laid(*cards, "iron-garden"))
    page.locator("#seat-0").get_by_text("Which card is this?").click(timeout=PATIENCE)
    page.fill("[data-search]", "gem w")
    page.click("#option-gem-world")
    expect(page.locator("#seat-0 .gist")).to_have_text("Gem World")
    assert (server.data / "gallery" / "race" / "gem-world.jpg").exists()
    assert sorted(path.stem for path in given.iterdir()) == sorted(cards)


def test_a_folder_is_imported_and_its_cards_are_renamed_and_deleted(serve, open_page, tmp_path):
    folder = fill_gallery(tmp_path / "scans", ["Old Earth", "holiday"])
    (folder / "notes.txt").touch()
    server = serve()
    page = open_page(f"{server.url}/?key={server.key}", PHONE)
    page.goto(f"{server.url}/settings")
    follow(page.get_by_role("link", name="Card gallery"))
    page.set_input_files("[webkitdirectory]", folder)
    expect(page.locator("#imported")).to_have_text("Imported: 1")
    expect(page.locator("#skipped li")).to_have_text(["holiday.jpg: Its name is not the name of a card."])
    page.click("#face-old-earth")
    until(lambda: page.locator("img.face").evaluate("image => image.naturalWidth"))
    page.get_by_role("button", name="It is another card").click()
    follow(page.locator("#option-gem-world"))
    expect(page.locator("#faces button")).to_have_text(["Gem World"])
    page.click("#face-gem-world")
    page.locator("#sheet").get_by_role("button", name="Delete").click()
    page.locator("#confirm").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("0 cards learnt")).to_be_visible()
