"""Whatever is asked, the screens can be drawn and offer a way to answer it."""

import json
import os
import re
from collections import Counter
from html import unescape
from pathlib import Path
from random import Random

import pytest

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.pages import second_person, view
from companion.games.cosmic.pages.sentences import SENTENCES
from companion.games.cosmic.rules import board, flow
from companion.games.cosmic.rules.events import Opportunity
from companion.games.cosmic.rules.owed import Duty
from companion.games.cosmic.rules.subjects import Ships
from companion.play import bots
from companion.play.protocol import Answer, Sighting
from companion.table.keys import TABLE
from tests.games.cosmic.subjects import check_subjects
from tests.verbs import fresh
from tests.web.cosmic_verbs import Game

ASKING = [name for name, alien in ALIENS.items() if alien.hears & {Opportunity, Duty} and not alien.expansion]
# These are also the names of aliens.
ORDINARY_WORDS = {"alien", "Alien", "chosen", "Force"}
TABLES = [[*ASKING[start::4], "grudge"][:8] for start in range(4)]
LATER = [name for name, alien in ALIENS.items() if alien.rules and alien.expansion]


def fetch(room, path, key=None):
    reply = room.request(path, key=key)
    assert reply.status_code in (200, 204), reply.text
    return reply.text


def reachable(room, page, key=None):
    """The prompts that a page's buttons answer, and those that its question sheets do."""
    pages = [page, *(fetch(room, unescape(url), key) for url in set(re.findall(r'"(/cosmic/question[^"]+)"', page)))]
    posts = [json.loads(body) for text in pages for body in re.findall(r"data-body='([^']+)'", text)]
    bodies = [body for post in posts for body in (post if isinstance(post, list) else [post])]
    return {prompt for body in bodies for prompt in (body.get("prompt"), *body.get("answers", ()))}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_every_required_question_can_be_answered_on_the_tablet_and_on_its_phone(room, seed):
    dice, aliens = Random(seed), TABLES[seed]
    Game(room, len(aliens), aliens=aliens, depth=("full", "encounters")[seed % 2], face_down=seed > 1)
    keys, met = [room.claim(seat) for seat in range(len(aliens))], set()
    for _ in range(150):
        running = room.table.snapshot.running()
        if running.result:
            break
        new = {id: prompt for id, prompt in running.asked.items() if (prompt.kind, prompt.drafting) not in met}
        # The tablet shows one step at a time, and the questions of the next come once that is answered.
        if any(prompt.required for prompt in new.values()):
            required = {id for id, prompt in running.asked.items() if prompt.required}
            assert required & reachable(room, fetch(room, "/"))
            assert (
                "<button"
                not in fetch(room, "/display", room.table.snapshot.keyring.display).partition('id="moment"')[0]
            )
        for id, prompt in {prompt.kind: (id, prompt) for id, prompt in new.items()}.values():
            met.add((prompt.kind, prompt.drafting))
            assert id in fetch(room, f"/cosmic/question?slot={prompt.subject.topic.slot}")
            # A phone puts the cards away until its other questions are answered.
            others = any(p.required and p.seat == prompt.seat and p is not prompt for p in running.asked.values())
            if prompt.required and prompt.seat is not None and not (prompt.kind == "encounter-card" and others):
                assert id in reachable(room, fetch(room, "/seat", keys[prompt.seat]), keys[prompt.seat])
        powers = [prompt for prompt in running.asked.values() if prompt.required or prompt.kind.startswith("power:")]
        prompt, option = bots.choose(powers, dice, daring=0.4)
        room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
    assert len(met) > 12


