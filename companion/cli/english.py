"""What a terminal is told: the pages' own sentences, untranslated."""

from collections.abc import Sequence
from gettext import NullTranslations

from companion.cli.games import GAMES
from companion.devices.faults import explained
from companion.play.messages import Message
from companion.web.rendering.sentences import book
from companion.web.rendering.wording import Wording
from hardware.errors import HardwareError
from vision.errors import VisionError


def wording(names: Sequence[str] = ()) -> Wording:
    return Wording(book.with_games(game.sentences for game in GAMES), NullTranslations(), names)


def english(said: Message | HardwareError | VisionError) -> str:
    return wording()(said if isinstance(said, Message) else explained(said))
