import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.cli.test_serve import run
from tests.vision.drawing import draw_card, row_of


def test_typed_cards_are_itemised():
    result = run("score", "--cards", "Earth's Lost Colony, destroyd world, MINING LEAGUE", "--chips", 6)
    assert result.stdout.splitlines() == [
        "   1  Earth's Lost Colony",
        "   0  Destroyed World",
        "   1  Mining League",
        "        +1 for Destroyed World",
        "   6  Chips",
        "----",
        "   8  Total",
    ]


@pytest.mark.parametrize(
    "typed", ["Old Earth, Lifeforms, Inc", "old earth;lifeforms inc;", "Old Earth\r\nLifeforms Inc.\r\n"]
)
def test_a_list_is_read_as_people_write_it(typed):
    cards = json.loads(run("score", "--cards", typed, "--json").stdout)["cards"]
    assert [card["id"] for card in cards] == ["old-earth", "lifeforms-inc"]


def test_the_second_edition_counts_goods():
    result = run("score", "--cards", "Merchant Guild, Gem World", "--edition", 2, "--goods", 1, "--json")
    assert json.loads(result.stdout)["bonuses"] == {"merchant-guild": 3}


def test_a_list_comes_from_a_file_or_from_standard_input(tmp_path):
    saved = "1. Old Earth\r\n\r\n2. GEM WORLD\r\n".encode("utf-16")
    (tmp_path / "cards.txt").write_bytes(saved)
    piped = CliRunner().invoke(main, ["score", "--cards", "-"], input=saved)
    typed = run("score", "--cards", "Old Earth, Gem World")
    assert run("score", "--cards-file", tmp_path / "cards.txt").stdout == piped.stdout == typed.stdout != ""


@pytest.mark.parametrize(
    ("cards", "more", "total", "doubt"),
    [
        ("Old Earth", ["--other", -5], -3, ""),
        ("Old Earth, old earth", [], 2, "It is counted once"),
        ("Old Earth", ["--sets", "The Brink of War"], 2, "give it with --prestige"),
        ("Federation Capital", [], 0, "give it with --prestige"),
        ("Federation Capital", ["--prestige", 3], 6, ""),
        ("Merchant Guild, Gem World", ["--edition", 2], 3, "with --goods"),
        ("Alien Researchers", [], 1, 'with --orb-tokens "Alien Researchers=N"'),
        ("Alien Researchers", ["--orb-tokens", 2], 3, ""),
        ("Alien Researchers, Uplift Alliance", ["--orb-tokens", "alien=2", "--orb-tokens", "uplift=1"], 6, ""),
        ("Rebel Resistance", [], 2, "2 with that of Alien Artifacts and 1 with that of Xeno Invasion"),
        ("Rebel Resistance", ["--sets", "xi"], 1, ""),
        ("Gambling World", [], 1, ""),
    ],
)
def test_it_says_when_the_total_depends_on_what_was_not_given(cards, more, total, doubt):
    result = run("score", "--cards", cards, "--json", *more)
    assert json.loads(result.stdout)["total"] == total
    assert doubt in result.stderr if doubt else result.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--cards", "Old Earth, Death Star"], "No card here is called “Death Star”."),
        (["--cards", " , "], "names no card"),
        (["--cards", "Old Earth", "--sets", "base, jump drive"], "no set called “jump drive”"),
        (["--cards", "Old Earth", "--orb-tokens", "2"], "no such card that counts orb tokens"),
        (["--cards", "Alien Researchers, Uplift Alliance", "--orb-tokens", "2"], "CARD=N for each"),
        (["--cards", "Alien Researchers", "--orb-tokens", "two"], "from 0 to 999"),
        (["--cards-file", "missing.txt"], "No such file"),
        ([], "either a PHOTO or --cards"),
        (["missing.jpg"], "missing.jpg: No such file"),
        ([__file__], "not a JPEG"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, arguments, cause):
    result = run("score", "--data", tmp_path, *arguments)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in result.stderr


def test_a_photo_scores_as_its_cards_do(shared, tmp_path):
    photos, name = shared / "vision" / "photos", "sleeved-dark-table-8mp.jpg"
    cards = [card["id"] for card in json.loads((photos / "labels.json").read_text())[name]["cards"]]
    gallery = shared / "vision" / "faces" / "rftg"
    seen = json.loads(run("score", photos / name, "--gallery", gallery, "--data", tmp_path, "--json").stdout)
    typed = json.loads(run("score", "--cards", ",".join(cards), "--json").stdout)
    assert sorted(card["id"] for card in seen["cards"]) == sorted(cards)
    assert (seen["bonuses"], seen["total"]) == (typed["bonuses"], typed["total"])


@pytest.mark.parametrize(
    ("file", "sets", "told"),
    [
        ("initials-sc.txt", "gs", "7  Total"),
        ("initials-am.txt", "rvi", "9  Total"),
        ("initials-ru.txt", "", "6  Total"),
        ("initials-not-offered.txt", "", "4  Total"),
        ("player-name.txt", "", "No card here is called “Dan”"),
        ("kind-column.csv", "", "No card here is called “novelty”"),
        ("annotated.txt", "", "5  Total"),
        ("extra-column.csv", "", "5  Total"),
        ("number-columns.csv", "", "5  Total"),
        ("run-together.txt", "", "4  Total"),
    ],
)
def test_the_reference_lists_give_their_total_or_a_question(shared, file, sets, told):
    assert f" {told}" in run("score", "--cards-file", shared / "lists" / file, "--sets", sets).output


@pytest.mark.slow
def test_a_photo_is_read_for_the_sets_in_play_and_nothing_is_dropped_in_silence(tmp_path):
    table = row_of("Gambling World", "Hive World").lay(draw_card("quiet-orbit"), 900, 430)
    table.lay(draw_card("Gem World"), 900, 250).lay(draw_card("Old Earth"), 300, 640)
    (tmp_path / "heap.jpg").write_bytes(table.photo())
    result = run("score", tmp_path / "heap.jpg", "--sets", "base", "--data", tmp_path, "--json")
    counted = {card["id"] for card in json.loads(result.stdout)["cards"]}
    assert counted == {"gambling-world", "hive-world", "gem-world", "old-earth"}
    assert (result.stderr.count("edge cuts"), "edge cuts Old Earth" in result.stderr) == (1, True)
    assert "Hive World (The Gathering Storm) is not in the deck" in result.stderr
    assert "looks like cards, but none was found there" in result.stderr


@pytest.mark.slow
def test_a_photo_that_is_too_small_to_read_is_said_to_be(tmp_path):
    (tmp_path / "small.jpg").write_bytes(row_of("Old Earth", "Gem World", card_width=80).photo())
    result = CliRunner().invoke(main, ["score", str(tmp_path / "small.jpg"), "--data", str(tmp_path)])
    assert (result.exit_code, "Titles this small are hard to read" in result.stderr) == (1, True)
