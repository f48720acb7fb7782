"""What each shelf control costs `blend` in accuracy, on a fifth of each library hidden."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.data import dataset_file, load
from benchmarks.harness import Bench, Measure, Result
from gamerec.controls import Controls
from gamerec.data import Dataset, Mask
from gamerec.evaluation.metrics import K, list_ndcg
from gamerec.evaluation.splits import masked_split
from gamerec.models.base import Model
from gamerec.models.registry import model_class
from gamerec.ranking.result import NOTHING
from gamerec.recommender import Recommender
from gamerec.shelves import Shelves

CONTROLS = {
    "The defaults": Controls(),
    **{f"`niche = {niche}`": Controls(niche=niche) for niche in (-1, -0.5, 0.25, 0.5, 1)},
    **{f"`max_per_series = {cap}`": Controls(max_per_series=cap) for cap in (20, 3, 2, 1)},
    "`include_other_editions = true`": Controls(include_other_editions=True),
    "`include_adult = true`": Controls(include_adult=True),
}


def run(bench: Bench) -> Iterator[Result]:
    split = masked_split(load(dataset_file(bench)), bench.seed, min_likes=5, max_players=10_000)
    data, task = split.train, split.tasks[1]
    kind = model_class("blend")
    tuned = {"blend": kind(kind.tune(data, kind.Config(), None).config)}

    def fit(name: str) -> Model[Any]:
        return (tuned.get(name) or model_class(name)(model_class(name).Config())).fit(data)

    recommender = Recommender.train(data, "blend", fit, Controls())
    cases = {name: (controls, None) for name, controls in CONTROLS.items()}
    for name, (controls, permitted) in (cases | _blocks(data, bench.seed)).items():
        shelves = Shelves.stock(data, controls, permitted)
        started = time.perf_counter()
        places = replace(recommender, shelves=shelves).recommend(task.players)
        seconds = time.perf_counter() - started
        places = places[places["shelf"] == 0]
        lists = np.full((len(task), K), NOTHING, np.int32)
        lists[places["player"], places["rank"] - 1] = places["game"]
        fame = np.median(data.players.like_counts[places["game"]])
        note = f"{len(set(places['game'])):,} games shown, with a median of {fame:,.0f} likes"
        ndcg = float(list_ndcg(lists, task.targets).mean())
        yield Result(f"{name} (nDCG@20)", Measure(seconds, 0, quality=ndcg), note=note)


def _blocks(data: Dataset, seed: int) -> dict[str, tuple[Controls, Mask]]:
    tags = data.games.features["tags"]
    tag = tags.labels.index("Horror") if "Horror" in tags.labels else len(tags.labels) // 2
    is_tagged = tags.matrix[:, [tag]].toarray()[:, 0] > 0
    is_sold = np.random.default_rng(seed).random(len(data.games)) < 0.5
    return {
        f'`blocked_tags = ["{tags.labels[tag]}"]`': (Controls(), ~is_tagged),
        "`allowed_games`, a random half": (Controls(), is_sold),
    }
