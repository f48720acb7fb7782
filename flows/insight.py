"""The step that works out what the marts tell beyond the lists, and hands it to them."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pyarrow as pa

from gamerec.data import Dataset, Mask
from gamerec.flows.handover import load
from gamerec.flows.progress import say
from gamerec.flows.steps import step
from gamerec.insight import weights
from gamerec.insight.coplay import CoPlay
from gamerec.insight.examples import choose_examples, model_lists
from gamerec.insight.readable import ReadableModels
from gamerec.insight.similar import neighbour_rows, one_edition_each, similar_games
from gamerec.insight.strongest import Columns, cells
from gamerec.reasons import WORDINGS
from gamerec.recommender import Recommender
from gamerec.threads import overlapped
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.queries import Connection, run_sql, set_variables
from gamerec.warehouse.runs import Run
from gamerec.warehouse.settings import read_settings

Tables = dict[str, Any]  # by name, each as anything that `pa.table` takes

NO_LISTS = {
    name: np.zeros(0, np.float32 if name == "score" else np.int32)
    for name in ("player_key", "rank", "game_key", "score")
}


@step
def describe(run: Run, data_file: Path, model_file: Path) -> None:
    """Leaves each table on the warehouse's connection as `found_NAME`, for `sql/marts/lists`."""
    data: Dataset = load(data_file)
    recommender: Recommender = load(model_file)
    co_play = CoPlay.count(data)
    readable = ReadableModels.gather(data, recommender.models, co_play)
    with open_warehouse(run.home) as db:
        chosen = _asked_for(db, read_settings(run.home).publish.sample_players)
        jobs = [
            lambda: _of_players(data, recommender, readable, chosen),
            lambda: _of_games(run.home, data, recommender, co_play),
            lambda: _of_models(data, recommender, readable),
        ]
        for tables in overlapped(jobs):
            for name, columns in tables.items():
                db.register(f"found_{name}", pa.table(columns))
        set_variables(db, likes_model=readable.likes.name)


def _of_players(
    data: Dataset, recommender: Recommender, readable: ReadableModels, chosen: list[int]
) -> Tables:
    tastes = weights.player_tags(readable.tags, data.players)
    examples = np.union1d(choose_examples(data.players, tastes), chosen).astype(np.int32)
    models = readable.by_name() | recommender.models
    lists = model_lists(data, models, examples, recommender.shelves.games["top_picks"])
    return {
        "player_tags": tastes,
        "examples": {"player_key": examples},
        "model_lists": _stacked(lists or {"": NO_LISTS}, "model"),
    }


def _of_games(home: Home, data: Dataset, recommender: Recommender, co_play: CoPlay) -> Tables:
    stock = recommender.shelves.games
    neighbours = _neighbours(home, data, co_play, stock["top_picks"] | stock["new_games"])
    return {
        "games": _game_groups(data),
        "neighbours": _stacked(neighbours, "method"),
        "correlations": co_play.correlated(),
    }


def _of_models(data: Dataset, recommender: Recommender, readable: ReadableModels) -> Tables:
    losses = getattr(recommender.model, "losses", [])
    return {
        "wordings": _wordings(),
        "game_weights": cells(readable.likes.weights, "liked_key", "game_key", "weight"),
        "tag_inverse": weights.tag_inverse(readable.tags),
        "question_weights": weights.question_weights(readable.anchored),
        "tag_questions": weights.tag_questions(readable.tags_x_questions),
        "centred_strengths": weights.centred_tag_questions(readable.tags_x_questions, data),
        "losses": {"sweep": np.arange(1, len(losses) + 1), "loss": np.array(losses, float)},
    }


def _asked_for(db: Connection, player_ids: list[str]) -> list[int]:
    found = dict(run_sql(db, "marts/asked_players", player_ids=player_ids).fetchall())
    if missing := len(set(player_ids) - found.keys()):
        # Not their ids, since a log outlives `forget`.
        say(
            f"Warning: {missing} of the ids in the setting `publish.sample_players` name no player."
        )
    return list(found.values())


def _neighbours(home: Home, data: Dataset, co_play: CoPlay, allowed: Mask) -> dict[str, Columns]:
    """Neighbours by content are kept from night to night, until the catalogue changes."""
    games, allowed = data.games, one_edition_each(data, allowed)
    tags = games.features["tags"].matrix
    contents = {
        "tags": (tags.indptr, tags.indices, tags.data),
        "descriptions": "\0".join(games.names + games.descriptions),
    }
    memory = joblib.Memory(home.cache, verbose=0)
    search = memory.cache(_search, ignore=["data"])
    found = {"co-play": neighbour_rows(co_play.similarities(allowed), games.series)}
    for method, content in contents.items():
        found[method] = search(data, method, allowed, (content, games.series, version("gamerec")))
    memory.reduce_size(items_limit=2 * len(contents))
    return found


def _search(data: Dataset, method: str, allowed: Mask, _fingerprint: object) -> Columns:
    return similar_games(data, method, allowed)


def _game_groups(data: Dataset) -> Columns:
    games = data.games
    keys = np.arange(len(games), dtype=np.int32)
    return {"game_key": keys, "series_key": games.series, "edition_key": games.edition}


def _wordings() -> dict[str, Any]:
    columns = zip(*WORDINGS.values(), strict=True)
    texts = (pa.array(column, pa.string()) for column in columns)
    named = dict(zip(("prefix", "suffix", "subject_kind"), texts, strict=True))
    return {"reason": np.array(list(WORDINGS), np.int8), **named}


def _stacked(tables: Mapping[str, Columns], label: str) -> pa.Table:
    """The tables as one, with each one's name in the column `label`."""
    parts = {name: pa.table(columns) for name, columns in tables.items()}
    return pa.concat_tables(
        part.append_column(label, pa.repeat(name, len(part))) for name, part in parts.items()
    )
