"""Whole games, rendered from the publishers' faces and seen through the video twin."""

import shutil
from functools import cache, partial

import cv2
import pytest

from companion.games.race.cards.catalogue import base_game
from tests.devices.film import Film, advice
from tests.replay import records
from tests.replay.games import choices, pick_id
from tests.verbs import fresh

HALVES = {0: [0, 0, 0.5, 1], 1: [0.5, 0, 1, 1]}
LIGHTS = (1.0, 0.75, 1.1, 0.6, 0.9)


@pytest.fixture
def faces(shared):
    return cache(lambda game, card: cv2.imread(str(shared / "vision" / "faces" / game / f"{card}.jpg")))


class FilmedRace:
    """Each player has half of the picture: action cards at the top, and beneath them the tableau in rows of five."""

    def __init__(self, room, film, face):
        self.room, self.film, self.face = room, film, face
        self.places = [{}, {}]
        self.placed = 0

    def take(self, players, actions=((), ()), **how):
        cards = []
        for seat, player in enumerate(players):
            for at, action in enumerate(actions[seat]):
                cards.append((self.face(f"action-{action}"), 960 * seat + 300 + 200 * at, 130))
            for card in player["tableau"]:
                row, column = divmod(self.places[seat].setdefault(card, len(self.places[seat])), 5)
                good = [self.face("_back")] * (card in player["goods"])
                cards.append((self.face(card), 960 * seat + 120 + 175 * column, 340 + 265 * row, *good))
        self.film.take(cards, **how)

    def shoot(self, record):
        players = record["start"]["players"]
        self.take(players, then=partial(self.start, [player["tableau"][0] for player in players]))
        for stated, light in zip(record["rounds"], LIGHTS, strict=True):
            self.take(players, hand=(700, 400), light=light, then=self.quiet)
            actions = stated["actions"]
            self.take(players, actions, hand=(1300, 200), light=light, then=partial(self.pick, actions))
            for index, phase in enumerate(stated["phases"]):
                players = phase["after"]["players"]
                hand = (400 + 350 * index, 500)
                self.take(players, actions, hand=hand, light=light, then=partial(self.decide, index, phase))

    def quiet(self):
        assert advice(self.room) == set()

    def start(self, worlds):
        assert advice(self.room) == {(seat, world, world) for seat, world in enumerate(worlds)}
        self.room.next()

    def pick(self, actions):
        picks = [pick_id(pick) for pick in actions]
        assert {(seat, choice) for seat, _, choice in advice(self.room)} == set(enumerate(picks))
        self.room.answer("action", *picks)
        self.quiet()

    def decide(self, index, phase):
        placed = {(seat, told["card"]) for seat, told in enumerate(phase["decision"]) if told.get("card")}
        if phase["phase"] in ("develop", "settle"):
            assert advice(self.room) == {(seat, card, card) for seat, card in placed}
            self.placed += len(placed)
        else:
            self.check_goods(phase)
        seats = [choices(decision) for decision in phase["decision"]]
        while self.room.table.snapshot.running_game.state.reached == index:
            prompt = next(prompt for prompt in self.room.state()["prompts"] if prompt["required"])
            choice = seats[prompt["seat"]](prompt["kind"], [option["id"] for option in prompt["options"]])
            self.room.call("/api/answers", fresh(prompt=prompt["id"], choice=choice))
        self.quiet()

    def check_goods(self, phase):
        """Whatever is suggested is about a good that really went or came."""
        for seat, card, choice in advice(self.room):
            assert choice not in ("good", "add-card")
            assert phase["phase"] != "explore"
            assert (card in phase["after"]["players"][seat]["goods"]) == (phase["phase"] == "produce")


def test_every_placement_of_a_reference_game_is_suggested_for_its_seat_and_nothing_else(shared, room, faces, tmp_path):
    games = records(shared / "rftg" / "games_base.jsonl.gz")
    record = next(game for game in games if game["players"] == 2 and len(game["rounds"]) == len(LIGHTS))
    room.new_game(advanced=record["advanced"])
    game = FilmedRace(room, Film(tmp_path / "race.avi", (1920, 1080), 125), partial(faces, "rftg"))
    game.shoot(record)
    truth = [
        {
            card
            for played in record["rounds"]
            for phase in played["phases"]
            for card in phase["after"]["players"][seat]["tableau"]
        }
        for seat in (0, 1)
    ]
    gallery = room.folder.gallery("race")
    gallery.mkdir(parents=True)
    # Beside the game's own cards, a quarter of the others to mistake them for.
    wanted = {*truth[0], *truth[1], *sorted(base_game(1))[::4]}
    for path in (shared / "vision" / "faces" / "rftg").glob("*.jpg"):
        if path.stem in wanted or path.stem.startswith(("action-", "_")):
            shutil.copy(path, gallery)

    def no_stranger():
        assert all(card in truth[seat] or card.startswith("action-") for seat, card, _ in advice(room))

    game.film.play(room, HALVES, each_frame=no_stranger)
    assert game.placed == len(truth[0]) + len(truth[1]) - 2
    final = record["rounds"][-1]["after"]["players"]
    assert [[card["id"] for card in room.seat(seat)["tableau"]] for seat in (0, 1)] == [p["tableau"] for p in final]


def test_a_cosmic_encounter_is_followed_and_its_cards_do_not_speak_up_in_the_next(shared, room, faces, tmp_path):
    shutil.copytree(shared / "vision" / "faces" / "cosmic", room.folder.gallery("cosmic"))
    room.new_game(("Ann", "Bo", "Cy"), "cosmic")
    film = Film(tmp_path / "cosmic.avi", (1600, 900), 150)

    def card(name, x, y):
        return faces("cosmic", name), x, y

    def launch():
        assert advice(room) == {(None, "destiny-blue", "player:1")}
        room.next()
        while not room.prompt("encounter-card", 0):
            room.next()
        assert advice(room) == set()

    def reveal():
        assert advice(room) == {(0, "attack-08", "attack:8"), (1, "attack-06", "attack:6")}
        room.answer("encounter-card", "attack:8", "attack:6")

    def reinforce():
        assert advice(room) == {(1, "reinforcement-3", "defense:3")}
        room.answer("reinforce", None, "defense:3")
        while not room.prompt("destiny", 1):
            assert advice(room) == set()
            room.next()
        assert advice(room) == set()

    def draw_again():
        assert advice(room) == {(None, "destiny-green", "player:2")}

    lying = [card("destiny-blue", 800, 220)]
    film.take(lying, then=launch)
    lying += [card("attack-08", 250, 620), card("attack-06", 700, 620)]
    film.take(lying, hand=(300, 600), then=reveal)
    lying += [card("reinforcement-3", 920, 620)]
    film.take(lying, hand=(900, 600), light=0.8, then=reinforce)
    film.take([card("destiny-green", 805, 224), *lying[1:]], hand=(1000, 300), light=0.8, then=draw_again)
    film.play(room, {0: [0, 0.5, 0.33, 1], 1: [0.33, 0.5, 0.66, 1], 2: [0.66, 0.5, 1, 1], "middle": [0.3, 0, 0.7, 0.5]})
