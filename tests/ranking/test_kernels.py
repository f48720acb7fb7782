import shutil
import subprocess
import sys
from pathlib import Path
from threading import Barrier, get_ident

import pytest

import gamerec
from gamerec.ranking.kernels import in_blocks
from gamerec.threads import thread_limit

CALLER = """
from gamerec.ranking.heaps import lowest, new_heaps
from gamerec.ranking.kernels import kernel

@kernel
def bar(heap):
    return lowest(heap)

print(bar(new_heaps(1, 1, floor=2)[0]), sum(bar.stats.cache_hits.values()))
"""


@pytest.mark.parametrize("threads", [1, 3])
def test_blocks_cover_the_rows_and_return_in_order(threads):
    with thread_limit(threads):
        assert in_blocks(lambda *block: block, 10, 4) == [(0, 4), (4, 8), (8, 10)]
        assert in_blocks(lambda *block: block, 0) == []


def test_blocks_within_blocks_keep_to_the_thread_limit():
    both = Barrier(2, timeout=60)

    def outer(start, stop):
        both.wait()
        return get_ident(), set(in_blocks(lambda *_: get_ident(), 50, 1))

    with thread_limit(2):
        assert all(inner == {own} for own, inner in in_blocks(outer, 2, 1))


def test_an_error_on_another_thread_is_raised():
    both, caller = Barrier(2, timeout=60), get_ident()

    def work(start, stop):
        both.wait()
        if get_ident() != caller:
            raise ZeroDivisionError

    with thread_limit(2), pytest.raises(ZeroDivisionError):
        in_blocks(work, 2, 1)


@pytest.mark.slow
def test_a_cached_kernel_is_compiled_again_when_one_that_it_calls_changes(tmp_path):
    source = Path(gamerec.__file__).parent
    shutil.copytree(source, tmp_path / "gamerec", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "caller.py").write_text(CALLER)

    def run():
        command = [sys.executable, tmp_path / "caller.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    assert run() == ["2.0", "0"]
    assert run() == ["2.0", "1"]
    with (tmp_path / "gamerec/ranking/heaps.py").open("a") as heaps:
        heaps.write("\n@kernel\ndef lowest(heap):\n    return 7.0\n")
    assert run() == ["7.0", "0"]
