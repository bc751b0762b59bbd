"""No body makes the API fail, hang, or leave a game that cannot be shown."""

import json
import signal
import sys
import types
import typing
from contextlib import closing, contextmanager
from enum import Enum
from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from companion.games.race.rules import corrections, entering
from companion.play import bots
from companion.table.keys import TABLE
from companion.web.pages import history
from companion.web.serving import bodies
from tests.room import FakeClock, Room
from tests.verbs import fresh
from tests.web import browsing
from tests.web.cosmic_verbs import NAMES

pytestmark = pytest.mark.slow

GAMES = (
    ("race", 2, {"advanced": True}),
    ("race", 3, {}),
    ("race", 3, {"depth": "reveal"}),
    ("race", 2, {"depth": "score"}),
    ("cosmic", 4, {"aliens": ["citadel", "miser", "reincarnator", "warrior"]}),
    ("cosmic", 3, {"depth": "light"}),
)
SHAPES = {
    "/api/games": bodies.NewGame,
    "/api/answers": bodies.Answer,
    "/api/next": bodies.Next,
    "/api/undo": bodies.Rewind,
    "/api/redo": bodies.Rewind,
    "/api/clock": bodies.Pause,
    "/api/seats/0/claim": bodies.Body,
    "/entering": bodies.Entry,
    "/seats/0/dismiss": bodies.Dismissal,
    "/games/{game_id}/end": history.End,
    "/players/rename": history.Renaming,
}
PLACES = ("gate", "warp", "removed", "beside", "returning", "red1", "red2", "blue2", "green1")
WORDS = {
    "card": ("old-earth", "Gem World", "new-sparta", "galactic-federation", "alien-researchers"),
    "cards": ("Gem World, Old Earth", "new sparta; 2 contact specialist", "gem-world"),
    "alien": ("virus", "citadel", "reincarnator", "miser", "zombie"),
    "choice": ("develop", "none", "attack:4"),
    **dict.fromkeys(("source", "to", "planet"), PLACES),
    **dict.fromkeys(("old", "new"), NAMES[:4]),
}
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from([2**63, -(10**30), "x" * 5000]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
PATIENCE_SECONDS = 60


@cache
def shapes_in(package, field):
    """The classes with this field, so that a new correction or option is tried without being listed here."""
    modules = [module for name, module in sorted(sys.modules.items()) if name.rpartition(".")[0] == package]
    return [
        shape
        for module in modules
        for name, shape in vars(module).items()
        if isinstance(shape, type) and shape.__module__ == module.__name__
        if (module.__name__.endswith("corrections") if field == "kind" else name == "Options")
        if field is None or field in fields_of(shape)
    ]


@cache
def fields_of(shape):
    names = getattr(shape, "model_fields", None) or getattr(shape, "__dataclass_fields__", {})
    return {name: hint for name, hint in typing.get_type_hints(shape).items() if name in names} if names else {}


def plausible(hint, dice, words):
    """A value of the right type, made of small numbers and the game's own words, which gets past the first checks."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return dice.choice(arguments)
    if origin in (typing.Union, types.UnionType):
        return plausible(dice.choice(arguments), dice, words)
    if origin in (list, tuple):
        return [plausible(arguments[0], dice, words) for _ in range(dice.choice([0, 1, 2, 3, 4]))]
    if origin is dict:
        return {dice.choice(words): plausible(arguments[1], dice, words) for _ in range(dice.randrange(3))}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return dice.choice(list(hint)).value
    if isinstance(hint, type) and (fields := fields_of(hint)):
        return {
            name: plausible(inner, dice, WORDS.get(name, words))
            for name, inner in fields.items()
            if dice.random() < 0.97
        }
    simple = {int: [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 7, 20, 200, -1], bool: [False, True], types.NoneType: [None]}
    return dice.choice(simple.get(hint) or words)


def parts_of(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value, *(part for item in inner for part in parts_of(item))]


def corrections_for(state, package):
    if state["game"] != "race":
        return shapes_in(package, "kind")
    union, _ = typing.get_args((corrections if state["view"]["depth"] == "full" else entering).Corrections)
    return typing.get_args(union)


def command(state, package, dice):
    parts = parts_of(state)
    words = sorted({part for part in parts if isinstance(part, str) and " " not in part})
    path = dice.choice([*SHAPES, *["/api/corrections"] * 15, *["/api/answers"] * 4])
    body = plausible(SHAPES.get(path) or dice.choice(corrections_for(state, package)), dice, words)
    body = body if isinstance(body, dict) else {}
    answered = [part for part in parts if isinstance(part, dict) and "choice" in part]
    if path == "/api/games":
        options = plausible(dice.choice(shapes_in(package, None)), dice, words)
        body = {"game": state["game"], "players": NAMES[: dice.randrange(9)], "options": options}
    elif state["prompts"] and path in ("/api/answers", "/api/next"):
        prompt = dice.choice([prompt for prompt in state["prompts"] if prompt["required"]] * 3 + state["prompts"])
        choice = dice.choice(prompt["options"])["id"]
        body = {"prompt": prompt["id"], "choice": choice, "answers": {prompt["id"]: choice}}
    elif "revision" in body:
        body["revision"] = state["revision"]
    elif body.get("kind") == "change" and answered:
        old = dice.choice(answered)
        known = {"question": old.get("key"), "move": old.get("move"), "choice": dice.choice(answered)["choice"]}
        body |= {name: value for name, value in known.items() if name in body}
    return path, body | fresh()


def spoilt(body, junk, dice):
    """With one value replaced, however deep it lies."""
    if not body or not isinstance(body, dict | list) or dice.random() < 0.1:
        return junk
    at = dice.choice(list(body) if isinstance(body, dict) else range(len(body)))
    body[at] = spoilt(body[at], junk, dice)
    return body


@contextmanager
def patience():
    def give_up(*_signal):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(PATIENCE_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("data"), FakeClock())) as opened:
        yield opened


def play_a_while(room, dice):
    """It gives the package of that game's rules."""
    game, seats, options = dice.choice(GAMES)
    room.new_game(NAMES[:seats], game, **options)
    for _ in range(dice.randrange(25)):
        running = room.table.snapshot.running_game
        if not running.result:
            prompt, option = bots.choose(list(running.asked.values()), dice)
            room.table.answer(TABLE, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
    return f"companion.games.{game}.rules"


# An example is a game and ten bodies. A failure names its body, and shrinking a seed would only take minutes.
@settings(max_examples=settings().max_examples // 10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 2**32), junk=st.lists(JUNK, min_size=10, max_size=10))
def test_fuzz_every_body(room, seed, junk):
    # Hypothesis often keeps the seed and varies the rest.
    dice = Random(ascii((seed, junk)))
    with patience():
        package = play_a_while(room, dice)
        state = room.state()
        for rubbish in junk:
            path, body = command(state, package, dice)
            data = json.dumps(spoilt(body, rubbish, dice) if dice.random() < 0.3 else body)
            before = room.table.snapshot
            response = room.request(path.format(game_id=before.running_game.record.id), data=data)
            if response.status_code >= 300:
                assert (response.status_code in (400, 403, 404, 409), list(response.json)) == (True, ["error"]), data
                assert room.table.snapshot is before, data
                continue
            state = room.state()
            assert state["finished"] or any(prompt["required"] for prompt in state["prompts"]), data
            assert browsing.fetch(room, "/live", room.key)[1].startswith(b"data: "), data
            if path.endswith("/end") and dice.random() < 0.8:
                state = room.undo()
        assert room.request("/seat", key=room.claim(0)).status_code == 200
