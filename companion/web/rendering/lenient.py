"""Words for stored messages."""

from companion.play.messages import Message, say
from companion.web.rendering.wording import Wording


class _Lenient(Wording):
    """One line that is damaged, or from a newer release, must not hide the rest of a game."""

    def __call__(self, message: Message) -> str:
        try:
            return super().__call__(message)
        except (LookupError, ValueError, TypeError):
            return super().__call__(say("unworded"))


def lenient(strict: Wording) -> Wording:
    return _Lenient(strict.sentences, strict.translations, strict.names)
