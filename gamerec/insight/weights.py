"""The readable models' weights as long tables. A model that is missing gives one with no rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gamerec.data import Dataset, Players
from gamerec.insight.anchored import AnchoredQuestions, centred_survey
from gamerec.insight.strongest import Columns, ranked
from gamerec.models.tags import Tags
from gamerec.models.tags_x_questions import TagsByQuestions
from gamerec.ranking.factors import FactorScores
from gamerec.ranking.weights import dense_product

STRONGEST_TAGS = 5
SURVEYED_GAMES = 10_000  # the respondents' most liked; the others' responses are next to nothing
PLAYERS_AT_ONCE = 8192

NO_KEYS = np.zeros(0, np.int32)
NO_VALUES = np.zeros((0, 0), np.float32)


def tag_inverse(model: Tags | None) -> Columns:
    tags, inverse = (model.tags, model.inverse) if model else (NO_KEYS, NO_VALUES)
    return _grid(inverse, "weight", tag_key=tags, other_key=tags)


def tag_questions(model: TagsByQuestions | None) -> Columns:
    tags, strengths = (model.tags, model.strengths) if model else (NO_KEYS, NO_VALUES)
    return _grid(strengths.T, "strength", tag_key=tags, question_key=np.arange(len(strengths)))


def centred_tag_questions(model: TagsByQuestions | None, data: Dataset) -> Columns:
    """The same model's strengths when it is fitted to how answers differ from the mean."""
    return tag_questions(model and TagsByQuestions(model.config).fit(centred_survey(data)[0]))


def question_weights(model: AnchoredQuestions | None) -> Columns:
    """Each surveyed game's response to each question, with the intercept and the mean answer."""
    shares, means = (model.shares, model.means) if model else (NO_VALUES.ravel(),) * 2
    games = np.sort(np.argsort(-shares, kind="stable")[:SURVEYED_GAMES])
    games = games[shares[games] > 0]
    responses = model.responses[games] if model else NO_VALUES
    table = _grid(responses, "response", game_key=games, question_key=np.arange(len(means)))
    return table | {"share": shares[table["game_key"]], "mean_answer": means[table["question_key"]]}


def player_tags(model: Tags | None, players: Players) -> Columns:
    """Each player's strongest positive tag responses."""
    tags = np.zeros((len(players), STRONGEST_TAGS), np.int32)
    responses = np.zeros(tags.shape, np.float32)
    if model and model.tags is not None:
        features, inverse = model.features.astype(np.float32), model.inverse.astype(np.float32)
        for start in range(0, len(players), PLAYERS_AT_ONCE):
            rows = slice(start, start + PLAYERS_AT_ONCE)
            # Responses are R X times the inverse, so tags can be ranked as games are.
            counts = dense_product(players.likes[rows], features)
            scores = FactorScores(counts, inverse, csr_array(counts.shape, dtype=np.float32))
            best = scores.top(np.ones(len(inverse), bool), STRONGEST_TAGS)
            tags[rows], responses[rows] = model.tags[best.games], best.scores
    return ranked(responses > 0, "player_key", tag_key=tags, response=responses)


def _grid(values: NDArray[Any], name: str, **axes: NDArray[Any] | None) -> Columns:
    """A row for each cell. `axes` has the keys of the rows, then those of the columns."""
    keys = np.meshgrid(*(np.asarray(axis, np.int32) for axis in axes.values()), indexing="ij")
    columns = {axis: key.ravel() for axis, key in zip(axes, keys, strict=True)}
    return columns | {name: values.astype(np.float32).ravel()}
