import numpy as np
import pytest

from gamerec.errors import UserError
from gamerec.models.blend.model import Blend
from gamerec.models.blend.shortlist import _merged
from gamerec.ranking.result import NOTHING, Reason
from tests.datasets import dataset, players, tasteful


def fitted(data, **settings):
    return Blend(Blend.Config(**settings)).fit(data)


def best(model, people, allowed, k=1):
    return model.score(people).top(np.asarray(allowed, bool), k)


def one_each(games, count):
    return np.eye(count)[games]


def test_a_player_of_whom_nothing_is_known_gets_the_most_liked_games():
    model = fitted(dataset(one_each([2, 2, 2, 0, 0, 1], 3)))
    ranking = best(model, players(np.zeros((1, 3))), [1, 1, 1], 3)
    assert ranking.games.tolist() == [[2, 0, 1]] and (ranking.reasons == Reason.POPULAR).all()


@pytest.mark.parametrize("years_ago", [0, 10])
def test_a_rising_game_beats_a_faded_one_however_old_the_data_is(years_ago):
    likes = one_each([0] * 25 + [1] * 20, 2)
    model = fitted(dataset(likes, like_age=np.array([300, 2]) + 365 * years_ago))
    ranking = best(model, players(np.zeros((1, 2))), [1, 1])
    assert (ranking.games[0, 0], ranking.reasons[0, 0]) == (1, Reason.TRENDING)


def test_a_new_game_is_expected_to_do_as_well_as_those_like_it():
    likes = one_each([0, 1, 2] * 10 + [3, 4, 5], 8)
    model = fitted(dataset(likes, developers=np.eye(2)[[0, 0, 0, 1, 1, 1, 1, 0]]))
    assert best(model, players(np.zeros((1, 8))), np.arange(8) > 5).games[0, 0] == 7


def test_reviews_elsewhere_speak_for_a_game_that_no_one_here_likes():
    model = fitted(dataset(one_each([0, 1], 5), review_count=[90, 110, 3, np.nan, 5000]))
    assert best(model, players(np.zeros((1, 5))), [0, 0, 1, 1, 1], 3).games.tolist() == [[4, 3, 2]]


def test_a_game_just_out_goes_before_one_that_has_long_found_no_fan():
    model = fitted(dataset(one_each([0, 1], 4), age=[400, 400, 400, 3]))
    assert best(model, players(np.zeros((1, 4))), [0, 0, 1, 1]).games[0, 0] == 3


@pytest.mark.parametrize(("evidence", "sign"), [("unplayed", 1), ("wished", 1), ("disliked", -1)])
def test_games_that_are_not_likes_still_count(evidence, sign):
    model = fitted(dataset([[1, 1, 0, 0], [0, 0, 1, 1]] * 20))
    nothing = np.zeros((1, 4))
    [scores] = model.score(players(nothing, **{evidence: [[1, 0, 0, 0]]})).dense(slice(None))
    assert np.sign(scores[1] - scores[3]) == sign


def test_a_shortlist_finds_nearly_all_that_scoring_every_game_would():
    data = tasteful(300, 400)
    people, allowed = data.players.take(slice(0, 50)), data.players.like_counts > 0
    short, whole = (best(fitted(data, candidates=n), people, allowed, 10) for n in (100, 400))
    found = [np.isin(a, b).mean() for a, b in zip(whole.games, short.games, strict=True)]
    assert np.mean(found) > 0.9


def test_a_list_can_be_longer_than_the_shortlist_and_mix_liked_games_with_new_ones():
    data = tasteful(300, 400)
    ranking = best(fitted(data, candidates=20), data.players.take(slice(0, 5)), np.ones(400), 330)
    assert (ranking.games != NOTHING).all() and (np.diff(ranking.scores) <= 0).all()
    assert all(len(set(games)) == 330 for games in ranking.games.tolist())


def test_a_crowd_gets_the_lists_that_its_players_would_get_alone():
    data = tasteful(1200, 400)
    model, allowed = fitted(data, candidates=20), np.arange(400) % 3 == 0
    crowd, few = (best(model, data.players.take(slice(0, n)), allowed, 5) for n in (1200, 7))
    for name, values in vars(few).items():
        np.testing.assert_array_equal(getattr(crowd, name)[:7], values)


def test_merging_takes_each_list_in_turn_and_no_game_twice():
    first, second = np.array([[5, 6, 7, 8]]), np.array([[5, 9]])
    assert _merged([first, second]).tolist() == [[5, 6, 7, 9]]
    assert _merged([first * 0 + NOTHING, second]).tolist() == [[5, 9, NOTHING, NOTHING]]


@pytest.mark.parametrize(
    ("blenders", "complaint"),
    [
        ({5: {"weights": {}}}, "settings 1 to 4"),
        ({4: {"weights": {"links": 1}}}, "no signal `links`"),
        ({1: {"weights": {}, "units": [{"weights": [1], "bias": 0, "output": 1}]}}, "one weight"),
    ],
)
def test_weights_of_the_wrong_shape_are_refused(blenders, complaint):
    with pytest.raises(UserError, match=complaint):
        Blend.Config.parse({"blenders": blenders})
