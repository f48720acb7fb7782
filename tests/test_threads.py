from threading import Barrier, get_ident

import pytest

from gamerec.threads import overlapped, thread_limit


def test_two_jobs_run_at_once_and_results_keep_their_order():
    both = Barrier(2, timeout=60)
    jobs = [lambda number=number: (both.wait(), number)[1] for number in range(4)]
    assert list(overlapped(jobs)) == [0, 1, 2, 3]


def test_under_a_limit_no_thread_is_added():
    with thread_limit(2):
        assert set(overlapped([get_ident] * 3)) == {get_ident()}


def test_a_jobs_error_is_raised():
    with pytest.raises(ZeroDivisionError):
        list(overlapped([lambda: 1, lambda: 1 / 0]))
