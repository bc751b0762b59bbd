"""What Safari 12.0 cannot read stays out of the pages. One such token would cost it a whole script or rule."""

import re

import pytest

from scripts.translate import SOURCE

TOO_NEW = {
    ".js": {
        r"\?\.(?!\d)": "a?.b",
        r"\?\?|\|\|=|&&=": "a ??= b",
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\bthis\.#|\bstatic \w+ ?=|\bclass\b[^{\n]*\{\s*\w+ ?[=;]": "class A { b = 1 }",
        r"\b\d+(_\d|n\b)": "1_000",
        r"\.(at|replaceAll|replaceChildren|matchAll|findLast|fromEntries|allSettled|toSorted|hasOwn)\(": "a.at(-1)",
        r"\.(requestSubmit|showModal|checkVisibility|getAnimations|animate|randomUUID)\(": "a.showModal()",
        r"\b(globalThis|structuredClone|queueMicrotask|(Resize|Intersection)Observer|BroadcastChannel)\b": "globalThis",
        r"[\"']pointer(down|up|move)": 'on("pointerdown")',
    },
    ".css": {
        r"(?<![\w-])((row-|column-)?gap|inset|aspect-ratio|translate|rotate|scale|accent-color):": "a { gap: 0 }",
        r"(margin|padding|inset|border)-(inline|block)": "a { margin-inline: 0 }",
        r":(is|where|has)\(|:not\([^)]*[ ,>]": "a:not(b, c) {}",
        r",[^{}]*:focus-visible[^{}]*\{|:focus-visible[^{}]*,": "a, b:focus-visible {}",
        r"\b(clamp|color-mix|oklch)\(|\d[dsl]v[hw]\b|\banywhere\b|overflow: clip": "a { height: 100dvh }",
        r"@(container|layer)|&|@media[^{]*[<>]": "@media (width < 9px) {}",
    },
    ".html": {r"<use\b[^>]* href=": '<use href="#a"/>', r"<dialog|\bpopover\b|type=\"module\"": "<dialog>"},
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_newer_than_safari_12(suffix):
    texts = {path: path.read_text() for path in SOURCE.rglob(f"*{suffix}")}
    assert texts
    for pattern, example in TOO_NEW[suffix].items():
        assert re.search(pattern, example)
        found = {name: re.search(pattern, re.sub(r"(?m)/\*.*?\*/|^ *//.*", "", text)) for name, text in texts.items()}
        assert {name: match[0] for name, match in found.items() if match} == {}
