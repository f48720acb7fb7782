"""What every model offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from gamerec.data import Dataset, Floats, Mask, Players
from gamerec.models.evidence import has_any
from gamerec.options import Options
from gamerec.ranking.result import Ranking

ConfigT = TypeVar("ConfigT", bound=Options)


class Scores(Protocol):
    """Some players' scores for every game, in a form that is never players × games."""

    def top(self, allowed: Mask, k: int) -> Ranking:
        """Each player's best `k` of the `allowed` games, leaving out those they have seen."""

    def dense(self, rows: slice) -> Floats:
        """Every score of a block of the players, for whole-ranking metrics."""


@dataclass(frozen=True)
class Trial:
    """One point that tuning tried, and its nDCG@20 on a split inside the training data."""

    values: dict[str, float | str]
    score: float


@dataclass(frozen=True)
class Tuning(Generic[ConfigT]):
    """A config with nothing left open. It is stored as JSON, so it names no row numbers."""

    config: ConfigT
    trials: list[Trial] = field(default_factory=list)


@dataclass(frozen=True)
class Axis:
    """The values that tuning may give a setting which the config leaves as None."""

    values: Sequence[float]
    usual: float  # where a search starts, and the value if there is too little data for one
    growth: float = 0  # the best value grows as players ** growth, so a sample's is scaled up


Grid = Mapping[str, Axis]


class Model(ABC, Generic[ConfigT]):
    """A recommender.

    A fitted model keeps nothing about any one player: it scores from the evidence that it is
    handed. So one code path serves the night, a shard on another machine and a stranger.
    """

    name: ClassVar[str]
    Config: type[ConfigT]
    # Which of the paper's four settings it can score: 1 known players and games, 2 new games,
    # 3 new players, 4 both new.
    settings: ClassVar[frozenset[int]]
    grid: ClassVar[Grid] = {}
    # Where a trial costs a whole fit, tuning climbs the grid and does not try all of it.
    costly: ClassVar[bool] = False

    def __init__(self, config: ConfigT) -> None:
        self.config = config

    @classmethod
    def lacks(cls, data: Dataset) -> str | None:
        """What the model needs and `data` does not have, such as "survey answers"."""
        return None

    @classmethod
    def tune(cls, data: Dataset, config: ConfigT, previous: ConfigT | None) -> Tuning[ConfigT]:
        """Fills in what `config` leaves open. `previous` is the stale winner, if there is one."""
        from gamerec.models.tuning import search  # which imports this module

        return search(cls, data, config, previous)

    @classmethod
    def learns_from(cls, players: Players) -> Mask:
        """The players who matter to `fit`, from whom tuning draws its sample."""
        return has_any(players.likes)

    @classmethod
    def path(cls, data: Dataset, config: ConfigT) -> Callable[[ConfigT], Self]:
        """Fits `data` at any point of the grid that `config` leaves open, sharing what it can."""
        return lambda point: cls(point).fit(data)

    def tuned(self, name: str) -> float:
        """A setting of the grid: as configured or tuned, or else its usual value."""
        value: float | None = getattr(self.config, name)
        return self.grid[name].usual if value is None else value

    @abstractmethod
    def fit(self, data: Dataset) -> Self:
        """Learns from `data`."""

    @abstractmethod
    def can_score(self, players: Players) -> Mask:
        """Which players have the evidence that this model scores from."""

    @abstractmethod
    def score(self, players: Players) -> Scores:
        """Scores `players`, who need not be the ones it learned from."""

    def score_among(self, players: Players, games: Mask) -> Scores:
        """As `score`, for a caller that will read `dense` only for these games."""
        return self.score(players)


class PathModel(Model[ConfigT]):
    """A model whose costly work, such as a decomposition, serves every point of its grid."""

    @abstractmethod
    def prepare(self, data: Dataset) -> Callable[[Self], None]:
        """Does that work, and returns what finishes a copy of this model for its own config."""

    def fit(self, data: Dataset) -> Self:
        self.config = self.config.model_copy(update={name: self.tuned(name) for name in self.grid})
        self.prepare(data)(self)
        return self

    @classmethod
    def path(cls, data: Dataset, config: ConfigT) -> Callable[[ConfigT], Self]:
        shared = cls(config)
        solve = shared.prepare(data)

        def fit(point: ConfigT) -> Any:
            model = copy(shared)
            model.config = point
            solve(model)
            return model

        return fit
