"""The English sentence for each message key, one module a subject. These are the source texts for gettext."""

Sentence = str | tuple[str, str]


def text(sentence: str) -> Sentence:
    """Mark a sentence for extraction. Its arguments stand in braces."""
    return sentence


def counted(one: str, many: str) -> Sentence:
    """Mark a sentence whose form depends on the argument `n`."""
    return one, many
