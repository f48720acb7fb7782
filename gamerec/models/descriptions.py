"""The Steam report's third method: the cosine between TF-IDF vectors of games' descriptions.

With S each game's nearest by that cosine, the scores are R S. No one need like a game yet.
"""

from typing import Self

from pydantic import Field, PositiveInt

from gamerec.cells import keep_cells, row_of_each
from gamerec.data import Dataset
from gamerec.models.neighbours import ItemWeightModel, nearest
from gamerec.models.text import tfidf
from gamerec.options import Options
from gamerec.ranking.result import Reason


class DescriptionsConfig(Options):
    # Among liked games, and again among new ones.
    neighbours: int = Field(default=100, ge=1, le=10_000)
    max_games_per_word: PositiveInt = 2000
    same_series: bool = True  # false keeps a game's sequels out of its neighbours


class Descriptions(ItemWeightModel[DescriptionsConfig]):
    name = "descriptions"
    Config = DescriptionsConfig
    settings = frozenset({1, 2})
    reason = Reason.SIMILAR_DESCRIPTION

    @classmethod
    def lacks(cls, data: Dataset) -> str | None:
        return None if any(data.games.descriptions) else "game descriptions"

    def fit(self, data: Dataset) -> Self:
        words = tfidf(data.games.descriptions, self.config.max_games_per_word)
        by_word, k, liked = words.T.tocsr(), self.config.neighbours, data.players.like_counts > 0
        # Found apart, so that the larger group does not crowd the other off its shelf.
        among_liked, among_new = (
            nearest(words, by_word, k, data.games.is_game & group) for group in (liked, ~liked)
        )
        self.weights = among_liked + among_new
        if not self.config.same_series:
            series = data.games.series
            differs = series[row_of_each(self.weights)] != series[self.weights.indices]
            self.weights = keep_cells(self.weights, differs)
        return self
