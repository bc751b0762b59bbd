"""What `score` and `recognise` say about a photo in which a card may have been missed."""

from collections.abc import Iterator, Mapping, Sequence

from vision.sighting import Point, Survey, too_small_to_read


def middle(outline: Sequence[Point]) -> str:
    x, y = (round(sum(values) / len(outline)) for values in zip(*outline, strict=True))
    return f"{x}, {y}"


def doubts(survey: Survey, names: Mapping[str, str]) -> Iterator[str]:
    for card in survey.sightings:
        if card.id is None and card.candidates:
            guesses = dict.fromkeys(names.get(guess, guess) for guess in card.candidates)
            yield f"The card at {middle(card.corners)} may be {' or '.join(guesses)}."
        elif card.id is None:
            yield f"The card at {middle(card.corners)} could not be named."
    yield from too_small(survey)
    for area in survey.unexplained:
        yield (
            f"Something at {middle(area)} looks like cards, but none was found there. "
            "Spread them out, with a margin round them, and try again."
        )


def too_small(survey: Survey) -> Iterator[str]:
    if any(card.id is None and too_small_to_read(card.corners) for card in survey.sightings):
        yield "Titles this small are hard to read. Go closer, or give the photo at its full size."
