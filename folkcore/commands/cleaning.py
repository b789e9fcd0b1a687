"""The commands for cleaning a stored data set."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from folkcore.commands.reading import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, progress_bar
from folkcore.errors import FolklensError

if TYPE_CHECKING:
    from folkcore.cleaning import Cleaning

_FILE = click.Path(dir_okay=False, path_type=Path)
_LEAST: dict[str, Any] = {"type": click.IntRange(min=1), "metavar": "N"}


@click.command()
@click.argument("name")
@click.option("--stop", multiple=True, metavar="TAG", help="Put a tag on the stop list.")
@click.option("--merge", multiple=True, nargs=2, metavar="TAG INTO", help="Replace one tag by another.")
@click.option("--thesaurus", type=_FILE, help="Add the rules of a file with the columns `label` and `replace by`.")
@click.option("--encoding", metavar="NAME", help="Of the thesaurus file, such as cp1252.")
@click.option("--restore", multiple=True, metavar="TAG", help="Take back the rule for a tag.")
@click.option("--min-tag-uses", **_LEAST, help="Keep tags that were given at least so often.")
@click.option("--min-tag-resources", **_LEAST, help="Keep tags that are on at least so many resources.")
@click.option("--min-tag-users", **_LEAST, help="Keep tags that at least so many users gave.")
@click.option("--min-resource-tags", **_LEAST, help="Keep resources that have at least so many tags.")
@click.option("--since", metavar="YYYY-MM-DD", help='Keep what was tagged on this day or later; "" for no limit.')
@click.option("--until", metavar="YYYY-MM-DD", help='Keep what was tagged on this day or earlier; "" for no limit.')
@click.option("--without-user", multiple=True, metavar="USER", help="Leave a user out.")
@click.option("--only-user", multiple=True, metavar="USER", help="Keep only the users named so.")
@click.option("--all-users", is_flag=True, help="Take back the filters by user.")
@click.option("--reset", is_flag=True, help="Take back all earlier rules.")
@click.option("--write-thesaurus", type=_FILE, help="Write the stop list and merges; .txt is VOSviewer's format.")
def clean(name: str, thesaurus: Path | None, encoding: str | None, write_thesaurus: Path | None, **asked: Any) -> None:
    """Add to the cleaning of the data set NAME, and show it. Every other command and page obeys it.

    The imported data stays as it is, so every rule can be taken back. Options for tags and users may be repeated.
    """
    import pandas as pd

    from folkcore import datasets
    from folkcore.cleaning import thesaurus as files
    from folkcore.folksonomy import normalise_tag

    if name not in datasets.names() and Path(name).exists():
        raise FolklensError(f"Cleaning is kept with a stored data set. Store {name} first, with `folklens import`.")
    original = datasets.original(name)
    from_file = files.read_thesaurus(thesaurus, encoding=encoding) if thesaurus else {}
    for user in (*asked["without_user"], *asked["only_user"]):
        if len(original.users) and user not in original.users:
            raise FolklensError(f"There is no user {user!r} in this data set. `folklens users` lists the most active.")
    with progress_bar() as progress:
        if thesaurus or any(value not in (None, False, ()) for value in asked.values()):
            datasets.set_cleaning(name, lambda rules: _changed(rules, from_file, asked), progress=progress)
        data = datasets.load(name, progress=progress)
    rules = datasets.cleaning(name)
    for tag in (*asked["stop"], *(tag for tag, _ in asked["merge"])):
        if normalise_tag(tag) not in original.tags and normalise_tag(tag) not in rules.thesaurus.values():
            note(f"No tag in this data set is {tag!r}. Its rule is kept, and changes nothing for now.")
    if write_thesaurus:
        files.write_thesaurus(rules.thesaurus, write_thesaurus)
    click.echo(f"Cleaning: {'; '.join(rules.describe()) or 'none'}.")
    sizes = pd.DataFrame({"imported": original.info(), "cleaned": data.info()}).drop("skipped_rows")
    emit(sizes.reset_index(names=""), None)


def _changed(rules: "Cleaning", from_file: dict[str, str], asked: dict[str, Any]) -> "Cleaning":
    from dataclasses import replace

    from folkcore.cleaning import Cleaning
    from folkcore.cleaning.rules import SUPPORT

    rules = Cleaning() if asked["reset"] else rules.restoring(asked["restore"])
    rules = replace(rules, without_users=(), only_users=()) if asked["all_users"] else rules
    return replace(
        rules.merging(from_file | dict(asked["merge"])).stopping(asked["stop"]),
        without_users=rules.without_users + asked["without_user"],
        only_users=rules.only_users + asked["only_user"],
        **{name: asked[name] for name in (*SUPPORT, "since", "until") if asked[name] is not None},
    )


@click.command()
@data_argument
@output_option
def merges(load: Load, source: str, output: Path | None) -> None:
    """Suggest tags to merge, from their spelling and their use together.

    Nothing is changed. Write them with -o, delete the rows that you reject, and give the file to
    `folklens clean --thesaurus`.
    """
    from folkcore.cleaning.suggestions import suggest_merges

    with progress_bar() as progress:
        table = suggest_merges(load(progress), progress=progress)
    if output is None and len(table) > 50:
        note(f"These are the first 50 of {len(table):,} suggestions. Write them all with -o FILE.")
    if output is None and table.empty:
        return note("No two tags are alike in both spelling and use.")
    emit(table, output, shown=table.head(50))


@click.command()
@data_argument
@click.option("--top", type=click.IntRange(min=1), default=20, show_default=True, help="How many users to list.")
@output_option
def users(load: Load, source: str, top: int, output: Path | None) -> None:
    """List the users who dominate DATA, with the number of tags that only they use."""
    from folkcore.cleaning.users import dominant_users

    with progress_bar() as progress:
        data = load(progress)
    emit(dominant_users(data, top=top), output)


COMMANDS: list[click.Command] = [clean, merges, users]
