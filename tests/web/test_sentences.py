import re
from gettext import NullTranslations

from companion.games.race.cards import texts
from companion.games.race.cards.catalogue import base_game
from companion.play.messages import player, players, say
from companion.web.rendering.wording import Wording
from tests.server import ROOT

KEY = re.compile(r'\b(?:say|drawn|BadInput|Outdated|NotAllowed|NoKey|TooMany|Unavailable|NoSuchGame)\(\s*"([^"]+)"')


def test_every_message_in_the_source_has_a_sentence(room):
    used = {key for path in (ROOT / "companion").rglob("*.py") for key in KEY.findall(path.read_text())}
    assert len(used) > 100
    assert used - room.app.config["SENTENCES"].keys() == {"player", "verbatim", "clauses"}


def test_every_race_card_can_be_described(room):
    word = Wording(room.app.config["SENTENCES"], NullTranslations())
    told = {
        card.id: [word(texts.describe_card(card)), *(word(power.describe()) for power in card.powers)]
        for card in base_game(2).values()
    }
    assert told["old-earth"] == [
        "World, cost 3 · 2 VP",
        "A good (any kind) sells for 1 more",
        "A good (any kind) gives 1 VP, up to 2 times",
    ]


def test_sentences_go_through_the_translations_and_names_do_not(room):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.replace("and", "AND")

    word = Wording(room.app.config["SENTENCES"], Shouting(), ["Sandy", "{Bo}", "Cy"])
    assert word(say("race.end.tableau", n=3, players=players(range(3)))).startswith("Sandy, {Bo} AND Cy have")
    assert word(player(1)) == "{Bo}"
