"""Times as people and programs write them, as datetime64[s] in UTC. A time without a zone is taken as UTC."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import Growing, as_index
from folkcore.build import Coded
from folkcore.errors import FolklensError
from folkcore.reading.coding import Coder
from folkcore.reading.options import DATE_ORDERS
from folkcore.reading.table import as_text

_NUMBER = r"-?\d{1,20}(?:\.\d+)?(?:[eE]\+?\d{1,2})?"
_DAY_AND_MONTH = r"^(\d{1,2})[./-](\d{1,2})[./-](\d{4}|\d{2})\b(.*)$"
_FIRST, _LAST = np.array(["1000-01-01", "3000-01-01"], dtype="datetime64[s]").view(np.int64)


class Times:
    """Gathers the batches of a time column. Those in unusual forms are read together, as one may explain another."""

    def __init__(self) -> None:
        self._times = Growing("datetime64[s]")
        self._unusual = Coder()
        self._rows = Growing("int64")

    def add(self, columns: Sequence[pa.Array]) -> None:
        """Add a batch: one column, a date and a time of day, or a column for each part from the year on."""
        times, first = _quickly(columns), len(self._times.values)
        if isinstance(times, pa.Array):
            self._unusual.add(times)
            self._rows.extend(len(times))[:] = np.arange(first, first + len(times))
            self._times.extend(len(times))
        else:
            self._times.extend(len(times))[:] = times

    def finish(self, date_order: str | None, place: Callable[[int], str]) -> tuple[np.ndarray, np.ndarray]:
        """Each row's time, and the rows in which something stands that is no time."""
        times, rows = self._times.values, self._rows.values
        if len(rows):
            text = self._unusual.finish()
            times[rows] = carefully(text, date_order, lambda at: place(rows[at]))
            written = pc.match_substring_regex(text.names, r"[^\s0:-]").to_numpy(zero_copy_only=False)
            rows = rows[written[text.codes] & np.isnat(times[rows])]
        return times, rows


def _quickly(columns: Sequence[pa.Array]) -> np.ndarray | pa.Array:
    """A batch's times if all are whole numbers or ISO 8601, and else their text, to be given to `carefully`."""
    column = columns[0] if len(columns) == 1 else _assembled([as_text(column) for column in columns])
    if not pa.types.is_timestamp(column.type):
        column = as_text(column)
        present = _nulled(column)
        for kind in (pa.int64(), pa.timestamp("s"), pa.timestamp("us"), pa.timestamp("us", "UTC")):
            with suppress(pa.ArrowInvalid):
                present[:64].cast(kind)  # A cast that is bound to fail is slow, so try a few values first.
                column = present.cast(kind)
                break
    if pa.types.is_large_string(column.type):
        return column
    if pa.types.is_integer(column.type):
        return _from_numbers(column.fill_null(0).to_numpy())
    return column.to_numpy(zero_copy_only=False).astype("datetime64[s]", copy=False)


def _nulled(text: pa.Array) -> pa.Array:
    empty = pc.equal(pc.binary_length(text), 0)
    return pc.if_else(empty, None, text) if pc.any(empty).as_py() else text


def _assembled(parts: list[pa.Array]) -> pa.Array:
    """A date and a time of day, or a year, month, day and perhaps hour, minute and second, as one text."""
    parts = [pc.utf8_trim_whitespace(part).cast(pa.string()) for part in parts]
    if len(parts) == 2:
        if not pc.any(pc.match_substring_regex(parts[1], r"^\d{1,2}:")).as_py():  # No time of day, but a whole time.
            return pc.if_else(pc.equal(parts[1], ""), *parts)
        return pc.utf8_trim_whitespace(pc.binary_join_element_wise(*parts, " "))
    padded = [pc.utf8_lpad(part, 2, "0") for part in parts]
    day = pc.binary_join_element_wise(*padded[:3], "-")
    return pc.binary_join_element_wise(day, pc.binary_join_element_wise(*padded[3:], ":"), " ") if padded[3:] else day


