"""Ranking metrics against irspack's evaluator, and the whole cold-start table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numba
import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.data import dataset_file, load
from benchmarks.harness import Bench, Result, measure
from benchmarks.homes import new_home, timed_gamerec
from gamerec.data import Floats
from gamerec.evaluation.metrics import K, accuracy, novelty, place_in_rankings
from gamerec.evaluation.splits import Task, masked_split
from gamerec.models.registry import model_class

# Both sides are handed the same scores, worked out beforehand, so only the metrics are timed.
SCORE_CELLS = 100_000_000


@dataclass(frozen=True)
class Table:
    scores: Floats

    def dense(self, rows: slice) -> Floats:
        return self.scores[rows]


def run(bench: Bench) -> Iterator[Result]:
    data, tiny = dataset_file(bench), dataset_file(bench, "tiny")
    ours = measure(our_metrics, data, warm_up=(tiny,), repeats=3)
    note = "ours gives the top-20 and the whole-ranking metrics in one pass; quality is nDCG@20"
    for label, whole in (("top 20", False), ("whole ranking", True)):
        theirs = measure(
            their_metrics, data, whole, warm_up=(tiny, whole), repeats=1 if whole else 3
        )
        yield Result("Ranking metrics", ours, f"irspack, {label}", theirs, "2×", note)
    yield Result(
        "`evaluate`, the paper's size",
        timed_gamerec(new_home(bench, "evaluated", "paper"), "evaluate"),
        target="about 60 s, under 2 GiB",
        note="the whole process: every model, tuned, with intervals, and published",
    )


def our_metrics(path: Path) -> Callable[[], float]:
    task, scores = _scored(path)
    like_counts = task.players.like_counts

    def work() -> float:
        placings = place_in_rankings(Table(scores), task, 0)
        novelty(placings.lists, like_counts, len(task))
        np.unique(placings.lists)  # coverage, which irspack gives too
        return float(accuracy(placings)["ndcg@20"].mean())

    return work


def their_metrics(path: Path, whole: bool) -> Callable[[], float]:
    from irspack import Evaluator

    task, scores = _scored(path)
    evaluator = Evaluator(
        csr_matrix(task.targets),
        recommendable_items=np.flatnonzero(task.allowed).tolist(),
        masked_interactions=csr_matrix(task.players.seen),
        n_threads=numba.get_num_threads(),
    )
    cutoffs = [K, int(task.allowed.sum())] if whole else [K]
    return lambda: float(evaluator.get_scores_from_score_matrix(scores, cutoffs)[f"ndcg@{K}"])


def _scored(path: Path) -> tuple[Task, Floats]:
    data = load(path)
    split = masked_split(data, 0, min_likes=5, max_players=SCORE_CELLS // len(data.games))
    kind, task = model_class("pure-svd"), split.tasks[1]
    scores = kind(kind.Config()).fit(split.train).score(task.players).dense(slice(0, len(task)))
    return task, np.ascontiguousarray(scores, np.float32)
