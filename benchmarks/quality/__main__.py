"""Print the quality tables as Markdown."""

from pathlib import Path

import click

from benchmarks.quality.approximations import agreement_with_exact
from benchmarks.quality.recovery import planted_topics, seed_tasks
from benchmarks.quality.tags import tag_tables
from folkcore import read

TABLES = ("tags", "tasks", "planted", "shortcuts")


@click.command()
@click.option("--data", envvar="FOLKLENS_DATA", type=click.Path(exists=True, path_type=Path), help="The real data.")
@click.option("--table", "tables", type=click.Choice(TABLES), multiple=True, default=TABLES, help="Only this table.")
@click.option("--samples", type=click.IntRange(2), default=5, show_default=True, help="Of each task and shape.")
def main(data: Path | None, tables: tuple[str, ...], samples: int) -> None:
    """Measure the quality of Folklens's answers and of its peers'."""
    sets = {name: read(data / name) for name in ("delicious", "lastfm", "goodbooks")} if data else {}
    for name in tables:
        if name == "planted":
            table = planted_topics(samples)
        elif data is None:
            click.echo(f"Skipping the table {name!r}: FOLKLENS_DATA does not name the folder of real data sets.\n")
            continue
        elif name == "tasks":
            table = seed_tasks(data, sets, samples)
        else:
            table = tag_tables(data, sets) if name == "tags" else agreement_with_exact(sets)
        rows = [[table.index.name, *table.columns], ["---"] * (table.shape[1] + 1), *table.itertuples()]
        click.echo("".join(f"| {' | '.join(map(str, row))} |\n" for row in rows))


if __name__ == "__main__":
    main()
