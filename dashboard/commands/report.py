"""`folklens report` and `folklens search`, and with them `folklens view`."""

from pathlib import Path
from typing import Any

import click

from dashboard.commands import community_views, tag_views  # noqa: F401  # They add their subcommands to `view`.
from dashboard.commands.viewing import Subject, view, with_options
from folkcore.commands.analysis import RUN_OPTIONS
from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, progress_bar
from folkcore.errors import FolklensError
from folkcore.settings import parse_path


@click.command()
@data_argument
@with_options(*RUN_OPTIONS)
@click.option("--split", multiple=True, metavar="N", help="Also split this community, such as 3 or 3.1.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The HTML file.")
def report(load: Load, source: str, split: tuple[str, ...], output: Path, **run: Any) -> None:
    """Write one HTML page that needs no network: clouds, topicality, agreement and methods.

    It has your names and merges, and the subcommunities of each community that you have split.
    """
    if output.suffix.lower() not in (".html", ".htm"):
        raise FolklensError(f"The report is a web page: end its name in .html, not {output.name}.")
    from dashboard.report import report_html
    from folkcore.home import replacing

    paths = [parse_path(text) for text in split]
    with progress_bar() as progress:
        subject = Subject(load(progress), progress, run)
        for within in [(), *paths]:
            subject.communities(within)
        subject.topicality()
        progress("Drawing the report", 0.9)
        page = report_html(subject.data, source, subject.settings)
    with replacing(output) as scratch:
        scratch.write_bytes(page.encode())
    note(f"Wrote {output}.")


@click.command()
@data_argument
@click.argument("text")
@click.option("--top", type=click.IntRange(1), help="How many of each kind. By default 20, or all with -o.")
@output_option
def search(load: Load, source: str, text: str, top: int | None, output: Path | None) -> None:
    """Find the tags and the resources with TEXT in their name or title."""
    from folkcore import explore

    with progress_bar() as progress:
        data = load(progress)
    emit(explore.search(data, text, top=top or (None if output else 20)), output)


COMMANDS: list[click.Command] = [report, search, view]
