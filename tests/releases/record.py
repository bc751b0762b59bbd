"""`python tests/releases/record.py CHECKOUT FOLDER [SEED]` records what the release in CHECKOUT does."""

import json
import shutil
import sys
import tarfile
from contextlib import closing
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import playback
import signatures
from players import players_for, post

NAMES = ["Ann", "Žofie", "大樹", "Di", "Ed", "Flo", "Gus", "Hal"]
PHONES = [0, 1]
LONGEST_GAME = 700
RACES = {
    "race-full-2": (2, {}),
    "race-full-2-advanced": (2, {"advanced": True, "edition": 2}),
    "race-full-3-hidden": (3, {"edition": 1, "hide_scores": True}),
    "race-full-4": (4, {"edition": 2, "sets": ["gathering_storm"]}),
    "race-reveal-2-advanced": (2, {"depth": "reveal", "advanced": True, "sets": ["brink_of_war"]}),
    "race-reveal-3": (3, {"depth": "reveal", "edition": 1, "hide_scores": True}),
    "race-reveal-6": (6, {"depth": "reveal", "sets": ["brink_of_war"]}),
    "race-score-2": (2, {"depth": "score"}),
    "race-score-3-xeno": (3, {"depth": "score", "sets": ["xeno_invasion"], "edition": 2}),
    "race-score-4-orb": (4, {"depth": "score", "sets": ["alien_artifacts"]}),
    "race-score-5": (5, {"depth": "score", "sets": ["rebel_vs_imperium"], "hide_scores": True}),
}
# Where the stored games stop: once a prompt of this kind is open, or for Cosmic once such an answer has been given.
RACE_MOMENTS = {
    "race-full-2": ["start-world", "settle", "plan-step", "windfall", "last-look"],
    "race-full-2-advanced": ["develop", "consume", "plan-step"],
    "race-full-3-hidden": ["sale", "settle"],
    "race-full-4": ["develop", "consume"],
    "race-reveal-2-advanced": ["action", "prestige"],
    "race-reveal-3": ["pool-empty", "tableau"],
    "race-reveal-6": ["action"],
    "race-score-2": ["tableau"],
    "race-score-3-xeno": ["tableau"],
    "race-score-4-orb": ["orb-tokens"],
}
COSMIC_MOMENTS = ["ally-ships", "deal", "agreed", "terms", "revise", "rewards", "lose", "flare!", "artifact!", "zap!"]
STATEFUL = ["citadel", "warrior", "miser", "tick-tock", "fury", "reincarnator", "gambler", "sorcerer", "loser", "hate"]
STATEFUL += ["grudge", "chosen", "kamikaze", "amoeba", "calculator", "mirror", "cudgel", "remora", "vacuum", "fido"]


class Recorder:
    def __init__(self, room, keys=()):
        self.client, self.steps = playback.Client(room, keys), []

    def send(self, request):
        seen = self.client.send(request)
        assert seen["status"] < 500, request
        self.steps.append((request, seen))
        self.state = seen["table"]

    def start(self, game, seats, options, seed):
        self.send(post("games", game=game, players=NAMES[:seats], options=options, date="2026-12-31"))
        for seat in PHONES:
            if NAMES[seat] not in self.client.keys:
                self.send(post(f"seats/{seat}/claim"))
        self.players = players_for(game, options, seed, PHONES)
        return self

    def play(self, steps, until=lambda state: False):
        for _ in range(steps):
            if self.state["finished"] or until(self.state):
                break
            self.send(self.players(self.state))
        return until(self.state)

    def rewind(self, steps):
        for way in ("undo", "redo"):
            for _ in range(steps):
                self.send(post(way, revision=self.state["revision"]))


def opened(folder):
    room = import_module("tests.room")
    return closing(room.Room(folder, room.FakeClock()))


def cosmic_games(dice):
    """Tables of every size, at which every base alien sits once."""
    aliens = [
        name for name, alien in import_module("companion.games.cosmic.aliens").ALIENS.items() if not alien.expansion
    ]
    games = {}
    while not games or any({"gambler", "sorcerer"} <= set(options["aliens"]) for _, options in games.values()):
        deck = iter([*dice.sample(aliens, len(aliens)), None, "ace"])
        for number, seats in enumerate([3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 3]):
            options = {"aliens": [next(deck) for _ in range(seats)], "planets": 5 if number == 1 else 4}
            games[f"cosmic-full-{seats}{'abcdefghijk'[number]}"] = seats, options | {"first": number % seats}
    games["cosmic-full-artifacts"] = 4, {"planets": 4}
    colours = {"colours": ["white", "red", "black"], "aliens": ["tick-tock", None, "warrior"], "deal_seconds": 20}
    return games | {"cosmic-light-3": (3, {"depth": "light", **colours}), "cosmic-light-8": (8, {"depth": "light"})}


def record_games(target, work, games, seeds):
    for name, (seats, options) in games.items():
        for seed in seeds:
            with opened(work / str(seed)) as room:
                recorder = Recorder(room).start(name.split("-")[0], seats, options, seed)
                if recorder.play(LONGEST_GAME, until=lambda state: state["finished"]):
                    recorder.rewind(1)
                    recorder.send({"path": "/export.json"})
                    break
        playback.write(target / "games" / f"{name}.json.xz", {name: recorder.steps})
        print(name, len(recorder.steps))


