"""The review list of titles, and the aliases that a user makes of it."""

from datetime import date
from pathlib import Path

import pyarrow as pa

from gamerec.errors import UserError
from gamerec.sources.tables import ids
from gamerec.sources.tables.headers import Spellings, assign_roles, require
from gamerec.sources.tables.rows import ROW, Parser, read_rows, start_report
from gamerec.sources.tables.table import Hints, open_table
from gamerec.titles import normalise
from gamerec.warehouse.imports.storing import Reading, fingerprint
from gamerec.warehouse.queries import Connection, run_sql

SPELLINGS: Spellings = {
    "title": ["alias", "game name"],
    "game_id": [],
    "appid": ids.APP_SPELLINGS,
    "candidate_id": [],
}
PARSERS: dict[str, Parser] = {
    "title": ids.names,
    "game_id": ids.own_ids,
    "appid": ids.steam_apps,
    "candidate_id": ids.own_ids,
}
ACCEPT, OWN_GAME = "yes", "no"


def review_list(db: Connection) -> Connection:
    """Fetch from the result."""
    # Slow to import, and no other import command needs it.
    from gamerec.warehouse.matrices import stage

    stage(db, date.today())
    return run_sql(db, "imports/review")


def read_aliases(path: Path, hints: Hints | None = None) -> Reading:
    """`game_id` is a game's id, `yes` for the candidate, `no` for none, or blank for undecided."""
    with open_table(path, SPELLINGS, hints or Hints()) as table:
        roles = assign_roles(table.names, SPELLINGS, table.hints.columns)
        require(table.names, roles, "title")
        require(table.names, roles, "game_id", "appid")
        report = start_report(table, {place: role for role, place in roles.items()})
        parsers = {role: (place, PARSERS[role]) for role, place in roles.items()}
        rows = pa.concat_tables(read_rows(table, parsers, report, [["title"]])).to_pylist()
        mark = fingerprint(table, "aliases")

    decided: dict[str, tuple[int, str, str | None]] = {}
    rejected, undecided = {}, 0
    for row in rows:
        word = row.get("game_id") or row.get("appid") or ""
        game = {ACCEPT: row.get("candidate_id"), OWN_GAME: None}.get(word.lower(), word)
        if not word:
            undecided += 1
        elif word.lower() == ACCEPT and not game:
            rejected[row[ROW]] = f"says {ACCEPT}, and has no candidate"
        else:
            # Normalising also drops the apostrophe that kept a title from running as a formula.
            title = normalise(row["title"])
            if title in decided:
                rejected[decided[title][0]] = f"is the same title as row {row[ROW]}, which is kept"
            decided[title] = row[ROW], row["title"], game
    report.rejected.add(rejected)
    if not decided:
        raise UserError(f"No title has a game_id: fill in an id, {ACCEPT} or {OWN_GAME} for some.")
    if undecided:
        report.notes.append(f"Titles with no game_id, which stay as they were: {undecided:,}.")
    _, titles, games = zip(*decided.values(), strict=True)
    aliases = pa.table({"title": titles, "game_id": pa.array(games, pa.string())})
    return Reading("aliases", path.name, mark, report, rows={"aliases": aliases})
