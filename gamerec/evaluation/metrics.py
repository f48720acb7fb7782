"""Each player's accuracy, worked out from where their targets were ranked."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.cells import row_of_each
from gamerec.data import Floats, Ints, Mask
from gamerec.evaluation.counting import count_ranks
from gamerec.evaluation.splits import Task
from gamerec.ranking.kernels import frozen, in_blocks, rows_of
from gamerec.ranking.result import NOTHING

if TYPE_CHECKING:
    from gamerec.models.base import Scores

Values = NDArray[np.float64]

K = 20
HIT_K = 10
METRICS = (
    "ndcg",
    "ndcg@20",
    "precision@20",
    "recall@20",
    "hit@10",
    "auc",
    "coverage@20",
    "novelty@20",
)
UNLISTED = np.iinfo(np.int32).max
BLOCK_CELLS = 4_000_000


class Rankable(Protocol):
    """The part of `Scores` that a whole ranking needs."""

    def dense(self, rows: slice) -> Floats: ...


@dataclass(frozen=True)
class Placings:
    """Where some players' targets were ranked."""

    targets: csr_array  # players × games
    ranks: Ints  # from 1, for each stored target; UNLISTED if it was not on a list
    lists: Ints  # players × K
    candidates: Ints | None = None  # how many games each whole ranking had; None for lists


def mean_ndcg(scores: "Scores", task: Task) -> float:
    """nDCG@20 of the scores of `task.players`: what tuning maximises. 0 if there are none."""
    if not len(task):
        return 0.0
    return float(list_ndcg(scores.top(task.allowed, K).games, task.targets).mean())


def list_ndcg(lists: Ints, targets: csr_array) -> Values:
    """Each player's nDCG@20, from lists such as `Ranking.games`."""
    return accuracy(place_in_lists(lists, targets))["ndcg@20"]


def place_in_lists(lists: Ints, targets: csr_array) -> Placings:
    """Looks for the targets in the first K places of each player's list."""
    short = np.full((len(lists), K), NOTHING, np.int32)
    short[:, : lists.shape[1]] = lists[:, :K]
    found = short[row_of_each(targets)] == targets.indices[:, None]
    ranks = np.where(found.any(axis=1), found.argmax(axis=1) + 1, UNLISTED)
    return Placings(targets, ranks.astype(np.int32), short)


def place_in_rankings(scores: Rankable, task: Task, seed: int) -> Placings:
    """Ranks every allowed game that a player has not seen. A seeded hash breaks ties."""
    games = np.flatnonzero(task.allowed)
    seen, targets = task.players.seen[:, games], task.targets[:, games]
    # By row in the whole data, so that a player's luck does not depend on who else is tested.
    salts = np.random.default_rng(seed).integers(2**32, size=task.rows.max(initial=0) + 1)
    given = (
        frozen(games, np.uint32),
        frozen(salts[task.rows], np.uint32),
        rows_of(seen),
        rows_of(targets),
    )
    ranks, lists = np.empty(targets.nnz, np.int32), np.empty((len(task), K), np.int32)

    def rank(start: int, stop: int) -> None:
        count_ranks(frozen(scores.dense(slice(start, stop))), start, *given, ranks, lists)

    in_blocks(rank, len(task), max(1, BLOCK_CELLS // max(1, len(task.allowed))))
    lists = np.append(games, NOTHING).astype(np.int32)[lists]
    return Placings(task.targets, ranks, lists, len(games) - np.diff(seen.indptr))


def accuracy(placings: Placings, counted: Mask | None = None) -> dict[str, Values]:
    """Each metric for each player, NaN where it has no meaning, as for a player with no target.

    `counted` picks some of the stored targets. The others keep their places, and earn nothing.
    """
    targets = placings.targets
    which = slice(None) if counted is None else counted
    owner, ranks = row_of_each(targets)[which], placings.ranks[which]

    def total(values: NDArray[np.floating] | Mask) -> Values:
        return np.bincount(owner, values, targets.shape[0]).astype(np.float64)

    count = np.bincount(owner, minlength=targets.shape[0])
    # Multiplying by this blanks the players with no target.
    tested = np.where(count > 0, 1.0, np.nan)
    ideal = np.cumsum(np.r_[0, 1 / np.log2(np.arange(count.max(initial=0)) + 2)])
    gains, hits = 1 / np.log2(ranks + 1.0), total(ranks <= K)
    values = {
        "ndcg@20": total(gains * (ranks <= K)) / (ideal[np.minimum(count, K)] * tested),
        "precision@20": hits / K * tested,
        "recall@20": hits / (count * tested),
        "hit@10": (total(ranks <= HIT_K) > 0) * tested,
    }
    if placings.candidates is not None:
        values["ndcg"] = total(gains) / (ideal[count] * tested)
        others = placings.candidates - np.diff(targets.indptr)
        pairs = np.where(others > 0, count * others * tested, np.nan)
        values["auc"] = 1 - total(_others_above(placings)[which]) / pairs
    return values


def novelty(lists: Ints, like_counts: Ints, players: int) -> Values:
    """Each list's mean surprise in bits: −log₂ of the share of training players who like a game.

    One is added to both counts, so that a game no one likes has a value.
    """
    is_listed = lists != NOTHING
    bits = np.log2((players + 1) / (like_counts[lists] + 1)) * is_listed
    return np.asarray(bits.sum(axis=1) / np.where(is_listed[:, 0], is_listed.sum(axis=1), np.nan))


def _others_above(placings: Placings) -> Values:
    """For each target, how many games that are not targets were ranked above it."""
    owner = row_of_each(placings.targets)
    order = np.argsort((owner.astype(np.int64) << 32) + placings.ranks)
    targets_above = np.empty(len(order))
    targets_above[order] = np.arange(len(order)) - placings.targets.indptr[owner]
    return placings.ranks - 1 - targets_above
