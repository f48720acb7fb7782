"""Folds rows of interactions into what each player has, by the warehouse's rules.

A like is a game played for over 0 hours, or a row with no hours, unless `liked` says otherwise.
Where rows disagree the latest wins, and within a day more hours and a dislike.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gamerec.cells import ones_at
from gamerec.data import Doubles, Ints, Mask, Players


@dataclass(frozen=True)
class Holdings:
    """One entry for each game that a player has, in the order of a CSR matrix.

    A day is −inf for what is undated.
    """

    players: Ints
    games: Ints
    hours: Doubles
    is_liked: Mask
    is_disliked: Mask
    had_day: Doubles
    liked_day: Doubles  # of the first row that was a like; +inf if there was none

    def as_players(self, answers: csr_array, game_count: int, today: int) -> Players:
        shape = (answers.shape[0], game_count)

        def matrix(cells: Mask) -> csr_array:
            return ones_at(self.players[cells], self.games[cells], shape)

        age = today - self.liked_day[self.is_liked]
        return Players(
            likes=matrix(self.is_liked),
            hours=self.hours[self.is_liked].astype(np.float32),
            like_age=np.where(np.isfinite(age), age, np.nan).astype(np.float32),
            unplayed=matrix(~self.is_liked & ~self.is_disliked),
            disliked=matrix(self.is_disliked),
            wished=csr_array(shape, dtype=np.float32),
            answers=answers,
        )


def fold(players: Ints, games: Ints, days: Doubles, hours: Doubles, liked: Doubles) -> Holdings:
    """Hours and liked are NaN where a row does not say."""
    pairs, pair = np.unique((players.astype(np.int64) << 32) + games, return_inverse=True)

    def reduced(choose: np.ufunc, values: Doubles, start: float) -> Doubles:
        result = np.full(len(pairs), start)
        choose.at(result, pair, values)
        return result

    def latest(values: Doubles) -> Doubles:
        last_day = reduced(np.maximum, np.where(np.isnan(values), -np.inf, days), -np.inf)
        return reduced(np.fmax, np.where(days == last_day[pair], values, np.nan), np.nan)

    last_hours, last_liked = latest(hours), -latest(-liked)
    liked_day = reduced(np.minimum, np.where(is_like(hours, liked), days, np.inf), np.inf)
    return Holdings(
        players=(pairs >> 32).astype(np.int32),
        games=(pairs & 0xFFFFFFFF).astype(np.int32),
        hours=last_hours,
        is_liked=is_like(last_hours, last_liked) & (liked_day < np.inf),
        is_disliked=last_liked == 0,
        had_day=reduced(np.minimum, days, np.inf),
        liked_day=liked_day,
    )


def is_like(hours: Doubles, liked: Doubles) -> Mask:
    return np.asarray(np.where(np.isnan(liked), hours != 0, liked == 1))
