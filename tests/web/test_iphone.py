"""The remedies for two of Safari's ways, with Chromium made to behave as Safari is reported to."""

from playwright.sync_api import expect

from tests.server import until
from tests.vision.drawing import draw_card, fill_gallery, jpeg
from tests.web.cosmic_verbs import Game
from tests.web.waiting import shown

# Safari 26.5 may send a file as an empty body.
EMPTY_UPLOADS = """{
  const send = fetch;
  window.fetch = (url, how) => send(url, how && how.body instanceof Blob ? { ...how, body: "" } : how);
}"""


def test_every_upload_arrives_whole(new_server, open_page):
    server = new_server()
    fill_gallery(server.data / "gallery" / "race", ["old-earth"])
    server.race()
    page = open_page(f"{server.url}/?key={server.key}")
    page.add_init_script(EMPTY_UPLOADS)
    picture, arrived = jpeg(draw_card("old-earth")), []

    def receive(route):
        if route.request.method != "POST":
            return route.continue_()
        arrived.append(route.request.post_data_buffer)
        return route.fulfill(json={"message": "Thanks"})

    page.route("**/*", receive)
    for path, sheet, field in (
        ("/", "/race/seats/0", "[data-photo]"),
        ("/keeping", None, "[data-restore]"),
        ("/gallery", None, "[data-import][accept]"),
        ("/gallery", "/gallery/cards/old-earth", "[data-teach]"),
    ):
        page.goto(server.url + path)
        if sheet:
            page.evaluate("path => page.sheet.open(path)", sheet)
        page.locator(field).last.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture})
        until(lambda: page.evaluate("probe.idle()") and arrived)
        assert arrived.pop() == picture, field


def test_the_alarm_is_exempt_from_silent_mode_for_as_long_as_there_is_a_clock(server, open_page):
    game = Game(server, deal_seconds=600)
    page = open_page(f"{server.url}/?key={server.key}", reduced_motion="reduce")
    page.evaluate("navigator.audioSession = { type: 'auto' }")
    page.clock.install()
    game.start_deal()
    shown(server, page)
    assert page.evaluate("navigator.audioSession.type") == "playback"
    server.wind(600)
    expect(page.locator("#time-up")).to_be_attached()
    page.clock.fast_forward(2000)
    assert page.evaluate("navigator.audioSession.type") == "auto"
