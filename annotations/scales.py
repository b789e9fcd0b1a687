"""The answers that a cataloguer can give."""

VOTES = {"binary": ("non-topical", "topical"), "likert": ("1", "2", "3", "4", "5")}
"""For each scale, from least to most topical. They stand for even steps from 0 to 1."""

SKIP = "skip"
DEAD = "dead"

WORDING = {
    "non-topical": "Not topical",
    "topical": "Topical",
    "1": "Almost never a topic",
    "2": "Less often than not",
    "3": "About half the time",
    "4": "More often than not",
    "5": "Almost always a topic",
}


def answers(scale: str) -> tuple[str, ...]:
    """The votes of a scale, and the answers that are not votes."""
    return (*VOTES[scale], SKIP, DEAD)
