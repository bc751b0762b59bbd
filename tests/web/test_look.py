"""Every scene fits every screen, keeps clear of a notch and a home indicator, and passes axe.

The scenes take the languages in turn, and sheets come in two sizes. LOOK=all shows each in every language and size.
LOOK_PICTURES=FOLDER saves what was seen.
"""

import os
import subprocess
from contextlib import closing
from itertools import cycle
from pathlib import Path

import pytest

from tests.conftest import unavailable
from tests.devices.bench import Bench
from tests.room import FakeClock, Room
from tests.server import PHONE, TABLET
from tests.web.onlooker import SIDEWAYS, Onlooker, last_moment, served
from tests.web.scenes import TOUR, Scene, equipment

EVERYTHING = os.environ.get("LOOK") == "all"
PICTURES = os.environ.get("LOOK_PICTURES")
LANGUAGES = ("en", "cs", "ja")
SIZES = (PHONE, (1024, 768), (1920, 1080), TABLET)
FONTS = {"Inter": "fonts-inter", "Noto Sans CJK JP": "fonts-noto-cjk"}


def room_for(part, folder):
    if part is equipment:
        return closing(Bench(folder, FakeClock(), may_shut_down=True))
    return closing(Room(folder, FakeClock()))


@pytest.fixture(scope="module")
def fonts(chromium):
    """Whether a text fits depends on them."""
    for family, package in FONTS.items():
        if subprocess.run(["fc-list", "--quiet", family], check=False).returncode:
            unavailable(f"{package} is not installed")


def usual_sizes(scene):
    if scene.path == "/seat":
        return [PHONE]
    if scene.path == "/display":
        return [(1920, 1080)]
    return [PHONE, TABLET] if scene.sheet else SIZES


def faults_in(scene, onlooker, language):
    onlooker.show(scene, language)
    sizes = SIZES if EVERYTHING and scene.path != "/display" else usual_sizes(scene)
    onlooker.resize(SIDEWAYS)
    yield from (f"{scene.name}-{language}-sideways: {fault}" for fault in onlooker.out_of_reach())
    for size in sizes:
        where = f"{scene.name}-{language}-{size[0]}"
        onlooker.resize(size)
        faults = onlooker.misfits() + onlooker.out_of_reach()
        if PICTURES:
            onlooker.page.screenshot(path=Path(PICTURES) / f"{where}.png", full_page=not scene.sheet)
        if EVERYTHING or size == sizes[-1]:
            faults += onlooker.barriers()
        yield from (f"{where}: {fault}" for fault in faults)


@pytest.mark.usefixtures("fonts")
@pytest.mark.parametrize("part", TOUR)
def test_every_scene_fits_and_passes_axe(part, tmp_path, open_page):
    faults = []
    with room_for(part, tmp_path) as room, served(room) as url:
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg"))
        for scene, in_turn in zip(part(room), cycle(LANGUAGES)):
            for language in LANGUAGES if EVERYTHING else [in_turn]:
                faults += faults_in(scene, onlooker, language)
        onlooker.page.close()
    assert not faults, "\n".join(faults)


def test_the_tour_renders_every_template(tmp_path):
    rendered = set()
    for part in TOUR:
        with room_for(part, tmp_path / part.__name__) as room:
            for scene in part(room):
                room.request(scene.sheet or scene.path, key=scene.key, headers={"Accept": "text/html"})
                if scene.moment:
                    last_moment(room, scene.key)
                if scene.polls:
                    room.request(scene.polls[0], {})
            rendered |= {template.name for template in room.app.jinja_env.cache.values()}
    assert set(room.app.jinja_env.list_templates()) - rendered == set()


SPOILT = {
    "heading.style.width = '200vw'": "the page scrolls sideways",
    "heading.parentElement.style.overflow = 'auto'; heading.style.width = '200vw'": "div scrolls sideways",
    "heading.style.cssText = 'width: 2em; overflow: hidden; text-overflow: ellipsis'": "“History” is cut by h1",
    "heading.style.cssText = 'height: .4em; overflow: hidden'": "“History” is cut by h1",
    "heading.style.width = '1em'": "“History” is cut by h1",
    "document.body.style.borderTop = 0; heading.innerHTML = '<a href>Back</a>'": "“Back” is under the top edge",
    "document.body.removeAttribute('style'); toast.style.cssText = 'top: auto; bottom: 0'": "under the bottom edge",
    "heading.style.color = '#223'": "axe: color-contrast",
    "heading.append(document.createElement('button'))": "axe: button-name",
}


def test_each_check_finds_its_fault(room, open_page):
    with served(room) as url:
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg"))
        for spoil, fault in SPOILT.items():
            onlooker.show(Scene("history", "/history"), "en")
            onlooker.page.evaluate(f"() => {{ const heading = document.querySelector('h1'); {spoil} }}")
            onlooker.resize(PHONE)
            found = onlooker.barriers() if fault.startswith("axe") else onlooker.misfits() + onlooker.out_of_reach()
            assert fault in "\n".join(found)
