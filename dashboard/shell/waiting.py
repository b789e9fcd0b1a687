"""What a visitor sees while a job runs: its progress, and a way to cancel it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from dashboard.shell import jobs
from dashboard.shell.text import failure, literal

Result = TypeVar("Result")

_GRACE_SECONDS = 0.4
"""Work that ends this soon is not worth a progress bar."""


def in_background(key: Hashable, title: str, function: Callable[..., Result], *args: Any, **options: Any) -> Result:
    """The result of `function(*args, **options, progress=...)`, run in a worker process.

    Until there is one, this shows progress and stops the page, which runs again when the job ends. Everyone who
    asks with the same key shares the job and its result, until `jobs.forget(key)`. The function must be importable,
    and its arguments and result small: pass a data set's name, not the data.
    """
    job = jobs.start(key, partial(function, *args, **options))
    wait_for(job, title)
    if job.cancelled:
        st.info(f"{literal(title)}: cancelled.")
        st.button("Start again", on_click=jobs.forget, args=(key,), type="primary")
    elif job.error is None:
        return job.result
    elif sentence := failure(job.error):
        st.error(literal(sentence))
        st.button("Try again", on_click=jobs.forget, args=(key,))
    else:
        jobs.forget(key)
        raise job.error
    st.stop()


def wait_for(job: jobs.Job, title: str) -> None:
    """Return if the job has ended. Until then, show its progress and stop the page."""
    if not job.finished.wait(_GRACE_SECONDS):
        _progress(job, title)
        st.stop()


@st.fragment(run_every=0.4)
def _progress(job: jobs.Job, title: str) -> None:
    if job.finished.is_set():
        st.rerun()
    with st.container(border=True, width=640):
        st.markdown(f"**{literal(title)}**")
        st.progress(min(max(job.done, 0.0), 1.0), literal(job.step))
        st.caption("This goes on if you reload or leave the page.")
        st.button("Cancel", on_click=job.cancel)
