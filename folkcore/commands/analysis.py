"""The commands that analyse a folksonomy."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, printable, progress_bar
from folkcore.errors import FolklensError
from folkcore.settings import METHODS, parse_path

if TYPE_CHECKING:
    from folkcore.communities import Communities

SHOWN_ROWS = 20

method_option = click.option("--method", type=click.Choice(METHODS), default="default", help="`paper` is as published.")
RUN_OPTIONS = (
    click.option("-k", type=click.IntRange(1), help="The number of communities. By default, Folklens chooses."),
    method_option,
    click.option("--seed", type=click.IntRange(0), default=0, help="The same seed gives the same result."),
)


def path_option(name: str, help: str, **more: Any) -> Any:
    """An option that names a community, such as 3.1."""
    return click.option(name, metavar="N", callback=lambda _, __, text: parse_path(text or ""), help=help, **more)


def _run_options(command: Any) -> Any:
    for option in reversed((*RUN_OPTIONS, path_option("--within", "Open this community, such as 3 or 3.1."))):
        command = option(command)
    return command


def _communities(load: Load, run: dict[str, Any]) -> "Communities":
    from folkcore import stored

    with progress_bar() as progress:
        found = stored.communities(load(progress), **run, progress=progress)
    if found.note:
        note(found.note)
    return found


@click.command()
@data_argument
@_run_options
@click.option("--summary", is_flag=True, help="Write a row for each community, not for each resource.")
@click.option("--members", type=int, metavar="N", help="Give the members of this community, most typical first.")
@click.option("--cloud", type=int, metavar="N", help="Give the cloud of this community.")
@click.option("--frequent", is_flag=True, help="With --cloud: the most frequent tags, not the distinctive ones.")
@output_option
def communities(
    load: Load,
    source: str,
    summary: bool,
    members: int | None,
    cloud: int | None,
    frequent: bool,
    output: Path | None,
    **run: Any,
) -> None:
    """Find the communities of resources in DATA.

    Prints a row for each community. With -o, writes a row for each resource.
    """
    if summary + (members is not None) + (cloud is not None) > 1 or (frequent and cloud is None):
        raise FolklensError("Give only one of --summary, --members and --cloud; --frequent goes with --cloud.")
    found = _communities(load, run)
    if cloud is not None:
        return emit(found.cloud(cloud, kind="frequent" if frequent else "distinctive"), output)
    if members is not None:
        return emit(found.members(members), output)
    emit(found.summary if summary or output is None else found.table, output)
    if output is None:
        placed = int(found.summary["size"].sum())
        note(f"{placed:,} of {len(found.labels):,} resources are placed. -o FILE writes a row for each.")


@click.command()
@data_argument
@click.argument("resource")
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, help="How many to give.")
@output_option
def similar(load: Load, source: str, resource: str, top: int, output: Path | None) -> None:
    """List the resources whose tag clouds overlap most with that of RESOURCE, an id in DATA."""
    from folkcore.communities import similar

    with progress_bar() as progress:
        nearest = similar(load(progress), resource, top=top)
    if nearest.empty:
        note(f"{resource!r} shares no tag with another resource.")
    emit(nearest, output)


@click.command()
@data_argument
@click.argument("tags", nargs=-1, required=True)
@_run_options
@output_option
def place(load: Load, source: str, tags: tuple[str, ...], output: Path | None, **run: Any) -> None:
    """Place a new resource with these TAGS among the communities of DATA, without refitting them."""
    placed = _communities(load, run).place(tags)
    emit(placed, output, shown=placed.head(5))


@click.command()
@data_argument
@method_option
@click.option("--dimensions", type=int, help="Of the word space. By default this follows the size of the data.")
@click.option("--neighbours", type=int, help="Of each tag. By default this follows the size of the data.")
@click.option("--tag", help="Give this tag alone, and say why it has its class.")
@output_option
def topicality(load: Load, source: str, tag: str | None, output: Path | None, **options: Any) -> None:
    """Score how far each tag in DATA names a topic.

    Prints the most used tags of each class. With -o, writes every tag, most used first.
    """
    from folkcore import stored

    with progress_bar() as progress:
        data = load(progress)
        code = None if tag is None else data.tag_code(tag)
        result = stored.topicality(data, **options, progress=progress)
        why = None if tag is None else stored.communities(data, progress=progress).explain(tag).sentence
    if why:
        emit(result.table.iloc[[code]], output)
        return click.echo(printable(why), err=output is not None)
    table = result.table.sort_values("frequency", ascending=False, kind="stable")
    emit(table, output, shown=table.groupby("class").head(SHOWN_ROWS).drop(columns="uncertainty"))
    counts = ", ".join(f"{count:,} {name}" for name, count in table["class"].value_counts().items())
    note(f"{counts}." + (" -o FILE writes them all." if output is None else ""))


COMMANDS: list[click.Command] = [communities, similar, place, topicality]
