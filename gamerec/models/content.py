"""The matrices of the paper's three content models, and the ridge regression that they share.

Viljanen, Pahikkala, Vahlo and Koponen, "Content Based Player and Game Interaction Model for Game
Recommendation in the Cold Start setting", sections IV.C and V.C.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from gamerec.data import Dataset, Doubles, Ints, Mask, Players
from gamerec.models.evidence import has_any, inverse_spreads, most_liked, reciprocal
from gamerec.options import Options
from gamerec.ranking.kernels import Indices, Rows, frozen, kernel, rows_of
from gamerec.ranking.weights import dense_product

MAX_TAGS = 2000  # the commonest are kept, since XᵀX is dense


class ContentConfig(Options):
    ridge: PositiveFloat | None = None
    standardise: bool = False  # fit (R − μ) / σ, which takes popularity out


class TagConfig(ContentConfig):
    profile_dimensions: PositiveInt | None = None  # unit PCA profiles in place of tags: 16, say


@dataclass(frozen=True)
class Spectrum:
    """FᵀF = vectors diag(values) vectorsᵀ. It serves every ridge."""

    values: Doubles
    vectors: Doubles

    @classmethod
    def of(cls, features: csr_array | Doubles) -> Self:
        values, vectors = np.linalg.eigh(gram(features))
        return cls(values.clip(0), vectors)

    def inverse(self, ridge: float) -> Doubles:
        """(FᵀF + ridge I)⁻¹"""
        return self.vectors / (self.values + ridge) @ self.vectors.T


@dataclass(frozen=True)
class Target:
    """What is fitted: R diag(scale) − offset in every row, which is never made dense."""

    scale: Doubles
    offset: Doubles

    @classmethod
    def of(cls, likes: csr_array, standardise: bool) -> Self:
        """From the training players' likes. Games that none of them likes count for nothing."""
        shares = np.bincount(likes.indices, minlength=likes.shape[1]) / max(likes.shape[0], 1)
        if not standardise:
            return cls((shares > 0).astype(np.float64), np.zeros_like(shares))
        scale = inverse_spreads(shares)
        return cls(scale, shares * scale)

    def transposed_times(self, likes: csr_array, answers: Doubles) -> Doubles:
        """RᵀQ"""
        totals: Doubles = likes.T @ answers
        totals *= self.scale[:, None]
        if self.offset.any():
            totals -= np.outer(self.offset, answers.sum(axis=0))
        return totals


def gram(features: csr_array | Doubles) -> Doubles:
    """FᵀF. A sparse F has only ones, whose counts single precision holds exactly."""
    if isinstance(features, np.ndarray):
        return features.T @ features
    return dense_product(features.T.tocsr(), features).astype(np.float64)


def lacks_tags(data: Dataset) -> str | None:
    tagged = has_any(data.games.features["tags"].matrix)
    return None if data.players.like_counts[tagged].any() else "tags on games that someone likes"


def lacks_answers(data: Dataset) -> str | None:
    return (
        None if respondents(data.players).any() else "survey answers from players who like a game"
    )


def respondents(players: Players) -> Mask:
    """Who has both answers and likes. The others are new players, or took no survey."""
    return has_any(players.answers) & has_any(players.likes)


def survey(data: Dataset) -> tuple[Doubles, csr_array]:
    """The respondents' answers Q and their likes."""
    rows = np.flatnonzero(respondents(data.players))
    answers = np.zeros((len(rows), data.players.answers.shape[1]))
    _copy_rows(answers, rows_of(data.players.answers), frozen(rows, np.uint32))
    return answers, data.players.likes[rows]


@kernel
def _copy_rows(dense: Doubles, matrix: Rows, rows: Indices) -> None:
    """SciPy takes three copies for this, which was a third of the whole fit."""
    for place, row in enumerate(rows):
        for at in range(matrix.starts[row], matrix.starts[row + 1]):
            dense[place, matrix.columns[at]] = matrix.values[at]


def game_features(
    data: Dataset, trained: Mask, dimensions: int | None
) -> tuple[csr_array | Doubles, Ints | None]:
    """X for every game, and the tag that each column stands for, unless they are profiles."""
    tags = (data.games.features["tags"].matrix > 0).astype(np.float64)
    counts = np.bincount(tags[trained].indices, minlength=tags.shape[1]).astype(np.int32)
    columns = np.sort(most_liked(counts, MAX_TAGS))
    tags = tags[:, columns]
    if dimensions is None or not len(columns):
        return tags, columns
    known = tags[trained]
    mean = known.mean(axis=0)
    variances, axes = np.linalg.eigh(gram(known) / known.shape[0] - np.outer(mean, mean))
    axes = axes[:, variances > 1e-10][:, ::-1][:, :dimensions]
    profiles = tags @ axes - mean @ axes
    return profiles * reciprocal(np.linalg.norm(profiles, axis=1, keepdims=True)), None
