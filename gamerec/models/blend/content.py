"""What the catalogue says of each game, in the two forms that games are compared in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from gamerec.cells import keep_cells, ones_at
from gamerec.data import Catalogue, Floats
from gamerec.models.evidence import scaled
from gamerec.models.neighbours import unit_rows
from gamerec.models.text import tfidf
from gamerec.ranking.kernels import Indices

KINDS = (
    "tags",
    "genres",
    "categories",
    "developers",
    "publishers",
    "series",
    "title",
    "text",
    "era",
)
# Kin are worth a place on the shortlist, and a tie is worth telling a player about.
KIN = {"series": 1.0, "developers": 0.5}
TIES = {"series": 1.0, "developers": 0.4, "publishers": 0.1, "tags": 0.6, "genres": 0.05}
TEXT_LENGTH = 300  # characters: a description says what the game is at its start
ERA_YEARS = 2  # games share some of an era if they came out within twice this


@dataclass(frozen=True)
class Content:
    """Labels of every kind side by side. Within one kind, two rows multiply to their cosine."""

    labels: csr_array  # games × labels; the tags come first, in the catalogue's order
    kinds: Indices  # for each label, its place in KINDS
    traits: dict[str, Floats]  # a number for each game, NaN if unknown
    tags: csr_array  # the labels that are tags
    kin: csr_array  # the labels of KIN
    ties: csr_array  # the labels of TIES: two rows multiply to the weighted sum of their cosines

    @classmethod
    def of(cls, games: Catalogue) -> Self:
        count, rows = len(games), np.arange(len(games), dtype=np.int32)
        parts = {kind: _by_rarity(part.matrix) for kind, part in games.features.items()} | {
            "series": ones_at(rows, games.series, (count, games.series.max(initial=0) + 1)),
            "title": tfidf(games.names),
            "text": tfidf([text[:TEXT_LENGTH] for text in games.descriptions]),
            "era": _eras(games.age),
        }
        for kind in ("series", "title", "text"):
            parts[kind] = parts[kind][:, _spread(parts[kind]) > 1]
        labels = hstack([parts[kind] for kind in KINDS], format="csr", dtype=np.float32)
        labels.sort_indices()
        widths = [parts[kind].shape[1] for kind in KINDS]
        traits = {
            "tag_count": np.diff(parts["tags"].indptr),
            "category_count": np.diff(parts["categories"].indptr),
            "text_length": np.log1p([len(text) for text in games.descriptions]),
            "series_size": np.log(np.bincount(games.series)[games.series]),
            "price": np.log1p(games.price / 100),
        }
        kinds = np.repeat(np.arange(len(KINDS), dtype=np.uint32), widths)
        return cls(
            labels,
            kinds,
            {name: np.asarray(values, np.float32) for name, values in traits.items()},
            parts["tags"],
            _weighted(labels, kinds, KIN),
            _weighted(labels, kinds, _roots(TIES)),
        )

    def weighted(self, weights: Mapping[str, float]) -> csr_array:
        """The labels of some kinds, each multiplied by its kind's weight."""
        return _weighted(self.labels, self.kinds, weights)

    def cosines(self, weights: Mapping[str, float]) -> csr_array:
        """Labels of which two rows multiply to the weighted sum of their cosines of each kind."""
        return self.weighted(_roots(weights))


def _roots(weights: Mapping[str, float]) -> dict[str, float]:
    return {kind: weight**0.5 for kind, weight in weights.items()}


def _weighted(labels: csr_array, kinds: Indices, weights: Mapping[str, float]) -> csr_array:
    by_label = np.array([weights.get(kind, 0) for kind in KINDS], np.float32)[kinds]
    return scaled(keep_cells(labels, by_label[labels.indices] != 0), columns=by_label)


def _spread(matrix: csr_array) -> NDArray[np.intp]:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def _by_rarity(matrix: csr_array) -> csr_array:
    rarity = 1 + np.log((1 + matrix.shape[0]) / (1 + _spread(matrix)))
    return unit_rows(scaled(matrix, columns=rarity.astype(np.float32)))


def _eras(age: Floats) -> csr_array:
    """Each game is spread over the years around its release."""
    dated = np.flatnonzero(np.isfinite(age))
    years = (age[dated] - age[dated].min(initial=np.inf))[:, None] / 365 + ERA_YEARS
    near = np.floor(years) + np.arange(1 - ERA_YEARS, 1 + ERA_YEARS)
    cells = dated.repeat(2 * ERA_YEARS).astype(np.int32), near.ravel().astype(np.int32)
    closeness = (ERA_YEARS - np.abs(near - years)).ravel().astype(np.float32)
    return unit_rows(csr_array((closeness, cells), (len(age), int(near.max(initial=0)) + 1)))
