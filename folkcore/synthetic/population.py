"""The pages, the people, and who saved which page when. The proportions follow a large crawl of Delicious."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from folkcore.synthetic.draws import Urns, below, chance, pick, zipf
from folkcore.synthetic.vocabulary import Vocabulary

_USERS_PER_RESOURCE = 0.44  # Some of them never post.
_FEWEST_USERS = 40


@dataclass(frozen=True)
class Pages:
    """An entry for each resource."""

    topic: np.ndarray
    subject: np.ndarray
    aside: np.ndarray
    """A second subject that some of its tags are about. For most pages it is the subject again."""
    form: np.ndarray
    born: np.ndarray
    """When it appeared, from 0 to 1 over the years of the data."""


@dataclass(frozen=True)
class Posts:
    """An entry for each post, sorted by resource and user."""

    resource: np.ndarray
    user: np.ndarray
    time: np.ndarray
    first: np.ndarray
    """Whether this user is the one who found the page."""
    users: int


def draw_pages(random: RandomState, vocabulary: Vocabulary, size: int) -> Pages:
    """Topics of unequal size, some growing and some shrinking, each with a taste for certain forms of page."""
    topics, forms = len(vocabulary.topics), len(vocabulary.titles)
    shares = zipf(topics, offset=4)
    topic_of = np.array([subject.topic for subject in vocabulary.subjects])
    within = np.array([subject.share for subject in vocabulary.subjects])
    members = [np.flatnonzero(topic_of == topic) for topic in range(topics)]
    subjects = Urns(members, [within[each] for each in members])
    related = Urns(vocabulary.related, [shares[each] for each in vocabulary.related])
    tastes = Urns([np.arange(forms)] * topics, list(random.lognormal(0, 0.5, (topics, forms))))

    topic = pick(random, shares, size)
    subject = subjects.draw(random, topic)
    aside = np.where(chance(random, 0.2, size), subjects.draw(random, related.draw(random, topic)), subject)
    lateness = random.lognormal(0.15, 0.3, topics)[topic_of] * random.lognormal(0, 0.2, len(topic_of))
    born = random.random_sample(size) ** (1 / lateness[subject])
    return Pages(topic, subject, aside, tastes.draw(random, topic), born)


def draw_posts(random: RandomState, pages: Pages, topics: int) -> Posts:
    """A few pages are saved by hundreds and a few users save thousands, mostly within their interests."""
    size = len(pages.topic)
    users = max(_FEWEST_USERS, round(_USERS_PER_RESOURCE * size))
    activity = random.lognormal(0, 1.4, users)
    interests = pick(random, zipf(topics, offset=4), 3 * users).reshape(users, 3)
    interests[:topics, 2] = np.arange(topics)  # No topic goes without an audience.
    strength = np.zeros((topics, users), dtype=np.int8)
    for interest, weight in zip(interests.T, (6, 3, 1), strict=True):
        strength[interest, np.arange(users)] += weight
    fans = [np.flatnonzero(row) for row in strength]
    audiences = Urns(fans, [activity[each] * row[each] for each, row in zip(fans, strength, strict=True)])

    popularity = 1 + random.lognormal(0.76, 1.3, size).astype(np.int64)
    resource = np.repeat(np.arange(size), popularity)
    browsing = chance(random, 0.2, len(resource))
    user = audiences.draw(random, np.where(browsing, below(random, topics, len(resource)), pages.topic[resource]))
    resource, user = np.divmod(distinct(resource * users + user), users)

    counts = np.bincount(resource)
    first = np.zeros(len(resource), dtype=bool)
    first[np.cumsum(counts) - counts + (random.random_sample(size) * counts).astype(np.int64)] = True
    born = pages.born[resource]
    time = born + np.where(first, 0, (1 - born) * random.random_sample(len(born)) ** 6)
    return Posts(resource.astype(np.int32), user.astype(np.int32), time, first, users)


def distinct(keys: np.ndarray) -> np.ndarray:
    """The sorted keys without repeats. On keys that are nearly all different, `np.unique` is many times slower."""
    keys = np.sort(keys)
    return keys[np.append(True, keys[1:] != keys[:-1])]
