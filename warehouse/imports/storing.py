"""Keeps what was read from a file, all of it or nothing."""

import hashlib
import os
from dataclasses import dataclass, field
from datetime import date

import pyarrow as pa

from gamerec.sources.tables.report import Report
from gamerec.sources.tables.table import Table
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.forgotten import write_digests
from gamerec.warehouse.history import Load, new_load
from gamerec.warehouse.home import Home
from gamerec.warehouse.queries import run_sql


@dataclass
class Reading:
    """A file, as rows for raw history."""

    kind: str
    origin: str
    fingerprint: str
    report: Report
    as_of: date | None = None
    rows: dict[str, pa.Table] = field(default_factory=dict)  # by the raw table's name

    def __post_init__(self) -> None:
        # A file's name is any bytes, and DuckDB takes only UTF-8.
        self.origin = os.fsencode(self.origin).decode(errors="replace")


@dataclass(frozen=True)
class Stored:
    load_id: int
    is_new: bool  # false if an earlier import already holds the file
    has_barred: bool = False
    has_forgotten_more: bool = False


class _NoNews(Exception):
    """Takes back a load that only repeats an earlier one."""


def fingerprint(table: Table, *how: object) -> str:
    """Of a file's bytes and of everything that decides how they are read."""
    return hashlib.sha256(repr((table.digest(), table.hints, how)).encode()).hexdigest()


def store(home: Home, reading: Reading) -> Stored:
    """A file that was imported before counts again only if it has since been contradicted."""
    with open_warehouse(home, create=True) as db:
        same = run_sql(db, "imports/same_file", fingerprint=reading.fingerprint).fetchall()
        earlier, is_latest = same[0] if same else (0, False)
        # Read again, a survey could take the scales of a later wave.
        if is_latest or (earlier and reading.kind == "survey"):
            return Stored(earlier, is_new=False)
        try:
            with new_load(
                db,
                reading.kind,
                reading.origin,
                fingerprint=reading.fingerprint,
                as_of=reading.as_of,
            ) as load:
                _fill(load, reading)
                if load.has_forgotten_more:
                    write_digests(db, home.erasure_mark)
                elif earlier and not load.has_news:
                    raise _NoNews
        except _NoNews:
            return Stored(earlier, is_new=False)
        return Stored(load.load_id, True, load.has_barred, load.has_forgotten_more)


def _fill(load: Load, reading: Reading) -> None:
    load.count(reading.report.read, reading.report.rejected.count)
    # Links go first, since they may show that a player was forgotten.
    for name, add in {
        "player_links": load.add_player_links,
        "game_links": load.add_game_links,
        "games": lambda games: load.add_games(games, "file"),
        "interactions": lambda table: load.add_interactions(table, _kind_of(reading)),
        "answers": load.add_answers,
        "aliases": load.add_aliases,
    }.items():
        if len(reading.rows.get(name, ())):
            add(reading.rows[name])


def _kind_of(reading: Reading) -> str:
    if reading.kind == "survey":
        return "favourite"
    return "snapshot" if reading.as_of else "event"