def _from_numbers(numbers: np.ndarray) -> np.ndarray:
    """UNIX times in seconds down to nanoseconds, spreadsheet day numbers, years and YYYYMMDD, told apart by size."""
    if len(numbers) and numbers.min() >= 1e8 and numbers.max() < _LAST:
        return numbers.astype("datetime64[s]") if numbers.dtype == np.int64 else _from_numbers(numbers.astype(np.int64))
    size = np.abs(numbers)
    seconds = numbers // np.select([size >= 1e17, size >= 1e14, size >= 1e11], [10**9, 10**6, 10**3], 1)
    days = (numbers >= 20_000) & (numbers < 80_000)
    seconds[days] = np.round((numbers[days] - 25_569) * 86_400)
    times = np.clip(seconds, _FIRST, _LAST).astype(np.int64).view("datetime64[s]")
    times[(numbers == 0) | (seconds <= _FIRST) | (seconds >= _LAST)] = np.datetime64("NaT", "s")
    for scale, layout in ((1, "%Y"), (10**4, "%Y%m%d"), (10**10, "%Y%m%d%H%M%S")):
        if (digits := (numbers >= 1800 * scale) & (numbers < 2200 * scale)).any():
            text = numbers[digits].astype(np.int64).astype(str)
            times[digits] = pd.to_datetime(text, format=layout, errors="coerce").to_numpy("datetime64[s]")
    return times


def carefully(column: Coded, date_order: str | None, place: Callable[[int], str]) -> np.ndarray:
    """Each row's time, or NaT where it cannot be read. `place` names a row."""
    if date_order not in (None, *DATE_ORDERS):
        raise FolklensError(f"--date-order is {' or '.join(DATE_ORDERS)}, not {date_order!r}.")
    text = pd.Series(as_index(column.names)).str.slice(0, 100).str.normalize("NFKC").str.strip().str.lstrip("'")
    times = np.full(len(text), np.datetime64("NaT", "s"))
    numeric = text.str.fullmatch(_NUMBER.replace(r"\d", "[0-9]")).to_numpy(bool)
    times[numeric] = _from_numbers(text[numeric].to_numpy(np.float64))
    text = _year_first(text, date_order, lambda code: place(int(np.argmax(column.codes == code))))
    text = text.str.replace(r"^(\d+/\w+/\d{4}):", r"\1 ", regex=True)  # As web servers log it.
    # Without a year, the parser would fill in the present one.
    dated = text.str.contains(r"\d{4}|^\d{1,2}[ -][A-Za-z]{3}[ -]\d\d\b").to_numpy(bool) & ~numeric
    for layout in ("ISO8601", "mixed"):
        if (left := dated & np.isnat(times)).any():
            with warnings.catch_warnings(action="ignore"):
                parsed = pd.to_datetime(text[left], format=layout, utc=True, errors="coerce")
            times[left] = parsed.dt.tz_localize(None).to_numpy("datetime64[s]")
    return times[column.codes]


def _year_first(text: pd.Series, order: str | None, place: Callable[[int], str]) -> pd.Series:
    """Rewrite dates like 14/03/2020 as 2020-03-14. One date that can be read only one way settles the whole file."""
    parts = text[text.str.match(_DAY_AND_MONTH)].str.extract(_DAY_AND_MONTH).dropna()
    if parts.empty:
        return text
    first, second = parts[0].astype(int), parts[1].astype(int)
    if order is None:
        day_first, month_first = (first > 12).any(), (second > 12).any()
        if not month_first and text[parts.index].str.match(r"\d+\.").all():
            day_first = True  # Nobody writes the month first with points.
        if day_first == month_first and (first != second).any():
            code = (first != second).idxmax()
            raise FolklensError(
                f"{place(code)}: the date {text[code]!r} could have its day or its month first. "
                "Say which with --date-order day-first or --date-order month-first."
            )
        order = DATE_ORDERS[0 if day_first else 1]
    day, month = (parts[0], parts[1]) if order == DATE_ORDERS[0] else (parts[1], parts[0])
    century = pd.Series(np.where(parts[2].astype(int) < 69, "20", "19"), parts.index).where(parts[2].str.len() == 2, "")
    rewritten = century + parts[2] + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + parts[3]
    return rewritten.reindex(text.index).fillna(text)
