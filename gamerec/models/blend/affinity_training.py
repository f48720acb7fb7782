"""Fits the formula of `affinity` by gradient descent."""

import numpy as np
from scipy.sparse import csr_array

from gamerec.cells import row_of_each
from gamerec.data import Floats
from gamerec.models.blend.adam import Adam
from gamerec.models.blend.guesses import PERIOD, Guesses

RANK = 32
PENALTY = 13  # in likes
BATCH = 512
EPOCHS = 20
STEPS = 200  # at most
RATE = 0.045
FULL_LIBRARY = 30  # likes: up to here, a larger library is drawn more often
NEAR_PERIODS = 2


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
            gradients = self._gradients(Guesses.of(self.ages[batch], self.random), *parts)
            for descent, part, gradient in zip(descents, parts, gradients, strict=True):
                descent.step(gradient + PENALTY / self.ages.nnz * part)
        by_label, traits, bias, _ = parts
        return [by_label, traits[:2], bias]  # the third habit is zero when lists are made

    def _gradients(
        self, guesses: Guesses, by_label: Floats, traits: Floats, bias: Floats, trust: Floats
    ) -> list[Floats]:
        shown, hidden, habit = guesses.shown, guesses.hidden, guesses.habits
        # Each guess is among the batch's hidden likes alone, which is about twice as fast as
        # among all games. A game stands for more, the less likely it was to be one of them.
        choices, answers = np.unique(hidden.indices, return_inverse=True)
        chances = -np.expm1(-self.shares[choices] * np.float32(hidden.nnz))
        odds = self.popularity[:, choices] * np.exp(bias[choices]) / chances
        columns = np.full(len(bias), -1)
        columns[choices] = np.arange(len(choices))
        taken = columns[shown.indices]

        vectors = self.labels @ by_label
        tastes, targets = shown @ vectors + habit @ traits, vectors[choices]
        # Game by game, so that each row of the large matrix is read once.
        alike = (shown.tocsc() @ self.resemblance).take(choices, axis=1)
        errors = tastes @ targets.T + (1 + trust) * alike
        np.exp(errors.clip(-30, 30, out=errors), out=errors)  # a vast library must not overflow
        errors *= odds[np.searchsorted(self.periods, guesses.then // PERIOD)]
        errors[row_of_each(shown)[taken >= 0], taken[taken >= 0]] = 0
        errors *= (guesses.weights / errors.sum(axis=1))[:, None]
        owners = row_of_each(hidden)
        errors[owners, answers] -= (guesses.weights / np.diff(hidden.indptr))[owners]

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
