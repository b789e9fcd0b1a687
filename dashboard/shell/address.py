"""The address holds the whole view, so that a reload, the back button and a colleague all get the same page."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar
from urllib.parse import urlencode

import streamlit as st

from folkcore.errors import FolklensError

Option = TypeVar("Option")

PAGES = (
    ("communities", "Communities"),
    ("tags", "Tags"),
    ("trends", "Trends"),
    ("compare", "Compare"),
    ("structure", "Structure"),
    ("studies", "Studies"),
    ("agreement", "Agreement"),
    ("data", "Data"),
    ("resource", "Resource"),
    ("search", "Search"),
)
"""Each is a script in dashboard/views."""

_CARRIED = ("data", "k", "method", "seed")
"""The data set and the settings of its analysis go along from page to page."""


def _query(carried: Sequence[str], changes: dict[str, object]) -> dict[str, str]:
    kept = {name: st.query_params[name] for name in carried if name in st.query_params}
    return {name: str(value) for name, value in (kept | changes).items() if value not in (None, "")}


def link(page: str, /, **query: object) -> str:
    """The address of a page, on the current data set and settings. None removes a parameter."""
    return f"./{'' if page == 'communities' else page}?{urlencode(_query(_CARRIED, query))}".rstrip("?")


def link_here(**changes: object) -> str:
    """The current address with some parameters changed."""
    return f"?{urlencode(_query(list(st.query_params), changes))}"


def go(page: str, /, **query: object) -> NoReturn:
    """Move to `link(page, **query)`. Naming another data set leaves the settings of this one behind."""
    st.switch_page(f"views/{page}.py", query_params=_query(() if "data" in query else _CARRIED, query))


def remember(**changes: object) -> None:
    """Change parameters of the current address, in one step of the browser's history."""
    st.query_params.from_dict(_query(list(st.query_params), changes))


def whole_number(name: str, *, least: int = 0, most: int = 2**31 - 1) -> int | None:
    """A parameter that must be a whole number, or None if the address does not have it."""
    text = st.query_params.get(name, "")
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most):
        raise FolklensError(f"In the address, {name} must be a whole number from {least} to {most:,}, not {text!r}.")
    return int(text)


def chosen(name: str, options: Sequence[Option], default: Option | None = None) -> Option:
    """The option that the address names; or else the default, which is the first unless given."""
    fallback = options[0] if default is None else default
    return next((option for option in options if str(option) == st.query_params.get(name)), fallback)


def bound(widget: Callable[..., Any], label: str, name: str, *arguments: Any, **options: Any) -> Any:
    """Draw a widget whose changes go to the parameter `name`. Pass it its present value from the address.

    The key holds the parameter's value, so that the widget follows the back button and links too.
    """
    key = f"{name}={st.query_params.get(name, '')}"
    return widget(
        label,
        *arguments,
        key=key,
        on_change=lambda: remember(**{name: st.session_state.pop(key), "page": None}),
        **options,
    )


def select(label: str, name: str, options: Sequence[Option], default: Option | None = None, **more: Any) -> Option:
    """A select box that is kept in the address. Its options are shown as plain text."""
    value = chosen(name, options, default)
    bound(st.selectbox, label, name, options, index=options.index(value), **more)
    return value
