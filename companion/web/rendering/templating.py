"""Jinja, set up so that a step is drawn for every screen within a blink."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from gettext import NullTranslations
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from flask import Flask
from jinja2 import FileSystemBytecodeCache, StrictUndefined, TemplateError
from jinja2.bccache import Bucket
from markupsafe import Markup

from companion.table.folder import DataFolder
from companion.web.rendering import quick_jinja
from companion.web.rendering.wording import Wording


def set_up(app: Flask, folder: DataFolder) -> None:
    app.jinja_environment = quick_jinja.Environment
    # Jinja notices when a template has changed, but not when the way of compiling it has.
    compiler = crc32(version("jinja2").encode() + Path(quick_jinja.__file__).read_bytes() + Path(__file__).read_bytes())
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
        # All of them, so that no order of use has to be kept.
        "cache_size": -1,
        "bytecode_cache": _Compiled(str(compiled_in(folder)), f"{compiler:x}-%s"),
    }


def compiled_in(folder: DataFolder) -> Path:
    return folder.cache / "templates"


def compile_all(app: Flask, rest: Callable[[], bool]) -> None:
    """So that no tap waits for a template. It rests before each, and stops if `rest` says so."""
    for name in sorted(app.jinja_env.list_templates(), key=lambda name: not name.endswith(("table.html", "seat.html"))):
        if rest():
            return
        # The page that needs a faulty one will report it.
        with suppress(TemplateError):
            app.jinja_env.get_template(name)


def values_for(word: Wording) -> dict[str, object]:
    """What one rendering is given, beside its own values."""

    # Flask-Babel's own look up the request's language for every phrase.
    def pgettext(context: str | None, phrase: str, /, **values: object) -> Markup:
        translated = _translated(word.translations, context, phrase)
        return translated % values if "%" in translated else translated

    def gettext(phrase: str, /, **values: object) -> Markup:
        return pgettext(None, phrase, **values)

    def ngettext(one: str, many: str, number: int, /, **values: object) -> Markup:
        return Markup(word.translations.ngettext(one, many, number)) % {"num": number, **values}

    return {"word": word, "_": gettext, "ngettext": ngettext, "pgettext": pgettext, "imported": {}}


@lru_cache(maxsize=4096)
def _translated(translations: NullTranslations, context: str | None, phrase: str) -> Markup:
    return Markup(translations.pgettext(context, phrase) if context else translations.gettext(phrase))


class _Compiled(FileSystemBytecodeCache):
    """Compiled templates outlast a restart. Where the disk will not have them, they are compiled again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            # A damaged file can fail in any way that pickle can.
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
