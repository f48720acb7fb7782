"""Prints results to standard output, as a table, CSV or JSON."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import chain, count, islice
from types import SimpleNamespace
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

Rows = Iterable[Sequence[object]]

TABLE_ROWS = 1000
# Control characters, and those that reorder the text around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# How a formula starts. An id such as -123 is none, and must stay as it is.
FORMULA = re.compile(r"(?!-[0-9]+\Z)[-=+@\t\r]")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def print_rows(
    columns: Sequence[str], rows: Rows, form: Format = Format.TABLE, title: str = ""
) -> None:
    if form == Format.CSV:
        write_csv(sys.stdout, columns, rows)
    elif form == Format.JSON:
        _print_json(columns, rows)
    else:
        _print_table(columns, rows, title)


def write_csv(file: TextIO, columns: Sequence[str], rows: Rows) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    # The writer quotes a carriage return only if its lines end in one, so that is cut afterwards.
    writer = csv.writer(SimpleNamespace(write=lambda line: file.write(line[:-2] + "\n")))
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in rows)


def printable(text: str) -> str:
    """Spells out the characters that a terminal would obey."""
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    names: list[str] = []
    for name in columns:
        # A join often gives two columns one name, and an object would keep only the last.
        spare = (f"{name}_{number}" for number in count(1))
        names.append(next(each for each in chain([name], spare) if each not in names))
    sys.stdout.write("[")
    for number, row in enumerate(rows):
        record = {name: _json_value(value) for name, value in zip(names, row, strict=True)}
        sys.stdout.write(("," if number else "") + "\n" + json.dumps(record, default=str))
    sys.stdout.write("\n]\n")


def _json_value(value: object) -> object:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return list(map(_json_value, value))
    if isinstance(value, dict):
        return {str(key): _json_value(each) for key, each in value.items()}
    return value


def _print_table(columns: Sequence[str], rows: Rows, title: str) -> None:
    shown = list(islice(rows, TABLE_ROWS + 1))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, name in enumerate(columns):
        is_number = any(isinstance(row[place], int | float | Decimal) for row in shown)
        table.add_column(_cell(name), justify="right" if is_number else "left", overflow="fold")
    for row in shown[:TABLE_ROWS]:
        table.add_row(*map(_cell, row))
    # Only a terminal has a width to fit; in a pipe, a row stays on one line.
    console = Console(width=None if sys.stdout.isatty() else 100_000)
    if title:
        console.print(Text(printable(title), style="bold"))
    console.print(table)
    if len(shown) > TABLE_ROWS:
        print(f"Only {TABLE_ROWS:,} rows are shown: use --format csv for all.", file=sys.stderr)


def _cell(value: object) -> Text:
    if isinstance(value, float):
        value = f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}"
    return Text("" if value is None else printable(str(value)))
