"""Splits inside the training data that mimic each setting."""

from dataclasses import dataclass, replace

import numpy as np

from gamerec.cells import keep_cells, row_of_each
from gamerec.data import Dataset
from gamerec.evaluation.splits import (
    KEPT_LIKES,
    QUARTERS,
    Split,
    cold_start_split,
    cutoff_split,
    next_split,
)
from gamerec.models.blend.config import VERY_FEW_LIKES
from gamerec.models.blend.trends import clock

SEED = 2020
TESTED_PLAYERS = 1500  # at most, on each split
HIDING_PLAYERS = 2500
FULL_LIBRARY = 16  # likes
HORIZON = 90  # days, at most
CUTOFFS = (0.25, 0.5, 0.75, 1, 1.33, 1.66, 2, 2.5, 3, 3.5)  # in horizons before the newest like
ENOUGH_DATED = 80  # players with a later like, at the average cut-off


@dataclass(frozen=True)
class Rehearsals:
    splits: list[Split]
    settings: tuple[int, ...]  # that they teach
    is_dated: bool  # the targets came after a cut-off


def of_known_games(data: Dataset) -> Rehearsals:
    """Setting 1 has the most weights to learn, so small data is split twice as often."""
    is_small = data.players.likes.nnz <= VERY_FEW_LIKES
    dated = _cutoffs(data, CUTOFFS if is_small else CUTOFFS[1::2])
    if sum(len(split.tasks[1]) for split in dated) > ENOUGH_DATED * len(dated):
        return Rehearsals(dated, (1, 3), is_dated=True)
    folds = range(QUARTERS * (2 if is_small else 1))
    return Rehearsals([_hidden_likes(data, fold) for fold in folds], (1,), is_dated=False)


def of_cold_starts(data: Dataset, settings: tuple[int, ...]) -> Rehearsals:
    splits = (
        cold_start_split(data, SEED, fold=fold, max_players=TESTED_PLAYERS)
        for fold in range(QUARTERS)
    )
    # A game that no one here likes may well have reviews elsewhere, so they are put back.
    reviewed = [replace(split, train=replace(split.train, games=data.games)) for split in splits]
    return Rehearsals(reviewed, settings, is_dated=False)


def _cutoffs(data: Dataset, backs: tuple[float, ...]) -> list[Split]:
    now = clock(data.players)
    ages = data.players.like_age[np.isfinite(data.players.like_age)] - now
    if not ages.any():
        return []
    horizon = min(HORIZON, float(np.quantile(ages, 0.9)) / (CUTOFFS[-1] + 1))
    return [
        cutoff_split(data, now + back * horizon, horizon, SEED + turn, max_players=TESTED_PLAYERS)
        for turn, back in enumerate(backs)
    ]


def _hidden_likes(data: Dataset, fold: int) -> Split:
    """Some players hide a fifth of their likes. Others, like a newcomer, show only a few."""
    likes = data.players.likes
    sizes, owner = np.diff(likes.indptr), row_of_each(likes)
    random = np.random.default_rng([SEED, fold])
    is_newcomer = (np.arange(len(sizes)) % QUARTERS == fold % QUARTERS) & (sizes > KEPT_LIKES)
    shown = np.where(is_newcomer, KEPT_LIKES, sizes - np.maximum(sizes // 5, 1))
    # Small libraries are the most common, and have the least to teach.
    chance = np.where(is_newcomer, 0.8, (sizes - 1).clip(0, FULL_LIBRARY) / FULL_LIBRARY * 0.8)
    chance *= min(1, HIDING_PLAYERS / max(chance.sum(), 1))
    shown = np.where(random.random(len(sizes)) < chance, shown, sizes)
    shuffled = np.argsort(owner + random.random(likes.nnz))
    is_shown = np.empty(likes.nnz, bool)
    is_shown[shuffled] = np.arange(likes.nnz) - likes.indptr[owner] < shown[owner]
    train = replace(data, players=data.players.keep_likes(is_shown))
    return next_split(train, train.players, keep_cells(likes, ~is_shown), 0, SEED)
