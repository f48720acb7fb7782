"""What models learn from. Players and games are row numbers here; ids stay with the caller."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Mask = NDArray[np.bool_]

FEATURE_KINDS = ("tags", "genres", "categories", "developers", "publishers", "franchises")


@dataclass(frozen=True)
class Features:
    """One kind of label on games. A cell is the label's weight for the game, in (0, 1]."""

    matrix: csr_array  # games × labels
    labels: list[str]


@dataclass(frozen=True)
class Catalogue:
    """The games, in the order of a hash of their ids, so that a row number can break a tie."""

    names: list[str]
    descriptions: list[str]  # "" where there is none
    features: Mapping[str, Features]  # one for each of FEATURE_KINDS, perhaps with no labels
    age: Floats  # days since release: negative if not out yet, NaN if unknown
    review_count: Floats  # NaN if unknown
    review_positive: Floats  # the share of reviews, NaN if unknown
    price: Floats  # in cents, NaN if unknown
    is_game: Mask  # false for DLC, demos, software and soundtracks
    is_available: Mask  # false where the store says so
    is_adult: Mask
    series: Ints  # games of one series share a number
    edition: Ints  # editions of one game share a number

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True)
class Players:
    """All that is known of some players. Matrices are float32, with sorted int32 indices."""

    likes: csr_array  # players × games, ones
    hours: Floats  # one for each stored like, NaN if unknown
    like_age: Floats  # days since each like began, NaN if undated or in a first snapshot
    unplayed: csr_array  # owned, and neither liked nor disliked
    disliked: csr_array  # judged, and not liked
    wished: csr_array  # on the wishlist, and none of the above
    answers: csr_array  # players × questions in −2..2; a stored zero is a neutral answer

    def __len__(self) -> int:
        return int(self.likes.shape[0])

    @property
    def seen(self) -> csr_array:
        """The games that must stay off each player's lists."""
        return self.likes + self.unplayed + self.disliked

    @cached_property
    def like_counts(self) -> Ints:
        """How many of these players like each game."""
        counts = np.zeros(self.likes.shape[1], np.int64)
        np.add.at(counts, self.likes.indices, 1)  # `bincount` would copy them all to 64 bits
        return counts.astype(np.int32)

    def like_matrix(self, values: Floats) -> csr_array:
        """The like matrix with `values`, one for each stored like, in place of its ones."""
        return csr_array((values, self.likes.indices, self.likes.indptr), shape=self.likes.shape)

    def take(self, rows: Ints | slice) -> Self:
        """Some of the players."""
        return replace(
            self,
            likes=self.likes[rows],
            hours=self.like_matrix(self.hours)[rows].data,
            like_age=self.like_matrix(self.like_age)[rows].data,
            unplayed=self.unplayed[rows],
            disliked=self.disliked[rows],
            wished=self.wished[rows],
            answers=self.answers[rows],
        )

    def keep_likes(self, keep: Mask) -> Self:
        """The same players with only some likes; `keep` has one flag for each stored like."""
        likes = self.like_matrix(keep.astype(np.float32)).copy()
        likes.eliminate_zeros()
        return replace(self, likes=likes, hours=self.hours[keep], like_age=self.like_age[keep])


@dataclass(frozen=True)
class Dataset:
    """Players and games as they stood on one day. Ages count back from that day."""

    players: Players
    games: Catalogue
    questions: list[str] = field(default_factory=list)
