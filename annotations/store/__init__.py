"""The SQLite database of studies: one file in the home."""

from annotations.store.connection import backup, database_path, frame, now, reading, writing

__all__ = ["backup", "database_path", "frame", "now", "reading", "writing"]
