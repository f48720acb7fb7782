"""Reads a file of Steam accounts: one a line, or a table with a column of them."""

import re
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from gamerec.errors import UserError
from gamerec.sources.steam_ids import vanity_name
from gamerec.sources.tables.headers import assign_roles
from gamerec.sources.tables.ids import PLAYER_SPELLINGS, own_ids
from gamerec.sources.tables.table import Hints, Table, open_table

STEAM_COLUMNS = [*PLAYER_SPELLINGS["steam_id"], "steam steamids steamaccounts vanityname vanityurl"]
# These may as well hold the user's own ids.
OTHER_COLUMNS = [
    "profileurl profile url",
    "playerid player players userid user users username accountid account accounts id ids",
]
COMMENT = re.compile(r"(?:^|\s+)#.*", re.DOTALL)


def read_accounts(path: Path) -> list[str]:
    """Blank lines and comments, which start at `#`, are left out."""
    with open_table(path, {"steam_id": STEAM_COLUMNS + OTHER_COLUMNS}, Hints()) as table:
        names = [COMMENT.sub("", name) for name in table.names]
        if (place := _column(names, STEAM_COLUMNS)) is not None:
            return _cells(table, place)
        lines = [COMMENT.sub("", "\0".join(row)) for row in table.grid.head]
        is_list = not any(line.partition("\0")[2].strip("\0 \t") for line in lines)
        if is_list and not table.grid.has_names:
            # A vague header counts only on the first line: further down, `player` is a name.
            cells = _cells(replace(table, skip=0), 0)
            if _column(cells[:1], OTHER_COLUMNS) is None:
                return cells
            return _without_bare_names(cells[1:], cells[0], path)
        if (place := _column(table.names, OTHER_COLUMNS)) is None:
            raise UserError(f"{path} has several columns: name the one with accounts `steam_id`.")
        return _without_bare_names(_cells(table, place), table.names[place], path)


def _column(names: list[str], spellings: list[str]) -> int | None:
    return assign_roles(names, {"steam_id": spellings}, {}).get("steam_id")


def _without_bare_names(cells: list[str], header: str, path: Path) -> list[str]:
    """Looked up as vanity names, the user's own ids would find strangers."""
    if any(vanity_name(cell) == cell for cell in cells):
        raise UserError(
            f"Column {header!r} of {path} holds names, which on Steam may be other people's:"
            " give Steam ids, or call the column `steam_id` if they are vanity names."
        )
    return cells


def _cells(table: Table, place: int) -> list[str]:
    cells = [cell for whole in table.distinct(place) if (cell := COMMENT.sub("", whole))]
    # This refuses ids that a spreadsheet rounded, which are strangers' accounts.
    parsed = own_ids(pa.array(cells, pa.string()))
    faulty = [cells[index] for index, _ in parsed.faults]
    return [*parsed.values.drop_null().to_pylist(), *faulty]
