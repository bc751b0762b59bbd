"""The drivers and the recogniser raise message keys, which only the web layer can put into words."""

import ast

from companion.cli.english import english
from companion.play.messages import say
from tests.server import ROOT

ERRORS = {"NotAPicture", "TooLarge", "RecogniserFailed", "GalleryError", "GalleryUnwritable", "CameraFailed"}
ERRORS |= {"OutOfMemory", "CameraError", "WiringError"}
# What the wiring file's reader adds to each mistake.
PLACE = ("path", "line", "section", "name")


def raised():
    for path in (*ROOT.glob("vision/*.py"), *ROOT.glob("hardware/*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Constant):
                name = ast.unparse(call.func)
                if name in ERRORS or name == "self._fail":
                    yield call.args[0].value, [*(fact.arg for fact in call.keywords), *PLACE * (name not in ERRORS)]


def test_every_error_has_a_sentence_that_its_facts_can_fill():
    sentences = [english(say(key, **dict.fromkeys(facts, 2))) for key, facts in raised()]
    assert len(sentences) > 40
    assert all(sentence.endswith(".") for sentence in sentences)
