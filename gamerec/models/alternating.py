"""Alternating least squares with confidences.

Before each half of a sweep, both sides are turned so that the fixed side's YᵀY is diagonal. That
leaves every score as it was, and spares each row a product with a dense matrix.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gamerec.data import Doubles, Floats
from gamerec.models.conjugate_gradients import SCRATCH_ROWS, improve_rows
from gamerec.ranking.blas import one_blas_thread
from gamerec.ranking.heaps import padded
from gamerec.ranking.kernels import frozen, in_blocks, rows_of
from gamerec.ranking.lanes import LANES, aligned

# Steps of conjugate gradients for a row, from where the last sweep left it.
PLAYER_STEPS, GAME_STEPS = 3, 2
FOLD_IN_STEPS = 30  # at most, from zero
# Going past a row's optimum, by less than twice, still lowers the loss and halves the sweeps.
OVERSHOOT = 1.5
BLOCK = 1024


@dataclass
class Side:
    """The players or the games."""

    extra: csr_array  # the confidence of each like, less one
    factors: Floats  # padded with zeros to whole lanes
    gram: Doubles  # of the factors, without the padding
    steps: int


def alternate(
    extra: csr_array, width: int, ridge: float, sweeps: int, tolerance: float, seed: int
) -> tuple[Floats, list[float]]:
    """The games' factors, with a diagonal Gram matrix, and the loss after each sweep."""
    by_game = extra.T.tocsr()
    # Liked games end up with long factors, so they start so too.
    scale = 0.003 * np.sqrt(np.diff(by_game.indptr) * by_game.shape[0] / max(extra.nnz, 1))
    start = np.random.default_rng(seed).standard_normal((len(scale), width), np.float32)
    start *= scale[:, None]
    games = Side(by_game, _in_lanes(start), (start.T @ start).astype(np.float64), GAME_STEPS)
    nothing = aligned(extra.shape[0], padded(width, LANES))
    players = Side(extra, nothing, np.zeros((width, width)), PLAYER_STEPS)
    confidence = max(extra.shape[0] * extra.shape[1] + extra.data.sum(dtype=np.float64), 1)
    losses: list[float] = []
    with one_blas_thread():
        while len(losses) < sweeps:
            stretch = OVERSHOOT if losses else 1
            _update(players, games, ridge, stretch)
            loss = _update(games, players, ridge, stretch) + ridge * players.gram.trace()
            losses.append(float(loss / confidence))
            if len(losses) > 3 and 0 <= losses[-2] - losses[-1] < tolerance * losses[-1]:
                break
        _turn(games)
    return games.factors[:, :width].copy(), losses


def fold_in(extra: csr_array, games: Floats, ridge: float) -> Floats:
    """The best factors for any players, given games' factors with a diagonal Gram matrix."""
    players = aligned(extra.shape[0], padded(games.shape[1], LANES))
    squares = np.einsum("ij,ij->j", games, games, dtype=np.float64)
    improve = _improver(extra, _in_lanes(games), squares + ridge, FOLD_IN_STEPS, stretch=1)
    in_blocks(lambda start, stop: improve(start, players[start:stop]), len(players), BLOCK)
    return players[:, : games.shape[1]]


def _in_lanes(factors: Floats) -> Floats:
    whole = aligned(len(factors), padded(factors.shape[1], LANES))
    whole[:, : factors.shape[1]] = factors
    return whole


def _improver(
    extra: csr_array, fixed: Floats, diagonal: Doubles, steps: int, stretch: float
) -> Callable[[int, Floats], float]:
    width = fixed.shape[1]
    base = np.pad(diagonal, (0, width - len(diagonal)), constant_values=1)
    parts = tuple(range(width // LANES))
    inputs = rows_of(extra), frozen(fixed), frozen(base), steps, np.float32(stretch), parts
    return lambda start, rows: improve_rows(start, rows, aligned(SCRATCH_ROWS, width), *inputs)


def _turn(side: Side) -> Floats:
    """Makes the side's Gram matrix diagonal, and returns the rotation."""
    squares, vectors = np.linalg.eigh(side.gram)
    rotation, factors = vectors.astype(np.float32), side.factors[:, : len(squares)]

    def turn(start: int, stop: int) -> None:
        factors[start:stop] = factors[start:stop] @ rotation

    in_blocks(turn, len(factors), BLOCK)
    side.gram = np.diag(squares.clip(0))
    return rotation


def _update(side: Side, fixed: Side, ridge: float, stretch: float) -> float:
    """Improves one side's factors. Returns the loss, but for the other side's penalty."""
    rotation = _turn(fixed)
    improve = _improver(
        side.extra, fixed.factors, fixed.gram.diagonal() + ridge, side.steps, stretch
    )

    def update(start: int, stop: int) -> tuple[float, Floats]:
        rows = side.factors[start:stop, : len(rotation)]
        rows[:] = rows @ rotation
        return improve(start, side.factors[start:stop]), rows.T @ rows

    results = in_blocks(update, len(side.factors), BLOCK)
    side.gram = np.zeros_like(side.gram)
    for _, gram in results:
        side.gram += gram
    return sum(loss for loss, _ in results)
