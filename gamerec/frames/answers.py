"""Reads a frame of survey answers."""

import numpy as np
from scipy.sparse import csr_array

from gamerec.data import Doubles, Ints
from gamerec.errors import UserError
from gamerec.frames.columns import Frame


def read_answers(survey: Frame, questions: list[str], scale: tuple[float, float]) -> Doubles:
    """Respondents × questions, from −2 to 2, and NaN where there is no answer."""
    low, high = scale
    if not low < high:
        raise UserError(f"`answer_scale` is {scale}: give the lowest answer, then the highest.")
    remedy = f"use numbers from {low} to {high}, set `answer_scale`, or drop the column"
    values = np.empty((len(survey), len(questions)))
    for column, question in enumerate(questions):
        values[:, column] = survey.numbers(question, low, high, remedy)
    return (values - low) / (high - low) * 4 - 2


def without_straight_liners(answers: Doubles) -> Doubles:
    """As in the paper, one answer to all of three or more questions counts as none."""
    highest = np.fmax.reduce(answers, axis=1, initial=-np.inf)
    is_straight = (answers == highest[:, None]).sum(axis=1) == np.isfinite(answers).sum(axis=1)
    is_straight &= np.isfinite(answers).sum(axis=1) >= 3
    return np.where(is_straight[:, None], np.nan, answers)


def answer_matrix(answers: Doubles, rows: Ints, player_count: int) -> csr_array:
    """Puts each respondent in their row among the players. A neutral answer is a stored zero."""
    who, what = np.nonzero(np.isfinite(answers))
    cells = (rows[who].astype(np.int32), what.astype(np.int32))
    shape = (player_count, answers.shape[1])
    return csr_array((answers[who, what].astype(np.float32), cells), shape=shape)
