"""`companion export`: the finished games, for a spreadsheet or a program."""

from pathlib import Path

import click

from companion.cli.english import wording
from companion.cli.options import data_option
from companion.cli.storing import in_plain_words, new_file, require_games
from companion.history import exports, finished
from companion.table.database import reading
from companion.table.folder import DataFolder
from companion.web.rendering.lenient import lenient


@click.command()
@click.argument("file", default="-", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="[default: by the FILE's ending, or else csv]",
)
@data_option
def export(file: Path, form: str | None, data: DataFolder) -> None:
    """Write the finished games to a new FILE, or print them."""
    require_games(data)
    with in_plain_words(data), reading(data) as connection, new_file(file) as target:
        games = finished.every(connection)
        if (form or file.suffix.lower().lstrip(".")) == "json":
            target.write(exports.as_json(games, lenient(wording())))
        else:
            target.write(exports.as_csv(games))
