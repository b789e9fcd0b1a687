"""A column's text turned into codes as its batches arrive, so that a large file is never in memory as text."""

from typing import TYPE_CHECKING

import pyarrow as pa

from folkcore.arrays import Growing
from folkcore.build import Coded

if TYPE_CHECKING:
    from folkcore.reading.interning import Interner

SMALL = 32 << 20
"""Arrow codes a column of up to this many bytes at the end, in less time than a kernel takes to load."""


class Coder:
    """Gathers the batches of one column."""

    def __init__(self) -> None:
        self._waiting: list[pa.Array] = []
        self._bytes = 0
        self._interner: Interner | None = None
        self._codes = Growing("int32")

    def add(self, text: pa.Array) -> None:
        """Add large strings without nulls."""
        self._waiting.append(text)
        self._bytes += text.nbytes
        if self._bytes > SMALL:
            from folkcore.reading.interning import Interner

            self._interner = self._interner or Interner()
            for part in self._waiting:
                self._interner.code(part, self._codes.extend(len(part)))
            self._waiting.clear()

    def finish(self) -> Coded:
        """The whole column."""
        if self._interner is None:
            return Coded.of(pa.chunked_array(self._waiting, pa.large_string()))
        return Coded(self._codes.values, pa.concat_arrays(self._interner.names))
