"""`folklens study create`, `invite` and `revoke`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from annotations.commands.options import FILE
from annotations.design.presets import PICKS, PRESETS
from annotations.links import base_url, invite_link
from annotations.scales import VOTES
from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, progress_bar
from folkcore.errors import FolklensError

_url_option = click.option(
    "--url",
    metavar="URL",
    envvar="FOLKLENS_URL",
    default="http://localhost:8501",
    show_default=True,
    callback=lambda context, option, url: base_url(url),
    help="The address at which cataloguers reach the server. Or set FOLKLENS_URL.",
)


@click.command()
@data_argument
@click.option("--name", required=True, help="What to call the study.")
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    default="common-sense",
    show_default=True,
    help="common-sense: binary, 10 random tags × 20 documents. rules: binary, 20 tags spread over WNC × 50 documents. "
    "likert: 60 tags from three bands of WNC. uncertain: Likert, the 60 tags that the score is least sure of.",
)
@click.option("--scale", type=click.Choice(list(VOTES)), help="Binary with documents, or Likert with tags alone.")
@click.option("--pick", type=click.Choice(list(PICKS)), help="How the tags are picked.")
@click.option("--tags", type=int, metavar="N", help="How many tags to pick.")
@click.option("--among", type=int, metavar="N", help="Pick from the N most used tags, not the 1,000.")
@click.option("--documents", type=int, metavar="N", help="Documents for each tag, in a binary study.")
@click.option("--tag", "own", multiple=True, help="Judge this tag, in place of picking. Repeat it for more.")
@click.option("--tag-file", type=FILE, help="Judge the tags in this file: one on each line, or a column `tag`.")
@click.option("--leave-out-earlier", is_flag=True, help="Leave out the tags of earlier studies.")
@click.option("--guidelines", type=FILE, help="A UTF-8 text file to show in place of the preset's guidelines.")
@click.option("--per-item", type=int, metavar="N", help="Give each item to N cataloguers, not to all.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed draws the same study.")
@click.option("--invite", "names", multiple=True, metavar="NAME", help="Invite this cataloguer. Repeat it for more.")
@_url_option
def create(
    load: Load,
    name: str,
    own: Sequence[str],
    tag_file: Path | None,
    guidelines: Path | None,
    names: Sequence[str],
    url: str,
    **options: Any,
) -> None:
    """Draw a study from DATA. Options change the preset."""
    from annotations.design.creating import create_study
    from annotations.files.scores import read_tags
    from annotations.studies import checked_name
    from folkcore import stored

    names = [checked_name(person, "cataloguer") for person in names]
    if own or tag_file:
        options["tag_list"] = [*own, *(read_tags(tag_file) if tag_file else ())]
    if guidelines:
        try:
            options["guidelines"] = guidelines.read_text(encoding="utf-8-sig").strip()
        except UnicodeDecodeError as error:
            raise FolklensError(f"{guidelines.name} is not UTF-8 text. Save it as plain text in UTF-8.") from error
    with progress_bar() as progress:
        data = load(progress)
        topicality = stored.topicality(data, progress=progress)
    created = create_study(name, data, topicality=topicality, **options)
    note("\n".join([created.sentence, *created.notes]))
    if names:
        _invite(name, names, url, None)
    else:
        note("Next, give each cataloguer a link with `folklens study invite`.")


@click.command()
@click.argument("study")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@_url_option
@output_option
def invite(study: str, names: Sequence[str], url: str, output: Path | None) -> None:
    """Give each cataloguer a personal link.

    A link is shown only once. Inviting someone again ends their old link and keeps their work.
    """
    _invite(study, names, url, output)


def _invite(study: str, names: Sequence[str], url: str, output: Path | None) -> None:
    from annotations import invites
    from folkcore.commands.terminal import printable

    links = {name: invite_link(url, token) for name, token in invites.invite(study, names).items()}
    if output is None:
        # Not as a table, which would fold a link to fit the terminal.
        for name, link in links.items():
            click.echo(f"{printable(name)}\t{link}")
    else:
        import pandas as pd

        emit(pd.DataFrame({"cataloguer": list(links), "link": list(links.values())}), output)
    note("Links are not shown again, and any earlier ones of these people have ended. They work while Folklens serves.")


@click.command()
@click.argument("study")
@click.argument("name")
def revoke(study: str, name: str) -> None:
    """End a cataloguer's link. Their judgments stay."""
    from annotations import invites

    invites.revoke(study, name)
    note(f"The link of {name!r} has ended.")


COMMANDS: list[click.Command] = [create, invite, revoke]
