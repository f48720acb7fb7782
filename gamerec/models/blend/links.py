"""What liking one game says for another, learned from who else likes both."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from gamerec.cells import keep_cells, row_of_each
from gamerec.data import Dataset, Floats, Ints, Mask
from gamerec.models.blend.content import Content
from gamerec.models.ease import Ease, EaseConfig
from gamerec.models.evidence import reciprocal, scaled
from gamerec.models.neighbours import nearest
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.weights import dense_product

NEIGHBOURS = 80
PRIOR_FANS = 3
DAMPING = 0.5
# A library costs its size squared, and the largest say least about any two of their games.
LARGEST_LIBRARY = 500
# Two games that have all of a kind of label in common are given this many made-up fans of both.
MADE_UP_FANS = {
    "tags": 30,
    "genres": 3,
    "categories": 5,
    "developers": 11,
    "publishers": 5,
    "series": 11,
    "title": 8,
    "text": 8,
    "era": 5,
}


@dataclass(frozen=True)
class Links:
    ease: csr_array
    shared: csr_array  # the share of the row's fans who like the column, for its nearest games
    fans: Floats  # what those are shares of: a fan with a small library counts for more
    identity: csr_array

    @classmethod
    def of(cls, likes: csr_array, ease: csr_array) -> Self:
        likes = keep_cells(likes, (np.diff(likes.indptr) <= LARGEST_LIBRARY)[row_of_each(likes)])
        weighted = scaled(likes, rows=_fan_weights(likes))
        fans = weighted.sum(axis=0) + PRIOR_FANS
        # The nearest are those with the largest cosine, or they would all be the same few hits.
        cosines = nearest(
            scaled(weighted, columns=1 / fans).T.tocsr(),
            scaled(likes, columns=fans**-0.5),
            NEIGHBOURS,
        )
        cosines.sort_indices()
        ease.sort_indices()
        return cls(ease, scaled(cosines, columns=fans**0.5), fans, _identity(len(fans)))

    @classmethod
    def none(cls, games: int) -> Self:
        empty = csr_array((games, games), dtype=np.float32)
        return cls(empty, empty, np.ones(games, np.float32), _identity(games))

    def to(self, games: Mask) -> Self:
        """Only the links that lead to `games`."""
        ease, shared = (keep_cells(part, games[part.indices]) for part in (self.ease, self.shared))
        return replace(self, ease=ease, shared=shared)


def guided_ease(data: Dataset, content: Content, config: EaseConfig) -> Ease:
    """EASE in which content stands in for the fans that a game has too few of."""
    likes = data.players.likes
    weighted = scaled(likes, rows=np.sqrt(_fan_weights(likes)))
    return Ease(config).solve(data, weighted, partial(_add_made_up_fans, content))


def _add_made_up_fans(content: Content, gram: Floats, games: Ints) -> None:
    labels = content.cosines(MADE_UP_FANS)[games]
    usual = np.square(labels.data).sum() / max(len(games), 1)

    def add(start: int, stop: int) -> None:
        # Squared, so that games which have only a little in common get next to none.
        alike = dense_product(labels[start:stop], labels[:stop].T.tocsr())
        gram[start:stop, :stop] += np.tril(alike**2 / usual, start)

    if usual:
        in_blocks(add, len(games), 256)


def _fan_weights(likes: csr_array) -> Floats:
    """For each player. The mean over likes is 1, and a lone like links nothing."""
    sizes = likes.sum(axis=1)
    weights = reciprocal(sizes**DAMPING) * (sizes > 1)
    return np.asarray(weights * (likes.nnz / max(weights @ sizes, 1)), np.float32)


def _identity(games: int) -> csr_array:
    return eye_array(games, dtype=np.float32, format="csr")
