"""The Cleaning: all the rules for one data set, as a value that can be stored and compared."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import date

from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag

SUPPORT = {
    "min_tag_uses": "uses of a tag",
    "min_tag_resources": "resources with a tag",
    "min_tag_users": "users of a tag",
    "min_resource_tags": "tags on a resource",
}
"""The filters by least support, and what each counts."""


@dataclass(frozen=True)
class Cleaning:
    """Rules for cleaning. The default changes nothing.

    >>> Cleaning(min_tag_users=2).stopping(["toread"]).merging({"SciFi": "sci-fi"}).thesaurus
    {'scifi': 'sci-fi', 'toread': ''}
    """

    thesaurus: Mapping[str, str] = field(default_factory=dict)
    """What replaces each tag. Empty text puts the tag on the stop list."""
    min_tag_uses: int = 1
    min_tag_resources: int = 1
    min_tag_users: int = 1
    min_resource_tags: int = 1
    since: str | None = None
    """The first day to keep, as YYYY-MM-DD in UTC. `until` is the last."""
    until: str | None = None
    without_users: tuple[str, ...] = ()
    only_users: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        pairs = ((normalise_tag(tag), normalise_tag(other)) for tag, other in self.thesaurus.items())
        object.__setattr__(self, "thesaurus", {tag: other for tag, other in sorted(pairs) if tag not in ("", other)})
        for name in ("without_users", "only_users"):
            object.__setattr__(self, name, tuple(sorted(set(getattr(self, name)))))
        for name in ("since", "until"):
            object.__setattr__(self, name, _day(getattr(self, name)))
        if self.since and self.until and self.since > self.until:
            raise FolklensError(f"The date range starts on {self.since}, after its end on {self.until}. Swap them.")
        self.replacements()

    def replacements(self) -> dict[str, str]:
        """The thesaurus with its chains followed: a → b and b → c give a → c."""
        final: dict[str, str] = {}
        for tag in self.thesaurus:
            chain: dict[str, None] = {}
            while tag in self.thesaurus and tag not in final:
                if tag in chain:
                    circle = " → ".join(map(repr, [*chain, tag][-6:]))
                    raise FolklensError(f"These merges go round in a circle: {circle}. Remove one of them.")
                chain[tag], tag = None, self.thesaurus[tag]
            final |= dict.fromkeys(chain, final.get(tag, tag))
        return final

    def merging(self, merges: Mapping[str, str]) -> "Cleaning":
        """These rules, with each key also replaced by its value."""
        return replace(self, thesaurus={**self.thesaurus, **{normalise_tag(tag): merges[tag] for tag in merges}})

    def stopping(self, tags: Iterable[str]) -> "Cleaning":
        """These rules, with more tags on the stop list."""
        return self.merging(dict.fromkeys(tags, ""))

    def restoring(self, tags: Iterable[str]) -> "Cleaning":
        """These rules, without those that stop or replace `tags`."""
        restored = set(map(normalise_tag, tags))
        return replace(self, thesaurus={tag: other for tag, other in self.thesaurus.items() if tag not in restored})

    def describe(self) -> list[str]:
        """A short phrase for each kind of rule that is in force."""
        stopped = sum(not other for other in self.thesaurus.values())
        phrases = {
            f"{_some(stopped, 'tag')} on the stop list": stopped,
            f"{_some(len(self.thesaurus) - stopped, 'tag')} merged into others": len(self.thesaurus) - stopped,
            **{f"at least {getattr(self, name):,} {what}": getattr(self, name) > 1 for name, what in SUPPORT.items()},
            f"from {self.since}": self.since,
            f"until {self.until}": self.until,
            f"without {_some(len(self.without_users), 'user')}": self.without_users,
            f"only {_some(len(self.only_users), 'user')}": self.only_users,
        }
        return [phrase for phrase, applies in phrases.items() if applies]

    def to_json(self) -> str:
        """The stored form. Equal rules give equal text."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Cleaning":
        """Undo `to_json`."""
        return cls(**json.loads(text))


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _day(value: str | date | None) -> str | None:
    try:
        return date.fromisoformat(str(value)).isoformat() if value else None
    except ValueError as error:
        raise FolklensError(f"{value!r} is not a day. Write it as YYYY-MM-DD.") from error
