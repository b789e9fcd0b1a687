"""Workbooks: xlsx, xls, xlsb and ods."""

import io
import re
import zipfile
from typing import IO, Any

from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import BLOCK, DAMAGE, File, damaged
from folkcore.reading.options import Options, Undecided
from folkcore.reading.table import (
    HEADER_SEARCH,
    IsHeader,
    Table,
    cell_text,
    column_names,
    find_header,
    header_score,
    in_batches,
)

TITLE = "Workbook"
_FILLED = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d{1,9})"[^<>/]*>')
PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
"""A zip archive that holds one of these is a workbook."""


def recognises(file: File, head: str) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    sheets = _sheets(file)
    names = [name for name in sheets if options.sheet is None or name.casefold() == options.sheet.casefold()]
    if options.sheet and not names:
        raise Undecided.about("sheet", list(sheets), f"{file.name} has no sheet {options.sheet!r}.")

    def merit(name: str) -> tuple[int, bool]:
        heads = ([cell_text(cell) for cell in row] for row in sheets[name][:HEADER_SEARCH])
        return min(2, max((header_score(row, is_header) for row in heads), default=0)), bool(sheets[name])

    sheet = max(names, key=merit, default="")
    rows = sheets.get(sheet)
    if not rows:
        raise FolklensError(f"{file.name} is empty. Choose a file with rows of resources and their tags.")
    if len(rivals := [name for name in names if merit(name) == (2, True)]) > 1:
        raise Undecided.about("sheet", rivals, f"{file.name} has several sheets that could be meant.")
    head = [[cell_text(cell) for cell in row] for row in rows[: max(HEADER_SEARCH, options.header_line or 0)]]
    skip = 0 if options.header_line == 0 else find_header(head, options, is_header) + 1
    if skip > len(head):
        raise FolklensError(f"{file.name} has no row {skip:,}. Give a lower --header-line.")
    return Table(
        file.name,
        column_names(head[skip - 1] if skip else [""] * len(rows[0])),
        lambda chosen: in_batches(enumerate(rows[skip:], skip + 1), chosen),
        unit="row",
        details={"sheet": sheet, "header_line": str(skip)},
        choices={"sheet": list(sheets)},
    )


def _sheets(file: File) -> dict[str, list[list]]:
    from python_calamine import CalamineError, CalamineWorkbook

    contents = io.BytesIO(file.whole())
    try:
        parts = []
        if file.head.startswith(b"PK"):
            _check_size(file, archive := zipfile.ZipFile(contents))
            parts = archive.namelist()
        contents.seek(0)
        book = CalamineWorkbook.from_filelike(contents)
        merged = "content.xml" not in parts  # The reader knows no merged cells in ods.
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merged) for name in book.sheet_names]
        if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > limits.CELLS:
            raise _too_large(file)
        return {sheet.name: _rows(sheet, sheet.merged_cell_ranges if merged else None) for sheet in sheets}
    except FolklensError:
        raise
    except (CalamineError, ValueError, *DAMAGE) as error:
        raise damaged(file.name, error) from error


def _rows(sheet: Any, merges: list | None) -> list[list]:
    """A cell that is merged down several rows, as a resource beside its tags may be, counts for each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in merges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _check_size(file: File, archive: zipfile.ZipFile) -> None:
    """The reader holds a sheet as one rectangle, so a single far-off cell could ask for all the memory there is."""
    size = sum(entry.file_size for entry in archive.infolist())
    limits.check_unpacked(file.name, file.packed, size)
    cells = 0
    for name in archive.namelist() if size <= limits.WHOLE else []:
        if "worksheets/" in name and name.endswith(".xml"):
            with archive.open(name) as sheet:
                cells += _area(sheet)
    if size > limits.WHOLE or cells > limits.CELLS:
        raise _too_large(file)


def _too_large(file: File) -> FolklensError:
    return FolklensError(
        f"{file.name} is above the limit for workbooks: {limits.CELLS:,} cells from A1 to the last value, and "
        f"{limits.WHOLE >> 30} GiB unpacked. Delete any far-off cell, or save the sheet as CSV."
    )


def _area(sheet: IO[bytes]) -> int:
    """The cells from A1 to the last row and column that hold a value."""
    width, height, tail = 0, 0, b""
    while block := sheet.read(BLOCK):
        filled = _FILLED.findall(tail + block)
        for letters in {letters for letters, _ in filled}:
            width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))))
        height, tail = max([height, *(int(row) for _, row in filled)]), block[-200:]
    return width * height
