"""Reads who has, played or judged which game."""

import tempfile
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gamerec.errors import UserError
from gamerec.sources.tables import ids
from gamerec.sources.tables.dates import Dates
from gamerec.sources.tables.headers import assign_roles, require
from gamerec.sources.tables.numbers import Numbers, truths
from gamerec.sources.tables.rows import Parser, read_rows, start_report
from gamerec.sources.tables.spellings import INTERACTIONS, NO_UNIT
from gamerec.sources.tables.table import Hints, Table, open_table
from gamerec.warehouse.imports.storing import Reading, fingerprint

PLAYERS, GAMES = ("player_id", "steam_id"), ("game_id", "appid", "game")
MOST_HOURS = 1_000_000


def read_interactions(path: Path, hints: Hints | None = None, as_of: date | None = None) -> Reading:
    """With `as_of`, the file is a snapshot: the whole library of each player in it."""
    with open_table(path, INTERACTIONS, hints or Hints()) as table:
        roles = _roles(table, is_snapshot=as_of is not None)
        report = start_report(table, {place: role for role, place in roles.items()})
        parsers = {role: (place, _parser(table, role, place)) for role, place in roles.items()}
        # A row that is missing from a snapshot says that the game is not owned, so only a bad
        # player or game may reject it.
        keys = {next(role for role in group if role in roles) for group in (PLAYERS, GAMES)}
        optional = roles.keys() - keys if as_of else set()
        links: dict[str, list[pa.Table]] = {"player_links": [], "game_links": []}

        def interactions() -> Iterator[pa.Table]:
            for part in read_rows(table, parsers, report, [PLAYERS, GAMES], optional):
                players, player_links = ids.linked_ids(part, *PLAYERS)
                games, game_links = ids.linked_ids(part, "game_id", "appid")
                links["player_links"].append(player_links)
                links["game_links"].append(game_links)
                yield _as_history(part, players, games)

        rows = {"interactions": _spooled(interactions())}
        for name, parts in links.items():
            pairs = pa.concat_tables(parts)
            rows[name] = pairs.group_by(pairs.column_names).aggregate([]) if len(pairs) else pairs
        mark = fingerprint(table, "interactions", as_of)
    if as_of and report.rejected.count:
        report.notes.append("In a snapshot, the game of a rejected row counts as not owned.")
    return Reading("interactions", path.name, mark, report, as_of, rows)


def title_ids(titles: pa.ChunkedArray) -> pa.ChunkedArray:
    """How raw history holds a title, until staging finds its game."""
    return pc.binary_join_element_wise("title:", titles, "")


def _roles(table: Table, *, is_snapshot: bool) -> dict[str, int]:
    chosen = table.hints.columns
    roles = assign_roles(table.names, INTERACTIONS, chosen)
    require(table.names, roles, *PLAYERS)
    require(table.names, roles, *GAMES)
    if "hours" in roles and "minutes" in roles:
        del roles["hours" if "minutes" in chosen and "hours" not in chosen else "minutes"]
    if {"hours", "minutes"}.isdisjoint([*roles, *chosen]):
        for place in assign_roles(table.names, NO_UNIT, {}).values():
            name = table.names[place]
            raise UserError(
                f"Column {name!r} could be in hours or in minutes: say which, with "
                f"--column 'hours={name}' or --column 'minutes={name}'."
            )
    if is_snapshot:
        roles.pop("date", None)
    return roles


def _parser(table: Table, role: str, place: int) -> Parser:
    parsers: dict[str, Parser] = {
        "player_id": ids.own_ids,
        "steam_id": ids.steam_accounts,
        "game_id": ids.own_ids,
        "appid": ids.steam_apps,
        "game": ids.names,
        "hours": Numbers(table, place, MOST_HOURS, "hours"),
        "minutes": Numbers(table, place, 60 * MOST_HOURS, "minutes", is_whole=True),
        "date": Dates(table, place),
        "liked": truths,
    }
    return parsers[role]


def _as_history(part: pa.Table, players: pa.ChunkedArray, games: pa.ChunkedArray) -> pa.Table:
    given = {name: part[name] for name in part.column_names}
    if "game" in given and games.null_count:
        games = pc.coalesce(games, title_ids(given["game"]))
    columns = {"player_id": players, "game_id": games}
    if "minutes" in given:
        given["hours"] = pc.divide(given["minutes"], 60)
    if "hours" in given:
        columns["hours"] = given["hours"].cast(pa.float32())
    columns |= {
        new: given[old] for old, new in (("date", "day"), ("liked", "liked")) if old in given
    }
    return pa.table(columns)


def _spooled(parts: Iterable[pa.Table]) -> pa.Table:
    """The parts as one table that lives in a nameless file, so that it need not fit in memory."""
    parts = iter(parts)
    first = next(parts)
    with tempfile.TemporaryFile() as file:
        with pa.ipc.new_stream(file, first.schema) as writer:
            for part in chain([first], parts):
                writer.write_table(part)
        file.flush()
        view = pa.memory_map(f"/dev/fd/{file.fileno()}")
    return pa.ipc.open_stream(view).read_all()
