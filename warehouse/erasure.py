"""Copies a database without the forgotten players. Deleted rows would stay in the file's bytes."""

import re
from pathlib import Path

from gamerec.warehouse.forgotten import is_anyone_forgotten
from gamerec.warehouse.queries import Connection, literal, run_sql

# Free text that may quote an id, such as the name of an imported file.
TEXT_COLUMNS = ("origin", "message")


def forgotten_ids(db: Connection, source: str) -> list[str]:
    """The forgotten players' ids that the attached database `source` still holds."""
    if not is_anyone_forgotten(db):
        return []
    found = db.execute(f"select ids.id from ({_ids(db, source)}) as ids where is_forgotten(ids.id)")
    return [player for (player,) in found.fetchall()]


def holds_any(db: Connection, source: str, ids: list[str]) -> bool:
    query = f"from ({_ids(db, source)}) where id in (select unnest(?::varchar[])) limit 1"
    return bool(db.execute(query, [ids]).fetchall())


def quotes_any(db: Connection, source: str, ids: list[str]) -> bool:
    """Whether free text in `source` has one of `ids`."""
    queries = (
        f"from {source}.{table} where regexp_matches({column}, ?) limit 1"
        for table, columns in _tables(db, source)
        for column in set(columns).intersection(TEXT_COLUMNS)
    )
    return bool(ids) and any(db.execute(query, [_mentions(ids)]).fetchall() for query in queries)


def impersonal_relations(db: Connection, source: str) -> set[str]:
    """The tables and views that erasing leaves as they are."""
    personal = {"player_id", "player_key", *TEXT_COLUMNS}
    relations = run_sql(db, "forget/relations", source=source).fetchall()
    return {name for _, name, columns, _ in relations if personal.isdisjoint(columns)}


def copy_without(
    db: Connection, source: str, file: Path, ids: list[str], options: str = ""
) -> None:
    """Writes the attached database `source` to `file`, less every row of the players `ids`."""
    db.execute("set variable erased = ?::varchar[]", [ids])
    db.execute("set variable mentions = ?", [_mentions(ids)])
    db.execute(f"attach {literal(file)} as clean {options}")
    try:
        db.execute(f"copy from database {source} to clean (schema)")
        for table, columns in _tables(db, source):
            kept = " and ".join(_conditions(source, columns)) or "true"
            values = ", ".join(_value(column) for column in columns)
            db.execute(
                f"insert into clean.{table} select {values} from {source}.{table} where {kept}"
            )
        db.execute("checkpoint clean")
    finally:
        db.execute("detach clean")


def _mentions(ids: list[str]) -> str:
    any_id = "|".join(re.escape(player.removeprefix("steam:")) for player in ids)
    return rf"(^|[^\pL\pN])({any_id})($|[^\pL\pN])"


def _tables(db: Connection, source: str) -> list[tuple[str, list[str]]]:
    relations = run_sql(db, "forget/relations", source=source).fetchall()
    return [
        (f'"{schema}"."{name}"', columns)
        for schema, name, columns, is_table in relations
        if is_table
    ]


def _ids(db: Connection, source: str) -> str:
    """A query of every player's id in `source`."""
    selects = [
        f"select distinct {column} as id from {source}.{table}"
        for table, columns in _tables(db, source)
        for column in _id_columns(columns)
    ]
    return " union ".join(selects) or "select '' as id limit 0"


def _id_columns(columns: list[str]) -> list[str]:
    return [
        name for name in ("player_id", "steam_id") if "player_id" in columns and name in columns
    ]


def _conditions(source: str, columns: list[str]) -> list[str]:
    erased = "(select unnest(getvariable('erased')))"
    if "player_key" in columns and "player_id" not in columns:
        keys = f"select player_key from {source}.players where player_id in {erased}"
        return [f"player_key not in ({keys})"]
    return [f"not coalesce({name} in {erased}, false)" for name in _id_columns(columns)]


def _value(column: str) -> str:
    if column in TEXT_COLUMNS:
        return rf"regexp_replace({column}, getvariable('mentions'), '\1(forgotten)\3', 'g')"
    return f'"{column}"'
