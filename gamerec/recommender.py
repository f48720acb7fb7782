"""Gives every player both shelves, from one model or the simpler ones that fill in for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gamerec.controls import Controls
from gamerec.data import Dataset, Ints, Mask, Players
from gamerec.errors import UserError
from gamerec.models.base import Model, Scores
from gamerec.models.registry import model_class
from gamerec.ranking.result import NOTHING, Reason
from gamerec.reasons import WORDINGS
from gamerec.shelves import Shelves

# The paper's settings that each shelf serves: for known players, then for new ones.
SHELF_SETTINGS = {"top_picks": {1, 3}, "new_games": {2, 4}}
LAST_RESORT = "popularity"
STAND_INS = {"top_picks": (), "new_games": ("tags", "tags-x-questions")}

PLACE = np.dtype(
    [
        ("player", np.int32),
        ("shelf", np.int8),  # a position in SHELF_SETTINGS
        ("rank", np.int16),
        ("game", np.int32),
        ("score", np.float32),
        ("model", np.int8),  # a position in Recommender.models
        ("reason", np.int8),
        ("subject", np.int32),
    ]
)
Places = NDArray[np.void]


@dataclass(frozen=True)
class Recommender:
    shelves: Shelves
    models: dict[str, Model[Any]]  # the chosen one first
    turns: dict[str, list[str]]  # for each shelf, the models in the order that they are asked
    names: dict[str, list[str]]  # of all that a reason can name, by kind

    @classmethod
    def train(
        cls,
        data: Dataset,
        name: str,
        fit: Callable[[str], Model[Any]],
        controls: Controls,
        permitted: Mask | None = None,
    ) -> Self:
        """`fit` gives a fitted model by name. A stand-in is fitted only if someone needs it."""
        if lacking := model_class(name).lacks(data):
            raise UserError(f"The model `{name}` needs {lacking}: add them, or pick another.")
        shelves = Shelves.stock(data, controls, permitted)
        models = {name: fit(name)}
        turns: dict[str, list[str]] = {}
        for shelf, settings in SHELF_SETTINGS.items():
            turns[shelf] = []
            is_served = np.zeros(len(data.players), bool)
            for candidate in dict.fromkeys((name, *STAND_INS[shelf])):
                kind = model_class(candidate)
                is_needed = not is_served.all() and shelves.games[shelf].any()
                if not kind.settings & settings or not (candidate in models or is_needed):
                    continue
                if candidate == name or not kind.lacks(data):
                    models[candidate] = models.get(candidate) or fit(candidate)
                    is_served |= models[candidate].can_score(data.players)
                    turns[shelf].append(candidate)
        models[LAST_RESORT] = models.get(LAST_RESORT) or fit(LAST_RESORT)
        names = {kind: features.labels for kind, features in data.games.features.items()}
        names |= {"game": data.games.names, "question": data.questions}
        return cls(shelves, models, turns, names)

    @property
    def model(self) -> Model[Any]:
        """The chosen model."""
        return next(iter(self.models.values()))

    def recommend(self, players: Players) -> Places:
        """One record for each place, by player, shelf and rank."""
        places = np.zeros((len(players), len(SHELF_SETTINGS), self.shelves.controls.size), PLACE)
        places["game"] = NOTHING
        scored: dict[tuple[str, bytes], tuple[Players, Scores]] = {}
        for number, shelf in enumerate(SHELF_SETTINGS):
            for name, rows in self._share_out(shelf, players):
                places["model"][rows, number] = list(self.models).index(name)
                depth = self.shelves.depth
                while len(rows):
                    # Both shelves mostly ask one model about the same players.
                    if (key := (name, rows.tobytes())) not in scored:
                        some = players if len(rows) == len(players) else players.take(rows)
                        scored[key] = some, self.models[name].score(some)
                    filled, is_short = self.shelves.fill(shelf, *scored[key], depth)
                    places["game"][rows, number] = filled.games
                    places["score"][rows, number] = filled.scores
                    places["reason"][rows, number] = filled.reasons
                    places["subject"][rows, number] = filled.subjects
                    rows, depth = rows[is_short], depth * 4
        places["player"], places["shelf"], places["rank"] = np.indices(places.shape, sparse=True)
        places["rank"] += 1
        return places.ravel().compress(places["game"].ravel() != NOTHING)

    def reasons(self, places: Places) -> list[str]:
        """Each place's reason in words."""
        wordings = (WORDINGS[Reason(reason)] for reason in places["reason"])
        return [
            prefix + (self.names[kind][subject] if kind else "") + suffix
            for (prefix, suffix, kind), subject in zip(wordings, places["subject"], strict=True)
        ]

    def last_resort(self) -> Self:
        """The same shelves, filled by popularity alone."""
        return replace(self, turns={shelf: [] for shelf in SHELF_SETTINGS})

    def _share_out(self, shelf: str, players: Players) -> Iterator[tuple[str, Ints]]:
        """Each player goes to the first model that can score them."""
        if not self.shelves.games[shelf].any():
            return
        is_left = np.ones(len(players), bool)
        for name in self.turns[shelf]:
            is_taken = is_left & self.models[name].can_score(players)
            is_left &= ~is_taken
            yield name, np.flatnonzero(is_taken).astype(np.int32)
        yield LAST_RESORT, np.flatnonzero(is_left).astype(np.int32)