def company(names):
    """As many of these as can share a game."""
    seated = []
    for name in names:
        if not any(ALIENS[name].clashes_with(ALIENS[other]) for other in seated):
            seated.append(name)
    return seated


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("BOT_GAMES", "2"))))
def test_whatever_the_expansions_aliens_ask_every_screen_draws_and_the_tablet_can_answer(room, seed):
    dice = Random(seed)
    aliens = company(dice.sample(LATER, 6))
    Game(room, len(aliens), aliens=aliens, depth=("full", "encounters")[seed % 2], boxes=list(BOXES), face_down=True)
    keys, met = [room.claim(seat) for seat in range(len(aliens))], set()
    for _ in range(120):
        running = room.table.snapshot.running()
        if running.result:
            break
        open_now = [prompt for prompt in running.asked.values() if prompt.required or not prompt.subject.standing]
        if (moment := (running.state.position.encounter.stage, *sorted({p.kind for p in open_now}))) not in met:
            met.add(moment)
            # A power that is half entered comes first, and can always be finished or given up.
            begun = {id: prompt for id, prompt in running.asked.items() if prompt.drafting and not prompt.required}
            assert all(prompt.option("done") or prompt.option("clear") for prompt in begun.values())
            required = {id for id, prompt in running.asked.items() if prompt.required}
            assert (required | begun.keys()) & reachable(room, fetch(room, "/"))
            fetch(room, "/display", room.table.snapshot.keyring.display)
            for seat in {prompt.seat or 0 for prompt in open_now}:
                fetch(room, "/seat", keys[seat])
        prompt, option = bots.choose(open_now, dice, daring=0.3)
        room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
    assert len(met) > 5


def test_every_sheet_opens_and_a_phone_gets_only_its_own(room):
    game = Game(room, aliens=["citadel", "miser", None])
    game.launch()
    game.reveal(4, "morph")
    key = room.claim(1)
    common = ["sheets/answers", "sheets/corrections", "planets", "planets/blue1", "sides/offense"]
    common += [f"guide?topic={topic}" for topic in ("turn", "cards", "aliens", "other")]
    own = ["sides/defense", *(f"seats/1{sheet}" for sheet in ("", "/plays", "/ships", "/zap", "/aliens"))]
    for path in common + own:
        assert "sheet-title" in fetch(room, f"/cosmic/{path}")
        assert "sheet-title" in fetch(room, f"/cosmic/{path}", key)
    for path in ("catch-up", "seats/0", "seats/0/plays", "aliens/0", "allies/2", "sides/defense/allies"):
        assert room.request(f"/cosmic/{path}", key=key).status_code == 403
    assert "data-post" in fetch(room, "/cosmic/sides/defense", key)
    assert "data-post" not in fetch(room, "/cosmic/sides/offense", key)
    for path in ("sheets/table", "planets/pink1", "sides/middle", "question?slot=artifact@0"):
        assert room.request(f"/cosmic/{path}", key=key).status_code == 204


@pytest.mark.parametrize(
    ("typed", "first"), [("tiktock", "tick-tock"), ("ANTI MATER", "anti-matter"), ("claw", "the-claw")]
)
def test_an_alien_is_found_as_people_type_it_before_any_game(room, typed, first):
    room.arrive("Ann")
    assert re.search(r'data-pick-alien="(.*?)"', fetch(room, f"/cosmic/aliens/0?q={typed}"))[1] == first


def test_a_catch_up_keeps_its_other_taps_when_one_cannot_be_carried_out(room):
    Game(room)
    sheet = fetch(room, "/cosmic/catch-up?offense=2&set=0.blue1.2&set=0.blue1.19")
    assert "Ann has no ship to spare" in sheet
    assert "Ann gets a colony in Bo’s system" in sheet
    for query in ("set=0.blue1.-1", "set=0.pink1.1&set=0.blue1.1", "offense=7"):
        assert room.request(f"/cosmic/catch-up?{query}").status_code == 400


def test_a_light_catch_up_changes_only_the_colonies_that_were_tapped(room):
    game = Game(room, depth="light")
    game.tell("tally", "plus", 0)
    (fields,) = re.findall(r"data-body='([^']+)'", fetch(room, "/cosmic/catch-up?offense=2&set=1..3"))
    room.correct(**json.loads(fields))
    assert (game.view["offense"], game.each("colonies")) == (2, [1, 3, 0])


def test_a_card_that_the_camera_saw_is_shown_and_next_accepts_it(room):
    game = Game(room)
    game.launch()
    room.next()
    room.table.see(0, [Sighting(0, "attack-12", cutout="twelve")]).result()
    assert "/cutouts/twelve.jpg" in fetch(room, "/")
    room.next()
    assert game.view["sides"][0]["card"] == "Attack 12"


def why(room):
    return [unescape(line).strip() for line in re.findall(r'class="why">(?:<svg.*?</svg>)?(.*?)</p>', fetch(room, "/"))]


