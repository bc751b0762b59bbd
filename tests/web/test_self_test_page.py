import pytest
from playwright.sync_api import expect

from tests.web.waiting import follow

pytestmark = pytest.mark.slow


def test_the_legend_shows_and_a_key_lights_up_in_the_self_test(new_server, open_page):
    server = new_server("--keys")
    server.race()
    page = open_page(f"{server.url}/?key={server.key}")
    expect(page.locator("#legend li").nth(3)).to_have_text("4Settle")
    expect(page.get_by_role("button", name="Tap in picks")).to_be_in_viewport(ratio=1)

    page.get_by_label("Menu").click()
    follow(page.get_by_role("link", name="Self-test"))
    cap = page.get_by_role("group", name="Seat 2").locator("li").nth(3)
    expect(cap).to_have_class("")
    server.hold((1, 3))
    expect(cap).to_have_class("lit")
    server.hold()
    server.wind(1)
    expect(cap).to_have_class("tried")
    expect(cap).to_have_text("4×1")
    assert not server.seat(1)["picked"]
