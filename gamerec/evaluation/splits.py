"""Divides a dataset into what a model may learn from and what it is then asked to predict.

Games keep their columns in every part, so a held-out game is one that no one in training has.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from gamerec.cells import has_cells, keep_cells, row_of_each
from gamerec.data import Catalogue, Dataset, Ints, Mask, Players
from gamerec.evaluation import draws

SETTINGS = {
    1: "known players, known games",
    2: "known players, new games",
    3: "new players, known games",
    4: "new players, new games",
}
QUARTERS = 4
PROBED_SHARE = 0.2
KEPT_LIKES = 3

# Draws for different purposes must not follow one another.
_GAMES, _PLAYERS, _PROBES, _LIKES, _TESTED, _SAMPLE = range(6)


@dataclass(frozen=True)
class Task:
    """One setting's test. Every player has a target, and every target is allowed and unseen."""

    setting: int
    players: Players  # all that a model may be told of them
    allowed: Mask  # the games to rank
    targets: csr_array  # players × games, ones
    rows: Ints  # who they are in the data that was split

    def __len__(self) -> int:
        return len(self.players)

    def take(self, rows: Ints) -> Self:
        """The same test for some of its players."""
        return replace(
            self, players=self.players.take(rows), targets=self.targets[rows], rows=self.rows[rows]
        )


@dataclass(frozen=True)
class Split:
    train: Dataset
    tasks: dict[int, Task]  # one for each of SETTINGS, perhaps with no players


def cold_start_split(
    data: Dataset, seed: int, *, fold: int = 0, max_players: int | None = None
) -> Split:
    """The cold-start paper's split (Viljanen et al., section IV.A).

    A quarter of the games and of the players are held out; folds 0 to 3 take each quarter in turn.
    A fifth of the other players with over three likes keep three, and the rest are setting 1.
    """
    everyone, likes = data.players, data.players.likes
    seed, quarter = seed + fold // QUARTERS, fold % QUARTERS
    is_new_game = draws.order(len(data.games), seed, _GAMES) % QUARTERS == quarter
    is_new_player = draws.order(len(everyone), seed, _PLAYERS) % QUARTERS == quarter

    owner = row_of_each(likes)
    stays = ~is_new_player[owner] & ~is_new_game[likes.indices]
    counts = np.bincount(owner[stays], minlength=len(everyone))
    luck = draws.draw(np.arange(len(everyone)), seed, _PROBES + (quarter << 8))
    is_probed = (counts > KEPT_LIKES) & (luck < PROBED_SHARE)
    probed = np.flatnonzero(stays & is_probed[owner])
    stays[probed] = draws.shuffled_places(likes, probed, seed, _LIKES) < KEPT_LIKES

    def trimmed(matrix: csr_array) -> csr_array:
        is_whole = ~(is_new_player | is_probed)
        return keep_cells(matrix, is_whole[row_of_each(matrix)] & ~is_new_game[matrix.indices])

    evidence = replace(
        everyone.keep_likes(stays),
        unplayed=trimmed(everyone.unplayed),
        disliked=trimmed(everyone.disliked),
        wished=trimmed(everyone.wished),
    )
    train = replace(
        data,
        players=evidence.take(_where(~is_new_player)),
        games=_without_reviews(data.games, is_new_game),
    )
    # As in the paper, every game that is ranked has a fan somewhere.
    new_games = is_new_game & (everyone.like_counts > 0)
    targets = keep_cells(likes, ~stays)
    return _split(train, evidence, targets, is_new_player, new_games, seed, max_players)


def masked_split(
    data: Dataset,
    seed: int,
    *,
    share: float = 0.2,
    min_likes: int = 2,
    max_players: int | None = None,
) -> Split:
    """Hides `share` of each library of `min_likes` or more. Only setting 1 has players.

    Players beyond `max_players` keep all their likes.
    """
    likes = data.players.likes
    owner, counts = row_of_each(likes), np.diff(likes.indptr)
    is_tested = np.zeros(len(counts), bool)
    is_tested[draws.some(_where(counts >= max(min_likes, 2)), max_players, seed, _TESTED)] = True
    quota = np.minimum(np.maximum(np.rint(counts * share), 1), counts - 1)
    tested = np.flatnonzero(is_tested[owner])
    hidden = np.zeros(likes.nnz, bool)
    hidden[tested] = draws.shuffled_places(likes, tested, seed, _LIKES) < quota[owner[tested]]

    train = replace(data, players=data.players.keep_likes(~hidden))
    no_player, no_game = np.zeros(len(counts), bool), np.zeros(len(data.games), bool)
    return _split(train, train.players, keep_cells(likes, hidden), no_player, no_game, seed, None)


