"""From a path to the Table in it. A folder or zip archive is searched for the file that holds the tags."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from folkcore.errors import FolklensError
from folkcore.reading.files import DAMAGE, File, damaged
from folkcore.reading.formats import FORMATS, format_of, workbook
from folkcore.reading.formats.typed import from_frame
from folkcore.reading.options import Options, Undecided
from folkcore.reading.table import Batch, IsHeader, Table, header_score

Source: TypeAlias = str | Path | pd.DataFrame
_NOT_DATA = re.compile(r"^[._~]|readme|licen[cs]e|copying|\.(md|pdf|png|jpe?g|py|sh|ipynb)$", re.I)
_PART = re.compile(r"part[_-]\d+", re.I)
_MOST_FILES = 1000


def open_table(source: Source, options: Options, is_header: IsHeader) -> tuple[Table, list[File]]:
    """The table of a frame or at a path, and the files that its rows come from."""
    if isinstance(source, pd.DataFrame):
        return from_frame(source), []
    path = Path(source).expanduser()
    if not path.exists():
        raise FolklensError(f"There is no file or folder {path}. Check the name.")
    if not path.is_dir() and not path.is_file():
        raise FolklensError(f"{path.name} is a pipe or a device. Save the data to a file first.")
    folder = path if path.is_dir() else _archive(path)
    members = [] if folder is None else _files(folder)
    files = [File(path)] if folder is None else _choose(path.name, members, options, is_header)
    tables = [_open(file, options, is_header) for file in files]
    table = tables[0] if len(tables) == 1 else _joined(path.name, tables)
    if folder is not None and len(files) == 1:
        table.details["member"], table.choices["member"] = files[0].path.name, [file.path.name for file in members]
    return table, files


def _open(file: File, options: Options, is_header: IsHeader) -> Table:
    name = format_of(file, options)
    table = FORMATS[name].read(file, options, is_header)
    table.details["input_format"] = name
    return table


def _archive(path: Path) -> zipfile.Path | None:
    with path.open("rb") as stream:
        if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return None
    try:
        archive = zipfile.ZipFile(path)
    except (*DAMAGE, ValueError) as error:
        raise damaged(path.name, error) from error
    return None if workbook.PARTS & set(archive.namelist()) else zipfile.Path(archive)


def _files(folder: Path | zipfile.Path) -> list[File]:
    """The files that may hold data: those in the folder itself or, if it has none, those further down."""
    level: list[Any] = [folder]
    for _ in range(4):
        inside = islice(chain.from_iterable(parent.iterdir() for parent in level), _MOST_FILES)
        entries = sorted((entry for entry in inside if not _NOT_DATA.search(entry.name)), key=str)
        if files := [File(entry) for entry in entries if entry.is_file()]:
            return files
        level = [entry for entry in entries if entry.is_dir()]
    return []


def _choose(name: str, files: list[File], options: Options, is_header: IsHeader) -> list[File]:
    if not files:
        raise FolklensError(f"{name} holds no data file. Choose a file with rows of resources and their tags.")
    if options.member is not None:
        found = [file for file in files if file.path.name == Path(options.member).name]
    elif len(files) == 1 or all(_PART.match(file.path.name) for file in files):
        return files
    else:
        for kind, module in FORMATS.items():
            for main in getattr(module, "MAIN_FILES", ()):
                for file in files:
                    if file.plain_name == main and format_of(file, replace(options, input_format=None)) == kind:
                        return [file]
        found = [file for file in files if _has_columns(file, options, is_header)]
    if len(found) != 1:
        problem = (
            f"has no file {options.member!r}" if options.member else "holds several files, and no one table of tags"
        )
        raise Undecided.about("member", [file.path.name for file in found or files], f"{name} {problem}.")
    return found


def _has_columns(file: File, options: Options, is_header: IsHeader) -> bool:
    with suppress(FolklensError):
        return header_score(_open(file, options, is_header).columns, is_header) >= 2
    return False


def _joined(name: str, parts: list[Table]) -> Table:
    """One table from the numbered parts of an export, as Pocket and Spark write them. Lines are counted on."""
    for part in parts:
        if part.columns != parts[0].columns:
            raise FolklensError(f"{part.name} has other columns than {parts[0].name}. Choose one with --member.")

    def batches(chosen: list[int]) -> Iterator[Batch]:
        last = 0
        for part in parts:
            before = last
            for columns, lines, rejected in part.batches(chosen):
                last = max(last, before + int(lines.max(initial=0)))
                yield Batch(columns, lines + before, [(line + before, reason) for line, reason in rejected])

    return replace(parts[0], name=name, batches=batches)
