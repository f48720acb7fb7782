"""Reads Excel workbooks."""

import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from gamerec.errors import UserError
from gamerec.sources.tables import limits
from gamerec.sources.tables.grid import HEAD_ROWS, Batch, Grid, Row, batches_of
from gamerec.sources.tables.unpacking import DAMAGE, ZIP, starts_with

FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
ERROR_CELL = re.compile(rb'<c r="([A-Z]{1,3}\d+)"[^<>]{0,200} t="e"')
# Excel keeps 15 digits, so a longer number is written as the rounded number that it is.
EXACT_BELOW = 1e15


def read_workbook(file: IO[bytes], sheet: str | None, score: Callable[[Row], int]) -> Grid:
    """Without `sheet`, reads the one visible sheet whose header `score` recognises."""
    try:
        errors = _scan(file) if starts_with(file, ZIP) else []
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        grids = {
            name: _grid(book.get_sheet_by_name(name, load_merged_cells=False))
            for name in _sheet_names(book, sheet)
        }
    except (CalamineError, *DAMAGE) as error:
        raise UserError(f"The workbook cannot be read ({error}): save it again.") from None
    scores = {name: max(map(score, grid.head), default=-1) for name, grid in grids.items()}
    top = max(scores.values())
    best = [name for name in grids if scores[name] == top or (0 < top < 1.5 * scores[name])]
    if len(best) > 1 and top >= 0:
        raise UserError(
            f"The sheets {', '.join(map(repr, best))} could each be the table: "
            "pick one with --sheet."
        )
    grid = grids[best[0]]
    if errors:
        places = ", ".join(errors[:5])
        grid.notes.append(f"Cells with an error such as #DIV/0! count as blank, as at {places}.")
    return grid


def _sheet_names(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    names = book.sheet_names
    if wanted is None:
        shown = [
            one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible
        ]
        return shown or names
    numbered = {str(number): name for number, name in enumerate(names, start=1)}
    if found := (numbered | {name.casefold(): name for name in names}).get(wanted.casefold()):
        return [found]
    raise UserError(f"There is no sheet {wanted!r}: pick one of {', '.join(map(repr, names))}.")


def _grid(sheet: CalamineSheet) -> Grid:
    def rows() -> Iterator[Row]:
        for row in sheet.iter_rows() if sheet.height else ():
            yield [cell if isinstance(cell, str) else _text(cell) for cell in row]

    def batches(skip: int, width: int) -> Iterator[Batch]:
        return batches_of(islice(rows(), skip, None), skip + 1, width)

    return Grid(f"sheet {sheet.name!r}", list(islice(rows(), HEAD_ROWS)), batches)


def _text(cell: object) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return str(cell)
    if not abs(cell) < EXACT_BELOW:
        return f"{cell:.14E}"
    # A fourth decimal, so that 1.234 is never taken for 1,234.
    return str(int(cell)) if cell == int(cell) else re.sub(r"\.\d{3}$", r"\g<0>0", str(cell))


def _scan(file: IO[bytes]) -> list[str]:
    """Checks the limits, and finds cells with errors, which calamine does not tell from blanks.

    A sheet takes memory for its whole rectangle, even if only a far corner is filled.
    """
    archive = zipfile.ZipFile(file)
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    limits.check_unpacked(unpacked, file.seek(0, 2), limits.WORKBOOK_BYTES)
    cells, errors = 0, list[bytes]()
    for member in members:
        rows, columns, rest = 0, 0, b""
        with archive.open(member) as part:
            for block in iter(partial(part.read, limits.MIB), b""):
                if found := FILLED_CELL.findall(rest + block):
                    letters, numbers = zip(*found, strict=True)
                    rows = max(rows, *map(int, set(numbers)))
                    columns = max(columns, *map(_column_number, set(letters)))
                if b't="e"' in block and not errors:
                    errors = ERROR_CELL.findall(block)
                rest = block[-256:]
                limits.check_columns(columns)
                limits.check(
                    cells + rows * columns, limits.WORKBOOK_CELLS, "cells", "save it as CSV"
                )
        cells += rows * columns
    return [place.decode() for place in errors]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
