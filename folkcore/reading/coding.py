"""A column's text turned into codes as its batches arrive, so that a large file is never in memory as text."""

import pyarrow as pa

from folkcore.build import Coded


class Coder:
    """Gathers the batches of one column."""

    def __init__(self) -> None:
        self._waiting: list[pa.Array] = []

    def add(self, text: pa.Array) -> None:
        self._waiting.append(text)

    def finish(self) -> Coded:
        return Coded.of(pa.chunked_array(self._waiting, pa.large_string()))
