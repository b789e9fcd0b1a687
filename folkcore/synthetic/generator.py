"""A synthetic folksonomy of any size, with the truth about it."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.memory import available_memory
from folkcore.progress import Progress, silent
from folkcore.synthetic.population import distinct, draw_pages, draw_posts
from folkcore.synthetic.spelling import describe_pages, numbered, spell_tags
from folkcore.synthetic.tagging import draw_tags
from folkcore.synthetic.vocabulary import Vocabulary

MOST_RESOURCES = 20_000_000
MOST_GENERIC = 0.6
_BYTES_PER_RESOURCE = 1600
_START, _END = np.datetime64("2012-01-01", "s"), np.datetime64("2024-01-01", "s")
_CLASSES = {
    "topic": "topical",
    "ambiguous": "topical",
    "rare": "topical",
    "umbrella": "umbrella",
    "generic": "non-topical",
    "form": "non-topical",
    "private": "non-topical",
}


@dataclass(frozen=True)
class Synthetic:
    """Generated data, and what was planted in it."""

    data: Folksonomy
    communities: np.ndarray
    """The name of each resource's topic, by resource code."""
    subcommunities: np.ndarray
    """The same for subtopics, as `topic: subtopic`."""
    tag_classes: np.ndarray
    """`topical`, `umbrella` or `non-topical`, by tag code."""
    tag_kinds: np.ndarray
    """Finer than the class: `topic`, `ambiguous`, `rare`, `umbrella`, `generic`, `form` or `private`."""

    def resource_truth(self) -> pd.DataFrame:
        """A row for each resource: `resource`, `community`, `subcommunity`."""
        return pd.DataFrame(
            {"resource": self.data.resources, "community": self.communities, "subcommunity": self.subcommunities}
        )

    def tag_truth(self) -> pd.DataFrame:
        """A row for each tag: `tag`, `class`, `kind`."""
        return pd.DataFrame({"tag": self.data.tags, "class": self.tag_classes, "kind": self.tag_kinds})


def generate(
    resources: int,
    *,
    seed: int = 0,
    topics: int | None = None,
    generic_share: float = 1 / 3,
    users: bool = True,
    titles: bool = True,
    progress: Progress = silent,
) -> Synthetic:
    """Make bookmarks with known communities and tag classes. The same arguments always give the same data.

    Without `topics`, their number grows with the size: 12 at 3,000 resources, and 40 from 34,000. `generic_share` is
    the share of assignments whose tag is non-topical. `users=False` gives counts, with no users or dates, and
    `titles=False` leaves out titles and addresses.
    """
    _check(resources, seed, generic_share)
    topics = min(40, max(2, round((resources / 21) ** 0.5))) if topics is None else topics
    vocabulary, random = Vocabulary(topics), np.random.RandomState(seed)
    progress("Drawing pages and users", 0.0)
    pages = draw_pages(random, vocabulary, resources)
    posts = draw_posts(random, pages, topics)
    progress("Drawing tags", 0.15)
    post, keys = draw_tags(random, vocabulary, pages, posts, generic_share)

    progress("Spelling tags", 0.7)
    drawn, keys = pd.factorize(keys, sort=True)
    spellings, kinds = spell_tags(vocabulary, keys)
    spelled, tags = pd.factorize(spellings, sort=True)
    kinds = kinds[np.unique(spelled, return_index=True)[1]]  # Where a typo makes a real word, the word comes first.
    post, tag = np.divmod(distinct(post.astype(np.int64) * len(tags) + spelled[drawn]), len(tags))

    user, active = pd.factorize(posts.user, sort=True)
    names, blank = numbered("page", resources), pd.Index([""] * resources, dtype="str")
    headings, urls = describe_pages(vocabulary, pages, names) if titles else (blank, blank)
    data = Folksonomy(
        resources=names,
        tags=tags,
        users=numbered("user", len(active)),
        titles=headings,
        urls=urls,
        resource=posts.resource[post],
        tag=tag.astype(np.int32),
        user=user.astype(np.int32)[post],
        count=None,
        time=(_START + (_END - _START) * posts.time)[post],
    )
    subtopics = [f"{vocabulary.topics[subject.topic]}: {subject.subtopic}" for subject in vocabulary.subjects]
    return Synthetic(
        data=data if users else _as_counts(data),
        communities=np.array(vocabulary.topics, dtype=object)[pages.topic],
        subcommunities=np.array(subtopics, dtype=object)[pages.subject],
        tag_classes=pd.Series(kinds).map(_CLASSES).to_numpy(object),
        tag_kinds=kinds,
    )


@cache
def demo() -> Folksonomy:
    """The data set that needs no download: 3,000 synthetic bookmarks on twelve topics."""
    return generate(3000).data


def _check(resources: int, seed: int, generic_share: float) -> None:
    if not 1 <= resources <= MOST_RESOURCES:
        raise FolklensError(f"The number of resources must be from 1 to {MOST_RESOURCES:,}, not {resources:,}.")
    if not 0 <= seed < 2**32:
        raise FolklensError(f"The seed must be from 0 to {2**32 - 1}, not {seed}.")
    if not 0 <= generic_share <= MOST_GENERIC:
        raise FolklensError(f"The generic share must be from 0 to {MOST_GENERIC}, not {generic_share}.")
    if resources > (fitting := available_memory() // _BYTES_PER_RESOURCE):
        raise FolklensError(f"There is memory free for about {fitting:,} resources, not {resources:,}. Ask for fewer.")


def _as_counts(data: Folksonomy) -> Folksonomy:
    counts = data.counts.tocoo()
    return replace(
        data,
        users=data.users[:0],
        resource=counts.row.astype(np.int32),
        tag=counts.col.astype(np.int32),
        user=None,
        count=counts.data.astype(np.int64),
        time=None,
    )