def test_an_upset_is_shown_from_when_it_is_called_until_it_is_zapped(room):
    game = Game(room, aliens=["loser", None, None])
    game.launch()
    room.next()
    game.tell("power:loser", "use")
    assert re.search(r'class="tile red called.*?Call an upset', fetch(room, "/"), re.DOTALL)
    game.reveal(4, 20)
    assert why(room) == ["The Loser’s upset reverses the result."]
    game.tell("zap", "cosmic-zap:0:back")
    assert why(room) == []


def test_a_tie_and_an_overruled_result_say_so(room):
    game = Game(room)
    game.launch()
    game.reveal(10, 9)
    assert why(room) == ["A tie goes to the defense."]
    room.correct(kind="outcome", outcome="offense_wins")
    assert why(room) == ["The table overruled the cards."]
    room.correct(kind="outcome", outcome=None)
    assert why(room) == ["A tie goes to the defense."]


def test_the_citadel_is_asked_one_thing_at_a_time_and_its_card_is_on_a_pad(room):
    game = Game(room, aliens=[None, None, "citadel"])
    game.tell("destiny", "planet:blue1")
    sites = fetch(room, "/cosmic/question?slot=power:citadel@2")
    assert "Does the Citadel build?" in sites
    assert "for each ship" not in sites
    assert 'class="mark' not in sites
    game.tell("power:citadel", "planet:blue1")
    page = fetch(room, "/")
    assert "Which attack does the Citadel station there?" in page
    assert re.search(r'data-choice="attack:8"[^>]*>\s*08\s*<', page)


def test_the_chosen_picks_from_two_pads_and_has_nothing_to_type(room):
    game = Game(room, aliens=["chosen", None, None])
    game.launch()
    game.reveal(4, 20)
    sheet = fetch(room, "/cosmic/question?slot=power:chosen@0")
    assert sheet.count('class="pad"') == 2
    assert "data-search" not in sheet
    assert set(re.findall(r'data-choice="(.*?)"', sheet)) == {
        o["id"] for o in game.prompts("power:chosen")[0]["options"]
    }


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html.partition('id="main"')[2])).split())


def marks(html):
    planets = re.findall(r'data-planet="(\w+)"(.*?)</button>', html, re.DOTALL)
    return {planet: mark[1] for planet, inside in planets if (mark := re.search(r'class="mark[^>]*>([^<]+)', inside))}


def test_each_of_four_open_questions_shows_its_whole_suggestion_even_on_a_shared_planet(room):
    game = Game(room, 6)
    for seat, colour in enumerate(game.each("colour")[2:], 2):
        for planet in range(1, 6):
            game.move(seat, f"{colour}{planet}", "red5", 4)
    game.launch()
    for seat in range(2, 6):
        game.tell("ally", f"defense:{seat - 1}", seat)
    game.reveal(0, 40)
    game.tell("resolve", "resolve")
    assert marks(fetch(room, "/")) == {"red5": "+1"}
    for seat in range(3, 6):
        assert f"/cosmic/question?slot=return%40{seat}" in fetch(room, "/")
        assert marks(fetch(room, f"/cosmic/question?slot=return@{seat}")) == {"red5": f"+{seat - 1}"}


def test_ships_that_come_from_the_gate_are_said_and_no_planet_has_a_number(room):
    game = Game(room)
    game.start_deal()
    game.tell("deal", "walk-away")
    assert "3 from the gate" in text_of(fetch(room, "/"))
    game.tell("lose", "suggested", 0)
    game.tell("lose", "suggested", 1)
    for path in ("/", "/cosmic/sheets/answers", "/cosmic/planets/blue1", "/cosmic/catch-up?set=0.blue1.2"):
        assert not re.search(r"planet \d", fetch(room, path))


def test_an_agreement_is_said_while_the_allies_go_home(room):
    game = Game(room)
    game.launch()
    game.tell("ally", "offense:2", 2)
    game.reveal("negotiate", "negotiate")
    game.tell("resolve", "resolve")
    for _ in range(2):
        game.tell("deal", "agree")
    assert game.prompts("return")
    screens = (("/", None), ("/seat", room.claim(1)), ("/display", room.table.snapshot.keyring.display))
    assert all("Both agree to a deal" in fetch(room, path, key) for path, key in screens)


