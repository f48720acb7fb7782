import time
from datetime import date, datetime
from itertools import permutations

import numpy as np
import pytest

from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.history import new_load
from gamerec.warehouse.matrices import load_dataset, stage
from tests.stores import TODAY, add_games, add_rows, link, staged, table

JAN, FEB, MAR, APR = (date(2026, month, 1) for month in (1, 2, 3, 4))


def games(db, day, columns):
    stage(db, day)
    return {
        row[0]: row[1:]
        for row in db.execute(f"select game_id, {columns} from work.games").fetchall()
    }


def tags(db, day):
    stage(db, day)
    query = "select label, weight, is_later from work.game_labels natural join work.labels"
    return sorted(db.execute(f"{query} where kind = 'tags'").fetchall())


def test_what_counts_as_a_like(db):
    add_rows(
        db,
        ("p", "played", 0.0001),
        ("p", "no hours"),
        ("p", "unplayed", 0),
        ("p", "judged", 9, None, False),
        ("p", "favourite", 0, None, True),
    )
    add_rows(db, ("p", "wish"), ("p", "played"), kind="wishlist", as_of=JAN)
    assert {game: state for (_, game), state in staged(db).items()} == {
        "played": "liked",
        "no hours": "liked",
        "unplayed": "unplayed",
        "judged": "disliked",
        "favourite": "liked",
        "wish": "wished",
    }


def test_a_date_hides_later_rows_but_not_undated_ones(db):
    add_rows(db, ("p", "a", 1), ("p", "b", 1, JAN), ("p", "b", 7, MAR), ("q", "c", 1, MAR))
    assert staged(db, FEB, "hours, liked_since") == {("p", "a"): (1, None), ("p", "b"): (1, JAN)}
    assert db.execute("select game_id from work.games order by 1").fetchall() == [("a",), ("b",)]


def test_a_first_snapshot_is_a_baseline_and_a_return_is_no_purchase(db):
    add_rows(db, ("p", "old", 1), ("p", "shelved", 0), kind="library", as_of=JAN)
    add_rows(db, ("p", "new", 0), ("p", "shelved", 2), kind="library", as_of=FEB)
    add_rows(db, ("p", "new", 3), ("p", "shelved", 2), ("p", "old", 1), kind="library", as_of=MAR)
    assert ("p", "old") not in staged(db, FEB)
    assert staged(db, MAR, "had_since, liked_since") == {
        ("p", "old"): (None, None),
        ("p", "shelved"): (None, FEB),
        ("p", "new"): (FEB, MAR),
    }


def test_a_game_that_leaves_one_account_is_still_owned_on_the_other(db):
    for account in ("steam:1", "steam:2"):
        link(db, "player_id", "p", account)
        add_rows(db, (account, "a", 1), kind="library", as_of=JAN)
    add_rows(db, kind="library", as_of=FEB, players=["steam:1"])
    assert staged(db) == {("p", "a"): "liked"}


def test_hidden_playtime_keeps_known_hours_and_falls_back_on_ownership(db):
    add_rows(db, ("p", "a", 4), kind="library", as_of=JAN)
    add_rows(db, ("p", "a"), ("p", "b"), kind="library", as_of=FEB)
    assert staged(db, columns="state, hours") == {
        ("p", "a"): ("liked", 4),
        ("p", "b"): ("liked", None),
    }


@pytest.mark.parametrize("order", list(permutations(range(4)))[::7])
def test_linked_ids_and_titles_are_one_person_and_one_game_in_any_order(db, order):
    imports = [
        lambda: add_games(db, {"game_id": "steam:620", "name": "Portal 2"}),
        lambda: add_rows(db, ("steam:7", "title:PORTAL 2", 3), ("007", "sku", 3)),
        lambda: link(db, "player_id", "007", "steam:7"),
        lambda: link(db, "game_id", "sku", "steam:620"),
    ]
    for number in order:
        imports[number]()
    assert staged(db) == {("007", "sku"): "liked"}
    assert games(db, TODAY, "name, steam_id") == {"sku": ("Portal 2", "steam:620")}


def test_sources_merge_by_field_and_their_tags_into_one_vocabulary(db):
    steam = {
        "game_id": "steam:1",
        "name": "Steam's",
        "tags": ["Co-op", "RPG"],
        "tag_weights": [8, 2],
    }
    add_games(db, steam | {"description": "Text"}, source="steam", as_of=JAN)
    add_games(
        db, {"game_id": "igdb:5", "name": "IGDB's", "tags": ["co op"]}, source="igdb", as_of=FEB
    )
    add_games(db, {"game_id": "steam:1", "name": "Ours"})
    link(db, "game_id", "igdb:5", "steam:1", kind="igdb")
    assert games(db, MAR, "name, description") == {"steam:1": ("Ours", "Text")}
    assert tags(db, MAR) == [("RPG", 0.25, False), ("co op", 1, False)]


