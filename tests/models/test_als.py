import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from gamerec.threads import thread_limit
from tests.datasets import dataset, tasteful
from tests.models.formulas import fit, like_matrices


def confidences(data, alpha):
    return 1 + alpha * np.log1p(
        data.players.like_matrix(data.players.hours).toarray().astype(float)
    )


def loss(data, players, games, alpha, ridge):
    confidence = confidences(data, alpha)
    errors = confidence * (data.players.likes.toarray() - players @ games.T) ** 2
    return (errors.sum() + ridge * ((players**2).sum() + (games**2).sum())) / confidence.sum()


@given(likes=like_matrices(), factors=st.sampled_from([1, 5, 20]), alpha=st.sampled_from([0, 10]))
def test_a_player_is_folded_in_by_weighted_ridge_regression(likes, factors, alpha):
    data = dataset(likes, hours=np.random.default_rng(0).lognormal(1, 1, likes.shape))
    model = fit("als", data, factors=factors, ridge=0.5, alpha=alpha)
    games = model.factors.astype(float)
    expected = [
        np.linalg.solve(games.T * trust @ games + 0.5 * np.eye(factors), games.T @ (trust * liked))
        for trust, liked in zip(confidences(data, alpha), likes, strict=True)
    ]
    np.testing.assert_allclose(
        model.score(data.players).dense(slice(None)), expected @ games.T, atol=2e-3
    )


def test_the_loss_of_each_sweep_falls_to_the_true_loss():
    data = tasteful()
    model = fit("als", data, factors=6, ridge=10, alpha=5, sweeps=40, tolerance=0)
    assert len(model.losses) == 40 and (np.diff(model.losses) < 1e-6).all()
    true = loss(data, model.player_factors(data.players), model.factors, 5, 10)
    assert model.losses[-1] == pytest.approx(true, rel=1e-4)


def test_sweeps_stop_once_they_gain_less_than_the_tolerance():
    losses = fit("als", tasteful(), sweeps=100, tolerance=0.001).losses
    assert (
        len(losses) < 100
        and losses[-2] - losses[-1] < 0.001 * losses[-1] <= losses[-3] - losses[-2]
    )


@pytest.mark.parametrize(("factors", "ridge"), [(64, 150), (16, 10), (200, 0.01)])
def test_als_reaches_the_loss_of_implicit(factors, ridge):
    data = tasteful(600, 500, tastes=10)
    with threadpool_limits(1, "blas"):
        peer = AlternatingLeastSquares(factors, ridge, iterations=15, num_threads=1, random_state=0)
        peer.fit(
            csr_matrix(confidences(data, 15) * data.players.likes.toarray()), show_progress=False
        )
    model = fit("als", data, factors=factors, ridge=ridge, alpha=15)
    ours = loss(data, model.player_factors(data.players), model.factors, 15, ridge)
    assert ours <= 1.001 * loss(data, peer.user_factors, peer.item_factors, 15, ridge)


def test_factors_are_the_same_on_any_number_of_threads():
    data = tasteful(2500, 40)
    with thread_limit(3):
        threaded = fit("als", data, factors=8).factors
    with thread_limit(1):
        np.testing.assert_array_equal(fit("als", data, factors=8).factors, threaded)
