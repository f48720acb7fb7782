"""Appends to raw history. Only what is new is stored, and never a forgotten player."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from gamerec.errors import UserError
from gamerec.warehouse.database import now, transaction
from gamerec.warehouse.forgotten import is_anyone_forgotten, remember_linked
from gamerec.warehouse.queries import Connection, literal, one_value, run_sql

Rows = Any  # an Arrow table or a DuckDB relation, with the raw table's column names

CRAWL_KINDS = ("catalogue", "igdb", "libraries")
WHOLE_LISTS = ("snapshot", "library", "wishlist")


@dataclass
class Load:
    """One import, or one batch of a crawl. A row with no `day` has `as_of`, or is undated."""

    db: Connection
    load_id: int
    kind: str
    as_of: date | None
    leans_on: set[int] = field(default_factory=set)
    rows_read: int | None = None
    rows_rejected: int | None = None
    has_news: bool = False
    has_barred: bool = False  # it left out rows of forgotten players
    has_forgotten_more: bool = False  # it showed more ids to be theirs, which are yet to be erased

    def count(self, read: int, rejected: int) -> None:
        self.rows_read, self.rows_rejected = read, rejected

    def add_player_links(self, rows: Rows) -> None:
        """Goes first, so that a forgotten account is also kept out under a new id."""
        if is_anyone_forgotten(self.db):
            self.db.register("given_links", rows)
            self.has_forgotten_more |= remember_linked(self.db, "given_links")
        self._receive("player_links", rows)
        self._add_news("player_links", ["steam_id"])

    def add_game_links(self, rows: Rows) -> None:
        self._receive("game_links", rows)
        # A user's game has one app; an IGDB game may have several.
        self._add_news("game_links", ["steam_id" if self.kind == "igdb" else "game_id"])

    def add_aliases(self, rows: Rows) -> None:
        self._receive("aliases", rows)
        # All of them, since one title has many spellings and the last word on it counts.
        self._insert("aliases", "incoming")

    def add_answers(self, rows: Rows) -> None:
        self._receive("answers", rows)
        self._add_news("answers", ["player_id", "question", "day"])

    def add_games(self, rows: Rows, source: str) -> None:
        self._receive("games", rows, source=literal(source))
        if self.kind in CRAWL_KINDS:
            run_sql(self.db, "history/game_changes", source=source)
            self._insert("games", "news")
        else:
            self._add_news("games", ["source", "game_id", "day"])

    def add_interactions(self, rows: Rows, kind: str, players: Rows | None = None) -> None:
        """For a whole list, `players` (one column, `player_id`) adds those whose list is empty."""
        self._receive("interactions", rows, kind=literal(kind), present="true")
        if kind in WHOLE_LISTS:
            self._add_whole_lists(kind, players)
        else:
            self._add_news("interactions", ["kind", "player_id", "game_id", "day"], kind)

    def _add_whole_lists(self, kind: str, players: Rows | None) -> None:
        db = self.db
        db.execute(
            "create or replace temp table seen_players as select distinct player_id from incoming"
        )
        if players is not None:
            db.register("named_players", players)
            self._bar("named_players", "player_id")
            db.execute(
                "insert into seen_players select player_id from named_players"
                " except from seen_players except from barred"
            )
        if one_value(db.execute("from raw.snapshots where kind = ? limit 1", [kind])) is None:
            self._insert("interactions", "incoming")
        else:
            run_sql(db, "staging/history", day=self.as_of)
            run_sql(db, "history/snapshot_changes", kind=kind)
            if kind == "snapshot":
                _pin_next_snapshots(db, self.load_id, self.as_of)
            self._insert(
                "interactions",
                "(select *, ? as load_id, ? as kind, ? as day from snapshot_changes)",
                [self.load_id, kind, self.as_of],
            )
        run_sql(db, "history/sightings", load_id=self.load_id, kind=kind, day=self.as_of)

    def _receive(self, table: str, rows: Rows, **fixed: str) -> None:
        """Defines `incoming`: the rows, with exactly the raw table's columns and types."""
        self.db.register("given", rows)
        given = self.db.table("given").columns
        day = f"date '{self.as_of or '-infinity'}'"
        values = {name: name for name in given} | fixed | {"load_id": str(self.load_id)}
        is_whole_list = fixed.get("kind") in {literal(kind) for kind in WHOLE_LISTS}
        values["day"] = f"coalesce(day, {day})" if "day" in given and not is_whole_list else day
        stored = self.db.table(f"raw.{table}")
        columns = ", ".join(
            f"({values.get(name, 'null')})::{kind} as {name}"
            for name, kind in zip(stored.columns, stored.types, strict=True)
        )
        ids = [name for name in ("player_id", "steam_id") if name in stored.columns]
        barred = [name for name in ids if "player_id" in ids and self._bar("given", name)]
        kept = " and ".join(f"{name}::varchar not in (from barred)" for name in barred) or "true"
        self.db.execute(
            f"create or replace temp view incoming as select {columns} from given where {kept}"
        )

    def _bar(self, rows: str, column: str) -> bool:
        """Notes the forgotten players in a column of `rows`, and says whether there are any."""
        if not is_anyone_forgotten(self.db):
            return False
        self.db.execute(
            f"create or replace temp view given_ids (id) as select {column}::text from {rows}"
        )
        has_any = bool(one_value(run_sql(self.db, "history/barred_players")))
        self.has_barred |= has_any
        return has_any

    def _add_news(self, table: str, keys: Sequence[str], kind: str | None = None) -> None:
        of_kind = f"where kind = {literal(kind)}" if kind else ""
        if one_value(self.db.execute(f"from raw.{table} {of_kind} limit 1")) is None:
            self._insert(table, "incoming")
            return
        fields = [name for name in self.db.table("incoming").columns if name != "load_id"]
        repeated = run_sql(self.db, "history/news", stored=f"raw.{table}", keys=keys, fields=fields)
        self.leans_on.update(load_id for (load_id,) in repeated.fetchall())
        self._insert(table, "news")

    def _insert(self, table: str, rows: str, values: Sequence[object] = ()) -> None:
        if one_value(self.db.execute(f"insert into raw.{table} by name from {rows}", values)):
            self.has_news = True


