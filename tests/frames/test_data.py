from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamerec import Data, UserError
from gamerec.warehouse.matrices import load_dataset, stage
from tests.stores import add_answers, add_games, add_rows

DAY = date(2024, 6, 30)
COLUMNS = ["player_id", "game_id", "hours", "date", "liked"]


def frame(*rows):
    return pd.DataFrame([dict(zip(COLUMNS, row, strict=False)) for row in rows])


@pytest.mark.parametrize("count", [400, 4000])
def test_frames_mean_what_the_same_rows_mean_in_the_warehouse(db, count):
    rng = np.random.default_rng(count)
    days = [None, *(DAY + timedelta(n) for n in (-20, -10, 0, 5))]
    choices = [[None, 0.0, 2.0, 5.0], days, [None, None, None, True, False]]
    rows = [
        (f"p{rng.integers(40)}", f"g{rng.integers(30)}", *(rng.choice(each) for each in choices))
        for _ in range(count)
    ]
    lists = [["Co-op", "RPG"], ["RPG", "Co-op"], ["co op"], ["Co-op", " "], [], None]
    games = [
        {
            "game_id": f"g{n}",
            "name": f"Quest {n}",
            "type": ["game", "DLC", None][n % 3],
            "release_date": [None, DAY - timedelta(400), DAY + timedelta(9), DAY][n % 4],
            "tags": lists[n % len(lists)],
        }
        for n in range(5, 40)
    ]
    add_games(db, *games)
    add_rows(db, *rows)
    # So few choices make some straight-liners.
    answers = pd.DataFrame(
        rng.choice([3, 5, np.nan], (30, 4), p=[0.3, 0.6, 0.1]), columns=[*"wxyz"]
    )
    answers["player_id"] = [f"p{n}" for n in range(20, 50)]
    cells = answers.melt("player_id").dropna().itertuples(index=False)
    add_answers(db, *((player, question, value - 3) for player, question, value in cells))
    stage(db, DAY)
    stored = load_dataset(db)
    ours = Data(frame(*rows), pd.DataFrame(games), answers, today=DAY).latest.dataset

    for name in ("likes", "unplayed", "disliked", "answers"):
        mine, theirs = getattr(ours.players, name), getattr(stored.players, name)
        assert mine.nnz == theirs.nnz > 0 == (mine != theirs).nnz
    assert ours.players.answers.nnz < answers[[*"wxyz"]].count().sum()
    np.testing.assert_array_equal(ours.players.hours, stored.players.hours)
    np.testing.assert_array_equal(ours.players.like_age, stored.players.like_age)
    for name in ("names", "age", "is_game", "series"):
        np.testing.assert_array_equal(getattr(ours.games, name), getattr(stored.games, name))
    tags, stored_tags = ours.games.features["tags"], stored.games.features["tags"]
    assert tags.labels == stored_tags.labels == ["Co-op", "RPG"]
    assert (tags.matrix != stored_tags.matrix).nnz == 0


@given(st.permutations([(1, 7, 0), (1, 7, 3), (1, 8, 0), (2, 7, None), (2, 9, 4, None, False)]))
def test_a_like_is_played_or_has_no_hours_in_any_order_of_rows(rows):
    latest = Data(frame(*rows)).latest

    def pairs(matrix):
        return {
            (latest.player_ids.iloc[p], latest.game_ids.iloc[g])
            for p, g in np.argwhere(matrix.toarray())
        }

    players = latest.dataset.players
    assert pairs(players.likes) == {(1, 7), (2, 7)}
    assert (pairs(players.unplayed), pairs(players.disliked)) == ({(1, 8)}, {(2, 9)})


def test_ids_are_compared_as_text_and_kept_as_given():
    games = pd.DataFrame({"appid": ["620", "70"], "name": ["Portal 2", "Half-Life"]})
    latest = Data(frame(("007", 620.0), ("7", 620.0)), games).latest
    assert list(latest.player_ids) == ["007", "7"]
    assert latest.dataset.players.like_counts[latest.dataset.games.names.index("Portal 2")] == 2


def test_columns_may_have_the_names_that_an_import_knows():
    rows = pd.DataFrame(
        {
            "user_id": "a",
            "appid": [1, 2, 3],
            "sku": ["x", "y", "z"],
            "playtime_forever": [90, 30, 0],
            "posted": "2024-06-20",
            "recommend": [True, False, None],
        }
    )
    games = pd.DataFrame({"id": [7, 8, 9], "appid": [1, 2, 3], "title": ["Fez", "Braid", "Limbo"]})
    data = Data(rows, games, today=DAY).latest.dataset
    players, names = data.players, np.array(data.games.names)
    held = [players.likes, players.disliked, players.unplayed]
    assert [names[matrix.indices].tolist() for matrix in held] == [["Fez"], ["Braid"], ["Limbo"]]
    assert (players.hours.tolist(), players.like_age.tolist()) == ([1.5], [10])


