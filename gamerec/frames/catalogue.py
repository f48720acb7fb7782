"""Reads a frame of games."""

from collections.abc import Iterator, Set
from itertools import groupby
from operator import itemgetter

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from gamerec.app_types import NOT_GAMES
from gamerec.data import FEATURE_KINDS, Catalogue, Doubles, Features, Floats, Ints, Mask
from gamerec.frames.columns import Frame
from gamerec.sources.tables.lists import Lists
from gamerec.sources.tables.values import clean
from gamerec.titles import edition_numbers, series_numbers

FAR_OFF = 3650  # days: a game that is announced with no date is beyond any horizon


def read_catalogue(
    games: Frame,
    rows: Ints,
    ids: list[str],
    plays: tuple[Ints, Doubles],
    today: int,
    *,
    is_latest: bool,
) -> Catalogue:
    """`rows` has each game's row in `games`, or −1 for one that is only known to be played.

    `plays` has the game and the day of every row that is a like.
    Reviews tell of a game's later success, so they count only if `today` is the data's own day.
    """

    def placed(values: Doubles) -> Floats:
        return np.append(values, np.nan)[rows].astype(np.float32)

    def texts(column: str) -> list[str]:
        return list(np.array([*games.texts(column), ""], object)[rows])

    def current(column: str, high: float, remedy: str) -> Floats:
        return placed(games.numbers(column, 0, high, remedy) * (1 if is_latest else np.nan))

    names = [name or game_id for name, game_id in zip(texts("name"), ids, strict=True)]
    features = {kind: _features(games, kind, rows) for kind in FEATURE_KINDS}
    released = placed(games.days("release_date", strict=False))
    out_day = _out_days(released, placed(games.flags("is_coming_soon")) == 1, *plays, today)
    return Catalogue(
        names=names,
        descriptions=texts("description"),
        features=features,
        age=(today - out_day).astype(np.float32),
        review_count=current("review_count", np.inf, "use a count or a blank"),
        review_positive=current("review_positive", 1, "use a share from 0 to 1"),
        price=placed(games.numbers("price_cents", 0, np.inf, "use a number of cents or a blank")),
        is_game=np.array([kind.lower() not in NOT_GAMES for kind in texts("type")], bool),
        is_available=placed(games.flags("is_available")) != 0,
        is_adult=placed(games.flags("is_adult")) == 1,
        series=series_numbers(names, features["franchises"], features["developers"]),
        edition=edition_numbers(names, features["developers"]),
    )


def _out_days(released: Floats, is_coming: Mask, games: Ints, days: Doubles, today: int) -> Doubles:
    """A game that anyone has played is out, whatever its release date says."""
    first_dated = np.full(len(released), np.inf)
    np.minimum.at(first_dated, games, np.where(np.isfinite(days), days, np.inf))
    out_day = np.minimum(released, first_dated)
    is_played = np.bincount(games, minlength=len(released)) > 0
    out_day[is_coming & np.isnan(released) & ~is_played] = today + FAR_OFF
    return np.where(is_played & (out_day > today), np.nan, out_day)


def _features(games: Frame, kind: str, rows: Ints) -> Features:
    """A cell is a list of labels, or text that is split as `import games` splits it."""
    cells = games[kind].reset_index(drop=True).reindex(rows).reset_index(drop=True).dropna()
    texts = {cell: clean(cell) for cell in cells if isinstance(cell, str)}
    lists = Lists(texts.values())
    split = {cell: lists.labels(text) for cell, text in texts.items()}

    def listed(cell: object) -> object:
        if isinstance(cell, Set):
            return sorted(cell, key=str)
        return split[cell] if isinstance(cell, str) else cell

    given = cells.astype(object).map(listed).explode().dropna()
    codes, spellings = pd.factorize(given.astype(str))
    labels = pd.DataFrame({"label": spellings.astype(str).str.strip(), "uses": np.bincount(codes)})
    labels["form"] = (
        labels["label"].str.lower().str.replace(r"[\s_-]+", " ", regex=True).str.strip()
    )
    named = labels[labels["form"] != ""].sort_values(["uses", "label"])
    commonest = named.groupby("form")["label"].last()
    columns = commonest.index.get_indexer(pd.Index(labels["form"])).astype(np.int32)[codes]
    found = pd.DataFrame({"game": given.index, "label": labels["label"].to_numpy()[codes]})
    found = found.assign(column=columns)[columns >= 0].drop_duplicates()
    found["weight"] = list(_tag_weights(found)) if kind == "tags" else 1
    found = found.drop_duplicates(["game", "column"])
    places = found["game"].to_numpy(np.int32), found["column"].to_numpy(np.int32)
    matrix = csr_array((found["weight"].to_numpy(np.float32), places), (len(rows), len(commonest)))
    return Features(matrix, list(commonest))


def _tag_weights(found: pd.DataFrame) -> Iterator[float]:
    """A game's tags are in order of importance, unless they are sorted."""
    for _, rows in groupby(zip(found["game"], found["label"], strict=True), itemgetter(0)):
        tags = [tag for _, tag in rows]
        is_sorted = tags in (sorted(tags), sorted(tags, key=str.lower))
        yield from (1 if is_sorted else 10 / (10 + place) for place in range(len(tags)))
