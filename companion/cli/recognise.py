"""`companion recognise`: name the cards in photos."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from companion.cli.english import english
from companion.cli.options import data_option, gallery_option
from companion.cli.photo_doubts import doubts, middle
from companion.games.race.game import PAGES, titles
from companion.table.folder import DataFolder
from vision.errors import VisionError
from vision.formats import check_size
from vision.process import RecogniserProcess
from vision.sighting import Sighting, Survey


class _Progress:
    """One line on the terminal that is written over. A pipe or a log gets a line a photo, and only for a long batch."""

    def __init__(self, photos: int) -> None:
        self._photos = photos
        self._terminal = sys.stderr.isatty()

    def photo(self, number: int, name: str) -> None:
        text = f"Reading photo {number} of {self._photos}: {click.format_filename(name)}"
        if not self._terminal and self._photos >= 10:
            click.echo(text, err=True)
        self._show(text)

    def indexing(self, done: int, total: int) -> None:
        self._show(f"Learning gallery picture {done} of {total}" if done < total else "Looking for cards")

    def clear(self) -> None:
        self._show("")

    def _show(self, text: str) -> None:
        if self._terminal:
            click.echo(f"\r\x1b[K{text}", err=True, nl=False)


@click.command()
@gallery_option
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each photo.")
@click.option(
    "--annotate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each photo to this folder as NAME-cards.jpg, with its cards outlined and named.",
)
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
def recognise(
    gallery: Path | None, data: DataFolder, as_json: bool, annotate: Path | None, photos: tuple[str, ...]
) -> None:
    """Name the cards in each PHOTO (JPEG, PNG, WebP or HEIC)."""
    names = titles()
    progress = _Progress(len(photos))
    written: set[Path] = set()
    failed = False
    folder = gallery or data.gallery("race")
    with RecogniserProcess(
        folder, cache=data.cache, titles=names, layout=PAGES.card_layout, on_indexing=progress.indexing
    ) as recogniser:
        for number, photo in enumerate(photos, 1):
            progress.photo(number, photo)
            try:
                check_size(Path(photo).stat().st_size)
                picture = Path(photo).read_bytes()
                survey = recogniser.survey(picture)
                progress.clear()
                click.echo(_json_line(photo, survey) if as_json else _listing(photo, survey.sightings, names))
                for doubt in doubts(survey, names):
                    click.echo(f"{click.format_filename(photo)}: {doubt}", err=True)
                if annotate:
                    annotate.mkdir(parents=True, exist_ok=True)
                    drawn = recogniser.annotate(picture, survey.sightings, survey.unexplained)
                    _unused_name(annotate, photo, written).write_bytes(drawn)
            except BrokenPipeError:
                raise
            except (OSError, VisionError) as error:
                progress.clear()
                click.echo(_complaint(photo, error), err=True)
                failed = True
    if failed:
        raise click.exceptions.Exit(1)


def _json_line(photo: str, survey: Survey) -> str:
    cards = [
        {"id": card.id, "corners": card.corners, "confidence": card.confidence, "has_good": card.has_good}
        | ({"candidates": card.candidates} if card.candidates else {})
        for card in survey.sightings
    ]
    unexplained = {"unexplained": survey.unexplained} if survey.unexplained else {}
    return json.dumps({"photo": photo, "cards": cards, **unexplained})


def _listing(photo: str, sightings: Sequence[Sighting], names: dict[str, str]) -> str:
    lines = [f"{click.format_filename(photo)}: {len(sightings) or 'no'} card{'' if len(sightings) == 1 else 's'}"]
    for card in sightings:
        name = names.get(card.id, card.id) if card.id else f"(not sure: the card at {middle(card.corners)})"
        lines.append(f"  {name}{', with a good' if card.has_good else ''}")
    return "\n".join(lines)


def _complaint(photo: str, error: OSError | VisionError) -> str:
    if isinstance(error, OSError):
        return f"{click.format_filename(error.filename or photo)}: {error.strerror}."
    return f"{click.format_filename(photo)}: {english(error)}"


def _unused_name(folder: Path, photo: str, written: set[Path]) -> Path:
    """Photos from two folders may share a name."""
    path = folder / f"{Path(photo).stem}-cards.jpg"
    if path in written:
        path = path.with_stem(f"{path.stem}-{len(written) + 1}")
    written.add(path)
    return path
