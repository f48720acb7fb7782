"""The night's lists on their way through the warehouse: what may be on them, and what is kept."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gamerec.controls import Controls
from gamerec.data import Dataset, Mask
from gamerec.errors import UserError
from gamerec.models.registry import MODEL_NAMES
from gamerec.recommender import SHELF_SETTINGS, Recommender
from gamerec.warehouse.home import Home
from gamerec.warehouse.queries import Connection, run_sql, set_variables
from gamerec.warehouse.runs import Run


def permitted_games(db: Connection, home: Home, controls: Controls) -> Mask:
    """The games that the store's blocks and allow-list leave."""
    allowed = controls.allowed_games
    if controls.allowed_games_file:
        allowed = [*(allowed or []), *_read_games(home.root / controls.allowed_games_file)]
    rules = [("blocked_games", game) for game in controls.blocked_games]
    rules += [("blocked_tags", tag) for tag in controls.blocked_tags]
    rules += [("allowed_games", game) for game in allowed or []]
    schema = pa.schema([("setting", pa.string()), ("value", pa.string())])
    rows = [{"setting": setting, "value": value} for setting, value in rules]
    db.register("rules", pa.Table.from_pylist(rows, schema))
    permitted = run_sql(db, "lists/permitted", has_allow_list=allowed is not None).fetchnumpy()
    return np.asarray(permitted["is_permitted"], bool)


def read_shards(db: Connection, shards: list[Path], recommender: Recommender) -> None:
    """Builds `work.lists`, and `work.shelf_games`: what each shelf could have held."""
    shelves, stock = recommender.shelves, []
    for shelf, is_stocked in shelves.games.items():
        keys = np.flatnonzero(is_stocked).astype(np.int32)
        columns = {
            "game_key": keys,
            "series": shelves.series[keys],
            "edition": shelves.edition[keys],
        }
        stock.append(pa.table({"shelf": pa.repeat(shelf, len(keys)), **columns}))
    db.register("stock", pa.concat_tables(stock))
    # A folder's name may hold the characters of a glob.
    db.register("shards", pa.concat_tables(_mapped(shard) for shard in shards))
    set_variables(db, shelves=list(SHELF_SETTINGS), fitted_models=list(recommender.models))
    run_sql(db, "lists/lists", model_names=sorted(MODEL_NAMES))
    db.unregister("shards")


def keep_panel(
    db: Connection, run: Run, data: Dataset, recommender: Recommender, size: int
) -> None:
    """Stores the panel's lists, and popularity's for the same players, to be scored later."""
    keys = np.asarray(run_sql(db, "lists/panel", size=size).fetchnumpy()["player_key"], np.int32)
    places = recommender.last_resort().recommend(data.players.take(keys))
    shelf = pa.DictionaryArray.from_arrays(places["shelf"], list(SHELF_SETTINGS))
    columns = {
        "player_key": keys[places["player"]],
        "rank": places["rank"],
        "game_key": places["game"],
    }
    db.register("popular_lists", pa.table({"shelf": shelf, **columns}))
    run_sql(db, "lists/keep_panel", run_id=run.run_id, day=run.day)


def _mapped(shard: Path) -> pa.Table:
    return pq.ParquetFile(shard, memory_map=True).read()


def _read_games(path: Path) -> list[str]:
    from gamerec.warehouse.imports.game_list import read_game_list

    if not path.is_file():
        raise UserError(f"{path} does not exist: fix the setting `shelves.allowed_games_file`.")
    try:
        return read_game_list(path)
    except UserError as error:
        raise UserError(f"In `shelves.allowed_games_file`: {error}") from None
