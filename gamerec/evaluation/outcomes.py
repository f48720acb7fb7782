"""Puts models through one round, and keeps each player's figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from gamerec.data import Dataset, Floats, Ints
from gamerec.evaluation.bootstrap import resampled_coverage
from gamerec.evaluation.metrics import Rankable, Values, accuracy, novelty, place_in_rankings
from gamerec.evaluation.rounds import Round
from gamerec.evaluation.slices import ALL, slice_targets
from gamerec.evaluation.splits import Task
from gamerec.models.base import Model
from gamerec.models.registry import MODEL_NAMES, model_class
from gamerec.options import Options

BASELINE = "popularity"
CHANCE = "random"

# Notes on an outcome. Several are joined by "; ".
NEEDS = "needs "
WRONG_SETTING = "cannot score this setting"
NO_TARGETS = "no player has a target"
SOME_PLAYERS = "only the players it can score"


@dataclass(frozen=True)
class Outcome:
    """How one model did on one task. Without `values` it could not be measured: see `note`."""

    model: str
    setting: int
    cutoff: date | None
    horizon: int | None
    note: str = ""
    values: pd.DataFrame | None = None  # players × (slice, metric)
    lifts: pd.DataFrame | None = None  # the same, less the baseline's
    coverage: Values | None = None  # resamples × (its own, less the baseline's)


@dataclass(frozen=True)
class _Alike:
    """The same scores for every player. Where they tie, each player has their own luck."""

    scores: Floats

    def dense(self, rows: slice) -> Floats:
        return np.tile(self.scores, (rows.stop - rows.start, 1))


def model_configs(
    names: Sequence[str] | None, settings: Mapping[str, Mapping[str, Any]]
) -> dict[str, Options]:
    """The models to measure, with the user's settings for each. The baseline is always one."""
    wanted = {BASELINE, *(names or MODEL_NAMES)}
    configs = {
        name: model_class(name).Config.parse(settings.get(name, {}), f"models.{name}")
        for name in sorted(wanted | set(settings))
    }
    return {name: configs[name] for name in MODEL_NAMES if name in wanted}


def measure(round_: Round, configs: Mapping[str, Options], seed: int) -> Iterator[list[Outcome]]:
    """Yields each model's outcomes. It is tuned on the round's training data and nothing else."""
    train = round_.train
    tuning_data = train if round_.cutoff else _undated(train)
    # New games all have no likes, so in settings 2 and 4 this baseline is chance.
    popular = _Alike(train.players.like_counts.astype(np.float32))
    baselines = [_figures(popular, task, train, seed) for _, task in round_.tasks]
    for name, config in configs.items():
        kind, model = model_class(name), None
        lack = kind.lacks(train)
        outcomes = []
        for (horizon, task), baseline in zip(round_.tasks, baselines, strict=True):
            outcome = Outcome(name, task.setting, round_.cutoff, horizon, round_.note)
            if obstacle := _obstacle(kind, lack, task):
                outcomes.append(replace(outcome, note=obstacle))
                continue
            if model is None:
                model = kind(kind.tune(tuning_data, config, None).config).fit(train)
            outcomes.append(_test(model, task, train, baseline, seed, outcome))
        yield outcomes


def _undated(data: Dataset) -> Dataset:
    """With dates, `blend` tunes itself to predict later likes, and not likes hidden at random."""
    unknown = np.full_like(data.players.like_age, np.nan)
    return replace(data, players=replace(data.players, like_age=unknown))


def _obstacle(kind: type[Model[Any]], lack: str | None, task: Task) -> str:
    if lack:
        return NEEDS + lack
    if task.setting not in kind.settings:
        return WRONG_SETTING
    return "" if len(task) else NO_TARGETS


def _test(
    model: Model[Any],
    task: Task,
    train: Dataset,
    baseline: tuple[pd.DataFrame, Ints],
    seed: int,
    outcome: Outcome,
) -> Outcome:
    """Measures the players whom the model can score, and pairs the baseline with just those."""
    rows = np.flatnonzero(model.can_score(task.players)).astype(np.int32)
    if not len(rows):
        return replace(outcome, note="cannot score these players")
    if len(rows) < len(task):
        note = "; ".join(filter(None, [outcome.note, SOME_PLAYERS]))
        outcome, task = replace(outcome, note=note), task.take(rows)
    # `random` gives one list to all of whom nothing is known, which would be a single draw.
    all_tied = _Alike(np.zeros(len(task.allowed), np.float32))
    scores = all_tied if model.name == CHANCE else model.score_among(task.players, task.allowed)
    values, lists = _figures(scores, task, train, seed)
    own, popular = (
        resampled_coverage(each, int(task.allowed.sum()), seed)
        for each in (lists, baseline[1][rows])
    )
    lifts = values - baseline[0].iloc[rows][values.columns]
    return replace(outcome, values=values, lifts=lifts, coverage=np.c_[own, own - popular])


def _figures(scores: Rankable, task: Task, train: Dataset, seed: int) -> tuple[pd.DataFrame, Ints]:
    placings = place_in_rankings(scores, task, seed)
    columns = {
        (name, metric): values
        for name, counted in slice_targets(task, train).items()
        for metric, values in accuracy(placings, counted).items()
    }
    columns[ALL, "novelty@20"] = novelty(
        placings.lists, train.players.like_counts, len(train.players)
    )
    return pd.DataFrame(columns, task.rows, dtype=np.float32), placings.lists
