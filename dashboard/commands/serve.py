"""`folklens serve`."""

import click

from folkcore.commands.terminal import progress_bar


@click.command()
@click.argument("data", default="demo")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8501,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@click.option(
    "--share",
    is_flag=True,
    help="Let other computers connect. Analysts then need the key that is printed, or the one in FOLKLENS_KEY.",
)
@click.option("--listen", metavar="ADDRESS", help="With --share: listen on this address alone, not on all.")
@click.option(
    "--url",
    metavar="URL",
    envvar="FOLKLENS_URL",
    help="With --share: the address at which others reach this server, for invite links. Or set FOLKLENS_URL.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the dashboard in a browser.")
def serve(data: str, port: int, share: bool, listen: str | None, url: str | None, no_browser: bool) -> None:
    """Open the dashboard on DATA, or on the demo."""
    if listen is not None and not share:
        raise click.UsageError("--listen needs --share, which asks visitors for a key.")
    from dashboard.server.launch import Launch

    with Launch(port=port, share=share, listen=listen, url=url) as launch:
        if data != "demo":
            from folkcore.datasets import load

            # A file that cannot be read is refused here, and one that can is then at hand for the first visitor.
            with progress_bar() as progress:
                load(data, progress=progress)
        launch.run(data, browser=not no_browser)


COMMANDS: list[click.Command] = [serve]
