"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from annotations.scales import VOTES

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

scores_option = click.option("--scores", type=FILE, help="Compare with the scores in this file: columns tag and wnc.")


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options for a file of judgments, by the names that `read_judgments` takes."""
    for option in (
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
        click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For dates like 1/2/2024."),
        click.option("--separator", metavar="MARK", help="What stands between the file's columns."),
        click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1252."),
        click.option("--scale", type=click.Choice(list(VOTES)), help="The file's scale, where its answers fit both."),
    ):
        command = option(command)
    return command
