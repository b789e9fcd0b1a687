"""DATA and the options for reading it, which every command that takes a folksonomy shares."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from folkcore.commands.terminal import note
from folkcore.progress import Progress, silent

if TYPE_CHECKING:
    from folkcore.folksonomy import Folksonomy
    from folkcore.reading import Account

Load = Callable[..., "Folksonomy"]

_OPTIONS: dict[str, dict[str, Any]] = {
    "resource_column": {"metavar": "COLUMN", "help": "The column of resources, by name or by number from 1."},
    "tag_column": {"metavar": "COLUMN", "help": "The column of tags."},
    "user_column": {"metavar": "COLUMN", "help": "The column of users, or `none`."},
    "count_column": {"metavar": "COLUMN", "help": "The column of counts, or `none`."},
    "time_column": {"metavar": "COLUMN", "help": "The column of times, or `none`."},
    "title_column": {"metavar": "COLUMN", "help": "The column of titles, or `none`."},
    "url_column": {"metavar": "COLUMN", "help": "The column of web addresses, or `none`."},
    "tag_separator": {"metavar": "TEXT", "help": "Between the tags in a cell: any text, `space`, `json` or `none`."},
    "separator": {"metavar": "TEXT", "help": "Between the columns: any text, `tab` or `space`."},
    "encoding": {"metavar": "NAME", "help": "Of a text file, such as utf-8 or cp1252."},
    "header_line": {"type": click.IntRange(min=0), "metavar": "N", "help": "The line that names the columns."},
    "date_order": {"type": click.Choice(["day-first", "month-first"]), "help": "For dates like 01/02/2024."},
    "sheet": {"metavar": "NAME", "help": "The sheet to read in a workbook."},
    "member": {"metavar": "NAME", "help": "The file to read in a folder or zip archive."},
    "input_format": {"metavar": "NAME", "help": "Such as csv, json or bookmarks. By default, the contents tell."},
}


def data_argument(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add DATA and the reading options. The command gets `source`, the text of DATA, and `load(progress)`."""

    @wraps(command)
    def with_loader(source: str, no_header: bool, **arguments: Any) -> Any:
        options = {name: value for name in _OPTIONS if (value := arguments.pop(name)) is not None}
        if no_header:
            options["header_line"] = 0

        def load(
            progress: Progress = silent, account: "Account | None" = None, prefer_path: bool = False
        ) -> "Folksonomy":
            from folkcore import datasets
            from folkcore.reading import Account

            account = account or Account()
            as_path = prefer_path and source not in ("", datasets.DEMO) and Path(source).exists()
            data = datasets.load(Path(source) if as_path else source, account=account, progress=progress, **options)
            for sentence in account.losses() + account.notes:
                note(sentence)
            return data

        return command(load=load, source=source, **arguments)

    # click lists the options in the reverse of the order in which they are added. These belong last.
    own = vars(with_loader).pop("__click_params__", [])
    click.option("--no-header", is_flag=True, help="The file has no header: give its columns by number.")(with_loader)
    for name, settings in reversed(_OPTIONS.items()):
        click.option(f"--{name.replace('_', '-')}", **settings)(with_loader)
    vars(with_loader)["__click_params__"] += own
    return click.argument("source", metavar="DATA")(with_loader)
