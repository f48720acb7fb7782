"""The paper's models against the ways that it computed them."""

import os
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from benchmarks.data import dataset_file, load
from benchmarks.harness import Bench, Measure, Result
from benchmarks.peers import against_fastest, liked_games, masked, our_lists, timed
from benchmarks.rlscore_bridge import solve_with_rlscore
from gamerec.data import Dataset, Doubles, Floats, Ints
from gamerec.evaluation.metrics import K
from gamerec.models.content import TagConfig
from gamerec.models.mvn import Mvn, MvnConfig
from gamerec.models.svd import Svd, SvdConfig
from gamerec.models.tags_x_questions import TagsByQuestions
from gamerec.ranking.factors import FactorScores

SVD_FACTORS, SVD_RIDGES = 64, Svd.grid["ridge"].values
KRON_RIDGES = TagsByQuestions.grid["ridge"].values
MVN_RIDGE = 10


def run(bench: Bench) -> Iterator[Result]:
    peers = {peer: timed(bench, svd, peer) for peer in ("scikit-learn", "scipy")}
    work = f"`svd`, {SVD_FACTORS} factors, {len(SVD_RIDGES)} values of λ (best nDCG@20)"
    yield against_fastest(work, timed(bench, svd, "gamerec"), peers, "2×")
    yield _against_rlscore(bench)
    for work, with_fit in [("top 20 for all players", False), ("the same with its fit", True)]:
        ours, theirs = (
            timed(bench, mvn, by, with_fit, size="paper") for by in ("gamerec", "NumPy")
        )
        work = f"`mvn`, the paper's size: {work} (nDCG@20)"
        yield Result(work, ours, "NumPy, player by player", theirs, "" if with_fit else "20×")


def svd(path: Path, library: str) -> Callable[[], Any]:
    from scipy.sparse.linalg import svds
    from sklearn.utils.extmath import randomized_svd

    data, judge = masked(liked_games(path))
    likes, allowed = data.players.likes, np.ones(len(data.games), bool)

    def ours() -> list[Floats]:
        fit = Svd.path(data, SvdConfig(factors=SVD_FACTORS))
        return [fit(SvdConfig(factors=SVD_FACTORS, ridge=ridge)).factors for ridge in SVD_RIDGES]

    def theirs() -> list[Floats]:
        decompose = svds if library == "scipy" else randomized_svd
        grid = []
        for ridge in SVD_RIDGES:
            _, values, vectors = decompose(likes, SVD_FACTORS, random_state=0)
            grid.append(vectors.T * np.sqrt(np.maximum(1 - ridge / values, 0)))
        return grid

    def work() -> Callable[[], float]:
        grid = ours() if library == "gamerec" else theirs()
        scores = (FactorScores(likes @ games, games, likes) for games in grid if games.any())
        return lambda: max(judge(each.top(allowed, K).games)() for each in scores)

    return work


def tags_x_questions(path: Path) -> Callable[[], Any]:
    data, pools = load(path), ThreadpoolController()

    def work() -> Callable[[], float]:
        with pools.limit(limits=1, user_api="blas"):  # as every command and the API do
            fit = TagsByQuestions.path(data, TagConfig())
            grid = [fit(TagConfig(ridge=ridge)).strengths for ridge in KRON_RIDGES]
        return lambda: float(np.linalg.norm(grid))

    return work


def _against_rlscore(bench: Bench) -> Result:
    """Memory here is the fit's own peak, on both sides, without the interpreter and libraries."""
    work = f"`tags-x-questions`, {len(KRON_RIDGES)} values of λ, the paper's size (norm of A)"
    path, target = dataset_file(bench, "paper"), "20×, in a tenth of the memory"
    fit = tags_x_questions(path)
    fit()  # which loads its compiled code
    tracemalloc.start()
    fit()
    peak_mb = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    ours = replace(timed(bench, tags_x_questions, size="paper"), peak_mb=peak_mb)
    if "GAMEREC_RLSCORE_PYTHON" not in os.environ:
        return Result(work, ours, target=target, note="no peer: GAMEREC_RLSCORE_PYTHON is not set")
    solved = [solve_with_rlscore("tags-x-questions", load(path), KRON_RIDGES) for _ in range(3)]
    best = min(solved, key=lambda each: float(each["seconds"]))
    norm = float(np.linalg.norm(best["weights"]))
    theirs = Measure(float(best["seconds"]), float(best["arrays_mb"]), quality=norm)
    return Result(work, ours, "rlscore", theirs, target, "memory that the fit allocates")


def mvn(path: Path, library: str, with_fit: bool) -> Callable[[], Any]:
    data, judge = masked(liked_games(path))
    steps: dict[str, tuple[Callable[..., Any], Callable[..., Ints]]] = {
        "gamerec": (Mvn(MvnConfig(ridge=MVN_RIDGE)).fit, our_lists),
        "NumPy": (_moments, _player_by_player),
    }
    fit, rank = steps[library]
    fitted = None if with_fit else fit(data)
    return lambda: judge(rank(fitted or fit(data), data))


def _moments(data: Dataset) -> tuple[Doubles, Doubles]:
    likes = data.players.likes.astype(np.float64)
    means = likes.mean(axis=0)
    return means, (likes.T @ likes).toarray() / len(data.players) - np.outer(means, means)


def _player_by_player(moments: tuple[Doubles, Doubles], data: Dataset) -> Ints:
    (means, covariance), likes, count = moments, data.players.likes, len(data.players)
    lists = np.empty((count, K), np.int32)
    for player, liked in enumerate(np.split(likes.indices, likes.indptr[1:-1])):
        known = covariance[np.ix_(liked, liked)] + MVN_RIDGE / count * np.eye(len(liked))
        scores = means + covariance[:, liked] @ np.linalg.solve(known, 1 - means[liked])
        scores[liked] = -np.inf
        best = np.argpartition(-scores, K)[:K]
        lists[player] = best[np.argsort(-scores[best])]
    return lists
