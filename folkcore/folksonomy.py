"""The Folksonomy: who gave which tag to which resource, as integer codes and sparse matrices."""

import hashlib
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from folkcore.arrays import as_arrow, on_threads
from folkcore.errors import FolklensError

_BLOCK = 1 << 16


def normalise_tag(tag: str) -> str:
    """The form in which tags are compared: trimmed, case-folded and NFC. Punctuation stays (`c`, `c++`, `c#`)."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tag).casefold()).strip()


@dataclass(frozen=True, eq=False, repr=False)
class Folksonomy:
    """An immutable set of tag assignments. `folkcore.read` makes one.

    `resources`, `tags` and `users` hold the names, sorted, each in use. `resource`, `tag` and `user` hold a code
    into them for each distinct assignment, sorted by resource, user and tag. Nothing therefore depends on the order
    of the rows in a file. Data with users has no `count`; data without them has no `user`.
    """

    resources: pd.Index
    tags: pd.Index
    users: pd.Index
    titles: pd.Index
    """One for each resource; empty text where there is none. The same goes for `urls`."""
    urls: pd.Index
    resource: np.ndarray
    tag: np.ndarray
    user: np.ndarray | None
    count: np.ndarray | None
    time: np.ndarray | None
    """When each assignment was first made, as datetime64[s] in UTC; NaT where that is unknown."""
    skipped_rows: int = 0

    def __repr__(self) -> str:
        return f"Folksonomy({', '.join(f'{name}={value:,}' for name, value in self.info().items())})"

    def info(self) -> dict[str, int]:
        """The counts that `folklens info` prints."""
        return {
            "assignments": len(self.tag) if self.count is None else int(self.count.sum()),
            "resources": len(self.resources),
            "tags": len(self.tags),
            "users": len(self.users),
            "posts": len(self.post_starts) - 1,
            "skipped_rows": self.skipped_rows,
        }

    @cached_property
    def resource_starts(self) -> np.ndarray:
        """Where each resource's assignments start, and then their number."""
        return np.searchsorted(self.resource, np.arange(len(self.resources) + 1, dtype=np.int32)).astype(np.int32)

    @cached_property
    def post_starts(self) -> np.ndarray:
        """The same for posts. A post is one user's tags on one resource; without users, a resource is one post."""
        if self.user is None:
            return self.resource_starts
        starts = np.ones(len(self.user) + 1, dtype=bool)
        starts[1:-1] = self.user[1:] != self.user[:-1]
        starts[self.resource_starts] = True
        return np.flatnonzero(starts).astype(np.int32)

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Resources × tags: how many users gave the tag to the resource."""
        shape = (len(self.resources), len(self.tags))
        if self.count is not None:
            return sparse.csr_array((self.count.astype(np.float64), self.tag, self.resource_starts), shape=shape)

        def tally(start: int, stop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            pairs = np.sort(self.resource[start:stop].astype(np.int64) << 32 | self.tag[start:stop])
            firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
            pairs = pairs[firsts]
            sizes = np.diff(np.flatnonzero(np.diff(pairs >> 32, prepend=-1, append=-1)))
            return np.diff(firsts, append=stop - start).astype(np.float64), pairs.astype(np.int32), sizes

        cuts = [0, *np.unique(self.resource_starts[self.resource[_BLOCK::_BLOCK]]), len(self.tag)]
        count, tag, sizes = map(np.concatenate, zip(*on_threads(tally, cuts[:-1], cuts[1:]), strict=True))
        return sparse.csr_array((count, tag, np.append(0, np.cumsum(sizes)).astype(np.int32)), shape=shape)

    @cached_property
    def frequency(self) -> np.ndarray:
        """How often each tag was given."""
        return np.bincount(self.tag, weights=self.count, minlength=len(self.tags)).astype(np.int64)

    @cached_property
    def user_frequency(self) -> np.ndarray:
        """How many assignments each user made."""
        return np.zeros(0, np.int64) if self.user is None else np.bincount(self.user, minlength=len(self.users))

    @cached_property
    def tag_users(self) -> tuple[np.ndarray, np.ndarray]:
        """For each tag of data with users: how many gave it, and the sum of the squares of how often each did."""
        assert self.user is not None
        pairs = self.tag.astype(np.int64) << 32 | self.user
        pairs.sort()  # Three times as fast as adding up a sparse matrix.
        firsts = np.flatnonzero(np.append(True, pairs[1:] != pairs[:-1]))
        starts = firsts.searchsorted(np.cumsum(self.frequency) - self.frequency)
        return np.diff(starts, append=len(firsts)), np.add.reduceat(np.diff(firsts, append=len(pairs)) ** 2, starts)

    @cached_property
    def daily(self) -> np.ndarray:
        """A row for each day with assignments: the day, counted from 1970, and how many."""
        if self.time is None or not (known := ~np.isnat(self.time)).any():
            return np.zeros((0, 2), np.int64)
        day = self.time[known].view(np.int64) // 86_400
        tally = np.bincount(day - day.min(), weights=None if self.count is None else self.count[known])
        return np.column_stack([np.flatnonzero(tally) + day.min(), tally[tally > 0].astype(np.int64)])

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the assignments, which is all that an analysis depends on."""
        parts: list[Any] = [
            b"" if codes is None else np.ascontiguousarray(codes)
            for codes in (self.resource, self.tag, self.user, self.count)
        ]
        for names in map(as_arrow, (self.resources, self.tags, self.users)):
            joined = pc.binary_join(pa.LargeListArray.from_arrays([0, len(names)], names), _NOTHING)
            parts += [pc.binary_length(names).to_numpy(), joined[0].as_buffer()]
        digests = on_threads(lambda part: hashlib.sha256(part).digest(), parts)
        return hashlib.sha256(b"".join(digests)).hexdigest()[:32]

    def resource_code(self, resource: str) -> int:
        """The row of a resource in `counts`."""
        code = _position(self.resources, resource)
        if code is None:
            raise FolklensError(f"There is no resource {resource!r} in this data set.")
        return code

    def tag_code(self, tag: str) -> int:
        """The column of a tag in `counts`."""
        code = _position(self.tags, normalise_tag(tag))
        if code is None:
            raise FolklensError(f"There is no tag {tag!r} in this data set.")
        return code

    def keep(self, assignments: np.ndarray) -> "Folksonomy":
        """The folksonomy of the assignments that a mask or ascending positions pick. Unused names are dropped."""
        (resources, resource), (tags, tag), (users, user) = on_threads(
            lambda codes, names: ([], None) if codes is None else _compact(codes[assignments], len(names)),
            (self.resource, self.tag, self.user),
            (self.resources, self.tags, self.users),
        )
        return Folksonomy(
            resources=self.resources[resources],
            tags=self.tags[tags],
            users=self.users[users],
            titles=self.titles[resources],
            urls=self.urls[resources],
            resource=resource,
            tag=tag,
            user=user,
            count=None if self.count is None else self.count[assignments],
            time=None if self.time is None else self.time[assignments],
            skipped_rows=self.skipped_rows,
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each distinct assignment, with the columns that the data has. `folkcore.read` takes it back."""
        columns = {
            "user": None if self.user is None else self.users[self.user],
            "resource": self.resources[self.resource],
            "tag": self.tags[self.tag],
            "count": self.count,
            "time": self.time,
            "title": self.titles[self.resource] if (self.titles != "").any() else None,
            "url": self.urls[self.resource] if (self.urls != "").any() else None,
        }
        return pd.DataFrame({name: values for name, values in columns.items() if values is not None})


_NOTHING = pa.scalar("", pa.large_string())


def _position(names: pd.Index, name: str) -> int | None:
    """A binary search: `get_loc` would first build a hash table of a million names."""
    at = bisect_left(names, name)
    return at if at < len(names) and names[at] == name else None


def _compact(codes: np.ndarray, size: int) -> tuple[np.ndarray | slice, np.ndarray]:
    used = np.zeros(size, dtype=bool)
    used[codes] = True
    if used.all():
        return slice(None), codes
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1)[codes]
