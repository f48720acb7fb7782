import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from gamerec.models import inversion
from gamerec.threads import thread_limit


def gram(size, seed):
    likes = np.random.default_rng(seed).random((3 * size, size)) < 0.2
    return likes.T.astype(np.float32) @ likes + 5 * np.eye(size, dtype=np.float32)


@given(st.integers(0, 40), st.integers(1, 16), st.integers(0, 99))
def test_it_agrees_with_numpy_for_any_size_of_block(size, block, seed):
    matrix = gram(size, seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inversion, "BLOCK", block)
        found = inversion.invert(np.tril(matrix))
    np.testing.assert_allclose(np.tril(found), np.tril(np.linalg.inv(matrix)), atol=1e-6)


def test_the_number_of_threads_changes_no_bit():
    matrix, found = np.tril(gram(1200, 0)), []
    for threads in (1, 3):
        with thread_limit(threads), threadpool_limits(threads):
            found.append(np.tril(inversion.invert(matrix.copy())))
    np.testing.assert_array_equal(*found)
