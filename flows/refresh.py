"""The `refresh` flow: from history to published lists."""

from datetime import date
from pathlib import Path
from typing import Any

from gamerec.data import Dataset
from gamerec.errors import UserError
from gamerec.flows.compiling import announced_compiling
from gamerec.flows.forget import finish_erasing
from gamerec.flows.handover import load, save
from gamerec.flows.insight import describe
from gamerec.flows.progress import say
from gamerec.flows.publish import publish
from gamerec.flows.shards import SHARD_PLAYERS, rank_shard
from gamerec.flows.steps import flow, spread, step
from gamerec.models.base import Model
from gamerec.models.registry import model_class
from gamerec.recommender import Recommender
from gamerec.warehouse.checks import measure, run_checks
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.lists import keep_panel, permitted_games, read_shards
from gamerec.warehouse.matrices import fold_history, load_dataset, require_players, stage
from gamerec.warehouse.publications import MODEL_FILE, current_publication
from gamerec.warehouse.runs import BlockedError, Run, note_problem, recorded_run
from gamerec.warehouse.settings import read_settings
from gamerec.warehouse.tunings import tuned_model


@flow
def refresh(
    home: Home,
    day: date | None = None,
    model: str | None = None,
    *,
    replace: bool = False,
    force: bool = False,
) -> Run:
    """`replace` allows an earlier date or another model; `force` overrides the checks."""
    name = model or read_settings(home).refresh.model
    model_class(name)
    with open_warehouse(home):
        _refuse_mistakes(home, day or date.today(), model, replace)
        with recorded_run(home, "refresh", day, name) as run:
            make_lists(run, name, force=force)
            publish(run, name)
    return run


def make_lists(run: Run, model: str, *, force: bool = False) -> None:
    """Everything up to publishing, for `nightly` too."""
    finish_erasing(run)
    with announced_compiling():
        data_file = build_matrices(run)
        model_file = train(run, data_file, model)
        rank(run, data_file, model_file)
        check(run, data_file, model_file, force)
        describe(run, data_file, model_file)


@step
def build_matrices(run: Run) -> Path:
    with open_warehouse(run.home) as db:
        stage(db, run.day)
        fold_history(db)
        data = load_dataset(db)
    return save(data, run.home.scratch / "data.pickle")


@step
def train(run: Run, data_file: Path, model: str) -> Path:
    data: Dataset = load(data_file)
    settings = read_settings(run.home)
    with open_warehouse(run.home) as db:

        def fit(name: str) -> Model[Any]:
            return tuned_model(db, name, data, run.day, settings).fit(data)

        permitted = permitted_games(db, run.home, settings.shelves)
        recommender = Recommender.train(data, model, fit, settings.shelves, permitted)
    return save(recommender, run.home.scratch / MODEL_FILE)


@step
def rank(run: Run, data_file: Path, model_file: Path) -> None:
    folder = run.home.scratch / "lists"
    folder.mkdir(exist_ok=True)
    firsts = range(0, len(load(data_file).players), SHARD_PLAYERS)
    calls = [(data_file, model_file, first, folder) for first in firsts]
    shards = spread(rank_shard, calls, "Players", overlap=True)
    with open_warehouse(run.home) as db:
        read_shards(db, shards, load(model_file))


@step
def check(run: Run, data_file: Path, model_file: Path, force: bool) -> None:
    data, recommender = load(data_file), load(model_file)
    with open_warehouse(run.home) as db:
        measure(db, run, data, recommender)
        blocking, warnings = run_checks(db, run, recommender)
        for warning in warnings:
            say(f"Warning: {warning}")
        if blocking and not force:
            raise BlockedError(
                f"Nothing was published, because {'; and '.join(blocking)}:"
                " fix the data, or publish anyway with `gamerec refresh --force`."
            )
        if blocking:
            note_problem(run, f"Published by force, although {'; and '.join(blocking)}.")
        keep_panel(db, run, data, recommender, read_settings(run.home).publish.panel_players)


def _refuse_mistakes(home: Home, day: date, model: str | None, replace: bool) -> None:
    with open_warehouse(home) as db:
        require_players(db, day)
    current = current_publication(home)
    if replace or not current or not current.lists_date:
        return
    if day.isoformat() < current.lists_date:
        raise UserError(
            f"The published lists are for {current.lists_date}:"
            f" add --publish to replace them with those for {day}."
        )
    if model and model != current.model:
        raise UserError(
            f"The published lists come from `{current.model}`:"
            f" add --publish to replace them with those from `{model}`."
        )
