"""How each game stands with players as a whole. Shares are used, so any size of data is alike."""

import numpy as np

from gamerec.cells import row_of_each
from gamerec.data import Catalogue, Floats, Ints, Players
from gamerec.models.blend.content import Content
from gamerec.models.evidence import known_hours

HALF_LIVES = (7, 30, 120)
PRIOR_LIKES = 2
PERIOD = 14  # days
PERIODS = 26


def clock(players: Players) -> float:
    """The age of the newest like. Time is counted from there, so old data keeps its trends."""
    return float(np.nan_to_num(np.fmin.reduce(players.like_age, initial=np.inf), posinf=0))


def decayed(like_age: Floats, half_life: float) -> Floats:
    return np.asarray(np.nan_to_num(np.exp2(like_age.clip(0) / -half_life)), np.float32)


def log_shares(totals: Floats, prior: float = 1) -> Floats:
    """0 for a game with a thousandth of the whole."""
    whole = totals.sum()
    return np.log(1000 * (totals + prior) / (whole + prior)) if whole else np.zeros_like(totals)


def standing(players: Players, games: Catalogue) -> dict[str, Floats]:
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

    now = np.float32(clock(players))
    like_age = players.like_age - now
    is_dated = np.isfinite(like_age).any()
    first_like = np.zeros_like(counts)
    if is_dated:
        oldest = np.nanmax(like_age)
        np.maximum.at(first_like, likes.indices, np.nan_to_num(like_age, nan=oldest))
    age = np.log((games.age - now).clip(0) + 30)
    known_age = age[np.isfinite(age) & (counts > 0)]
    reviews = np.nan_to_num(games.review_count)
    signals = {
        "popularity": log_shares(counts),
        "collectors": log_shares(totals(log_sizes)),
        # Those who have a game cannot come to like it, so its share understates its pull.
        "saturation": -5 * np.log1p(-0.95 * (regulars @ likes) / max(regulars.sum(), 1)),
        "fan_libraries": means(log_sizes),
        "fan_hours": means(np.log1p(known_hours(players))),
        "unplayed_share": np.log1p(players.unplayed.sum(axis=0) / (counts + PRIOR_LIKES)),
        "disliked_share": np.log1p(players.disliked.sum(axis=0) / (counts + PRIOR_LIKES)),
        "first_like": np.log1p(first_like / 10),
        "age": np.nan_to_num(age, nan=np.median(known_age) if len(known_age) else 0),
        "approval": np.nan_to_num(games.review_positive - 0.75) * reviews / (reviews + 20),
    }
    for days in HALF_LIVES:
        recent = totals(decayed(like_age, days)) if is_dated else np.zeros_like(counts)
        signals[f"trend_{days}"] = log_shares(recent, 0.3)
    signals["launch"] = np.exp(-first_like / 30) * (games.age - now < 60) * is_dated
    signals["steady_trend"] = signals["regulars_trend"] = np.zeros_like(counts)
    if is_dated:
        signals["steady_trend"] = _steady_trend(players, like_age, first_like)
        joined = np.zeros(len(sizes), np.float32)
        np.fmax.at(joined, row_of_each(likes), like_age)
        is_regular = ~(like_age > joined.repeat(sizes) - PERIOD)
        signals["regulars_trend"] = log_shares(totals(decayed(like_age, 60) * is_regular), 0.3)
    return signals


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


def _steady_trend(players: Players, like_age: Floats, first_like: Floats) -> Floats:
    """A mean of the roots of fortnightly shares, which one sale moves little, since release."""
    is_recent = like_age < PERIOD * PERIODS
    cells = (like_age[is_recent] // PERIOD).astype(np.int64) * len(first_like)
    cells += players.likes.indices[is_recent]
    counts = np.bincount(cells, minlength=PERIODS * len(first_like)).reshape(PERIODS, -1)
    roots = np.sqrt(1000 * counts / (counts.sum(axis=1, keepdims=True) + 1))
    starts = np.arange(PERIODS, dtype=np.float32) * PERIOD
    weights = decayed(starts, 70)
    exposure = weights @ (starts[:, None] <= first_like) + 0.3
    return np.asarray(2 * np.log(weights @ roots / exposure + 0.3), np.float32)
