"""`python -m tests.releases NAME` keeps a data folder of today's format. Run it once for each new format."""

import io
import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.history.evenings import let_bots_play, race_to
from tests.releases import contents, versions
from tests.room import FakeClock, Room
from vision.gallery import Gallery

PLAYERS = ["Ann", "Žofie", "大樹"]
GAMES = [
    ("race", {"edition": 2}),
    ("race", {"depth": "score", "sets": ["brink_of_war"]}),
    ("cosmic", {"aliens": ["virus", "zombie", "warrior"], "planets": 4}),
    ("cosmic", {"depth": "light", "planets": 4}),
    (
        "race",
        {
            "sets": ["brink_of_war"],
            "expansions": True,
            "goals": True,
            "takeovers": True,
            "face_down": True,
            "ask_chips": True,
        },
    ),
    ("cosmic", {"depth": "encounters", "boxes": ["incursion"], "deal_aliens": 2, "face_down": True, "planets": 4}),
    ("pad", {"title": "Bridge"}),
]
SHORT = ("score", "light")

kept = Path(__file__).parent / sys.argv[1]
kept.mkdir()
with closing(Room(kept / "data", FakeClock())) as room:
    race_to(room, {"Ann": 3, "Žofie": 1}, "abandoned")
    for steps in (5000, 0):
        for seed, (game, options) in enumerate(GAMES):
            room.new_game(PLAYERS, game, **options)
            if game == "pad":
                room.correct(kind="points", seat=1, value=120)
            let_bots_play(
                room.table, seed=seed, steps=steps or (2 if options.get("depth") in SHORT or game == "pad" else 25)
            )
    room.new_game(PLAYERS, depth="reveal")
    room.answer("action", "develop", "settle", "produce")
    room.table.prefer("muted", True).result()
    room.table.prefer("camera-areas/race/3", {"0": [0.0, 0.0, 0.5, 0.5]}).result()
    picture = io.BytesIO()
    Image.radial_gradient("L").resize((63, 88)).save(picture, "PNG")
    Gallery(room.folder.gallery("race")).teach("old-earth", picture.getvalue())
    (kept / "contents.json").write_text(json.dumps(contents(room), ensure_ascii=False) + "\n")
    (kept / "versions.json").write_text(json.dumps(versions()) + "\n")
    room.answer("action", "consume-x2", key=room.claim(0))
    (kept / "backup.zip").write_bytes(room.request("/backup").data)
    room.connection.execute("UPDATE keys SET key = 'kept-' || holder WHERE holder != 'code'")
    room.connection.execute("VACUUM")
shutil.rmtree(kept / "data" / "cache", ignore_errors=True)