def test_a_flare_is_named_with_its_player_and_asked_for_only_until_it_is_entered(room):
    game = Game(room, aliens=["virus", "clone", None])
    key = room.claim(1)
    game.launch()
    game.tell("flare", "more", 1)
    game.tell("flare", "wild:virus", 1)
    assert "Virus flare, wild Bo · Your ships are multiplied" in text_of(fetch(room, "/"))
    room.call("/api/corrections", fresh(kind="total", side="defense", value=5, seat=1), key)
    assert "Virus flare, wild Bo · Its effect is entered" in text_of(fetch(room, "/"))


def test_a_phone_shows_that_its_power_is_lost(room):
    Game(room, depth="encounters", aliens=["virus", None, None])
    key = room.claim(0)
    assert "Power lost" not in fetch(room, "/seat", key)
    room.correct(kind="homes", seat=0, by=-3)
    assert "Virus Power lost" in text_of(fetch(room, "/seat", key))


def test_where_a_power_that_is_not_played_can_decide_one_tap_overrules_the_result(room):
    game = Game(room, depth="encounters", aliens=["deuce", None, None])
    game.tell("destiny", "player:1")
    game.tell("launch", "ships:1")
    game.reveal(4, 20)
    page = fetch(room, "/")
    assert "The result may differ" in page
    body = re.search(r"""data-choice="overrule:offense_wins"[^>]*data-body='([^']+)'""", page)[1]
    room.call("/api/answers", fresh(**json.loads(body)))
    assert game.each("colonies") == [1, 0, 0]


def test_home_suggests_encounters_with_cards_laid_face_down(room):
    room.arrive("Ann", "Bo", "Cyril")
    room.start_from_home("cosmic")
    options = room.table.snapshot.running().record.options
    assert (options["depth"], options["face_down"]) == ("encounters", True)


def test_the_tablet_does_not_ask_again_for_a_card_that_a_phone_has_laid(room):
    game = Game(room, face_down=True)
    key = room.claim(0)
    game.launch()
    room.next()
    assert "Tap both cards" in fetch(room, "/")
    room.answer("encounter-card", "negotiate", key=key)
    assert "Tap the other card" in fetch(room, "/")


def test_no_page_names_an_alien():
    pages = [path for path in Path(view.__file__).parent.rglob("*") if path.suffix in (".py", ".html", ".css", ".js")]
    names = re.compile(rf"\b({'|'.join(re.escape(alien.name) for alien in ALIENS.values())})\b")
    quoted = re.compile(rf"""["']({"|".join(map(re.escape, ALIENS))})["']""")
    found = {match for path in pages for pattern in (names, quoted) for match in pattern.findall(path.read_text())}
    assert found <= ORDINARY_WORDS


def test_zombie_is_named_while_its_spared_ships_return(room):
    game = Game(room, aliens=[None, "zombie", None])
    game.launch()
    room.next()
    game.reveal(20, 4)
    assert game.view["reminders"] == []
    game.tell("resolve", "resolve")
    assert [reminder["name"] for reminder in game.view["reminders"]] == ["Zombie"]
    room.next()
    assert game.view["reminders"] == []


def test_going_back_into_a_light_deal_draws_every_page_and_the_way_out(room):
    game = Game(room, depth="light")
    key = room.claim(0)
    game.tell("turn", "deal:1")
    game.tell("deal", "walk-away", 0)
    room.correct(kind="change", move=game.view["answers"][-1]["move"])
    room.restart()
    (revise,) = game.prompts("revise")
    assert revise["id"] in reachable(room, fetch(room, "/")) & reachable(room, fetch(room, "/seat", key), key)


def test_a_phone_cannot_take_back_time_ran_out(room):
    game = Game(room)
    key = room.claim(0)
    game.start_deal()
    room.wait(61)
    change = fresh(kind="change", seat=0, move=game.view["answers"][-1]["move"])
    assert room.request("/api/corrections", change, key).status_code == 403


def test_next_leaves_a_suggestion_that_its_earlier_answers_have_changed(room):
    game = Game(room, aliens=["cudgel", "zombie", None])
    game.launch()
    game.reveal(20, 4)
    room.next()
    room.next()
    assert game.each("returning") == [0, 7, 0]


