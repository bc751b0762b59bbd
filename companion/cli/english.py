"""What a terminal is told: the pages' own sentences, untranslated."""

from collections.abc import Sequence
from functools import cache
from gettext import NullTranslations

from companion.cli.games import GAMES
from companion.devices.faults import explained
from companion.play.messages import Message, Sentence
from companion.web.rendering.sentences import book
from companion.web.rendering.wording import Wording
from hardware.errors import HardwareError
from vision.errors import VisionError

_UNTRANSLATED = NullTranslations()


@cache
def _sentences() -> dict[str, Sentence]:
    return book.with_games(game.sentences for game in GAMES)


def wording(names: Sequence[str] = ()) -> Wording:
    return Wording(_sentences(), _UNTRANSLATED, names)


def english(said: Message | HardwareError | VisionError) -> str:
    return wording()(said if isinstance(said, Message) else explained(said))
