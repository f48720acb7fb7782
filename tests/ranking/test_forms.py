"""Each form of scores against sorting its dense product. Small whole numbers make ties exact."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamerec.ranking.block import Block, BlockScores
from gamerec.ranking.factors import FactorScores
from gamerec.ranking.heaps import padded
from gamerec.ranking.labels import LabelScores
from gamerec.ranking.result import NOTHING, Reason
from gamerec.ranking.weights import WeightScores, same_for_all
from gamerec.threads import thread_limit
from tests.datasets import sparse


def numbers(random, shape, density=1.0):
    return (random.integers(-3, 4, shape) * (random.random(shape) < density)).astype(np.float32)


# Each gives the scores, their terms (players × sources × games), the sources' names and the bias.
def weights_form(random, seen):
    players, games = seen.shape
    evidence = numbers(random, (players, 6), 0.5)
    weights = numbers(random, (6, games), random.choice([0.003, 0.02, 0.6]))
    bias, scale = numbers(random, games, 0.5), abs(numbers(random, players))
    scores = WeightScores(sparse(evidence), sparse(weights), seen, bias, scale)
    return scores, evidence[:, :, None] * weights, np.arange(6), scale[:, None] * bias


def factor_form(random, seen):
    players, games = seen.shape
    width = random.choice([1, 5, 19])
    left, right = numbers(random, (players, width), 0.7), numbers(random, (games, width))
    right *= 2 ** random.integers(6, size=(games, 1))  # so that short games are skipped
    names = np.arange(width, dtype=np.int32) + 100
    return (
        FactorScores(left, right, seen, Reason.ANSWER, names),
        left[:, :, None] * right.T,
        names,
        0,
    )


def label_form(random, seen):
    players, games = seen.shape
    left, right = numbers(random, (players, 9)), abs(numbers(random, (games, 9), 0.3))
    names = np.arange(9, dtype=np.int32) + 100
    scores = LabelScores(left, sparse(right), seen, Reason.TAG, names)
    return scores, left[:, :, None] * right.T, names, 0


def block_form(random, seen):
    players, games = seen.shape
    inside = random.permutation(games)[: random.integers(1, games + 1)].astype(np.int32)
    square = numbers(random, (len(inside), len(inside))) * 2.0 ** -(np.arange(len(inside)) // 40)
    evidence, bias = (
        numbers(random, (players, len(inside)), 3 / len(inside)),
        numbers(random, games),
    )
    whole = np.zeros((len(inside), games), np.float32)
    whole[:, inside] = square
    wide = np.pad(square, [(0, 0), (0, padded(len(inside)) - len(inside))]).astype(np.float32)
    scores = BlockScores(sparse(evidence), Block.of(inside, wide), bias, seen)
    return scores, evidence[:, :, None] * whole, inside, bias


FORMS = [weights_form, factor_form, label_form, block_form]
cases = given(
    seed=st.integers(0, 10**6),
    players=st.sampled_from([1, 2, 7, 70]),
    games=st.sampled_from([1, 5, 64, 65, 400]),
    k=st.sampled_from([1, 3, 20, 90]),
    share_allowed=st.sampled_from([0, 0.2, 0.9, 1]),
)


@pytest.mark.parametrize("form", FORMS)
@cases
def test_top_is_the_sorted_product_without_seen_or_barred_games(
    form, seed, players, games, k, share_allowed
):
    random = np.random.default_rng(seed)
    seen, allowed = random.random((players, games)) < 0.2, random.random(games) < share_allowed
    scores, terms, _, bias = form(random, sparse(seen))
    expected = terms.sum(axis=1) + bias

    ranking = scores.top(allowed, k)

    np.testing.assert_array_equal(scores.dense(slice(1, None)), expected[1:])
    for player in range(players):
        open_games = np.flatnonzero(allowed & ~seen[player])
        best = open_games[np.argsort(-expected[player, open_games], kind="stable")][:k]
        assert ranking.games[player].tolist() == [*best, *[NOTHING] * (k - len(best))]
        assert ranking.scores[player, : len(best)].tolist() == expected[player, best].tolist()


@pytest.mark.parametrize("form", FORMS)
@cases
def test_a_reason_names_what_added_most(form, seed, players, games, k, share_allowed):
    random = np.random.default_rng(seed)
    scores, terms, names, _ = form(random, sparse(np.zeros((players, games))))

    ranking = scores.top(random.random(games) < share_allowed, k)

    for cell in zip(*np.nonzero(ranking.games != NOTHING), strict=True):
        own = terms[cell[0], :, ranking.games[cell]]
        if ranking.subjects[cell] == NOTHING:
            assert ranking.reasons[cell] in (Reason.POPULAR, Reason.FILLER)
            assert own.max() <= 0 or (form is factor_form and own.sum() <= 0)
        else:
            assert own[names == ranking.subjects[cell]] == own.max() > 0


@pytest.mark.parametrize("form", FORMS)
def test_any_number_of_threads_gives_the_same_lists(form):
    random = np.random.default_rng(0)
    scores = form(random, sparse(random.random((1300, 90)) < 0.1))[0]
    rankings = []
    for threads in (1, 3):
        with thread_limit(threads):
            rankings.append(vars(scores.top(np.ones(90, bool), 10)))
    np.testing.assert_equal(*rankings)


def test_a_game_that_no_one_likes_is_not_called_popular():
    ranking = same_for_all(np.float32([0, 0.5]), sparse([[0, 0]])).top(np.ones(2, bool), 2)
    assert ranking.games.tolist() == [[1, 0]]
    assert ranking.reasons.tolist() == [[Reason.POPULAR, Reason.FILLER]]


def test_seen_games_need_not_be_stored_in_order():
    seen = sparse([[1, 1, 1, 0]])
    seen = type(seen)((seen.data, seen.indices[::-1].copy(), seen.indptr), shape=seen.shape)
    scores = FactorScores(np.float32([[1]]), np.float32([[4], [3], [2], [1]]), seen)
    assert scores.top(np.ones(4, bool), 2).games.tolist() == [[3, NOTHING]]
