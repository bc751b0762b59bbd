"""The keyboard, what a screen reader is told, motion, and a screen that stays on."""

import re

from playwright.sync_api import expect

from tests.server import PHONE, until
from tests.verbs import fresh
from tests.web.cosmic_verbs import Game
from tests.web.waiting import follow, shown, timers_stopped

HEAR = """() => {
  window.heard = [];
  const note = (changes) => changes.forEach((change) => change.addedNodes.forEach((p) => heard.push(p.textContent)));
  new MutationObserver(note).observe(document.getElementById("announcer"), { childList: true });
}"""
MOVING = "document.getAnimations().map((animation) => animation.animationName)"
# No browser offers one over plain HTTP.
WAKE_LOCK = """window.locks = [];
navigator.wakeLock = { request: async () => locks[locks.push(new EventTarget()) - 1] };"""


def screen(server, open_page, key=None, **options):
    options = {"device_scale_factor": 0.25, "reduced_motion": "reduce", **options}
    return open_page(f"{server.url}/?key={key or server.key}", **options)


def test_focus_stays_in_a_sheet_and_a_confirmation_and_comes_back(server, open_page):
    server.race()
    server.answer("action", "settle", "settle")
    page = screen(server, open_page)
    opener = page.locator("#seat-0 [data-topic=settle]")
    opener.press("Enter")
    page.fill("[data-search]", "rebel base")
    expect(page.locator(".option")).to_have_count(1)
    close, option = page.get_by_label("Close"), page.locator(".option")
    option.press("Tab")
    expect(close).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(option).to_be_focused()
    page.keyboard.press("Enter")
    for answer in ("no", "yes", "no"):
        expect(page.locator(f"[data-confirmed={answer}]")).to_be_focused()
        page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(option).to_be_focused()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


def test_a_reveal_a_phase_and_a_win_are_each_told_once_and_nothing_moves(server, open_page):
    server.race()
    page = screen(server, open_page)
    page.evaluate(HEAR)
    server.answer("action", "develop", "settle")
    shown(server, page)
    assert page.evaluate(MOVING) == []
    server.correct(kind="chips", seat=0, value=3)
    shown(server, page)
    server.next()
    shown(server, page)
    assert page.evaluate("heard.splice(0)") == ["Round 1: Develop and Settle. Ann: Develop and Bo: Settle.", "Settle"]

    game = Game(server)
    game.launch()
    server.next()
    shown(server, page)
    page.evaluate("heard.length = 0")
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("addEventListener('animationstart', () => (window.moved = true))")
    game.reveal(20, 4)
    shown(server, page)
    until(lambda: page.evaluate("window.moved"))
    assert page.evaluate("heard.splice(0)") == ["Offense leads by 15: Ann has 23 and Bo has 8."]
    with server.open("/end") as sheet:
        ending = re.search(r"/games/\d+/end", sheet.read().decode())[0]
    server.open(ending, fresh(ending="awarded", winners=[1])).close()
    until(lambda: page.evaluate("heard") == ["Bo wins"])


def test_a_held_button_takes_a_held_key_or_a_confirmed_click(server, open_page):
    game = Game(server, deal_seconds=600)
    game.start_deal()
    page = screen(server, open_page)
    page.locator("#walk-away").evaluate("button => button.click()")
    assert game.prompts("deal")
    page.click("[data-confirmed=yes]")
    until(lambda: game.prompts("lose"))
    server.undo()
    shown(server, page)
    with timers_stopped(page):
        page.press("#walk-away", "Space")
    expect(page.locator("#toast")).to_contain_text("Keep the button pressed")
    assert game.prompts("deal")
    page.keyboard.down("Enter")
    until(lambda: game.prompts("lose"))


def test_a_reply_leaves_the_message_that_a_doubled_press_was_ignored(server, open_page):
    server.race()
    server.answer("action", "develop", "settle")
    page = screen(server, open_page)
    page.evaluate("""async () => {
      const post = page.post, next = document.getElementById("next");
      let replied;
      page.post = (...request) => (replied = post(...request));
      next.click();
      next.click();
      await replied;
    }""")
    assert "ignored" in page.inner_text("#toast")


def test_a_phone_chooses_its_language_and_stays_awake_or_is_told_how(server, open_page):
    server.race()
    page = screen(server, open_page, server.claim(0), size=PHONE)
    page.click("#empire")
    expect(page.locator(".dozing")).to_be_visible()
    page.add_init_script(WAKE_LOCK)
    follow(page.get_by_role("button", name="Čeština"))
    expect(page.locator("html[lang=cs] body.awake")).to_be_attached()
    page.evaluate("locks[0].dispatchEvent(new Event('release')), document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2
    page.click("#empire")
    expect(page.locator(".languages")).to_be_visible()
    expect(page.locator(".dozing")).to_be_hidden()
