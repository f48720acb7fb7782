"""What a game's content predicts of it, whether or not anyone likes it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gamerec.data import Dataset, Floats, Ints
from gamerec.models.blend.content import Content
from gamerec.models.blend.likeness import Likeness
from gamerec.models.blend.standing import log_shares
from gamerec.models.blend.survey import PRIOR_FANS, Survey
from gamerec.models.blend.taste import taste_factors
from gamerec.models.blend.trends import clock

SIGNALS = ("expected_popularity", "expected_reach", "expected_respondents", "reviews")


@dataclass(frozen=True)
class Forecast:
    liked_factors: Floats  # games × rank: what liking a game says of a player's taste
    factors: Floats  # games × rank: the taste that a game suits
    lifts: Floats  # games × leanings, as in `Survey`
    signals: dict[str, Floats]

    @classmethod
    def of(cls, data: Dataset, content: Content, survey: Survey, games: Ints) -> Self:
        """For `games`. The others get zeros."""
        counts = data.players.like_counts
        if not counts.any() or not len(games):
            no_factors = np.zeros((len(counts), 0), np.float32)
            signals = dict.fromkeys(SIGNALS, np.zeros(len(counts), np.float32))
            return cls(no_factors, no_factors, np.zeros_like(survey.lifts), signals)

        likeness = Likeness(content, data.games.age - clock(data.players), counts)
        anchors, unliked = likeness.anchors, games[counts[games] == 0]
        liked_factors, to_factors = taste_factors(data.players.likes, likeness, unliked)
        shares = log_shares(counts.astype(np.float32))[anchors]
        reviews = np.log1p(data.games.review_count)
        known_reviews = np.ma.masked_invalid(reviews[anchors])
        fans = survey.fans[anchors]
        targets = [
            shares,
            np.exp(shares / 2),
            log_shares(survey.fans)[anchors],
            known_reviews.filled(known_reviews.mean() if known_reviews.count() else 0),
            # A lift is measured better the more fans a game has, so those games count for more.
            survey.lifts[anchors] * np.sqrt(fans / (fans + PRIOR_FANS))[:, None],
        ]
        coefficients = np.hstack([to_factors, likeness.solve(np.column_stack(targets))])
        ends = np.cumsum([to_factors.shape[1], len(SIGNALS)])
        factors, numbers, lifts = np.split(likeness.predict(coefficients, games), ends, axis=1)

        popularity, root, respondents, expected_reviews = numbers.T
        reach = 2 * np.log(root.clip(0) + 0.3 * np.exp(np.median(shares) / 2))
        # Reviews count by how far they are from what was expected, so unknown ones are neutral.
        surprise = np.zeros_like(reviews)
        if known_reviews.count():
            surprise[games] = np.nan_to_num(reviews - expected_reviews)[games]
        signals = dict(zip(SIGNALS, [popularity, reach, respondents, surprise], strict=True))
        return cls(liked_factors, factors.copy(), lifts.copy(), signals)
