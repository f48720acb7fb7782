"""The marts of the warehouse's own records: a few rows in, and the rows expected out."""

import json
from datetime import date, timedelta

import pytest

from gamerec.flows.publish import publish
from gamerec.warehouse.database import now
from gamerec.warehouse.history import undo_load
from gamerec.warehouse.runs import note_step, recorded_run
from tests.marts.publications import add_metric, rows
from tests.stores import add_rows

DAYS = [date(2026, 1, 1) + timedelta(days) for days in range(3)]


def republish(home):
    with recorded_run(home, "evaluate") as run:
        publish(run)


def add_run(db, run_id, day, baseline, **values):
    """As `evaluate` does, it measures popularity too. A value may come with its players."""
    for model, given in ({"popularity": baseline} | values).items():
        value, players = given if isinstance(given, tuple) else (given, 100)
        lift, spread = value - baseline, 0.02 * (model != "popularity")
        ends = {"lift": lift, "lift_low": lift - spread, "lift_high": lift + spread}
        add_metric(db, run_id, day, model, value, players=players, **ends)


def test_the_leaderboard_ranks_the_latest_days_latest_figures(home, db):
    add_run(db, "1", DAYS[0], 0.2, svd=0.9)
    add_run(db, "2", DAYS[1], 0.2, ease=0.1, als=0.21)
    add_metric(db, "2", DAYS[1], "ease", 0.1, slice="1-3 likes")
    add_run(db, "3", DAYS[1], 0.2, ease=0.3)
    add_metric(db, "3", DAYS[1], "ease", 0.25, slice="1-3 likes")
    republish(home)
    assert rows(home, "select rank, model, beats_popularity, clear_of_next from leaderboard") == [
        (1, "ease", True, True),
        (2, "als", False, False),
        (3, "popularity", False, None),
    ]
    assert rows(home, "select setting_name, value from metrics where model = 'ease'") == [
        ("known players, known games", 0.3)
    ]
    assert rows(home, "select slice, value from metric_slices") == [("1-3 likes", 0.25)]


def test_models_that_took_different_tests_are_not_ranked_together(home, db):
    add_run(db, "1", DAYS[0], 0.4, svd=0.6)
    add_run(db, "2", DAYS[0], 0.2, ease=0.3)
    republish(home)
    assert rows(home, "select model from leaderboard") == [("ease",), ("popularity",)]
    assert rows(home, "select value from metrics where model = 'svd'") == [(0.6,)]


def test_a_model_does_not_win_by_scoring_only_the_easy_players(home, db):
    add_run(db, "1", DAYS[0], 0.2, blend=0.3, questions=(0.4, 20))
    republish(home)
    assert rows(home, "select model from leaderboard where rank < 3") == [
        ("blend",),
        ("questions",),
    ]


def test_drift_flags_only_a_fall_beyond_the_intervals(home, db):
    temporal = {"protocol": "temporal", "horizon_days": 7}
    for day, value in zip(DAYS, (0.3, 0.29, 0.2), strict=True):
        add_metric(db, "1", DAYS[2], "blend", value, cutoff_date=day, **temporal)
    add_metric(db, "1", DAYS[2], "blend", 0.26, **temporal)
    shown = temporal | {"cutoff_date": DAYS[0], "is_published": True}
    add_metric(db, "1", DAYS[1], "published", 0.4, **shown)
    add_metric(db, "2", DAYS[2], "published", 0.5, **shown)
    add_metric(db, "2", DAYS[2], "popularity", 0.1, **shown)
    republish(home)
    assert rows(
        home, "select day, change, has_dropped from accuracy_drift where model = 'blend'"
    ) == [
        (DAYS[0], None, None),
        (DAYS[1], pytest.approx(-0.01), False),
        (DAYS[2], pytest.approx(-0.095), True),
    ]
    assert rows(home, "select shown_date, horizon_days, value from take_up") == [(DAYS[0], 7, 0.5)]


def test_tuning_trials(home, db):
    for day, scores in zip(DAYS, ([0.3], [0.1, 0.2]), strict=False):
        trials = json.dumps([{"values": {"ridge": 1}, "score": score} for score in scores])
        db.execute(
            "insert into results.tunings values ('ease', ?, ?, '', '', '', ?)", [day, day, trials]
        )
    republish(home)
    assert rows(home, "select trial, settings, score, is_best, is_current from tuning_trials") == [
        (1, '{"ridge":1}', 0.3, True, False),
        (1, '{"ridge":1}', 0.1, False, True),
        (2, '{"ridge":1}', 0.2, True, True),
    ]


def test_runs_and_loads(home, db):
    add_rows(db, ("p", "a"), kind="snapshot", as_of=DAYS[0])
    undo_load(db, add_rows(db, ("p", "b"), kind="snapshot", as_of=DAYS[1]))
    db.execute("update raw.loads set loaded_at = loaded_at - interval 30 hours")
    with recorded_run(home, "evaluate") as run:
        note_step(run, "measure", now() - timedelta(seconds=90))
        db.execute("insert into ops.run_checks values (?, 'tags', true, 'gone')", [run.run_id])
        publish(run)
    assert rows(home, "select flow, status, seconds > 0 from runs") == [
        ("evaluate", "success", True)
    ]
    assert rows(home, "select step, seconds::integer from run_steps") == [("measure", 90)]
    assert rows(home, "select name, passed, problem from run_checks") == [("tags", False, "gone")]
    assert rows(home, "select kind, loads from loads") == [("interactions", 1)]
    assert rows(home, "select latest_data_date, age_hours from freshness") == [(DAYS[0], 30)]
    assert rows(home, "select run_id, run_date, is_simulated from publication") == [
        (run.run_id, None, False)
    ]
