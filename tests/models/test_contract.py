"""What every registered model must do. A new model inherits these by being registered."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.sparse import csr_array

from gamerec.cells import ones_at
from gamerec.errors import UserError
from gamerec.evaluation.metrics import mean_ndcg
from gamerec.evaluation.splits import cold_start_split
from gamerec.flows.handover import load, save
from gamerec.models.registry import MODEL_NAMES, model_class
from gamerec.ranking.result import NOTHING, Reason
from gamerec.reasons import WORDINGS
from gamerec.threads import thread_limit
from tests.datasets import catalogue, dataset, players, tasteful

DATA = tasteful()
GAMES = len(DATA.games)
EVERY_GAME = np.ones(GAMES, bool)
NO_ANSWERS = np.full((1, len(DATA.questions)), np.nan)

every_model = pytest.mark.parametrize("name", MODEL_NAMES)


def fit(name, data):
    kind = model_class(name)
    return kind(kind.Config()).fit(data)


@cache
def fitted(name):
    return fit(name, DATA)


def lists(model, people, allowed=EVERY_GAME, k=10):
    return model.score(people).top(allowed, k)


def assert_sound(ranking, people, allowed):
    """Lists are as full as they can be, best first, with nothing seen, barred or repeated."""
    is_open = allowed & (people.seen.toarray() == 0)
    assert len(ranking.games) == len(people)
    for games, scores, open_games in zip(ranking.games, ranking.scores, is_open, strict=True):
        length = min(len(games), open_games.sum())
        assert (games[length:] == NOTHING).all() and (games[:length] != NOTHING).all()
        assert open_games[games[:length]].all() and len(set(games[:length])) == length
        assert np.isfinite(scores[:length]).all() and (np.diff(scores[:length]) <= 0).all()


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(UserError, match=r"no model `svd\+\+`.*popularity"):
        model_class("svd++")


@every_model
def test_a_model_is_registered_under_its_own_name_and_refuses_unknown_settings(name):
    kind = model_class(name)
    assert kind.name == name and kind.settings <= {1, 2, 3, 4} and kind.lacks(DATA) is None
    with pytest.raises(UserError, match="no setting"):
        kind.Config.parse({"colour": 1})


@every_model
@pytest.mark.parametrize("k", [1, 10, GAMES + 5])
def test_lists_are_full_and_leave_out_seen_and_barred_games(name, k):
    allowed = np.arange(GAMES) % 3 > 0
    assert_sound(lists(fitted(name), DATA.players, allowed, k), DATA.players, allowed)


@every_model
def test_top_agrees_with_dense(name):
    allowed, scores = DATA.players.like_counts > 0, fitted(name).score(DATA.players)
    dense = np.vstack([scores.dense(slice(0, 50)), scores.dense(slice(50, None))])
    assert dense.shape == DATA.players.likes.shape and dense.dtype == np.float32
    dense[(DATA.players.seen.toarray() > 0) | ~allowed] = -np.inf

    ranking = scores.top(allowed, 10)

    close = {"rtol": 1e-4, "atol": 1e-6}
    np.testing.assert_allclose(ranking.scores, -np.sort(-dense)[:, :10], **close)
    np.testing.assert_allclose(ranking.scores, np.take_along_axis(dense, ranking.games, 1), **close)


@every_model
def test_reasons_name_what_is_true_of_the_player_and_the_game(name):
    ranking, people = lists(fitted(name), DATA.players), DATA.players
    has = (people.seen + people.wished).toarray()
    for (player, place), game in np.ndenumerate(ranking.games):
        reason, subject = Reason(ranking.reasons[player, place]), ranking.subjects[player, place]
        kind = WORDINGS[reason].subject
        assert (kind is None) == (subject == NOTHING)
        if reason == Reason.LIKED_GAME:
            assert people.likes[player, subject]
        elif reason == Reason.POPULAR:
            assert people.like_counts[game]
        elif kind == "game":
            assert has[player, subject]
        elif kind == "question":
            assert subject in people.answers[[player]].indices
        elif kind is not None:
            labels = DATA.games.features[kind].matrix[:, [subject]].toarray().ravel()
            assert labels[game]
            assert kind != "tags" or labels @ has[player] or people.answers[[player]].nnz


@every_model
def test_a_stranger_gets_the_list_of_a_known_player_with_the_same_evidence(name):
    stranger = DATA.players.take(slice(3, 4))
    alone, among_all = lists(fitted(name), stranger), lists(fitted(name), DATA.players)
    np.testing.assert_array_equal(alone.games[0], among_all.games[3])


@every_model
def test_a_player_of_whom_nothing_is_known_is_scored_only_by_models_for_new_players(name):
    model, blank = fitted(name), players(np.zeros((1, GAMES)), answers=NO_ANSWERS)
    assert 3 in model.settings or not model.can_score(blank).any()
    assert model.can_score(DATA.players.take(slice(0, 5))).all()
    assert_sound(lists(model, blank), blank, EVERY_GAME)


@every_model
def test_no_players_and_no_allowed_games_give_empty_lists(name):
    assert lists(fitted(name), DATA.players.take(slice(0, 0))).games.shape == (0, 10)
    assert (lists(fitted(name), DATA.players, ~EVERY_GAME).games == NOTHING).all()


@every_model
def test_the_order_of_players_and_the_number_of_threads_change_nothing(name):
    rows = np.random.default_rng(0).integers(len(DATA.players), size=1100).astype(np.int32)
    with thread_limit(3):
        shuffled = lists(fit(name, DATA), DATA.players.take(rows))
    np.testing.assert_array_equal(shuffled.games, lists(fitted(name), DATA.players).games[rows])


@every_model
def test_a_saved_model_scores_the_same_from_its_mapped_file(name, tmp_path):
    save((fitted(name), DATA.players), tmp_path / "model")
    loaded = lists(*load(tmp_path / "model"))
    np.testing.assert_equal(vars(loaded), vars(lists(fitted(name), DATA.players)))


@every_model
def test_a_fitted_model_keeps_nothing_for_each_player(name, tmp_path):
    crowd = replace(DATA, players=DATA.players.take(np.arange(12_000) % len(DATA.players)))
    save(fitted(name), tmp_path / "few")
    save(fit(name, crowd), tmp_path / "many")
    assert (tmp_path / "many").stat().st_size < (tmp_path / "few").stat().st_size + 12_000


CONTENT = {"tags": np.eye(3), "descriptions": ["red fox", "red hen", ""], "hours": 2, "like_age": 1}
DEGENERATE = {
    "only likes": dataset(DATA.players.likes.toarray()),
    "one player": dataset([[1, 1, 0]], answers=[[1, -2]], **CONTENT),
    "one game": dataset([[1], [0]], answers=[[1], [2]], tags=[[1]], descriptions=["the"]),
    "everyone likes everything": dataset(np.ones((4, 3)), answers=np.zeros((4, 2)), **CONTENT),
    "no likes": dataset(np.zeros((2, 3)), answers=[[1], [2]], **CONTENT),
    "no players": dataset(np.zeros((0, 3)), **CONTENT),
    "no games": dataset(np.zeros((2, 0)), answers=[[1], [2]]),
}


@every_model
@pytest.mark.parametrize("case", DEGENERATE)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_degenerate_data_gives_sound_lists_unless_the_model_says_what_it_lacks(name, case):
    data, kind = DEGENERATE[case], model_class(name)
    if lacking := kind.lacks(data):
        assert isinstance(lacking, str)
        return
    model, allowed = fit(name, data), np.ones(len(data.games), bool)
    assert model.can_score(data.players).shape == (len(data.players),)
    assert_sound(lists(model, data.players, allowed), data.players, allowed)


@pytest.mark.parametrize(
    "name", [name for name in MODEL_NAMES if name not in ("random", "popularity", "trending")]
)
def test_a_personal_model_is_far_better_than_chance_in_every_setting_that_it_claims(name):
    split = cold_start_split(tasteful(500, 200, tastes=8), seed=0)
    kind = model_class(name)
    # The usual 32 factors would learn these 8 tastes and then mostly noise.
    model = kind(kind.Config(**({"factors": 8} if "svd" in name else {}))).fit(split.train)
    for setting in kind.settings:
        task = split.tasks[setting]
        chance = mean_ndcg(fitted("random").score(task.players), task)
        assert mean_ndcg(model.score(task.players), task) > 1.5 * chance, setting


@pytest.mark.slow
def test_loading_and_scoring_import_no_heavy_library(tmp_path):
    save(([fitted(name) for name in MODEL_NAMES], DATA.players), tmp_path / "models")
    script = f"""
