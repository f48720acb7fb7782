"""Runs plain functions as Prefect flows and tasks when a server is configured, directly if not.

Without a server Prefect would start a temporary one, which is slow and loses task records, so
then it is not even imported. Steps take paths and ids, never connections or players' data.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from gamerec.errors import UserError
from gamerec.flows.progress import progress
from gamerec.ranking.blas import one_blas_thread
from gamerec.threads import overlapped, thread_limit
from gamerec.warehouse.database import now
from gamerec.warehouse.home import Home
from gamerec.warehouse.runs import Run, note_step
from gamerec.warehouse.settings import read_settings

P = ParamSpec("P")
T = TypeVar("T")
Calls = Sequence[tuple[Any, ...]]


def has_server() -> bool:
    return bool(os.environ.get("PREFECT_API_URL"))


def flow(function: Callable[Concatenate[Home, P], T]) -> Callable[Concatenate[Home, P], T]:
    """A flow's first argument is its home."""

    @wraps(function)
    def run(home: Home, /, *args: P.args, **kwargs: P.kwargs) -> T:
        machine = read_settings(home).machine
        if machine.dask_scheduler and not has_server():
            raise UserError(
                "Dask workers report to a Prefect server: set PREFECT_API_URL,"
                " or remove `machine.dask_scheduler`."
            )
        start = _as_flow(function, machine.dask_scheduler) if has_server() else function
        with one_blas_thread(), thread_limit(machine.threads):
            return start(home, *args, **kwargs)

    return run


def step(function: Callable[Concatenate[Run, P], T]) -> Callable[Concatenate[Run, P], T]:
    """A step's first argument is its run, which records how long it took."""

    @wraps(function)
    def run_step(run: Run, /, *args: P.args, **kwargs: P.kwargs) -> T:
        started = now()
        name = function.__name__.replace("_", " ")
        with progress(name.capitalize()):
            result: T = (_as_task(function) if has_server() else function)(run, *args, **kwargs)
        note_step(run, name, started)
        return result

    return run_step


def spread(
    function: Callable[..., T], calls: Calls, label: str, *, overlap: bool = False
) -> list[T]:
    """Calls `function` with each tuple of arguments: on the Dask cluster, if the flow has one.

    So `function` may not open the warehouse, and must be safe to run twice. `overlap` is for calls
    that need little memory: without a server, two of them then run at a time.
    """
    results = []
    with progress(label, len(calls)) as advance:
        for result in _results(function, calls, overlap):
            results.append(result)
            advance(1)
    return results


def _results(function: Callable[..., T], calls: Calls, overlap: bool) -> Iterator[T]:
    if not has_server():
        jobs = [partial(function, *arguments) for arguments in calls]
        return overlapped(jobs) if overlap else (job() for job in jobs)
    task = _as_task(function)
    return (future.result() for future in [task.submit(*arguments) for arguments in calls])


def _as_flow(function: Callable[..., Any], scheduler: str | None) -> Any:
    os.environ.update(DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false")
    import prefect
    from prefect.task_runners import ThreadPoolTaskRunner

    # One task at a time: each already uses every core.
    runner: Any = _dask_runner(scheduler) if scheduler else ThreadPoolTaskRunner(max_workers=1)
    return prefect.flow(task_runner=runner, validate_parameters=False, persist_result=False)(
        function
    )


def _dask_runner(scheduler: str) -> Any:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise UserError("`machine.dask_scheduler` needs the `dask` extra: install it.") from None
    return DaskTaskRunner(address=scheduler)


def _as_task(function: Callable[..., Any]) -> Any:
    import prefect
    from prefect.cache_policies import NO_CACHE

    return prefect.task(cache_policy=NO_CACHE, persist_result=False)(function)
