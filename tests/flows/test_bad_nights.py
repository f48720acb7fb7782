"""A bad night leaves yesterday's lists in place, and `status` says why."""

import numpy as np
import pytest

from gamerec.errors import UserError
from gamerec.flows.refresh import refresh
from gamerec.flows.rollback import rollback
from gamerec.flows.status import show_status
from gamerec.recommender import Recommender
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.history import undo_load
from gamerec.warehouse.runs import BlockedError
from tests.stores import add_games, add_rows, lists, published, small_store, stored


def assert_blocked(home, check, capsys):
    before = home.current.resolve()
    with pytest.raises(BlockedError, match=check):
        refresh(home)
    assert home.current.resolve() == before
    capsys.readouterr()
    assert not show_status(home)
    assert check in capsys.readouterr().out


def lose_most_players(home):
    with open_warehouse(home) as db:
        undo_load(db, 2)
        add_rows(db, ("p", "g1"), ("q", "g2"))


def test_most_players_gone_blocks_until_forced_and_can_be_rolled_back(store, capsys):
    good = lists(store)
    lose_most_players(store)
    assert_blocked(store, "players_gone", capsys)

    refresh(store, force=True)
    assert published(store, "select count(*) from players") == [(2,)]
    assert published(store, "select status from runs order by run_id")[-1] == ("degraded",)

    rollback(store)
    assert lists(store) == good
    assert show_status(store)
    with pytest.raises(UserError, match="No earlier lists"):
        rollback(store)


def test_lists_that_were_rolled_back_neither_return_nor_crowd_out_the_good_ones(store):
    store.settings_file.write_text("publish.keep = 2")
    good = lists(store)
    lose_most_players(store)
    for _ in range(2):
        refresh(store, force=True)
        rollback(store)
        assert lists(store) == good


def test_a_failure_after_the_lists_are_out_only_degrades_the_run(store, monkeypatch):
    def prune(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("gamerec.flows.publish.prune", prune)
    run = refresh(store)
    assert store.current.resolve().name == run.run_id
    assert stored(store, "select status, message from ops.runs order by run_id")[-1] == (
        "degraded",
        "Old publications could not be removed (Permission denied).",
    )


def test_most_tags_gone(store, capsys):
    with open_warehouse(store) as db:
        add_games(db, *({"game_id": f"g{n}", "tags": [] if n else ["T"]} for n in range(50)))
    assert_blocked(store, "tags_gone", capsys)


def test_settings_that_leave_nothing_to_show(store, capsys):
    store.settings_file.write_text("shelves.allowed_games = []")
    assert_blocked(store, "lists_gone", capsys)


def with_nan(places, players):
    places["score"][0] = np.nan
    return places


def with_an_owned_game(places, players):
    places["game"][0] = players.likes.indices[0]
    return places


@pytest.mark.parametrize(
    ("check", "spoil"),
    [
        ("nan_scores", with_nan),
        ("owned_games", with_an_owned_game),
        ("short_shelves", lambda places, players: places[1:]),
    ],
)
def test_a_broken_list(store, capsys, monkeypatch, check, spoil):
    sound = Recommender.recommend
    monkeypatch.setattr(Recommender, "recommend", lambda self, p: spoil(sound(self, p), p))
    assert_blocked(store, check, capsys)


def test_accuracy_collapsed(home, capsys, monkeypatch):
    small_store(home, players=300, games=400)
    home.settings_file.write_text("refresh.model = 'ease'\nmodels.ease.ridge = 10")
    refresh(home)
    sound = Recommender.train

    def train_on_shuffled_games(data, *rest):
        recommender = sound(data, *rest)
        recommender.model.weights = recommender.model.weights[::-1]
        return recommender

    monkeypatch.setattr(Recommender, "train", train_on_shuffled_games)
    assert_blocked(home, "accuracy_collapsed", capsys)


def test_status_fails_when_the_lists_are_stale(store, capsys):
    assert show_status(store)
    store.settings_file.write_text("publish.stale_after_hours = 1e-9")
    assert not show_status(store)
    assert "stale" in capsys.readouterr().out