def moments(games, dice):
    """A name, a game and a test of the state, for each game that the data folder is to hold."""

    def asking(kind, after):
        return lambda state: (
            state["revision"] >= after and any(name.startswith(f"{kind}@") for name in state["prompts"])
        )

    def answered(kind):
        return lambda state: any(answer["kind"] == kind for answer in state["view"]["answers"][-2:])

    def in_the_middle_with(alien):
        def test(state):
            if alien in ("warrior", "tick-tock", "fury", "reincarnator", "grudge", "vacuum", "sorcerer", "cudgel"):
                return state["revision"] > 25 and state["view"]["stage"] == "reveal"
            return answered(f"power:{alien}")(state)

        return test

    for name in ("race-full-2", "race-reveal-3", "race-score-2", "cosmic-full-3a", "cosmic-light-3"):
        yield f"{name}-finished", games[name], lambda state: state["finished"]
    for name, kinds in RACE_MOMENTS.items():
        for kind in kinds:
            yield (
                f"{name}-{kind}",
                games[name],
                asking(kind, 0 if kind == "start-world" else dice.randint(12, 16 if "score" in name else 40)),
            )
    tables = [game for name, game in games.items() if name.startswith("cosmic-full")]
    for table, kind in zip(tables, COSMIC_MOMENTS, strict=False):
        yield f"cosmic-full-{kind.strip('!')}", table, answered(kind[:-1]) if "!" in kind else asking(kind, 5)
    for alien in STATEFUL:
        others = dice.sample([other for other in STATEFUL if other not in (alien, "gambler", "sorcerer")], 2)
        yield f"cosmic-full-{alien}", (3, {"aliens": [alien, *others]}), in_the_middle_with(alien)
    yield "cosmic-light-3-agreed", games["cosmic-light-3"], asking("agreed", 5)
    yield "cosmic-light-8-turn", games["cosmic-light-8"], asking("turn", 15)

    def half_picked(state):
        return state["view"]["round"] > 2 and [seat["picked"] for seat in state["view"]["seats"]] == [True, False, True]

    # Only the game on the table keeps its secret picks.
    yield "race-full-3-on-the-table", games["race-full-3-hidden"], half_picked


def record_folder(target, work, games, seeds, dice):
    keys, stopped, ids = {}, {}, count(1)
    with opened(work / "data") as room:
        missed = []
        for name, (seats, options), reached in moments(games, dice):
            for _ in range(12):
                recorder = Recorder(room, keys).start(name.split("-")[0], seats, options, next(seeds))
                keys, game_id = recorder.client.keys, next(ids)
                if recorder.play(LONGEST_GAME if "finished" in name or "last" in name else 90, until=reached):
                    break
                missed.append(game_id)
            else:
                print("Never reached:", name)
                continue
            if not recorder.state["finished"]:
                stopped[name] = game_id, recorder.players
                # Some are left with a step to redo.
                if len(stopped) % 4 == 0 and "table" not in name and not recorder.state["redo"]:
                    recorder.play(1)
                    recorder.send(post("undo", revision=recorder.state["revision"]))
        for game_id in missed:
            room.call(f"/games/{game_id}/delete", {})
        (target / "backup.zip").write_bytes(room.request("/backup").data)
        (target / "keys.json").write_text(json.dumps({"table": room.key, "players": keys}) + "\n")
        room.connection.execute("VACUUM")
    shutil.rmtree(work / "data" / "cache", ignore_errors=True)
    with tarfile.open(target / "data.tar.xz", "w:xz") as archive:
        archive.add(work / "data", "data")

    with opened(work / "data") as room:
        playback.write(target / "data.json.xz", dict(going_on(room, keys, reversed(stopped.items()), 3, 6)))
    with opened(work / "restored") as room:
        assert room.request("/restore", data=(target / "backup.zip").read_bytes()).status_code == 200
        # A restore numbers the games afresh.
        rows = room.connection.execute("SELECT id FROM games WHERE result IS NULL ORDER BY id").fetchall()
        restored = [(name, (row[0], stopped[name][1])) for name, row in zip(stopped, rows, strict=True)]
        playback.write(target / "backup.json.xz", dict(going_on(room, {}, restored, 1, 0)))


def going_on(room, keys, stopped, undone, played):
    for name, (game_id, players) in stopped:
        recorder = Recorder(room, keys)
        recorder.send({"path": f"/games/{game_id}/resume"})
        if "table" in name:
            recorder.send({"path": "/export.json"})
            if keys:
                recorder.send({"path": "/api/state", "seat": 0})
        recorder.rewind(undone)
        recorder.players, players.last = players, {}
        recorder.play(played)
        yield name, recorder.steps


def main(checkout, target, seed="0"):
    sys.path.insert(0, checkout)
    target, dice = Path(target), Random(int(seed))
    (target / "games").mkdir(parents=True)
    (target / "signatures.json").write_text(json.dumps(signatures.offered(), indent=0) + "\n")
    games = RACES | cosmic_games(dice)
    with TemporaryDirectory() as work:
        record_games(target, Path(work), games, count(1000 * int(seed)))
        record_folder(target, Path(work), games, count(1000 * int(seed) + 500), dice)


if __name__ == "__main__":
    main(*sys.argv[1:])
