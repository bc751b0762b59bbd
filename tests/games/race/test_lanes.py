"""What the screens say of a round, read from the pages as the server draws them."""

import re
from contextlib import closing

import pytest
from markupsafe import Markup

from companion.table.keys import TABLE
from tests.regions import element_at
from tests.web.scenes import at_war, lay, link
from tests.web.test_regions import Following


def region(room, name, path="/", key=None):
    page = room.request(path, key=key).text
    return element_at(page, re.search(f'<\\w+ data-region="{name}"', page).start())


def said(room, name, path="/", key=None):
    return Markup(region(room, name, path, key)).striptags()


def ticked(room):
    return re.findall(r'<li class="done".*?data-phase="(\w+)"', region(room, "phases"), re.DOTALL)


def test_a_phase_that_asks_nothing_stays_on_the_screen_until_a_later_one_is_answered(room):
    room.race()
    room.answer("action", "explore-5", "develop")
    assert (said(room, "heading").split(" Round")[0], ticked(room)) == ("Explore Develop", [])
    room.answer("develop", None, "none")
    assert (said(room, "heading").split(" Round")[0], ticked(room)) == ("Develop", ["explore"])
    assert "Ann See 7, keep 1 Place or pass" in said(room, "head-0")
    assert "Bo No development" in said(room, "head-1")


def test_a_rounds_last_phase_stays_for_each_seat_until_it_has_picked(room):
    room.race()
    room.answer("action", "explore-5", "explore-1-1")
    room.answer("action", "settle", key=room.claim(0))
    assert ticked(room) == []
    assert said(room, "head-0").startswith("Ann pick is in")
    assert said(room, "head-1").startswith("Bo See 3, keep 2")


def test_it_is_plain_who_is_awaited_and_who_has_a_phone(room):
    room.race()
    key = room.claim(1)
    room.answer("action", "settle", "settle")
    assert said(room, "heading").endswith("Waiting for everyone")
    room.answer("settle", None, "none")
    assert said(room, "heading").endswith("Waiting for: Ann")
    assert said(room, "others", "/seat", key) == "Waiting for: Ann"
    heads = [region(room, f"head-{seat}") for seat in (0, 1)]
    assert [("band lit" in head, "has a phone" in head) for head in heads] == [(True, False), (False, True)]


def score(room, seat):
    return Markup(re.search(r'(?s)<b class="score.*?</b>', region(room, f"head-{seat}"))[0]).striptags()


def test_a_score_counts_what_is_suggested_and_says_so(room):
    room.race()
    for card in ("gem-world", "spice-world", "comet-zone"):
        room.correct(kind="add-card", seat=0, card=card, good=True)
    room.answer("action", "consume-x2", "settle")
    lay(room, 1, "new-sparta", "rebel-fuel-cache")
    assert [score(room, 0), score(room, 1)] == ["6", "≈2"]
    room.next()
    assert [score(room, 0), score(room, 1)] == ["≈10", "2"]
    room.next()
    assert score(room, 0) == "10"


def test_a_tile_says_what_its_card_is_and_hidden_scores_stay_hidden(room):
    room.race()
    room.correct(kind="add-card", seat=1, card="new-galactic-order")
    room.correct(kind="add-card", seat=1, card="asteroid-belt", good=True)
    looks = [look.split() for look in re.findall(r'class="(tile [^"]*)"', region(room, "tiles-1"))]
    assert [look[1:4] for look in looks] == [["military", "placed"], ["development"], ["world", "rare", "windfall"]]
    assert "6 4VP New Galactic Order" in said(room, "tiles-1")
    room.correct(kind="hide-scores", hidden=True)
    assert "6 ?VP New Galactic Order" in said(room, "tiles-1")


def test_a_pick_redraws_no_tableau(room):
    room.race()
    key = room.claim(0)
    with closing(Following(room)) as table:
        room.answer("action", "settle", key=key)
        assert sorted(table.read().changed) == ["head-0", "heading", "rewind", "status"]


