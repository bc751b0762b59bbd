"""Today's companion does what each recorded release did. RECORDINGS names another folder of recordings."""

import json
import os
import tarfile
import tomllib
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from tests.releases import playback
from tests.room import Room

HERE = Path(__file__).parent
RELEASES = sorted(keys.parent for keys in Path(os.environ.get("RECORDINGS", HERE)).glob("*/keys.json"))
CORRECTED = tomllib.loads((HERE / "corrected.toml").read_text()).get("corrected", [])
SAME_WORDS = "SAME_WORDS" in os.environ


def first_difference(client, recording, steps):
    """A report on the first step whose outcome differs, or None."""
    noted = [note for note in CORRECTED if fnmatchcase(recording, note["recording"])]
    sent = []
    for number, (request, then) in enumerate(steps):
        notes = [note for note in noted if "steps" not in note or note["steps"][0] <= number <= note["steps"][-1]]
        if any("path" not in note for note in notes):
            break
        sent.append(f"  step {number}: {json.dumps(request, ensure_ascii=False)}")
        found = [
            f"  {path}\n    released: {old!r:.500}\n    today:    {new!r:.500}"
            for path, old, new in playback.differences(then, client.send(request), same_words=SAME_WORDS)
            if not any(fnmatchcase(path, note["path"]) for note in notes)
        ]
        if found:
            return "\n".join(
                [f"{recording} differs after step {number}, in {len(found)} places:", *sent[-6:], *found[:8]]
            )
    return None


def check(room, folder, recordings, keys=()):
    assert recordings
    reports = [
        first_difference(playback.Client(room, keys), f"{folder}/{name}", steps) for name, steps in recordings.items()
    ]
    if any(reports):
        pytest.fail("\n\n".join(filter(None, reports)), pytrace=False)


def of_game(game, file):
    return {name: steps for name, steps in playback.read(file).items() if name.startswith(game)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "file",
    [file for release in RELEASES for file in sorted(release.glob("games/*"))],
    ids=lambda file: f"{file.parents[1].name}-{file.name.partition('.')[0]}",
)
def test_a_recorded_game_goes_as_it_did(file, room):
    check(room, f"{file.parents[1].name}/games", playback.read(file))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["race", "cosmic"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_games_in_a_data_folder_are_as_they_were_and_undo_and_go_on(release, game, tmp_path, clock):
    keys = json.loads((release / "keys.json").read_text())
    with tarfile.open(release / "data.tar.xz") as archive:
        for member in archive:
            if member.isfile():
                (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    with closing(Room(tmp_path / "data", clock)) as room:
        assert room.key == keys["table"]
        check(room, f"{release.name}/data", of_game(game, release / "data.json.xz"), keys["players"])


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_games_in_a_backup_are_as_they_were_and_go_on(release, room):
    assert room.request("/restore", data=(release / "backup.zip").read_bytes()).status_code == 200
    check(room, f"{release.name}/backup", playback.read(release / "backup.json.xz"))


@pytest.mark.parametrize(
    ("then", "now", "paths"),
    [
        ({"hand": 3}, {"hand": 3, "new": 1}, []),
        ({"seats": [{"hand": 3}]}, {"seats": [{"hand": 4}]}, ["seats.0.hand"]),
        ({"warning": None}, {}, ["warning"]),
        ({"warning": None}, {"warning": "No copy is left"}, ["warning"]),
        ({"label": "Done"}, {}, ["label"]),
        ({"goods": ["gem-world"]}, {"goods": ["gem-world", "comet-zone"]}, ["goods"]),
        ({"suggested": "gem-world"}, {"suggested": "comet-zone"}, ["suggested"]),
        ({"label": "Pay 3"}, {"label": "It costs 3 cards"}, []),
        ({"label": "Pay 3"}, {"label": "Pay 2"}, ["label"]),
    ],
)
def test_only_new_fields_and_new_wording_are_no_difference(then, now, paths):
    assert [path for path, _, _ in playback.differences(then, now)] == paths
