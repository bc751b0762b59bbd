from contextlib import closing

import pytest
from flask.templating import Environment
from jinja2 import pass_context

from companion.play.messages import Message
from companion.web.rendering import templating
from tests.room import FakeClock, Room
from tests.web import browsing
from tests.web.test_names import AWKWARD


@pass_context
def worded(context, value):
    return context["word"](value) if isinstance(value, Message) else value


def test_the_short_cuts_print_what_plain_jinja_prints(room, monkeypatch):
    browsing.race(room, AWKWARD[:2])
    room.answer("action", "develop", "settle")
    key = room.claim(0)
    quick, ours = room.request("/seat", key=key).text, room.app.jinja_env
    options = {**room.app.jinja_options, "bytecode_cache": None}
    plain = Environment(room.app, **options, autoescape=True, finalize=worded, extensions=["jinja2.ext.i18n"])
    plain.globals, plain.filters, plain.newstyle_gettext = ours.globals, ours.filters, True
    monkeypatch.setattr(room.app, "jinja_env", plain)
    monkeypatch.setattr(templating, "values_for", lambda word: {"word": word})
    assert room.request("/seat", key=key).text == quick


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:20], lambda data: data[:-50]])
def test_a_damaged_compiled_template_is_compiled_again(tmp_path, monkeypatch, spoil):
    monkeypatch.setattr(templating, "compiled_in", lambda _folder: tmp_path / "compiled")

    def page():
        with closing(Room(tmp_path / "data", FakeClock())) as room:
            return room.request("/", key="wrong").text

    first, files = page(), list((tmp_path / "compiled").iterdir())
    for file in files:
        file.write_bytes(spoil(file.read_bytes()))
    assert files
    assert page() == first


def test_pages_need_no_disk(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setattr(templating, "compiled_in", lambda _folder: tmp_path / "file" / "compiled")
    with closing(Room(tmp_path / "data", FakeClock())) as room:
        assert "Type this table’s code" in room.request("/", key="wrong").text
