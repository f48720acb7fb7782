"""How compiled code is declared, handed its arrays and spread over threads."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from scipy.sparse import csr_array

from gamerec.data import Floats
from gamerec.threads import limit, thread_limit

Result = TypeVar("Result")
# Unsigned, so that numba need not check for a negative index, which keeps loops from vectorising.
Indices = NDArray[np.uint32]

# Numba's cache notices a change only in a kernel's own file, and would keep an old copy of what
# the kernel calls. So a kernel may call only those of its own file and of these.
_SHARED = [Path(__file__).with_name(f"{name}.py") for name in ("kernels", "lanes", "heaps")]
_SHARED_DIGEST = crc32(b"".join(path.read_bytes() for path in _SHARED))

_CORES: int = vars(numba.config)["NUMBA_NUM_THREADS"]


def kernel(function: Callable[..., Result]) -> Callable[..., Result]:
    """Compiles `function`. Sums keep their order, so equal inputs tie exactly."""
    return _compile(function, {"contract"})


def summing_kernel(function: Callable[..., Result]) -> Callable[..., Result]:
    """Compiles `function`, letting it reorder sums, as a fast dot product must."""
    return _compile(function, {"contract", "reassoc", "nsz"})


def _compile(function: Callable[..., Result], fastmath: set[str]) -> Callable[..., Result]:
    function.__qualname__ += f"_{_SHARED_DIGEST}"  # which names the function's cache file
    # A call that is not inlined counts references to each array, which threads must share.
    compiler = numba.njit(
        cache=True, nogil=True, error_model="numpy", fastmath=fastmath, forceinline=True
    )
    return cast(Callable[..., Result], compiler(function))


def frozen(array: ArrayLike, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """A read-only, contiguous view. A kernel whose inputs all are is compiled only once."""
    view = np.ascontiguousarray(array, dtype).view(np.ndarray)
    view.flags.writeable = False
    return view


class Rows(NamedTuple):
    """A sparse matrix as kernels take it."""

    starts: Indices
    columns: Indices
    values: Floats


def rows_of(matrix: csr_array) -> Rows:
    starts = frozen(matrix.indptr, np.int32).view(np.uint32)
    return Rows(starts, frozen(matrix.indices, np.int32).view(np.uint32), frozen(matrix.data))


def sorted_rows_of(matrix: csr_array) -> Rows:
    return rows_of(matrix if matrix.has_sorted_indices else matrix.sorted_indices())


@kernel
def has_cell(matrix: Rows, row: int, column: np.uint32) -> bool:
    """A binary search without branches, in a matrix from `sorted_rows_of`."""
    at = np.uint64(matrix.starts[row])
    count = np.uint64(matrix.starts[row + 1]) - at
    while count > 1:
        half = count >> np.uint64(1)
        at += half * np.uint64(matrix.columns[at + half] <= column)
        count -= half
    return bool(count and matrix.columns[at] == column)


def in_blocks(work: Callable[[int, int], Result], rows: int, size: int = 512) -> list[Result]:
    """Calls `work(start, stop)` on threads. The blocks are the same for any number of them."""
    starts = range(0, rows, size)
    threads, waiting = min(limit.get() or _CORES, len(starts)), iter(starts)
    if threads <= 1:
        return [work(start, min(start + size, rows)) for start in starts]
    results: dict[int, Result] = {}

    # Each thread helps itself, since a future for every block costs as much as a small block.
    def take_turns() -> None:
        try:
            for start in waiting:
                results[start] = work(start, min(start + size, rows))
        finally:
            deque(waiting, maxlen=0)  # empties it, so that an error or Ctrl-C stops the others too

    # Blocks within a block stay on its thread, so that the limit holds.
    with thread_limit(1), ThreadPoolExecutor(threads) as pool:
        others = [pool.submit(copy_context().run, take_turns) for _ in range(threads - 1)]
        take_turns()
    for other in others:
        other.result()
    return [results[start] for start in starts]
