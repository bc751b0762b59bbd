"""A tap means what was under the finger."""

import pytest
from playwright.sync_api import expect

from tests.server import PHONE, TABLET, until
from tests.verbs import fresh
from tests.web.cosmic_verbs import Game
from tests.web.waiting import double_tap, hurried, idle, middle, pause, shown

IGNORED = "The screen had just changed"
HOLD_REQUESTS = """() => {
  const send = fetch, held = new Promise((resolve) => (window.letGo = resolve));
  window.fetch = (...request) => held.then(() => send(...request));
}"""


@pytest.fixture
def screen(server, open_page):
    """The tablet, or a seat's phone."""

    def open_for(seat=None):
        key, size = (server.key, TABLET) if seat is None else (server.claim(seat), PHONE)
        return open_page(
            f"{server.url}/?key={key}", size, has_touch=True, reduced_motion="reduce", device_scale_factor=0.25
        )

    return open_for


def wind(page, ms):
    """The guard's clock, while it is `hurried`."""
    page.evaluate("ms => probe.skip(ms)", ms)


def tap_on_a_slow_network(server, page, selector, times):
    """Every tap is made before the first has reached the companion."""
    point = middle(page.locator(selector))
    page.evaluate(HOLD_REQUESTS)
    with hurried(page):
        for _ in range(times):
            page.touchscreen.tap(*point)
        page.evaluate("letGo()")
        shown(server, page)


def test_agree_just_after_time_is_up_is_too_late_and_picks_no_ship(server, screen):
    game = Game(server)
    game.start_deal()
    phone = screen(1)
    # However long this test takes, the alarm stays for it.
    phone.evaluate("document.styleSheets[0].insertRule('html .time-up { animation: none }')")
    agree = middle(phone.locator("#agree-1"))
    server.wind(60)
    revision = shown(server, phone)
    phone.touchscreen.tap(*agree)
    expect(phone.locator("#toast")).to_contain_text("too late")
    assert shown(server, phone) == revision


def test_agree_that_is_on_its_way_as_time_runs_out_is_too_late(server, screen):
    Game(server).start_deal()
    phone = screen(1)
    phone.route("**/api/answers*", lambda route: (server.wind(60), route.continue_()))
    phone.tap("#agree-1")
    expect(phone.locator("#toast")).to_contain_text("too late")


def test_a_double_tap_on_place_a_card_places_none(server, screen):
    server.race()
    server.answer("action", "settle", "settle")
    phone, before = screen(0), server.state()
    double_tap(server, phone, "[data-topic=settle]")
    expect(phone.locator("#toast")).to_contain_text(IGNORED)
    expect(phone.locator("[data-search]")).to_be_visible()
    assert server.state() == before


def test_a_double_tap_on_rematch_starts_one_game_and_answers_nothing_in_it(new_server, open_page):
    server = new_server()
    server.race()
    server.open("/games/1/end", fresh(ending="awarded", winners=[1])).close()
    page = open_page(f"{server.url}/?key={server.key}", has_touch=True)
    page.add_init_script("probe.hurry()")
    with page.expect_navigation():
        page.dblclick("#rematch")
    page.tap("#start-0-old-earth")
    expect(page.locator("#toast")).to_contain_text(IGNORED)
    assert server.prompt("start-world", 0)["id"] == "2-1"


def test_pass_just_after_the_tablets_next_is_no_pick(server, screen):
    server.race()
    server.answer("action", "settle", "settle")
    phone = screen(0)
    point = middle(phone.get_by_role("button", name="Pass"))
    with hurried(phone):
        server.next()
        revision = shown(server, phone)
        for spot in (point, middle(phone.locator("[data-action=consume-x2]"))):
            phone.touchscreen.tap(*spot)
        expect(phone.locator("#toast")).to_contain_text(IGNORED)
        wind(phone, 390)
        phone.tap("[data-action=consume-x2]")
        assert shown(server, phone) == revision
        wind(phone, 20)
        phone.tap("[data-action=consume-x2]")
        until(lambda: server.seat(0)["picked"])