@pytest.mark.parametrize(
    ("listed", "weights"),
    [
        (["Racing", "Arcade", "RPG"], [10 / 11, 10 / 12, 1]),
        (["Arcade", "Racing", "RPG"], [1, 1, 1]),
        (["Arcade", "RPG", "Racing"], [1, 1, 1]),
    ],
)
def test_tags_with_no_weights_weigh_by_their_order_unless_it_is_alphabetical(db, listed, weights):
    add_games(db, {"game_id": "a", "tags": listed})
    assert [weight for _, weight, _ in tags(db, JAN)] == pytest.approx(weights)


def test_tags_stand_as_they_did_and_later_ones_are_flagged(db):
    game = {"game_id": "steam:1", "release_date": date(2020, 1, 1)}
    add_games(db, game | {"tags": ["Old"], "review_count": 5}, source="steam", as_of=FEB)
    add_games(db, game | {"tags": ["New"], "review_count": 9}, source="steam", as_of=APR)
    assert [tags(db, day) for day in (JAN, MAR, APR)] == [
        [("Old", 1, True)],
        [("Old", 1, False)],
        [("New", 1, False)],
    ]
    reviews = [games(db, day, "review_count")["steam:1"] for day in (JAN, MAR, APR)]
    assert reviews == [(None,), (5,), (9,)]


def test_a_played_game_is_out_and_an_unknown_type_is_a_game(db):
    add_games(
        db,
        {"game_id": "early", "release_date": APR, "type": "something"},
        {"game_id": "coming", "release_date": APR, "type": "DLC"},
        {"game_id": "undated", "release_date": APR},
    )
    add_rows(db, ("p", "early", 1, JAN), ("p", "undated", 1))
    assert games(db, FEB, "out_date, is_game") == {
        "early": (JAN, True),
        "coming": (APR, False),
        "undated": (None, True),
    }


def test_a_straight_liner_teaches_nothing_but_keeps_their_favourite_off_their_list(db):
    answers = [
        {"player_id": player, "question": f"Q{n}", "value": value}
        for player, values in {"flat": [1, 1, 1], "real": [0, 2, -2]}.items()
        for n, value in enumerate(values)
    ]
    with new_load(db, "survey", "test") as load:
        load.add_answers(table(answers))
    add_rows(db, ("flat", "a", None, None, True), ("real", "a", None, None, True), kind="favourite")
    assert staged(db) == {("flat", "a"): "unplayed", ("real", "a"): "liked"}
    stored = load_dataset(db).players.answers
    assert (stored.indptr.tolist(), stored.data.tolist()) == ([0, 0, 3], [0, 2, -2])


def test_the_dataset_lines_hours_and_ages_up_with_likes(db):
    add_games(db, {"game_id": "a", "name": "A", "tags": ["X"]}, {"game_id": "b", "name": "B"})
    add_rows(db, ("p", "a", 2, JAN), ("p", "b", 0), ("q", "b"))
    stage(db, FEB)
    data = load_dataset(db)
    assert [data.games.names[game] for game in data.players.likes.indices] == ["A", "B"]
    np.testing.assert_array_equal(data.players.hours, [2, np.nan])
    np.testing.assert_array_equal(data.players.like_age, [31, np.nan])
    assert data.players.unplayed[0, data.games.names.index("B")] == 1
    assert data.games.features["tags"].labels == ["X"]


def test_a_sample_is_the_same_players_on_any_day(db):
    add_rows(db, *((f"p{n}", "a", 1, (JAN, MAR)[n % 2]) for n in range(200)))
    found = []
    for day in (FEB, APR):
        stage(db, day, sample=0.3)
        found.append(set(db.execute("select player_id from work.players").fetchall()))
    assert found[0] < found[1]
    assert 40 < len(found[1]) < 80


@pytest.fixture
def in_california(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


def test_what_is_added_in_the_evening_counts_on_that_local_day(home, in_california):
    evening_in_utc = datetime(2026, 2, 2, 3)
    with open_warehouse(home, create=True) as db:
        add_games(db, {"game_id": "a", "review_count": 7})
        db.execute("update raw.loads set loaded_at = ?", [evening_in_utc])
        db.execute("insert into ops.roster (player_id, added_at) values ('p', ?)", [evening_in_utc])
        for day, reviews, players in ((date(2026, 1, 31), None, []), (FEB, 7, [("p",)])):
            stage(db, day)
            assert db.execute("select review_count from work.games").fetchall() == [(reviews,)]
            assert db.execute("select player_id from work.players").fetchall() == players
