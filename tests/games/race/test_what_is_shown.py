"""What an option showed is what the game records, whatever is changed afterwards."""

from contextlib import suppress
from random import Random

import pytest
from markupsafe import Markup

from companion.games.race.rules import phases
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.corrections import additions
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.record import Slot
from companion.games.race.rules.subjects import Consumption, Discards, How, Placement, Sale, Subject, Windfalls
from companion.play import bots
from companion.play.refusals import Refusal
from companion.table.keys import TABLE
from tests.games.race.play import ANN, BO, NAMES, Race, word
from tests.games.race.test_bots import meddle


def test_a_way_to_settle_stays_when_an_earlier_answer_changes():
    game = Race(advanced=True)
    game.give(ANN, "colony-ship")
    game.correct("hand", ANN, value=6)
    game.pick("develop+settle", "develop+settle")
    game.answer("develop", "drop-ships", "none")
    game.answer("settle", "mining-world", "none")
    assert (game.tableau(ANN), game.seat(ANN).hand) == (["old-earth", "drop-ships", "mining-world"], 2)
    game.change(ANN, "develop", "space-marines")
    assert game.tableau(ANN) == ["old-earth", "space-marines", "mining-world"]
    assert game.seat(ANN).hand == 4


def test_a_way_that_is_no_longer_open_is_asked_again():
    game = Race()
    game.correct("hand", ANN, value=3)
    game.pick("develop", "settle")
    game.answer("develop", "colony-ship", "none")
    game.answer("settle", "mining-world", "none")
    game.change(ANN, "develop", "none")
    assert game.tableau(ANN) == ["old-earth"]
    assert ("settle", ANN) in game.required()


@pytest.mark.parametrize("a_round_later", [False, True])
def test_a_card_that_was_taken_out_is_back_once_it_is_placed_again(a_round_later):
    game = Race()
    game.pick("settle", "settle")
    game.answer("settle", "gem-world", "none")
    if a_round_later:
        game.pick("explore-5", "explore-5")
    game.correct("remove-card", ANN, card="gem-world")
    game.change(ANN, "settle", "gem-world")
    assert game.tableau(ANN) == ["old-earth", "gem-world"]


def test_a_card_that_was_taken_out_is_free_for_another_seat():
    game = Race()
    game.pick("settle", "settle")
    game.answer("settle", "gem-world")
    assert game.prompt("settle", BO).option("gem-world").warning
    game.correct("remove-card", ANN, card="gem-world")
    assert not game.prompt("settle", BO).option("gem-world").warning


def test_adding_a_card_offers_its_good_and_warns_of_another_seats_world(room):
    room.race()
    sheet = Markup(room.request("/race/seats/0/cards?q=asteroid").text).unescape()
    assert '"card": "asteroid-belt", "good": true' in sheet
    assert '"card": "asteroid-belt", "good": false' in sheet
    for path in ("/race/seats/0/cards?q=new+sparta", "/race/seats/0/check/cards?q=new+sparta"):
        assert "option doubtful" in room.request(path).text
    warned = [each for each in additions(room.table.snapshot.running_game.state, ANN) if each.warning]
    assert [(each.card.id, word(each.warning)) for each in warned] == [
        ("new-sparta", "Every copy of that card is already on the table.")
    ]


@pytest.mark.parametrize("hand", [0, 1, 5])
def test_a_hand_that_is_counted_during_develop_holds_its_first_draw(hand):
    game = Race()
    game.give(ANN, "interstellar-bank")
    game.pick("develop", "develop")
    game.correct("hand", ANN, value=hand)
    assert game.seat(ANN).hand == hand
    game.answer("develop", "none", "none")
    assert game.seat(ANN).hand == hand


def test_a_hand_that_was_counted_during_develop_outlasts_the_card_that_drew():
    game = Race()
    game.pick("develop", "develop")
    game.answer("develop", "interstellar-bank", "none")
    game.pick("develop", "develop")
    game.correct("hand", ANN, value=3)
    game.correct("change", ANN, question="1.0.0.develop", choice="none")
    assert game.seat(ANN).hand == 3


def test_a_sighting_that_no_longer_fits_gives_way_to_the_suggestion():
    game = Race()
    game.pick("settle", "settle")
    seen = {game.prompt("settle", ANN).key: "old-earth", game.prompt("settle", BO).key: "gem-world"}
    game.choose("action", ANN, "explore-5")
    game.choose("action", BO, "explore-5", seen=seen)
    assert (game.tableau(ANN), game.tableau(BO)) == (["old-earth"], ["new-sparta", "gem-world"])
    assert game.turn(ANN, "settle").assumed
    assert ("settle", ANN) not in game.required()


def test_discarding_nothing_says_so():
    game = Race()
    game.give(ANN, "deficit-spending")
    game.pick("consume-x2", "consume-x2")
    labels = [word(option.label) for option in game.prompt("discard", ANN).options]
    assert labels == ["Discard nothing", "Discard 1 card for 1 VP", "Discard 2 cards for 2 VP"]


