"""The three protocols of Basile et al. (2015), and one that serves calibration."""

from dataclasses import dataclass

from annotations.scales import VOTES
from folkcore.errors import FolklensError

MOST_ITEMS = 50_000
LONGEST_GUIDELINES = 20_000

PICKS = {
    "random": "At random",
    "spread": "Spread evenly over WNC",
    "bands": "From the low, middle and high bands of WNC",
    "uncertain": "Those that the score is least sure of",
}

_MEANING = """\
A topical tag says what a document is about: "astronomy" on an article about comets.

A tag that is not topical says something else: an opinion ("funny"), a plan ("toread"), the kind of thing it is \
("video"), or something that matters only to whoever gave it ("mystuff")."""

COMMON_SENSE = f"""\
Decide whether the tag names a topic of the document that is shown.

{_MEANING}

There are no further rules: use your own sense of it. If the title is not enough, open the page."""

RULES = """\
Decide whether the tag names a topic of the document that is shown. It does if any of these holds.

1. The document talks about what the tag names.
2. The document talks about a particular instance of what the tag names.
3. The tag is a broader term for something that is topical by rule 1 or 2.

If none holds, the tag is not topical, however well it fits in other ways.

For example, take a page on how to restring a Fender Stratocaster. "stratocaster" and "strings" are topical by \
rule 1, "guitar" by rule 2, and "instrument" by rule 3. "howto", "video" and "useful" are not topical."""

EXPECTATION = f"""\
You will see tags on their own. Think of all the things that people have given the tag to, and say how often you \
expect it to name their topic.

{_MEANING}

Answer from 1 (almost never a topic) to 5 (almost always a topic). Go by your first impression, and skip a tag \
that you do not know."""


@dataclass(frozen=True)
class Design:
    """What a study shows and asks. `tags` are picked from the `among` most used; a binary study shows `documents`
    for each. With `per_item`, each item goes to that many cataloguers and not to all."""

    scale: str
    pick: str
    tags: int
    guidelines: str
    documents: int = 20
    among: int = 1000
    per_item: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        for name, allowed in (("scale", VOTES), ("pick", PICKS)):
            if getattr(self, name) not in allowed:
                raise FolklensError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}.")
        for name, least in (("tags", 1), ("documents", 1), ("among", 1), ("per_item", 1), ("seed", 0)):
            value = getattr(self, name)
            if value is not None and not least <= value < 2**31:
                raise FolklensError(f"{name} must be a whole number from {least} to {2**31 - 1:,}, not {value}.")
        if len(self.guidelines) > LONGEST_GUIDELINES:
            raise FolklensError(f"The guidelines are too long: keep them under {LONGEST_GUIDELINES:,} characters.")


PRESETS = {
    "common-sense": Design("binary", "random", tags=10, documents=20, guidelines=COMMON_SENSE),
    "rules": Design("binary", "spread", tags=20, documents=50, guidelines=RULES),
    "likert": Design("likert", "bands", tags=60, guidelines=EXPECTATION),
    "uncertain": Design("likert", "uncertain", tags=60, guidelines=EXPECTATION),
}

GUIDELINES = {"binary": COMMON_SENSE, "likert": EXPECTATION}
"""For a study that has no preset of its scale."""
