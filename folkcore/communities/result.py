"""Communities of resources, as frames."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from folkcore.communities.centroids import unit_clouds, weighted_clouds
from folkcore.communities.explanation import Explanation, explain_tag
from folkcore.communities.naming import MOST_CLOUD_TAGS, name_communities
from folkcore.communities.partition import Partition, Spectrum
from folkcore.communities.profiles import Profiles, describe
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.linear import row_values
from folkcore.settings import check_whole
from folkcore.topicality.score import TagScores

LONGEST_NAME = 200
_REASONS = (
    "",
    "shares no tag with another resource",
    "shares no tag with any community",
    "the tags show no community structure",
)


@dataclass(frozen=True, eq=False, repr=False)
class Communities:
    """Communities, numbered from 1, largest first. `find_communities` makes one."""

    data: Folksonomy
    settings: dict[str, Any]
    """`method`, `k` as it was asked for, `seed` and `gamma`."""
    within: tuple[int, ...]
    """The communities that were opened to get here; empty at the top."""
    scores: TagScores
    partition: Partition
    profiles: Profiles
    given_names: tuple[str, ...]
    """The name that a user gave each community, or empty text."""

    def __repr__(self) -> str:
        return f"Communities({len(self.names)} of {self.profiles.sizes.sum():,} resources)"

    @property
    def labels(self) -> np.ndarray:
        """The community of each resource of `data.resources`; 0 is unassigned."""
        return self.partition.labels

    @property
    def spectrum(self) -> Spectrum:
        return self.partition.spectrum

    @property
    def has_structure(self) -> bool:
        return self.partition.has_structure

    @property
    def tag_counts(self) -> sparse.csr_array:
        """Communities × tags: how often the tag was given there."""
        return self.profiles.tag_counts

    @property
    def similarity(self) -> np.ndarray:
        """Communities × communities: the cosine of their mean clouds."""
        return self.profiles.similarity

    @cached_property
    def names(self) -> list[str]:
        found = name_communities(self.profiles.naming, self.data.tags)
        return [given or name for given, name in zip(self.given_names, found, strict=True)]

    @property
    def note(self) -> str:
        """What a reader should know before trusting the result, or empty text."""
        if not self.profiles.tag_weights.any():
            return "No two resources share a tag, so there are no communities."
        if not self.has_structure:
            remedy = "" if self.within else ". Set k to cut them anyway"
            sequel = "so these are arbitrary cuts" if self.names else f"so none is assigned{remedy}"
            return f"These tags show no community structure: no groups of resources differ beyond chance, {sequel}."
        if len(self.names) < (self.settings["k"] or 0) and not self.within:
            return f"There are {len(self.names)} communities, not {self.settings['k']}."
        return ""

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each community. `stability` is 1 if it comes back whole from every resample."""
        return pd.DataFrame(
            {
                "community": np.arange(1, len(self.names) + 1),
                "label": pd.array(self.names, dtype="str"),
                "size": self.profiles.sizes,
                "share": self.profiles.sizes / len(self.labels),
                "stability": self.partition.stability.astype(np.float64).round(3),
            }
        )

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each resource, in the order of `data.resources`."""
        return self.rows(np.arange(len(self.labels)))

    def rows(self, resources: np.ndarray) -> pd.DataFrame:
        """The rows of `table` for these resource codes."""
        labels, runner_up = self.labels[resources], self.profiles.runner_up[resources]
        reasons = np.zeros(len(labels), np.int8)
        if not labels.all():
            linked = self.data.counts[resources[labels == 0]] @ self.profiles.tag_weights > 0
            reasons[labels == 0] = np.where(linked, 2 if self.names else 3, 1)
        return pd.DataFrame(
            {
                "resource": self.data.resources[resources],
                "title": self.data.titles[resources],
                "community": pd.arrays.IntegerArray(labels.astype(np.int64), labels == 0),
                "label": pd.Index(["", *self.names], dtype="str")[labels],
                "strength": self.profiles.strength[resources].astype(np.float64).round(4),
                "runner_up": pd.arrays.IntegerArray(runner_up.astype(np.int64), runner_up == 0),
                "reason": pd.Index(_REASONS, dtype="str")[reasons],
            }
        )

    def members(self, number: int, *, top: int | None = None) -> pd.DataFrame:
        """The resources of a community, most typical first."""
        row, sizes = self.row_of(number), self.profiles.sizes
        start = len(self.labels) - sizes[row:].sum()
        codes = self.profiles.ranking[start : start + sizes[row]][:top]
        members = self.rows(codes).assign(url=self.data.urls[codes])
        return members[["resource", "title", "url", "strength", "runner_up"]]

    def cloud(self, number: int, *, kind: str = "distinctive", top: int = 30) -> pd.DataFrame:
        """The tags that set a community apart or, with `kind="frequent"`, the paper's most frequent ones."""
        if kind not in ("distinctive", "frequent"):
            raise FolklensError(f"kind must be 'distinctive' or 'frequent', not {kind!r}.")
        check_whole("top", top, 1, MOST_CLOUD_TAGS)
        row = self.row_of(number)
        codes = (self.profiles.distinctive if kind == "distinctive" else self.profiles.frequent)[row, :top]
        codes = codes[codes >= 0]
        frequency = row_values(self.tag_counts, row, codes)
        return pd.DataFrame({"tag": self.data.tags[codes], "frequency": frequency.astype(np.int64)})

    def explain(self, tag: str) -> Explanation:
        """Why the tag is topical, an umbrella, non-topical or unscored."""
        code, resources = self.data.tag_code(tag), self.profiles.tag_resources
        column = np.array([resources[row, code] for row in range(len(self.names))], dtype=np.float64)
        return explain_tag(self.scores, code, self.summary, column)

    def place(self, tags: Iterable[str] | Mapping[str, float]) -> pd.DataFrame:
        """The communities nearest to an unseen resource with these tags, or tags and counts. Nothing is refitted."""
        known: dict[int, float] = {}
        for tag, count in Counter([tags] if isinstance(tags, str) else tags).items():
            with suppress(FolklensError):
                code = self.data.tag_code(tag)
                known[code] = known.get(code, 0) + max(count, 0)
        cloud = sparse.csr_array((list(known.values()), list(known), [0, len(known)]), shape=(1, len(self.data.tags)))
        unit = unit_clouds(weighted_clouds(cloud, self.profiles.tag_weights))
        similarity = (self.profiles.centroids[:, unit.indices] @ unit.data).astype(np.float64).round(4)
        if not similarity.any():
            raise FolklensError("No community has any of these tags. Check their spelling, or add others.")
        placed = self.summary[["community", "label"]].assign(similarity=similarity)[similarity > 0]
        return placed.sort_values("similarity", ascending=False, kind="stable", ignore_index=True)

    def renamed(self, number: int, name: str) -> "Communities":
        """A copy with this name for a community. Empty text brings back the name made from its tags."""
        row, name = self.row_of(number), " ".join(name.split())
        if len(name) > LONGEST_NAME:
            raise FolklensError(f"A name has at most {LONGEST_NAME} characters; this one has {len(name):,}.")
        return replace(self, given_names=(*self.given_names[:row], name, *self.given_names[row + 1 :]))

    def merged(self, numbers: Iterable[int]) -> "Communities":
        """A copy in which these communities are one, and all are numbered by size again."""
        rows = sorted({self.row_of(number) for number in numbers})
        if len(rows) < 2:
            raise FolklensError("Choose at least two communities to merge.")
        stability, names = self.partition.stability.copy(), list(self.given_names)
        stability[rows[0]] = np.average(stability[rows], weights=self.profiles.sizes[rows])
        names[rows[0]] = next((names[row] for row in rows if names[row]), "")
        labels = np.where(np.isin(self.labels - 1, rows), rows[0] + 1, self.labels)
        partition = replace(self.partition, labels=labels, stability=stability).largest_first()
        before = np.zeros(len(partition.stability) + 1, np.int64)
        before[partition.labels] = labels
        return replace(
            self,
            partition=partition,
            profiles=describe(self.data, self.scores, partition.labels),
            given_names=tuple(names[number - 1] for number in before[1:]),
        )

    def row_of(self, number: int) -> int:
        """The row of a community in `summary` and in the matrices."""
        if number not in range(1, len(self.names) + 1):
            there = f"they run from 1 to {len(self.names)}" if self.names else "none was found"
            raise FolklensError(f"There is no community {number}: {there}.")
        return int(number) - 1
