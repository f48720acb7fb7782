"""A small embedding of games that is trained to guess a player's hidden like from their others.

A game's vectors are the sum of its labels' and one of its own, so games with few fans learn from
those like them. The guess starts from what was popular when the like was made, so the vectors
learn taste, and not that two games were on sale in the same week:

    P(game) ∝ popularity then × exp(bias + target · (Σ sources / likes^0.6 + habits · traits))
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gamerec.data import Floats, Players
from gamerec.models.blend.affinity_training import DAMPING, UNDATED, Trainer, habits
from gamerec.models.blend.content import Content
from gamerec.models.evidence import most_liked
from gamerec.ranking.kernels import in_blocks

GAMES = 2500  # the most liked; the others have only their labels' vectors
LIKES = 1_000_000  # at most
LABEL_WEIGHTS = {
    "tags": 1.4,
    "genres": 0.4,
    "categories": 0.55,
    "developers": 0.85,
    "publishers": 0.55,
    "series": 0.85,
    "era": 0.55,
}


@dataclass(frozen=True)
class Affinity:
    sources: Floats  # games × rank: what liking the game says of a player
    targets: Floats  # games × rank: whom the game suits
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

        def member(seed: int, _: int) -> tuple[Floats, ...]:
            by_label, own, traits, head_bias = Trainer(ages, labels[head], seed).train()
            vectors, bias = labels @ by_label, np.zeros(labels.shape[0], np.float32)
            vectors[head] += own
            bias[head] = head_bias
            sources, targets = np.hsplit(vectors, 2)
            return sources / members, targets, traits @ targets.T, bias

        sources, targets, slopes, biases = zip(*in_blocks(member, members, 1), strict=True)
        return cls(np.hstack(sources), np.hstack(targets), np.mean(slopes, 0), np.mean(biases, 0))

    @classmethod
    def none(cls, games: int) -> Self:
        no_vectors = np.zeros((games, 0), np.float32)
        slopes = np.zeros((2, games), np.float32)
        return cls(no_vectors, no_vectors, slopes, np.zeros(games, np.float32))

    def __call__(
        self, total: Floats, library: Floats, activity: Floats, games: NDArray[np.intp]
    ) -> Any:
        """`total` is Σ sources · target, and `activity` is the likes decayed by RECENT_DAYS."""
        terms = zip(habits(library, activity), self.slopes, strict=True)
        return total * library**-DAMPING + sum(habit * slope.take(games) for habit, slope in terms)
