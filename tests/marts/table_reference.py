"""Prints docs/tables.md from the comments in a publication."""

import sys
from itertools import groupby

import duckdb

INTRODUCTION = """\
# Tables

The tables, views and macros of a publication. The [cookbook](cookbook.md) has queries on them.
Each exists after a refresh, and has no rows if the data for it is missing. Shares run from 0 to 1.

The largest are views over `stored_` tables, which hold keys in place of ids and names. Keys change
from one publication to the next, and `stored_` tables from one version to the next, so query the
views and keep only ids. Macros that are not listed here serve those that are, and may change too.

This page is generated from the comments in `sql/marts`, by
`python -m tests.marts.table_reference HOME/published/current/gamerec.duckdb > docs/tables.md`.
"""
RELATIONS = """
    select table_name as name, comment from duckdb_tables() where not internal
    union all
    select view_name, comment from duckdb_views() where not internal
"""
COLUMNS = """
    select table_name, column_name, lower(data_type), comment from duckdb_columns()
    where not internal order by table_name, column_index
"""
MACROS = """
    select function_name, array_to_string(parameters, ', '), comment from duckdb_functions()
    where not internal order by function_name
"""
FOR_USERS = ("audience_", "find_games", "recommend_")


def table_reference(db):
    meanings = {
        name: meaning
        for name, meaning in sorted(db.sql(RELATIONS).fetchall())
        if not name.startswith("stored_")
    }
    lines = [INTRODUCTION, "| Name | A row is |", "|---|---|"]
    lines += [f"| [`{name}`](#{name}) | {meaning} |" for name, meaning in meanings.items()]
    lines += ["", "| Macro | Gives |", "|---|---|"]
    macros = [macro for macro in db.sql(MACROS).fetchall() if macro[0].startswith(FOR_USERS)]
    lines += ["| `{}({})` | {} |".format(*macro) for macro in macros]
    for name, columns in groupby(db.sql(COLUMNS).fetchall(), lambda column: column[0]):
        if name in meanings:
            lines += ["", f"## {name}", "", meanings[name], ""]
            lines += ["| Column | Type | Meaning |", "|---|---|---|"]
            lines += ["| `{}` | {} | {} |".format(*column[1:]) for column in columns]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.write(table_reference(duckdb.connect(sys.argv[1], read_only=True)))
