"""Numbers as the pages and the report write them."""

import math


def counted(number: int, noun: str) -> str:
    """`1 tag`, `2,000 tags`, `3 communities`."""
    plural = f"{noun[:-1]}ies" if noun.endswith("y") and noun != "day" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def percent(share: float) -> str:
    """A share with as many digits as it needs. Only none is 0%, and only all is 100%."""
    if math.isnan(share):
        return "–"
    if 0 < share < 0.00005:
        return "<0.01%"
    if 0.995 <= share < 1:
        return f"{min(share, 0.999):.1%}"
    return f"{share:.{0 if share >= 0.0995 or share == 0 else 1 if share >= 0.00995 else 2}%}"


def decimal(value: float) -> str:
    """A score to two places, or to one digit if it is smaller than that would show."""
    if math.isnan(value):
        return "–"
    return f"{value:.2f}" if value == 0 or abs(value) >= 0.01 else f"{value:.1g}"


def three_places(value: float) -> str:
    """A statistic, which may be undefined."""
    return "undefined" if math.isnan(value) else f"{value:.3f}"


HINTS = {
    "Stability": "How well the community comes back when the data is resampled: 1 is always.",
    "Strength": "How clearly the resource belongs to its community.",
    "Runner-up": "The community that the resource fits next best.",
    "Topicality": "Folklens's best estimate that the tag names a topic, from 0 to 1.",
    "WNC": "Weighted node curvature: how closely the tag's neighbours are linked to each other. A hub scores low.",
    "NC": "Node curvature: the share of pairs of the tag's neighbours that are linked.",
    "Calibrated": "Topicality, fitted to your cataloguers' judgments.",
    "Similarity": "The weighted overlap of two tag clouds, from 0 to 1.",
    "Focus": "The share of this user's posts that fall in this community.",
    "Match": "How far the cataloguers agree on this tag, from 0 to 1.",
}
"""What the terms mean, shown when the pointer rests on one."""