def test_a_step_with_every_screen_drawn_works_its_state_out_once(room, monkeypatch):
    game = Game(room, 4, aliens=["virus", "citadel", None, None])
    keys = [room.claim(seat) for seat in range(4)]
    game.launch()
    prompt = game.prompts("ally")[0]
    worked_out, asks, headline = [], flow.asks, view._headline
    monkeypatch.setattr(flow, "asks", lambda p: worked_out.append("questions") or asks(p))
    monkeypatch.setattr(view, "_headline", lambda p: worked_out.append("view") or headline(p))
    room.call("/api/answers", fresh(prompt=prompt["id"], choice="offense:2"))
    fetch(room, "/")
    for key in keys:
        fetch(room, "/seat", key)
        room.state(key)
    assert worked_out == ["questions", "view"]


def ships_of(room):
    return [Counter(board.colonies(room.table.snapshot.running().state.position, seat)) for seat in range(4)]


def next_as_shown(room, running):
    """Next moves exactly the ships that the suggestions which it took had shown."""
    expected, known = ships_of(room), len(running.state.moves)
    shown = {prompt.subject.topic: prompt.option(prompt.suggested) for prompt in running.asked.values()}
    room.next()
    taken = room.table.snapshot.running().state.moves[known:]
    assert all(move.subject == shown[move.topic].subject for move in taken if move.number > running.state.count)
    if taken and all(isinstance(move.subject, Ships) and move.topic.kind != "settle" for move in taken):
        for ships in (move.subject for move in taken):
            planets = Counter(place for place in ships.places if place != "gate")
            expected[ships.seat] = expected[ships.seat] + planets if ships.arriving else expected[ships.seat] - planets
        assert ships_of(room) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "depth"), [(1, "full"), (2, "encounters"), (3, "light")])
def test_after_any_answer_next_or_change_the_state_is_as_shown_and_every_page_and_sheet_draws(room, seed, depth):
    dice = Random(seed)
    Game(room, 4, depth=depth, aliens=[*dice.sample(ASKING, 3), "zombie"])
    key, drawn = room.claim(1), set()
    for _ in range(60):
        running = room.table.snapshot.running()
        if running.result:
            break
        if running.state.standing and dice.random() < 0.15:
            room.correct(kind="change", move=dice.choice(running.state.standing).number)
        elif running.suggestions(TABLE) and dice.random() < 0.4:
            next_as_shown(room, running)
        else:
            prompt, option = bots.choose(list(running.asked.values()), dice, daring=0.15)
            room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
            check_subjects(running.state, Answer(prompt.key, option.id), room.table.snapshot.running().state)
        state = room.table.snapshot.running().state
        pages = {None: fetch(room, "/"), key: fetch(room, "/seat", key)}
        # Each kind of sheet is drawn once for each stage, in the present and in the past.
        for viewer, page in pages.items():
            for url in sorted(set(re.findall(r'data-sheet="(/cosmic/[^"]+)"', page))):
                sheet = (re.sub(r"[a-z]*\d", "", url), state.shown.encounter.stage, bool(state.revising))
                if sheet not in drawn and (viewer is None or "/seats/" not in url):
                    drawn.add(sheet)
                    fetch(room, unescape(url), viewer)
    assert any(revising for _, _, revising in drawn)


def test_the_table_goes_light_from_its_menu_and_undo_brings_the_encounter_back(room):
    game = Game(room, aliens=["citadel", "miser", None])
    game.launch()
    key, fields = room.claim(0), {"kind": "depth", "depth": "light"}
    button = re.search(r'<button id="lighter"[^>]+>', fetch(room, "/sheets/menu"))[0]
    assert "data-confirm" in button
    assert json.loads(re.search(r"data-body='([^']+)'", button)[1]) == fields
    assert room.request("/api/corrections", fresh(**fields), key=key).status_code == 403

    room.correct(**fields)
    assert room.state()["view"]["depth"] == "light"
    assert "depth-light" in fetch(room, "/")
    assert fetch(room, "/seat", key)
    assert 'id="lighter"' not in fetch(room, "/sheets/menu")

    room.undo()
    assert room.state()["view"]["depth"] == "full"
    assert room.state()["view"]["target"] == "blue1"