@contextmanager
def new_load(
    db: Connection,
    kind: str,
    origin: str,
    *,
    fingerprint: str | None = None,
    as_of: date | None = None,
) -> Iterator[Load]:
    """One transaction: a load is stored whole or not at all."""
    with transaction(db):
        load_id = one_value(db.execute("select coalesce(max(load_id), 0) + 1 from raw.loads"))
        db.execute("create or replace temp table barred (player_id varchar)")
        load = Load(db, load_id, kind, as_of)
        yield load
        counts = [load.rows_read, load.rows_rejected, sorted(load.leans_on - {load_id})]
        db.execute(
            "insert into raw.loads values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [load_id, kind, origin, fingerprint, as_of, now(), *counts],
        )


def undo_load(db: Connection, *load_ids: int) -> None:
    """Makes imports count no more. Their rows stay in history."""
    live = run_sql(db, "imports/live", crawl_kinds=CRAWL_KINDS).fetchall()
    days = {load_id: as_of for load_id, as_of, _ in live}
    for load_id in set(load_ids) - days.keys():
        raise UserError(f"There is no import {load_id} to undo: check the number in the list.")
    # Nothing records which rows a later import repeated, so it cannot be made whole without them.
    affected = set(load_ids)
    for load_id, _, leans_on in live:
        if affected.intersection(leans_on):
            affected.add(load_id)
    if later := ", ".join(map(str, sorted(affected.difference(load_ids)))):
        raise UserError(
            f"Later imports ({later}) repeated some of those rows and stored only the rest: run"
            f" `gamerec import undo {' '.join(map(str, sorted(affected)))}`,"
            " then import the later files again."
        )
    with transaction(db):
        for load_id in sorted(affected, reverse=True):
            db.execute(
                "create or replace temp table snapshot_changes as"
                " from raw.interactions where load_id = ? and kind = 'snapshot'",
                [load_id],
            )
            _pin_next_snapshots(db, load_id, days[load_id])
            db.execute("insert into raw.undone_loads values (?, ?)", [load_id, now()])
        db.execute("delete from cache.checkpoint")


def _pin_next_snapshots(db: Connection, load_id: int, day: date | None) -> None:
    later = "from raw.loads where as_of >= ? and (as_of > ? or load_id > ?) limit 1"
    if one_value(db.execute(later, [day, day, load_id])) is None:
        return
    if one_value(run_sql(db, "history/pin_next_snapshots", day=day, load_id=load_id)):
        db.execute("delete from cache.checkpoint")