def test_a_step_with_every_screen_drawn_plays_the_state_once(room, monkeypatch):
    room.race()
    keys = [room.claim(ANN), room.claim(BO)]
    room.answer("action", "develop", "settle")
    played, settle = [], phases.PLAY[Phase.SETTLE]

    def counting(turns):
        # A phone's hint plays a phase for its own seat alone.
        played.extend(["settle"] if len(turns) > 1 else [])
        return settle(turns)

    def plays(kind, choice):
        played.clear()
        room.answer(kind, choice)
        for path, key in (("/", room.key), *(("/seat", key) for key in keys)):
            assert room.request(path, key=key).status_code == 200
            room.state(key)
        return len(played)

    monkeypatch.setitem(phases.PLAY, Phase.SETTLE, counting)
    assert plays("develop", "space-marines") == 1
    assert plays("action", "produce") == 0


def assert_as_said(asked, subject):
    before, outcome = asked.turn.empire, asked.outcome
    assert asked.question.subject == subject
    match subject:
        case Placement(how=How.TAKEOVER, card=card):
            assert card in [takeover.world for takeover in outcome.takeovers]
        case Placement(card=card, discards=discards):
            plays = [question.subject for question in outcome.questions if question.topic == asked.slot.topic]
            placed = [play.card for play in plays if play.card and play.how is not How.TAKEOVER]
            assert list(outcome.placements[: len(placed)]) == placed
            assert len(outcome.placements) <= len(placed) + len(outcome.takeovers)
            assert card is None or card in outcome.empire.tableau
            assert all(outcome.empire.tableau.count(gone) < before.tableau.count(gone) for gone in discards)
        case Sale(world=world):
            assert outcome.sold[0] == world
        case Consumption(plan=plan):
            assert not {world for use in plan for world in use.goods} & set(outcome.empire.goods)
        case Windfalls(worlds=worlds):
            assert set(worlds) <= set(outcome.produced)
        case Discards(cards=cards):
            assert outcome.vp >= cards


def sheets(state, dice):
    seat = dice.choice(state.seats)
    yield from ("/sheets/menu", "/race/pool", f"/race/picks?round={state.round.number}", f"/race/seats/{seat}/check")
    own = f"/race/seats/{seat}"
    yield from (own, f"{own}/cards", *(f"{own}/cards/{card}" for card in state.entries[seat].cards[-1:]))
    if state.tracks_empires:
        yield from ("/race/round", "/race/catch-up", f"/race/seats/{seat}/check/cards", f"{own}/plan")
        yield from (f"/race/questions/{asked.slot.key}" for asked in state.questions() if asked.slot.seat == seat)
    else:
        yield from ("/race/sets", *(f"{own}/{name}?round={state.round.number}" for name in ("pick", "prestige")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "seats", "options"),
    [
        (1, 2, {"advanced": True, "edition": 2}),
        (2, 3, {}),
        (5, 3, {"expansions": True, "sets": ["brink_of_war"], "goals": [], "takeovers": True}),
        (3, 6, {"depth": "reveal", "sets": ["brink_of_war"]}),
        (4, 2, {"depth": "score", "sets": ["alien_artifacts"]}),
    ],
)
def test_after_any_step_the_state_is_what_the_subjects_said_and_everything_draws(room, seed, seats, options):
    dice, said = Random(seed), {}
    room.new_game(NAMES[:seats], **options)
    phone = room.claim(0)
    for _ in range(100 if "depth" not in options else 40):
        running = room.table.snapshot.running_game
        if running.result:
            break
        before, chance, given = running.state, dice.random(), {}
        if chance < 0.2 and before.tracks_empires:
            fields = meddle(before, dice)
            with suppress(Refusal):
                room.table.correct(TABLE, None, fields).result()
                if fields["kind"] == "change":
                    asked = before.find(fields["question"])
                    given[asked.slot] = next(o.subject for o in asked.question.options if o.id == fields["choice"])
        elif chance < 0.3 and (suggestions := running.suggestions(TABLE)):
            room.table.next(TABLE, None, suggestions).result()
            # An answer may take away the option of a later question of its seat.
            first = {running.asked[each].seat: running.asked[each] for each in reversed(suggestions)}
            given = {prompt.subject: prompt.option(prompt.suggested).subject for prompt in first.values()}
        else:
            prompt, option = bots.choose(list(running.asked.values()), dice, whim=0.8, daring=0.1)
            room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
            given[prompt.subject] = option.subject
            if isinstance(option.subject, Pick):
                after = room.table.snapshot.running_game.state
                assert (after.picks[prompt.seat] or after.round.picks[prompt.seat]).id == option.subject.id
        state = room.table.snapshot.running_game.state
        for slot, subject in given.items():
            if isinstance(slot, Slot):
                said[slot] = subject if isinstance(subject, Subject) else None
                assert said[slot] is None or state.find(slot.key).question.given
        # An earlier answer stands as it was given, or else it is asked again, or assumed.
        for asked in state.questions():
            if said.get(asked.slot) and asked.question.given and not asked.question.given.assumed:
                assert_as_said(asked, said[asked.slot])
        paths = list(sheets(state, dice))
        for path, key in (("/", room.key), ("/seat", phone), *((path, room.key) for path in dice.sample(paths, 2))):
            assert room.request(path, key=key).status_code in (200, 204), path
