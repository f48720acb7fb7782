"""Kernel ridge regression over content: it carries what is known of liked games to any game."""

import numpy as np
from scipy.sparse import csr_array, hstack

from gamerec.data import Floats, Ints
from gamerec.models.blend.content import Content
from gamerec.models.evidence import has_any, most_liked
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.weights import dense_product

ANCHORS = 2500
RIDGE = 2
KIND_WEIGHTS = {
    "tags": 1.0,
    "genres": 0.5,
    "categories": 1.0,
    "developers": 0.5,
    "publishers": 0.5,
    "series": 0.5,
    "title": 0.5,
    "text": 1.0,
    "era": 0.5,
}
SHARED_TAG = 1  # for a game with the usual number of tags, all of them shared
INTERACTION = 0.1
TRAIT_WIDTH = 8


class Likeness:
    """The kernel between any games and the anchors: the liked games that it learns from."""

    def __init__(self, content: Content, age: Floats, like_counts: Ints) -> None:
        from scipy.linalg import cho_factor  # slow to import, and scoring has no use for it

        self.anchors = _anchors(like_counts)
        self._labels = _labels(content)
        self._anchor_labels = self._labels[self.anchors].T.tocsr()
        release_order = np.searchsorted(np.sort(age[self.anchors]), age).astype(np.float32)
        release_order[np.isnan(age)] = np.nan
        traits = np.column_stack(
            [*content.traits.values(), release_order, np.log(age.clip(0) + 30)]
        )
        self._traits = _standardised(traits, self.anchors) / np.float32(TRAIT_WIDTH**0.5)
        gram = np.vstack(in_blocks(lambda a, b: self.to(self.anchors[a:b]), len(self.anchors), 128))
        gram[np.diag_indices_from(gram)] += RIDGE
        self._factor = cho_factor(gram.T, overwrite_a=True, check_finite=False)

    def to(self, games: Ints) -> Floats:
        """The kernel, games × anchors."""
        own, theirs = self._traits[games], self._traits[self.anchors]
        near = own @ (2 * theirs.T)
        near -= np.square(own).sum(axis=1)[:, None]
        near -= np.square(theirs).sum(axis=1)
        alike = dense_product(self._labels[games], self._anchor_labels)
        alike += np.exp(near, out=near)
        # The square lets labels count in combination, and the constant is the intercept.
        alike *= 1 + np.float32(INTERACTION) * alike
        alike += 1
        return alike

    def solve(self, targets: Floats) -> Floats:
        """The coefficients that predict `targets`, which has a row for each anchor."""
        from scipy.linalg import cho_solve

        return np.asarray(cho_solve(self._factor, targets.astype(np.float32), check_finite=False))

    def predict(self, coefficients: Floats, games: Ints) -> Floats:
        """A row for each game of the catalogue: its prediction if it is among `games`, or zeros."""
        predicted = np.zeros((len(self._traits), coefficients.shape[1]), np.float32)

        def fill(start: int, stop: int) -> None:
            predicted[games[start:stop]] = self.to(games[start:stop]) @ coefficients

        in_blocks(fill, len(games), 128)
        return predicted


def _anchors(like_counts: Ints) -> Ints:
    """The most liked games, and an even sample of the rest to show what a flop looks like."""
    liked = most_liked(like_counts, len(like_counts))
    if len(liked) <= ANCHORS:
        return liked
    half = ANCHORS // 2
    rest = np.linspace(half, len(liked) - 1, ANCHORS - half).astype(np.int32)
    return np.concatenate([liked[:half], liked[rest]])


def _labels(content: Content) -> csr_array:
    cosines = content.cosines(KIND_WEIGHTS)
    # A cosine cannot tell a game with many tags from one with few, but a count can.
    tags = content.weighted({"tags": 1})
    usual = tags.nnz / max(int(has_any(tags).sum()), 1)
    tags.data[:] = (SHARED_TAG / max(usual, 5)) ** 0.5
    return hstack([cosines, tags], format="csr")


def _standardised(values: Floats, rows: Ints) -> Floats:
    """By the mean and spread of some `rows`. What is unknown is average."""
    known = np.ma.masked_invalid(values[rows])
    spread = known.std(axis=0).filled(0)
    centred = np.nan_to_num(values - known.mean(axis=0).filled(0))
    return np.asarray(centred / np.where(spread > 1e-3, spread, np.inf), np.float32).clip(-4, 4)
