"""Ranks games for some players: shortlist, blend, explain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamerec.data import Floats, Ints, Mask, Players
from gamerec.models.blend.blender import Blender
from gamerec.models.blend.explanation import Explainer
from gamerec.models.blend.knowledge import Knowledge
from gamerec.models.blend.shortlist import Shortlister
from gamerec.models.blend.signals import Sums, signals, sums
from gamerec.models.evidence import has_any
from gamerec.ranking.heaps import padded
from gamerec.ranking.kernels import in_blocks
from gamerec.ranking.result import NOTHING, Ranking, Reason

PAIRS = 80_000  # in a block: enough that threads seldom wait for the interpreter
ROW = 64  # places that are blended in one product when reasons are checked
MANY = 1000  # players, for whom it pays to drop the links to games that are not allowed
# Taken from the score of a game that has been out for a while and has found no fan here.
OVERLOOKED = 2


@dataclass(frozen=True)
class BlendScores:
    """Games that someone likes and games that no one does are ranked apart, and then merged."""

    known: Knowledge
    blenders: Mapping[int, Blender]
    candidates: int
    players: Players
    among: Mask  # the games that `dense` scores; the others get −inf

    def top(self, allowed: Mask, k: int) -> Ranking:
        is_liked, shape = self.known.is_liked, (len(self.players), k)
        best = Ranking(
            np.full(shape, NOTHING, np.int32),
            np.full(shape, -np.inf, np.float32),
            np.full(shape, Reason.FILLER, np.int8),
            np.full(shape, NOTHING, np.int32),
        )
        sides = [liked for liked in (True, False) if (allowed & (is_liked == liked)).any()]
        if not sides:
            return best
        scorer = self
        if len(self.players) >= MANY and 0 < (allowed & is_liked).sum() < is_liked.sum() / 2:
            scorer = replace(self, known=replace(self.known, links=self.known.links.to(allowed)))
        for rows, players in _groups(self.players):
            ranking = scorer._top(players, allowed, sides, k)
            for whole, part in zip(vars(best).values(), ranking, strict=True):
                whole[rows, : part.shape[1]] = part
        return best

    def dense(self, rows: slice) -> Floats:
        some, is_liked = self.players.take(rows), self.known.is_liked
        whole = np.full((len(some), len(is_liked)), -np.inf, np.float32)
        for group, players in _groups(some):
            for liked in (True, False):
                if not (allowed := self.among & (is_liked == liked)).any():
                    continue
                shortlister = Shortlister(self.known, players, liked=liked)
                games = shortlister(allowed, self.candidates)
                scores, _ = self._rate(players, games, liked=liked)
                # Every other game goes below the shortlist, in the order of the first stage.
                rough = shortlister.main.dense(slice(None))
                is_listed = games != NOTHING
                floor = scores.min(axis=1, where=is_listed, initial=0, keepdims=True) - 1
                rough += floor - rough.max(axis=1, keepdims=True)
                rough[np.nonzero(is_listed)[0], games[is_listed]] = scores[is_listed]
                whole[group] = np.where(allowed, rough, whole[group])
        return whole

    def _top(
        self, players: Players, allowed: Mask, sides: list[bool], k: int
    ) -> list[NDArray[Any]]:
        known, depth = self.known, max(self.candidates // len(sides), k)
        shortlists = [
            Shortlister(known, players, liked=liked)(allowed & (known.is_liked == liked), depth)
            for liked in sides
        ]
        explainers = [Explainer(known, liked=liked) for liked in sides]

        def rank(start: int, stop: int) -> list[NDArray[Any]]:
            some = players.take(slice(start, stop))
            # In the order of their rows, which then breaks ties.
            games = [np.sort(shortlist[start:stop]) for shortlist in shortlists]
            rated = [
                self._rate(some, g, liked=liked) for g, liked in zip(games, sides, strict=True)
            ]
            # Reasons are costly, so none is sought for a game that the other side has beaten.
            bar = np.sort(np.hstack([scores for scores, _ in rated]))[:, -k:][:, :1]
            parts = []
            for explainer, own, (scores, found) in zip(explainers, games, rated, strict=True):
                if count := min((scores >= bar).sum(axis=1).max(), k):
                    parts.append(self._explained(explainer, some, own, scores, found, count))
            merged = [np.hstack(values) for values in zip(*parts, strict=True)]
            best = np.argsort(-merged[1], axis=1, kind="stable")[:, :k]
            return [np.take_along_axis(values, best, axis=1) for values in merged]

        blocks = in_blocks(rank, len(players), PAIRS // (depth * len(sides)) + 1)
        return [np.vstack(part) for part in zip(*blocks, strict=True)]

    def _explained(
        self, explain: Explainer, players: Players, games: Ints, scores: Floats, found: Sums, k: int
    ) -> tuple[Ints, Floats, NDArray[np.int8], Ints]:
        best = np.argsort(-scores, axis=1, kind="stable")[:, :k]
        cells, shape = best + np.arange(len(best))[:, None] * games.shape[1], games.shape
        found = {name: x.take(cells) if x.shape == shape else x for name, x in found.items()}
        games, scores = games.take(cells), scores.take(cells)
        listed = games.clip(0)

        def loss(part: Sums, where: Mask) -> Floats:
            falls, places = np.zeros(scores.shape, np.float32), np.flatnonzero(where)
            if not len(places):
                return falls
            # The places are dealt into full rows, whoever they belong to.
            places = np.resize(places, (padded(len(places), ROW) // ROW, ROW))
            owners = places // scores.shape[1]
            rest = {
                name: x.take(places if x.shape == scores.shape else owners)
                for name, x in found.items()
            }
            for name, values in part.items():
                rest[name] -= values.take(places)
            without = self._blend(rest, listed.take(places), liked=explain.liked)
            falls.put(places, scores.take(places) - without)
            return falls

        reasons, subjects = explain(players, listed, found, loss)
        reasons[games == NOTHING] = Reason.FILLER
        return games, scores, reasons, subjects

    def _rate(self, players: Players, games: Ints, *, liked: bool) -> tuple[Floats, Sums]:
        found = sums(self.known, players, games, liked=liked)
        scores = self._blend(found, games.clip(0), liked=liked)
        scores[games == NOTHING] = -np.inf
        return scores, found

    def _blend(self, found: Sums, games: Ints, *, liked: bool) -> Floats:
        def by(setting: int, rows: NDArray[np.intp] | slice) -> Floats:
            blender = self.blenders[setting + (not liked)]
            some = {name: values[rows] for name, values in found.items()}
            return blender(signals(self.known, some, games[rows], blender.names))

        scores = by(1 if "library" in found else 3, slice(None))
        # Without their only like, a player is a new one.
        if "library" in found and (is_new := found["library"] == 0).any():
            rows = np.flatnonzero(is_new.any(axis=1))
            scores[rows] = np.where(is_new[rows], by(3, rows), scores[rows])
        if not liked:
            scores -= np.float32(OVERLOOKED) * ~self.known.is_fresh[games]
        return scores


def _groups(players: Players) -> Iterator[tuple[Ints, Players]]:
    """Players by whether they have likes and answers, so that no group pays for what it lacks."""
    kinds = 2 * has_any(players.likes) + has_any(players.answers)
    for kind in np.unique(kinds):
        rows = np.flatnonzero(kinds == kind).astype(np.int32)
        yield rows, players if len(rows) == len(players) else players.take(rows)
