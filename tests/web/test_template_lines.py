from scripts.translate import SOURCE

LONGEST = 120


def test_no_template_line_is_over_120_characters():
    templates = sorted(SOURCE.rglob("*.html"))
    assert templates
    assert [
        f"{path.relative_to(SOURCE)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(line) > LONGEST
    ] == []
