"""A reason is true if the score falls when what it names is taken away."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gamerec.cells import keep_cells, row_of_each
from gamerec.models.blend.model import Blend
from gamerec.ranking.result import Reason
from gamerec.reasons import WORDINGS
from gamerec.simulation import Size, simulate
from tests.datasets import dataset, players

GAMES = 120


@cache
def tuned():
    size = Size(players=600, games=GAMES, likes=4000, tags=30, questions=10, respondents=0.5)
    data = simulate(size, seed=0).dataset()
    # Some games lose their fans and some respondents their likes, so all four settings are there.
    likes = data.players.likes
    kept = (likes.indices % 5 > 0) & (row_of_each(likes) % 10 > 0)
    data = replace(data, players=data.players.keep_likes(kept))
    # Every game is a candidate, so that it still has a score when its reason is gone.
    config = Blend.tune(data, Blend.Config(candidates=GAMES), None).config
    return Blend(config).fit(data), data


def places(kind, liked):
    """One player for each place whose reason names a `kind`, with its game, score and subject."""
    model, data = tuned()
    people = data.players.take(slice(0, 200))
    ranking = model.score(people).top((data.players.like_counts > 0) == liked, 10)
    is_named = np.isin(ranking.reasons, [r for r, w in WORDINGS.items() if w.subject == kind])
    assert is_named.sum() > 20
    parts = ranking.games, ranking.scores, ranking.subjects
    return people.take(np.nonzero(is_named)[0]), *(part[is_named] for part in parts)


def scores_of(people, games):
    return tuned()[0].score(people).dense(slice(None))[np.arange(len(games)), games]


@pytest.mark.parametrize("liked", [True, False], ids=["top picks", "new games"])
def test_removing_a_reasons_game_lowers_that_score(liked):
    people, games, scores, sources = places("game", liked)
    is_source = people.likes.indices == sources[row_of_each(people.likes)]
    assert is_source.sum() == len(games)

    np.testing.assert_allclose(scores_of(people, games), scores, atol=1e-4)
    assert (scores_of(people.keep_likes(~is_source), games) < scores).all()


@pytest.mark.parametrize("liked", [True, False], ids=["top picks", "new games"])
def test_a_reasons_answer_is_an_agreement_and_removing_it_lowers_that_score(liked):
    people, games, scores, questions = places("question", liked)
    is_named = people.answers.indices == questions[row_of_each(people.answers)]
    assert is_named.sum() == len(games) and (people.answers.data[is_named] > 0).all()

    silent = replace(people, answers=keep_cells(people.answers, ~is_named))
    assert (scores_of(silent, games) < scores).all()


def reason_for(game, liked, wished=(), **content):
    """In a store where everyone else likes one game, so that only content ties games together."""
    model = Blend(Blend.Config()).fit(dataset(np.eye(12), **content))
    likes, wishes = np.isin(np.arange(12), liked), np.isin(np.arange(12), wished)
    ranking = model.score(players([likes], wished=[wishes])).top(np.ones(12, bool), 1)
    assert ranking.games[0, 0] == game
    return ranking.reasons[0, 0], ranking.subjects[0, 0]


def test_a_sequel_names_the_game_of_its_series():
    series = [0, 1, 2, 3, 4, 5, 6, 2, 8, 9, 10, 11]
    assert reason_for(7, liked=[1, 2, 3], series=series) == (Reason.SAME_SERIES, 2)


def test_a_studios_other_game_names_the_one_that_the_player_likes():
    developers = np.eye(12)[[0, 1, 2, 3, 4, 5, 6, 3, 8, 9, 10, 11]]
    assert reason_for(7, liked=[1, 2, 3], developers=developers) == (Reason.SAME_MAKERS, 3)


def test_a_tag_is_named_where_many_games_share_it_and_none_is_close():
    tags = np.column_stack([np.eye(12), np.isin(np.arange(12), [1, 2, 3, 7])])
    assert reason_for(7, liked=[1, 2, 3], tags=tags) == (Reason.TAG, 12)


@pytest.mark.parametrize(("fans", "expected"), [(2, Reason.LIKELY_TASTE), (40, Reason.POPULAR)])
def test_a_hit_that_shares_no_fans_with_their_games_is_called_popular(fans, expected):
    likes = np.eye(50)[[*range(50), *[7] * fans]]
    data = dataset(likes, categories=np.eye(50)[[*range(7), 1, *range(8, 50)]])
    ranking = Blend(Blend.Config()).fit(data).score(players(likes[1:2])).top(np.ones(50, bool), 1)
    assert (ranking.games[0, 0], ranking.reasons[0, 0]) == (7, expected)


def test_a_wished_game_says_so():
    assert reason_for(7, liked=[1], wished=[7])[0] == Reason.WISHED
