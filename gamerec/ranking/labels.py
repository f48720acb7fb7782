"""Ranks scores of the form  players @ games.T,  where a game has only a few of many labels.

A game's score is a short sum, so it is worked out for a whole group of players at once.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gamerec.data import Floats, Ints, Mask
from gamerec.ranking.heaps import Heaps, new_heaps, offer, unpack
from gamerec.ranking.kernels import (
    Indices,
    Rows,
    frozen,
    has_cell,
    in_blocks,
    kernel,
    rows_of,
    sorted_rows_of,
)
from gamerec.ranking.lanes import (
    LANES,
    above,
    add_product,
    aligned,
    first_lane,
    load,
    spread,
    store,
)
from gamerec.ranking.result import NOTHING, Ranking, Reason

GROUP = 4 * LANES


@dataclass(frozen=True)
class LabelScores:
    """A list's reason names the label that added most to the score."""

    players: Floats  # players × labels
    games: csr_array  # games × labels
    seen: csr_array  # players × games
    reason: Reason
    subjects: Ints  # what each label is called in a reason

    def top(self, allowed: Mask, k: int) -> Ranking:
        order = np.flatnonzero(allowed)
        inputs = rows_of(self.games[order]), frozen(order, np.uint32), sorted_rows_of(self.seen)
        heaps = new_heaps(len(self.players), k)

        def fill(start: int, stop: int) -> None:
            group, bars = aligned(self.players.shape[1], GROUP), aligned(GROUP)
            group[:, : stop - start] = self.players[start:stop].T
            bars[: stop - start], bars[stop - start :] = -np.inf, np.inf
            _fill(start, heaps[start:stop], bars, aligned(LANES), frozen(group), *inputs)

        in_blocks(fill, len(heaps), GROUP)
        games, scores = unpack(heaps)
        labels = np.full(games.shape, NOTHING, np.int32)
        listed = frozen(games, np.int32), frozen(self.players), rows_of(self.games)
        in_blocks(lambda start, stop: _find_labels(start, labels[start:stop], *listed), len(games))
        reasons = np.where(labels == NOTHING, Reason.FILLER, self.reason).astype(np.int8)
        return Ranking(games, scores, reasons, np.append(self.subjects, np.int32(NOTHING))[labels])

    def dense(self, rows: slice) -> Floats:
        return np.ascontiguousarray(self.players[rows] @ self.games.T, np.float32)


@kernel
def _fill(
    first: int,
    heaps: Heaps,
    bars: Floats,  # the lowest score on each player's heap
    some: Floats,
    group: Floats,  # labels × GROUP players
    labels: Rows,  # of the allowed games
    games: Indices,
    seen: Rows,
) -> None:
    starts, columns, values = labels
    for row, game in enumerate(games):
        a = b = c = d = spread(0)
        for term in range(starts[row], starts[row + 1]):
            at, weight = columns[term] * GROUP, spread(values[term])
            a = add_product(a, weight, load(group, at))
            b = add_product(b, weight, load(group, at + LANES))
            c = add_product(c, weight, load(group, at + 2 * LANES))
            d = add_product(d, weight, load(group, at + 3 * LANES))
        for part, scores in enumerate((a, b, c, d)):
            better = above(scores, load(bars, part * LANES))  # a later row loses a tie
            while better:
                store(some, 0, scores)
                lane = first_lane(better)
                better &= better - 1
                player = part * LANES + lane
                if not has_cell(seen, first + player, game):
                    bars[player] = offer(heaps[player], some[lane], game)


@kernel
def _find_labels(first: int, found: Ints, games: Ints, players: Floats, labels: Rows) -> None:
    starts, columns, values = labels
    for row in range(first, first + len(found)):
        for place, game in enumerate(games[row]):
            largest, best = np.float32(0), NOTHING
            if game != NOTHING:
                for at in range(starts[game], starts[game + 1]):
                    term = values[at] * players[row, columns[at]]
                    best, largest = columns[at] if term > largest else best, max(term, largest)
            found[row - first, place] = best
