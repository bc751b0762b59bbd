import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.race.cards.card_list import LARGEST_FILE, MOST_CARDS, decode, read, sift
from companion.games.race.cards.catalogue import Set, all_sets, base_game, deck, played_with
from companion.games.race.cards.search import whole_names
from companion.play.refusals import BadInput
from tests.games.race.light.play import word

NAMES = sorted({card.name for card in all_sets(1).values()})
SEPARATORS = [",", ", ", " ; ", "\t", "|", " / ", "\n", "\r\n", "\r", "\n\n \n", ",\r\n", "、", "，", " - ", " • "]
SHAPES = ["{name}", '"{name}"', "{n}. {name}", "{n}) {name}", "- {name}", "* {name}", "[x] {name}", "1x {name}"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def names(text):
    return [named.card.name for named in read(text, base_game(1))]


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=14),
    st.sampled_from(SEPARATORS),
    st.sampled_from(SHAPES),
    st.sampled_from([str, str.upper, str.lower]),
    st.sampled_from(["", "\n", "Ann’s tableau:\n", "# saved on Friday\r\n", "Card\n"]),
    st.sampled_from(ENCODINGS),
)
def test_fuzz_a_list_reads_the_same_however_it_is_written(cards, separator, shape, case, heading, encoding):
    text = heading + separator.join(shape.format(n=n, name=case(name)) for n, name in enumerate(cards, 1))
    assert names(decode(text.encode(encoding))) == cards


SCRAPS = st.sampled_from([*NAMES[::9], *SEPARATORS, " ", " and ", "(", ")", "(xi)", ":", "#", "1.", "&", "\ud800"])


@pytest.mark.slow
@given(st.binary(max_size=16) | st.lists(SCRAPS | st.text(max_size=3), max_size=6).map("".join))
def test_fuzz_anything_is_read_or_refused_with_a_sentence(given):
    try:
        found = read(decode(given) if isinstance(given, bytes) else given, base_game(1))
    except BadInput as refusal:
        found, sentence = None, word(refusal.message)
    if found is None:
        assert sentence.encode().endswith(b".")
    else:
        assert read("; ".join(named.spelling for named in found), base_game(1)) == found


def test_every_card_is_read_by_its_name_and_by_its_id():
    for card in all_sets(1).values():
        assert names(card.name) == [card.name]
        assert [each.name for each in whole_names(card.name * 2)] == [card.name] * 2
        assert [named.card for named in read(card.id, base_game(1))] == [card]


@pytest.mark.parametrize(
    "typed",
    [
        "Old Earth, Retrofit & Salvage, Inc and Gem World.",
        "old earth retrofit and salvage inc gem world",
        "old erth + retrofit and salvage + gem wrold",
        "Cards: Old Earth; retrofit; Gem World (base)  # my best",
        'sep=,\r\nName\r\n1,Old Earth\r\n2,"Retrofit & Salvage, Inc"\r\n3,Gem World\r\n,\r\n',
        "```text\n\x1b[1;32mOld Earth\x1b[0m\nRetrofit & Salvage, Inc\nGem World\n```",
        "1. Old Earth 2. Retrofit & Salvage, Inc 3. Gem World",
        '["Old Earth", "Retrofit & Salvage, Inc", "Gem World"]',
        "My layout\nOld Earth (start, 2 VP)\nRetrofit & Salvage [dev]\nGem World (blue) + good",
        "Start world\nOld Earth - 2 VP\nDevelopments\nRetrofit & Salvage: 1\nGem World with a good",
        "Dan: Old Earth, Retrofit & Salvage, Gem World (base, windfall)",
        "Worlds (Old Earth), Developments (Retrofit & Salvage), Worlds (Gem World)",
        'Player,Card,Kind,Why\nDan,Old Earth,,"dealt,\nyes"\nDan,"Retrofit & Salvage, Inc",mining\n,Gem World,novelty',
        "sep=;\nid;Name;VP\nold-earth;Old Earth;2\n;Retrofit & Salvage, Inc;1\ngem-world;Gem World;1",
        "| Card | Cost |\n|---|---|\n| Old Earth | 3 |\n| Retrofit & Salvage | 2 |\n| Gem World | 2 |",
        "Old Earth\t3\tchecked\nRetrofit & Salvage\t2\tchecked\nGem World\tnovelty\t",
        "OldEarthRetrofit&SalvageIncGemWorld",
        "OldEar, retsal, gemwor",
        "Old Earth // Retrofit & Salvage // Gem World\n// Spice World",
        "Old Earth // dealt\nRetrofit & Salvage // good with Spice World\nGem World",
        "Start world,Cards,Good\nOE,Retrofit & Salvage,TRUE\n,Gem World,N",
        "Old Earth # dealt; Retrofit & Salvage // cheap; Gem World (blue; mine; 1 VP)",
        "Card;Remarks; Old Earth;checked; Retrofit & Salvage;checked; Gem World;",
        "Worlds,Six-cost\nOld Earth,Retrofit & Salvag\nGem World,",
    ],
)
def test_lists_as_people_write_them(typed):
    assert names(typed) == ["Old Earth", "Retrofit & Salvage, Inc", "Gem World"]


