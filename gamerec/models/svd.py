"""The paper's SVD (eq. 9): the P and G that minimise ‖R − P Gᵀ‖² + λ‖P‖² + λ‖G‖².

Every cell counts, so the optimum is the truncated SVD of R with each singular value σ lowered to
max(σ − λ, 0). The scores are  R V diag(max(1 − λ / σ, 0)) Vᵀ,  with no alternating needed.
"""

from collections.abc import Callable
from typing import ClassVar, Self, TypeVar

import numpy as np
from pydantic import Field, NonNegativeFloat
from scipy.sparse import csr_array

from gamerec.data import Dataset, Doubles, Floats, Mask, Players
from gamerec.models.base import Axis, Grid, PathModel, Scores
from gamerec.models.evidence import has_any, likes_any
from gamerec.options import Options
from gamerec.ranking.factors import FactorScores

FACTORS = Axis((4, 8, 16, 32, 64, 128), usual=32)
DENSE_SIZE = 300  # a Gram matrix up to this size is decomposed whole


class PureSvdConfig(Options):
    factors: int | None = Field(default=None, ge=1, le=2048)


class SvdConfig(PureSvdConfig):
    ridge: NonNegativeFloat | None = None


ConfigT = TypeVar("ConfigT", bound=PureSvdConfig)


class TruncatedSvd(PathModel[ConfigT]):
    settings = frozenset({1})

    factors: Floats  # games × factors: V diag(√(1 − λ / σ)), so that the scores are R F Fᵀ

    def prepare(self, data: Dataset) -> Callable[[Self], None]:
        most = self.config.factors or int(FACTORS.values[-1])
        values, vectors = right_singular_vectors(data.players.likes, most)

        def solve(model: Self) -> None:
            ridge = model.tuned("ridge") if "ridge" in model.grid else 0
            kept = values[values > ridge][: int(model.tuned("factors"))]
            model.factors = vectors[:, : len(kept)] * np.sqrt(1 - ridge / kept).astype(np.float32)

        return solve

    def can_score(self, players: Players) -> Mask:
        # Games that share no fan with the rest get factors that are only rounding.
        return likes_any(players, np.abs(self.factors).max(axis=1, initial=0) > 1e-7)

    def score(self, players: Players) -> Scores:
        return FactorScores(players.likes @ self.factors, self.factors, players.seen)


class PureSvd(TruncatedSvd[PureSvdConfig]):
    name = "pure-svd"
    Config = PureSvdConfig
    grid: ClassVar[Grid] = {"factors": FACTORS}


class Svd(TruncatedSvd[SvdConfig]):
    name = "svd"
    Config = SvdConfig
    grid: ClassVar[Grid] = {
        "factors": FACTORS,
        "ridge": Axis([2.0**power for power in range(10)], usual=1, growth=0.5),
    }


def right_singular_vectors(likes: csr_array, count: int) -> tuple[Doubles, Floats]:
    """Up to `count` singular values above zero, the largest first, and games × their vectors."""
    # Slow to import, and scoring has no use for it.
    from scipy.sparse.linalg import LinearOperator, eigsh

    games = np.flatnonzero(np.bincount(likes.indices))
    matrix = likes[has_any(likes)][:, games].astype(np.float64)
    is_wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T.tocsr() if is_wide else matrix
    size, across = tall.shape[1], tall.T
    if size <= max(DENSE_SIZE, 2 * count):
        squares, vectors = np.linalg.eigh((across @ tall).toarray())
    else:
        gram = LinearOperator((size, size), lambda vector: across @ (tall @ vector), dtype=float)
        squares, vectors = eigsh(gram, count, tol=1e-7, v0=np.random.default_rng(0).random(size))
    kept = np.argsort(-squares)[:count]
    kept = kept[squares[kept] > 1e-10 * squares.max(initial=0)]
    values = np.sqrt(squares[kept])
    whole = np.zeros((likes.shape[1], len(kept)), np.float32)
    whole[games] = tall @ vectors[:, kept] / values if is_wide else vectors[:, kept]
    return values, whole
