"""Writes a publication again, without some players.

It gets a new folder, since readers of a file replaced in place would go on seeing the old.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import duckdb

from gamerec.warehouse.database import now
from gamerec.warehouse.erasure import (
    copy_without,
    forgotten_ids,
    holds_any,
    impersonal_relations,
    quotes_any,
)
from gamerec.warehouse.home import PUBLICATION_FILE, Home
from gamerec.warehouse.marts import STORAGE_VERSION, attached, export_parquet
from gamerec.warehouse.publications import MODEL_FILE, Publication, new_draft, settle
from gamerec.warehouse.queries import Connection, literal
from gamerec.warehouse.report import write_report


def publishes_any(db: Connection, publication: Publication, ids: list[str]) -> bool:
    with _opened(db, publication) as old:
        return holds_any(db, old, ids)


def ids_to_erase(db: Connection, publication: Publication, known: list[str]) -> list[str]:
    """The forgotten ids that it holds. Those that are `known` are also sought in its free text."""
    with _opened(db, publication) as old:
        held = forgotten_ids(db, old)
        return sorted({*held, *known}) if held or quotes_any(db, old, known) else []


def republish(db: Connection, home: Home, publication: Publication, without: list[str]) -> str:
    """Returns the new folder's name. Files that name no player are linked, if they are there."""
    draft = new_draft(home)
    with _opened(db, publication) as old:
        if without:
            storage = f"(storage_version '{STORAGE_VERSION}')"
            copy_without(db, old, draft / PUBLICATION_FILE, without, storage)
        else:
            shutil.copyfile(publication.database, draft / PUBLICATION_FILE)
        impersonal = impersonal_relations(db, old)
    linked = [path for path in publication.folder.glob("*.parquet") if path.stem in impersonal]
    # A backup may be unpacked on another disk.
    carry = os.link if publication.folder.parent == home.published else shutil.copyfile
    for path in (*linked, *publication.folder.glob(MODEL_FILE)):
        carry(path, draft / path.name)
    with attached(db, draft):
        export_parquet(db, draft, skip={path.stem for path in linked})
    replace(publication, folder=draft).write_manifest()
    # An earlier version's tables may not fit today's report, and that must not stop an erasure.
    with suppress(duckdb.BinderException, duckdb.CatalogException):
        write_report(draft)
    name = f"{publication.run_id}+{now():%Y%m%d%H%M%S%f}"
    settle(home, draft, name)
    return name


@contextmanager
def _opened(db: Connection, publication: Publication) -> Iterator[str]:
    db.execute(f"attach {literal(publication.database)} as old (read_only)")
    try:
        yield "old"
    finally:
        db.execute("detach old")
