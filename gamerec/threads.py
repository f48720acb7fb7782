"""How many cores a run may use, and how it keeps them busy."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")

limit: ContextVar[int | None] = ContextVar("limit", default=None)


@contextmanager
def thread_limit(count: int | None) -> Iterator[None]:
    """Runs the models on `count` threads. With None there is one a core."""
    token = limit.set(count)
    try:
        yield
    finally:
        limit.reset(token)


def overlapped(jobs: Iterable[Callable[[], Result]]) -> Iterator[Result]:
    """The jobs' results, in order. Unless threads are limited, two jobs run at a time.

    It is for jobs that have threads of their own: one uses the cores that the other leaves idle.
    """
    if limit.get():
        yield from (job() for job in jobs)
    else:
        with ThreadPoolExecutor(2) as pool:
            yield from pool.map(lambda job: job(), jobs)
