"""`folklens agreement`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annotations.commands.options import reading_options, scores_option
from folkcore.commands.terminal import emit, note, output_option, print_table, printable
from folkcore.errors import FolklensError

if TYPE_CHECKING:
    from annotations.agreement import Agreement

_TABLES = ("tags", "people", "matches", "kappas", "statistics", "umbrellas", "disputed")


@click.command()
@click.argument("source", metavar="STUDY_OR_FILE")
@scores_option
@click.option("--json", "as_json", is_flag=True, help="Print the statistics and the tags as JSON; undefined is null.")
@click.option(
    "--table",
    type=click.Choice(_TABLES),
    help="Give one table: score and match by tag (the default with -o), score by tag and person, match by tag and "
    "pair, κ by pair, the statistics, umbrella candidates, or disputed items.",
)
@output_option
@reading_options
def agreement(
    source: str, scores: Path | None, as_json: bool, table: str | None, output: Path | None, **reading: Any
) -> None:
    """Measure how far cataloguers agree with one another, and with WNC."""
    result = _evaluate(source, scores, reading)
    if as_json and table and output is None:
        raise click.UsageError("--json prints everything. For one table as JSON, use --table with -o FILE.json.")
    if table or output:
        emit(result.disputed() if table == "disputed" else getattr(result, table or "tags"), output)
    if as_json:
        click.echo(json.dumps(result.to_dict(), indent=2))
    elif not (table or output):
        _print(result)


def _evaluate(source: str, scores: Path | None, reading: dict[str, Any]) -> "Agreement":
    from annotations.agreement import file_agreement, study_agreement
    from annotations.studies import all_studies, find_study

    # As with data sets, a stored name wins over a path. A file is read even if the database cannot be.
    try:
        is_study = source in (study.name for study in all_studies())
    except FolklensError:
        is_study = False
    if not is_study and Path(source).is_file():
        return file_agreement(source, scores=scores, **reading)
    try:
        name = find_study(source).name
    except FolklensError as error:
        raise FolklensError(f"There is no file {source!r}. {error}") from error
    return study_agreement(name, scores=scores)


def _print(result: "Agreement") -> None:
    if len(result.tags):
        hidden = ["wnc_percentile", *(["closeness"] if result.scale == "binary" else [])]
        print_table(result.tags.drop(columns=hidden).dropna(axis="columns", how="all"))
        click.echo()
        print_table(result.statistics)
        click.echo()
    click.echo(result.sentence)
    if len(result.umbrellas):
        click.echo(printable(f"Topical to people but not to WNC: {', '.join(result.umbrellas['tag'][:30])}"))
    if len(result.tags) and result.tags["wnc"].isna().all():
        note("To compare with WNC, add --scores and a file such as `folklens topicality DATA -o FILE` writes.")
