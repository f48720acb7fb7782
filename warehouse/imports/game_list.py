"""Reads a file that names games: one a line, or a table with a column of ids or titles."""

from pathlib import Path

import pyarrow.compute as pc

from gamerec.errors import UserError
from gamerec.sources.tables import ids
from gamerec.sources.tables.delimited import find_encoding, text_lines
from gamerec.sources.tables.headers import Spellings, assign_roles, listed
from gamerec.sources.tables.spellings import GAMES
from gamerec.sources.tables.table import Hints, Table, open_table
from gamerec.sources.tables.values import clean

# The first of these that a row has names its game. A bare `id` may be a row number.
SPELLINGS: Spellings = {
    "game_id": ids.GAME_SPELLINGS,
    "appid": ids.APP_SPELLINGS,
    "id": [],
    "name": GAMES["name"],
}
PARSERS = {"game_id": ids.own_ids, "appid": ids.steam_apps, "id": ids.own_ids, "name": ids.names}


def read_game_list(path: Path) -> list[str]:
    with open_table(path, SPELLINGS, Hints()) as table:
        roles = assign_roles(table.names, SPELLINGS, {})
        below = [row for row in table.grid.head[table.skip :] if any(row)]
        is_wide = len(table.names) > 1 and 2 * sum(len(row) > 1 for row in below) >= len(below)
        is_id_column = len(table.names) == 1 and ("game_id" in roles or "appid" in roles)
        if table.grid.delimiter and not (is_id_column or (roles and is_wide)):
            return _lines(table)
        if roles:
            return _cells(table, roles)
        if is_wide:
            raise UserError(
                f"No column is game_id, appid or name (the file has {listed(table.names)}): "
                "rename the one that names the games."
            )
        table.skip = 0
        return _cells(table, {"id": 0})


def _lines(table: Table) -> list[str]:
    """Whole lines, since a title may hold commas. Only the first can be a header."""
    lines = map(clean, text_lines(table.file, find_encoding(table.file, None)))
    entries = [_unquoted(line) for line in lines if line]
    return entries[1:] if assign_roles(entries[:1], SPELLINGS, {}) else entries


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if line[0] == line[-1] == '"' else line


def _cells(table: Table, roles: dict[str, int]) -> list[str]:
    entries: list[str] = []
    for batch in table.batches():
        given = [PARSERS[role](batch.columns[place]).values for role, place in roles.items()]
        entries += pc.coalesce(*given).drop_null().to_pylist()
    return entries
