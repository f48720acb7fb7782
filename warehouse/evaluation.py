"""What evaluation reads from history, and the measurements that it keeps."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa

from gamerec.data import Dataset
from gamerec.evaluation.options import EvaluationOptions
from gamerec.evaluation.rounds import LaterLikes, Round, Span, temporal_round
from gamerec.shelves import NEW_FOR_DAYS
from gamerec.warehouse.matrices import load_dataset, stage
from gamerec.warehouse.queries import Connection, one_value, run_sql
from gamerec.warehouse.runs import Run

# Lists are still scored this long after their horizon ended, for those who import once a month.
CATCH_UP_DAYS = 35


def history_span(db: Connection, day: date) -> Span | None:
    first, last = run_sql(db, "evaluation/span", day=day).fetchall()[0]
    return Span(first, last) if first else None


def sampled_dataset(db: Connection, day: date, options: EvaluationOptions) -> Dataset:
    """The data as it stood on `day`. It replaces what was staged."""
    _stage_sample(db, day, options)
    return load_dataset(db)


def cutoff_rounds(db: Connection, span: Span, options: EvaluationOptions) -> Iterator[Round]:
    """Each cut-off's training data is staged from history, as a refresh on that day saw it."""
    _stage_sample(db, span.last, options)
    cutoffs = span.cutoffs(options)
    run_sql(db, "evaluation/keep_new_likes", since=min(cutoffs, default=span.last))
    for cutoff in cutoffs:
        data = sampled_dataset(db, cutoff, options)
        columns = run_sql(db, "evaluation/later_likes", cutoff=cutoff).fetchnumpy()
        later = LaterLikes(**{name: np.asarray(each, np.int32) for name, each in columns.items()})
        has_later_tags = one_value(run_sql(db, "evaluation/has_later_tags"))
        yield temporal_round(data, later, cutoff, span, options, has_later_tags=has_later_tags)


def find_due_lists(db: Connection, last_day: date | None, horizons: Sequence[int]) -> bool:
    """Notes which published lists can be scored with history up to `last_day`, if any can."""
    variables = {"last_day": last_day, "horizons": list(horizons), "catch_up_days": CATCH_UP_DAYS}
    return last_day is not None and one_value(run_sql(db, "evaluation/due_lists", **variables)) > 0


def shown_lists(db: Connection) -> pd.DataFrame:
    """The due lists with their targets. Everyone must be staged."""
    return run_sql(db, "evaluation/shown_lists", new_for_days=NEW_FOR_DAYS).df()


def store_metrics(db: Connection, run: Run, table: pd.DataFrame, *, is_published: bool) -> None:
    """Keeps the rows that have a value."""
    db.register("measured", pa.Table.from_pandas(table, preserve_index=False))
    run_sql(db, "evaluation/store", run_id=run.run_id, day=run.day, is_published=is_published)


def _stage_sample(db: Connection, day: date, options: EvaluationOptions) -> None:
    share = one_value(run_sql(db, "evaluation/share", day=day, players=options.training_players))
    stage(db, day, share if share < 1 else None)
