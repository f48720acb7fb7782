"""Which games may stand on each shelf, and which of a model's best get a player's places."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gamerec.controls import Controls
from gamerec.data import Dataset, Floats, Ints, Mask, Players
from gamerec.models.base import Scores
from gamerec.ranking.result import NOTHING, Ranking
from gamerec.titles.listings import with_longer_names, with_spare_listings

NEW_FOR_DAYS = 90
# How far down a model's ranking the niche dial looks, in shelves.
NICHE_DEPTH = 5
SPARE_PLACES = 4


@dataclass(frozen=True)
class Shelves:
    controls: Controls
    games: dict[str, Mask]  # by shelf
    series: Ints
    edition: Ints
    has_editions: Mask
    in_long_series: Mask  # one with more games than may stand on a shelf
    fame: Floats  # log likes, from 0 to 1

    @classmethod
    def stock(cls, data: Dataset, controls: Controls, permitted: Mask | None = None) -> Self:
        """`permitted` is what the store's blocks and allow-list leave."""
        games, likes = data.games, data.players.like_counts
        on_sale = games.is_game & games.is_available & ~(games.age < 0)
        if not controls.include_adult:
            on_sale &= ~games.is_adult
        if permitted is not None:
            on_sale &= permitted
        edition = with_spare_listings(games, likes > 0)
        # Steam's second listing of Portal 2 has no players, and is no new game.
        on_sale &= edition == games.edition
        edition = with_longer_names(games, likes > 0, edition)
        has_editions = np.bincount(edition)[edition] > 1
        return cls(
            controls=controls,
            games={
                "top_picks": on_sale & (likes > 0),
                "new_games": on_sale & ((likes == 0) | (games.age <= NEW_FOR_DAYS)),
            },
            series=games.series,
            edition=edition,
            has_editions=has_editions & (not controls.include_other_editions),
            in_long_series=np.bincount(games.series)[games.series] > controls.series_places,
            fame=(np.log1p(likes) / np.log1p(likes.max(initial=1))).astype(np.float32),
        )

    @property
    def depth(self) -> int:
        """How many games to ask a model for at first."""
        size = self.controls.size
        if self.controls.niche:
            return size * NICHE_DEPTH
        if self.controls.max_per_series:
            return size * 2
        return size + SPARE_PLACES * bool(self.has_editions.any() or self.in_long_series.any())

    def fill(
        self, shelf: str, players: Players, scores: Scores, depth: int
    ) -> tuple[Ranking, Mask]:
        """Each player's shelf from their best `depth`, and who needs a deeper look to fill it."""
        best, controls = scores.top(self.games[shelf], depth), self.controls
        if depth == controls.size:
            return best, np.zeros(len(players), bool)
        has_more = best.games[:, -1] != NOTHING
        if controls.niche:
            best = self._turn_dial(best)
        keep = best.games != NOTHING
        keep &= ~self._is_other_edition(best.games, players)
        is_counted = keep & self.in_long_series[best.games]
        is_excess = _earlier_equals(self.series[best.games], is_counted) >= controls.series_places
        if controls.max_per_series:
            keep &= ~is_excess
        # Without a cap, a series' excess only makes way for others, so no shelf is left short.
        places = np.argsort(np.where(keep, is_excess, np.int8(2)), axis=1, kind="stable")
        places = places[:, : controls.size]
        is_empty = ~np.take_along_axis(keep, places, axis=1)
        is_crowded = np.take_along_axis(is_excess, places, axis=1).any(axis=1)
        filled = _rearranged(best, np.sort(np.where(is_empty, keep.shape[1] - 1, places)))
        filled.games[is_empty] = NOTHING
        # One deeper look is enough for that, or a catalogue of one series would be searched whole.
        return filled, (is_empty[:, -1] | (is_crowded & (depth == self.depth))) & has_more

    def _turn_dial(self, best: Ranking) -> Ranking:
        """At ±1, fame counts for twice as much as the score, each by its spread in the list."""
        absent = best.games == NOTHING
        scores = np.ma.array(best.scores, mask=absent, dtype=np.float64)
        fame = np.ma.array(self.fame[best.games], mask=absent, dtype=np.float64)
        rate = (scores.std(axis=1) / fame.std(axis=1)).filled(0)[:, None]
        turned = (scores - 2 * self.controls.niche * rate * fame).filled(-np.inf).astype(np.float32)
        order = np.argsort(-turned, axis=1, kind="stable")
        return _rearranged(Ranking(best.games, turned, best.reasons, best.subjects), order)

    def _is_other_edition(self, games: Ints, players: Players) -> Mask:
        """Of a game that the player has, or of one higher on the list."""
        is_doubtful = self.has_editions[games] & (games != NOTHING)
        seen = players.seen.tocoo()
        is_had = self.has_editions[seen.col]
        had = _pair(seen.row[is_had], self.edition[seen.col[is_had]])
        offered = _pair(np.nonzero(is_doubtful)[0], self.edition[games[is_doubtful]])
        is_other = _earlier_equals(self.edition[games], is_doubtful) > 0
        is_other[is_doubtful] |= np.isin(offered, had)
        return is_other


def _pair(rows: NDArray[np.integer], groups: Ints) -> NDArray[np.int64]:
    return (rows.astype(np.int64) << 32) + groups


def _earlier_equals(groups: Ints, counted: Mask) -> Ints:
    """For each counted place, how many counted places before it in its row share its group."""
    keys = _pair(np.nonzero(counted)[0], groups[counted])
    order = np.argsort(keys, kind="stable")
    in_order = keys[order]
    before = np.empty(len(keys), np.int32)
    before[order] = np.arange(len(keys)) - np.searchsorted(in_order, in_order)
    counts = np.zeros(groups.shape, np.int32)
    counts[counted] = before
    return counts


def _rearranged(ranking: Ranking, places: NDArray[np.intp]) -> Ranking:
    return Ranking(*(np.take_along_axis(part, places, axis=1) for part in vars(ranking).values()))
