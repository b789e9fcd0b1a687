"""The colours of communities and of tag classes: the same on every page, in both themes and in every export."""

from collections.abc import Iterable

import altair as alt

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a5af0", "#8c6d31")
"""Six of Okabe and Ito's colours for colour-blind readers, and two more. They repeat, so a number always goes along."""

ACCENT = COLOURS[0]
CONTRAST = COLOURS[5]
NEUTRAL = "#8a8f98"
INK = "#787d87"
"""For words inside a chart: readable on white and on the dark theme."""

CLASSES = {"topical": COLOURS[0], "umbrella": COLOURS[1], "non-topical": COLOURS[3], "unscored": NEUTRAL}


def colour(number: int) -> str:
    """The colour of a community. 0 is unassigned."""
    return COLOURS[(number - 1) % len(COLOURS)] if number else NEUTRAL


def community_scale(numbers: Iterable[int]) -> alt.Scale:
    """A colour scale for a field of community numbers."""
    domain = sorted({int(number) for number in numbers})
    return alt.Scale(domain=domain, range=[colour(number) for number in domain])


def class_scale(classes: Iterable[str] = CLASSES) -> alt.Scale:
    """A colour scale for a field of tag classes."""
    domain = [name for name in CLASSES if name in set(classes)]
    return alt.Scale(domain=domain, range=[CLASSES[name] for name in domain])
