"""Checks of the settings that both analyses take."""

import re
from numbers import Integral

from folkcore.errors import FolklensError

METHODS = ("default", "paper")


def check_method(method: str) -> None:
    if method not in METHODS:
        raise FolklensError(f"method must be 'default' or 'paper', not {method!r}.")


def check_whole(name: str, value: int | None, least: int, most: int) -> None:
    """None is allowed: it leaves the choice to the method."""
    if value is not None and not (isinstance(value, Integral) and least <= value <= most):
        raise FolklensError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")


def parse_path(text: str) -> tuple[int, ...]:
    """`3.1` is subcommunity 1 of community 3. Empty text is the top."""
    if not re.fullmatch(r"([0-9]{1,9}(\.[0-9]{1,9})*)?", text):
        raise FolklensError(f"{text!r} is not a community. Give its number, such as 3, or 3.1 for a subcommunity.")
    return tuple(map(int, text.split("."))) if text else ()
