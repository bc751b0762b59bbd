"""REFERENCE_GAMES=all plays every reference game. Otherwise it is people's, and a fixed part of each other file."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from tests.replay import differences, records, scoring
from tests.replay.games import Replay

SETS = ["base", "gathering_storm", "rebel_vs_imperium", "brink_of_war", "alien_artifacts", "xeno_invasion"]
FILES = {f"games_{name}": 3 for name in SETS} | {"games_base": 15, "games_base_2e": 5, "people/games_people": 17}
# Between them, these have every result of a takeover, every kind of further play, and the rarest powers.
RARE = {
    "rebel_vs_imperium": (19, 32, 38),
    "brink_of_war": (5, 6, 8, 19, 20, 61),
    "alien_artifacts": (2, 44, 71),
}


def played(shared, name):
    found = records(shared / "rftg" / f"{name}.jsonl.gz")
    if os.environ.get("REFERENCE_GAMES") == "all":
        return found
    rare = {f"{box}-{number:03}" for box, numbers in RARE.items() for number in numbers}
    sample = Random(name).sample(found, FILES[name])
    return [record for record in found if record["id"] in rare or record in sample]


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_reference_games_agree_after_every_phase(shared, name):
    for record in played(shared, name):
        game, whole = Replay(record), record["chooser"] != "people"
        assert not differences(record["start"], game.deal(record["start"]), whole=whole), record["id"]
        for number, stated in enumerate(record["rounds"], 1):
            assert not differences(stated, game.play(stated), whole=whole), f"{record['id']}, round {number}"
        assert game.finish() == record["end"], record["id"]
        assert game.warnings == [], record["id"]


@pytest.mark.parametrize("name", SETS)
def test_reference_scores_agree(shared, name):
    for record in records(shared / "rftg" / f"scoring_{name}.jsonl.gz"):
        assert scoring.replay(record) == {"expected": record["expected"]}, record["id"]


def inputs(value):
    """A record without what it expects."""
    if isinstance(value, dict):
        worked_out = ("expected", "after", "end", "hand_limit_discards")
        return {key: inputs(part) for key, part in value.items() if key not in worked_out}
    return list(map(inputs, value)) if isinstance(value, list) else value


@pytest.mark.slow
def test_the_replay_command_needs_no_expected_value(shared, tmp_path):
    chosen = [records(shared / "rftg" / f"games_{name}.jsonl.gz")[4] for name in ("base", "brink_of_war")]
    bare = inputs(chosen)
    for record in bare:
        record["start"] = {"players": [{"tableau": seat["tableau"]} for seat in record["start"]["players"]]}
    (tmp_path / "bare.jsonl").write_text("\n".join(map(json.dumps, bare)))
    printed = subprocess.check_output([sys.executable, "-m", "tests.replay", "games", tmp_path / "bare.jsonl"])
    for record, found in zip(chosen, map(json.loads, printed.splitlines()), strict=True):
        assert (found["id"], found["end"]) == (record["id"], record["end"])
        assert not differences(record["rounds"], found["rounds"])


@pytest.mark.parametrize(
    ("found", "paths"),
    [
        ({"after": {"chips": 2}, "expected": [{}]}, []),
        ({"after": {"chips": 3}, "expected": [{}]}, [".after.chips"]),
        ({"after": {}, "expected": [{"prestige": 1}]}, [".after.chips", ".expected.0.prestige"]),
        ({"after": {"chips": 2}, "expected": []}, [".expected"]),
    ],
)
def test_a_value_that_differs_or_is_missing_or_extra_is_found(found, paths):
    stated = {"actions": [["develop"]], "after": {"chips": 2}, "expected": [{}]}
    assert [path for path, _, _ in differences(stated, found)] == paths
