"""Puts a few rows into a warehouse, and reads what staging makes of them."""

import random
from datetime import date

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.history import new_load
from gamerec.warehouse.matrices import stage
from gamerec.warehouse.publications import read_only, require_publication

TODAY = date.today()


def table(rows):
    names = {name: None for row in rows for name in row}
    return pa.table({name: [row.get(name) for row in rows] for name in names})


def add_games(db, *rows, source="file", as_of=None):
    with new_load(db, "games" if source == "file" else "catalogue", "test", as_of=as_of) as load:
        load.add_games(table(rows), source)
    return load.load_id


def add_rows(db, *rows, kind="event", as_of=None, players=()):
    """Each row is (player, game), then optionally hours, day and liked."""
    schema = {"player_id": pa.string(), "game_id": pa.string(), "hours": pa.float32()}
    schema |= {"day": pa.date32(), "liked": pa.bool_()}
    given = pa.Table.from_pylist(
        [dict(zip(schema, row, strict=False)) for row in rows], pa.schema(schema)
    )
    named = pa.table({"player_id": pa.array(players, pa.string())})
    load_kind = "libraries" if kind in ("library", "wishlist") else "interactions"
    with new_load(db, load_kind, "test", as_of=as_of) as load:
        load.add_interactions(given, kind, named)
    return load.load_id


def add_answers(db, *answers):
    names = ("player_id", "question", "value")
    with new_load(db, "survey", "test") as load:
        load.add_answers(pa.table(list(zip(*answers, strict=True)), names=names))


def link(db, column, own, steam_id, kind="games"):
    with new_load(db, kind, "test") as load:
        add = load.add_player_links if column == "player_id" else load.add_game_links
        add(pa.table({column: [own], "steam_id": [steam_id]}))


def staged(db, day=TODAY, columns="state"):
    """{(player, game): the columns of work.interactions}"""
    stage(db, day)
    rows = db.execute(
        f"select player_id, game_id, {columns} from work.interactions"
        " join work.players using (player_key) join work.games using (game_key)"
    ).fetchall()
    return {row[:2]: row[2] if len(row) == 3 else row[2:] for row in rows}


def small_store(home, players=60, games=60, seed=0):
    """Players of two tastes. The last tenth of the games has no players."""
    rng = random.Random(seed)
    catalogue = [
        {
            "game_id": f"g{n}",
            "name": f"Game{n:03}x",
            "tags": [("Puzzle", "Racing")[n % 2], f"T{n % 5}"],
        }
        for n in range(games)
    ]
    likes = [
        (f"player-{p}-x", f"g{n}", rng.uniform(1, 50))
        for p in range(players)
        for n in rng.sample(range(p % 2, games * 9 // 10, 2), 6)
    ]
    with open_warehouse(home, create=True) as db:
        add_games(db, *catalogue)
        return add_rows(db, *likes)


def published(home, query):
    with read_only(require_publication(home)) as db:
        return db.execute(query).fetchall()


def lists(home):
    columns = "player_id, shelf, rank, game_id, score, reason"
    return published(home, f"select {columns} from recommendations order by all")


def stored(home, query):
    with open_warehouse(home) as db:
        return db.execute(query).fetchall()


def files_holding(home, text):
    """By their bytes; and by their rows where compression could hide the text."""
    found = []
    for path in home.root.rglob("*"):
        if path.is_file() and (text.encode() in path.read_bytes() or _has_row(path, text)):
            found.append(path)
    return found


def _has_row(path, text):
    if path.suffix == ".parquet":
        return text in str(pq.ParquetFile(path).read().to_pydict())
    if path.suffix != ".duckdb":
        return False
    with duckdb.connect(path, read_only=True) as db:
        tables = db.execute("select schema_name, table_name from duckdb_tables()").fetchall()
        return any(text in str(db.table(f"{schema}.{name}").fetchall()) for schema, name in tables)
