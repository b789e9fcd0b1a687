"""The one exception that means "the user can fix this"."""


class FolklensError(ValueError):
    """A problem with the input or the settings. The message says what is wrong and what to do about it."""
