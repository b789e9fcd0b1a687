"""What is measured: the sizes, and each feature's way in through the library, the command line and the page."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.process import call, run

SIZES = {"small": 3_000, "tenth": 128_000, "full": 1_280_000}
"""In resources. The first is the demo's size, and the last is the size of the NTDS paper's crawl."""

NAME, SEARCH = "bench", "sourdough"

VIEWS = {
    "open a community": "?community=1",
    "its audience": "?community=1&view=audience",
    "map": "?view=map",
    "clouds": "",
    "tags": "tags",
    "a tag": f"tags?tag={SEARCH}",
    "a resource": "resource?resource={resource}",
    "search": f"search?q={SEARCH}",
    "trends": "trends",
    "rising tags": "trends?view=rising",
    "compare": "compare",
    "structure": "structure",
    "studies": "studies",
    "data": "data",
}
"""Addresses that are followed, in this order, once the results are stored."""


class Feature(NamedTuple):
    after: str | None
    """The feature whose stored results this one starts from."""
    library: str
    """A function in `library`, and its arguments."""
    command: str
    page: str | None = None
    """The address whose opening does the work, or a file to upload. Those with no long work are among the VIEWS."""


FEATURES = {
    "import-csv": Feature(None, "import_file {folder}/tags.csv", f"import {{folder}}/tags.csv --name {NAME}", "upload"),
    "import-xml": Feature(None, "import_file {folder}/tags.xml", f"import {{folder}}/tags.xml --name {NAME}"),
    "merges": Feature("import-csv", "merges", f"merges {NAME}"),
    "search": Feature("import-csv", "search", f"search {NAME} {SEARCH}"),
    "similar": Feature("import-csv", "similar_resources {resource}", f"similar {NAME} {{resource}}"),
    "topicality": Feature("import-csv", "topicality", f"topicality {NAME}", "tags"),
    "study": Feature("topicality", "study", f"study create {NAME} --name first --preset rules"),
    "communities": Feature("topicality", "communities", f"communities {NAME}", ""),
    "split": Feature("communities", "communities 1", f"communities {NAME} --within 1", "?within=1"),
    "network": Feature("communities", "network", f"network {NAME} -o {{folder}}/network.gexf"),
    "report": Feature("communities", "report", f"report {NAME} -o {{folder}}/report.html"),
}


@dataclass(frozen=True)
class Inputs:
    """The synthetic files of one size."""

    folder: Path
    resources: int

    @classmethod
    def at(cls, work: Path, size: str) -> "Inputs":
        """Write the files, unless an earlier run has left them in `work`."""
        folder = work / size
        if not (folder / "truth.csv").exists():
            run(call("inputs", "write", SIZES[size], folder), folder / "home")
        return cls(folder, SIZES[size])

    def fill(self, text: str) -> str:
        """Put the folder and the name of a resource into a word of a command, or an address."""
        return text.format(folder=self.folder, resource=f"page{self.resources}")

    def words(self, line: str) -> list[str]:
        return [self.fill(word) for word in line.split()]