@pytest.mark.parametrize(("phase", "card"), [("develop", "public-works"), ("settle", "gem-world")])
def test_no_screen_prices_the_whole_deck_for_a_reveal_or_a_placement(room, phase, card):
    room.race()
    phone = room.claim(0)
    room.answer("action", phase)
    running = room.table.answer(TABLE, None, room.prompt("action", 1)["id"], phase).result().running_game
    shown = [asked.question for asked in running.state.questions()]
    assert all("Pass" in said(room, "controls-0", key=key) for key in (None, phone))
    prompt_id = running.bookmark.prompt_ids[f"1.0.0.{phase}"]
    running = room.table.answer(TABLE, None, prompt_id, card).result().running_game
    shown += [asked.question for asked in running.state.questions()]
    assert card in region(room, "tiles-0")
    assert not any("options" in vars(question) for question in shown if question.topic == phase)


def priced(room, name, path="/", key=None):
    found = re.search(r'(?s)<b class="due">.*?</b>', region(room, name, path, key))
    return found and Markup(found[0]).striptags().strip()


@pytest.mark.parametrize("bos_pick", ["settle", "produce"])
def test_a_price_stays_in_the_lane_and_on_the_phone_after_its_phase_has_closed(room, bos_pick):
    room.race(face_down=True)
    key = room.claim(0)
    assert priced(room, "head-0") is None
    room.answer("action", "settle", bos_pick)
    room.answer("settle", None, "none")
    room.answer("settle", "gem-world", key=key)
    assert priced(room, "head-0") == priced(room, "now", "/seat", key) == "Gem World: Pay 2 cards · Draw 1 card"
    assert priced(room, "head-1") is None
    room.answer("action", "develop", "develop")
    assert priced(room, "head-0") is None


def test_a_price_gives_way_to_the_seats_next_answer(room):
    room.race()
    room.answer("action", "settle", "develop")
    room.answer("develop", "space-marines", "none")
    assert priced(room, "head-0") == "Space Marines: Pay 2 cards"
    room.answer("settle", "gem-world")
    assert priced(room, "head-0") is None


def test_a_price_outlasts_picks_that_turn_the_card(room):
    room.race(face_down=True)
    room.answer("action", "settle", "settle")
    room.answer("settle", "gem-world", key=room.claim(0))
    room.answer("action", "develop", "develop")
    assert priced(room, "head-0") == "Gem World: Pay 2 cards · Draw 1 card"


def test_a_gain_stays_when_another_players_answer_closes_its_phase(room):
    room.race()
    key = room.claim(0)
    room.correct(kind="add-card", seat=0, card="gem-world")
    for card in ("asteroid-belt", "empath-world"):
        room.correct(kind="add-card", seat=1, card=card)
    room.answer("action", "produce", "produce")
    room.answer("windfall", None, "empath-world")
    assert priced(room, "head-0") == priced(room, "now", "/seat", key) == "Produce: 1 good · 1 card"


def test_a_player_who_picks_early_is_still_told_of_the_phases_that_follow(room):
    room.race()
    key = room.claim(0)
    room.correct(kind="add-card", seat=0, card="gem-world")
    room.answer("action", "produce", "settle")
    room.answer("settle", "none")
    room.answer("action", "develop", key=key)
    room.answer("settle", None, "none")
    assert priced(room, "now", "/seat", key) == "Produce: 1 good · 1 card"


def test_the_last_look_tells_of_a_consume_that_asked_nothing(room):
    room.race()
    room.correct(kind="add-card", seat=0, card="gem-world", good=True)
    room.correct(kind="chips", seat=1, value=23)
    room.answer("action", "consume-x2", "explore-5")
    assert (room.state()["view"]["stage"], priced(room, "head-0")) == ("last-look", "Consume: 2 VP")


def test_the_cards_that_consume_gives_do_not_read_as_cards_to_discard(room):
    room.race(ask_chips=True)
    room.correct(kind="add-card", seat=1, card="deficit-spending")
    room.correct(kind="add-card", seat=1, card="empath-world", good=True)
    room.answer("action", "explore-5", "consume-trade")
    assert "Discard cards for VP? Take 4 cards" in said(room, "head-1")


