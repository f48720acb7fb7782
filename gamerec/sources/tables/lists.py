"""Reads cells that hold several labels."""

import ast
import csv
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from gamerec.sources.tables.values import Parsed, clean, is_blank, parse_each

# Not the comma in `Studio, Inc.`, nor that in `Warhammer 40,000`.
COMMA = re.compile(
    r",(?!\s*(?:inc|ltd|llc|llp|l\.l\.c|co|corp|limited|gmbh|s\.?a|s\.?l|s\.?r\.?[lo]|jr)\b)"
    r"(?!(?<=\d,)\d{3}\b)",
    re.IGNORECASE,
)
SEPARATORS = (re.compile(r"\|"), re.compile(";"), re.compile("\n"), COMMA)
# A separator must be in this share of the cells that the commonest is in, or it is part of a name.
LEAST_USE = 0.2


@dataclass
class Lists:
    cells: Iterable[str]  # of the whole column; read once, if a cell needs splitting

    def __call__(self, column: pa.Array) -> Parsed:
        return parse_each(column, self.labels, pa.list_(pa.string()))

    def labels(self, text: str) -> list[str] | None:
        if is_blank(text):
            return None
        items = _literal(text)
        if items is None:
            items = self._separator.split(text)
        labels = (" ".join(clean(_label(item)).split()) for item in items)
        return list(dict.fromkeys(filter(None, labels)))

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        """One for the whole column, so that `Bits, Bobs|Valve` also keeps `Bits, Bobs` whole."""
        uses: Counter[re.Pattern[str]] = Counter()
        for text in self.cells:
            uses.update(separator for separator in SEPARATORS if separator.search(text))
        least = LEAST_USE * max(uses.values(), default=0)
        return next(separator for separator in SEPARATORS if uses[separator] >= least)


def _literal(text: str) -> list[object] | None:
    """The items of a list as JSON, Python, PostgreSQL or DuckDB writes it."""
    if text[0] + text[-1] not in ("[]", "{}"):
        return None
    # NumPy prints a list with no commas, which Python would read as one long string.
    for read, source in (json.loads, text), (ast.literal_eval, re.sub(r"'\s+'", "', '", text)):
        try:
            value = read(source)
            return sorted(value) if isinstance(value, set) else list(value)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    quote = '"' if text[0] == "{" else "'"
    inside = [text[1:-1].replace("\n", " ")]
    return list(next(csv.reader(inside, quotechar=quote, escapechar="\\", skipinitialspace=True)))


def _label(item: object) -> str:
    if isinstance(item, dict):
        item = item.get("name") or item.get("description")
    return "" if item is None else str(item).encode(errors="replace").decode()
