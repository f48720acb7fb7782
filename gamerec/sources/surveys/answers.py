"""Turns a survey's cells into rows of answers and of favourite games."""

import hashlib

import numpy as np
import pyarrow as pa

from gamerec.sources.surveys import labels
from gamerec.sources.surveys.questions import Asked
from gamerec.sources.surveys.scales import Scale
from gamerec.sources.tables import limits
from gamerec.sources.tables.report import Report
from gamerec.titles import normalise
from gamerec.titles.typed import holds_no_game, without_contacts

LEAST_FOR_STRAIGHT_LINE = 3


def answer_values(
    cells: pa.DictionaryArray, scale: Scale, asked: Asked, rows: pa.ChunkedArray, report: Report
) -> np.ndarray:
    answers = [labels.plain_answer(text) for text in cells.dictionary.to_pylist()]
    codes = cells.indices.fill_null(len(answers)).to_numpy()
    for code, answer in enumerate(answers):
        if answer in asked.answers and answer not in scale.points:
            cause = f"{asked.column.question} {answer[:40]!r} is not on its scale"
            report.blanked.add(dict.fromkeys(rows.to_numpy()[codes == code].tolist(), cause))
    values = [scale.value(answer) if answer in scale.points else np.nan for answer in answers]
    return np.asarray(np.take([*values, np.nan], codes), np.float32)


def answer_rows(
    players: pa.Array, questions: list[tuple[str, int, int]], values: np.ndarray
) -> pa.Table:
    question, player = (index.astype(np.int32) for index in np.nonzero(~np.isnan(values)))
    names, lows, highs = ([one[part] for one in questions] for part in range(3))
    return pa.table(
        {
            "player_id": pa.DictionaryArray.from_arrays(player, players),
            "question": pa.DictionaryArray.from_arrays(question, pa.array(names, pa.string())),
            "value": values[question, player],
            "scale_low": np.array(lows, np.int32)[question],
            "scale_high": np.array(highs, np.int32)[question],
        }
    )


def favourite_rows(players: pa.Array, columns: list[list[str | None]]) -> pa.Table:
    pairs = dict.fromkeys(
        (player, " ".join(line.split())[: limits.TITLE_LENGTH])
        for cells in columns
        for player, cell in zip(players.to_pylist(), cells, strict=True)
        for line in without_contacts(cell or "").split("\n")
        if not holds_no_game(line)
    )
    ids, titles = (pa.array([pair[part] for pair in pairs], pa.string()) for part in range(2))
    return pa.table({"player_id": ids, "title": titles})


def wave_digest(values: np.ndarray, titles: list[list[str | None]]) -> str:
    """The same for the same responses, however the file was saved."""
    typed = sorted([normalise(cell or "") for cell in cells] for cells in titles)
    content = values.tobytes() + repr(typed).encode()
    return hashlib.sha256(content).hexdigest()[:8]


def note_straight_liners(values: np.ndarray, report: Report) -> None:
    answered = (~np.isnan(values)).sum(axis=0)
    lowest = np.fmin.reduce(values, axis=0, initial=np.inf)
    highest = np.fmax.reduce(values, axis=0, initial=-np.inf)
    if count := int(((answered >= LEAST_FOR_STRAIGHT_LINE) & (lowest == highest)).sum()):
        report.notes.append(
            f"Respondents who gave every question the same answer, and are left out of "
            f"training: {count:,}."
        )