def test_a_stepper_counts_every_tap_however_fast_and_whatever_the_network(server, screen):
    Game(server)
    page, plus = screen(), "[aria-label=Tokens] [aria-label='One more']"
    page.tap("#seat-1")
    point = middle(page.locator(plus))
    with hurried(page):
        for _ in range(6):
            page.touchscreen.tap(*point)
            wind(page, 200)
    expect(page.get_by_role("spinbutton", name="Tokens")).to_have_value("6")
    tap_on_a_slow_network(server, page, plus, 3)
    expect(page.get_by_role("spinbutton", name="Tokens")).to_have_value("9")


def test_a_stepper_in_a_catch_up_counts_every_tap(server, screen):
    Game(server, depth="light")
    page = screen()
    page.evaluate("page.sheet.open('/cosmic/catch-up')")
    tap_on_a_slow_network(server, page, "#more-1", 3)
    expect(page.locator("#sheet [data-seat='1'] > b").last).to_have_text("3")


def test_gives_one_card_counts_each_time(server, screen):
    game = Game(server)
    game.start_deal()
    for _ in range(2):
        game.tell("deal", "agree")
    page, gives = screen(), '[data-choice="give:0"]'
    double_tap(server, page, gives)
    assert "Ann gives 2 cards" in game.view["deal"]["terms"]
    tap_on_a_slow_network(server, page, gives, 2)
    until(lambda: "Ann gives 4 cards" in game.view["deal"]["terms"])


def test_develop_twice_in_the_advanced_game_is_both_picks(server, screen):
    server.race(advanced=True)
    phone = screen(0)
    double_tap(server, phone, "[data-action=develop]")
    server.answer("action", None, "develop+settle")
    assert server.seat(0)["actions"] == ["Develop", "Develop"]


def test_undo_follows_undo_at_once_but_never_takes_back_a_step_that_has_just_come(server, screen):
    game = Game(server, depth="light")
    for _ in range(4):
        game.tell("tally", "plus", 0)
    server.undo()
    page = screen()
    pause(server, page)
    tap_on_a_slow_network(server, page, "#undo", 2)
    until(lambda: game.each("colonies") == [1, 0, 0])
    shown(server, page)
    with hurried(page):
        game.tell("tally", "plus", 1)
        shown(server, page)
        page.tap("#undo")
        expect(page.locator("#toast")).to_contain_text(IGNORED)
    assert game.each("colonies") == [1, 1, 0]


def test_what_a_closed_sheet_uncovers_and_what_has_moved_are_new(server, screen):
    game = Game(server, depth="light")
    page = screen()
    page.tap("#seat-1 .who")
    page.wait_for_selector("#sheet-title")
    with hurried(page):
        page.keyboard.press("Escape")
        page.tap("#plus-0")
        expect(page.locator("#toast")).to_contain_text(IGNORED)
        wind(page, 1000)
        page.evaluate("document.querySelector('.rows').style.transform = 'translateX(-200px)'")
        page.tap("#plus-0")
        idle(page)
    assert game.each("colonies") == [0, 0, 0]


def test_enter_twice_or_kept_down_presses_next_once(server, screen):
    Game(server).launch()
    server.next()
    server.undo()
    page = screen()
    before = int(shown(server, page))
    page.focus("#next")
    with hurried(page):
        page.keyboard.down("Enter")
        pause(server, page)
        shown(server, page)
        page.keyboard.down("Enter")
        page.keyboard.up("Enter")
        page.keyboard.press("Enter")
        assert int(shown(server, page)) == before + 1


def test_done_twice_on_a_slow_network_adds_a_typed_list_once(server, screen):
    server.new_game(depth="score")
    page = screen()
    page.tap("#seat-0 [data-add-cards]")
    page.fill("[data-card-list]", "Contact Specialist, Gem World")
    shown(server, page)
    before = server.state()["revision"]
    tap_on_a_slow_network(server, page, "#list-done", 2)
    expect(page.locator("#sheet")).to_be_hidden()
    assert int(shown(server, page)) == before + 1
    assert "already" not in page.locator("#toast").text_content()
