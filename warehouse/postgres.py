"""Copies the current publication to PostgreSQL, whole and in one transaction.

Users read views in the schema that the settings name. The tables behind them are replaced.
"""

import os
import re
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from gamerec.errors import UserError
from gamerec.warehouse.home import Home
from gamerec.warehouse.publications import current_publication, read_only
from gamerec.warehouse.queries import Connection, sql_text
from gamerec.warehouse.settings import read_settings

if TYPE_CHECKING:
    from adbc_driver_manager.dbapi import Connection as Server
    from adbc_driver_manager.dbapi import Cursor

BATCH_ROWS = 100_000
SWAP_TRIES = 120  # about one a second


def copy_to_postgres(home: Home) -> bool:
    """Returns false if the settings ask for no copy. On an error, the last copy stays as it was."""
    schema = read_settings(home).postgres.schema_name
    publication = current_publication(home)
    if not schema or not publication:
        return False
    if home.postgres_pause.exists():
        raise UserError(
            f"This home was restored from a backup, and leaves `{schema}` in PostgreSQL alone:"
            " take it over with `gamerec postgres`, or remove the setting `postgres.schema`."
        )
    server = _connect(home)
    from adbc_driver_manager import Error

    try:
        with server, server.cursor() as cursor, read_only(publication) as db:
            _copy(db, cursor, schema)
            server.commit()
    except Error as error:
        said = re.search(r"(?:ERROR|FATAL): +(.*)", str(error))
        cause = said[1] if said else "the connection was lost"
        raise UserError(
            f"PostgreSQL keeps its last copy, because it refused this one ({cause}):"
            " fix that, and run `gamerec postgres`."
        ) from None
    return True


def _connect(home: Home) -> "Server":
    from gamerec.sources.credentials import read_credentials

    try:
        from adbc_driver_postgresql import dbapi
    except ImportError:
        raise UserError("`postgres.schema` needs the `postgres` extra: install it.") from None
    address = read_credentials(home.root).gamerec_postgres_url.get_secret_value()
    if not address:
        raise UserError("`postgres.schema` needs an address: set GAMEREC_POSTGRES_URL.")
    os.environ.setdefault("PGCONNECT_TIMEOUT", "30")
    try:
        server: Server = dbapi.connect(address)
        return server
    except dbapi.Error as error:
        # The client's own words can quote the address, password and all; the server's do not.
        said = re.search(r"FATAL: +(.*)", str(error))
        cause = said[1] if said else "no server answered, or the address is malformed"
    raise UserError(f"PostgreSQL could not be reached ({cause}): check GAMEREC_POSTGRES_URL.")


def _copy(db: Connection, cursor: "Cursor", schema: str) -> None:
    for name, value in {"gamerec.schema": schema, "gamerec.tries": str(SWAP_TRIES)}.items():
        cursor.execute("select set_config($1, $2, true)", [name, value])
    cursor.execute(sql_text("postgres/begin"))
    columns = db.sql(sql_text("lists/columns")).to_arrow_table()
    cursor.adbc_ingest("gamerec_columns", columns, temporary=True)
    for relation in columns["relation"].unique().to_pylist():
        rows = db.table(relation).to_arrow_reader(BATCH_ROWS)
        storable = pa.RecordBatchReader.from_batches(rows.schema, map(_without_nul, rows))
        cursor.adbc_ingest(relation, storable, db_schema_name=f"{schema}__next")
    cursor.execute(sql_text("postgres/prepare"))
    cursor.execute(sql_text("postgres/swap"))


def _without_nul(batch: pa.RecordBatch) -> pa.RecordBatch:
    """PostgreSQL's text cannot hold the character zero, and one name must not stop the copy."""
    columns = [
        pc.replace_substring(column, "\0", "\ufffd") if pa.types.is_string(column.type) else column
        for column in batch.columns
    ]
    return pa.RecordBatch.from_arrays(columns, schema=batch.schema)