def test_every_second_person_sentence_is_the_twin_of_one_that_names_a_player():
    for key in second_person.SENTENCES:
        named = str(SENTENCES[key.removesuffix(".yours").removesuffix(".you")])
        assert "{player" in named


def test_a_phone_speaks_to_its_owner_and_the_tablet_of_them(room):
    game = Game(room)
    game.start_deal()
    for seat in (0, 1):
        game.tell("deal", "agree", seat)
    phone, tablet = (unescape(fetch(room, "/", key)) for key in (room.claim(0), None))
    assert "You give 1 card" in phone
    assert "You give" not in tablet
    assert "Ann gives" not in phone


@pytest.mark.parametrize("first", range(3), ids=["the reader", "another phone", "the display"])
def test_only_its_own_phone_says_you_whichever_screen_is_drawn_first(room, first):
    game = Game(room)
    keys = [room.claim(0), room.claim(2), room.table.snapshot.keyring.display]
    game.launch()
    game.reveal(40, 0)
    fetch(room, "/", keys[first])
    assert ["If not, you gain a colony" in fetch(room, "/", key) for key in keys] == [True, False, False]


def at_the_alliances(room, **options):
    game = Game(room, 4, depth="encounters", face_down=True, **options)
    keys = [room.claim(seat) for seat in range(4)]
    game.tell("destiny", "player:1")
    game.tell("launch", "ships:3")
    game.tell("defenders", "ships:4")
    return game, keys


def confirmations(page):
    """What each key that answers a question asks first."""
    keys = re.findall(r'<button[^>]*data-choice="([^"]+)"([^>]*)>', page)
    return {choice: "".join(re.findall(r'data-confirm="(.*?)"', rest)) for choice, rest in keys}


@pytest.mark.parametrize(
    ("kind", "laid", "other", "word"),
    [("encounter-card", "negotiate", "attack:20", "card"), ("kicker", "times:2", "times:3", "kicker")],
)
def test_the_tablet_asks_before_it_replaces_what_a_phone_laid_and_the_phone_is_told(room, kind, laid, other, word):
    game, keys = at_the_alliances(room, boxes=["incursion"])
    room.next()
    assert not any(confirmations(fetch(room, "/cosmic/sides/offense")).values())
    room.answer(kind, laid, key=keys[0])
    asked = confirmations(fetch(room, "/cosmic/sides/offense"))
    assert asked[laid] == asked[other] == f"Ann has already laid a {word} on their phone. Replace it?"
    assert asked[other] in fetch(room, "/")
    assert "Replace it?" not in fetch(room, "/seat", keys[0])
    game.tell(kind, other, 0)
    assert ["replaced on the tablet" in fetch(room, "/seat", key) for key in keys[:2]] == [True, False]
    assert "Replace it?" not in fetch(room, "/")


def test_a_phone_learns_that_the_tablet_entered_its_card_even_if_that_turns_both_up(room):
    game, keys = at_the_alliances(room, aliens=["mirror", None, None, None])
    room.next()
    game.tell("encounter-card", "attack:4", 1)
    assert "Your card was entered on the tablet" in fetch(room, "/seat", keys[1])
    room.answer("encounter-card", "negotiate", key=keys[0])
    game.tell("encounter-card", "attack:20", 0)
    assert game.view["stage"] == "reveal"
    assert "replaced on the tablet" in fetch(room, "/seat", keys[0])


def test_the_revealed_cards_stay_on_the_tablet_while_it_asks_for_a_number(room):
    game, _ = at_the_alliances(room, aliens=[None, "warpish", None, None])
    game.reveal(10, 4)
    page = fetch(room, "/")
    assert 'data-choice="number:7"' in page
    assert re.findall(r'class="card attack">\s*<b>(\d+)', page) == ["10", "04"]


def test_a_player_whom_the_cards_left_out_is_named_until_added_late(room):
    game, keys = at_the_alliances(room)
    game.tell("ally", "decline", 2)
    room.answer("encounter-card", "attack:10", key=keys[0])
    assert game.view["left_out"] == []
    room.answer("encounter-card", None, "attack:10", key=keys[1])
    assert "Left out: Daiki" in text_of(fetch(room, "/"))
    assert ["You were left out" in fetch(room, "/seat", key) for key in keys[2:]] == [False, True]
    room.correct(kind="fleet", seat=3, side="offense", value=2)
    assert "Left out" not in fetch(room, "/")
    assert [side["total"] for side in game.view["sides"]] == [15, 14]


