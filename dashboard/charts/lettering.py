"""How much room words take, and where there is room for them.

Each word is drawn with SVG's `textLength` set to the width measured here. Whatever font the reader has, the word then
fills just that width, so a layout without overlaps stays so in every browser and export.
"""

import unicodedata
from functools import lru_cache

import numpy as np

# Widths of the printable ASCII characters in Helvetica and Arial, in hundredths of an em.
_ASCII = (
    "28 28 35 56 56 89 67 19 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 28 28 58 58 58 56 102 67 67 72 72 "
    "67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61 72 67 94 67 67 61 28 28 28 47 56 33 56 56 50 56 56 28 56 56 22 "
    "22 50 22 83 56 56 56 56 33 50 28 56 50 72 50 50 50 33 26 33 58"
)
_WIDTHS = {chr(32 + at): int(width) / 100 for at, width in enumerate(_ASCII.split())} | {"…": 1.0, "·": 0.3}


@lru_cache(4096)
def _character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(character) == "Mc":
        return 0.27
    if unicodedata.east_asian_width(character) in "WF":
        return 1.2 if unicodedata.category(character) == "So" else 1
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return 0.47
    return _WIDTHS.get(unicodedata.normalize("NFD", character)[0], 0.57)


def ems(text: str) -> float:
    """The width of a line of text, in font sizes."""
    return max(sum(map(_character_width, text)), 0.3)


def line_height(text: str) -> float:
    """The height of a line of text, in font sizes. Other scripts reach higher and lower than plain Latin."""
    return 1.16 if text.isascii() else 1.5


def shorten(text: str, room: float) -> str:
    """The text on one line, cut with an ellipsis to at most `room` ems."""
    text = " ".join(text[:400].split())
    if ems(text) <= room:
        return text
    used = np.cumsum([_character_width(character) for character in text])
    return text[: np.searchsorted(used, room - 1, "right")].rstrip() + "…"


class Sheet:
    """A rectangle on which boxes are placed one by one, none over another."""

    def __init__(self, width: float, height: float, cell: int = 2) -> None:
        self.width, self.height, self._cell = width, height, cell
        self._x = np.arange(0, width + 1, cell, dtype=np.float32)
        self._y = np.arange(0, height + 1, cell, dtype=np.float32)
        self._boxes: list[tuple[float, float, float, float]] = []

    def place(self, width: float, height: float, x: float, y: float, stretch: float = 1) -> tuple[float, float] | None:
        """Put a box with its centre as near to (x, y) as there is room, and give that centre; None if there is none.

        Sideways distance counts `stretch` times less.
        """
        across = np.where(abs(self._x - self.width / 2) <= (self.width - width) / 2, (self._x - x) / stretch, np.inf)
        down = np.where(abs(self._y - self.height / 2) <= (self.height - height) / 2, self._y - y, np.inf)
        cost = np.add.outer(down**2, across**2)
        for left, right, top, bottom in self._boxes:
            cost[self._cells(top, bottom, height), self._cells(left, right, width)] = np.inf
        row, column = divmod(int(cost.argmin()), len(across))
        if cost[row, column] == np.inf:
            return None
        x, y = float(column * self._cell), float(row * self._cell)
        self._boxes.append((x - width / 2, x + width / 2, y - height / 2, y + height / 2))
        return x, y

    def _cells(self, low: float, high: float, size: float) -> slice:
        """The centres at which a box of this size would reach between `low` and `high`."""
        return slice(max(int((low - size / 2) // self._cell) + 1, 0), int((high + size / 2) // self._cell) + 1)
