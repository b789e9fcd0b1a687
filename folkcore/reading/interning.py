"""A hash table that gives each distinct text a code, and is kept from batch to batch.

Arrow's own cannot be kept, so it needs the whole column in memory. It also waits for memory on every row, where
this one asks for the entries of many rows at once.
"""

import secrets

import numpy as np
import pyarrow as pa

from folkcore.arrays import as_words
from folkcore.parallel import kernel

_ROWS = 1 << 16
_AHEAD = 256
_MIX = np.uint64(0x9E3779B97F4A7C15)
_LOW, _ALL = 2**32 - 1, np.uint64(2**64 - 1)


class Interner:
    """Codes count up from 0 in the order in which the texts first appear. `names` holds those texts, in parts."""

    def __init__(self) -> None:
        self.names: list[pa.Array] = []
        self._slots = np.zeros(4, np.int64)
        """A text's hash in the upper half, and where its entry starts in the lower. 0 is a free slot."""
        self._entries = np.zeros(1, np.int64)
        """For each text, its length and code in one word, and then its bytes."""
        self._size, self._used = 0, 1
        self._seed = np.uint64(secrets.randbits(64))  # It changes no result. No file can be made to collide.

    def code(self, text: pa.Array, codes: np.ndarray) -> None:
        """Fill in the code of each of some large strings without nulls."""
        for start in range(0, len(text), _ROWS):
            self._add(text[start : start + _ROWS], codes[start : start + _ROWS])

    def _add(self, text: pa.Array, codes: np.ndarray) -> None:
        offsets, words = as_words(text)
        packed, starts, hashes, runs = _pack(words, offsets, self._seed)
        if len(self._slots) < 2 * (self._size + len(text)):
            slots = np.zeros(2 << (self._size + len(text)).bit_length(), np.int64)
            _move(self._slots, slots)
            self._slots = slots
        if len(self._entries) < self._used + len(packed):
            entries = np.empty(4 * (self._used + len(packed)), np.int64)
            entries[: self._used] = self._entries[: self._used]
            self._entries = entries
        found, new, self._used, _ = _look_up(packed, starts, hashes, self._slots, self._entries, self._size, self._used)
        found.take(runs, out=codes, mode="clip")
        self.names.append(text.take(runs.searchsorted(new)))
        self._size += len(new)


@kernel
def _pack(words: np.ndarray, offsets: np.ndarray, seed: np.uint64) -> tuple[np.ndarray, ...]:
    """For each run of equal rows: its length and bytes in whole words, where they start, and a hash of 31 bits.

    Then the run of each row. A post's user and resource stand in several rows on end, and are looked up once.
    """
    rows = len(offsets) - 1
    packed = np.empty(offsets[-1] // 8 + 2 * rows, np.int64)
    starts, hashes, runs = np.zeros(rows + 1, np.int64), np.empty(rows, np.int64), np.empty(rows, np.int64)
    run, start, before = 0, 0, 0
    for row in range(rows):
        letter, end = offsets[row], offsets[row + 1]
        differs = packed[before] ^ (end - letter) | (row == 0)
        packed[start], mixed, width = end - letter, seed + np.uint64(end - letter), 1
        while letter < end:
            word = words[letter] & np.int64(_ALL >> np.uint64(8 * max(8 - (end - letter), 0)))
            differs |= packed[before + width] ^ word
            packed[start + width] = word
            mixed = (mixed ^ np.uint64(word)) * _MIX
            mixed ^= mixed >> np.uint64(32)
            letter, width = letter + 8, width + 1
        starts[run + 1], hashes[run] = start + width, (mixed * _MIX) >> np.uint64(33)
        fresh = differs != 0  # Arithmetic on this is faster than a branch that cannot be predicted.
        run, start, before = run + fresh, start + fresh * width, before + fresh * (start - before)
        runs[row] = run - 1
    return packed, starts, hashes[:run], runs


@kernel
def _look_up(
    packed: np.ndarray,
    starts: np.ndarray,
    hashes: np.ndarray,
    slots: np.ndarray,
    entries: np.ndarray,
    size: int,
    used: int,
) -> tuple[np.ndarray, np.ndarray, int, int]:
    """The codes, the texts that are new, the words now in use, and a sum that keeps the early reads alive."""
    codes = np.empty(len(hashes), np.int32)
    mask, new, added, touched = len(slots) - 1, np.empty(len(codes), np.int64), 0, 0
    for row in range(len(codes)):
        if row % _AHEAD == 0:  # These reads do not wait for each other, and leave the entries in the cache.
            coming = hashes[row : row + _AHEAD]
            for hashed in coming:
                touched += slots[hashed & mask]
            for hashed in coming:
                touched += entries[slots[hashed & mask] & _LOW]
        start, width, slot = starts[row], starts[row + 1] - starts[row], hashes[row] & mask
        while True:
            at = slots[slot] & _LOW
            if at == 0:
                slots[slot] = hashes[row] << 32 | used
                entries[used] = packed[start] << 32 | (size + added)
                for word in range(1, width):
                    entries[used + word] = packed[start + word]
                codes[row], new[added] = size + added, row
                used, added = used + width, added + 1
                break
            if slots[slot] >> 32 == hashes[row] and entries[at] >> 32 == packed[start]:
                differs = 0
                for word in range(1, width):
                    differs |= entries[at + word] ^ packed[start + word]
                if differs == 0:
                    codes[row] = entries[at] & _LOW
                    break
            slot = (slot + 1) & mask
    return codes, new[:added], used, touched


@kernel
def _move(old: np.ndarray, slots: np.ndarray) -> None:
    for held in old:
        if held != 0:
            slot = (held >> 32) & (len(slots) - 1)
            while slots[slot] != 0:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = held
