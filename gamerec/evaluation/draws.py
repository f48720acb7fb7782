"""Random draws that are hashes of a seed and of row numbers, so that no row affects another's."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.data import Ints


def draw(keys: NDArray[np.integer], seed: int, purpose: int) -> NDArray[np.float64]:
    """A number in [0, 1) for each key, by SplitMix64's mixing function."""
    salt = np.random.SeedSequence([seed, purpose]).generate_state(1, np.uint64)
    bits = keys.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + salt
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray((bits >> np.uint64(11)) / 2.0**53)


def order(count: int, seed: int, purpose: int) -> NDArray[np.intp]:
    """Each row's place, from 0, when the rows are shuffled."""
    return np.argsort(np.argsort(draw(np.arange(count), seed, purpose)))


def some(rows: Ints, limit: int | None, seed: int, purpose: int) -> Ints:
    """At most `limit` of the rows, in their order."""
    if limit is None or len(rows) <= limit:
        return rows
    return np.sort(rows[np.argsort(draw(rows, seed, purpose))[:limit]])


def shuffled_places(
    likes: csr_array, cells: NDArray[np.intp], seed: int, purpose: int
) -> NDArray[np.intp]:
    """Shuffles each player's share of `cells`, and gives each cell's place in it, from 0."""
    owner = np.searchsorted(likes.indptr, cells, side="right") - 1
    luck = draw((owner << 32) + likes.indices[cells], seed, purpose)
    places = np.empty(len(cells), np.intp)
    places[np.lexsort((luck, owner))] = np.arange(len(cells)) - np.searchsorted(owner, owner)
    return places
