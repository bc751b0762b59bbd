"""python -m tests.replay games|scoring|cosmic FILE: play reference records and print what the rules work out."""

import json
from importlib import import_module
from pathlib import Path

import click

from tests.replay import records


@click.command()
@click.argument("kind", type=click.Choice(["games", "scoring", "cosmic"]))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(kind, file):
    replay = import_module(f"tests.replay.{kind}").replay
    failed = []
    for record in records(file):
        try:
            found = replay(record)
        # One record that the rules refuse must not hide the others.
        except Exception as error:
            found = {"error": repr(error)}
            failed.append(record["id"])
        click.echo(json.dumps({"id": record["id"], **found}))
    if failed:
        raise click.ClickException(f"These could not be played: {', '.join(failed)}")


main()