@pytest.mark.parametrize(
    ("typed", "expansion", "card"),
    [
        ("SC", Set.GATHERING_STORM, "Separatist Colony"),
        ("AM", Set.REBEL_VS_IMPERIUM, "Alien Monolith"),
        ("DE", Set.BASE, "Diversified Economy"),
        ("ED", Set.BASE, "Export Duties"),
        ("gw", Set.XENO_INVASION, None),
        ("fta", Set.BASE, "Free Trade Association"),
        ("AM", Set.BASE, None),
    ],
)
def test_exact_initials_come_before_the_start_of_a_word(typed, expansion, card):
    named, _ = sift(typed, deck(played_with([expansion]), 1))
    assert [each.card.name for each in named] == ([card] if card else [])


PEOPLE = "Al Ann Art Ben Bo Dan Di Ed Eri Eve Gene Jo Mark Max Ren Rose Rosetta Sal Sam Sparta Stone Tom Vin Ward"


@pytest.mark.parametrize("expansion", [Set.BASE, Set.BRINK_OF_WAR])
def test_a_players_name_never_becomes_a_card(expansion):
    typed = [*PEOPLE.split(), "dan", "DAN", "ed", "bo", "rose", "vin"]
    named, unread = sift("\n".join(typed), deck(played_with([expansion]), 1))
    assert (named, [each.text for each in unread]) == ([], typed)


@pytest.mark.parametrize("labels", [("Start", "Worlds"), ("Round 1", "Round 4"), ("Ann", "Ann")])
def test_one_player_may_have_two_start_worlds(labels):
    assert names("{}: Old Earth\n{}: New Sparta".format(*labels)) == ["Old Earth", "New Sparta"]


def test_a_column_of_initials_in_small_letters_is_no_column_of_notes():
    assert names("Old Earth, fta\nGem World, ngo")[1::2] == ["Free Trade Association", "New Galactic Order"]


def test_a_list_saved_by_old_windows_programs():
    assert names(decode("• Earth’s Lost Colony".encode("cp1252"))) == ["Earth's Lost Colony"]


def test_what_cannot_be_read_is_kept_apart():
    named, unread = sift("gem world, Death Star, mining", base_game(1))
    assert ([each.card.id for each in named], [each.text for each in unread]) == (
        ["gem-world"],
        ["Death Star", "mining"],
    )


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"\r\n , \r\n", "The list names no card."),
        (b"Old Earth Death Star", "No card here is called “Old Earth Death Star”"),
        (b"Hive World, Alien Toy Shop, uplift race", "“uplift race” fits more than one card"),
        (b"Old Earth (Xeno Invasion)", "Old Earth belongs to another set: Base game."),
        (b"Vin\nOld Earth", "No card here is called “Vin”; the nearest is New Vinland."),
        (b"Gem World,novelty", "the nearest is Novelty Peddlers."),
        (b"Old Earth,mining\nGem World,checked", "“mining” fits more than one card"),
        (b"Tableau,Ann\nOld Earth,Gem World", "“Ann”"),
        (b"Player,Card\nAnn,Old Earth\nBo,Gem World", "several players"),
        (b"Ann: Old Earth, Gem World\nBo:\n1. New Sparta", "several players"),
        (b"Rebel Base, military", "the nearest is New Military Tactics."),
        (b"Alien Toy Shop,Alien technology", "the nearest is Alien Survey Technology."),
        (b"Old Earth\nChips: 12", "“Chips”"),
        (b"Old Earth," * (MOST_CARDS + 1), "at most 50 cards"),
        (b"Old Earth " * (MOST_CARDS + 1), "at most 50 cards"),
        (b" " * (LARGEST_FILE + 1), "at most 5000 characters"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00", "not plain text"),
        (b"Old\x00Earth", "not plain text"),
        (b"\xff\xfeO\x00l", "not plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(saved, cause):
    with pytest.raises(BadInput) as refusal:
        names(decode(saved))
    assert cause in word(refusal.value.message)
