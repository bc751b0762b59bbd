import re
from gettext import GNUTranslations
from html.parser import HTMLParser
from io import BytesIO

import pytest
from jinja2 import Environment

from companion.play.messages import say
from companion.web.rendering.wording import Wording
from scripts import translate

pytestmark = pytest.mark.slow

LANGUAGES = ["cs", "ja"]
SPOKEN_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "data-confirm", "data-yes")
# Proper names, and the attributes that a macro writes for its caller's tag.
NAMES = r"""Table Companion|CSV|JSON|\b[IVX]+\b|[\w-]+=("[^"]*"|'[^']*')|\bdata-[\w-]+|/[\w/?=]+|\bdisabled\b"""


@pytest.fixture(scope="module")
def source():
    return translate.extracted()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_and_compiled(source, language):
    """`scripts/translate.py` mends the catalogue, and lists what is left to do."""
    catalogue = translate.read(language)
    stored = GNUTranslations(BytesIO(translate.po_file(language).with_suffix(".mo").read_bytes()))
    assert stored._catalog == GNUTranslations(BytesIO(translate.compiled(catalogue)))._catalog
    catalogue.update(source, no_fuzzy_matching=True)
    assert translate.faults(catalogue) == []
    assert list(catalogue.obsolete) == []


def test_every_sentence_reaches_the_translators(room, source):
    assert [sentence for sentence in room.app.config["SENTENCES"].values() if sentence not in source] == []


class Spoken(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.texts = []
        self.feed("".join(text if kind == "data" else " " for _, kind, text in Environment().lex(template)))

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.texts += [value for name, value in attrs if name in SPOKEN_ATTRIBUTES and value]

    @property
    def words(self):
        return re.findall(r"[A-Za-z]{2,}", re.sub(NAMES, "", " ".join(self.texts)))


def test_no_template_has_words_of_its_own():
    assert Spoken("<p title='Close'>{{ _('Round') }} over</p>").words == ["Close", "over"]
    templates = sorted(translate.SOURCE.rglob("*.html"))
    assert {path.name: words for path in templates if (words := Spoken(path.read_text()).words)} == {}


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "cs-CZ,cs;q=0.9,en;q=0.8"}, "cs"),
        ({"Accept-Language": "ja-JP,en;q=0.5"}, "ja"),
        ({"Accept-Language": "de,cs;q=0.3,ja;q=0"}, "cs"),
        ({"Accept-Language": "cs", "Cookie": "companion_language=ja"}, "ja"),
        ({"Accept-Language": "cs", "Cookie": "companion_language=../x"}, "cs"),
    ],
)
def test_each_browser_has_its_own_language(room, headers, language):
    page = room.app.test_client(use_cookies=False).get("/", headers=headers).text
    assert f'<html lang="{language}"' in page


def test_czech_has_three_plural_forms(room):
    with translate.po_file("cs").with_suffix(".mo").open("rb") as file:
        word = Wording(room.app.config["SENTENCES"], GNUTranslations(file))
    forms = [re.sub(r"\d+", "", word(say("backup.games", n=n))) for n in (1, 2, 4, 5, 22, 0)]
    assert [forms.index(form) for form in forms] == [0, 1, 1, 3, 3, 3]
