import io
import re
import zipfile
from html import unescape

import pytest
from PIL import Image

from tests.devices.film import advice
from tests.vision.drawing import draw_card, fill_gallery, jpeg, row_of
from tests.vision.test_decoding import saved
from tests.vision.test_importing import zipped
from tests.web.photographs import photograph
from vision.gallery import Gallery
from vision.process import RecogniserProcess

pytestmark = pytest.mark.slow


def pictures(room, game="race"):
    return Gallery(room.folder.gallery(game)).pictures()


def test_a_zip_is_imported_into_its_games_gallery_and_says_what_it_left_out(room):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("cards/Attack 08.JPG", jpeg(draw_card("eight")))
        files.writestr("cards/morph.png", b"Dear diary")
        files.writestr("cards/holiday.jpg", jpeg(draw_card("beach")))
    reply = room.request("/gallery/import?game=cosmic&name=cards.zip", data=archive.getvalue()).json
    assert (reply["taught"], reply["skipped"].keys()) == (["attack-08"], {"cards/morph.png", "cards/holiday.jpg"})
    assert (pictures(room, "cosmic").keys(), pictures(room)) == ({"attack-08"}, {})
    assert "Attack 08" in room.request("/gallery?game=cosmic").text


def test_a_file_may_be_named_as_the_example_is_and_with_an_underscore_for_a_colon(room):
    example = re.search(r"named after the card: (.*?\.jpg)", room.request("/gallery").text)[1]
    assert example == "Epsilon Eridani.jpg"
    for name, card in ((example, "epsilon-eridani"), ("Galactic Survey_ SETI.jpg", "galactic-survey-seti")):
        assert room.request(f"/gallery/import?name={name}", data=jpeg(draw_card(card))).json["taught"] == [card]


def test_of_a_photo_only_the_card_is_kept(room):
    room.request("/gallery/cards/gem-world/picture", data=row_of("gem-world").photo())
    with Image.open(pictures(room)["gem-world"]) as kept:
        assert kept.width == pytest.approx(200, abs=15)
    refused = room.request("/gallery/cards/old-earth/picture", data=row_of("copper-moon", "iron-garden").photo())
    assert "Take one of Old Earth alone" in refused.json["error"]


def test_what_is_taught_outranks_a_given_gallery(tmp_path):
    given, own = fill_gallery(tmp_path / "given", ["gem-world", "comet-zone"]), Gallery(tmp_path / "own")
    own.teach("gem-world", jpeg(draw_card("iron-garden")))
    with RecogniserProcess(own.folder, cache=tmp_path / "cache", beneath=given) as recogniser:
        seen = recogniser.recognise(row_of("iron-garden", "comet-zone", "gem-world").photo())
    assert [card.id for card in sorted(seen, key=lambda card: card.corners[0])] == ["gem-world", "comet-zone", None]


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        ("/gallery/import?name=cards.zip", b"Dear diary", "not a zip"),
        ("/gallery/import?name=notes.txt", b"Dear diary", "no JPEG"),
        ("/gallery/import?game=chess", b"", "nothing at this address"),
        ("/gallery/cards/moon/picture", b"", "no card with the id"),
        ("/gallery/cards/gem-world/picture", b"Dear diary", "not a JPEG"),
        ("/gallery/cards/gem-world/name", b'{"card": "old-earth"}', "no picture of that card"),
    ],
)
def test_bad_requests_get_a_sentence_and_seats_may_make_none(room, path, data, cause):
    room.race()
    assert cause in room.request(path, data=data).json["error"]
    assert room.request(path, data=data, key=room.claim(0)).status_code == 403


@pytest.mark.parametrize("size", [(60_000, 2), (2, 60_000)])
def test_a_strip_is_refused_on_every_route(room, size):
    room.race()
    strip = saved(Image.new("RGB", size), "PNG")
    for path in ("/seats/0/photo", "/gallery/cards/gem-world/picture", "/gallery/import?name=gem-world.png"):
        reply = room.request(path, data=strip)
        assert (reply.status_code, "too narrow" in reply.json["error"]) == (400, True)
    reply = room.request("/gallery/import?name=cards.zip", data=zipped({"gem-world.png": strip}))
    assert "too narrow" in reply.json["skipped"]["gem-world.png"]
    assert pictures(room) == {}


def test_the_server_opens_no_picture_and_all_games_share_one_process(room, monkeypatch):
    room.race()
    photo, scan = row_of("gem-world").photo(), jpeg(draw_card("iron-garden"))
    too_large_for_memory = zipped({"comet-zone.jpg": scan + bytes(7_000_000)})
    monkeypatch.setattr(Image, "open", lambda *_, **__: pytest.fail("the server opened a picture"))
    requests = {
        "/seats/0/photo": photo,
        "/gallery/cards/gem-world/picture": scan,
        "/gallery/cards/gem-world/name": b'{"card": "old-earth"}',
        "/gallery/import?name=cards.zip": too_large_for_memory,
        "/gallery/import?game=cosmic&name=morph.jpg": scan,
    }
    assert [room.request(path, data=data).status_code for path, data in requests.items()] == [200, 200, 204, 200, 200]
    assert (pictures(room).keys(), pictures(room, "cosmic").keys()) == ({"old-earth", "comet-zone"}, {"morph"})
    assert len({recogniser.pid for recogniser in room.cameras.recognisers.values()}) == 1


