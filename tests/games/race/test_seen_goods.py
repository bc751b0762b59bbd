"""Reference games, with a camera that sees each Consume and Produce phase before the table has been told of it."""

from companion.games.race.game import RACE
from companion.play.protocol import Answer, Correction, Sighting
from tests.replay import records
from tests.replay.games import Replay, choices, pick_id

GAMES = 12


def seen_after(state, phase):
    played = state.current.phases
    sightings = []
    for seat, player in enumerate(phase["after"]["players"]):
        # Goods go only in Consume, which is this phase or the one before.
        consume = next((each for each in played if each.phase == "consume"), None)
        had = consume.turns[seat].empire.goods if consume else ()
        kept = player["goods"] if phase["phase"] == "consume" else played[-1].turns[seat].empire.goods
        for card in player["tableau"]:
            emptied = state if card in had and card not in kept else None
            sightings.append(Sighting(seat, card, card in player["goods"], live=True, emptied=emptied))
    return sightings


def following_the_camera(state, sightings):
    """Accept whatever it offers, and otherwise the rules' own suggestion, to the end of the phase."""
    index = state.reached
    while state.reached == index:
        advice = RACE.suggest(state, sightings)
        prompt = next(prompt for prompt in RACE.prompts(state) if prompt.required)
        if advice.proposals:
            assert advice.proposals[0].fields["kind"] == "change", "the record is right, so no good is out of place"
            state = RACE.apply(state, Correction(advice.proposals[0].fields))
        else:
            seen = advice.suggestions.get(prompt.key)
            state = RACE.apply(state, Answer(prompt.key, seen.choice if seen else prompt.suggested))
    return [set(outcome.empire.goods) for outcome in state.current.phases[index].outcomes]


def test_following_the_camera_leaves_the_goods_that_the_players_really_left(shared):
    followed = unaided = phases = 0
    for record in records(shared / "rftg" / "games_base.jsonl.gz")[:GAMES]:
        game = Replay(record)
        game.deal(record["start"])
        for stated in record["rounds"]:
            for prompt in game.required():
                game.answer(prompt, pick_id(stated["actions"][prompt.seat]))
            for index, phase in enumerate(stated["phases"]):
                if phase["phase"] in ("consume", "produce") and game.state.reached == index:
                    goods = [set(player["goods"]) for player in phase["after"]["players"]]
                    followed += following_the_camera(game.state, seen_after(game.state, phase)) == goods
                    unaided += following_the_camera(game.state, []) == goods
                    phases += 1
                seats = [choices(decision) for decision in phase["decision"]]
                while game.state.reached == index:
                    prompt = game.required()[0]
                    game.answer(prompt, seats[prompt.seat](prompt.kind, [option.id for option in prompt.options]))
    assert unaided < followed == phases
