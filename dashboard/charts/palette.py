"""The colours of communities and of tag classes: the same on every page, in both themes and in every export."""

from collections.abc import Iterable

import altair as alt

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#9b4dff", "#b03050")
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


def shade(colour: str, share: float) -> str:
    """A colour mixed with black ink, so that words in it read well on white. `share` is the colour's part."""
    channels = zip(bytes.fromhex(colour[1:]), (0x23, 0x26, 0x2F), strict=True)
    return "#" + bytes(round(own * share + ink * (1 - share)) for own, ink in channels).hex()


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    return "#111" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 else "#fff"


def community_scale(numbers: Iterable[int]) -> alt.Scale:
    """A colour scale for a field of community numbers."""
    domain = sorted({int(number) for number in numbers})
    return alt.Scale(domain=domain, range=[colour(number) for number in domain])


def class_scale(classes: Iterable[str] = CLASSES) -> alt.Scale:
    """A colour scale for a field of tag classes."""
    domain = [name for name in CLASSES if name in set(classes)]
    return alt.Scale(domain=domain, range=[CLASSES[name] for name in domain])
