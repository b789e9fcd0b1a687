"""The two word files as numbered words, and the urns that tags are drawn from."""

import re
import tomllib
from collections import defaultdict
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from folkcore.errors import FolklensError
from folkcore.synthetic.draws import Urns, zipf

LANGUAGES = 4


class Subject(NamedTuple):
    """What one page is about."""

    topic: int
    subtopic: str
    phrase: str
    share: float
    """Of its topic's resources."""


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files("folkcore.synthetic").joinpath(name).read_text(encoding="utf-8"))


class Vocabulary:
    """The words of the first `topics` topics, and those of no topic. A word's number is its place in `words`."""

    def __init__(self, topics: int) -> None:
        every, common = _load("topics.toml"), _load("words.toml")
        if not 1 <= topics <= len(every):
            raise FolklensError(f"The number of topics must be from 1 to {len(every)}, not {topics}.")
        self.topics = list(every)[:topics]
        self.titles, self.sites = list(common["titles"]), common["sites"]
        self.modifiers, self.folders, self.codenames = (
            common[name].split() for name in ("modifiers", "folders", "codenames")
        )
        self._numbers: dict[str, int] = {}
        self._pairs: dict[str, dict[int, int]] = {"/": {}, ">": {}}
        self._topics_of: dict[int, set[int]] = defaultdict(set)
        self.kinds: list[str] = []

        self.generic = np.array(self._add(common["generic"], "generic"))
        self.forms = [self._add(tags, "form") for tags in common["titles"].values()]
        umbrellas = [self._add(every[name].pop("umbrellas"), "umbrella") for name in self.topics]
        self.related = [[b for b in range(topics) if set(ours) & set(umbrellas[b])] for ours in umbrellas]
        self.subjects: list[Subject] = []
        self._mixtures: list[list[tuple[list[int], float]]] = []
        for topic, name in enumerate(self.topics):
            self._add_topic(topic, every[name], umbrellas[topic])
        for word, shared in self._topics_of.items():
            if len(shared) > 1 and self.kinds[word] == "topic":
                self.kinds[word] = "ambiguous"

        foreign = {
            self._numbers[word]: self._add(" ".join(others), self.kinds[self._numbers[word]])
            for word, others in common["translations"].items()
            if word in self._numbers
        }
        self.words = list(self._numbers)
        every_word = range(len(self.words))
        # What each word becomes for other spellers, in later years and in each language: mostly itself.
        self.respelled = np.array([self._pairs["/"].get(word, word) for word in every_word])
        self.successor = np.array([self._pairs[">"].get(word, word) for word in every_word])
        self.translated = np.array([[word, *foreign.get(word, [word] * LANGUAGES)] for word in every_word])

    def subject_urns(self) -> Urns:
        """For each subject, the words that people give to a page about it."""
        return Urns(
            [[word for words, _ in mixture for word in words] for mixture in self._mixtures],
            [
                np.concatenate([share * zipf(len(words), offset=1.5) for words, share in mixture])
                for mixture in self._mixtures
            ],
        )

    def _add_topic(self, topic: int, entries: dict[str, Any], umbrellas: list[int]) -> None:
        broad = self._add(entries.pop("tags"), "topic", topic)
        for share, (subtopic, (tags, *lines)) in zip(zipf(len(entries), offset=3), entries.items(), strict=True):
            middle = self._add(tags, "topic", topic)
            phrases, lists = zip(*(line.split(": ") for line in lines), strict=True)
            narrow = [self._add(each, "topic", topic) for each in lists]
            for part, phrase, own in zip(zipf(len(lines), offset=4), phrases, narrow, strict=True):
                self.subjects.append(Subject(topic, subtopic, phrase, share * part))
                nearby = [(words, 0.05 / len(narrow)) for words in narrow]
                self._mixtures.append([(own, 0.27), (middle, 0.29), (broad, 0.29), (umbrellas, 0.10), *nearby])

    def _add(self, text: str, kind: str, topic: int | None = None) -> list[int]:
        """Number the tags in the text. A word keeps the kind that it had first."""
        numbers = []
        for entry in text.split():
            first, *rest = re.split("([/>])", entry)
            for word in (first, *rest[1:]):
                if self._numbers.setdefault(word, len(self.kinds)) == len(self.kinds):
                    self.kinds.append(kind)
                if topic is not None:
                    self._topics_of[self._numbers[word]].add(topic)
            if rest:
                self._pairs[rest[0]][self._numbers[first]] = self._numbers[rest[1]]
            numbers.append(self._numbers[first])
        return numbers