def test_answers_are_rescaled_and_a_straight_liner_has_none():
    answers = pd.DataFrame(
        {"player_id": ["a", "b"], "x": [1, 4], "y": [4, 4], "z": [7, 4], "w": [None, 4]}
    )
    data = Data(frame(("c", 1)), answers=answers, answer_scale=(1, 7))
    matrix = data.latest.dataset.players.answers
    assert data.questions == ["w", "x", "y", "z"]
    assert (matrix.indptr.tolist(), matrix.data.tolist()) == ([0, 3, 3, 3], [-2, 0, 2])


@pytest.mark.parametrize(
    "cells",
    [
        ["RPG, Foo, Inc.", "RPG"],
        ["RPG|Foo, Inc.", None],
        ["['RPG', 'Foo, Inc.']", "[]"],
        [np.array(["RPG", "Foo, Inc."]), ""],
    ],
)
def test_labels_are_read_as_an_import_reads_them(cells):
    games = pd.DataFrame({"game_id": [1, 2], "tags": cells})
    tags = Data(frame(("a", 1)), games).latest.dataset.games.features["tags"]
    assert tags.labels == ["Foo, Inc.", "RPG"]


@pytest.mark.parametrize(
    "cells",
    [
        ["1 Jan, 2024", "Soon"],
        [2024, np.nan],
        ["2024-01-01T23:30:00-08:00", None],
        pd.to_datetime(["2024-01-01T23:30:00-08:00", None]),
        pd.array([date(2024, 1, 1), None], "date32[pyarrow]"),
    ],
)
def test_a_release_date_is_the_day_that_is_written(cells):
    games = pd.DataFrame({"Game ID": [1, 2], "Release Date": cells})
    catalogue = Data(frame(("a", 1)), games, today="2024-01-03").latest.dataset.games
    np.testing.assert_array_equal(np.sort(catalogue.age), [2, np.nan])


GOOD = frame(("a", 1))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([[("a", 1)]], "is a list: pass a pandas DataFrame"),
        (
            [pd.DataFrame({"who": [1], "game_id": [1]})],
            r"no column `player_id`.*\(who, game_id\)",
        ),
        ([frame(("a", 1), (None, 2))], "column `player_id`, at index 1"),
        ([frame(("a", 1), ("", 2))], "column `player_id`, at index 1"),
        ([frame(("a", 1, timedelta(hours=2)))], "in the column `hours`"),
        ([frame((76561197960287930.0, 1))], "read long ids as text"),
        ([frame(("a", 1, -2))], "'-2' in the column `hours`"),
        ([frame(("a", 1, "lots"))], "'lots' in the column `hours`"),
        ([frame(("a", 1, np.inf))], "'inf' in the column `hours`"),
        ([frame(("a", 1, 1, "03/04/2024"))], "column `date`.*2024-03-31"),
        ([frame(("a", 1, 1, 1700000000))], "column `date`"),
        ([frame(("a", 1, 1, None, "maybe"))], "column `liked`"),
        ([GOOD.assign(voted_up="maybe")], "column `voted_up`"),
        ([GOOD.assign(recommend=True, voted_up=False)], "could both be `liked`"),
        ([GOOD.assign(playtime=90)], "'playtime' has no unit"),
        ([pd.concat([GOOD, GOOD], axis=1)], "two columns called 'player_id'"),
        ([GOOD, pd.DataFrame({"game_id": [1, "1"]})], "each id one row"),
        ([GOOD, pd.DataFrame({"game_id": ["steam:1"]})], "same kind of id"),
        (
            [GOOD, None, pd.DataFrame({"player_id": ["a"], "age": [31]})],
            "column `age`.*`answer_scale`",
        ),
    ],
)
def test_a_bad_frame_is_refused_with_the_cause(arguments, words):
    with pytest.raises(UserError, match=words):
        Data(*arguments)


def test_a_game_that_is_coming_soon_is_not_out_unless_it_is_dated_or_played():
    games = pd.DataFrame(
        {
            "game_id": ["announced", "dated", "played", "unknown"],
            "release_date": [None, "2024-03-01", None, None],
            "coming_soon": [True, True, True, False],
        }
    )
    likes = pd.DataFrame({"player_id": [1], "game_id": ["played"]})
    catalogue = Data(likes, games, today="2024-03-31").latest.dataset.games
    ages = dict(zip(catalogue.names, catalogue.age, strict=True))
    assert ages["announced"] < -365 and ages["dated"] == 30
    assert np.isnan([ages["played"], ages["unknown"]]).all()


def test_a_set_of_tags_has_no_order_to_weigh_them_by():
    games = pd.DataFrame({"game_id": [1], "tags": [set("abcdefgh")]})
    tags = Data(frame(("a", 1)), games).latest.dataset.games.features["tags"]
    assert tags.matrix.data.tolist() == [1] * 8
