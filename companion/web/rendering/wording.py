"""Puts the rules' messages into words, in the language of one request."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Any

from companion.play.messages import Argument, Message, Sentence

# Unicode's embeddings, overrides and isolates. One that is left open turns the rest of a sentence round.
_STEERING = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_COMPOUND = (Message, tuple)


@lru_cache(maxsize=256)
def isolated(name: str) -> str:
    """A name that cannot change the order of the words and numbers around it."""
    name = name.translate(_STEERING)
    from_the_right = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if from_the_right else name


@lru_cache(maxsize=4096)
def _pattern(translations: NullTranslations, sentence: Sentence, n: int) -> str:
    return translations.gettext(sentence) if isinstance(sentence, str) else translations.ngettext(*sentence, n)


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()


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
        pattern = _pattern(self.translations, sentence, 1 if isinstance(sentence, str) else abs(int(str(args["n"]))))
        for value in args.values():
            if isinstance(value, _COMPOUND):
                return pattern.format_map({name: self._argument(value) for name, value in args.items()})
        return pattern.format_map(args)

    def json(self, value: object) -> str:
        """A view as JSON, with its messages worded."""
        return json.dumps(value, default=self._for_json, check_circular=False)

    def plain(self, value: object) -> object:
        return json.loads(self.json(value))

    def _for_json(self, value: Any) -> object:
        if type(value) is Message:
            return self(value)
        if names := _field_names(type(value)):  # type: ignore[arg-type]
            return {name: getattr(value, name) for name in names}
        if isinstance(value, Enum):
            return value.value
        return dict(value)

    def _argument(self, value: Argument) -> str | int:
        if isinstance(value, Message):
            return self(value)
        if not isinstance(value, tuple):
            return value
        *others, last = [str(self._argument(item)) for item in value] or [""]
        if not others:
            return last
        return self(Message("and", {"others": self(Message("comma")).join(others), "last": last}))
