"""The settings of `blend`, and the weights that it has learned."""

from typing import Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from gamerec.models.blend.blender import Blender
from gamerec.models.blend.priors import PRIORS
from gamerec.models.ease import EaseConfig
from gamerec.options import Options

FEW_LIKES = 1_000_000
VERY_FEW_LIKES = 200_000  # up to here luck matters more than time, so training is repeated


class InnerEaseConfig(EaseConfig):
    """Smaller than `ease` alone, and not tuned: the other signals make up for both."""

    ridge: float = Field(default=100, ge=0.01)
    ridge_per_like: NonNegativeFloat = 1
    max_games: int = Field(default=4000, ge=1, le=40_000)
    neighbours: PositiveInt = 120


class BlendConfig(Options):
    candidates: int | None = Field(default=None, ge=20, le=2000)
    ease: InnerEaseConfig = InnerEaseConfig()
    # By the paper's setting. Tuning learns those that are left out.
    blenders: dict[int, Blender] = Field(default_factory=dict)

    def depth(self, likes: int) -> int:
        """The length of a shortlist. A longer one is a little better, where there is time."""
        return self.candidates or (160 if likes <= FEW_LIKES else 80)

    @model_validator(mode="after")
    def _check_signals(self) -> Self:
        for setting, blender in self.blenders.items():
            if setting not in PRIORS:
                raise ValueError(f"`blenders` are for settings 1 to 4, and not {setting}")
            if unknown := blender.weights.keys() - PRIORS[setting].keys():
                raise ValueError(f"setting {setting} has no signal `{min(unknown)}`")
        return self
