"""The commands that read, store and clean data sets."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from folkcore.commands import cleaning
from folkcore.commands.reading import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, printable, progress_bar
from folkcore.errors import FolklensError

if TYPE_CHECKING:
    from folkcore.folksonomy import Folksonomy

__all__ = ["COMMANDS", "Load", "data_argument"]


@click.command()
@data_argument
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
@click.option(
    "--left-out",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write the line and the reason of rows that were left out to this table file.",
)
def info(load: Load, source: str, as_json: bool, left_out: Path | None) -> None:
    """Count the assignments, resources, tags, users and posts in DATA, and say how it was read."""
    import json

    from folkcore.reading import Account

    account = Account()
    with progress_bar() as progress:
        counts = load(progress, account).info()
    if left_out:
        emit(account.left_out(), left_out)
    if as_json:
        return click.echo(json.dumps(counts, indent=2))
    if account.roles:
        note(account.summary())
    for name, count in counts.items():
        click.echo(f"{name:<14}{count:>14,}")


@click.command("import")
@data_argument
@click.option("--name", help="What to call it. By default, the name of the file without its extension.")
@click.option("--replace", is_flag=True, help="Take the place of a data set of that name, and keep its cleaning.")
def import_(load: Load, source: str, name: str | None, replace: bool) -> None:
    """Store DATA under a name, so that it opens at once and can be cleaned."""
    from folkcore import datasets
    from folkcore.progress import portion
    from folkcore.reading import Account

    account, file = Account(), Path(source).absolute().name
    name = datasets.check_name(file.partition(".")[0] if name is None else name, replace=True)
    if name in datasets.names() and not replace:
        raise FolklensError(f"There is already a data set {name!r}. Choose another --name, or add --replace.")
    with progress_bar() as progress:
        data = load(portion(progress, 0, 0.8), account, prefer_path=True)
        datasets.store(data, name, source=file, replace=replace, progress=portion(progress, 0.8, 1))
    if account.roles:
        note(account.summary())
    _stored(name, data)


@click.command()
@data_argument
@output_option
def export(load: Load, source: str, output: Path | None) -> None:
    """Give the assignments of DATA, after any cleaning, as one plain table."""
    with progress_bar() as progress:
        data = load(progress)
    if output is None and len(data.tag) > 50:
        import numpy as np

        note(f"These are the first 50 of {len(data.tag):,} rows. Write them all with -o FILE.")
        data = data.keep(np.arange(len(data.tag)) < 50)
    emit(data.to_frame(), output)


@click.command()
@click.argument("which", type=click.Choice(["goodbooks"]))
@click.option("--name", default="goodbooks", show_default=True, help="What to call it.")
@click.option("--mirror", metavar="URL", help="Fetch the same files from under this address.")
def download(which: str, name: str, mirror: str | None) -> None:
    """Fetch goodbooks-10k (21 MB; the shelves of 10,000 books), check its checksums and store it."""
    from folkcore import datasets
    from folkcore.datasets.download import CREDIT

    with progress_bar() as progress:
        name = datasets.download_goodbooks(name, mirror=mirror, progress=progress)
    note(f"{CREDIT}.")
    _stored(name, datasets.load(name))


def _stored(name: str, data: "Folksonomy") -> None:
    sizes = ", ".join(f"{data.info()[what]:,} {what}" for what in ("assignments", "resources", "tags", "users"))
    click.echo(printable(f"Stored {name!r}: {sizes}."))


@click.group("datasets", invoke_without_command=True)
@click.pass_context
def datasets_(context: click.Context) -> None:
    """List, rename and delete stored data sets."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@datasets_.command("list")
@output_option
def list_(output: Path | None) -> None:
    """List the data sets, with their sizes after cleaning."""
    from folkcore import datasets

    emit(datasets.listing(), output)


@datasets_.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a data set another name. Its cleaning, results and studies stay."""
    from folkcore import datasets

    note(f"Renamed {name!r} to {datasets.rename(name, new_name)!r}.")


@datasets_.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool) -> None:
    """Delete a data set and its cleaning. Studies that were drawn from it stay."""
    from folkcore import datasets

    datasets.entry(name)
    if not yes:
        click.confirm(printable(f"Delete {name!r} and its cleaning?"), abort=True, err=True)
    datasets.delete(name)
    note(f"Deleted {name!r}.")


COMMANDS: list[click.Command] = [info, import_, export, download, datasets_, *cleaning.COMMANDS]
