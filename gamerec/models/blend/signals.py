"""The signals for pairs of a player and a game.

They are made in two steps. `sums` is linear in the player's evidence, so what one like or answer
added can be subtracted again: that is how a reason is checked. `signals` then scales the sums.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gamerec.cells import has_cells, row_of_each
from gamerec.data import Floats, Ints, Players
from gamerec.models.blend.affinity import RESEMBLANCE
from gamerec.models.blend.content import KINDS
from gamerec.models.blend.guesses import DAMPING, RECENT_DAYS
from gamerec.models.blend.knowledge import Knowledge
from gamerec.models.blend.matching import linked, shared_labels
from gamerec.models.blend.trends import decayed
from gamerec.models.evidence import known_hours

Sums = dict[str, Floats]  # players × games, or players × 1. One that is absent is zero.

LINK_UNIT = 0.02


def sums(known: Knowledge, players: Players, games: Ints, *, liked: bool) -> Sums:
    """`liked` says whether someone likes these games. The sums of NOTHING mean nothing."""
    likes, owners = players.likes, row_of_each(players.likes)
    listed = games.clip(0)
    found: Sums = {}

    def totals(values: Floats) -> Floats:
        return np.bincount(owners, values, len(players)).astype(np.float32)[:, None]

    def products(by_game: Floats, *by_player: Floats) -> Floats:
        return np.moveaxis(by_game.take(listed, axis=0) @ np.stack(by_player, axis=2), 2, 0)

    played = np.log((1 + known_hours(players)) / 2)
    if likes.nnz:
        found["library"] = totals(likes.data)
        found["hours"] = totals(played)
        found["activity"] = totals(decayed(players.like_age - known.clock, RECENT_DAYS))
        found["mainstream"] = totals(known.by_game["popularity"][likes.indices])
        content, style = known.content, known.style
        alike = shared_labels(likes, content.labels, content.kinds, listed)
        found |= dict(zip(KINDS, alike, strict=True))
        own = likes @ style.places
        found["style"], found["loyal_style"] = products(style.places, own, own * style.loyalty)
        [found["affinity"]] = products(known.affinity.vectors, likes @ known.affinity.vectors)
        if liked:
            links = known.links
            by_ease = linked(likes, links.ease, games, [likes.data, played])
            found["links"], found["played_links"] = by_ease
            cubes = [likes.data, links.fans[likes.indices] ** 3]
            shared, sure, implied = linked(likes, links.shared, games, [likes.data], cubes)
            found["shared_fans"], found["sure_step"] = shared, sure
            found["sure_step_back"] = implied / links.fans[listed] ** 3
        else:
            taste = likes @ known.forecast.liked_factors
            [found["taste"]] = products(known.forecast.factors, taste)
    others = {"unplayed": players.unplayed, "disliked": players.disliked, "wished": players.wished}
    for name, matrix in others.items():
        if liked and matrix.nnz:
            [found[f"{name}_links"]] = linked(matrix, known.links.ease, games, [matrix.data])
    if players.answers.nnz:
        leanings = known.survey.leanings(players.answers)
        [found["answers"]] = products(known.survey.lifts, leanings)
        [found["expected_answers"]] = products(known.forecast.lifts, leanings)
    if players.wished.nnz:
        rows = np.arange(len(games), dtype=np.int32).repeat(games.shape[1])
        is_wished = has_cells(players.wished, rows, listed.ravel())
        found["wished"] = is_wished.reshape(games.shape).astype(np.float32)
    return found


def signals(known: Knowledge, found: Sums, games: Ints, names: Sequence[str]) -> Floats:
    """Players × `names` × games."""
    zero, rows = np.zeros((len(games), 1), np.float32), games.astype(np.intp)
    library = np.maximum(found.get("library", zero), 1)

    def total(name: str) -> Floats:
        return found.get(name, zero)

    def signal(name: str) -> Any:
        if name in known.by_game:
            return known.by_game[name].take(rows)
        if name in KINDS:
            return np.log1p(np.maximum(total(name), 0) * (10 / library))
        match name:
            case "library":
                return np.log(library)
            case "hours" | "activity" | "mainstream":
                return total(name) / library
            case "links" | "played_links" | "unplayed_links" | "disliked_links" | "wished_links":
                return np.arcsinh(total(name) / LINK_UNIT)
            case "mean_links":
                return np.arcsinh(total("links") * (10 / LINK_UNIT / library))
            case "shared_fans":
                return np.log1p(np.maximum(total(name), 0) * (50 / library))
            case "sure_step" | "sure_step_back":
                return np.arcsinh(total(name) * 100)
            case "any_series" | "any_developers":
                return total(name.removeprefix("any_")).clip(0, 1)
            case "style" | "loyal_style":
                return np.arcsinh(total(name) * (3 / np.sqrt(library)))
            case "affinity":
                return known.affinity(total(name), library, total("activity"), rows)
            case "resemblance":
                alike = sum(worth * total(kind) for kind, worth in RESEMBLANCE.items())
                return alike * library**-DAMPING
            case "taste":
                return 2 * np.log(np.maximum(total(name), 0) / library + 0.1)
            case "popularity_gap":
                usual = total("mainstream") / library
                return np.abs(known.by_game["popularity"].take(rows) - usual)
        return total(name)

    values = np.empty((len(games), len(names), games.shape[1]), np.float32)
    for place, name in enumerate(names):
        values[:, place] = signal(name)
    return values
