"""What a newcomer types, and the slips in their files."""

import sys
from datetime import timedelta

import pytest

from gamerec.flows.cli import main
from gamerec.flows.recommend import recommend
from gamerec.flows.refresh import refresh
from gamerec.flows.status import show_status
from gamerec.warehouse.database import open_warehouse
from tests.stores import TODAY, add_games, add_rows, link, lists


@pytest.fixture
def typed(monkeypatch, capsys, tmp_path):
    """The exit code, output and messages of a command line."""

    def run(*words):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["gamerec", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


def test_the_home_may_stand_after_the_command(typed, store):
    assert typed("status")[0] == 1
    assert typed("status", "--home", store.root)[0] == 0
    query = "select count(*) as n from players"
    assert typed("sql", f"--home={store.root}", query, "--format", "csv")[1].split() == ["n", "60"]


@pytest.mark.parametrize(
    "words",
    [["refresh", "--date", "1.2.2024"], ["crawl", "x"], ["sql"], ["refrsh"], ["status", "--home"]],
)
def test_a_slip_in_the_command_line_gets_one_sentence(typed, words):
    code, output, messages = typed(*words)
    assert (code, output, messages.count("\n")) == (2, "", 1)
    assert "--help" in messages or "Did you mean" in messages


def test_no_command_shows_the_commands(typed):
    assert "Commands:\n" in typed()[2]


def test_a_liked_game_may_be_a_steam_app_unless_a_game_has_that_name(store, capsys):
    with open_warehouse(store) as db:
        add_games(db, {"game_id": "g3", "name": "2048"})
        link(db, "game_id", "g1", "steam:620")
        link(db, "game_id", "g2", "steam:2048")
    refresh(store)
    recommend(store, None, ["620", "2048", "steam:2048"], None)
    assert "likes Game001x; 2048; Game002x." in capsys.readouterr().err


def test_a_title_outside_the_catalogue_is_shown_only_if_it_is_a_liked_game(home):
    hours = {"Liked": 1, "Typo": 0, "Liked Season Pass": 1, "Liked (Demo)": 1, "Party Pack": 1}
    with open_warehouse(home, create=True) as db:
        add_rows(db, ("ann", "g1"), *(("bo", f"title:{name}", n) for name, n in hours.items()))

    def shown():
        refresh(home, model="popularity")
        return {row[3].removeprefix("title:") for row in lists(home) if row[0] == "ann"}

    assert shown() == {"liked", "party pack", "typo"}
    with open_warehouse(home) as db:
        add_games(db, {"game_id": "g1", "name": "Fez"})
    assert shown() == {"liked", "party pack"}


def test_a_pack_that_the_store_calls_a_game_needs_a_fan(home):
    names = ["Fez", "Trove - Gourd Pack", "Major Mega Bundle", "Arcade Bundle", "The Party Pack"]
    with open_warehouse(home, create=True) as db:
        add_games(db, *({"game_id": name, "name": name, "type": "game"} for name in names))
        add_rows(db, ("ann", "Fez"), ("bo", "Arcade Bundle"))
    refresh(home, model="popularity")
    assert {row[3] for row in lists(home) if row[0] == "ann"} == {"Arcade Bundle", "The Party Pack"}


def test_status_points_out_lists_for_a_day_to_come(store, capsys):
    refresh(store, TODAY + timedelta(400))
    assert show_status(store)
    assert "a day still to come" in capsys.readouterr().out
