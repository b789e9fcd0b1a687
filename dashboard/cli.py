"""The root of the command line. Each layer owns its subcommands; this gathers them and words the failures."""

from typing import Any

import click

from annotations import commands as studies
from dashboard.commands import report, serve
from folkcore.commands import analysis, data, generate, network
from folkcore.commands.terminal import printable
from folkcore.errors import OUT_OF_MEMORY, FolklensError, explain_os_error


class _Folklens(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except FolklensError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has had enough.
        except OSError as error:
            raise click.ClickException(printable(explain_os_error(error))) from error
        except MemoryError as error:
            raise click.ClickException(OUT_OF_MEMORY) from error


@click.group(cls=_Folklens, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="folklens")
def main() -> None:
    """Understand a folksonomy: its communities of resources, and which tags name topics.

    DATA is a file, a folder, an archive or the name of a stored data set. `demo` always exists.
    """


for module in (serve, data, analysis, network, studies, report, generate):
    for command in module.COMMANDS:
        main.add_command(command)
