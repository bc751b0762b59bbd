import io
import zipfile

import pytest
from PIL import Image

from tests.vision.drawing import draw_card, fill_gallery, jpeg, row_of
from tests.vision.test_decoding import saved
from tests.vision.test_importing import zipped
from vision.gallery import Gallery
from vision.process import RecogniserProcess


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
