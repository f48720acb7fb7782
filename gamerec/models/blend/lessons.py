"""Shortlists with known outcomes, for the blenders to learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from gamerec.cells import has_cells
from gamerec.data import Dataset, Floats, Ints
from gamerec.evaluation.splits import Task
from gamerec.models.blend.affinity import Affinity
from gamerec.models.blend.config import BlendConfig
from gamerec.models.blend.content import Content
from gamerec.models.blend.knowledge import Knowledge, co_play
from gamerec.models.blend.links import Links
from gamerec.models.blend.priors import PRIORS
from gamerec.models.blend.rehearsals import Rehearsals, of_cold_starts, of_known_games
from gamerec.models.blend.shortlist import Shortlister
from gamerec.models.blend.signals import signals, sums
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.result import NOTHING


@dataclass(frozen=True)
class Lesson:
    signals: Floats  # players × the setting's PRIORS × candidates
    games: Ints  # players × candidates
    hits: Floats  # the same, 1 where the game was liked
    targets: csr_array  # players × games: all that they liked, shortlisted or not
    is_dated: bool  # the targets came after a cut-off


def lessons(data: Dataset, config: BlendConfig, depth: int) -> Iterator[tuple[int, Lesson]]:
    """Each setting that `config` leaves open, with the players of one split after another."""
    content = Content.of(data.games)
    # A wishlist holds only what has not been liked, so it would teach that wishes never come true.
    no_wishes = csr_array(data.players.likes.shape, dtype=np.float32)
    data = replace(data, players=replace(data.players, wished=no_wishes))
    found: dict[int, list[Lesson]] = {s: [] for s in PRIORS if s not in config.blenders}

    def rehearse(rehearsals: Rehearsals) -> None:
        settings = [setting for setting in rehearsals.settings if setting in found]

        def one(turn: int, _: int) -> dict[int, Lesson]:
            split = rehearsals.splits[turn]
            if not (tasks := [split.tasks[s] for s in settings if split.tasks[s]]):
                return {}
            known = _knowledge(split.train, content, config, tasks)
            return {task.setting: _lesson(known, task, depth, rehearsals) for task in tasks}

        for taught in in_blocks(one, len(rehearsals.splits), 1):
            for setting, lesson in taught.items():
                found[setting].append(lesson)

    first = of_known_games(data)
    rehearse(first)
    if found.get(1):
        yield 1, _joined(found[1])  # the largest, so it is let go before the others are made
    # The cut-offs have taught setting 3 all that there is, unless there are answers.
    is_taught = first.is_dated and not data.players.answers.nnz
    rehearse(of_cold_starts(data, (2, 4) if is_taught else (2, 3, 4)))
    yield from ((setting, _joined(parts)) for setting, parts in found.items() if parts)


def _knowledge(
    train: Dataset, content: Content, config: BlendConfig, tasks: list[Task]
) -> Knowledge:
    """As much as the `tasks` need."""
    games = len(train.games)
    links, affinity = Links.none(games), Affinity.none(games)
    if any(task.setting == 1 for task in tasks):
        _, links, affinity = co_play(train, content, config)
    elif any(task.setting == 2 for task in tasks):
        affinity = Affinity.of(train.players, content)
    forecast = (2, 3, 4) if train.players.answers.nnz else (2, 4)
    needed = np.zeros(games, bool)
    for task in tasks:
        needed |= task.allowed & (task.setting in forecast)
    return Knowledge.of(train, content, links, affinity, needed)


def _joined(parts: list[Lesson]) -> Lesson:
    """Empties `parts` as it goes, so that their signals are never held twice."""
    games = np.concatenate([part.games for part in parts])
    hits = np.concatenate([part.hits for part in parts])
    targets = vstack([part.targets for part in parts], format="csr")
    is_dated = parts[0].is_dated
    values, stop = np.empty((len(games), *parts[0].signals.shape[1:]), np.float32), len(games)
    while parts:
        last = parts.pop().signals
        values[stop - len(last) : stop], stop = last, stop - len(last)
    return Lesson(values, games, hits, targets, is_dated)


def _lesson(known: Knowledge, task: Task, depth: int, rehearsals: Rehearsals) -> Lesson:
    liked = task.setting in (1, 3)
    games = Shortlister(known, task.players, liked=liked)(task.allowed, depth)
    games = np.pad(games, ((0, 0), (0, depth - games.shape[1])), constant_values=NOTHING)
    rows = np.arange(len(task), dtype=np.int32).repeat(depth)
    hits = has_cells(task.targets, rows, games.clip(0).ravel()).reshape(games.shape)
    hits &= games != NOTHING
    # Every order is as bad for a player whose shortlist has no hit.
    taught = np.flatnonzero(hits.any(axis=1)).astype(np.int32)
    task, games, hits = task.take(taught), games[taught], hits[taught]
    found = sums(known, task.players, games, liked=liked)
    values = signals(known, found, games.clip(0), list(PRIORS[task.setting]))
    return Lesson(values, games, hits.astype(np.float32), task.targets, rehearsals.is_dated)