def every_screen(room, key):
    keys = {"/": None, "/seat": key, "/display": room.table.snapshot.keyring.display}
    return [fetch(room, path, key) for path, key in keys.items()]


@pytest.mark.parametrize(
    ("alien", "kind", "choice"), [("warpish", "count", "number:7"), ("deuce", "power", "attack:7")]
)
def test_no_screen_shows_totals_or_a_lead_until_every_part_is_entered(room, alien, kind, choice):
    game, keys = at_the_alliances(room, aliens=[None, alien, None, None], boxes=["incursion"])
    game.reveal(10, 4)
    assert not any('class="total' in page or "leads by" in page for page in every_screen(room, keys[0]))
    game.tell(f"{kind}:{alien}", choice)
    assert all("Defense leads by 2" in page for page in every_screen(room, keys[0]))


def test_every_screen_names_what_may_change_the_result(room):
    game, keys = at_the_alliances(room, aliens=[None, None, "hurtz", None], boxes=list(BOXES), hazards=True)
    game.tell("hazard-warning", "warning")
    game.tell("hazard", "meteor-storm")
    game.reveal(40, 4)
    for page in map(text_of, every_screen(room, keys[0])):
        assert re.search("The result may differ:? Hurtz and Meteor Storm", page)
        assert "a colony" not in page


def test_nobody_is_asked_for_reinforcements_against_a_negotiate(room):
    game, keys = at_the_alliances(room)
    game.reveal(10, "negotiate")
    pages = every_screen(room, keys[0])
    assert all("Any last card or power?" in page for page in pages)
    assert 'data-kind="reinforce"' not in pages[1]


def test_the_deal_clock_says_what_failing_would_really_cost(room):
    game, _ = at_the_alliances(room)
    game.reveal("crooked-deal", "negotiate")
    game.tell("resolve", "resolve")
    assert "No deal: Ann loses 2 ships and Bo loses 4 ships" in text_of(fetch(room, "/"))


def test_a_power_on_offer_says_what_it_is_and_a_win_can_be_claimed_from_its_tile(room):
    Game(room, depth="encounters", aliens=[None, "sadist", None], boxes=["conflict"])
    page = fetch(room, "/")
    assert f"Sadist {ALIENS['sadist'].gist}" in text_of(page)
    assert "/cosmic/question?slot=power%3Asadist%401" in page


def test_the_planets_show_which_ships_a_power_has_picked_and_which_it_would_add(room):
    game = Game(room, aliens=["bully", None, None], boxes=["incursion"])
    game.launch()
    game.reveal(40, 0)
    for _ in range(3):
        game.tell("power:bully", "planet:blue2")
    sheet = fetch(room, "/cosmic/question?slot=power:bully@0")
    assert re.search(r'data-planet="blue2".*?</bdi>(\d)', sheet, re.DOTALL)[1] == "1"
    assert marks(sheet) == {"blue1": "−1"}


def test_a_hazard_warning_can_be_entered_late_and_is_asked_for_when_a_variable_attack_turns_up(room):
    game, _ = at_the_alliances(room, boxes=["dominion"])
    (warning,) = (prompt["id"] for prompt in game.prompts("hazard-warning"))
    assert warning in reachable(room, fetch(room, "/cosmic/seats/0/plays"))
    assert "Hazard warning" not in fetch(room, "/")
    game.reveal("variable:2:20", 10)
    assert "Does the destiny card bear a hazard warning?" in fetch(room, "/")
    game.tell("hazard-warning", "warning")
    assert [side["total"] for side in game.view["sides"]] == [23, 14]


@pytest.mark.parametrize("alien", ["relic", "ace"])
def test_a_power_that_waits_to_be_told_is_found_on_its_players_sheet(room, alien):
    game = Game(room, aliens=[alien, None, None], depth="encounters", boxes=list(BOXES))
    (prompt,) = game.prompts(f"power:{alien}")
    assert 'data-sheet="/cosmic/seats/0"' in fetch(room, "/")
    assert prompt["id"] in reachable(room, fetch(room, "/cosmic/seats/0"))
