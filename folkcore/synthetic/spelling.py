"""The text of tags, titles and names.

A tag's key is one integer: a word of the vocabulary, plus `key(sort, number)` if the tag is made from that word or
is private. So a million rare tags are drawn as numbers, and each is spelled once.
"""

import re

import numpy as np
import pandas as pd

from folkcore.synthetic.population import Pages
from folkcore.synthetic.vocabulary import Vocabulary

WORD, COMPOUND, TYPO, PRIVATE = range(4)
_SORT, _NUMBER = 2**56, 2**16
_JOINS = ["-", "_", ".", ":"]


def key(sort: int, number: np.ndarray) -> np.ndarray:
    """What to add to a word's number for its `number`th compound or typo, or to 0 for a private tag."""
    return sort * _SORT + number.astype(np.int64) * _NUMBER


def spell_tags(vocabulary: Vocabulary, keys: np.ndarray) -> tuple[pd.Index, np.ndarray]:
    """The text and the kind of each of the sorted keys. Two keys may have the same text. A typo has its word's kind."""
    sort, number, word = keys // _SORT, keys % _SORT // _NUMBER, keys % _NUMBER
    words = pd.Index(vocabulary.words, dtype="str")
    plain, compound, typo, private = (sort == each for each in (WORD, COMPOUND, TYPO, PRIVATE))
    typos = [_mistype(vocabulary.words[each], at) for each, at in zip(word[typo], number[typo], strict=True)]
    serial, folder = np.divmod(number[private], len(vocabulary.folders))
    text = words[word[plain]].append(
        [
            _join(words[word[compound]], vocabulary.modifiers, number[compound], word[compound]),
            pd.Index(typos, dtype="str"),
            _join(pd.Index(vocabulary.folders, dtype="str")[folder], vocabulary.codenames, serial, folder),
        ]
    )
    kinds = np.array(vocabulary.kinds, dtype=object)[word]
    kinds[compound & (kinds != "umbrella")] = "rare"
    kinds[private] = "private"
    return text, kinds


def _join(heads: pd.Index, endings: list[str], number: np.ndarray, shift: np.ndarray) -> pd.Index:
    """`head-ending`, different for each number: then with other marks between, and then with digits after."""
    lap, ending = np.divmod(number, len(endings))
    digits, join = np.divmod(lap, len(_JOINS))
    marks = pd.Index(_JOINS, dtype="str")[join]
    tails = pd.Index(endings, dtype="str")[(ending + 7 * shift) % len(endings)]
    return heads + marks + tails + pd.Index(digits).astype("str").where(digits > 0, "")


def _mistype(word: str, number: int) -> str:
    """The word with one letter doubled, or swapped with the one before it."""
    at = number // 2 % len(word)
    if number % 2 or at == 0:
        return word[: at + 1] + word[at:]
    return word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]


def numbered(prefix: str, size: int) -> pd.Index:
    """Names from 1 up, padded so that their order as text is their order as numbers."""
    return prefix + pd.RangeIndex(1, size + 1).astype("str").str.pad(max(4, len(str(size))), fillchar="0")


def describe_pages(vocabulary: Vocabulary, pages: Pages, names: pd.Index) -> tuple[pd.Index, pd.Index]:
    """A title and an address for each page."""
    codes, pairs = pd.factorize(pages.subject * len(vocabulary.titles) + pages.form)
    subjects, forms = np.divmod(pairs, len(vocabulary.titles))
    titles = [vocabulary.titles[f].format(vocabulary.subjects[s].phrase) for s, f in zip(subjects, forms, strict=True)]
    slugs = [re.sub("[^a-z0-9]+", "-", title.lower().replace("'", "")) for title in titles]
    sites = pd.Index(vocabulary.sites, dtype="str")[np.arange(len(names)) % len(vocabulary.sites)]
    return (
        pd.Index([title[0].upper() + title[1:] for title in titles], dtype="str")[codes] + " · " + sites,
        "https://example.org/" + names + "/" + pd.Index(slugs, dtype="str")[codes],
    )
