import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

import gamerec
from gamerec.errors import UserError
from gamerec.evaluation.metrics import METRICS
from gamerec.evaluation.protocol import Protocol
from gamerec.flows.backtest import backtest_if_due
from gamerec.flows.cli import app
from gamerec.flows.evaluate import evaluate
from gamerec.flows.refresh import refresh
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.publications import current_publication, read_only
from tests.evaluation.frames import LAST_DAY, store_frames, tasteful_frames

INTERACTIONS, GAMES, ANSWERS = tasteful_frames()


@pytest.fixture
def store(home):
    store_frames(home, INTERACTIONS, GAMES, ANSWERS)
    return home


def command(home, *arguments):
    arguments = ["--home", str(home.root), "evaluate", *arguments]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def published(home, query):
    with read_only(current_publication(home)) as db:
        return db.execute(query).fetchall()


def test_cold_start_prints_the_papers_tables_and_publishes_beside_the_lists(store):
    refresh(store, model="popularity")
    lists = published(store, "from recommendations order by all")
    for _ in range(2):
        done = command(store, "--model", "mvn", "--model", "tags-x-questions")
    assert "Table I. " in done.stdout and "Table II. " in done.stdout
    assert published(store, "from recommendations order by all") == lists
    assert published(store, "select status from runs where flow = 'evaluate'") == [("success",)] * 2

    query = "select value, ci_high - ci_low from metrics where (model, metric) = ('mvn', 'ndcg')"
    [(value, width)] = published(store, query)
    line = next(line for line in done.stdout.splitlines() if line.startswith("mvn"))
    assert line.split() == ["mvn", f"{value * 100:.1f}", f"±{width * 50:.1f}", *["n/a"] * 3]
    query = "select metric from metrics where model = 'tags-x-questions' and setting = 4"
    assert sorted(name for (name,) in published(store, query)) == sorted(METRICS)


@pytest.mark.parametrize("protocol", Protocol)
def test_the_warehouse_and_the_python_api_give_the_same_figures(store, protocol):
    store.settings_file.write_text("[evaluate]\nhorizons = [30]\n[models.mvn]\nridge = 0.5")
    stored = evaluate(store, protocol, ["mvn"], LAST_DAY, folds=2).metrics
    data = gamerec.Data(INTERACTIONS, GAMES, ANSWERS, today=LAST_DAY)
    direct = gamerec.evaluate(data, {"mvn": {"ridge": 0.5}}, protocol, folds=2, horizons=[30])
    assert stored["value"].notna().sum() > 50
    assert stored.equals(direct)


def test_masked_prints_every_metric_and_says_what_a_model_lacks(home):
    store_frames(home, INTERACTIONS)
    done = command(home, "--protocol", "masked", "--model", "questions")
    assert all(name in done.stdout for name in METRICS)
    assert "questions" not in done.stdout and "questions: needs survey answers" in done.stderr


def test_an_empty_setting_is_named_with_its_cause(home):
    store_frames(home, INTERACTIONS.groupby("player_id").head(2))
    messages = command(home, "--model", "popularity").stderr
    assert "Setting 1 is empty: no player has a target, which takes over 3 likes" in messages


def test_json_has_no_number_for_what_a_model_cannot_score(store):
    rows = json.loads(command(store, "--model", "popularity", "--format", "json").stdout)
    assert {row["setting"] for row in rows if row["value"] is None} == {2, 4}


def test_temporal_scores_published_lists_too_and_says_what_is_missing(store):
    store.settings_file.write_text("[evaluate]\nhorizons = [30, 120]")
    refresh(store, LAST_DAY - timedelta(30), "knn-cosine")
    done = command(store, "--protocol", "temporal", "--model", "trending")
    assert "Lists published on 2024-05-31" in done.stdout and "next 30 days" in done.stdout
    assert "21 more for the 120-day horizon" in done.stderr
    assert "tags from after the cut-off" in done.stderr
    query = (
        "select lift_low from metrics where (model, metric, setting) = ('published', 'ndcg@20', 1)"
    )
    assert published(store, query)[0][0] > 0


def test_too_little_data_is_explained_and_is_no_failed_run(home):
    store_frames(home, INTERACTIONS[:1])
    with pytest.raises(UserError, match=r"covers 0 days.*7 more for the 7-day horizon"):
        evaluate(home, Protocol.TEMPORAL)
    with pytest.raises(UserError, match="too little data"):
        evaluate(home, Protocol.MASKED)
    assert published(home, "select status from runs") == [("success",)]


def test_the_nightly_backtest_runs_once_a_week_on_a_sample(store):
    store.settings_file.write_text(
        '[evaluate]\nhorizons = [30]\nbacktest_players = 50\nbacktest_models = ["trending"]'
    )
    for days_ago in (200, 14, 13, 8, 7):
        backtest_if_due(store, LAST_DAY - timedelta(days_ago))
    with open_warehouse(store) as db:
        query = "select ? - run_date, max(players) from results.metrics group by all order by all"
        nights = dict(db.execute(query, [LAST_DAY]).fetchall())
    assert list(nights) == [7, 14]
    assert max(nights.values()) == 10


@pytest.mark.slow
@pytest.mark.parametrize("protocol", ["cold-start", "temporal"])
def test_the_figures_are_the_same_as_tasks_under_prefect(store, cli, prefect_env, protocol):
    arguments = ["--protocol", protocol, "--model", "ease", "--folds", "2", "--format", "csv"]
    assert cli("evaluate", *arguments, env=prefect_env).stdout == command(store, *arguments).stdout
