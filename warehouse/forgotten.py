"""The digests of forgotten players' ids, by which they are erased and kept out."""

from collections.abc import Sequence
from pathlib import Path

from gamerec.warehouse.files import write_whole
from gamerec.warehouse.queries import Connection, one_value, run_sql


def remember(db: Connection, ids: Sequence[str]) -> None:
    run_sql(db, "forget/remember", ids=ids)


def remember_linked(db: Connection, links: str) -> bool:
    """Adds the ids that the relation `links` ties to a forgotten one. Says if there were any."""
    has_found = False
    while found := run_sql(db, "forget/newly_linked", links=links).fetchall():
        remember(db, [player for (player,) in found])
        has_found = True
    return has_found


def is_anyone_forgotten(db: Connection) -> bool:
    return one_value(db.execute("from ops.forgotten limit 1")) is not None


def has_forgotten_id(db: Connection, ids: Sequence[str]) -> bool:
    query = "select 1 from unnest(?::varchar[]) as ids (id) where is_forgotten(ids.id)"
    return one_value(db.execute(query, [ids])) is not None


def write_digests(db: Connection, file: Path) -> None:
    rows = db.execute("select salt, digest from ops.forgotten order by all").fetchall()
    write_whole(file, "".join(f"{salt},{digest}\n" for salt, digest in rows))
