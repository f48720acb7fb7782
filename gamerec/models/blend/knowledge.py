"""All that a night learns about games: what a player's signals are then worked out from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gamerec.data import Dataset, Floats, Mask
from gamerec.models.blend.affinity import Affinity
from gamerec.models.blend.config import BlendConfig
from gamerec.models.blend.content import Content
from gamerec.models.blend.forecast import Forecast
from gamerec.models.blend.links import Links, guided_ease
from gamerec.models.blend.standing import log_shares, records, standing
from gamerec.models.blend.style import Style
from gamerec.models.blend.survey import Survey
from gamerec.models.blend.trends import clock, trends
from gamerec.models.ease import Ease
from gamerec.threads import overlapped

FRESH_DAYS = 14


@dataclass(frozen=True)
class Knowledge:
    content: Content
    links: Links
    affinity: Affinity
    style: Style
    survey: Survey
    forecast: Forecast
    by_game: dict[str, Floats]  # the signals that depend on the game alone
    is_liked: Mask
    is_fresh: Mask  # so recent that having no fans says nothing against it
    clock: float

    @classmethod
    def of(
        cls, data: Dataset, content: Content, links: Links, affinity: Affinity, needed: Mask
    ) -> Self:
        """A forecast is costly, so it is made only for the games that are `needed`."""
        survey = Survey.of(data.players)
        forecast = Forecast.of(data, content, survey, np.flatnonzero(needed).astype(np.int32))
        now = clock(data.players)
        by_game = standing(data.players, data.games, now) | trends(data.players, data.games.age)
        by_game |= forecast.signals | content.traits | records(content, data.players.like_counts)
        by_game |= {"respondents": log_shares(survey.fans), "appeal": affinity.bias}
        return cls(
            content=content,
            links=links,
            affinity=affinity,
            style=Style.of(data.players.likes, content),
            survey=survey,
            forecast=forecast,
            by_game={name: np.nan_to_num(x).astype(np.float32) for name, x in by_game.items()},
            is_liked=data.players.like_counts > 0,
            is_fresh=data.games.age <= FRESH_DAYS,
            clock=now,
        )


def co_play(
    data: Dataset, content: Content, config: BlendConfig, members: int = 1
) -> tuple[Ease, Links, Affinity]:
    """All that is learned from which games are liked together."""

    def linked() -> tuple[Ease, Links]:
        ease = guided_ease(data, content, config.ease)
        return ease, Links.of(data.players.likes, ease.weights)

    jobs: list[Callable[[], Any]] = [linked, lambda: Affinity.of(data.players, content, members)]
    (ease, links), affinity = overlapped(jobs)
    return ease, links, affinity
