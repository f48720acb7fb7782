import zipfile

import pytest

from gamerec.errors import UserError
from gamerec.flows.backup import backup, restore
from gamerec.flows.forget import forget
from gamerec.flows.refresh import refresh
from gamerec.warehouse.home import Home
from tests.stores import files_holding, lists, stored

PLAYER = "player-7-x"


def test_a_backup_restores_whole_into_a_new_home(store, tmp_path):
    store.settings_file.write_text("shelves.size = 20")
    backup(store, tmp_path / "b.zip")
    other = Home(tmp_path / "other")
    restore(other, tmp_path / "b.zip")
    assert lists(other) == lists(store)
    assert other.settings_file.read_text() == "shelves.size = 20"
    assert stored(other, "from raw.interactions") == stored(store, "from raw.interactions")
    assert {p.name for p in other.current.iterdir()} == {p.name for p in store.current.iterdir()}


def test_a_restore_over_a_broken_warehouse_brings_back_no_one_forgotten_since(store, tmp_path):
    backup(store, tmp_path / "b.zip")
    forget(store, PLAYER)
    store.warehouse.write_bytes(b"broken")
    with pytest.raises(UserError, match="--replace"):
        restore(store, tmp_path / "b.zip")
    restore(store, tmp_path / "b.zip", overwrite=True)
    assert files_holding(store, PLAYER) == []
    assert stored(store, "select count(distinct player_id) from raw.interactions") == [(59,)]


def test_a_bad_backup_changes_nothing(store, tmp_path):
    backup(store, tmp_path / "b.zip")
    damaged = bytearray((tmp_path / "b.zip").read_bytes())
    damaged[5000] ^= 1
    (tmp_path / "damaged.zip").write_bytes(damaged)
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    before = store.warehouse.read_bytes()
    for name, cause in (("damaged", "damaged"), ("empty", "no warehouse"), ("absent", "missing")):
        with pytest.raises(UserError, match=cause):
            restore(store, tmp_path / f"{name}.zip", overwrite=True)
    assert store.warehouse.read_bytes() == before


def test_the_list_of_allowed_games_comes_back_with_the_settings(store, tmp_path):
    store.settings_file.write_text("shelves.allowed_games_file = 'stock/sold.txt'")
    (store.root / "stock").mkdir()
    (store.root / "stock/sold.txt").write_text("g1\ng2\n")
    backup(store, tmp_path / "b.zip")
    restore(other := Home(tmp_path / "other"), tmp_path / "b.zip")
    refresh(other)
    assert {row[3] for row in lists(other)} == {"g1", "g2"}


def test_a_list_outside_the_home_is_saved_and_never_written_over(store, tmp_path):
    store.settings_file.write_text("shelves.allowed_games_file = '../sold.txt'")
    (sold := tmp_path / "sold.txt").write_text("g1\n")
    backup(store, tmp_path / "b.zip")
    sold.write_text("g2\n")
    restore(store, tmp_path / "b.zip", overwrite=True)
    assert sold.read_text() == "g2\n"
    sold.unlink()
    restore(store, tmp_path / "b.zip", overwrite=True)
    assert (store.root / "restored-sold.txt").read_text() == "g1\n"
    assert not sold.exists()
