"""The paper's multivariate normal model (eq. 5): the expected likes, given the known ones.

For a player who likes the games I, the scores are  μ + Σ_·I (Σ_II + ridge / n)⁻¹ (1 − μ_I).  Σ is
held for the most-liked games only. Any other game is taken as independent of them, and scores μ.
"""

from collections.abc import Callable
from typing import ClassVar, Self

import numpy as np
from pydantic import Field, PositiveInt
from scipy.sparse import csr_array

from gamerec.data import Dataset, Doubles, Floats, Mask, Players
from gamerec.models.base import Axis, Grid, PathModel, Scores
from gamerec.models.evidence import has_any, inverse_spreads, like_shares, likes_any, most_liked
from gamerec.options import Options
from gamerec.ranking.block import Block, BlockScores
from gamerec.ranking.heaps import padded
from gamerec.ranking.kernels import Rows, frozen, in_blocks, rows_of, summing_kernel
from gamerec.ranking.weights import dense_product


class MvnConfig(Options):
    # In players. Σ_II alone is singular for twins.
    ridge: float | None = Field(default=None, ge=0.001)
    popularity_free: bool = False  # use standardised columns
    min_likes: PositiveInt = 10  # for a game to be in Σ when popularity-free
    max_games: int = Field(default=8000, ge=1, le=40_000)  # in Σ, which takes 4 × max_games² bytes
    # A player's most-liked games, to condition on.
    max_likes: int = Field(default=500, ge=1, le=5000)


class Mvn(PathModel[MvnConfig]):
    name = "mvn"
    Config = MvnConfig
    settings = frozenset({1})
    grid: ClassVar[Grid] = {"ridge": Axis((0.01, 1, 3, 10, 30, 100, 300, 1000, 3000), usual=10)}
    costly = True

    covariance: Block  # correlations when popularity-free
    means: Floats  # of every game; zeros when popularity-free
    surprises: Floats  # for each game of Σ, how far a like is from the mean
    ridges: Floats  # for each game of Σ

    def prepare(self, data: Dataset) -> Callable[[Self], None]:
        free, shares = self.config.popularity_free, like_shares(data.players)
        floor = self.config.min_likes if free else 1
        games = most_liked(data.players.like_counts, self.config.max_games, floor)
        means, players = shares[games], max(int(has_any(data.players.likes).sum()), 1)
        units = inverse_spreads(means) if free else np.ones_like(means)

        likes = data.players.likes[:, games]
        by_game = likes.T.tocsr()
        likes.resize(likes.shape[0], padded(len(games)))
        covariance = dense_product(by_game, likes)

        def centre(start: int, stop: int) -> None:
            rows = covariance[start:stop, : len(games)]
            rows /= players
            rows -= means[start:stop, None] * means
            if free:
                rows *= units[start:stop, None] * units

        in_blocks(centre, len(games), 16)
        self.covariance = Block.of(games, covariance)
        self.means = np.zeros_like(shares) if free else shares
        self.surprises = (1 - means) * units

        def solve(model: Self) -> None:
            model.ridges = units**2 * np.float32(model.tuned("ridge") / players)

        return solve

    def can_score(self, players: Players) -> Mask:
        inside = np.zeros(len(self.means), bool)
        inside[self.covariance.games] = True
        return likes_any(players, inside)

    def score(self, players: Players) -> Scores:
        likes = players.likes[:, self.covariance.games]
        likes.sort_indices()
        amounts = np.zeros(likes.nnz, np.float32)
        size = min(self.config.max_likes, np.diff(likes.indptr).max(initial=0))
        inputs = (
            rows_of(likes),
            *map(frozen, [self.covariance.weights, self.ridges, self.surprises]),
        )

        def condition(start: int, stop: int) -> None:
            _condition(start, stop, amounts, np.empty((size + 1, size)), *inputs)

        in_blocks(condition, len(players))
        evidence = csr_array((amounts, likes.indices, likes.indptr), shape=likes.shape)
        evidence.eliminate_zeros()
        return BlockScores(evidence, self.covariance, self.means, players.seen)


@summing_kernel
def _condition(
    first: int,
    stop: int,
    amounts: Floats,
    factor: Doubles,
    likes: Rows,
    covariance: Floats,
    ridges: Floats,
    surprises: Floats,
) -> None:
    """Solves (Σ_II + ridges) amounts = surprises_I for each player, by Cholesky's method."""
    for player in range(first, stop):
        start = np.int64(likes.starts[player])
        games = likes.columns[start : likes.starts[player + 1]]
        size = min(len(games), factor.shape[1])
        # The right-hand side is one more row of the factor, which makes the forward pass free.
        for i in range(size + 1):
            for j in range(min(i + 1, size)):
                rest = np.float64(
                    covariance[games[j], games[i]] if i < size else surprises[games[j]]
                )
                for inner in range(j):
                    rest -= factor[i, inner] * factor[j, inner]
                if i > j:
                    factor[i, j] = rest * factor[j, j]
                else:
                    # The diagonal is kept inverted. A game that the others explain, to within
                    # rounding, is left out.
                    rest += ridges[games[j]]
                    factor[i, j] = (
                        1 / np.sqrt(rest) if rest > 1e-6 * covariance[games[j], games[j]] else 0
                    )
        for i in range(size - 1, -1, -1):
            amount = factor[size, i] * factor[i, i]
            amounts[start + i] = amount
            for j in range(i):
                factor[size, j] -= amount * factor[i, j]
