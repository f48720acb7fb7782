"""The last step of a run: write a whole new publication, then point `current` at it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from gamerec.errors import UserError
from gamerec.flows.progress import say
from gamerec.flows.steps import step
from gamerec.warehouse.database import now, open_warehouse
from gamerec.warehouse.imports.survey import known_questions
from gamerec.warehouse.marts import attached, build_marts, export_parquet, mart_names
from gamerec.warehouse.postgres import copy_to_postgres
from gamerec.warehouse.publications import (
    MODEL_FILE,
    Publication,
    current_publication,
    make_current,
    new_draft,
    prune,
    settle,
)
from gamerec.warehouse.queries import set_variables
from gamerec.warehouse.report import write_report
from gamerec.warehouse.runs import Run, end_run, note_problem
from gamerec.warehouse.settings import read_settings


@step
def publish(run: Run, model: str | None = None) -> None:
    """With `model`, publishes the lists that this run made; without, the current ones again."""
    home = run.home
    current = current_publication(home)
    draft = new_draft(home)
    try:
        _write(run, model, current, draft)
        settle(home, draft, run.run_id)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    make_current(home, run.run_id)
    with _only_degrading(run, "Old publications could not be removed"):
        prune(home, read_settings(home).publish.keep, current)
    with _only_degrading(run, "PostgreSQL was not updated"):
        copy_to_postgres(home)


@contextmanager
def _only_degrading(run: Run, failure: str) -> Iterator[None]:
    """The lists are out, so what goes wrong from here on does not fail the run."""
    try:
        yield
    except Exception as error:
        # Only our own sentences are known to hold no player's id.
        cause = getattr(error, "strerror", None) or type(error).__name__
        message = str(error) if isinstance(error, UserError) else f"{failure} ({cause})."
        say(f"Warning: {message}")
        note_problem(run, message)


def _write(run: Run, model: str | None, current: Publication | None, draft: Path) -> None:
    carried: set[str] = set()
    if model:
        new = Publication(
            draft,
            run.run_id,
            lists_run_id=run.run_id,
            lists_date=run.day.isoformat(),
            lists_made_at=now().isoformat(" ", "seconds"),
            replaces=current.lists_run_id if current else None,
            model=model,
            version=version("gamerec"),
            scales=known_questions(run.home),
        )
        shutil.copyfile(run.home.scratch / MODEL_FILE, draft / MODEL_FILE)
    elif current:
        new = replace(current, folder=draft, run_id=run.run_id)
        carried = _carry_over(current, new)
    else:
        new = Publication(draft, run.run_id)
    previous = current.database if model and current and current.lists_run_id else None
    with open_warehouse(run.home) as db, attached(db, draft, previous):
        set_variables(db, run_id=run.run_id, day=run.day, model=new.model)
        set_variables(db, is_simulated=run.home.is_simulated, lists_date=new.lists_date)
        if model:
            build_marts(db, "lists")
        end_run(db, run)
        build_marts(db, "history")
        export_parquet(db, draft, skip=carried)
    new.write_manifest()
    write_report(draft)


def _carry_over(current: Publication, new: Publication) -> set[str]:
    """Copies the database, and links the files that will not change. Returns their names."""
    shutil.copyfile(current.database, new.database)
    changing = mart_names("history")
    files = [*current.folder.glob("*.parquet"), *current.folder.glob(MODEL_FILE)]
    lasting = [path for path in files if path.stem not in changing]
    for path in lasting:
        (new.folder / path.name).hardlink_to(path)
    return {path.stem for path in lasting}
