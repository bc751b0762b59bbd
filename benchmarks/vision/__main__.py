"""Print the recognition table: `python -m benchmarks.vision [--no-baseline] [--only WORD] [--shared DIR]`."""

import os
import sys
import tempfile
from pathlib import Path

import click


@click.command()
@click.option("--shared", type=click.Path(exists=True, file_okay=False, path_type=Path), default="../shared")
@click.option("--baseline/--no-baseline", default=True, help="Run plain SIFT too, which takes most of the time.")
@click.option("--only", multiple=True, metavar="WORD", help="Only the groups of rows with this name.")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep gallery indexes here between runs.")
def main(shared, baseline, only, cache):
    """Groups: full, empty, crowded, fresh, warnings, hard, taught, partial, others, spoilt, camera, memory, large."""
    # One thread for both sides. The libraries read these when they are imported.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    from benchmarks.vision import accuracy, costs, memory

    groups = [accuracy.full, accuracy.empty, accuracy.crowded, accuracy.fresh, accuracy.warnings, accuracy.hard]
    groups += [accuracy.taught, accuracy.partial, accuracy.others, accuracy.spoilt]
    groups += [costs.camera, memory.memory, costs.large]
    print("| input | target | product | plain SIFT | met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = accuracy.Bench(shared.resolve(), (cache or Path(scratch)).resolve(), baseline)
        for group in groups:
            for *cells, met in group(bench) if not only or group.__name__ in only else ():
                print("|", " | ".join(cells), "|", {True: "yes", False: "**no**", None: ""}[met], "|", flush=True)
    for line in bench.notes:
        print(line, file=sys.stderr)


if __name__ == "__main__":
    main()
