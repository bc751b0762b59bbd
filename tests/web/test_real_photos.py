"""Each real photo, through upload, check and apply in a browser, from a wrong record and from a right one."""

import json

import pytest
from playwright.sync_api import expect

from tests.server import PHONE, TABLET
from tests.web.photographs import start, tableau
from tests.web.stopped_clock import StoppedServer
from tests.web.waiting import impatient

# The game, the seat's start world, what its neighbour holds, and the screen.
TABLES = {
    "sleeved-dark-table-8mp.jpg": ("full", {}, "alpha-centauri", (), PHONE),
    "sleeved-sunlight-8mp.jpg": ("score", {"sets": ["gathering_storm"]}, "ancient-race", (), TABLET),
    "unsleeved-dim-960px.jpg": (
        *("full", {"sets": ["rebel_vs_imperium"], "expansions": True}, "old-earth"),
        *(("pirate-world", "prosperous-world"), TABLET),
    ),
}
STRANGER = "comet-zone"
PATIENCE_MS = 240_000


@pytest.fixture(scope="module")
def server(shared, tmp_path_factory, with_common_cache):
    data = with_common_cache(tmp_path_factory.mktemp("photos") / "data")
    started = StoppedServer(data, "--gallery", shared / "vision/faces/rftg")
    yield started
    started.kill()


def rows(page, kind):
    found = page.locator(f"#sheet [data-kind={kind}]").evaluate_all("rows => rows.map(row => row.id)")
    return sorted(row.removeprefix("row-") for row in found)


@pytest.mark.parametrize("right", [False, True], ids=["wrong record", "right record"])
@pytest.mark.parametrize("name", TABLES)
def test_a_photo_gives_its_whole_tableau(server, shared, open_page, name, right):
    depth, options, home, neighbours, size = TABLES[name]
    folder = shared / "vision" / "photos"
    cards = sorted(card["id"] for card in json.loads((folder / "labels.json").read_text())[name]["cards"])
    placed = [card for card in cards if card != home]
    lacking = [] if right else placed[:3]
    record = [home, *(card for card in placed if card not in lacking), *([] if right else [STRANGER])]
    start(server, depth, record, ("new-sparta", *neighbours), **options)
    others, key = tableau(server, 1), server.claim(0) if size == PHONE else server.key
    page = impatient(open_page(f"{server.url}/?key={key}", size, reduced_motion="reduce"))
    if size == TABLET and depth == "full":
        page.evaluate("page.sheet.open('/race/seats/0')")
    page.set_input_files("[data-photo='/seats/0/photo']", folder / name)
    page.locator("#apply").wait_for(timeout=PATIENCE_MS)

    assert (rows(page, "new"), rows(page, "missing")) == (lacking, [] if right else [STRANGER])
    assert page.locator("#sheet .badge.matched, #sheet .badge.gone").count() == len(cards) - len(lacking)
    assert tableau(server) == sorted(record), "a photo alone changes nothing"
    if not right:
        page.click(f"#take-{STRANGER}")
        expect(page.locator("#apply")).to_have_text("Apply 4 changes")
    page.click("#apply")
    expect(page.locator("#sheet")).to_be_hidden()
    assert (tableau(server), tableau(server, 1)) == (cards, others)
    if not right:
        server.undo()
        assert tableau(server) == sorted(record)
