"""How far the chips drift at a lazy table: `python -m benchmarks.lazy_table [GAMES_FILE...]`.

Every reference game of Race is played by entering only picks, cards and what is asked outright. The companion must
never miss the end, and its chips must be right before the last look in 95% of the games.
"""

from collections import Counter
from pathlib import Path

import click

from tests.replay import records
from tests.replay.lazy import LazyTable

SHARED = Path(__file__).resolve().parents[2] / "shared" / "rftg"
RIGHT_IN = 0.95
MORE = {
    "discards": ("discard", "exchange", "explore"),
    "plans": ("sale", "consume"),
    "goods": ("windfall", "good"),
    "gambles": ("gamble", "ante"),
}


def report(name, tables):
    def share(test):
        return f"{sum(map(test, tables))} ({sum(map(test, tables)) / len(tables):.0%})"

    asked = sum((table.asked for table in tables), Counter())
    click.echo(f"{name}: {len(tables)} games")
    click.echo(f"  end missed: {share(lambda table: table.missed_the_end)}")
    click.echo(f"  chips right before the last look: {share(lambda table: table.at_last_look == table.real_chips)}")
    click.echo(f"  chips right before the players counted: {share(lambda table: table.uncounted == table.real_chips)}")
    off = [abs(own - real) for table in tables for own, real in zip(table.uncounted, table.real_chips, strict=True)]
    right, near = (sum(by <= most for by in off) / len(off) for most in (0, 2))
    click.echo(f"    by seat: {right:.0%} right, {near:.0%} within 2 chips, and at worst {max(off)} off")
    click.echo(f"  a last look too early: {share(lambda table: table.early_last_looks > 0)}")
    click.echo(f"  more chips taken than was allowed for: {share(lambda table: bool(table.beyond_doubt))}")
    means = [f"{kind} {n / len(tables):.1f}" for kind, n in asked.most_common()]
    click.echo(f"  asked outright, mean a game: {asked.total() / len(tables):.1f} ({', '.join(means)})")


@click.command(help=__doc__)
@click.argument("games_files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--step", default=1, type=click.IntRange(1), help="Take only every so-manyth game.")
@click.option("--never-ask", is_flag=True, help="Play without the option ask_chips, for comparison.")
@click.option("--also-ask", multiple=True, type=click.Choice(list(MORE)), help="Answer these questions every time.")
def main(games_files, step, never_ask, also_ask):
    everything, kinds = [], [kind for name in also_ask for kind in MORE[name]]
    for path in games_files or sorted(SHARED.rglob("games_*.jsonl.gz")):
        # A game that was conceded has no end to miss.
        games = [record for record in records(path) if record["end"]][::step]
        tables = [LazyTable(record, ask_chips=not never_ask, also_asked=kinds).play() for record in games]
        if tables:
            report(path.name, tables)
        everything += tables
    if not everything:
        raise click.ClickException("There is no finished game to play.")
    for chooser in sorted({table.record["chooser"] for table in everything}):
        report(f"Played by {chooser}", [table for table in everything if table.record["chooser"] == chooser])
    report("All", everything)
    wrong = [table.record["id"] for table in everything if table.at_last_look != table.real_chips]
    click.echo(f"  chips wrong in: {', '.join(wrong[:20]) or 'none'}{' and more' if wrong[20:] else ''}")
    missed = any(table.missed_the_end for table in everything)
    if not never_ask and (missed or len(wrong) > (1 - RIGHT_IN) * len(everything)):
        raise click.ClickException("The end was missed." if missed else "The chips were wrong too often.")


if __name__ == "__main__":
    main()
