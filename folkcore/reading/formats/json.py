"""JSON and JSON Lines, in the layouts that exports and pandas write."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File
from folkcore.reading.options import Options
from folkcore.reading.table import Batch, IsHeader, Table, cell_text, flat, in_batches, key
from folkcore.reading.text import Text

TITLE = "JSON or JSON Lines"
Records = list[tuple[int, Any]]
# Numbers stay as they are written: the id 1.10 is not 1.1.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda word: None, strict=False)


def recognises(file: File, head: str) -> bool:
    named = file.plain_name.endswith((".json", ".jsonl", ".ndjson"))
    return named or re.match(r'\s*(\{\s*["}]|\[\s*([\[{\]]|"[^"\n]*"\s*,))', head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    text = Text(file, options.encoding)
    if re.match(r"\s*\{.*\}\s*[\r\n]\s*\{", text.head) or (
        file.plain_name.endswith((".jsonl", ".ndjson")) and (text.head.lstrip().startswith("{"))
    ):
        unit, held = "line", None
    else:
        unit, held = "record", list(enumerate(_records(_parse(text.whole(b'"'), file.name), options, is_header), 1))
    sample = held if held is not None else islice(_lines(text), 20_000)
    columns = list({name: None for _, record in sample if isinstance(record, dict) for name in record})
    if not columns or len(columns) > limits.COLUMNS:
        raise FolklensError(
            f"{file.name} holds no list of records. Folklens expects JSON like "
            '[{"resource": "a", "tags": ["x", "y"]}], or one such object on each line.'
        )

    def batches(chosen: list[int]) -> Iterator[Batch]:
        rejected = []

        def rows() -> Iterator[tuple[int, list[Any]]]:
            for number, record in held if held is not None else _lines(text):
                if isinstance(record, dict):
                    yield number, [flat(record.get(columns[at])) for at in chosen]
                else:
                    rejected.append((number, "not a JSON object"))

        try:
            yield from in_batches(rows(), list(range(len(chosen))))
        except UnicodeError as error:
            raise FolklensError(f"{file.name} has a \\u escape for half a character. Export it again.") from error
        if rejected:
            yield next(in_batches([(0, [""] * len(columns))], chosen))._replace(rejected=rejected)

    names = [name.encode(errors="replace").decode() for name in columns]
    return Table(file.name, names, batches, unit=unit, details={"encoding": text.encoding or "utf-8"})


def _lines(text: Text) -> Iterator[tuple[int, Any]]:
    number = 0
    for piece in text.pieces(b"\n", b"\r"):
        for line in piece.splitlines():
            number += 1
            if line.strip():
                yield number, _parse(line.decode(), text.file.name, number)


def _parse(text: str, name: str, line: int = 1) -> Any:
    if text.count("[") + text.count("{") > limits.NESTING:
        marks = np.frombuffer(re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', "", text).encode(), np.uint8)
        if np.cumsum(np.where(marks & 2, np.int8(1), np.int8(-1)), dtype=np.int32).max(initial=0) > limits.NESTING:
            raise limits.too_deep(f"{name}, from line {line:,}")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise FolklensError(
            f"{name}, line {line + error.lineno - 1:,}, column {error.colno:,}: this is not valid JSON "
            f"({error.msg.removesuffix(' at').lower()}). JSON allows no comments and no comma after a last item. "
            "Correct it, or export the file again if it was cut short."
        ) from error


def _records(value: Any, options: Options, is_header: IsHeader) -> list[Any]:
    """The list of objects that a document holds or stands for."""
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value):
            if options.header_line == 0:
                return [{str(number): cell for number, cell in enumerate(row, 1)} for row in value]
            return [dict(zip(map(cell_text, value[0]), row, strict=False)) for row in value[1:]]
        return value
    if not isinstance(value, dict) or not value:
        return []
    lists = [item for item in value.values() if isinstance(item, list)]
    objects = [item for item in value.values() if isinstance(item, dict)]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _records([value["columns"], *value["data"]], options, is_header)
    if sum(is_header(key(name)) for name in value) >= max(2, len(value) / 2):
        if len(lists) == len(value) and len(set(map(len, lists))) == 1:  # A list for each column.
            return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
        if len(objects) == len(value):  # The same, by row label.
            return [{name: column.get(row) for name, column in value.items()} for row in objects[0]]
    if wrapped := [item for item in lists if item and isinstance(item[0], dict)]:
        return max(wrapped, key=lambda item: (min(2, sum(is_header(key(name)) for name in item[0])), len(item)))
    if len(lists) == len(value):
        return [{"resource": name, "tags": tags} for name, tags in value.items()]
    if len(objects) == len(value):
        return [{"id": name} | record for name, record in value.items()]
    return [value]
