"""Builds the matrices in SQL as they stood on a day, and hands them to the library."""

from datetime import date
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from gamerec.app_types import NOT_GAMES
from gamerec.data import FEATURE_KINDS, Catalogue, Dataset, Features, Players
from gamerec.errors import UserError
from gamerec.titles import edition_numbers, series_numbers
from gamerec.warehouse.database import transaction
from gamerec.warehouse.queries import Connection, one_value, run_sql, set_variables, sql_text
from gamerec.warehouse.titles import match_titles

# History is folded once it has this many times more rows than there are holdings.
FOLD_RATIO = 1.5


def require_players(db: Connection, day: date) -> None:
    if not one_value(run_sql(db, "staging/has_players", day=day)):
        raise UserError(
            f"There are no players on {day}: import interactions or a survey, or crawl first."
        )


def stage(db: Connection, day: date, sample: float | None = None) -> None:
    """Builds the tables in `work`. `sample` is a share of the players, the same on any day."""
    stage_ids(db, day, sample)
    for name in ("labels", "answers", "marks", "interactions"):
        run_sql(db, f"matrices/{name}")


def stage_ids(db: Connection, day: date, sample: float | None = None) -> None:
    """The first half of `stage`: which player and game each id or title means."""
    run_sql(db, "staging/history", day=day, sample=sample)
    for name in ("player_ids", "answers", "players", "game_links", "catalogue", "departed"):
        run_sql(db, f"staging/{name}")
    match_titles(db)
    run_sql(db, "staging/games", not_games=sorted(NOT_GAMES))


def fold_history(db: Connection) -> None:
    """After `stage` of everyone: moves the checkpoint up if history has outgrown the libraries."""
    if one_value(run_sql(db, "history/is_due", fold_ratio=FOLD_RATIO)):
        with transaction(db):
            run_sql(db, "history/checkpoint")


def load_dataset(db: Connection) -> Dataset:
    """What `stage` built last."""
    games = _catalogue(db)
    questions = _texts(db, "select question from work.questions order by question_key")
    count = one_value(db.execute("select count(*) from work.players"))
    return Dataset(load_players(db, "work", count, len(games), len(questions)), games, questions)


def load_players(db: Connection, source: str, players: int, games: int, questions: int) -> Players:
    """From the tables `interactions` and `answers` of the database `source`, which are in order."""
    set_variables(db, interactions=f"{source}.interactions")
    cells = {state: _cells(db, state) for state in ("liked", "unplayed", "disliked", "wished")}
    matrices = {
        state: _matrix(rows["player_key"], rows["game_key"], None, shape=(players, games))
        for state, rows in cells.items()
    }
    answers = db.table(f"{source}.answers").fetchnumpy()
    return Players(
        likes=matrices.pop("liked"),
        hours=np.asarray(cells["liked"]["hours"]),
        like_age=np.asarray(cells["liked"]["like_age"]),
        answers=_matrix(*answers.values(), shape=(players, questions)),
        **matrices,
    )


def _cells(db: Connection, state: str) -> dict[str, Any]:
    set_variables(db, state=state)
    # A relation is fetched whole, on every thread; `execute` would stream it through one.
    return db.sql(sql_text("matrices/cells")).fetchnumpy()


def _catalogue(db: Connection) -> Catalogue:
    columns: dict[str, Any] = run_sql(db, "matrices/game_columns").fetchnumpy()
    names = columns.pop("name").tolist()
    features = {kind: _features(db, kind, len(names)) for kind in FEATURE_KINDS}
    return Catalogue(
        names=names,
        descriptions=columns.pop("description").tolist(),
        features=features,
        series=series_numbers(names, features["franchises"], features["developers"]),
        edition=edition_numbers(names, features["developers"]),
        **columns,
    )


def _features(db: Connection, kind: str, games: int) -> Features:
    labels = _texts(db, "select label from work.labels where kind = ? order by label_key", kind)
    query = "select game_key, label_key, weight from work.game_labels where kind = ? order by all"
    cells = db.execute(query, [kind]).fetchnumpy()
    return Features(_matrix(*cells.values(), shape=(games, len(labels))), labels)


def _texts(db: Connection, query: str, *parameters: str) -> list[str]:
    return [text for (text,) in db.execute(query, parameters).fetchall()]


def _matrix(rows: Any, columns: Any, values: Any, *, shape: tuple[int, int]) -> csr_array:
    """From cells in order; with no values, of ones."""
    starts = np.searchsorted(rows, np.arange(shape[0] + 1, dtype=np.int32)).astype(np.int32)
    values = np.ones(len(columns), np.float32) if values is None else values
    return csr_array((values, columns, starts), shape=shape)