def cutoff_split(
    data: Dataset, days_ago: float, horizon: float, seed: int, *, max_players: int | None = None
) -> Split:
    """Turns the clock back by `days_ago`; the targets are the likes of the next `horizon` days.

    This is for tuning inside training data. A dataset dates only its likes, so hours, tags and
    unplayed games stay as they are: `evaluate` rebuilds those from history and uses `next_split`.
    """
    everyone, age = data.players, data.players.like_age
    is_later = age < days_ago
    earlier = everyone.keep_likes(~is_later)
    evidence = replace(
        earlier,
        like_age=earlier.like_age - np.float32(days_ago),
        # What is still wished for is what was not bought, which gives the future away.
        wished=keep_cells(everyone.wished, np.zeros(everyone.wished.nnz, bool)),
    )
    games = replace(data.games, age=data.games.age - np.float32(days_ago))
    is_present = np.diff(evidence.seen.indptr) + np.diff(evidence.answers.indptr) > 0
    train = replace(
        data,
        players=evidence.take(_where(is_present)),
        games=_without_reviews(games, games.age < 0),
    )
    targets = keep_cells(everyone.likes, is_later & (age >= days_ago - horizon))
    return next_split(train, evidence, targets, horizon, seed, max_players=max_players)


def next_split(
    train: Dataset,
    players: Players,
    targets: csr_array,
    horizon: float,
    seed: int,
    *,
    max_players: int | None = None,
) -> Split:
    """Sorts what `players` liked in the `horizon` days after `train` into the four settings.

    A player or game with no like in `train` is new. New games must be due within the horizon.
    """
    is_new_player = np.diff(players.likes.indptr) == 0
    new_games = (train.players.like_counts == 0) & ~(train.games.age < -horizon)
    unseen = keep_cells(targets, ~has_cells(players.seen, row_of_each(targets), targets.indices))
    return _split(train, players, unseen, is_new_player, new_games, seed, max_players)


def sample_players(data: Dataset, limit: int | None, seed: int) -> Dataset:
    """The same data with at most `limit` players."""
    if limit is None or len(data.players) <= limit:
        return data
    rows = draws.some(np.arange(len(data.players), dtype=np.int32), limit, seed, _SAMPLE)
    return replace(data, players=data.players.take(rows))


def _split(
    train: Dataset,
    players: Players,
    targets: csr_array,
    is_new_player: Mask,
    new_games: Mask,
    seed: int,
    max_players: int | None,
) -> Split:
    """Known means liked, or liking, in training. Only games that could be listed are ranked."""
    is_known_player = np.diff(players.likes.indptr) > 0
    known_games = train.players.like_counts > 0
    tasks = {}
    for setting in SETTINGS:
        is_tested = is_known_player if setting in (1, 2) else is_new_player
        allowed = known_games if setting in (1, 3) else new_games
        allowed = allowed & train.games.is_game & train.games.is_available
        wanted = keep_cells(targets, allowed[targets.indices])
        rows = draws.some(
            _where(is_tested & (np.diff(wanted.indptr) > 0)), max_players, seed, _TESTED
        )
        tasks[setting] = Task(setting, players.take(rows), allowed, wanted[rows], rows)
    return Split(train, tasks)


def _without_reviews(games: Catalogue, is_new: Mask) -> Catalogue:
    """Reviews would tell how popular a new game went on to be."""
    unknown = np.float32("nan")
    return replace(
        games,
        review_count=np.where(is_new, unknown, games.review_count),
        review_positive=np.where(is_new, unknown, games.review_positive),
    )


def _where(mask: Mask) -> Ints:
    return np.flatnonzero(mask).astype(np.int32)
