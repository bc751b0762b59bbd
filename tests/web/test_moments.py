"""Moments, the voice and the clock, in Chromium."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from companion.table.keys import Keyring
from tests import bot
from tests.server import PHONE, until
from tests.verbs import fresh
from tests.web.cosmic_verbs import Game
from tests.web.waiting import idle, pause, shown

SPEECH = Path(__file__).with_name("speech.js")


@pytest.fixture
def server(server):
    """The tests that come after expect a quiet one."""
    yield server
    server.call("/voice", fresh(level="quiet", speaker="nobody"))


def listening(server, open_page, key, *size, **options):
    """Its timers wait for the test to wind them, so a moment stays, and would be animated all the while."""
    page = open_page(f"{server.url}/static/icon.svg", *size, reduced_motion="reduce", **options)
    page.add_init_script(path=SPEECH)
    page.clock.install(time=0)
    page.goto(f"{server.url}/?key={key}")
    page.clock.pause_at(3600)
    page.clock.run_for(100)
    return page


def follows(server, page):
    """A few milliseconds pass at each look, which a page needs to finish a tap or to reconnect."""
    revision = str(server.state()["revision"])
    until(lambda: page.clock.run_for(2) or page.get_attribute("[data-revision]", "data-revision") == revision)


def spoken(server, page):
    follows(server, page)
    return page.evaluate("spoken.splice(0)")


def choose_voice(page, *labels):
    page.click("[aria-label=Menu]")
    for label in labels:
        with page.expect_response("**/voice?*"):
            page.locator("#voice").get_by_text(label, exact=True).click()
        page.clock.run_for(100)
    page.click("#sheet [data-close].square")


def wait_connected(page, seconds):
    """Under a wound clock no ping comes in time, so the page is let reconnect on the way."""
    for _ in range(seconds // 5):
        page.clock.run_for(5000)
        reconnect(page)


def reconnect(page):
    page.evaluate("""() => {
      window.heard = false;
      document.getElementById("main").addEventListener("updated", () => (heard = true), { once: true });
      dispatchEvent(new Event("online"));
    }""")
    until(lambda: page.evaluate("heard"))


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_whole_game_is_spoken_once_by_one_screen_through_a_reconnect_a_reload_and_an_undo(server, open_page):
    server.new_game(("Ann", "Bo", "Cy"), "pad")
    tablet = listening(server, open_page, server.key)
    display = listening(server, open_page, Keyring({"table": server.key}).display)
    phone = listening(server, open_page, server.claim(2), PHONE)
    phone.click("h1")
    choose_voice(tablet, "Says everything")
    assert spoken(server, tablet) == ["The voice is on."]

    server.answer("pick", "3", "6")
    assert spoken(server, tablet) == []
    follows(server, phone)
    assert phone.evaluate("buzzes") == 1
    wait_connected(tablet, 50)
    assert spoken(server, tablet) == ["Waiting for Cy"]

    phone.get_by_role("button", name="7", exact=True).click()
    expect(tablet.locator("#moment li")).to_have_text(["3Ann", "6Bo", "7Cy"])
    assert spoken(server, tablet) == ["The picks are Ann: 3, Bo: 6 and Cy: 7"]
    reconnect(tablet)
    assert spoken(server, tablet) == []
    server.undo()
    expect(tablet.locator("#moment")).to_be_hidden()
    server.redo()
    assert spoken(server, tablet) == []
    expect(tablet.locator("#moment")).to_be_hidden()

    server.correct(kind="points", seat=1, value=4)
    server.next()
    assert spoken(server, tablet) == ["Round 1 is over. Ann: 0, Bo: 4 and Cy: 0."]
    tablet.reload()
    reconnect(tablet)
    assert spoken(server, tablet) == spoken(server, display) == []

    choose_voice(tablet, "On the display", "Brief")
    server.next()
    server.call("/api/answers", fresh(prompt=server.prompt("round", None)["id"], choice="finish"))
    assert spoken(server, display) == ["Bo wins"]
    assert spoken(server, tablet) == spoken(server, phone) == []


def test_a_game_of_race_is_spoken_round_by_round_through_reconnects_and_an_undo(server, open_page):
    dice = Random(1)
    server.race()
    server.call("/voice", fresh(level="full", speaker="display"))
    page = listening(server, open_page, Keyring({"table": server.key}).display)
    server.answer("action", "develop", "settle")
    assert spoken(server, page) == ["Round 1: Develop and Settle. Ann: Develop and Bo: Settle."]
    server.undo()
    reconnect(page)
    assert spoken(server, page) == []

    state, said = server.state(), []
    while not state["finished"]:
        state = server.call("/api/answers", fresh(**bot.choose(state, dice)))
        if state["revision"] % 5 == 0:
            reconnect(page)
            said += spoken(server, page)
    *played, verdict = said + spoken(server, page)
    rounds = [text.partition(":")[0] for text in played if not text.startswith("Last round")]
    assert rounds == [f"Round {n + 1}" for n in range(state["view"]["round"])]
    assert len(played) == len(rounds) + 1
    (winner,) = state["view"]["winners"]
    assert verdict.startswith(f"{state['players'][winner]} wins. ")


def test_moments_queue_give_way_by_themselves_or_to_a_tap_and_let_next_through(server, open_page):
    server.new_game(game="pad")
    page = listening(server, open_page, server.key)
    numbers = page.locator("#moment b")
    for picks in ("12", "34", "56"):
        server.answer("pick", *picks)
        follows(server, page)
    expect(numbers).to_have_text(["1", "2"])
    page.clock.run_for(4000)
    expect(numbers).to_have_text(["3", "4"])
    # The tap lands over a score's button, and does not reach it.
    box = page.get_by_label("Ann: One more").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(numbers).to_have_text(["5", "6"])
    page.clock.resume()
    pause(server, page)
    page.click("#next")
    expect(page.locator("#moment")).to_be_hidden()
    shown(server, page)
    assert server.state()["view"]["points"] == [[0, 0], [0, 0]]


def test_a_moment_waits_a_little_for_an_open_sheet_to_close(server, open_page):
    server.new_game(game="pad")
    page = listening(server, open_page, server.key)
    for picks, open_ms, shown_after in (("12", 4000, []), ("34", 500, ["3", "4"])):
        page.click("[aria-label=Menu]")
        expect(page.locator("#sheet")).to_be_visible()
        server.answer("pick", *picks)
        follows(server, page)
        expect(page.locator("#moment")).to_be_hidden()
        page.clock.run_for(open_ms)
        page.evaluate("page.sheet.close()")
        expect(page.locator("#moment b")).to_have_text(shown_after)


def test_the_same_is_said_before_the_reveal_whatever_was_picked(server, open_page):
    server.call("/voice", fresh(level="full", speaker="display"))
    page = listening(server, open_page, Keyring({"table": server.key}).display)

    def heard(first, second):
        server.race()
        server.answer("action", first)
        server.answer("action", second)
        server.undo()
        reconnect(page)
        wait_connected(page, 25)
        return spoken(server, page)

    assert heard("develop", "develop") == heard("produce", "settle") == ["Waiting for Bo"]


def test_a_browser_with_no_voice_of_its_own_for_the_language_says_so_and_uses_no_other(server, open_page):
    server.new_game(game="pad")
    page = listening(server, open_page, server.key, locale="cs")
    page.clock.resume()
    page.click("[data-sheet='/sheets/menu'].square")
    page.click("#voice label:has([value=brief])")
    expect(page.locator("#voice [data-voiceless]")).to_be_visible()
    idle(page)
    server.answer("pick", "1", "2")
    shown(server, page)
    assert page.evaluate("spoken") == []


def test_the_clock_warns_at_ten_seconds_and_is_not_known_without_the_servers_word(new_server, open_page):
    server = new_server()
    Game(server).start_deal()
    server.call("/voice", fresh(level="brief", speaker="display"))
    server.wind(48)
    page = listening(server, open_page, Keyring({"table": server.key}).display)
    reconnect(page)
    page.clock.run_for(2100)
    assert page.evaluate("spoken.splice(0)") == ["Ten seconds"]
    # The server's clock stands still, so its word never comes.
    server.wind(7)
    reconnect(page)
    page.clock.run_for(6600)
    expect(page.get_by_text("Clock not known")).to_be_visible()
    reconnect(page)
    expect(page.locator("[data-digits]")).to_have_text("5")

    server.kill()
    page.clock.resume()
    expect(page.locator("[data-digits]")).to_have_text("?")
    page.clock.run_for(20_000)
    expect(page.get_by_text("Clock not known")).to_be_visible()
    assert "Time is up" not in page.evaluate("spoken")


def test_a_hidden_page_says_nothing_of_a_game_that_it_no_longer_follows(server, open_page):
    server.call("/voice", fresh(level="brief", speaker="display"))
    server.new_game(game="pad")
    page = listening(server, open_page, Keyring({"table": server.key}).display)
    server.answer("pick", "1")
    follows(server, page)
    set_hidden(page, True)
    page.clock.run_for(25_000)
    assert page.evaluate("spoken") == []

    Game(server).start_deal()
    set_hidden(page, False)
    expect(page.locator("[data-digits]")).to_have_text("60")
    page.evaluate("spoken.length = 0")
    set_hidden(page, True)
    page.clock.run_for(55_000)
    assert page.evaluate("spoken") == []
    set_hidden(page, False)
    expect(page.locator("[data-digits]")).to_have_text("60")
    expect(page.locator("#stale")).to_be_hidden()
