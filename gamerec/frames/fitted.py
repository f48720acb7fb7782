"""A fitted model that is asked, and answers, in the user's own ids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gamerec.data import Ints, Players
from gamerec.errors import UserError
from gamerec.frames.answers import read_answers
from gamerec.frames.arguments import OneOrMore, checked_length, several
from gamerec.frames.columns import Frame
from gamerec.frames.data import Data
from gamerec.models.base import Trial
from gamerec.recommender import SHELF_SETTINGS, Places, Recommender
from gamerec.strangers import stranger

BLOCK_PLAYERS = 25_000


class Fitted:
    """What `gamerec.fit` returns. It can be pickled, and holds the data that it learned from."""

    def __init__(self, data: Data, recommender: Recommender, trials: Sequence[Trial]) -> None:
        self.data, self._recommender, self._trials = data, recommender, trials

    def __repr__(self) -> str:
        return f"<Fitted: {self._recommender.model.name} on {self.data!r}>"

    @property
    def settings(self) -> dict[str, Any]:
        """The model's settings, tuned ones included. Pass them to `fit` to skip tuning."""
        return dict(self._recommender.model.config.model_dump())

    @property
    def trials(self) -> pd.DataFrame:
        """A row for each point that tuning tried, with its nDCG@20 inside the training data."""
        return pd.DataFrame([trial.values | {"ndcg@20": trial.score} for trial in self._trials])

    def recommend(
        self,
        players: OneOrMore | None = None,
        n: int = 20,
        shelf: str = "top_picks",
    ) -> pd.DataFrame:
        """The best `n` games that each player does not have.

        Args:
            players: An id, or several. The default is everyone.
            n: The length of a list, up to 200.
            shelf: "top_picks", or "new_games" for games that are recent or that no one likes yet.

        Returns:
            `player_id`, `rank`, `game_id`, `game_name`, `score`, `model` and `reason`.
        """
        stage, recommender = self.data.latest, self._for_shelf(shelf, n)
        rows = self._player_rows(players)
        blocks = []
        for start in range(0, max(len(rows), 1), BLOCK_PLAYERS):
            some = rows[start : start + BLOCK_PLAYERS]
            blocks.append(recommender.recommend(stage.dataset.players.take(some)))
            blocks[-1]["player"] = some[blocks[-1]["player"]]
        places = np.concatenate(blocks)
        lists = self._as_frame(places)
        lists.insert(0, "player_id", stage.player_ids.array.take(places["player"]))
        return lists

    def recommend_for(
        self,
        liked: OneOrMore = (),
        answers: Mapping[str, float] | None = None,
        n: int = 20,
        shelf: str = "top_picks",
    ) -> pd.DataFrame:
        """As `recommend`, for someone who is not in the data.

        Args:
            liked: Titles or ids of games that they like. A title need not be exact.
            answers: Their answers by question, on the data's `answer_scale`.
        """
        return self._as_frame(self._for_shelf(shelf, n).recommend(self._stranger(liked, answers)))

    def _player_rows(self, players: OneOrMore | None) -> Ints:
        known = self.data.latest.player_ids.index
        if players is None:
            return np.arange(len(known), dtype=np.int32)
        asked = Frame(pd.DataFrame({"player_id": several(players)}), "players").ids("player_id")
        rows = known.get_indexer(asked.given.index)
        if (rows < 0).any():
            raise UserError(
                f"There is no player {asked.given.index[int(rows.argmin())]!r}:"
                " check the id, or use `recommend_for` for someone new."
            )
        return rows.astype(np.int32)

    def _stranger(self, liked: OneOrMore, answers: Mapping[str, float] | None) -> Players:
        data = self.data
        given = {} if answers is None else {str(name): each for name, each in answers.items()}
        if unknown := [question for question in given if question not in data.questions]:
            raise UserError(f"There is no question {unknown[0]!r}: see `data.questions`.")
        survey = Frame(pd.DataFrame([given], columns=data.questions), "answers")
        values = read_answers(survey, data.questions, data.answer_scale)[0]
        games = [data.find_game(game) for game in several(liked)]
        return stranger(games, len(data.latest.game_ids), values)

    def _for_shelf(self, shelf: str, size: int) -> Recommender:
        """The other shelf is emptied, so that it costs nothing."""
        if shelf not in SHELF_SETTINGS:
            raise UserError(f"There is no shelf `{shelf}`: use {' or '.join(SHELF_SETTINGS)}.")
        shelves = self._recommender.shelves
        games = {name: stock & (name == shelf) for name, stock in shelves.games.items()}
        controls = shelves.controls.model_copy(update={"size": checked_length(size)})
        return replace(self._recommender, shelves=replace(shelves, games=games, controls=controls))

    def _as_frame(self, places: Places) -> pd.DataFrame:
        games = places["game"]
        return pd.DataFrame(
            {
                "rank": places["rank"].astype(np.int64),
                "game_id": self.data.latest.game_ids.array.take(games),
                "game_name": self.data.game_names.take(games),
                "score": places["score"],
                "model": pd.Index(list(self._recommender.models)).take(places["model"]),
                "reason": self._sentences(places),
            }
        )

    def _sentences(self, places: Places) -> "pd.Index[str]":
        """Each distinct reason is put into words once."""
        codes, pairs = pd.factorize((places["subject"].astype(np.int64) << 8) + places["reason"])
        examples = np.empty(len(pairs), np.intp)
        examples[codes] = np.arange(len(codes))
        return pd.Index(self._recommender.reasons(places[examples]), dtype=str).take(codes)
