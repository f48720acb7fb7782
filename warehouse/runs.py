"""The record of each run: when it ran, how it ended, and why."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime

import duckdb

from gamerec.errors import UserError
from gamerec.warehouse.database import now, open_warehouse
from gamerec.warehouse.files import write_whole
from gamerec.warehouse.home import Home
from gamerec.warehouse.lock import name_holder
from gamerec.warehouse.publications import current_publication
from gamerec.warehouse.queries import Connection, one_value, run_sql


class BlockedError(UserError):
    """A blocking check failed, so nothing was published."""


@dataclass(frozen=True)
class Run:
    """All that a step is told: it opens what it needs."""

    home: Home
    run_id: str
    day: date


@contextmanager
def recorded_run(
    home: Home,
    flow: str,
    day: date | None = None,
    model: str | None = None,
    *,
    create: bool = False,
) -> Iterator[Run]:
    """Holds the warehouse for a run, and records its start and its end."""
    with open_warehouse(home, create=create) as db:
        name_holder(home, f"a `{flow}` run")
        run_sql(db, "runs/close_interrupted", current_run=_published_run(home))
        started = now()
        run = Run(home, f"{started:%Y%m%d-%H%M%S-%f}", day or date.today())
        db.execute(
            "insert into ops.runs values (?, ?, 'running', ?, ?, ?, null, null, true)",
            [run.run_id, flow, run.day, model, started],
        )
        copy_out_runs(db, home)
        try:
            yield run
        except BaseException as error:
            # If the disk is what failed, the next run records this one as interrupted.
            with suppress(duckdb.Error, OSError):
                status, message = _outcome(error)
                is_out = _published_run(home) == run.run_id
                _close(db, run, "degraded" if is_out else status, message)
            raise
        _close(db, run, None, None)


def note_problem(run: Run, message: str) -> None:
    """Something went wrong that does not stop the run. It will end as `degraded`."""
    with open_warehouse(run.home) as db:
        db.execute(
            "update ops.runs set message = concat_ws(' ', message, ?) where run_id = ?",
            [message, run.run_id],
        )


def noted_problems(run: Run) -> str:
    with open_warehouse(run.home) as db:
        query = "select message from ops.runs where run_id = ?"
        return one_value(db.execute(query, [run.run_id])) or ""


def last_run_day(db: Connection, flow: str) -> date:
    query = "select max(run_date) from ops.runs where flow = ?"
    return one_value(db.execute(query, [flow])) or date.min


def note_step(run: Run, step: str, started: datetime) -> None:
    with open_warehouse(run.home) as db:
        seconds = (now() - started).total_seconds()
        db.execute(
            "insert into ops.run_steps values (?, ?, ?, ?)", [run.run_id, step, started, seconds]
        )


def end_run(
    db: Connection, run: Run, status: str | None = None, message: str | None = None
) -> None:
    """Writes the outcome. A run does so just before it publishes, to be in its own `runs`."""
    run_sql(db, "runs/end", run_id=run.run_id, status=status, message=message, now=now())


def _published_run(home: Home) -> str | None:
    current = current_publication(home)
    return current.run_id if current else None


def _outcome(error: BaseException) -> tuple[str, str]:
    if isinstance(error, BlockedError):
        return "blocked", str(error)
    if not isinstance(error, Exception):  # a signal, as Python or Prefect raises it
        return "interrupted", "It was stopped."
    cause = str(error).partition("\n")[0][:500]
    return "failed", cause if isinstance(error, UserError) else f"{type(error).__name__}: {cause}"


def _close(db: Connection, run: Run, status: str | None, message: str | None) -> None:
    end_run(db, run, status, message)
    db.execute("update ops.runs set is_open = false where run_id = ?", [run.run_id])
    copy_out_runs(db, run.home)


def copy_out_runs(db: Connection, home: Home) -> None:
    latest = run_sql(db, "runs/latest")
    names = [column[0] for column in latest.description]
    runs = [dict(zip(names, row, strict=True)) for row in latest.fetchall()]
    write_whole(home.last_runs, json.dumps({"pid": os.getpid(), "runs": runs}, default=str))
