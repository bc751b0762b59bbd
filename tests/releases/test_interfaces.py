"""The Python names that a release offered still take the same arguments."""

import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.releases import signatures

RECORDED = sorted(Path(__file__).parent.glob("*/signatures.json"))


def keeps(released, today):
    """Whether every call that fitted still fits, and means the same. New parameters need a default."""
    then, now = ([each.split(" ", 2) for each in parameters] for parameters in (released, today))
    by_position = [name for name, kind, *_ in then if kind.startswith("positional")]
    found = {name: rest for name, *rest in now}
    return (
        [name for name, kind, *_ in now if kind.startswith("positional")][: len(by_position)] == by_position
        and all(name in found and found[name][0] in (kind, "positional_or_keyword") for name, kind, *_ in then)
        and all(found[name][1:] == default for name, _, *default in then if default)
        and all(default or kind.startswith("var") or name in [each[0] for each in then] for name, kind, *default in now)
    )


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.parent.name)
def test_released_names_keep_their_signatures(file):
    broken = []
    for name, released in json.loads(file.read_text()).items():
        try:
            today = signatures.parameters(resolve_name(name))
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
        else:
            if not keeps(released, today):
                broken.append(f"{name} took {released}, and now takes {today}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("today", "kept"),
    [
        (["a positional_or_keyword", "b keyword_only 1", "c keyword_only None"], True),
        (["a positional_or_keyword 0", "b positional_or_keyword 1"], True),
        (["a positional_or_keyword", "b keyword_only 1", "c keyword_only"], False),
        (["a positional_or_keyword", "b keyword_only 2"], False),
        (["a keyword_only", "b keyword_only 1"], False),
        (["z positional_or_keyword", "b keyword_only 1"], False),
        (["a positional_or_keyword"], False),
    ],
)
def test_a_signature_may_only_grow(today, kept):
    assert keeps(["a positional_or_keyword", "b keyword_only 1"], today) == kept
