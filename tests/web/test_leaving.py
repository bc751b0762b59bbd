"""A page that is loading, being left or answered late loses no tap and no typing."""

from playwright.sync_api import expect

from tests.server import until
from tests.verbs import fresh
from tests.web.waiting import idle

# The server acts at once, and the page hears so only on reply().
LATE_REPLIES = """() => {
  const post = page.post, replied = new Promise((resolve) => (window.reply = resolve));
  window.posts = 0;
  page.post = async (...request) => (posts++, await Promise.all([post(...request), replied]))[0];
}"""


def held_back(page, pattern):
    """These requests wait in the list that this gives, until the test lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first(page, held):
    # Playwright hears of requests only while it is talking to the page.
    return until(lambda: page.evaluate("true") and held)[0]


def test_a_new_game_is_not_drawn_on_the_page_that_is_about_to_be_replaced(new_server, open_page):
    server = new_server()
    server.race()
    server.open("/games/1/end", fresh(ending="awarded", winners=[1])).close()
    page = open_page(f"{server.url}/?key={server.key}")
    idle(page)
    page.evaluate(LATE_REPLIES)
    page.dblclick("#rematch")
    until(lambda: "Set-up" in page.evaluate("Array.from(page.waiting.values()).join()"))
    until(lambda: page.evaluate("!page.touching && !probe.requests"))
    assert page.inner_text("h1") == "Bo wins"
    assert page.evaluate("posts") == 1
    with page.expect_navigation():
        page.evaluate("reply()")
    expect(page.locator("h1")).to_have_text("Set-up")


def test_a_page_shows_no_button_before_its_scripts_have_run(server, open_page):
    server.race()
    page = open_page(f"{server.url}/?key={server.key}")
    held = held_back(page, "**/all.js")
    page.goto(f"{server.url}/keeping", wait_until="commit")
    script = first(page, held)
    expect(page.locator("h1")).to_be_attached()
    expect(page.locator("h1")).to_be_hidden()
    script.continue_()
    expect(page.locator("h1")).to_be_visible()


def test_saving_a_name_spares_what_is_typed_in_another_and_two_players_become_one(new_server, open_page):
    server = new_server()
    server.new_game(["Ann", "Bo"])
    server.new_game(["Anne", "Cyril"])
    page = open_page(f"{server.url}/?key={server.key}")
    page.goto(f"{server.url}/players")
    page.fill("[value=Cyril]", "Cyr")
    page.fill("[value=Bo]", " Božena ")
    page.press("[value=Bo]", "Enter")
    expect(page.locator("[value=Božena]")).to_have_value("Božena")
    page.fill("[value=Anne]", "Ann")
    page.press("[value=Anne]", "Enter")
    page.click("[data-confirmed=yes]")
    expect(page.locator("[data-rename]")).to_have_count(3)
    expect(page.locator("[value=Cyril]")).to_have_value("Cyr")
    expect(page.get_by_role("button", name="Save")).to_have_count(1)
    assert server.state()["players"] == ["Ann", "Cyril"]


def test_enter_takes_the_match_for_what_was_typed_when_a_step_overtakes_the_search(server, open_page):
    server.race()
    server.answer("action", "settle", "settle")
    page = open_page(f"{server.url}/?key={server.key}")
    page.click("#seat-0 [data-topic=settle]")
    idle(page)
    held = held_back(page, "**/*q=gem*")
    page.fill("[data-search]", "gem world")
    page.keyboard.press("Enter")
    revision = server.correct(kind="chips", seat=1, value=1)["revision"]
    expect(page.locator("#status")).to_have_attribute("data-revision", str(revision))
    until(lambda: page.evaluate("true") and len(held) >= 2)
    for request in held:
        with page.expect_event("requestfinished"):
            request.continue_()
    expect(page.locator("#seat-0 .placed .name")).to_have_text("Gem World")


def test_taps_that_a_sleeping_phone_could_not_send_do_not_count_in_a_later_game(server, open_page):
    server.new_game(game="pad")
    page = open_page(f"{server.url}/?key={server.claim(0)}")
    page.clock.set_fixed_time(3600)
    held = held_back(page, "**/api/corrections*")
    for _ in range(2):
        page.get_by_label("Ann: One more").click()
    lost = first(page, held)
    server.new_game(game="pad")
    page.clock.set_fixed_time(3660)
    lost.abort()
    page.unroute("**/api/corrections*")
    expect(page.locator("#toast")).to_contain_text("may not have counted")
    page.get_by_label("Ann: One less").click()
    expect(page.locator("#box-0-1")).to_have_value("-1")


def test_the_warning_of_an_unanswered_tap_fades_once_the_game_has_moved_on(server, open_page):
    server.new_game(game="pad")
    page = open_page(f"{server.url}/static/icon.svg")
    page.clock.install()
    page.goto(f"{server.url}/?key={server.key}")
    page.route("**/api/corrections*", lambda route: route.abort())
    page.get_by_label("Ann: One more").click()
    until(lambda: page.clock.fast_forward(500) or "may not have counted" in page.inner_text("#toast"))
    page.clock.fast_forward(5000)
    expect(page.locator("#toast")).to_be_visible()
    server.correct(kind="points", seat=0, value=3)
    expect(page.locator("#box-0-1")).to_have_value("3")
    page.clock.fast_forward(5000)
    assert page.is_hidden("#toast")


def test_a_sheet_and_a_question_of_one_game_do_not_stay_open_in_the_next(server, open_page):
    server.race()
    page = open_page(f"{server.url}/?key={server.key}")
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Drop to Score only").click()
    expect(page.locator("#confirm")).to_be_visible()
    server.race()
    expect(page.locator("#confirm")).to_be_hidden()
    expect(page.locator("#sheet")).to_be_hidden()
    idle(page)
    assert server.state()["view"]["depth"] == "full"


def test_a_slow_reply_to_renewing_the_keys_does_not_lock_the_tablet_out(new_server, open_page):
    server = new_server()
    page = open_page(f"{server.url}/?key={server.key}")
    page.clock.install()
    page.goto(f"{server.url}/keeping")
    page.evaluate("() => { AbortController.prototype.abort = () => (window.gaveUp = true); }")
    code, held = page.inner_text("#table-code"), held_back(page, "**/keys/renew*")
    page.get_by_role("button", name="Renew the keys").click()
    page.click("[data-confirmed=yes]")
    request = first(page, held)
    page.clock.fast_forward(10_000)
    assert not page.evaluate("window.gaveUp")
    with page.expect_navigation():
        request.continue_()
    expect(page.locator("#table-code")).not_to_have_text(code)
