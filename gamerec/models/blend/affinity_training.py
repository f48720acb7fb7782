"""Fits the formula of `affinity` by gradient descent, hiding some likes of each player."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.cells import row_of_each
from gamerec.data import Floats
from gamerec.models.blend.adam import Adam
from gamerec.models.blend.trends import decayed

RANK = 32
PENALTY = 13  # in likes
BATCH = 512
EPOCHS = 20
STEPS = 200  # at most
RATE = 0.045

DAMPING = 0.42
FULL_LIBRARY = 30  # likes: up to here, a larger library is drawn more often
HIDDEN_SHARE = 0.3
PERIOD = 15  # days
NEAR_PERIODS = 2
SITTING = 1  # day
HINDSIGHT = 0.2  # what a later like counts for, and a guess that has no earlier like to go on
RECENT_DAYS = 120
UNDATED = 1e6  # days: an age for likes from before the first date


def habits(library: Floats, activity: Floats) -> tuple[Floats, Floats]:
    """How much a player likes, and how lately."""
    return np.log(library / 3), 0.7 * np.log1p(20 * activity.clip(0) / library) - 1.4


class Trainer:
    """`ages` has the age of each like in place of its one. The others have a row for each game."""

    def __init__(self, ages: csr_array, labels: csr_array, resemblance: Floats, seed: int) -> None:
        self.labels, self.by_label, self.resemblance = labels, labels.T.tocsr(), resemblance
        self.periods, self.popularity = _popularity_by_period(ages)
        self.ages = ages[np.diff(ages.indptr) > 1]
        self.shares = np.bincount(self.ages.indices, minlength=ages.shape[1]).astype(np.float32)
        self.shares /= self.ages.nnz
        self.random = np.random.default_rng(seed)

    def train(self) -> list[Floats]:
        """The labels' vectors, the habits' vectors, and the games' biases."""
        games, labels = self.labels.shape
        parts = [
            0.03 * self.random.standard_normal((labels, RANK), np.float32),
            np.zeros((3, RANK), np.float32),
            np.zeros(games, np.float32),
            np.zeros(1, np.float32),  # the trust in resemblance, beyond 1
        ]
        chances = np.diff(self.ages.indptr).clip(0, FULL_LIBRARY)
        steps = min(EPOCHS * len(chances) // BATCH + 1, STEPS)
        batches = self.random.choice(len(chances), (steps, BATCH), p=chances / chances.sum())
        descents = [Adam(part, RATE, steps, damping=1e-4) for part in parts]
        for batch in batches:
            gradients = self._gradients(self.ages[batch], *parts)
            for descent, part, gradient in zip(descents, parts, gradients, strict=True):
                descent.step(gradient + PENALTY / self.ages.nnz * part)
        by_label, traits, bias, _ = parts
        return [by_label, traits[:2], bias]

    def _gradients(
        self, ages: csr_array, by_label: Floats, traits: Floats, bias: Floats, trust: Floats
    ) -> list[Floats]:
        # One like of each player sets the time. It is hidden, with some others of about that time.
        owners, sizes, games = row_of_each(ages), np.diff(ages.indptr), ages.indices
        places = self.random.integers(sizes)
        then = ages.data[ages.indptr[:-1] + places]
        earlier, is_dated = ages.data - then[owners], ages.data < UNDATED
        is_hidden = (self.random.random(ages.nnz) < HIDDEN_SHARE) & (abs(earlier) < PERIOD)
        is_hidden[ages.indptr[:-1] + places] = True
        is_hidden[ages.indptr[:-1] + (places + 1) % sizes] = False

        def totals(values: NDArray[Any]) -> Floats:
            return np.add.reduceat(values, ages.indptr[:-1], dtype=np.float32)

        worth = ~is_hidden * np.where(earlier <= -SITTING, np.float32(HINDSIGHT), 1)
        library = totals(worth)
        activity = totals(worth * is_dated * decayed(abs(earlier), RECENT_DAYS))
        # A list is only ever made from the past. The third habit takes up how other guesses differ.
        past = totals(worth * (~is_dated | (earlier >= SITTING))) / library
        habit = np.column_stack([*habits(library, activity), 1 - past])
        shown = csr_array((worth * (library**-DAMPING)[owners], games, ages.indptr), ages.shape)

        # Each guess is among the batch's hidden likes alone, which is about twice as fast as
        # among all games. A game stands for more, the less likely it was to be one of them.
        choices = np.unique(games[is_hidden])
        chances = -np.expm1(-self.shares[choices] * np.float32(is_hidden.sum()))
        odds = self.popularity[:, choices] * np.exp(bias[choices]) / chances
        columns = np.full(len(bias), -1)
        columns[choices] = np.arange(len(choices))
        columns = columns[games]
        is_taken = ~is_hidden & (columns >= 0)

        vectors = self.labels @ by_label
        tastes, targets = shown @ vectors + habit @ traits, vectors[choices]
        alike = shown @ self.resemblance.take(choices, axis=1)
        errors = tastes @ targets.T + (1 + trust) * alike
        np.exp(errors.clip(-30, 30, out=errors), out=errors)  # a vast library must not overflow
        errors *= odds[np.searchsorted(self.periods, then // PERIOD)]
        errors[owners[is_taken], columns[is_taken]] = 0
        # A player counts for the root of the number of their hidden likes.
        hidden = totals(is_hidden)
        weights = np.sqrt(hidden) * np.where(past > 0, np.float32(1), HINDSIGHT)
        weights /= weights.sum()
        errors *= (weights / errors.sum(axis=1))[:, None]
        errors[owners[is_hidden], columns[is_hidden]] -= (weights / hidden)[owners[is_hidden]]

        to_tastes = errors @ targets
        to_vectors, to_bias = shown.T @ to_tastes, np.zeros_like(bias)
        to_vectors[choices] += errors.T @ tastes
        to_bias[choices] = errors.sum(axis=0)
        to_trust = np.array([np.vdot(errors, alike)])
        return [self.by_label @ to_vectors, habit.T @ to_tastes, to_bias, to_trust]


def _popularity_by_period(ages: csr_array) -> tuple[Floats, Floats]:
    """The periods that have likes, and each game's likes in and around each."""
    periods, period_of = np.unique(ages.data // PERIOD, return_inverse=True)
    # Only players with several likes are asked to be guessed, so the others count for less.
    worth = np.where(np.diff(ages.indptr) > 1, 1, 0.3)[row_of_each(ages)]
    counts = csr_array((worth, (period_of, ages.indices)), (len(periods), ages.shape[1])).toarray()
    nearness = np.exp(-abs(periods[:, None] - periods) / NEAR_PERIODS)
    nearness /= nearness.sum(axis=1, keepdims=True)
    return periods, (nearness @ counts + 0.003 * counts.sum(axis=0) + 0.01).astype(np.float32)
