"""Reads a catalogue of games."""

import unicodedata
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gamerec.sources.tables import ids
from gamerec.sources.tables.dates import Dates
from gamerec.sources.tables.headers import assign_roles, require
from gamerec.sources.tables.lists import Lists
from gamerec.sources.tables.numbers import Numbers, truths
from gamerec.sources.tables.rows import ROW, Parser, read_rows, start_report
from gamerec.sources.tables.spellings import GAMES, LISTS
from gamerec.sources.tables.table import Hints, Table, open_table
from gamerec.sources.tables.values import Parsed, is_blank, parse_each
from gamerec.warehouse.imports.storing import Reading, fingerprint

IDS = ("game_id", "appid")
MOST = 2**31 - 1


def read_games(path: Path, hints: Hints | None = None, as_of: date | None = None) -> Reading:
    with open_table(path, GAMES, hints or Hints()) as table:
        roles = assign_roles(table.names, GAMES, table.hints.columns)
        # Beside an appid, a bare `id` is as likely a row number, and would rename every game.
        is_bare = "game_id" in roles and table.names[roles["game_id"]].lower() == "id"
        if is_bare and "appid" in roles and "game_id" not in table.hints.columns:
            del roles["game_id"]
        require(table.names, roles, *IDS)
        require(table.names, roles, "name")
        report = start_report(table, {place: role for role, place in roles.items()})
        parsers = {role: (place, _parser(table, role, place)) for role, place in roles.items()}
        # A bad cell costs a game only that fact.
        optional = roles.keys() - {"game_id" if "game_id" in roles else "appid"}
        # A lone cell is a footnote, and no game.
        needs = [IDS, ["name", *optional]]
        rows = pa.concat_tables(read_rows(table, parsers, report, needs, optional))
        mark = fingerprint(table, "games", as_of)

    game_ids = ids.linked_ids(rows, *IDS)[0]
    latest: dict[str, int] = {}
    repeats = {}
    for game_id, number in zip(game_ids.to_pylist(), rows[ROW].to_pylist(), strict=True):
        if game_id in latest:
            repeats[latest[game_id]] = f"is the same game as row {number}, which is kept"
        latest[game_id] = number
    report.rejected.add(repeats)
    rows = rows.filter(pc.is_in(rows[ROW], pa.array(latest.values(), pa.int64())))

    columns = {name: rows[name] for name in rows.column_names}
    columns["game_id"], links = ids.linked_ids(rows, *IDS)
    columns["parent_id"] = ids.linked_ids(rows, "parent_id", "parent_appid")[0]
    if "price" in columns:
        columns.setdefault("price_cents", pc.multiply(columns["price"], 100))
    games = {"game_links": links, "games": pa.table(columns)}
    return Reading("games", path.name, mark, report, as_of, games)


def _parser(table: Table, role: str, place: int) -> Parser:
    parsers: dict[str, Parser] = {
        "game_id": ids.own_ids,
        "parent_id": ids.own_ids,
        "appid": ids.steam_apps,
        "parent_appid": ids.steam_apps,
        "name": ids.names,
        "type": _types,
        "description": _texts,
        "release_date": Dates(table, place, may_be_vague=True),
        "review_count": Numbers(table, place, MOST, is_whole=True),
        "review_positive": Numbers(table, place, 1, "share"),
        "price_cents": Numbers(table, place, MOST, is_whole=True),
        "price": Numbers(table, place, MOST // 100, "money"),
    }
    return Lists(table.distinct(place)) if role in LISTS else parsers.get(role, truths)


def _types(column: pa.Array) -> Parsed:
    def plain(text: str) -> str | None:
        return None if is_blank(text) else unicodedata.normalize("NFKC", text).lower().rstrip(".")

    return parse_each(column, plain, pa.string())


def _texts(column: pa.Array) -> Parsed:
    return parse_each(column, str, pa.string())
