"""The paper's Tags × Questions model (eq. 17): one strength for each question and tag.

The scores are Q A Xᵀ, so both the player and the game may be new. With QᵀQ = V diag(f) Vᵀ and
XᵀX = U diag(e) Uᵀ, the ridge solution is A = V [(Vᵀ QᵀR X U) / (f eᵀ + λ)] Uᵀ.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array

from gamerec.data import Dataset, Doubles, Floats, Ints
from gamerec.models import content
from gamerec.models.base import Axis, Grid
from gamerec.models.content import Spectrum, TagConfig, Target
from gamerec.models.questions import AnswerModel
from gamerec.threads import overlapped


class TagsByQuestions(AnswerModel[TagConfig]):
    name = "tags-x-questions"
    Config = TagConfig
    settings = frozenset({1, 2, 3, 4})
    grid: ClassVar[Grid] = {"ridge": Axis([10.0**power for power in range(10)], usual=1e5)}

    features: csr_array | Doubles  # X
    strengths: Doubles  # A: questions × columns of X
    tags: Ints | None  # the label that each column of X stands for; None for profiles

    @classmethod
    def lacks(cls, data: Dataset) -> str | None:
        return content.lacks_answers(data) or content.lacks_tags(data)

    def prepare(self, data: Dataset) -> Callable[[Self], None]:
        def of_games() -> tuple[Spectrum, Any]:
            trained = content.respondents(data.players).astype(np.float32) @ data.players.likes > 0
            features, tags = content.game_features(data, trained, self.config.profile_dimensions)
            return Spectrum.of(features[trained]), (features, tags)

        def of_players() -> tuple[Spectrum, Any]:
            answers, likes = content.survey(data)
            target = Target.of(likes, self.config.standardise)
            return Spectrum.of(answers), target.transposed_times(likes, answers)

        (right, (self.features, self.tags)), (left, totals) = overlapped([of_games, of_players])
        rotated = left.vectors.T @ (self.features.T @ totals).T @ right.vectors

        def solve(model: Self) -> None:
            shrunk = rotated / (np.outer(left.values, right.values) + model.tuned("ridge"))
            model.strengths = left.vectors @ shrunk @ right.vectors.T

        return solve

    @cached_property
    def responses(self) -> Floats:  # type: ignore[override]
        """X Aᵀ, worked out when it is first needed: a path of ridges may never need it."""
        return np.asarray(self.features @ self.strengths.T, np.float32)
