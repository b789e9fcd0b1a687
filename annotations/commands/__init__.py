"""`folklens study` and `folklens agreement`."""

import click

from annotations.commands import calibrate, files, making, managing
from annotations.commands.agreement import agreement


@click.group()
def study() -> None:
    """Make studies, invite cataloguers, and move their judgments in and out."""


for module in (making, managing, files, calibrate):
    for command in module.COMMANDS:
        study.add_command(command)

COMMANDS: list[click.Command] = [study, agreement]
