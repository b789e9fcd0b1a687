"""Users' text as text, and failures as sentences."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from folkcore.errors import OUT_OF_MEMORY, FolklensError, explain_os_error

# After parsing, Streamlit looks through each run of text for emoji codes, arrows, web and e-mail addresses, and
# an alert takes a leading emoji for its icon. A backslash does not stop that, but an empty directive ends the run and
# draws nothing.
_SEAM = r"^(?=[^\w -~])|(?<=:)(?=[\w+/-])|(?<=www)(?=\.)|(?<=@)(?=\w)|(?<=[-<>~])(?=[->=])"
_MARKUP = r"[!#$&*+\-:<=>\[\\\]_`|~]|(?<=\d)[.)](?!\S)"
_SPECIAL = re.compile(f"{_SEAM}|({_MARKUP})", re.IGNORECASE)


def literal(text: object) -> str:
    """Markdown that Streamlit shows as exactly this text, on one line."""
    return _SPECIAL.sub(lambda found: f"\\{found[1]}" if found[1] else ":red[]", " ".join(str(text).split()))


def in_page_words(message: str, labels: Mapping[str, str]) -> str:
    """A message with the command line's options replaced by the labels of the controls for them."""
    message = message.replace("add --no-header", "set --header-line to 0")
    flags = {f"--{name.replace('_', '-')}": f"“{label}”" for name, label in labels.items()}
    return re.sub(r"--[a-z-]+", lambda found: flags.get(found[0], found[0]), message)


def failure(error: Exception) -> str | None:
    """One sentence for a failure that the user can act on; None for a fault in Folklens."""
    if isinstance(error, FolklensError):
        return str(error)
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, OSError):
        return explain_os_error(error)
    if isinstance(error, sqlite3.Error):
        return f"Could not use the database of studies: {error}."
    return None


@contextmanager
def plain_failures() -> Iterator[None]:
    """Show a failure of the block as one sentence, and go on after it."""
    try:
        yield
    except Exception as error:
        if (sentence := failure(error)) is None:
            raise
        st.error(literal(sentence))
