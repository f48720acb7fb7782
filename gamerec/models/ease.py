"""EASE (Steck, 2019), with a penalty that grows with a game's likes (EDLAE; Steck, 2020).

With P = (RᵀR + diag(ridge + ridge_per_like × likes))⁻¹, the weights are B_ij = −P_ij / P_jj off
the diagonal, and the scores are R B. That is solved for the most-liked games and pruned. Pairs
that include any other game get a first-order estimate, from sparse neighbours.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveInt
from scipy.sparse import csr_array

from gamerec.cells import keep_cells, row_of_each
from gamerec.data import Dataset, Floats, Ints
from gamerec.errors import UserError
from gamerec.models.base import Axis, Grid
from gamerec.models.evidence import like_shares, most_liked, scaled
from gamerec.models.inversion import invert
from gamerec.models.neighbours import ItemWeightModel, nearest, sparse_rows, stacked
from gamerec.options import Options
from gamerec.ranking.kernels import Rows, in_blocks, kernel, rows_of
from gamerec.ranking.result import NOTHING

TUNING_GAMES = 2000  # a trial inverts a matrix of this many games, and leaves the rest out
TAIL_NEIGHBOURS = 50
# Too small to move a real score: it only puts the popular first among games that score zero.
NUDGE = np.float32(1e-12)

Prior = Callable[[Floats, Ints], None]  # adds made-up fans to RᵀR, given its games


class EaseConfig(Options):
    ridge: float | None = Field(default=None, ge=0.01)
    ridge_per_like: NonNegativeFloat | None = None  # 0 is textbook EASE
    max_games: int = Field(default=10_000, ge=1, le=40_000)  # solved in 4 × max_games² bytes
    neighbours: PositiveInt = 300  # weights kept for each of them


class Ease(ItemWeightModel[EaseConfig]):
    name = "ease"
    Config = EaseConfig
    settings = frozenset({1})
    grid: ClassVar[Grid] = {
        "ridge": Axis((10, 30, 100, 300, 1000, 3000, 10_000), usual=300),
        "ridge_per_like": Axis((0.1, 0.25, 0.6, 1.5, 4, 10), usual=1.5),
    }
    costly = True

    def fit(self, data: Dataset) -> Self:
        return self.solve(data, data.players.likes)

    def solve(self, data: Dataset, matrix: csr_array, prior: Prior | None = None) -> Self:
        """Fits `matrix` in place of R."""
        self.bias = like_shares(data.players) * NUDGE
        self.weights = ease_weights(
            matrix, self._penalties(data), self.config.max_games, self.config.neighbours, prior
        )
        return self

    @classmethod
    def path(cls, data: Dataset, config: EaseConfig) -> Callable[[EaseConfig], Self]:
        head = most_liked(data.players.like_counts, min(config.max_games, TUNING_GAMES))
        gram = gram_matrix(data.players.likes, head)

        def fit(point: EaseConfig) -> Any:
            model = cls(point)
            model.bias = like_shares(data.players) * NUDGE
            model.weights = head_weights(
                gram.copy(), model._penalties(data), head, point.neighbours
            )
            return model

        return fit

    def _penalties(self, data: Dataset) -> Floats:
        growing = self.tuned("ridge_per_like") * data.players.like_counts
        return (self.tuned("ridge") + growing).astype(np.float32)


def ease_weights(
    matrix: csr_array, penalties: Floats, max_games: int, neighbours: int, prior: Prior | None
) -> csr_array:
    """Sparse games × games weights for a players × games `matrix`, with a penalty for each game."""
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1]).astype(np.int32)
    head = most_liked(counts, max_games)
    gram = gram_matrix(matrix, head)
    if prior:
        prior(gram, head)
    weights = head_weights(gram, penalties, head, neighbours)
    del gram  # the largest array of a night
    tail = counts > 0
    tail[head] = False
    if not tail.any():
        return weights
    # Each game is regressed on one other alone. A player's likes explain each other away in the
    # full solution, so each player is discounted as they would be if they were the only one.
    squares = matrix.power(2)
    inverse = 1 / (squares.sum(axis=0) + penalties)
    by_game = scaled(matrix, rows=1 / (1 + squares @ inverse), columns=inverse).T.tocsr()
    for sources, targets in [(tail, None), (~tail, tail)]:
        left = keep_cells(by_game, sources[row_of_each(by_game)])
        weights += nearest(left, matrix, TAIL_NEIGHBOURS, targets)
    return weights


def gram_matrix(matrix: csr_array, games: Ints) -> Floats:
    """The lower triangle of RᵀR for some of the games, dense."""
    by_game = matrix[:, games].T.tocsr()
    inputs = rows_of(by_game), rows_of(by_game.T.tocsr())  # which sorts each player's games
    gram = np.zeros((len(games), len(games)), np.float32)
    in_blocks(lambda start, stop: _add_pairs(start, gram[start:stop], *inputs), len(games), 64)
    return gram


@kernel
def _add_pairs(first: int, gram: Floats, by_game: Rows, by_player: Rows) -> None:
    starts, games, values = by_player
    for row in range(len(gram)):
        for fan in range(by_game.starts[first + row], by_game.starts[first + row + 1]):
            player, amount = by_game.columns[fan], by_game.values[fan]
            for at in range(starts[player], starts[player + 1]):
                if games[at] > first + row:
                    break
                gram[row, games[at]] += amount * values[at]


def head_weights(gram: Floats, penalties: Floats, head: Ints, neighbours: int) -> csr_array:
    """The exact weights among the `head` games, the largest of each row. Overwrites `gram`."""
    games, keep = len(penalties), min(neighbours, len(head))
    inverse = _invert(gram, penalties[head])
    divisors = -1 / inverse.diagonal()

    def prune(start: int, stop: int) -> csr_array:
        # Only the lower triangle is filled in.
        rows = np.hstack([inverse[start:stop, :stop], inverse[stop:, start:stop].T])
        square = np.tril(rows[:, start:stop], -1)
        rows[:, start:stop] = square + square.T
        rows *= divisors
        columns = np.argpartition(-np.abs(rows), keep - 1)[:, :keep]
        values = np.take_along_axis(rows, columns, axis=1)
        return sparse_rows(np.where(values != 0, head[columns], NOTHING), values, games)

    blocks = [*in_blocks(prune, len(head), 128), csr_array((1, games), dtype=np.float32)]
    row_of = np.full(games, len(head))  # the empty row
    row_of[head] = np.arange(len(head))
    weights = stacked(blocks, games)[row_of]
    weights.sort_indices()
    return weights


def _invert(gram: Floats, penalties: Floats) -> Floats:
    gram[np.diag_indices_from(gram)] += penalties
    try:
        return invert(gram)
    except np.linalg.LinAlgError:
        raise UserError(
            "Some games have nearly the same fans: raise the setting `ridge` of `ease`."
        ) from None
