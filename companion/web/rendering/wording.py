"""Puts the rules' messages into words, in the language of one request."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from gettext import NullTranslations

from companion.play.messages import Argument, Message, Sentence

# Unicode's embeddings, overrides and isolates. One that is left open turns the rest of a sentence round.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def isolated(name: str) -> str:
    """A name that cannot change the order of the words and numbers around it."""
    name = name.translate(_DIRECTION_CONTROLS)
    from_the_right = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if from_the_right else name


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.repr) if is_dataclass(kind) else ()


@dataclass(frozen=True, slots=True)
class Wording:
    sentences: Mapping[str, Sentence]
    translations: NullTranslations
    names: Sequence[str] = ()

    def __call__(self, message: Message) -> str:
        key, args = message.key, message.args
        if key == "player":
            return isolated(self.names[int(str(args["seat"]))])
        if key == "verbatim":
            return str(args["text"])
        if key == "clauses" and isinstance(parts := args["parts"], tuple):
            return " · ".join([str(self._argument(part)) for part in parts])
        sentence = self.sentences[key]
        if isinstance(sentence, str):
            pattern = self.translations.gettext(sentence)
        else:
            pattern = self.translations.ngettext(*sentence, abs(int(str(args["n"]))))
        return pattern.format_map({name: self._argument(value) for name, value in args.items()})

    def json(self, value: object) -> str:
        """A view as JSON, with its messages worded."""
        return json.dumps(value, default=self._for_json, check_circular=False)

    def plain(self, value: object) -> object:
        return json.loads(self.json(value))

    def _for_json(self, value: object) -> object:
        if type(value) is Message:
            return self(value)
        if names := _field_names(type(value)):  # type: ignore[arg-type]
            return {name: getattr(value, name) for name in names}
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError(f"A view cannot hold a {type(value).__name__}.")

    def _argument(self, value: Argument) -> str | int:
        if isinstance(value, Message):
            return self(value)
        if not isinstance(value, tuple):
            return value
        *others, last = [str(self._argument(item)) for item in value] or [""]
        if not others:
            return last
        return self(Message("and", {"others": self(Message("comma")).join(others), "last": last}))
