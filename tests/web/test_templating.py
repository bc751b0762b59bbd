import pytest
from flask import render_template_string

from companion.play.messages import say, verbatim
from companion.table.keys import Role, Viewer
from companion.web.rendering.language import wording
from companion.web.rendering.screens import Screen


def test_a_template_prints_a_message_in_the_requests_language_and_as_text(room):
    with room.app.test_request_context(headers={"Accept-Language": "cs"}):
        printed = [
            render_template_string("{{ message }}", message=message, word=wording())
            for message in (say("disk.nearly-full", megabytes=3), verbatim("<b>"))
        ]
        assert printed == [wording()(say("disk.nearly-full", megabytes=3)), "&lt;b&gt;"]
    assert "Only" not in printed[0]


def test_a_view_is_given_only_as_its_own_type(room):
    room.race()
    screen = Screen(room.table.snapshot, Viewer(Role.TABLE))
    assert screen.view_as(type(screen.view)) is screen.view
    with pytest.raises(TypeError):
        screen.view_as(str)
