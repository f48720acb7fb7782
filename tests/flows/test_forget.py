import hashlib

import duckdb
import pytest

from gamerec.errors import UserError
from gamerec.flows.forget import forget
from gamerec.flows.imports import run_import
from gamerec.flows.players import add
from gamerec.flows.refresh import refresh
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.files import write_whole
from gamerec.warehouse.history import new_load
from gamerec.warehouse.imports import storing
from gamerec.warehouse.imports.interactions import read_interactions
from gamerec.warehouse.publications import kept_publications
from tests.stores import TODAY, add_rows, files_holding, link, lists, published, stored, table

PLAYER = "player-7-x"
STEAM = "76561197960287930"


def test_no_byte_of_any_linked_id_remains_and_everyone_else_does(store):
    with open_warehouse(store) as db:
        link(db, "player_id", PLAYER, f"steam:{STEAM}")
        add_rows(db, (f"steam:{STEAM}", "g2", 1), kind="library", as_of=TODAY)
        db.execute(
            "insert into ops.roster (player_id, added_at) values (?, now())", [f"steam:{STEAM}"]
        )
        with new_load(db, "survey", f"{PLAYER}.csv") as load:
            load.add_answers(table([{"player_id": PLAYER, "question": "Q", "value": 1}]))
    refresh(store)
    others = [row for row in lists(store) if row[0] != PLAYER]
    comments = "select table_name, column_name, comment from duckdb_columns() order by all"
    described = published(store, comments)
    assert len(files_holding(store, PLAYER)) > 4
    files = sorted(path.name for path in store.current.iterdir())

    assert forget(store, "STEAM_0:0:11101")

    for text in (PLAYER, STEAM, hashlib.sha256(PLAYER.encode()).hexdigest()):
        assert files_holding(store, text) == []
    assert lists(store) == others
    assert published(store, "select count(distinct player_key) from stored_libraries") == [(59,)]
    assert published(store, comments) == described
    assert len(kept_publications(store)) == 2
    assert sorted(path.name for path in store.current.iterdir()) == files
    assert not forget(store, PLAYER)


def test_a_forgotten_account_stays_out_under_a_new_id_and_in_a_new_warehouse(store):
    forget(store, STEAM, even_if_unknown=True)
    store.warehouse.unlink()
    with open_warehouse(store, create=True) as db, new_load(db, "interactions", "x") as load:
        load.add_player_links(table([{"player_id": "alias", "steam_id": f"steam:{STEAM}"}]))
        rows = [{"player_id": player, "game_id": "g"} for player in ("alias", STEAM, "other")]
        load.add_interactions(table(rows), "event")
    assert stored(store, "select player_id from raw.interactions") == [("other",)]
    assert stored(store, "from raw.player_links") == []


def import_rows(home, text):
    (file := home.root.with_name("rows.csv")).write_text(text)
    run_import(home, lambda _: read_interactions(file))


def players(home):
    return {player for (player,) in stored(home, "select player_id from raw.interactions")}


def test_an_id_that_is_linked_to_a_forgotten_account_later_is_erased_for_good(store, capsys):
    import_rows(store, f"steam_id,game_id\n{STEAM},g1\n")
    forget(store, STEAM)
    second = int(STEAM) + 1
    links = f"{PLAYER},{STEAM},g2\n{PLAYER},{second},g2\nother,,g2\n"
    import_rows(store, f"player_id,steam_id,game_id\n{links}")
    assert "erased too" in capsys.readouterr().err
    assert files_holding(store, PLAYER) == []
    assert not store.erasure_mark.exists()

    store.warehouse.unlink()
    import_rows(store, f"player_id,steam_id,game_id\n{PLAYER},,g3\n,{second},g3\nother,,g3\n")
    assert "forgotten players were left out" in capsys.readouterr().err
    assert players(store) == {"other"}


def test_an_account_that_is_linked_to_a_forgotten_id_later_leaves_the_roster(store):
    forget(store, PLAYER)
    add(store, [STEAM])
    import_rows(store, f"player_id,steam_id,game_id\n{PLAYER},{STEAM},g2\n")
    add(store, [STEAM])
    assert files_holding(store, STEAM) == []


def test_a_forgotten_account_that_several_ids_name_erases_none_of_them(store):
    forget(store, STEAM, even_if_unknown=True)
    import_rows(store, f"player_id,steam_id,game_id\n{PLAYER},{STEAM},g2\nother,{STEAM},g2\n")
    assert players(store) >= {PLAYER, "other"}
    assert files_holding(store, STEAM) == []


def test_a_mistyped_id_is_an_error_every_time_and_bars_no_one(store):
    for _ in range(2):
        with pytest.raises(UserError, match="no one was erased"):
            forget(store, "player-7")
    import_rows(store, "player_id,game_id\nplayer-7,g1\n")
    assert "player-7" in players(store)


def test_a_player_who_is_left_only_in_a_publication_is_found(store):
    store.warehouse.unlink()
    import_rows(store, "player_id,game_id\nother,g1\n")
    assert forget(store, PLAYER)
    assert files_holding(store, PLAYER) == []


@pytest.mark.parametrize("form", [f"steam:{STEAM}", "[U:1:22202]"])
def test_any_form_of_a_steam_id_finds_the_number_that_a_file_uses_as_its_own(store, tmp_path, form):
    (tmp_path / "rows.csv").write_text(f"player_id,game_id\n{STEAM},g1\nother,g1\n")
    storing.store(store, read_interactions(tmp_path / "rows.csv"))
    assert forget(store, form)
    assert files_holding(store, STEAM) == []


@pytest.mark.parametrize("files_written", [0, 1])
def test_a_forget_that_is_shown_as_unfinished_is_one_that_refresh_finishes(
    store, monkeypatch, files_written
):
    turns = [write_whole] * files_written

    def fill_the_disk(path, text):
        if not turns:
            raise OSError("No space left on device")
        turns.pop()(path, text)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("gamerec.warehouse.forgotten.write_whole", fill_the_disk)
        forget(store, PLAYER)
    was_unfinished = store.erasure_mark.exists()
    refresh(store)
    assert was_unfinished == (files_holding(store, PLAYER) == []) == bool(files_written)
    assert store.forgotten.exists() == was_unfinished


def test_only_publications_that_hold_or_quote_the_player_are_rewritten(store):
    (untouched,) = kept_publications(store)
    with open_warehouse(store) as db, new_load(db, "interactions", "late-x.csv"):
        pass
    refresh(store)
    import_rows(store, "player_id,game_id\nlate-x,g1\n")
    assert forget(store, "late-x")
    assert files_holding(store, "late-x") == []
    assert untouched in kept_publications(store)


def test_a_publication_with_an_earlier_versions_tables_is_erased_too(store):
    (database := store.current / "gamerec.duckdb").chmod(0o640)
    with duckdb.connect(database) as db:
        db.execute("drop table run_checks")
    assert forget(store, PLAYER)
    assert files_holding(store, PLAYER) == []
