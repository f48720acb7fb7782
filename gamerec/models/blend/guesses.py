"""What the affinity is trained on: some of each player's likes, hidden behind their others."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.cells import keep_cells, row_of_each
from gamerec.data import Floats
from gamerec.models.blend.trends import decayed

DAMPING = 0.42
HIDDEN_SHARE = 0.3
PERIOD = 15  # days
SITTING = 1  # day
HINDSIGHT = 0.2  # what a later like counts for, and a guess that has no earlier like to go on
RECENT_DAYS = 120
UNDATED = 1e6  # days: an age for likes from before the first date


def habits(library: Floats, activity: Floats) -> tuple[Floats, Floats]:
    """How much a player likes, and how lately."""
    return np.log(library / 3), 0.7 * np.log1p(20 * activity.clip(0) / library) - 1.4


@dataclass(frozen=True)
class Guesses:
    """Each has a row for each player."""

    then: Floats  # the age of the like that sets the time
    hidden: csr_array  # that like, and some others of about that time
    shown: csr_array  # what each of their other likes counts for
    habits: Floats  # the two `habits`, and the share of what is shown that was not in the past
    weights: Floats  # these add up to 1

    @classmethod
    def of(cls, ages: csr_array, random: np.random.Generator) -> Self:
        """`ages` has the age of each like in place of its one, and at least two in each row."""
        owners, sizes, starts = row_of_each(ages), np.diff(ages.indptr), ages.indptr[:-1]
        places = random.integers(sizes)
        then = ages.data[starts + places]
        earlier, is_dated = ages.data - then[owners], ages.data < UNDATED
        is_hidden = (random.random(ages.nnz) < HIDDEN_SHARE) & (abs(earlier) < PERIOD)
        is_hidden[starts + places] = True
        is_hidden[starts + (places + 1) % sizes] = False

        def totals(values: NDArray[Any]) -> Floats:
            return np.add.reduceat(values, starts, dtype=np.float32)

        worth = ~is_hidden * np.where(earlier <= -SITTING, np.float32(HINDSIGHT), 1)
        library = totals(worth)
        activity = totals(worth * is_dated * decayed(abs(earlier), RECENT_DAYS))
        # A list is only ever made from the past. The third habit takes up how other guesses differ.
        past = totals(worth * (~is_dated | (earlier >= SITTING))) / library
        amounts = worth * (library**-DAMPING)[owners]
        weights = np.sqrt(totals(is_hidden)) * np.where(past > 0, np.float32(1), HINDSIGHT)
        return cls(
            then=then,
            hidden=keep_cells(ages, is_hidden),
            shown=keep_cells(
                csr_array((amounts, ages.indices, ages.indptr), ages.shape), ~is_hidden
            ),
            habits=np.column_stack([*habits(library, activity), 1 - past]),
            weights=weights / weights.sum(),
        )
