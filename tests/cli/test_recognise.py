import json

import cv2
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli.recognise import recognise
from tests.vision.drawing import Table, draw_card, fill_gallery, row_of

pytestmark = pytest.mark.slow

CARDS = ("copper-moon", "quiet-orbit")


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(recognise, ["--data", str(tmp_path / "data"), *map(str, arguments)])

    return run


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "table.jpg"
    path.write_bytes(row_of(*CARDS, size=(720, 480)).photo())
    return path


def test_every_card_in_the_real_photos_is_named_and_none_wrongly(run, shared, with_common_cache, tmp_path):
    with_common_cache(tmp_path / "data")
    folder = shared / "vision" / "photos"
    labels = json.loads((folder / "labels.json").read_text())
    result = run("--gallery", shared / "vision/faces/rftg", "--json", *(folder / name for name in labels))
    assert result.exit_code == 0, result.output
    count = 0
    for line, label in zip(result.stdout.splitlines(), labels.values(), strict=True):
        cards = [card for card in json.loads(line)["cards"] if card["id"] not in (None, *label["also_visible"])]
        assert sorted(card["id"] for card in cards) == sorted(card["id"] for card in label["cards"])
        assert not any(card["has_good"] for card in cards)
        count += len(cards)
    assert count == 31


def test_json_gives_each_card_with_its_corners(run, photo, tmp_path):
    fill_gallery(tmp_path / "data/gallery/race", CARDS)
    line = json.loads(run("--json", photo).stdout)
    card = next(card for card in line["cards"] if card["id"] == "copper-moon")
    assert line["photo"] == str(photo)
    assert card.keys() == {"id", "corners", "confidence", "has_good"}
    assert abs(card["corners"] - row_of().corners(150, 250, -4)).max() < 4


def test_a_bad_photo_gets_a_sentence_and_the_others_are_still_read(run, photo, tmp_path):
    notes, missing = tmp_path / "notes.jpg", tmp_path / "missing.jpg"
    notes.write_text("not a picture")
    result = run("--gallery", fill_gallery(tmp_path / "cards", CARDS), notes, missing, photo)
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        f"{notes}: That file is not a JPEG, PNG, WebP or HEIC picture.",
        f"{missing}: No such file or directory.",
    ]
    assert result.stdout.startswith(f"{photo}: 2 cards\n")


def test_it_needs_no_data_folder_and_writes_nothing_into_the_gallery(run, photo, tmp_path):
    (tmp_path / "data").write_text("a file, so no folder can be made here")
    gallery = fill_gallery(tmp_path / "cards", CARDS)
    result = run("--gallery", gallery, photo)
    assert result.exit_code == 0
    assert "quiet-orbit" in result.stdout
    assert len(list(gallery.iterdir())) == len(CARDS)


def test_a_long_batch_shows_progress_and_annotated_pictures_do_not_overwrite_each_other(run, photo, tmp_path):
    result = run("--gallery", fill_gallery(tmp_path / "cards", CARDS), "--annotate", tmp_path / "out", *[photo] * 10)
    assert f"Reading photo 10 of 10: {photo}" in result.stderr
    assert len(list((tmp_path / "out").iterdir())) == 10
    change = cv2.absdiff(cv2.imread(str(tmp_path / "out/table-cards.jpg")), cv2.imread(str(photo)))
    assert change[:, :500].max() > 100
    assert change[:, 600:].max() < 30


def test_a_strip_gets_a_sentence(run, tmp_path):
    Image.new("RGB", (60_000, 2)).save(tmp_path / "strip.png")
    result = run(tmp_path / "strip.png")
    assert result.exit_code == 1
    assert "strip of 60000 × 2 pixels" in result.stderr


@pytest.mark.slow
def test_what_may_have_been_missed_is_said_and_given_in_the_json(run, tmp_path):
    table = Table((900, 660)).lay(draw_card("quiet-orbit"), 620, 400).lay(draw_card("Gem World"), 620, 220)
    (tmp_path / "heap.jpg").write_bytes(table.lay(draw_card("Gambling World"), 200, 300).photo())
    result = run("--json", tmp_path / "heap.jpg")
    line = json.loads(result.stdout)
    assert result.exit_code == 0
    assert "may be Gambling World." in result.stderr
    assert "looks like cards, but none was found there" in result.stderr
    assert len(line["unexplained"]) == 1
    assert [card["candidates"] for card in line["cards"] if not card["id"]] == [
        ["gambling-world", "gambling-world-rvi"]
    ]
