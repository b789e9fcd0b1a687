"""Studies of tags by cataloguers: sampling, judgments in SQLite, and agreement."""
