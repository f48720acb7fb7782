"""Ranks scores of the form  evidence @ weights + scale × bias,  with sparse matrices."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gamerec.data import Floats, Ints, Mask
from gamerec.ranking.heaps import Heaps, lowest, new_heaps, offer, pack, padded, raised_bar, unpack
from gamerec.ranking.kernels import Indices, Rows, frozen, in_blocks, kernel, rows_of
from gamerec.ranking.lanes import (
    LANES,
    above,
    add_product,
    aligned,
    first_lane,
    larger,
    load,
    prefetch,
    spread,
    store,
)
from gamerec.ranking.result import NOTHING, Ranking, Reason
from gamerec.ranking.sources import strongest_sources

# A row that adds fewer terms than games / SPARSE visits only the games that it touched.
SPARSE = 64
AHEAD = 4  # how many sources early their rows, which lie all over memory, start to load


@dataclass(frozen=True)
class WeightScores:
    """A list's reason names the source, usually a liked game, that added most to the score."""

    evidence: csr_array  # players × sources
    weights: csr_array  # sources × games
    seen: csr_array  # players × games
    bias: Floats | None = None  # for each game
    scale: Floats | None = None  # of the bias, for each player: 1 if not given, never negative
    reason: Reason = Reason.LIKED_GAME
    bias_reason: Reason = Reason.POPULAR  # where no source added anything but the bias did

    def top(self, allowed: Mask, k: int) -> Ranking:
        heaps = new_heaps(self.seen.shape[0], k)
        fill = self.filler(allowed)
        in_blocks(lambda start, stop: fill(start, heaps[start:stop]), len(heaps))
        games, scores = unpack(heaps)
        return self.explained(games, scores, strongest_sources(self.evidence, self.weights, games))

    def dense(self, rows: slice) -> Floats:
        scores = dense_product(self.evidence[rows], self.weights)
        if self.bias is not None:
            scores += self.bias if self.scale is None else self.scale[rows, None] * self.bias
        return scores

    def filler(self, allowed: Mask) -> Callable[[int, Heaps], None]:
        """A function that offers the `allowed` games to the heaps of the players from a row on."""
        players, games = self.seen.shape
        by_row = np.flatnonzero(allowed)
        bias = aligned(padded(games))
        bias[:] = -np.inf
        bias[by_row] = 0 if self.bias is None else self.bias[by_row]
        inputs = (
            rows_of(self.evidence),
            rows_of(self.weights),
            rows_of(self.seen),
            frozen(bias),
            frozen(np.ones(players) if self.scale is None else self.scale),
            frozen([by_row, by_row[np.argsort(-bias[by_row], kind="stable")]], np.uint32),
        )

        def fill(start: int, heaps: Heaps) -> None:
            _fill(start, heaps, aligned(len(bias)), aligned(padded(3 * heaps.shape[1])), *inputs)

        return fill

    def explained(self, games: Ints, scores: Floats, subjects: Ints) -> Ranking:
        reasons = np.full(games.shape, Reason.FILLER, np.int8)
        if self.bias is not None and len(self.bias):
            reasons[self.bias[games] > 0] = self.bias_reason
        reasons[subjects != NOTHING] = self.reason
        return Ranking(games, scores, reasons, subjects)


def same_for_all(scores: Floats, seen: csr_array, reason: Reason = Reason.POPULAR) -> WeightScores:
    """One score for each game, whoever the player is."""
    players, games = seen.shape
    evidence, weights = (csr_array(shape, dtype=np.float32) for shape in [(players, 0), (0, games)])
    return WeightScores(evidence, weights, seen, scores, bias_reason=reason)


def dense_product(left: csr_array, right: csr_array) -> Floats:
    """`left @ right` as a dense array, with no sparse result made on the way."""
    product = np.empty((left.shape[0], right.shape[1]), np.float32)
    inputs = rows_of(left), rows_of(right)
    in_blocks(lambda start, stop: _add_rows(start, product[start:stop], *inputs), len(product), 64)
    return product


@kernel
def _add_row(total: Floats, row: int, evidence: Rows, weights: Rows) -> None:
    starts, columns, values = weights
    for at in range(evidence.starts[row], evidence.starts[row + 1]):
        later = evidence.columns[min(at + AHEAD, len(evidence.columns) - 1)]
        for term in range(starts[later], starts[later + 1], LANES):
            prefetch(columns, term)
            prefetch(values, term)
        source, amount = evidence.columns[at], evidence.values[at]
        for term in range(starts[source], starts[source + 1]):
            total[columns[term]] += amount * values[term]


@kernel
def _add_rows(first: int, totals: Floats, evidence: Rows, weights: Rows) -> None:
    for row in range(len(totals)):
        totals[row][:] = 0  # here, so that a fresh page is faulted in once and stays in the cache
        _add_row(totals[row], first + row, evidence, weights)


@kernel
def _fill(
    first: int,
    heaps: Heaps,
    total: Floats,  # all zeros between players
    peaks: Floats,
    evidence: Rows,
    weights: Rows,
    seen: Rows,
    bias: Floats,  # −inf for a game that is not allowed
    scale: Floats,
    orders: Indices,  # the allowed games by row, and by falling bias
) -> None:
    starts, columns, _ = weights
    for row in range(first, first + len(heaps)):
        heap, share = heaps[row - first], scale[row]
        sources = evidence.columns[evidence.starts[row] : evidence.starts[row + 1]]
        _add_row(total, row, evidence, weights)
        for at in range(seen.starts[row], seen.starts[row + 1]):
            total[seen.columns[at]] = -np.inf
        terms, bar = np.int64(0), lowest(heap)
        for source in sources:
            terms += np.int64(starts[source + 1] - starts[source])

        if terms * SPARSE > len(total):
            _scan(heap, total, peaks, bias, share)
            continue

        for source in sources:
            for term in range(starts[source], starts[source + 1]):
                game = columns[term]
                score, total[game] = total[game] + share * bias[game], -np.inf
                if score >= bar and score > -np.inf:
                    bar = offer(heap, score, game)
        # The untouched games have only their bias, so the best of them come in a known order.
        for game in orders[1 if share > 0 else 0]:
            if total[game] == 0:
                if pack(share * bias[game], game) <= heap[0]:
                    break
                offer(heap, share * bias[game], game)
        for source in sources:
            for term in range(starts[source], starts[source + 1]):
                total[columns[term]] = 0
        for at in range(seen.starts[row], seen.starts[row + 1]):
            total[seen.columns[at]] = 0


@kernel
def _scan(heap: Heaps, total: Floats, peaks: Floats, bias: Floats, share: np.float32) -> None:
    """Offers every game to an empty heap, and clears `total`."""
    # The best of each of a few groups of games show roughly how high the bar will end up. Starting
    # it there spares most of the offers.
    for group in range(0, len(peaks), LANES):
        store(peaks, group, spread(-np.inf))
    group = 0
    for start in range(0, len(total), LANES):
        scores = add_product(load(total, start), spread(share), load(bias, start))
        store(total, start, scores)
        store(peaks, group, larger(load(peaks, group), scores))
        group = group + LANES if group + LANES < len(peaks) else 0
    bar = raised_bar(heap, peaks)
    for start in range(0, len(total), LANES):
        better = above(load(total, start), spread(bar))  # a later row loses a tie
        while better:
            game = np.uint32(start + first_lane(better))
            bar = max(bar, offer(heap, total[game], game))
            better &= better - 1
        store(total, start, spread(0))
