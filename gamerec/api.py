"""gamerec for notebooks: data frames with your own ids in, long data frames out."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gamerec.controls import Controls
from gamerec.errors import UserError
from gamerec.evaluation.options import EvaluationOptions
from gamerec.evaluation.outcomes import measure, model_configs
from gamerec.evaluation.protocol import Protocol
from gamerec.evaluation.rounds import fold_rounds
from gamerec.evaluation.summary import require_figures, summarise
from gamerec.frames.arguments import OneOrMore, checked_length, several
from gamerec.frames.cutoffs import cutoff_rounds
from gamerec.frames.data import Data
from gamerec.frames.fitted import Fitted
from gamerec.insight import similar
from gamerec.models.base import Model
from gamerec.models.registry import model_class
from gamerec.ranking.blas import one_blas_thread
from gamerec.recommender import Recommender

__all__ = ["Data", "Fitted", "evaluate", "fit", "similar_games"]

SHELF_CONTROLS = ("niche", "max_per_series", "include_adult", "include_other_editions")


@one_blas_thread()
def fit(
    data: Data | pd.DataFrame,
    model: str = "blend",
    *,
    shelves: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Fitted:
    """Tunes and fits a model.

    Args:
        data: A `Data`, or just its frame of interactions.
        model: A model's name, such as "ease" or "tags-x-questions".
        shelves: Any of `niche`, `max_per_series`, `include_adult` and `include_other_editions`.
        settings: The model's own, such as `ridge=300`. What you leave open is tuned.

    Raises:
        UserError: A name or setting is wrong, or the model needs data that is not there.
    """
    if not isinstance(model, str):
        raise UserError("`model` is a name: put several frames together with `gamerec.Data`.")
    data = _as_data(data)
    dataset, asked = data.latest.dataset, model_class(model).Config.parse(settings)
    if others := sorted(set(shelves or ()) - set(SHELF_CONTROLS)):
        raise UserError(f"`shelves` has `{others[0]}`: use only {', '.join(SHELF_CONTROLS)}.")
    controls = Controls.parse(shelves or {}, "shelves")
    if not len(dataset.players):
        raise UserError(f"There are no players on {data.today}: check the rows and their dates.")
    tunings = {}

    def fitted(name: str) -> Model[Any]:
        each = model_class(name)
        tunings[name] = each.tune(dataset, asked if name == model else each.Config(), None)
        return each(tunings[name].config).fit(dataset)

    recommender = Recommender.train(dataset, model, fitted, controls)
    return Fitted(data, recommender, tunings[model].trials)


def similar_games(
    data: Data | pd.DataFrame,
    games: OneOrMore | None = None,
    method: str = "co-play",
    n: int = 10,
    *,
    same_series: bool = True,
) -> pd.DataFrame:
    """Each game's `n` nearest. It costs the same for one game as for all, so ask once.

    Args:
        data: A `Data`, or just its frame of interactions.
        games: Titles or ids. The default is every game.
        method: "co-play", "tags" or "descriptions".
        n: How many for each game, up to 200.
        same_series: False leaves out a game's own sequels.

    Returns:
        `game_id`, `game_name`, `rank`, `similar_game_id`, `similar_name`, `score`, `same_series`.
    """
    data, n = _as_data(data), checked_length(n)
    ids, dataset = data.latest.game_ids.array, data.latest.dataset
    asked = np.arange(len(ids)) if games is None else list(map(data.find_game, several(games)))
    allowed = similar.one_edition_each(dataset, dataset.games.is_game & dataset.games.is_available)
    rows = pd.DataFrame(similar.similar_games(dataset, method, allowed, n))
    if rows.empty:
        raise UserError(
            f"No two games are alike by {method}: add such data, or pick another method."
        )
    rows = rows[rows["game_key"].isin(asked) & (same_series | ~rows["same_series"])]
    rows = rows.groupby("game_key").head(n)
    own, other = rows["game_key"].to_numpy(), rows["similar_key"].to_numpy()
    return pd.DataFrame(
        {
            "game_id": ids.take(own),
            "game_name": data.game_names.take(own),
            "rank": rows.groupby("game_key").cumcount().to_numpy() + 1,
            "similar_game_id": ids.take(other),
            "similar_name": data.game_names.take(other),
            "score": rows["score"].to_numpy(),
            "same_series": rows["same_series"].to_numpy(),
        }
    )


@one_blas_thread()
def evaluate(
    data: Data | pd.DataFrame,
    models: str | Sequence[str] | Mapping[str, Mapping[str, Any]] | None = None,
    protocol: str = "cold-start",
    **options: Any,
) -> pd.DataFrame:
    """Measures models on likes that they were not shown. Each is tuned inside the training data.

    Args:
        data: A `Data`, or just its frame of interactions.
        models: Names, or names with their settings. The default is all. `popularity` is added.
        protocol: "cold-start", "masked" or "temporal".
        options: Such as `folds=4`, `seed=1` or `horizons=[30]`.

    Returns:
        A row for each setting, model, metric and slice, with `value`, its 95% interval, and
        `lift`, the paired difference from popularity. Where there is no value, `note` says why.

    Raises:
        UserError: A name or option is wrong, or there is too little data or history.
    """
    if protocol not in tuple(Protocol):
        raise UserError(f"There is no protocol `{protocol}`: choose one of {', '.join(Protocol)}.")
    data, parsed = _as_data(data), EvaluationOptions.parse(options)
    names = None if models is None else list(map(str, several(models)))
    configs = model_configs(names, models if isinstance(models, Mapping) else {})
    if protocol == Protocol.TEMPORAL:
        rounds = cutoff_rounds(data, parsed)
    else:
        rounds = fold_rounds(data.latest.dataset, Protocol(protocol), parsed)
    outcomes = (
        outcome
        for round_ in rounds
        for of_model in measure(round_, configs, parsed.seed)
        for outcome in of_model
    )
    table = summarise(outcomes, protocol, parsed.seed)
    require_figures(table)
    return table


def _as_data(data: Data | pd.DataFrame) -> Data:
    return data if isinstance(data, Data) else Data(data)
