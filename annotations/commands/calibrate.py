"""`folklens study calibrate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import emit, note, output_option, print_table, progress_bar


@click.command()
@data_argument
@click.option("--study", "studies", multiple=True, help="Learn from this study, not from all of DATA's. Repeatable.")
@output_option
def calibrate(load: Load, source: str, studies: Sequence[str], output: Path | None) -> None:
    """Fit the topicality of all of DATA's tags to cataloguers' judgments, if that predicts them better.

    The table has `topicality` as it was, and `calibrated`, which is the same unless cross-validation shows a gain.
    """
    from annotations import calibration
    from folkcore import stored

    with progress_bar() as progress:
        data = load(progress)
        topicality = stored.topicality(data, progress=progress)
    result = calibration.calibrate(data, source, topicality, studies=list(studies) or None)
    if output is None:
        if len(result.trial):
            print_table(result.trial)
        click.echo(result.sentence)
    else:
        note(result.sentence)
        emit(result.table, output)


COMMANDS: list[click.Command] = [calibrate]
