"""Reads CSV and TSV."""

import codecs
import csv
import io
import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from gamerec.errors import UserError
from gamerec.sources.tables import limits
from gamerec.sources.tables.grid import HEAD_ROWS, Batch, Grid, Row, batches_of, read_ahead
from gamerec.sources.tables.unpacking import Cursor

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# Unicode, and what Windows saves. Given every encoding, a short file is often guessed wrong.
ENCODINGS = ["ascii", "utf-8", "utf-16", "utf-32", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
ENCODINGS += ["big5"]
SAMPLE_BYTES = 4 * limits.MIB
FIRST_LINES = 5
NOT_PLAIN = re.compile(rb"[\x00\x80-\xff]")
BLOCK_BYTES = 8 * limits.MIB


def find_encoding(file: IO[bytes], given: str | None) -> str:
    if given:
        try:
            "".encode(given)
        except LookupError:
            raise UserError(f"There is no encoding {given!r}: try utf-8 or cp1252.") from None
        return codecs.lookup(given).name
    file.seek(0)
    # Plain English lines would outvote the few that show the encoding.
    lines = enumerate(file.read(SAMPLE_BYTES).splitlines(keepends=True))
    found = chardet.detect(
        b"".join(line for place, line in lines if place < FIRST_LINES or NOT_PLAIN.search(line)),
        max_bytes=SAMPLE_BYTES,
        include_encodings=ENCODINGS,
        compat_names=False,
    )
    if not found["encoding"]:
        raise UserError("The file is not a table that gamerec reads: save it as CSV or xlsx.")
    return "utf-8" if found["encoding"] == "ascii" else codecs.lookup(found["encoding"]).name


def text_lines(file: IO[bytes], encoding: str, start: int = 0) -> Iterator[str]:
    """The lines from a byte offset on, with their ends."""
    with io.TextIOWrapper(io.BufferedReader(Cursor(file, start)), encoding, newline="") as text:
        try:
            while line := text.readline(limits.LINE_LENGTH + 1):
                limits.check(len(line), limits.LINE_LENGTH, "characters in a line", "shorten it")
                yield line
        except UnicodeError:
            raise UserError(
                f"The file is not {encoding} throughout: name its encoding, as in "
                "--encoding cp1252, or save it as UTF-8."
            ) from None


def read_delimited(file: IO[bytes], encoding: str, score: Callable[[Row], int]) -> Grid:
    """The delimiter is the one under which `score` best recognises a header."""

    def fit(reading: tuple["_Text", list[Row]]) -> tuple[int, int]:
        rows = reading[1]
        return max(map(score, rows), default=0), sum(len(row) > 1 for row in rows)

    readings = [_Text(file, encoding, delimiter).with_head() for delimiter in DELIMITERS]
    text, head = max(readings, key=fit)
    form = f"text in {encoding}, split at {DELIMITERS[text.delimiter]}"
    return Grid(
        form,
        head,
        lambda skip, width: replace(text, offset=0).batches(skip, width),
        delimiter=text.delimiter,
    )


@dataclass
class _Text:
    file: IO[bytes]
    encoding: str
    delimiter: str
    offset: int = 0  # in UTF-8, of the end of the last row read

    def with_head(self) -> tuple["_Text", list[Row]]:
        head: list[Row] = []
        # Under the wrong delimiter quotes make no sense; under the right one, reading says so.
        with suppress(csv.Error), closing(self._lines(0)) as lines:
            for row in islice(self._reader(lines, strict=False), HEAD_ROWS):
                head.append(row[: limits.COLUMNS + 1])
        return self, head

    def batches(self, skip: int, width: int) -> Iterator[Batch]:
        """Arrow parses blocks while every line is one full row; `csv` takes over from there."""
        rows = self._rows(0, 0)
        for _ in islice(rows, skip):
            pass
        done = skip
        if self.encoding == "utf-8":
            rows.close()
            for columns in read_ahead(iter(lambda: self._regular_block(width), None)):
                yield Batch(done + 1, columns)
                done += len(columns[0])
            rows = self._rows(self.offset, done)
        yield from batches_of(rows, done + 1, width)

    def _regular_block(self, width: int) -> list[pa.Array] | None:
        block = os.pread(self.file.fileno(), BLOCK_BYTES, self.offset)
        end = block.rfind(b"\n") + 1
        if not end or (b'"' in block and f'{self.delimiter} "'.encode() in block):
            return None
        names = [str(place) for place in range(width)]
        body = np.frombuffer(block, np.uint8, end)
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(body),
                pyarrow.csv.ReadOptions(column_names=names, block_size=end, use_threads=False),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            )
        except pa.ArrowInvalid:
            return None
        columns = [column.chunk(0) for column in table.combine_chunks().columns]
        # An unclosed quote in the last line takes its line end into the cell.
        is_open = columns[-1][-1].as_py().endswith("\n")
        if is_open or len(table) != np.count_nonzero(body == ord("\n")):
            return None
        self.offset += end
        return columns

    def _rows(self, start: int, done: int) -> Generator[Row, None, None]:
        try:
            for row in self._reader(self._lines(start), strict=True):
                done += 1
                yield row
        except csv.Error as error:
            if "limit" in str(error):
                limits.check_cell(limits.CELL_LENGTH + 1)
            raise UserError(
                f'Row {done + 1} has a quote (") that is not closed where its cell ends: '
                "close it, or double a quote that is part of the text."
            ) from None

    def _lines(self, start: int) -> Generator[str, None, None]:
        self.offset = start
        for line in text_lines(self.file, self.encoding, start):
            is_first = self.offset == 0
            self.offset += len(line.encode())
            yield line.removeprefix("\ufeff") if is_first else line

    def _reader(self, lines: Iterator[str], *, strict: bool) -> Iterator[Row]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)
