"""Saving a change to the cleaning. A worker cleans a large data set, and the address names that job."""

import secrets
from collections.abc import Callable
from functools import partial

import streamlit as st

from dashboard.shell import jobs, tasks
from dashboard.shell.address import remember
from dashboard.shell.text import plain_failures
from dashboard.shell.waiting import wait_for
from folkcore import datasets
from folkcore.cleaning import Cleaning

_LARGE = 1_000_000
"""Fewer assignments than this are cleaned in less time than a worker takes to start."""


def save(name: str, change: Cleaning | Callable[[Cleaning], Cleaning]) -> None:
    """Apply a picklable change to the rules as they are now, which a colleague may have edited, and draw again."""
    with plain_failures():
        if len(datasets.original(name).tag) < _LARGE:
            with st.spinner("Cleaning"):
                datasets.set_cleaning(name, change)
        else:
            token = secrets.token_hex(8)
            jobs.start(("cleaning", token), partial(tasks.clean, name, change))
            remember(saving=token)
        st.rerun()


def finish() -> None:
    """Stop the page while a change is being saved. Afterwards, say so if it was not."""
    key = ("cleaning", st.query_params.get("saving"))
    if job := jobs.find(key):
        wait_for(job, "Cleaning")
        jobs.forget(key)
        with plain_failures():
            if job.cancelled:
                st.info("Cleaning was cancelled.")
            elif job.error:
                raise job.error


def version(rules: Cleaning) -> int:
    """A part of a widget's key, so that the widget starts afresh when the rules change."""
    return hash(rules.to_json())
