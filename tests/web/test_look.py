"""Every scene fits every screen, can be read, keeps clear of a notch and a home indicator, and passes axe.

The scenes take the languages, the sizes and axe in turn. LOOK=all gives each all of them.
LOOK_PICTURES=FOLDER saves what was seen.
"""

import os
from pathlib import Path

import pytest

from tests.server import PHONE, TABLET
from tests.web.onlooker import PEEPHOLE, SIDEWAYS, Onlooker, last_moment, served
from tests.web.scenes import TOUR, Scene, room_for

EVERYTHING = os.environ.get("LOOK") == "all"
PICTURES = os.environ.get("LOOK_PICTURES")
LANGUAGES = ("en", "cs", "ja")
SMALL_TABLET = (1024, 768)
SIZES = (PHONE, SMALL_TABLET, (1920, 1080), TABLET)


def sizes_of(scene, turn):
    if scene.path == "/display":
        return [(1920, 1080)]
    if EVERYTHING:
        return SIZES
    if scene.path == "/seat":
        return [PHONE]
    # The small tablet is where a table's page is tightest.
    others = [size for size in SIZES if size != SMALL_TABLET]
    return [(PHONE, TABLET)[turn % 2]] if scene.sheet else [SMALL_TABLET, others[turn // 3 % 3]]


def faults_in(scene, onlooker, language, turn):
    onlooker.show(scene, language)
    sizes = sizes_of(scene, turn)
    if EVERYTHING or turn % 4 == 2:
        onlooker.resize(SIDEWAYS)
        yield from (f"{scene.name}-{language}-sideways: {fault}" for fault in onlooker.out_of_reach())
    for size in sizes:
        where = f"{scene.name}-{language}-{size[0]}"
        onlooker.resize(size)
        faults = onlooker.misfits() + onlooker.out_of_reach() + onlooker.illegible()
        if PICTURES:
            onlooker.picture(Path(PICTURES) / f"{where}.png", whole=not scene.sheet)
        if size == sizes[-1] and (language == "en" if EVERYTHING else turn % 4 == 0):
            faults += onlooker.barriers()
        yield from (f"{where}: {fault}" for fault in faults)


@pytest.mark.usefixtures("fonts")
@pytest.mark.parametrize("part", TOUR)
def test_every_scene_fits_and_passes_axe(part, tmp_path, open_page):
    faults = []
    with room_for(part, tmp_path) as room, served(room) as url:
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg", PEEPHOLE))
        for turn, scene in enumerate(part(room)):
            for language in LANGUAGES if EVERYTHING else [LANGUAGES[turn % 3]]:
                faults += faults_in(scene, onlooker, language, turn)
        onlooker.page.close()
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_the_tour_renders_every_template(tmp_path):
    rendered = set()
    for part in TOUR:
        with room_for(part, tmp_path / part.__name__) as room:
            for scene in part(room):
                room.request(scene.sheet or scene.path, key=scene.key, headers={"Accept": "text/html"})
                if scene.moment:
                    last_moment(room, scene.key, kind=scene.moment)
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
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg", PEEPHOLE))
        for spoil, fault in SPOILT.items():
            onlooker.show(Scene("history", "/history"), "en")
            onlooker.page.evaluate(f"() => {{ const heading = document.querySelector('h1'); {spoil} }}")
            onlooker.resize(PHONE)
            found = onlooker.barriers() if fault.startswith("axe") else onlooker.misfits() + onlooker.out_of_reach()
            assert fault in "\n".join(found)


CUT = "overflow: hidden; white-space: nowrap; text-overflow: ellipsis; display: block; width: "
CLAMPED = "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden; width: 3em"
LONG = "Maximiliana Wolkenstein"
SPECIMENS = {
    f"<bdi style='{CUT}2em'>Barbora</bdi>": "“Barbora” ends in an ellipsis",
    f"<bdi style='{CUT}5.5em'>Christabella</bdi>": "“Christabella” ends in an ellipsis",
    f"<bdi style='{CUT}3em'>{LONG}</bdi>": f"“{LONG}” ends in an ellipsis",
    f"<bdi style='{CUT}8em'>{LONG}</bdi>": None,
    f"<b style='{CUT}8em'>Consume, and twice the VP</b>": "“Consume, and twice the VP” ends in an ellipsis",
    f"<p style='{CLAMPED}'>Place a card</p>": "“Place a card” ends in an ellipsis",
    "<p>Trade</p><p style='margin-top: -1em'>Produce</p>": "“Trade” overlaps “Produce”",
    "<b>Trade</b><b style='margin-left: -.3em'>Produce</b>": "“Trade” overlaps “Produce”",
    "<svg><text y='20'>12</text><text x='5' y='22'>13</text></svg>": "“12” overlaps “13”",
    "<div style='height: 1.3em; overflow: auto'><p>Seen</p><p>Scrolled away</p></div><p>Below</p>": None,
    "<p style='font-size: 15px'>Chips</p>": "“Chips” is 15.0 px, under 16",
    "<p style='transform: scale(.5)'>Chips</p>": "“Chips” is 8.0 px, under 16",
    "<input value='7' style='font-size: 12px'>": "“7” is 12.0 px, under 16",
    "<svg width='50' viewBox='0 0 100 100'><text y='50' font-size='20'>9</text></svg>": "“9” is 10.0 px, under 16",
    "<p class='for-display' style='font-size: 27px'>Settle</p>": "“Settle” is 27.0 px, under 28",
    "<p class='for-display'>Settle</p>": None,
}
# The pages' policy forbids a style attribute in markup, but not a style that a script sets.
SHOW = """html => {
  const main = document.getElementById("main");
  main.innerHTML = html.replaceAll("style=", "data-style=");
  main.style.fontSize = "16px";
  main.querySelectorAll("[data-style]").forEach((element) => (element.style.cssText = element.dataset.style));
}"""


@pytest.mark.usefixtures("fonts")
def test_what_cannot_be_read_is_found_and_nothing_else(room, open_page):
    with served(room) as url:
        onlooker = Onlooker(room, url, open_page(f"{url}/static/icon.svg", PEEPHOLE))
        onlooker.show(Scene("history", "/history"), "en")
        onlooker.resize((1920, 1080))
        for html, fault in SPECIMENS.items():
            onlooker.page.evaluate(SHOW, html)
            assert onlooker.illegible() == ([fault] if fault else []), html
