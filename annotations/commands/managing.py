"""`folklens study list`, `progress`, `rule`, `close`, `reopen` and `delete`."""

from pathlib import Path

import click

from folkcore.commands.terminal import emit, note, output_option


@click.command("list")
@output_option
def list_(output: Path | None) -> None:
    """List the studies, newest first."""
    from annotations.studies import list_studies

    studies = list_studies()
    if studies.empty and output is None:
        note("There are no studies yet. Try: folklens study create demo --name pilot")
    else:
        emit(studies, output)


@click.command()
@click.argument("study")
@output_option
def progress(study: str, output: Path | None) -> None:
    """Show how far each cataloguer has come, and how fast."""
    from annotations import pace

    people = pace.progress(study)
    emit(people, output, shown=people.assign(last_active=people["last_active"].dt.strftime("%Y-%m-%d %H:%M UTC")))


@click.command()
@click.argument("study")
@click.argument("tag")
@click.argument("ruling")
@click.option("--resource", default="", help="The document, in a binary study.")
@click.option("--reason", default="", help="Why.")
def rule(study: str, tag: str, ruling: str, resource: str, reason: str) -> None:
    """Record a ruling on a disputed item. The judgments stay as they are.

    RULING is topical or non-topical, or 1 to 5; `none` withdraws it.
    """
    from annotations.rulings import record_ruling

    record_ruling(study, tag, "" if ruling == "none" else ruling, resource=resource, reason=reason)
    note("Recorded.")


@click.command()
@click.argument("study")
def close(study: str) -> None:
    """Take no more judgments."""
    from annotations.studies import close_study

    close_study(study)
    note(f"The study {study!r} is closed.")


@click.command()
@click.argument("study")
def reopen(study: str) -> None:
    """Take judgments again, through the same links."""
    from annotations.studies import reopen_study

    reopen_study(study)
    note(f"The study {study!r} is open.")


@click.command()
@click.argument("study")
@click.confirmation_option(prompt="Delete the study and all its judgments for good?", help="Do not ask.")
def delete(study: str) -> None:
    """Delete a closed study and its judgments."""
    from annotations.studies import delete_study

    delete_study(study)
    note(f"The study {study!r} is deleted.")


COMMANDS: list[click.Command] = [list_, progress, rule, close, reopen, delete]
