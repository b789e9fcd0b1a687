"""Names and counts as people write them. Each distinct value is worked on once, however many rows hold it."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import as_arrow, as_index
from folkcore.build import Coded
from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag
from folkcore.tables import unguard_formulas

_SPACE = "".join(letter for letter in map(chr, range(128)) if letter.isspace())
_LARGEST_COUNT = 10**12


def unguarded(names: pa.Array) -> pa.Array:
    """Text without the apostrophe that Folklens's own exports put before a formula."""
    if not pc.any(pc.starts_with(names, "'")).as_py():
        return names
    return as_arrow(unguard_formulas(as_index(names).to_series()))


def tidy_names(names: pa.Array) -> pa.Array:
    """Ids and titles, trimmed and in NFC."""
    return _beyond_ascii(pc.ascii_trim(names, _SPACE), lambda name: unicodedata.normalize("NFC", name).strip())


def tidy_tags(names: pa.Array) -> pa.Array:
    """`normalise_tag` for a whole array."""
    return _beyond_ascii(pc.ascii_lower(pc.ascii_trim(names, _SPACE)), normalise_tag)


def _beyond_ascii(names: pa.Array, change: Callable[[str], str]) -> pa.Array:
    wide = pc.invert(pc.string_is_ascii(names))
    if not pc.any(wide).as_py():
        return names
    return pc.replace_with_mask(names, wide, pa.array(map(change, names.filter(wide).to_pylist()), names.type))


def is_empty(column: Coded) -> np.ndarray:
    """For each row, whether its text is empty."""
    empty = pc.binary_length(column.names).to_numpy() == 0
    return empty[column.codes] if empty.any() else np.zeros(len(column.codes), dtype=bool)


def looked_up(ids: pa.Array, lookup: tuple[pa.Array, pa.Array]) -> pa.Array:
    """The text for each id, or empty text where the lookup has none."""
    known, texts = lookup
    return texts.take(pc.index_in(tidy_names(ids), tidy_names(known))).fill_null("")


def parse_counts(column: Coded, place: Callable[[int], str]) -> np.ndarray:
    """Each row's count, or 0 where that is no number above zero. `place` names a row."""
    texts = [unicodedata.normalize("NFKC", text).strip() for text in column.names.to_pylist()]
    # 1.200 is twelve hundred among plain whole numbers. Among 1.000 and 2.000 alone, it could be either.
    marks = "[,.' ’]" if any(text.isdecimal() for text in texts) else "[,' ’]"
    counts = np.zeros(len(texts), dtype=np.int64)
    for code, text in enumerate(texts):
        if re.fullmatch(rf"[1-9]\d{{0,2}}({marks})\d{{3}}(\1\d{{3}})*", text):
            text = re.sub(r"\D", "", text)
        if not re.fullmatch(r"\+?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?", text[:100]):
            continue
        number = float(text[:100].replace(",", "."))
        if not number.is_integer() or number > _LARGEST_COUNT:
            raise FolklensError(
                f"{place(int(np.argmax(column.codes == code)))}: the count {text[:40]!r} is not a whole number up to "
                f"{_LARGEST_COUNT:,}. Correct it, or count each row once with --count-column none."
            )
        counts[code] = number
    return counts[column.codes]
