import numba

from gamerec.flows.compiling import announced_compiling


def test_compiling_is_announced_once_and_only_when_it_happens(capsys):
    double = numba.njit(lambda x: 2 * x)
    for announcements in (1, 0):
        with announced_compiling():
            assert double(1) == double(1.0) == 2
        assert capsys.readouterr().err.count("Compiling") == announcements
