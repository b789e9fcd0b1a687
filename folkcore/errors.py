"""The one exception that means "the user can fix this", and words for the failures of the machine."""

import errno

OUT_OF_MEMORY = "Folklens ran out of memory. Close other programs, or filter the data with `folklens clean`."


class FolklensError(ValueError):
    """A problem with the input or the settings. The message says what is wrong and what to do about it."""


def explain_os_error(error: OSError) -> str:
    """What went wrong with which file, and what to do."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "Make room on that disk and try again; nothing that was stored is lost."
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        remedy = "Choose a place that you may use; FOLKLENS_HOME sets where Folklens keeps its own files."
    else:
        remedy = "Check the path and try again."
    return f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}. {remedy}"
