"""The results as Markdown."""

from collections.abc import Sequence

import click


def seconds(value: float) -> str:
    return f"{value:.{2 if value < 1 else 1 if value < 100 else 0}f} s"


def gibibytes(value: int) -> str:
    return f"{value / 2**30:.1f} GiB"


def cost(time: float, peak: int) -> str:
    return f"{seconds(time)}, {gibibytes(peak)}"


def print_table(title: str, note: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a section, unless it has no rows."""
    if rows:
        lines = [f"| {' | '.join(cells)} |" for cells in (heads, ["---"] * len(heads), *rows)]
        click.echo("\n".join([f"### {title}", "", note, "", *lines, ""]))


def say(message: str) -> None:
    """Progress goes to standard error, so that standard output is the tables alone."""
    click.echo(message, err=True)
