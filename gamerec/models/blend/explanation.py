"""Finds a true reason for each place: without the like or answer that it names, the score falls."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.data import Floats, Ints, Mask, Players
from gamerec.models.blend.content import TIES
from gamerec.models.blend.knowledge import Knowledge
from gamerec.models.blend.matching import closest, favourite_tags
from gamerec.models.blend.signals import Sums, sums
from gamerec.ranking.result import NOTHING, Reason

LINK_WORTH = 10  # of an EASE weight, beside the ties of content
LEAST_TIE = 0.15
CLOSE_TIE = 0.35  # below this, a tag that the player keeps choosing says more than one game does
SAME = 0.75  # a cosine: a studio that only ported both games does not reach it
LEAST_EFFECT = 0.001
LEAST_ANSWER_EFFECT = 0.02
LEAST_JOINT_EFFECT = 0.2
BY_PLAYERS = ("links", "played_links", "shared_fans", "sure_step", "sure_step_back", "taste")
BY_SERIES = ("series", "title", "developers")
HIT = 10  # times the likes of the average liked game
RISING = 0.3  # how far a game's recent log share must exceed its usual one


class Explainer:
    def __init__(self, known: Knowledge, *, liked: bool) -> None:
        self.known, self.liked = known, liked
        self.ties = [(known.content.ties, known.content.ties)]
        shares = np.exp(known.by_game["popularity"]) * known.is_liked
        self.is_hit = shares * known.is_liked.sum() > HIT * shares.sum()
        if liked:
            self.ties.append((known.links.ease, LINK_WORTH * known.links.identity))

    def __call__(
        self, players: Players, games: Ints, found: Sums, loss: Callable[[Sums, Mask], Floats]
    ) -> tuple[NDArray[np.int8], Ints]:
        """`loss` says how far scores fall without a part of the sums that were `found`. It is
        costly, so it is asked only about the places of a mask, and gives zero for the others."""
        reasons = self._impersonal(games)
        subjects = np.full(games.shape, NOTHING, np.int32)

        def give(where: Mask, reason: Reason, subject: Ints | int) -> None:
            reasons[where] = reason
            np.copyto(subjects, subject, where=where)

        # A later reason is a better one, and replaces an earlier.
        if players.answers.nnz and self.known.survey.loadings.size:
            questions, part = self._strongest_answers(players, games)
            fall = loss(part, np.ones(games.shape, bool))
            give(fall > LEAST_ANSWER_EFFECT, Reason.ANSWER, questions)
        if players.likes.nnz:
            sources, part = self._closest_likes(players, games)
            tie = sum(worth * part[kind] for kind, worth in TIES.items())
            if self.liked:  # a link with no shared fans behind it is content, which is counted
                tie += LINK_WORTH * part["links"] * (part["shared_fans"] > 0)
            is_true = loss(part, np.greater(tie, LEAST_TIE)) > LEAST_EFFECT
            is_close, is_answered = is_true & (tie > CLOSE_TIE), reasons == Reason.ANSWER
            is_loose, in_series = ~is_close & ~is_answered, found["series"] > SAME
            tags, terms = favourite_tags(
                players.likes, self.known.content.tags, self.known.style.tag_rates, games, is_loose
            )
            is_tagged = loss({"tags": terms}, terms > 0) > LEAST_EFFECT
            # Where a player has many games like it, no one of them matters, but together they do.
            together = {
                name: found[name] * (in_series | (name in BY_PLAYERS))
                for name in found.keys() & {*BY_PLAYERS, *BY_SERIES}
            }
            is_open = is_loose & ~is_true & ~is_tagged
            is_joint = loss(together, is_open | in_series) > LEAST_JOINT_EFFECT
            # A hit that shares no fans with their games is there because it is a hit.
            give(is_open & is_joint & ~self.is_hit[games], Reason.LIKELY_TASTE, NOTHING)
            if self.liked:
                has_shared_fans = found["shared_fans"] > 0
                give(is_open & is_joint & has_shared_fans, Reason.SIMILAR_PLAYERS, NOTHING)
            give(is_close | (is_true & ~is_answered), Reason.LIKED_GAME, sources)
            give(is_tagged, Reason.TAG, tags)
            give(is_joint & in_series, Reason.OWN_SERIES, NOTHING)
            give(is_true & ~in_series & (part["developers"] > SAME), Reason.SAME_MAKERS, sources)
            give(is_true & (part["series"] > SAME), Reason.SAME_SERIES, sources)
        if "wished" in found:
            give(loss({"wished": found["wished"]}, found["wished"] > 0) > 0, Reason.WISHED, NOTHING)
        return reasons, subjects

    def _impersonal(self, games: Ints) -> NDArray[np.int8]:
        if not self.liked:
            return np.full(games.shape, Reason.PROMISING, np.int8)
        trend, popularity = self.known.by_game["trend_30"], self.known.by_game["popularity"]
        is_rising = trend[games] > np.maximum(popularity[games], 0) + RISING
        return np.where(is_rising, Reason.TRENDING, Reason.POPULAR).astype(np.int8)

    def _closest_likes(self, players: Players, games: Ints) -> tuple[Ints, Sums]:
        """The like most closely tied to each game, and what it added to the sums."""
        cells = closest(players.likes, self.ties, games).ravel()
        sources, count = players.likes.indices[cells], len(cells)
        shape = count, players.likes.shape[1]
        nothing = csr_array(shape, dtype=np.float32)
        one_each = np.ones(count, np.float32), sources, np.arange(count + 1, dtype=np.int32)
        alone = Players(
            likes=csr_array(one_each, shape),
            hours=players.hours[cells],
            like_age=players.like_age[cells],
            unplayed=nothing,
            disliked=nothing,
            wished=nothing,
            answers=nothing,
        )
        part = sums(self.known, alone, games.reshape(-1, 1), liked=self.liked)
        return sources.reshape(games.shape), {
            name: values.reshape(games.shape) for name, values in part.items()
        }

    def _strongest_answers(self, players: Players, games: Ints) -> tuple[Ints, Sums]:
        """The answer that speaks most for each game, and what it added to the sums."""
        survey = self.known.survey
        # "Because of your answer to X" is read as "because you enjoy X", so it must be so.
        agreed = survey.centred(players.answers).toarray().clip(0) * (players.answers.toarray() > 0)
        pulls = agreed[:, :, None] * survey.loadings
        lifts = {
            "answers": survey.lifts[games],
            "expected_answers": self.known.forecast.lifts[games],
        }
        questions = (sum(lifts.values()) @ pulls.transpose(0, 2, 1)).argmax(axis=2)
        chosen = np.take_along_axis(pulls, questions[:, :, None], axis=1)
        return questions.astype(np.int32), {
            name: (chosen * lift).sum(axis=2) for name, lift in lifts.items()
        }
