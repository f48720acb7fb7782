import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamerec.errors import UserError
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.history import new_load, undo_load
from gamerec.warehouse.home import Home
from gamerec.warehouse.matrices import fold_history
from gamerec.warehouse.queries import one_value, run_sql
from tests.stores import add_games, add_rows, staged, table

JAN, FEB, MAR = (date(2026, month, 1) for month in (1, 2, 3))


def count(db, name):
    return one_value(db.execute(f"select count(*) from raw.{name}"))


def test_rows_that_are_already_stored_are_not_stored_again(db):
    rows = [("p", "a", 1), ("p", "b", None, JAN), ("q", "a", 0)]
    add_rows(db, *rows)
    add_rows(db, *reversed(rows), ("q", "b"))
    assert count(db, "interactions") == 4


def test_a_later_import_updates_and_deletes_nothing(db):
    add_rows(db, ("p", "a", 5), ("p", "b", 5), ("p", "c", 5))
    add_rows(db, ("p", "a", 2), ("p", "b", None))
    assert staged(db, columns="hours") == {("p", "a"): 2, ("p", "b"): 5, ("p", "c"): 5}


def test_a_value_can_return_to_an_earlier_one(db):
    for hours in (1, 2, 1):
        add_rows(db, ("p", "a", hours))
    assert staged(db, columns="hours") == {("p", "a"): 1}


def test_an_unchanged_library_adds_no_row(db):
    for day in (JAN, FEB):
        add_rows(db, ("p", "a", 61 / 60), ("p", "b", 0), kind="library", as_of=day)
    assert (count(db, "interactions"), count(db, "snapshots")) == (2, 1)


def test_a_crawl_stores_only_the_fields_that_changed(db):
    game = {"game_id": "steam:1", "name": "One", "tags": ["A"], "review_count": 5}
    for day, reviews in ((JAN, 5), (FEB, 5), (MAR, 9)):
        add_games(db, game | {"review_count": reviews}, source="steam", as_of=day)
    stored = db.execute("select day, name, tags, review_count from raw.games order by day")
    assert stored.fetchall() == [(JAN, "One", ["A"], 5), (MAR, None, None, 9)]


def test_a_load_that_fails_leaves_nothing(db):
    with pytest.raises(RuntimeError), new_load(db, "games", "test") as load:
        load.add_games(table([{"game_id": "a"}]), "file")
        raise RuntimeError
    assert (count(db, "games"), count(db, "loads")) == (0, 0)


def test_undo_brings_back_the_earlier_value_and_keeps_history(db):
    add_rows(db, ("p", "a", 1))
    undo_load(db, add_rows(db, ("p", "a", 2), ("q", "a", 2)))
    assert staged(db, columns="hours") == {("p", "a"): 1}
    assert count(db, "interactions") == 3


def test_undo_names_every_later_import_that_would_lose_rows_and_takes_them_together(db):
    add_rows(db, ("p", "a", 1))
    add_rows(db, ("p", "a", 1), ("p", "b", 1))
    add_rows(db, ("q", "a", 1))
    add_rows(db, ("p", "b", 1))
    with pytest.raises(UserError, match="undo 1 2 4`"):
        undo_load(db, 1)
    undo_load(db, 1, 2, 4)
    assert list(staged(db)) == [("q", "a")]


def test_a_corrected_file_can_drop_one_of_two_rows_for_a_game(db):
    add_rows(db, ("p", "a", 1), ("p", "a", 900))
    add_rows(db, ("p", "a", 1))
    assert staged(db, columns="hours") == {("p", "a"): 1}


libraries = st.dictionaries(st.sampled_from("abc"), st.sampled_from([0, 1, 2]))
snapshots = st.tuples(st.integers(0, 3), st.dictionaries(st.sampled_from("pq"), libraries))


@settings(max_examples=12)
@given(st.lists(snapshots, min_size=2, max_size=5), st.sets(st.integers(0, 4), max_size=2))
def test_snapshots_in_any_order_and_undone_at_will_read_as_if_stored_whole(imports, undone):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_warehouse(Home(Path(folder)), create=True) as db,
    ):
        for number, (days, players) in enumerate(imports):
            rows = [
                (p, game, hours) for p, games in players.items() for game, hours in games.items()
            ]
            add_rows(db, *rows, kind="snapshot", as_of=JAN + timedelta(days), players=list(players))
            if number == 1:
                run_sql(db, "staging/history", day=JAN + timedelta(2))
                run_sql(db, "history/checkpoint")
        for number in undone & set(range(len(imports))):
            undo_load(db, number + 1)
        kept = sorted((s for n, s in enumerate(imports) if n not in undone), key=lambda s: s[0])
        for days in (1, 2, 3):
            latest = {
                p: games for day, players in kept if day <= days for p, games in players.items()
            }
            expected = {(p, game): h for p, games in latest.items() for game, h in games.items()}
            assert staged(db, JAN + timedelta(days), "hours") == expected


def test_folding_history_changes_no_result_on_any_day(db):
    for number in range(6):
        rows = [("p", "a", number), ("p", "ab"[number % 2] * 2, 1)]
        add_rows(db, *rows, kind="library", as_of=JAN + timedelta(number))
    days = [JAN + timedelta(number) for number in (2, 5, 4)]
    columns = "state, hours, had_since, liked_since"
    before = [staged(db, day, columns) for day in days]
    fold_history(db)
    assert db.execute("select day from cache.checkpoint").fetchall() == [(days[-1],)]
    assert [staged(db, day, columns) for day in days] == before
