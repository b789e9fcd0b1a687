"""Which tags each post gets, as keys that `spelling` turns into text."""

import numpy as np
from numpy.random import RandomState

from folkcore.synthetic.draws import Urns, below, chance, pick, zipf
from folkcore.synthetic.population import Pages, Posts
from folkcore.synthetic.spelling import COMPOUND, PRIVATE, TYPO, key
from folkcore.synthetic.vocabulary import Vocabulary

_HABITS = 4  # How many tags a page is known by, and how many favourite and private tags a user has.
_LANGUAGE_SHARES = (0.86, 0.05, 0.04, 0.03, 0.02)


def draw_tags(
    random: RandomState, vocabulary: Vocabulary, pages: Pages, posts: Posts, generic_share: float
) -> tuple[np.ndarray, np.ndarray]:
    """The post and the tag's key for each assignment. A post may hold a tag twice."""
    wordiness = random.gamma(4, 0.51, posts.users)
    lengths = 1 + random.poisson(wordiness[posts.user] + posts.first)
    post = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    resource, user = posts.resource[post], posts.user[post]

    # Whoever finds a page nearly always starts with a plain word for what it is about.
    plain = np.zeros(len(post), dtype=bool)
    plain[np.cumsum(lengths) - lengths] = posts.first & chance(random, 0.97, len(lengths))
    # Users differ in how much they tag for themselves. The scale keeps the overall share as asked.
    leaning = random.beta(3, 3, posts.users)[user] * ~plain
    generic = chance(random, leaning * (generic_share / max(leaning.mean(), 1e-9)), len(post))
    del leaning

    word, tail = np.empty(len(post), dtype=np.int32), np.zeros(len(post), dtype=np.int64)
    word[generic], tail[generic] = _generic(random, vocabulary, pages, resource[generic], user[generic], posts.users)
    about = ~generic
    word[about], tail[about] = _topical(random, vocabulary, pages, resource[about], plain[about])

    shared = np.flatnonzero(tail == 0)
    word[shared] = _in_own_words(random, vocabulary, word[shared], user[shared], posts.time[post[shared]], posts.users)
    slips = shared[chance(random, 0.004, len(shared))]
    tail[slips] = key(TYPO, below(random, 24, len(slips)))
    return post, tail + word


def _topical(
    random: RandomState, vocabulary: Vocabulary, pages: Pages, resource: np.ndarray, plain: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Words for the page's subjects, rare compounds of them, copies of its usual tags, and some that are wrong."""
    urns = vocabulary.subject_urns()

    def describe(subject: np.ndarray, rare: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        tail = np.zeros(len(subject), dtype=np.int64)
        rank = (random.pareto(0.27, int(rare.sum())) % 25_000).astype(np.int64)
        tail[rare] = key(COMPOUND, rank)
        return urns.draw(random, subject), tail

    size = len(resource)
    subject = np.where(chance(random, 0.3, size) & ~plain, pages.aside[resource], pages.subject[resource])
    wrong = chance(random, 0.03, size) & ~plain
    subject[wrong] = pages.subject[below(random, len(pages.subject), int(wrong.sum()))]
    word, tail = describe(subject, chance(random, 0.17, size) & ~plain)

    # People copy the tags that a page already has, so each page has its own lopsided cloud.
    usual = np.repeat(pages.subject, _HABITS)
    usual_word, usual_tail = describe(usual, chance(random, 0.08, len(usual)))
    copies = np.flatnonzero(chance(random, 0.25, size) & ~plain)
    slot = resource[copies].astype(np.int64) * _HABITS + pick(random, zipf(_HABITS), len(copies))
    word[copies], tail[copies] = usual_word[slot], usual_tail[slot]
    return word, tail


def _generic(
    random: RandomState, vocabulary: Vocabulary, pages: Pages, resource: np.ndarray, user: np.ndarray, users: int
) -> tuple[np.ndarray, np.ndarray]:
    """Words for the form of the page, the user's favourite remarks, any remark, and the user's private words."""
    size, remarks = len(user), zipf(len(vocabulary.generic), offset=1.5)
    source = pick(random, (0.30, 0.41, 0.13, 0.16), size)
    slot = user.astype(np.int64) * _HABITS + pick(random, zipf(_HABITS), size)
    forms = Urns(vocabulary.forms, [zipf(len(words)) for words in vocabulary.forms])
    choices = [
        forms.draw(random, pages.form[resource]),
        vocabulary.generic[pick(random, remarks, users * _HABITS)][slot],
        vocabulary.generic[pick(random, remarks, size)],
        np.zeros(size, dtype=np.int32),
    ]
    return np.choose(source, choices), np.where(source == 3, key(PRIVATE, slot), 0)


def _in_own_words(
    random: RandomState, vocabulary: Vocabulary, word: np.ndarray, user: np.ndarray, time: np.ndarray, users: int
) -> np.ndarray:
    """Each user keeps to one language and one way of spelling, and words go out of fashion."""
    word = vocabulary.translated[word, pick(random, _LANGUAGE_SHARES, users)[user]]
    word = np.where(chance(random, 0.3, users)[user], vocabulary.respelled[word], word)
    return np.where(chance(random, 1.6 * time - 0.3, len(word)), vocabulary.successor[word], word)
