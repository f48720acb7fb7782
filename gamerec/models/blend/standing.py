"""How each game stands with players as a whole. Shares are used, so any size of data is alike."""

import numpy as np

from gamerec.data import Catalogue, Floats, Ints, Players
from gamerec.models.blend.content import Content
from gamerec.models.evidence import known_hours

PRIOR_LIKES = 2


def log_shares(totals: Floats, prior: float = 1) -> Floats:
    """0 for a game with a thousandth of the whole."""
    whole = totals.sum()
    return np.log(1000 * (totals + prior) / (whole + prior)) if whole else np.zeros_like(totals)


def standing(players: Players, games: Catalogue, now: float) -> dict[str, Floats]:
    """Games' ages are taken `now` days ago, at the newest like."""
    likes = players.likes
    counts = players.like_counts.astype(np.float32)
    sizes = np.diff(likes.indptr)
    log_sizes = np.log(sizes.clip(1), dtype=np.float32).repeat(sizes)
    regulars = np.sqrt(sizes, dtype=np.float32) * (sizes > 1)

    def totals(values: Floats) -> Floats:
        return np.asarray(players.like_matrix(values).sum(axis=0))

    def means(values: Floats) -> Floats:
        usual = values.mean() if len(values) else 0
        return totals(values - usual) / (counts + PRIOR_LIKES)

    age = np.log((games.age - now).clip(0) + 30)
    known_age = age[np.isfinite(age) & (counts > 0)]
    reviews = np.nan_to_num(games.review_count)
    return {
        "popularity": log_shares(counts),
        "collectors": log_shares(totals(log_sizes)),
        # Those who have a game cannot come to like it, so its share understates its pull.
        "saturation": -5 * np.log1p(-0.95 * (regulars @ likes) / max(regulars.sum(), 1)),
        "fan_libraries": means(log_sizes),
        "fan_hours": means(np.log1p(known_hours(players))),
        "unplayed_share": np.log1p(players.unplayed.sum(axis=0) / (counts + PRIOR_LIKES)),
        "disliked_share": np.log1p(players.disliked.sum(axis=0) / (counts + PRIOR_LIKES)),
        "age": np.nan_to_num(age, nan=np.median(known_age) if len(known_age) else 0),
        "approval": np.nan_to_num(games.review_positive - 0.75) * reviews / (reviews + 20),
    }


def records(content: Content, like_counts: Ints) -> dict[str, Floats]:
    """How many liked games each game's studios and series have, and how well those did."""
    is_liked = (like_counts > 0).astype(np.float32)
    reach = np.exp(log_shares(like_counts.astype(np.float32)) / 2) * is_liked
    signals = {}
    for kind in ("developers", "publishers", "series"):
        labels = content.weighted({kind: 1})
        games = labels @ (is_liked @ labels)
        signals[f"{kind}_record"] = np.log1p(labels @ (reach @ labels) / (games + 0.5))
        signals[f"{kind}_games"] = np.log1p(games)
    return signals
