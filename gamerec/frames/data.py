"""A user's frames, as they stood on any day."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from hashlib import md5
from typing import Any

import numpy as np
import pandas as pd

from gamerec.data import Dataset, Doubles, Ints
from gamerec.errors import UserError
from gamerec.frames.answers import answer_matrix, read_answers, without_straight_liners
from gamerec.frames.catalogue import read_catalogue
from gamerec.frames.columns import EPOCH, Frame, Ids
from gamerec.frames.holdings import Holdings, fold, is_like
from gamerec.sources.tables.ids import GAME_SPELLINGS
from gamerec.sources.tables.spellings import GAMES, INTERACTIONS, NO_UNIT
from gamerec.titles import TitleMatcher


@dataclass(frozen=True)
class Stage:
    """The data on one day. The ids are in the dataset's order, and indexed by their text."""

    dataset: Dataset
    player_ids: "pd.Series[Any]"
    game_ids: "pd.Series[Any]"
    holdings: Holdings


class Data:
    """Your data, checked and ready for `fit` and `evaluate`.

    Args:
        interactions: `player_id` and `game_id` (or `appid`); optional `hours` (or `minutes`),
            `date` and `liked`.
        games: `game_id` (or `appid`); optional `name`, `type`, `release_date`, `description`,
            and the lists `tags`, `genres`, `categories`, `developers`, `publishers`.
        answers: `player_id`, and a column of numbers for each question.
        answer_scale: The lowest and the highest answer.
        today: Later rows are ignored, and ages count back from it. The default is today.

    Raises:
        UserError: A frame lacks a column, or has a value that makes no sense.
    """

    def __init__(
        self,
        interactions: pd.DataFrame,
        games: pd.DataFrame | None = None,
        answers: pd.DataFrame | None = None,
        *,
        answer_scale: tuple[float, float] = (1, 5),
        today: date | str | None = None,
    ) -> None:
        rows = Frame(interactions, "interactions", {**INTERACTIONS, **NO_UNIT})
        self._row_players, self._row_games = rows.ids("player_id"), rows.ids("game_id", "appid")
        self._days = np.nan_to_num(rows.days("date"), nan=-np.inf)
        self._hours = _hours(rows)
        self._liked = rows.flags("liked")

        games = pd.DataFrame(columns=["game_id"]) if games is None else games
        # A bare `id` is as likely a row number.
        self._games = Frame(games, "games", {**GAMES, "game_id": GAME_SPELLINGS})
        self._games.frame = games.copy()  # it is read again for each cut-off
        self._listed_games = self._games.ids("game_id", "appid", unique=True)
        listed, played = self._listed_games.given.index, self._row_games.given.index
        if len(listed) and len(played) and not played.isin(listed).any():
            raise UserError(
                f"No game of `interactions` (such as {played[0]!r}) is in `games`"
                f" (such as {listed[0]!r}): give both the same kind of id."
            )

        answers = pd.DataFrame(columns=["player_id"]) if answers is None else answers
        survey = Frame(Frame(answers, "answers").frame.rename(columns=str), "answers")
        self._respondents = survey.ids("player_id", unique=True)
        self.questions = sorted(survey.frame.columns.drop([survey["player_id"].name]))
        self.answer_scale = answer_scale
        self._answers = without_straight_liners(read_answers(survey, self.questions, answer_scale))

        self.today = _as_date(today)
        self.latest = self.as_of(self.today)

    def __repr__(self) -> str:
        data = self.latest.dataset
        return (
            f"<Data: {len(data.players):,} players, {len(data.games):,} games,"
            f" {data.players.likes.nnz:,} likes, {len(data.questions):,} questions>"
        )

    @property
    def dated_days(self) -> tuple[date, date] | None:
        """The first and last day that has a row."""
        days = self._days[np.isfinite(self._days) & (self._days <= (self.today - EPOCH).days)]
        if not len(days):
            return None
        first, last = (
            date.fromordinal(EPOCH.toordinal() + int(pick(days))) for pick in (np.min, np.max)
        )
        return first, last

    def find_game(self, game: Hashable) -> int:
        """The row of the game with this id, or else with this title."""
        row = int(self.latest.game_ids.index.get_indexer(pd.Index([str(game)]))[0])
        return row if row >= 0 else self._titles.find(str(game))

    @cached_property
    def game_names(self) -> "pd.Index[str]":
        return pd.Index(self.latest.dataset.games.names, dtype=str)

    @cached_property
    def _titles(self) -> TitleMatcher:
        data = self.latest.dataset
        # Among games of one name, the one that is meant is the one that people play.
        fame = np.nan_to_num(data.games.review_count) + data.players.like_counts
        return TitleMatcher(data.games.names, data.games.is_game, fame)

    def as_of(self, day: date) -> Stage:
        """What was known on `day`. Games and answers are undated, so they count for any day."""
        number = (day - EPOCH).days
        known = self._days <= number
        row_players, row_games = (
            Ids(ids.codes[known], ids.given) for ids in (self._row_players, self._row_games)
        )
        # The warehouse's orders, so that both give the same results.
        player_ids = _distinct(row_players, self._respondents).sort_index()
        game_ids = _distinct(row_games, self._listed_games)
        digests = [md5(text.encode(), usedforsecurity=False).hexdigest() for text in game_ids.index]
        game_ids = game_ids.iloc[np.argsort(digests)]

        games = _places(row_games, game_ids)
        days, hours, liked = self._days[known], self._hours[known], self._liked[known]
        holdings = fold(_places(row_players, player_ids), games, days, hours, liked)
        plays = is_like(hours, liked)
        rows = self._listed_games.given.index.get_indexer(game_ids.index).astype(np.int32)
        catalogue = read_catalogue(
            self._games,
            rows,
            list(game_ids.index),
            (games[plays], days[plays]),
            number,
            is_latest=day == self.today,
        )
        respondents = _places(self._respondents, player_ids)
        answers = answer_matrix(self._answers, respondents, len(player_ids))
        players = holdings.as_players(answers, len(game_ids), number)
        return Stage(Dataset(players, catalogue, self.questions), player_ids, game_ids, holdings)


def _hours(rows: Frame) -> Doubles:
    remedy = "use a number from 0 up, or a blank"
    if rows.find("hours"):
        return rows.numbers("hours", 0, np.inf, remedy)
    if not rows.find("minutes") and (name := rows.find("playtime")):
        raise UserError(f"In `interactions`, {name!r} has no unit: rename it `hours` or `minutes`.")
    return rows.numbers("minutes", 0, np.inf, remedy) / 60


def _distinct(*columns: Ids) -> "pd.Series[Any]":
    """The ids in use. One that is given in two forms, 620 and "620", keeps the first."""
    used = [ids.given[np.bincount(ids.codes, minlength=len(ids.given)) > 0] for ids in columns]
    every = pd.concat([part for part in used if len(part)] or used)
    return pd.Series(every[~every.index.duplicated()])


def _places(column: Ids, ids: "pd.Series[Any]") -> Ints:
    return ids.index.get_indexer(column.given.index).astype(np.int32)[column.codes]


def _as_date(day: date | str | None) -> date:
    try:
        return date.today() if day is None else date.fromisoformat(str(day)[:10])
    except ValueError:
        raise UserError(f"`today` is {day!r}: give a date, or text such as 2024-03-31.") from None
