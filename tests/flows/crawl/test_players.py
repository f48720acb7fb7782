import json
import os
import subprocess

import pytest
from typer.testing import CliRunner

from gamerec.errors import UserError
from gamerec.flows import players
from gamerec.flows.cli import app
from gamerec.warehouse.runs import recorded_run
from tests.flows.crawl.stored import rows
from tests.services import player
from tests.stores import stored


def roster(db):
    return [row[0] for row in rows(db, "select player_id from ops.roster order by all")]


def test_accounts_are_added_in_any_form_listed_and_removed(home, services, tmp_path):
    def command(*args):
        done = CliRunner().invoke(app, ["--home", str(home.root), "players", *args])
        assert done.exit_code == 0, done.exception
        return done.stdout

    services.vanity = {"third": player(3), "player": player(3), "fourth": player(4)}
    file = tmp_path / "accounts.txt"
    file.write_text("# ours, all\n\n[U:1:2]\r\nhttps://steamcommunity.com/id/third/\nplayer\n")
    command("add", player(1).removeprefix("steam:"), str(file), "fourth")
    command("remove", "STEAM_1:0:1")
    listed = json.loads(command("list", "--format", "json"))
    assert [row["player_id"] for row in listed] == [player(1), player(3), player(4)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_only_the_account_column_of_a_csv_is_read(home, db, services, tmp_path, encoding):
    file = tmp_path / "accounts.csv"
    file.write_text(f"id,Steam ID,name\nann,{player(1)},Ann\nbo,,Bo\n", encoding)
    players.add(home, [str(file)])
    assert roster(db) == [player(1)]
    assert not services.calls


@pytest.mark.parametrize(
    ("content", "words"),
    [("7.65612E+16\n", "rounded by a spreadsheet"), ("ann,bo\n", "several columns")],
)
def test_a_bad_file_adds_no_one(home, services, tmp_path, content, words):
    (file := tmp_path / "accounts.csv").write_text(content)
    with pytest.raises(UserError, match=words):
        players.add(home, [player(1), str(file)])
    assert not home.warehouse.exists()


def test_an_unknown_name_is_reported_after_the_rest_are_added(home, db, services):
    with pytest.raises(UserError, match="no profile named `nobody`"):
        players.add(home, ["nobody", player(1)])
    assert roster(db) == [player(1)]


def test_ids_need_no_key_and_names_do(home, db, services, monkeypatch):
    monkeypatch.setenv("STEAM_API_KEY", "")
    players.add(home, [player(1)])
    with pytest.raises(UserError, match="STEAM_API_KEY"):
        players.add(home, ["someone"])
    assert roster(db) == [player(1)]


@pytest.mark.slow
def test_during_a_night_a_change_to_the_roster_waits_or_says_who_holds_it(store, cli, start):
    store.settings_file.write_text("machine.lock_wait_seconds = 0")
    with recorded_run(store, "nightly"):
        said = cli("players", "add", "[U:1:5]", fails=True).stderr
        assert f"a `nightly` run (process {os.getpid()}" in said
        store.settings_file.write_text("machine.lock_wait_seconds = 100")
        waiting = start("players", "add", "[U:1:5]")
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(3)
    assert waiting.wait(100) == 0
    assert stored(store, "select count(*) from ops.roster") == [(1,)]
