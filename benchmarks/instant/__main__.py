"""Print the table of speeds: `python -m benchmarks.instant [--all] [--only NAME] [--quick]`."""

import os
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.instant.bench import Bench

# Each is a module with a function `rows`.
BY_DEFAULT = ("reveal", "taps")
SUBJECTS = (*BY_DEFAULT, "crowd", "start", "long_game", "stored", "growth")


@click.command(help=__doc__)
@click.option("--all", "everything", is_flag=True, help="Every subject, and not only the reveal and the taps.")
@click.option("--only", multiple=True, type=click.Choice(SUBJECTS), help="Only this subject; it may be repeated.")
@click.option("--quick", is_flag=True, help="A tenth of the work, to see that it runs. Its percentiles mean little.")
@click.option("--folder", type=click.Path(exists=True, file_okay=False), help="Keep the data folders on this disk.")
def main(everything, only, quick, folder):
    began = time.monotonic()
    click.echo("| Measure | Target | Measured | Floor | Met |\n|---|---|---|---|---|")
    for subject in only or (SUBJECTS if everything else BY_DEFAULT):
        with TemporaryDirectory(dir=folder) as scratch:
            for row in import_module(f"{__package__}.{subject}").rows(Bench(Path(scratch), quick)):
                click.echo(row)
    click.echo(f"\n{time.monotonic() - began:.0f} s; load {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores", err=True)


if __name__ == "__main__":
    main()
