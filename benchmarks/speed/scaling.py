"""Each feature through each front end, at each size."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.speed.features import FEATURES, SIZES, VIEWS, Inputs
from benchmarks.speed.markdown import cost, gibibytes, print_table, say, seconds
from benchmarks.speed.pages import visiting
from benchmarks.speed.process import Measurement, afresh, call, command, run

FRONTS = ("library", "command", "page")
_REPEATS = 6


def _library(name: str, inputs: Inputs, home: Path) -> Measurement:
    whole = run(call("library", *inputs.words(FEATURES[name].library)), home)
    return replace(whole, seconds=whole.figures["inside"])


def _command(name: str, inputs: Inputs, home: Path) -> Measurement:
    return run(command(*inputs.words(FEATURES[name].command)), home)


def _page(name: str, inputs: Inputs, home: Path) -> Measurement:
    if (address := FEATURES[name].page) == "upload":
        with visiting(home, "demo") as visit:
            return visit.upload(inputs.folder / "tags.csv")
    with visiting(home) as visit:
        return visit.load(address or "")


class Workbench:
    """The measurements at one size. A feature starts from a copy of the home that the one before it left."""

    def __init__(self, inputs: Inputs, scratch: Path) -> None:
        self._inputs, self._scratch = inputs, scratch
        self._left: dict[str, Path] = {}

    def measure(self, name: str, front: str) -> Measurement:
        way = {"library": _library, "command": _command, "page": _page}[front]
        home = self._scratch / f"{name}-{front}"
        measurement = afresh(partial(way, name, self._inputs), home, like=self._home_after(FEATURES[name].after))
        if front != "page":
            self._left[name] = home
        say(f"{self._inputs.resources:,} resources, {name}, {front}: {cost(measurement.seconds, measurement.peak)}")
        return measurement

    def _home_after(self, name: str | None) -> Path | None:
        if name is not None and name not in self._left:
            self.measure(name, "command")
        return self._left[name] if name else None

    def clicks(self) -> dict[str, list[Measurement]]:
        """Each view on its first visit since the server started, and then on later ones."""
        found: dict[str, list[Measurement]] = {}

        def tour(home: Path) -> Measurement:
            found.update({view: [] for view in VIEWS})
            with visiting(home) as visit:
                opening = visit.load("")
                for view in list(VIEWS) * _REPEATS:
                    found[view].append(visit.follow(self._inputs.fill(VIEWS[view])))
            return opening

        opening = afresh(tour, self._scratch / "clicks", like=self._home_after("communities"))
        say(f"{self._inputs.resources:,} resources, clicks: the first page took {seconds(opening.seconds)}")
        return found


def feature_table(benches: dict[str, Workbench], names: Sequence[str], fronts: Sequence[str]) -> None:
    """Measure, smallest size first so that any kernel compiles where a second run is cheap, and print the table."""
    wanted = [(name, front) for name in names for front in fronts if front != "page" or FEATURES[name].page is not None]
    found = {size: [bench.measure(*each) for each in wanted] for size, bench in benches.items()}
    heads = ["Feature", "Through", *(f"{SIZES[size]:,} resources" for size in found)]
    rows = [
        [*each, *(cost(column[at].seconds, column[at].peak) for column in found.values())]
        for at, each in enumerate(wanted)
    ]
    if "tenth" in found and "full" in found:
        heads.append("Ten times the data")
        for row, tenth, full in zip(rows, found["tenth"], found["full"], strict=True):
            row.append(f"{full.seconds / tenth.seconds:.1f}×")
    note = (
        "Time and peak memory on synthetic data. `library` is the call alone, `command` the whole process, and `page` "
        "the wait in the browser on a server that has just started. `communities` starts with the tags scored."
    )
    print_table("Features", note, heads, rows)


def click_table(benches: dict[str, Workbench]) -> None:
    """Follow the dashboard's links with the results stored, and print the table."""
    found = {size: bench.clicks() for size, bench in benches.items()}
    heads = ["View", *(f"{SIZES[size]:,} resources" for size in found)]
    rows = []
    for view in VIEWS:
        first = {size: views[view][0] for size, views in found.items()}
        later = {size: median(each.seconds for each in views[view][1:]) for size, views in found.items()}
        rows.append([view])
        for size in found:
            sent = first[size].figures["received"] / 1000
            rows[-1].append(f"{seconds(first[size].seconds)}, {seconds(later[size])}, {sent:.0f} kB")
        if "small" in found and "full" in found:
            ratios = first["full"].seconds / first["small"].seconds, later["full"] / later["small"]
            rows[-1].append(", ".join(f"{ratio:.1f}×" for ratio in ratios))
    if "small" in found and "full" in found:
        heads.append("Largest against smallest")
    peaks = [gibibytes(max(visits[-1].peak for visits in views.values())) for views in found.values()]
    rows.append(["the server's peak memory", *peaks, *[""] * (len(heads) - len(peaks) - 1)])
    note = "With results stored: the first visit since the server started, later visits, and the data sent to draw it."
    print_table("Clicks", note, heads, rows)
