"""Bring each language's catalogue up to date with the source, compile it, and list what is still to translate.

Run it as `.venv/bin/python scripts/translate.py [LANGUAGE...]`. A language that has no catalogue yet gets one.
"""

import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "companion"
TRANSLATIONS = SOURCE / "web" / "rendering" / "translations"
KINDS = [("**.py", "python"), ("**.html", "jinja2")]
KEYWORDS = {**DEFAULT_KEYWORDS, "text": None, "counted": (1, 2)}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{[^}]*\}|%")
COUNTS = {"{n}", "%(num)d"}


def languages() -> list[str]:
    return sorted(path.parts[-3] for path in TRANSLATIONS.glob("*/LC_MESSAGES/messages.po"))


def po_file(language: str) -> Path:
    return TRANSLATIONS / language / "LC_MESSAGES" / "messages.po"


def extracted() -> Catalog:
    found = Catalog()
    for file, _line, message, _comments, context in extract_from_dir(SOURCE, KINDS, {"**": {"silent": "no"}}, KEYWORDS):
        found.add(message, locations=[(file, 0)], context=context)
    return found


def read(language: str) -> Catalog:
    if not po_file(language).exists():
        return Catalog(language, project="Table Companion", header_comment="", fuzzy=False)
    with po_file(language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def fault(message: Message, forms: int) -> str | None:
    english = message.id[-1] if message.pluralizable else message.id
    translations = message.string if message.pluralizable else (message.string,)
    if message.fuzzy or not all(translations):
        return "untranslated"
    if message.pluralizable and len(translations) != forms:
        return f"needs {forms} forms"
    wanted = set(PLACEHOLDER.findall(english))
    # A form that stands for one number alone may spell it out.
    optional = COUNTS if message.pluralizable and forms > 1 else set()
    for translation in translations:
        used = set(PLACEHOLDER.findall(translation))
        if used - wanted - (COUNTS & {"{n}" if "{" in english else "%(num)d"}) or wanted - used - optional:
            return "has other placeholders than the English"
    return None


def faults(catalogue: Catalog) -> list[str]:
    return [
        f"{why}: {message.id!r}"
        for message in catalogue
        if message.id and (why := fault(message, catalogue.num_plurals))
    ]


def update(language: str, source: Catalog) -> Catalog:
    catalogue = read(language)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    po_file(language).parent.mkdir(parents=True, exist_ok=True)
    with po_file(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    po_file(language).with_suffix(".mo").write_bytes(compiled(read(language)))
    return catalogue


if __name__ == "__main__":
    source = extracted()
    found = [
        f"{language} {line}" for language in sys.argv[1:] or languages() for line in faults(update(language, source))
    ]
    sys.exit("\n".join(found) or None)
