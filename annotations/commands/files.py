"""`folklens study import`, `export` and `backup`."""

from pathlib import Path
from typing import Any

import click

from annotations.commands.options import FILE, reading_options, scores_option
from folkcore.commands.terminal import emit, note, output_option, progress_bar


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--name", help="The study to make or add to. By default, a new one named after the file.")
@scores_option
@click.option("--data", "source", metavar="DATA", help="The data set that the tags are from. It gives their scores.")
@reading_options
def import_(file: Path, name: str | None, scores: Path | None, source: str | None, **reading: Any) -> None:
    """Import judgments: all of them or none. The same file again adds nothing.

    FILE is long (cataloguer, tag, judgment, and resource if binary) or wide (tag, then a column for each person).
    """
    from annotations.files.judgments import read_judgments
    from annotations.files.scores import read_scores
    from annotations.files.transfer import import_judgments

    judgments = read_judgments(file, **reading)
    more: dict[str, Any] = {"scores": read_scores(scores) if scores else None}
    if source is not None:
        from folkcore import datasets, stored

        with progress_bar() as progress:
            more |= {"source": source, "data": datasets.load(source, progress=progress)}
            more["topicality"] = None if scores else stored.topicality(more["data"], progress=progress)
    note(import_judgments(file.stem if name is None else name, judgments, extend=name is not None, **more).sentence)


@click.command()
@click.argument("study")
@click.option("--history", is_flag=True, help="Every act in order, with changes and undoing, not just what counts.")
@click.option("--rulings", is_flag=True, help="The rulings, in place of the judgments.")
@output_option
def export(study: str, history: bool, rulings: bool, output: Path | None) -> None:
    """Export a study's judgments, with comments, time spent and scores."""
    from annotations import rulings as ruled
    from annotations.files.transfer import export_judgments

    if history and rulings:
        raise click.UsageError("Choose one of --history and --rulings.")
    rows = ruled.rulings(study) if rulings else export_judgments(study, history=history)
    emit(rows, output, shown=rows.drop(columns=["title", "url", "wnc_percentile"], errors="ignore"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The same as FILE.")
def backup(file: Path | None, output: Path | None) -> None:
    """Copy all studies to one SQLite file, even while cataloguers work.

    Without FILE, it goes in this folder, with the date and time in its name.
    """
    from datetime import datetime

    from annotations import store

    path = file or output or Path(f"studies-{datetime.now():%Y%m%d-%H%M%S}.db")
    store.backup(path)
    note(f"Wrote {path}. To restore it, stop Folklens, move {store.database_path()}* aside, and copy it there.")


COMMANDS: list[click.Command] = [import_, export, backup]
