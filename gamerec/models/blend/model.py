"""The default model. docs/blend.md describes the method."""

from typing import Self

import numpy as np

from gamerec.data import Dataset, Mask, Players
from gamerec.models.base import Model, Scores, Tuning
from gamerec.models.blend.blender import Blender
from gamerec.models.blend.config import VERY_FEW_LIKES, BlendConfig
from gamerec.models.blend.content import Content
from gamerec.models.blend.knowledge import Knowledge, co_play
from gamerec.models.blend.priors import PRIORS
from gamerec.models.blend.scores import BlendScores
from gamerec.models.ease import Ease
from gamerec.ranking.blas import one_blas_thread

AFFINITIES = 4


class Blend(Model[BlendConfig]):
    name = "blend"
    Config = BlendConfig
    settings = frozenset(PRIORS)

    ease: Ease  # a whole model of its own, which others may use
    known: Knowledge
    depth: int

    @classmethod
    def tune(
        cls, data: Dataset, config: BlendConfig, previous: BlendConfig | None
    ) -> Tuning[BlendConfig]:
        if config.blenders.keys() == PRIORS.keys():
            return Tuning(config)
        from gamerec.models.blend.tuning import tune  # scoring has no use for it

        with one_blas_thread():
            return tune(data, config, previous)

    def fit(self, data: Dataset) -> Self:
        self.depth = self.config.depth(data.players.likes.nnz)
        with one_blas_thread():
            content = Content.of(data.games)
            members = AFFINITIES if data.players.likes.nnz <= VERY_FEW_LIKES else 1
            self.ease, links, affinity = co_play(data, content, self.config, members)
            # Of a game that has fans, only how it suits some answers is forecast.
            needed = (data.players.like_counts == 0) | bool(data.players.answers.nnz)
            self.known = Knowledge.of(data, content, links, affinity, needed)
        return self

    def can_score(self, players: Players) -> Mask:
        return np.ones(len(players), bool)

    def score(self, players: Players) -> Scores:
        return self.score_among(players, np.ones_like(self.known.is_liked))

    def score_among(self, players: Players, games: Mask) -> Scores:
        blenders = {setting: Blender.prior(setting) for setting in PRIORS} | self.config.blenders
        return BlendScores(self.known, blenders, self.depth, players, games)
