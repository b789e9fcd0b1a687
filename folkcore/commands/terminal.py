"""What every command shares: the output option, readable tables, notes and a progress bar."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from folkcore.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

# A pipe on Windows, or an old locale, cannot hold every tag. This runs on import so that it covers --help too.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")


def _check_format(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse an unknown extension before the work, not after it."""
    if path is not None:
        from folkcore.tables import table_format

        table_format(path)
    return path


output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    callback=_check_format,
    help="Write the whole table to this file: CSV, TSV, Parquet, JSON or JSON Lines, by its extension.",
)


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda found: repr(found.group())[1:-1], text)


def note(message: str) -> None:
    """Say something on standard error, out of the way of a pipe."""
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


def print_table(frame: "pd.DataFrame") -> None:
    """Print the frame as aligned columns on standard output."""
    import pandas as pd
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(value: object) -> Text:
        if pd.isna(value):
            return Text("")
        return Text(f"{value:.3f}" if isinstance(value, float) else printable(str(value)))

    numeric = frame.select_dtypes("number").columns
    table = Table(
        *(Column(cell(name), justify="right" if name in numeric else "left", overflow="fold") for name in frame),
        box=None,
        pad_edge=False,
    )
    for row in frame.itertuples(index=False):
        table.add_row(*map(cell, row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def emit(frame: "pd.DataFrame", output: Path | None, *, shown: "pd.DataFrame | None" = None) -> None:
    """Write the frame to `output`. Without one, print it, or `shown` in its place if that reads better."""
    if output is None:
        print_table(frame if shown is None else shown)
        return
    from folkcore.tables import write_table

    write_table(frame, output)
    note(f"Wrote {len(frame):,} rows to {output}.")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1.0)
        yield lambda step, done: bar.update(task, description=escape(printable(step)), completed=done)
