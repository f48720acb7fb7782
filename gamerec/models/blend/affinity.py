"""A small embedding of games that is trained to guess a player's hidden like from their others.

A game's vector is the sum of its labels' and one of its own, so games with few fans learn from
those like them. The guess starts from what was popular when the like was made, so the vectors
learn taste, and not that two games were on sale in the same week. It also starts from how far the
games resemble each other, so the vectors learn only what their labels do not already say:

    P(game) ∝ popularity then × exp(bias + trust × resemblance + vector · taste)
    taste = Σ liked vectors / likes^0.42 + habits · traits
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack

from gamerec.cells import ones_at
from gamerec.data import Floats, Players
from gamerec.models.blend.affinity_training import Trainer
from gamerec.models.blend.content import Content
from gamerec.models.blend.guesses import DAMPING, UNDATED, habits
from gamerec.models.evidence import most_liked, scaled
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.weights import dense_product

GAMES = 2500  # the most liked; the others have only their labels' vectors
LIKES = 1_000_000  # at most
LABEL_WEIGHTS = {
    "tags": 0.75,
    "genres": 0.2,
    "categories": 0.25,
    "developers": 0.3,
    "publishers": 0.25,
    "series": 0.3,
    "era": 0.25,
}
OWN_WEIGHT = 0.45  # of a game's own vector if it has no labels, and half that if it has them all
# Two games' resemblance is the sum of their cosines of each kind, with these weights.
RESEMBLANCE = {
    "tags": 0.8,
    "genres": 0.1,
    "categories": 0.1,
    "developers": 0.5,
    "publishers": 0.2,
    "series": 1.2,
    "title": 0.8,
    "text": 1.2,
    "era": 0.5,
}


@dataclass(frozen=True)
class Affinity:
    vectors: Floats  # games × rank: two multiply to what liking either says for the other
    slopes: Floats  # 2 × games: how far it suits each of a player's `habits`
    bias: Floats  # how far a game is liked beyond its popularity, once taste is allowed for

    @classmethod
    def of(cls, players: Players, content: Content, members: int = 1) -> Self:
        """Several `members` score as their mean, which takes out some of the luck of training."""
        head = np.sort(most_liked(players.like_counts, GAMES))
        some = players.take(slice(None, None, players.likes.nnz // LIKES + 1))
        # Ages stand in for the ones, and are kept above zero so that no cell is dropped.
        ages = some.like_matrix(np.nan_to_num(some.like_age, nan=UNDATED).clip(0) + 1)[:, head]
        if not (np.diff(ages.indptr) > 1).any():
            return cls.none(players.likes.shape[1])
        labels = content.weighted(LABEL_WEIGHTS)
        labels = labels[:, np.bincount(labels[head].indices, minlength=labels.shape[1]) > 1]
        own = ones_at(head, np.arange(len(head), dtype=np.int32), (labels.shape[0], len(head)))
        described = labels.power(2).sum(axis=1) / sum(x**2 for x in LABEL_WEIGHTS.values())
        labels = hstack([labels, scaled(own, rows=OWN_WEIGHT / (1 + described))], format="csr")
        alike = content.cosines(RESEMBLANCE)[head]
        resemblance = dense_product(alike, alike.T.tocsr())

        def member(seed: int, _: int) -> tuple[Floats, ...]:
            by_label, traits, head_bias = Trainer(ages, labels[head], resemblance, seed).train()
            vectors, bias = labels @ by_label, np.zeros(labels.shape[0], np.float32)
            bias[head] = head_bias
            return vectors / members**0.5, traits @ vectors.T, bias

        vectors, slopes, biases = zip(*in_blocks(member, members, 1), strict=True)
        return cls(np.hstack(vectors), np.mean(slopes, 0), np.mean(biases, 0))

    @classmethod
    def none(cls, games: int) -> Self:
        no_vectors = np.zeros((games, 0), np.float32)
        slopes = np.zeros((2, games), np.float32)
        return cls(no_vectors, slopes, np.zeros(games, np.float32))

    def __call__(
        self, total: Floats, library: Floats, activity: Floats, games: NDArray[np.intp]
    ) -> Any:
        """`total` is Σ liked · vector, and `activity` is the likes decayed by RECENT_DAYS."""
        terms = zip(habits(library, activity), self.slopes, strict=True)
        return total * library**-DAMPING + sum(habit * slope.take(games) for habit, slope in terms)
