"""How each game's likes run in time."""

import numpy as np

from gamerec.cells import row_of_each
from gamerec.data import Floats, Ints, Players
from gamerec.models.blend.priors import TRENDS
from gamerec.models.blend.standing import log_shares

HALF_LIVES = (7, 30, 120)
PACES = (240, 60, 20, 6)  # half-lives, each of which refines the one before
PACE_PRIOR = 5  # likes
PERIOD = 14  # days
PERIODS = 26


def clock(players: Players) -> float:
    """The age of the newest like. Time is counted from there, so old data keeps its trends."""
    return float(np.nan_to_num(np.fmin.reduce(players.like_age, initial=np.inf), posinf=0))


def decayed(like_age: Floats, half_life: float) -> Floats:
    return np.asarray(np.nan_to_num(np.exp2(like_age.clip(0) / -half_life)), np.float32)


def trends(players: Players, game_age: Floats) -> dict[str, Floats]:
    """The TRENDS, which are all zero without dates."""
    if np.isnan(players.like_age).all():
        return dict.fromkeys(TRENDS, np.zeros(len(game_age), np.float32))
    now = np.float32(clock(players))
    like_age, game_age = players.like_age - now, game_age - now
    first_like = np.zeros(len(game_age), np.float32)
    oldest = np.nanmax(like_age)
    np.maximum.at(first_like, players.likes.indices, np.nan_to_num(like_age, nan=oldest))
    history = _History(like_age, players.likes.indices, len(game_age))
    # A game with no release date is not taken to be young.
    age = np.maximum(np.nan_to_num(game_age, nan=np.inf), first_like)
    return {
        **{f"trend_{days}": log_shares(history.likes(days), 0.3) for days in HALF_LIVES},
        **_paces(history, np.fmax(game_age, first_like) + 2),
        "steady_trend": _steady_trend(history, first_like),
        "regulars_trend": _regulars_trend(players, like_age),
        "first_like": np.log1p(first_like / 10),
        "launch": np.exp(-first_like / 30) * (game_age < 60),
        "just_out": np.exp(-age / 10),
        "youth": np.exp(-age / 100),
        "momentum": _rise(history, first_like, 10, 45, prior=2) * np.exp(-first_like / 120),
        "takeoff": _rise(history, first_like, 3, 20, prior=1) * np.exp(-first_like / 60),
    }


class _History:
    """The dated likes, by whole days before the newest."""

    def __init__(self, like_age: Floats, games: Ints, game_count: int) -> None:
        is_dated = np.isfinite(like_age)
        self.days, self.games = like_age[is_dated].round().astype(np.int32), games[is_dated]
        self.volume, self.game_count = np.bincount(self.days), game_count

    def likes(self, half_life: float) -> Floats:
        weights = self._weights(half_life).take(self.days)
        return np.bincount(self.games, weights, self.game_count).astype(np.float32)

    def exposure(self, half_life: float, since: Floats) -> Floats:
        """The likes of all games, decayed in the same way, over each game's last `since` days."""
        totals = np.cumsum(self._weights(half_life) * self.volume, dtype=np.float32)
        return totals[since.clip(0, len(totals) - 1).round().astype(np.intp)]

    def _weights(self, half_life: float) -> Floats:
        return decayed(np.arange(len(self.volume), dtype=np.float32), half_life)


def _paces(history: _History, since: Floats) -> dict[str, Floats]:
    """Shares since release. A short window keeps to the longer one until it has likes enough."""
    longest, *shorter = PACES
    share = (history.likes(longest) + 0.3) / (history.exposure(longest, since) + 300)
    paces = {f"pace_{longest}": np.log(1000 * share)}
    for days in shorter:
        exposure = history.exposure(days, since) + PACE_PRIOR / share
        share = (history.likes(days) + PACE_PRIOR) / exposure
        paces[f"pace_{days}"] = np.log(1000 * share)
    return paces


def _rise(history: _History, since: Floats, short: int, long: int, prior: float) -> Floats:
    """The likes of the `short` half-life, over those that the share of the `long` one foretells."""
    due = history.likes(long) * history.exposure(short, since) / history.exposure(long, since)
    return np.asarray(5 * np.log((history.likes(short) + prior) / (due + prior)), np.float32)


def _steady_trend(history: _History, first_like: Floats) -> Floats:
    """A mean of the roots of fortnightly shares, which one sale moves little, since release."""
    is_recent = history.days < PERIOD * PERIODS
    cells = (history.days[is_recent] // PERIOD).astype(np.int64) * len(first_like)
    cells += history.games[is_recent]
    counts = np.bincount(cells, minlength=PERIODS * len(first_like)).reshape(PERIODS, -1)
    roots = np.sqrt(1000 * counts / (counts.sum(axis=1, keepdims=True) + 1))
    starts = np.arange(PERIODS, dtype=np.float32) * PERIOD
    weights = decayed(starts, 70)
    exposure = weights @ (starts[:, None] <= first_like) + 0.3
    return np.asarray(2 * np.log(weights @ roots / exposure + 0.3), np.float32)


def _regulars_trend(players: Players, like_age: Floats) -> Floats:
    """Leaves out the likes of each player's first fortnight."""
    owners, joined = row_of_each(players.likes), np.zeros(len(players), np.float32)
    np.fmax.at(joined, owners, like_age)
    is_regular = ~(like_age > joined[owners] - PERIOD)
    return log_shares(players.like_matrix(decayed(like_age, 60) * is_regular).sum(axis=0), 0.3)
