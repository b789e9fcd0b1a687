"""The analyses of the current data set, with the settings in the address. A worker computes what is not stored."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard.settings import METHOD_TITLES, Settings, command, path_text
from dashboard.shell import current, jobs, tasks
from dashboard.shell.address import chosen, link, remember, whole_number
from dashboard.shell.readiness import prepare
from dashboard.shell.waiting import in_background
from folkcore import stored
from folkcore.communities import Communities
from folkcore.settings import METHODS, parse_path
from folkcore.topicality import Topicality

MOST_COMMUNITIES = 200


def settings() -> Settings:
    """The settings that the address holds."""
    k = whole_number("k", least=1, most=MOST_COMMUNITIES)
    return Settings(k, chosen("method", METHODS), whole_number("seed") or 0)


def method() -> object:
    """The method as an option for `reproduce`: None for the default."""
    return settings().changed().get("method")


def path(name: str) -> tuple[int, ...]:
    """A parameter that names a community, such as 3.1; empty if the address does not have it."""
    return parse_path(st.query_params.get(name, ""))


def topicality() -> Topicality:
    """The scores of the tags. While they are being computed, this shows progress and stops the page."""
    options = {"method": settings().method}
    return _result("Scoring the tags", stored.has_topicality, stored.topicality, options)


def score_ahead() -> None:
    """Start on the tags' scores while the visitor reads, unless that would keep other work waiting."""
    options: dict[str, Any] = {"method": settings().method}
    if jobs.idle() and not stored.has_topicality(current.data(), **options):
        key = _key(stored.topicality, options)
        jobs.start(key, partial(tasks.store, current.source(), stored.topicality, **options))


def communities(within: tuple[int, ...] = (), run: Settings | None = None) -> Communities:
    """The communities, or the subcommunities `within` one. While they are being found, this stops the page."""
    title = f"Splitting community {path_text(within)}" if within else "Finding the communities"
    options = (run or settings())._asdict() | {"within": within}
    found = _result(title, stored.has_communities, stored.communities, options)
    prepare(found)
    return found


def _key(analysis: Callable[..., Any], options: dict[str, Any]) -> tuple[object, ...]:
    return (analysis.__name__, current.data().fingerprint, *options.items())


def _result(title: str, is_stored: Callable[..., bool], analysis: Callable[..., Any], options: dict[str, Any]) -> Any:
    data, key = current.data(), _key(analysis, options)
    if not is_stored(data, **options):
        in_background(key, title, tasks.store, current.source(), analysis, **options)
    jobs.forget(key)
    return analysis(data, **options)


def reproduce(*words: str, run: bool = True, **options: Any) -> str:
    """The command `folklens WORDS DATA` with these options and, if `run`, the current settings."""
    return command(*words, current.source(), **(settings().changed() if run else {}) | options)


def community_link(within: tuple[int, ...]) -> Callable[[int], str]:
    """Gives the address of each community at one level."""
    return lambda number: link("communities", community=path_text((*within, number)))


def tag_link(tag: str) -> str:
    """The address of a tag's page."""
    return link("tags", tag=tag)


def resource_link(resource: str) -> str:
    """The address of a resource's page."""
    return link("resource", resource=resource)


def settings_menu() -> None:
    """The expert's options, folded away."""
    now = settings()
    with (
        st.popover("Settings", icon=":material/tune:", type="tertiary", key=f"settings {now}"),
        st.form(f"settings form {now}", border=False, width=300),
    ):
        k = st.number_input("Number of communities", 1, MOST_COMMUNITIES, now.k, placeholder="Chosen for you")
        method = st.radio("Method", METHODS, METHODS.index(now.method), format_func=METHOD_TITLES.__getitem__)
        seed = st.number_input("Seed", 0, 2**31 - 1, now.seed, help="The same seed always gives the same result.")
        if st.form_submit_button("Apply", type="primary"):
            remember(**dict.fromkeys(Settings._fields) | Settings(k, method, seed).changed())
            st.rerun()
