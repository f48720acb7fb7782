"""The `evaluate` flow. The nightly job runs two of its steps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pandas as pd

from gamerec.errors import UserError
from gamerec.evaluation.options import EvaluationOptions
from gamerec.evaluation.outcomes import measure, model_configs
from gamerec.evaluation.protocol import Protocol
from gamerec.evaluation.rounds import Round, Span, fold_rounds, missing_history
from gamerec.evaluation.shown import score_shown
from gamerec.evaluation.summary import require_figures, summarise
from gamerec.flows.handover import load, save
from gamerec.flows.progress import progress, say
from gamerec.flows.publish import publish
from gamerec.flows.steps import flow, spread, step
from gamerec.options import Options
from gamerec.ranking.blas import one_blas_thread
from gamerec.warehouse import evaluation as stored
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.matrices import stage
from gamerec.warehouse.queries import one_value, run_sql
from gamerec.warehouse.runs import Run, recorded_run
from gamerec.warehouse.settings import read_settings

Configs = Mapping[str, Options]


@dataclass(frozen=True)
class Evaluation:
    metrics: pd.DataFrame
    take_up: pd.DataFrame | None = None  # of the latest published lists, for `temporal`


@flow
def evaluate(
    home: Home,
    protocol: Protocol = Protocol.COLD_START,
    models: Sequence[str] | None = None,
    day: date | None = None,
    folds: int | None = None,
) -> Evaluation:
    """Measures `models`, or all of them, and publishes the metrics beside the current lists."""
    settings = read_settings(home)
    options = settings.evaluate.model_copy(update={"folds": folds} if folds else {})
    configs = model_configs(models, settings.models)
    day = day or date.today()
    with open_warehouse(home) as db:
        span = stored.history_span(db, day) if protocol == Protocol.TEMPORAL else None
        if protocol == Protocol.TEMPORAL and (missing := missing_history(span, options.horizons)):
            if not (span and span.cutoffs(options)):
                raise UserError(missing)
            say(missing)
        with recorded_run(home, "evaluate", day) as run:
            if span is None:
                result = Evaluation(measure_folds(run, protocol, configs, options))
            else:
                if stored.find_due_lists(db, span.last, options.horizons):
                    stage(db, day)
                    score_published_lists(run)
                metrics = backtest(run, span, configs, options)
                result = Evaluation(metrics, run_sql(db, "evaluation/latest_take_up").df())
            publish(run)
    # Too little data is no failure of the job, so `status` should not report one.
    require_figures(result.metrics)
    return result


@step
def score_published_lists(run: Run) -> None:
    """Scores the panel's past lists whose horizon has ended. The run's day must be staged."""
    options = read_settings(run.home).evaluate
    with open_warehouse(run.home) as db:
        last_day = one_value(db.execute("select max(last_seen) from work.players"))
        if stored.find_due_lists(db, last_day, options.horizons):
            outcomes = score_shown(stored.shown_lists(db))
            table = summarise(outcomes, Protocol.TEMPORAL, options.seed, pool=False)
            stored.store_metrics(db, run, table, is_published=True)


@step
def measure_folds(
    run: Run, protocol: Protocol, configs: Configs, options: EvaluationOptions
) -> pd.DataFrame:
    with open_warehouse(run.home) as db:
        rounds = fold_rounds(stored.sampled_dataset(db, run.day, options), protocol, options)
    return _measure(run, protocol, rounds, configs, options.seed)


@step
def backtest(run: Run, span: Span, configs: Configs, options: EvaluationOptions) -> pd.DataFrame:
    with open_warehouse(run.home) as db:
        rounds = stored.cutoff_rounds(db, span, options)
        return _measure(run, Protocol.TEMPORAL, rounds, configs, options.seed)


@one_blas_thread()
def measure_round(round_file: Path, configs: Configs, seed: int) -> Path:
    """One fold or cut-off, here or on a worker."""
    outcomes = []
    with progress("Models", len(configs)) as advance:
        for of_model in measure(load(round_file), configs, seed):
            outcomes += of_model
            advance(1)
    return save(outcomes, round_file.with_suffix(".outcomes"))


def _measure(
    run: Run, protocol: Protocol, rounds: Iterable[Round], configs: Configs, seed: int
) -> pd.DataFrame:
    files = [
        save(round_, run.home.scratch / f"round-{number}.pickle")
        for number, round_ in enumerate(rounds)
    ]
    results = spread(measure_round, [(file, configs, seed) for file in files], "Rounds")
    table = summarise((outcome for file in results for outcome in load(file)), protocol, seed)
    with open_warehouse(run.home) as db:
        stored.store_metrics(db, run, table, is_published=False)
    return table
