import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamerec.models.blend.priors import TRENDS
from gamerec.models.blend.trends import trends
from tests.datasets import players


def daily(*series, age):
    """Each series is one game's likes on each day, ending today. Each like has its own player."""
    days = [np.repeat(np.arange(len(counts))[::-1], counts) for counts in series]
    games = np.repeat(np.arange(len(series)), list(map(len, days)))
    likes = np.eye(len(series))[games]
    return trends(players(likes, like_age=np.concatenate(days)[:, None]), np.float32(age))


def test_of_two_launches_with_as_many_likes_the_rising_one_has_momentum():
    rising = np.arange(1, 21)
    found = daily([200] * 300, rising, rising[::-1], age=[900, 19, 19])
    for name in ("momentum", "takeoff"):
        old, up, down = found[name]
        assert up > 0 > down
        assert abs(old) < up / 10


def test_a_pace_counts_only_the_days_since_release():
    found = daily([200] * 300, [10] * 300, [10] * 30, age=[900, 900, 29])
    assert found["pace_240"][2] == pytest.approx(found["pace_240"][1], abs=0.15)
    assert found["trend_120"][2] < found["trend_120"][1] - 1


def test_one_like_today_moves_a_short_pace_less_than_a_short_trend():
    quiet = [1] * 60 + [0] * 240
    found = daily([200] * 300, quiet, [*quiet[:-1], 1], age=[900] * 3)
    [pace], [trend] = (np.diff(found[name][1:]) for name in ("pace_6", "trend_7"))
    assert 0 < pace < trend / 3


def test_a_game_with_no_release_date_is_not_young():
    found = daily([5] * 100, [5] * 3, [5] * 3, age=[900, 2, np.nan])
    assert found["youth"][1] > 0.9
    assert found["youth"][2] == found["just_out"][2] == found["launch"][2] == 0


@given(st.integers(0, 10_000), st.sampled_from([0, 0.5, 1]), st.integers(1, 3000))
def test_they_are_finite_and_the_same_however_old_the_data_is(seed, undated, later):
    random = np.random.default_rng(seed)
    likes = random.random((12, 6)) < 0.3
    like_age = np.where(random.random(likes.shape) < undated, np.nan, random.integers(0, 900, 6))
    age = np.where(random.random(6) < 0.3, np.nan, random.integers(-50, 2000, 6)).astype("float32")
    now = trends(players(likes, like_age=like_age), age)
    then = trends(players(likes, like_age=like_age + later), age + later)
    assert now.keys() == TRENDS.keys()
    for name, values in now.items():
        assert np.isfinite(values).all()
        np.testing.assert_allclose(then[name], values, atol=1e-5)
