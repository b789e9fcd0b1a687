"""The account of a reading: what was understood, and what was left out."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

_KEPT = 1000
"""So many lines are kept for each reason."""


@dataclass
class Account:
    """It fills as the reading goes on, so after a failure it still tells how far that got."""

    details: dict[str, str] = field(default_factory=dict)
    """The format, encoding, separator and so on, by the name of the option that overrules each."""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """The sheets and the files that there were to choose from."""
    columns: list[str] = field(default_factory=list)
    roles: dict[str, list[str]] = field(default_factory=dict)
    """The columns that were read as the user, the resource, the tag and so on."""
    unit: str = "line"
    reasons: dict[str, int] = field(default_factory=dict)
    """How many rows were left out for each reason."""
    lines: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def leave_out(self, reason: str, lines: np.ndarray) -> None:
        """Record that the rows on these lines were left out."""
        if len(lines):
            self.reasons[reason] = self.reasons.get(reason, 0) + len(lines)
            self.lines[reason] = (self.lines.get(reason, []) + lines[:_KEPT].tolist())[:_KEPT]

    def left_out(self) -> pd.DataFrame:
        """The line and the reason of rows that were left out: the first thousand for each reason."""
        rows = sorted((line, reason) for reason, lines in self.lines.items() for line in lines)
        return pd.DataFrame(rows, columns=[self.unit, "reason"])

    def unused(self) -> list[str]:
        """The columns that were not read."""
        return [name for name in self.columns if not any(name in names for names in self.roles.values())]

    def summary(self) -> str:
        """How the file was read, in a few lines."""
        shown = {name: value for name, value in self.details.items() if name != "input_format"}
        found = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in sorted(shown.items()))
        used = ", ".join(f"{role} from {' + '.join(map(repr, names))}" for role, names in self.roles.items())
        spare = [name[:40] for name in self.unused()]
        sentences = [
            f"Read as {self.details.get('input_format', 'a frame')}{f' ({found})' * bool(found)}.",
            f"Took the {used}.",
            f"Not used: {', '.join(map(repr, spare[:8]))}{' and more' * (len(spare) > 8)}." * bool(spare),
        ]
        return "\n".join(filter(None, sentences))

    def losses(self) -> list[str]:
        """A sentence for each reason why rows were left out."""
        return [
            f"Left out {count:,} {'row' if count == 1 else 'rows'}: {reason} ({self.some(self.lines[reason], count)})."
            for reason, count in self.reasons.items()
        ]

    def some(self, lines: list[int], count: int) -> str:
        """The first few of `count` lines, in words."""
        return f"{self.unit}{'s' * (count > 1)} {', '.join(map(str, lines[:5]))}{' and more' * (count > 5)}"