def test_a_takeover_leaves_what_is_drawn_for_it_and_not_its_sums(room):
    at_war(room, ["Ann", "Bo"])
    room.answer("action", "settle", "produce")
    room.answer("settle", "rebel-outpost:takeover+with=imperium-seat+from=1", "none")
    room.answer("defense", None, "none")
    assert priced(room, "head-0") == "Takeover: Rebel Outpost: Draw 1 card"


def test_the_prestige_leader_is_told_of_a_reward_that_the_picks_passed_over(room):
    at_war(room, ["Ann", "Bo"])
    room.answer("action", "settle", "settle")
    room.correct(kind="prestige", seat=0, value=2)
    room.answer("action", "develop", "develop")
    assert "Round 2: Take 1 VP · 1 card for the most prestige" in said(room, "head-0")
    assert "prestige" not in said(room, "head-1")


def test_the_reveal_asks_for_the_price_of_a_prestige_action(room):
    at_war(room, ["Ann", "Bo"])
    room.answer("action", "prestige-develop", "develop")
    assert re.search("Ann Spend 1 prestige · Pay 3 less ?Bo Pay 1 less", said(room, "phases"))


def test_another_number_for_a_count_is_typed_without_the_rounds_above_it(room):
    room.race(ask_chips=True)
    for card in ("gem-world", "spice-world", "comet-zone"):
        room.correct(kind="add-card", seat=0, card=card, good=True)
    room.correct(kind="chips", seat=1, value=23)
    room.answer("action", "consume-trade", "explore-5")
    room.answer("action", "settle", "settle")
    sheet = room.request(link(room, r"/race/seats/0\?")).text
    assert 'class="stepper"' in sheet
    assert "data-turn" not in sheet


def test_the_table_is_told_what_each_press_of_undo_took_back(room):
    room.race()
    room.correct(kind="chips", seat=0, value=3)
    correction = room.state()["undo"]
    room.answer("action", "settle")
    room.answer("action", None, "settle")
    room.correct(kind="chips", seat=1, value=2)
    later = room.state()["undo"]
    while room.seat(0)["chips"]:
        room.undo()
    told = said(room, "notices")
    assert all(words in told for words in ("The reveal was undone", f"Undone: {later}", f"Undone: {correction}"))
    room.redo()
    assert "Undone" not in said(room, "notices")


def test_next_promises_the_result_only_when_no_tableau_is_empty(room):
    room.new_game(depth="score")
    room.correct(kind="add-cards", seat=0, cards="Old Earth")
    assert said(room, "next") == "Accept 1 tableau"
    room.correct(kind="add-cards", seat=1, cards="New Sparta")
    assert said(room, "next") == "Show the result"


def test_the_sheet_of_start_worlds_is_alphabetical(room):
    room.new_game(sets=["gathering_storm"], expansions=True)
    (asked, _) = room.table.snapshot.running().state.questions()
    sheet = Markup(room.request(f"/race/questions/{asked.slot.key}").text).striptags()
    names = ["Alpha Centauri", "Ancient Race", "Doomed World", "Epsilon Eridani", "New Sparta", "Old Earth"]
    assert sorted(names, key=sheet.index) == names


def test_homes_warning_about_five_players_opens_the_options(room):
    room.arrive("Ann", "Bo", "Cyril", "Daiki", "Eva")
    assert 'class="why-not" data-sheet="/home/options"' in region(room, "start", "/games")


def test_the_buttons_for_two_plays_in_one_settle_are_never_alike(room):
    room.race(expansions=True, sets=["brink_of_war"])
    room.correct(kind="add-card", seat=0, card="terraforming-engineers")
    room.answer("action", "settle", "settle")
    assert said(room, "controls-0") == "+ World Pass"
    room.answer("settle", "secluded-world")
    assert said(room, "controls-0") == "+ World Pass"
    room.answer("settle", "tourist-world")
    assert said(room, "controls-0") == "Secluded World… Tourist World…"