import pathlib, sys, numpy
from gamerec.flows.handover import load
models, players = load(pathlib.Path(sys.argv[1]))
for model in models:
    model.score(players).top(numpy.ones({GAMES}, bool), 5)
assert not {{"pandas", "sklearn"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "models"], check=True)


@pytest.mark.slow
@every_model
def test_200_000_games_and_a_player_with_30_000_need_no_dense_matrix(name):
    """Games × games would be 160 GB, and this player's own block of it 3.6 GB."""
    data = collector()
    kind = model_class(name)
    small = {"max_games": 1000} if "max_games" in kind.Config.model_fields else {}
    tracemalloc.start()
    ranking = lists(kind(kind.Config(**small)).fit(data), data.players, data.games.is_game)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5e9
    assert (ranking.games != NOTHING).all()
    assert not np.isin(ranking.games[0], data.players.likes[[0]].indices).any()


@cache
def collector():
    random, games, count = np.random.default_rng(0), 200_000, 300
    rows = np.concatenate([np.zeros(30_000), np.arange(1, count).repeat(10)]).astype(np.int32)
    columns = np.concatenate(
        [random.permutation(games)[:30_000], random.zipf(1.3, len(rows) - 30_000) % games]
    )
    likes, nothing = (
        ones_at(rows, columns.astype(np.int32), (count, games)),
        csr_array((count, games), dtype=np.float32),
    )
    people = replace(
        players(np.zeros((count, 1)), answers=random.integers(-2, 3, (count, 4))),
        likes=likes,
        hours=likes.data * 3,
        like_age=likes.data * 9,
        **dict.fromkeys(["unplayed", "disliked", "wished"], nothing),
    )
    words = [f"word{game % 5000}" if game % 10 == 0 else "" for game in range(games)]
    content = {"tags": random.random((games, 12)) < 0.2, "descriptions": words}
    return replace(
        DATA, players=people, games=catalogue(games, **content), questions=DATA.questions[:4]
    )
