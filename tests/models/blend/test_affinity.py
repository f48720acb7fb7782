import numpy as np

from gamerec.models.blend.affinity import Affinity
from gamerec.models.blend.content import Content
from tests.datasets import dataset


def affinities(data):
    """What liking the row says for the column."""
    learned = Affinity.of(data.players, Content.of(data.games))
    return learned.vectors @ learned.vectors.T


def two_crowds():
    """One crowd likes three of games 0 to 9, and the other three of 10 to 19."""
    random, likes = np.random.default_rng(0), np.zeros((1200, 22))
    for player, row in enumerate(likes):
        row[10 * (player % 2) + random.choice(10, 3, replace=False)] = 1
    return likes


def lean(scores):
    """How much more the first crowd's games speak for one another than for the second's."""
    return scores[:10, :10][~np.eye(10, dtype=bool)].mean() - scores[:10, 10:20].mean()


def test_games_with_the_same_fans_speak_for_each_other():
    assert lean(affinities(dataset(two_crowds()))) > 1


def test_games_that_were_only_popular_at_the_same_time_do_not():
    ages = np.where(np.arange(22) < 10, 400, 10)
    together, by_taste = (affinities(dataset(two_crowds(), like_age=age)) for age in (ages, 10))
    assert lean(together) < lean(by_taste) / 3


def test_a_game_with_no_fans_takes_after_those_with_its_tags():
    tags = np.eye(2)[[0] * 10 + [1] * 10 + [0, 1]]
    scores = affinities(dataset(two_crowds(), tags=tags))
    assert (scores[:10, 20] > scores[:10, 21]).all() and (
        scores[10:20, 21] > scores[10:20, 20]
    ).all()


def test_the_vectors_do_not_learn_again_what_resemblance_says():
    """Titles are compared, but have no vectors."""
    names = [f"{'Frost Keep' if n < 10 else 'Sun Harbour'} {n}" for n in range(22)]
    alike, bare = (dataset(two_crowds(), names=x) for x in (names, [""] * 22))
    assert lean(affinities(alike)) < 0.8 * lean(affinities(bare))


def test_what_players_like_next_counts_for_more_than_what_they_like_in_one_sitting():
    """Half the fans of game n like n + 10 the next day, and half like n + 20 on the same day."""
    people, first = np.arange(2000), np.arange(10)
    likes = np.zeros((2000, 30))
    likes[people, people % 10] = likes[people, people % 20 + 10] = 1
    scores = affinities(dataset(likes, like_age=np.repeat([5, 4, 5], 10)))
    assert (scores[first, first + 10] - scores[first, first + 20]).mean() > 0.3


def test_lone_likes_teach_nothing():
    assert not affinities(dataset(np.eye(5))).any()


def test_a_game_that_few_batches_hide_is_judged_like_a_common_one():
    """Likes are drawn by popularity alone, so no game has appeal beyond it."""
    random, shares = np.random.default_rng(0), np.repeat([12, 1], [100, 1400]) / 2600
    likes = np.zeros((6000, len(shares)))
    np.put_along_axis(likes, random.choice(len(shares), (6000, 3), p=shares), 1, axis=1)
    data = dataset(likes)
    bias = Affinity.of(data.players, Content.of(data.games)).bias
    assert abs(bias[:100].mean() - bias[100:].mean()) < 0.1
