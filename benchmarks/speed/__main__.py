"""The command line of the speed benchmark."""

import os
import platform
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import click
import psutil

from benchmarks.speed import contests
from benchmarks.speed.features import FEATURES, SIZES, Inputs
from benchmarks.speed.markdown import gibibytes, print_table, say
from benchmarks.speed.scaling import FRONTS, Workbench, click_table, feature_table

CONTESTS = [*contests.ON_REAL_DATA, *contests.ON_SYNTHETIC_DATA]
JOBS = [*FEATURES, "clicks", *CONTESTS]
_GROUPS = {"features": list(FEATURES), "peers": CONTESTS}


@click.command()
@click.option("--job", "jobs", type=click.Choice([*_GROUPS, *JOBS]), multiple=True, default=JOBS, help="What to time.")
@click.option(
    "--size",
    "sizes",
    type=click.Choice(list(SIZES)),
    multiple=True,
    default=list(SIZES),
    help="3,000, 128,000 or 1,280,000 resources. The peers meet the largest that is chosen.",
)
@click.option("--through", "fronts", type=click.Choice(FRONTS), multiple=True, default=FRONTS, help="For features.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the synthetic files in this folder for the next run (2.2 GB in all).",
)
def main(jobs: tuple[str, ...], sizes: tuple[str, ...], fronts: tuple[str, ...], keep: Path | None) -> None:
    """Time Folklens and its peers, and print Markdown tables. Options can be repeated; without any, all is run.

    The peers on goodbooks and Delicious need FOLKLENS_DATA to name the folder of those data sets.
    """
    started = time.monotonic()
    chosen = {name for job in jobs for name in _GROUPS.get(job, [job])}
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "pandas", "scikit-learn"))
    machine = f"{os.cpu_count()} cores ({platform.machine()}), {gibibytes(psutil.virtual_memory().total)}"
    click.echo(f"{machine}, Python {platform.python_version()}, {libraries}.\n")

    with tempfile.TemporaryDirectory(prefix="folklens-speed-") as folder:
        scratch = Path(folder)
        inputs = {}
        if chosen - set(contests.ON_REAL_DATA):
            say("Writing the synthetic files")
            inputs = {size: Inputs.at(keep or scratch, size) for size in SIZES if size in sizes}
        benches = {size: Workbench(files, scratch / "homes" / size) for size, files in inputs.items()}
        feature_table(benches, [name for name in FEATURES if name in chosen], fronts)
        if "clicks" in chosen:
            click_table(benches)
        _peer_table([name for name in CONTESTS if name in chosen], contests.Arena(scratch), list(inputs.values()))
    say(f"Done in {(time.monotonic() - started) / 60:.1f} minutes.")


def _peer_table(names: list[str], arena: contests.Arena, inputs: list[Inputs]) -> None:
    rows = []
    for name in names:
        say(f"Beside the peer: {name}")
        if name in contests.ON_SYNTHETIC_DATA:
            rows += contests.ON_SYNTHETIC_DATA[name](arena, inputs[-1])
        elif real := os.environ.get("FOLKLENS_DATA"):
            rows += contests.ON_REAL_DATA[name](arena, Path(real).absolute())
        else:
            say("Skipped: FOLKLENS_DATA does not name the folder of real data sets.")
    print_table("Beside the peers", contests.NOTE, contests.HEADS, rows)


if __name__ == "__main__":
    main()