def kept(room, card):
    return pictures(room)[card].read_bytes()


def test_a_bare_table_is_refused_and_replaces_nothing(room):
    fill_gallery(room.folder.gallery("race"), ["gem-world"])
    before, bare = kept(room, "gem-world"), row_of().photo()
    assert "shows no card" in room.request("/gallery/cards/gem-world/picture", data=bare).json["error"]
    assert (
        "shows no card"
        in room.request("/gallery/import?name=Gem World.jpg", data=bare).json["skipped"]["Gem World.jpg"]
    )
    assert kept(room, "gem-world") == before


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("/gallery/cards/gem-world/picture", jpeg(draw_card("iron-garden"))),
        ("/gallery/import?name=gem-world.jpg", jpeg(draw_card("iron-garden"))),
        ("/gallery/cards/old-earth/name", b'{"card": "gem-world"}'),
        ("/gallery/cards/gem-world/name", b'{"card": "old-earth"}'),
        ("/gallery/cards/gem-world/delete", b"{}"),
    ],
    ids=["taught", "imported", "renamed over", "renamed", "deleted"],
)
def test_a_picture_that_was_replaced_can_be_brought_back(room, path, data):
    fill_gallery(room.folder.gallery("race"), ["gem-world", "old-earth"])
    before = kept(room, "gem-world")
    assert room.request(path, data=data).status_code < 300
    assert "gem-world" not in pictures(room) or kept(room, "gem-world") != before
    assert "/gallery/cards/gem-world?" in room.request("/gallery").text
    (address,) = re.findall(
        r'data-post="(/gallery/cards/gem-world/earlier/[^"]+)"', room.request("/gallery/cards/gem-world").text
    )
    room.request(address, {})
    assert kept(room, "gem-world") == before


def test_a_slip_in_naming_overwrites_nothing_unasked(room):
    room.race()
    fill_gallery(room.folder.gallery("race"), ["gem-world"])
    before = kept(room, "gem-world")
    photograph(room, 0, "?")
    path = f"/cutouts/{room.table.snapshot.running_game.sightings[0].cutout}"
    assert re.search(f'id="option-gem-world"[^>]*data-then="{path}/replace"', room.request(f"{path}/name").text)
    assert room.call(f"{path}/name", {"card": "gem-world"}) == {"message": ""}
    assert kept(room, "gem-world") == before == room.request(f"{path}/known.jpg").data
    room.call(f"{path}/name", {"card": "spice-world"})
    room.call(f"{path}/name", {"card": "gem-world"})
    assert (pictures(room).keys(), kept(room, "gem-world")) == ({"gem-world"}, before)
    room.call(f"{path}/replace", {})
    assert kept(room, "gem-world") != before


def test_the_camera_follows_a_rename(room):
    room.race()
    fill_gallery(room.folder.gallery("race"), ["gem-world"])
    photograph(room, 0, "gem-world", live=True)
    room.request("/gallery/cards/gem-world/name", {"card": "spice-world"})
    photograph(room, 0, "gem-world", live=True)
    room.cameras.teacher.review()
    assert ({card for _, card, _ in advice(room)}, pictures(room).keys()) == ({"spice-world"}, {"spice-world"})


@pytest.mark.parametrize(("game", "language"), [("race", "en"), ("race", "cs"), ("cosmic", "en"), ("cosmic", "ja")])
def test_every_card_has_a_name_of_its_own_by_which_it_is_imported(room, monkeypatch, game, language):
    monkeypatch.setattr(RecogniserProcess, "shows_card", lambda *_: True)
    monkeypatch.setattr(Gallery, "teach", lambda *_: None)
    cards = next(each.rules.faces.names() for each in room.games if each.rules.name == game)
    room.folder.gallery(game).mkdir(parents=True)
    for card in cards:
        (room.folder.gallery(game) / f"{card}.jpg").touch()
    headers = {"Accept-Language": language}
    page = room.request(f"/gallery?game={game}", headers=headers).text
    shown = re.findall(r'id="face-([^"]+)".*?<span>(.*?)</span>', page, re.DOTALL)
    files = zipped({f"{unescape(name)}.jpg": b"." for _, name in shown})
    reply = room.request(f"/gallery/import?game={game}&name=cards.zip", data=files, headers=headers).json
    assert (reply["skipped"], reply["taught"]) == ({}, list(cards))
