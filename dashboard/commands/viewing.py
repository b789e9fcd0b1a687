"""`folklens view`: what its subcommands share. Each builds the figure or table that a page shows, and writes it."""

from collections.abc import Callable
from functools import cached_property, reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dashboard.settings import Settings
from folkcore.commands.data import Load, data_argument
from folkcore.commands.terminal import emit, note, progress_bar
from folkcore.errors import FolklensError

if TYPE_CHECKING:
    import numpy as np

    from folkcore.communities import Communities
    from folkcore.explore import Experiment
    from folkcore.folksonomy import Folksonomy
    from folkcore.progress import Progress
    from folkcore.topicality import Topicality

Decorator = Callable[[Any], Any]
_PICTURES = ("svg", "png")

SAMPLE = (
    click.option("--seed-tag", "seed_tags", multiple=True, help="Use a sample drawn by these tags. Give two or more."),
    click.option("--size", type=click.IntRange(1), default=200, show_default=True, help="Resources for each seed tag."),
    click.option("--hide-seeds", is_flag=True, help="Take the seed tags out of the sample."),
)


class Subject:
    """The data set of a command, and its analyses as they are asked for."""

    def __init__(self, data: "Folksonomy", progress: "Progress", options: dict[str, Any]) -> None:
        """Takes the `RUN_OPTIONS` and `SAMPLE` options out of `options`."""
        self.data, self.progress = data, progress
        self.settings = Settings(**{name: options.pop(name) for name in Settings._fields if name in options})
        self.seed_tags = options.pop("seed_tags", ())
        self._sample = {"size": options.pop("size", None), "keep_seeds": not options.pop("hide_seeds", False)}

    def topicality(self) -> "Topicality":
        from folkcore import stored

        return stored.topicality(self.data, method=self.settings.method, progress=self.progress)

    def communities(self, within: tuple[int, ...] = (), run: Settings | None = None) -> "Communities":
        """The sample's communities if there are seed tags, or else the data set's."""
        from folkcore import stored

        if self.seed_tags:
            if within:
                raise FolklensError("Give --within or --seed-tag, not both.")
            return self.experiment.communities
        return stored.communities(self.data, **(run or self.settings)._asdict(), within=within, progress=self.progress)

    @cached_property
    def experiment(self) -> "Experiment":
        from folkcore import explore

        options = self._sample | self.settings._asdict()
        return explore.experiment(self.data, self.seed_tags, **options, progress=self.progress)

    @property
    def seeds(self) -> "np.ndarray | None":
        return self.experiment.seeds if self.seed_tags else None


def with_options(*options: Decorator) -> Decorator:
    """Several of click's decorators as one."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


@click.group()
def view() -> None:
    """Any figure or table of the dashboard. Each Export menu there shows its command.

    With -o, a name that ends in .svg or .png gets the picture, and a table's extension gets the numbers in it.
    """


def _is_picture(path: Path | None) -> bool:
    return path is not None and path.suffix.lower().lstrip(".") in _PICTURES


def subcommand(*options: Decorator, picture: bool = True) -> Decorator:
    """Make a subcommand of a function from a `Subject` and its own options to a Figure, or else to a frame."""

    def check(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        from folkcore.tables import FORMATS

        endings = (*_PICTURES, *FORMATS) if picture else FORMATS
        if path is not None and path.suffix.lower().lstrip(".") not in endings:
            raise FolklensError(f"Cannot tell the format of {path}: end its name in .{', .'.join(endings)}.")
        return path

    def register(build: Callable[..., Any]) -> click.Command:
        @wraps(build)
        def run(load: Load, source: str, output: Path | None, **given: Any) -> None:
            with progress_bar() as progress:
                subject = Subject(load(progress), progress, given)
                built = build(subject, **given)
            if output is None or not _is_picture(output):
                emit(built.table if picture else built, output)
                return
            from dashboard.charts.export import picture_bytes
            from folkcore.home import replacing

            with replacing(output) as scratch:
                scratch.write_bytes(picture_bytes(built.picture, output.suffix.lower().lstrip(".")))
            note(f"Wrote {output}.")

        kinds = "SVG or PNG for the picture; " if picture else ""
        help = f"Write this file, by its extension: {kinds}CSV, TSV, Parquet, JSON or JSON Lines for the table."
        output = click.option(
            "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), callback=check, help=help
        )
        return view.command(build.__name__)(with_options(data_argument, *options, output)(run))

    return register
