"""Writes commands.md from the commands' own help. Run it after changing one: `python docs/commands.py`."""

from collections.abc import Iterator
from pathlib import Path

import click

from dashboard.cli import main

PAGE = Path(__file__).with_suffix(".md")
_INTRODUCTION = """\
# Command reference

This is the `--help` of each command. `python docs/commands.py` writes this page.
"""


def _contexts(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[click.Context]:
    context = click.Context(command, parent, name, **{**command.context_settings, "terminal_width": 100})
    yield context
    if isinstance(command, click.Group):
        for name, each in command.commands.items():
            if not each.hidden:
                yield from _contexts(each, name, context)


def reference() -> str:
    """The whole page: a table of the commands, then the help of each."""
    contexts = list(_contexts(main, "folklens"))
    rows = [
        f"| [`{each.command_path}`](#{each.command_path.replace(' ', '-')}) | {each.command.get_short_help_str(200)} |"
        for each in contexts[1:]
    ]
    table = "\n".join(["| Command | What it does |", "|---|---|", *rows, ""])
    sections = [f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts]
    return "\n".join([_INTRODUCTION, table, *sections])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
