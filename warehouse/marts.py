"""Writes a publication's database from `sql/marts`, with each table as Parquet beside it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamerec.warehouse.comments import describe_shared_columns
from gamerec.warehouse.database import transaction
from gamerec.warehouse.home import PUBLICATION_FILE
from gamerec.warehouse.queries import Connection, literal, run_sql, sql_files

# BI drivers lag: every client since DuckDB 1.1 opens this.
STORAGE_VERSION = "v1.0.0"


@contextmanager
def attached(db: Connection, folder: Path, previous: Path | None = None) -> Iterator[None]:
    """Makes the database in `folder` the one that `create` writes to."""
    file = literal(folder / PUBLICATION_FILE)
    db.execute(f"attach {file} as gamerec (storage_version '{STORAGE_VERSION}')")
    db.execute("set variable has_previous = ?", [previous is not None])
    if previous:
        db.execute(f"attach {literal(previous)} as previous (read_only)")
    db.execute("set search_path = 'gamerec.main,warehouse.ops'")
    try:
        yield
        # Detaching would hide a failure to write, such as a full disk.
        db.execute("checkpoint gamerec")
    finally:
        db.execute("use warehouse; detach gamerec; detach database if exists previous")


def build_marts(db: Connection, group: str) -> None:
    """`group` is `lists`, from tonight's work, or `history`, from the warehouse's records."""
    with transaction(db):
        for name in sql_files(f"marts/{group}"):
            run_sql(db, name)
        describe_shared_columns(db)


def mart_names(group: str) -> set[str]:
    return {re.sub(r".*/(\d+_)?", "", name) for name in sql_files(f"marts/{group}")}


def export_parquet(db: Connection, folder: Path, skip: Collection[str] = ()) -> None:
    for (name,) in run_sql(db, "lists/exported").fetchall():
        if name not in skip:
            db.execute(f'copy (from gamerec."{name}") to {literal(folder / f"{name}.parquet")}')
