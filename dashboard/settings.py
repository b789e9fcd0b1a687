"""The settings of a run, and the path to a subcommunity, as the address and the commands write them."""

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

METHOD_TITLES = {"default": "Folklens default", "paper": "As published"}


class Settings(NamedTuple):
    """What decides the communities of a data set."""

    k: int | None = None
    method: str = "default"
    seed: int = 0

    def changed(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        return {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}


def path_text(path: tuple[int, ...]) -> str:
    """`3.1` is subcommunity 1 of community 3."""
    return ".".join(map(str, path))


def command(*words: object, then: Sequence[str] = (), **options: Any) -> str:
    """`folklens WORDS`, its options and `then` more arguments, quoted for a shell.

    An option that is None, False or empty is left out. True is a flag, and a list repeats the option.
    """
    line = ["folklens", *map(str, words)]
    for name, values in options.items():
        flag = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
        for value in values if isinstance(values, list) else [values]:
            if value is not None and value is not False and value != "":
                line += [flag] if value is True else [flag, str(value)]
    return shlex.join([*line, *(["--"] if any(word.startswith("-") for word in then) else []), *then])
