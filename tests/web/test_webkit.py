"""Both games in Safari's engine, on a tablet's page and a phone's. LOOK_PICTURES=FOLDER saves what was seen."""

import pytest

from tests.server import PHONE, TABLET
from tests.vision.drawing import fill_gallery, row_of
from tests.web import webkit
from tests.web.cosmic_verbs import Game

# Selenium's own WebKitGTK class uses an argument that Selenium has deprecated.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")]


@pytest.fixture
def devices(tmp_path, new_server):
    """A server, a tablet and a phone. A script's error on either fails the test."""
    webkit.programs()
    server = new_server("--gallery", fill_gallery(tmp_path / "gallery", ["old-earth", "gem-world"]))
    with (
        webkit.device(server, tmp_path / "tablet", TABLET) as tablet,
        webkit.device(server, tmp_path / "phone", PHONE) as phone,
    ):
        yield server, tablet, phone
        assert tablet.errors() + phone.errors() == []


def stand_still(scene, *screens):
    """Each screen shows the scene without scrolling."""
    for screen in screens:
        assert screen.overflow() == [0, 0], f"the {screen.name} scrolls at {scene}"
        screen.save_picture(scene)


def test_a_round_of_race_with_a_photo(devices, tmp_path):
    server, tablet, phone = devices
    server.new_game()
    tablet.open(server.key)
    phone.open(server.claim(0))
    stand_still("race-set-up", tablet, phone)
    phone.tap("start world", 0, "old-earth")
    tablet.tap("start world", 1, "new-sparta")
    phone.tap("action", 0, "settle")
    tablet.tap("tap in picks")
    stand_still("race-picks", tablet, phone)
    tablet.tap("action", 1, "produce")

    photo = tmp_path / "tableau.jpg"
    photo.write_bytes(row_of("old-earth", "gem-world").photo())
    phone.catch_up()
    phone.find("photo").send_keys(str(photo))
    phone.shows("Placed in Settle of round 1")
    stand_still("race-check", tablet, phone)
    phone.tap("apply")
    tablet.shows("Gem World")
    tablet.tap("next")
    stand_still("race-round-2", tablet, phone)
    assert [card["name"] for card in server.seat(0)["tableau"]] == ["Old Earth", "Gem World"]
    assert server.prompt("action", 0)


def test_a_cosmic_deal(devices):
    server, tablet, phone = devices
    game = Game(server, 5, deal_seconds=600)
    tablet.open(server.key)
    phone.open(server.claim(1))
    tablet.tap("choice", "player:1")
    tablet.tap("planet", "blue1")
    tablet.tap("choice", "ships:3")
    stand_still("cosmic-alliance", tablet, phone)
    tablet.tap("next")
    for side in ("offense", "defense"):
        tablet.tap("card", side, "negotiate")
    tablet.tap("next")
    stand_still("cosmic-deal", tablet, phone)
    assert phone.find("countdown").is_displayed()
    phone.tap("agree", 1)
    tablet.tap("agree", 0)
    tablet.tap("planet", "blue2")
    stand_still("cosmic-terms", tablet, phone)
    tablet.tap("next")
    tablet.tap("next")
    tablet.shows("Ann gets a colony in Bo’s system")
    stand_still("cosmic-dealt", tablet, phone)
    assert game.each("colonies") == [1, 0, 0, 0, 0]
