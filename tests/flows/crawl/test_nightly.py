import json
import logging
import sys
from contextlib import suppress
from datetime import timedelta

import pytest
import requests

from gamerec.errors import UserError
from gamerec.flows import nightly
from gamerec.flows.nightly import run_night
from gamerec.flows.status import show_status
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.publications import answer, require_publication
from tests.flows.crawl.night import buy, populate
from tests.flows.crawl.stored import day, last_run, rows
from tests.services import CLIENT_ID, HOOK, KEY, SECRET, TOKEN, Answer, player, write_settings
from tests.stores import TODAY, add_rows, small_store

SECRETS = (KEY, CLIENT_ID, SECRET, TOKEN, HOOK)
SOMEONE = player(7).removeprefix("steam:")


def published(home, query):
    with answer(require_publication(home), query) as (_, found):
        return [tuple(row) for row in found]


def webhook_calls(services):
    return [json.loads(call.body) for call in services.calls_to("webhook")]


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def misbehave(services):
    """Faults in every service, some of which quote the secrets back."""
    echo = " ".join(SECRETS)
    services.fail(SOMEONE, Answer(echo, 500))
    services.fail("GetTagList", Answer(echo, is_cut=True), times=1)
    services.fail("/games", Answer([{"title": echo}], 400))
    services.fail("webhook", Answer(echo, is_cut=True))


def test_failing_services_degrade_the_night_and_leak_nothing(home, services, capsys, caplog):
    caplog.set_level(logging.DEBUG)
    populate(home, services)
    misbehave(services)
    run_night(home)

    assert published(home, "select flow, status from runs") == [("nightly", "degraded")]
    assert published(home, "select count(distinct player_id) from recommendations")[0][0] >= 29
    assert len(list(home.published.glob("2*"))) == 1
    (told,) = webhook_calls(services)
    assert told["status"] == "degraded"
    said = "".join(capsys.readouterr()) + caplog.text + json.dumps(told)
    show_status(home)
    status = "".join(capsys.readouterr())
    assert "IGDB refused" in status and "GetOwnedGames" in status

    assert not leaks(said + status) and SOMEONE not in said + status
    with open_warehouse(home) as db:
        tables = rows(db, "select schema_name || '.' || table_name from duckdb_tables()")
        assert not leaks(
            str([rows(db, f"from {name}") for (name,) in tables if "main" not in name])
        )
    files = [path for path in home.root.rglob("*") if path.is_file()]
    assert not [path for path in files if leaks(path.read_bytes().decode("latin-1"))]


def test_without_credentials_the_crawl_is_skipped_and_that_is_said(
    home, services, monkeypatch, capsys
):
    for name in ("STEAM_API_KEY", "IGDB_CLIENT_ID"):
        monkeypatch.setenv(name, "")
    small_store(home)
    run_night(home)
    assert "Skipped the Steam crawl" in capsys.readouterr().err
    assert published(home, "select flow, status from runs") == [("nightly", "success")]
    assert not services.calls


def test_a_simulated_night_and_a_failed_evaluation_still_publish(home, services, monkeypatch):
    small_store(home)
    home.simulated_mark.touch()
    monkeypatch.setattr(nightly, "score_published_lists", lambda run: {}[SOMEONE])
    run_night(home)
    assert [call.name for call in services.calls] == ["webhook"]
    assert webhook_calls(services)[0]["message"] == "The temporal evaluation failed: KeyError."
    assert published(home, "select status from runs") == [("degraded",)]


@pytest.mark.parametrize("fault", [MemoryError, KeyboardInterrupt])
def test_the_lists_are_out_before_the_backtest_and_its_fault_is_not_repeated(
    store, services, monkeypatch, fault
):
    def fail(*_):
        assert published(store, "select flow from runs order by run_id")[-1] == ("nightly",)
        raise fault

    with open_warehouse(store) as db:
        add_rows(db, *[("a", f"g{n}", 1, TODAY - timedelta(10 * n)) for n in range(20)])
    monkeypatch.setattr("gamerec.flows.backtest.backtest", fail)
    monkeypatch.setenv("STEAM_API_KEY", "")
    for _ in range(2):
        with suppress(KeyboardInterrupt):
            run_night(store)
        assert show_status(store)

    ending = "failed" if fault is MemoryError else "interrupted"
    assert published(store, "select flow, status from runs order by run_id")[1:] == [
        ("nightly", "success"),
        ("backtest", ending),
        ("nightly", "success"),
    ]
    told = [call["message"] for call in webhook_calls(services)]
    assert told == (["The backtest failed: MemoryError."] if fault is MemoryError else [])


def test_a_signal_after_the_lists_are_out_only_degrades_the_run(store, monkeypatch):
    monkeypatch.setattr("gamerec.flows.publish.prune", lambda *_: sys.exit(1))
    with pytest.raises(SystemExit):
        run_night(store)
    with open_warehouse(store) as db:
        assert last_run(db)[0] == "degraded"


def test_a_night_that_fails_calls_the_webhook(home, db, services):
    with pytest.raises(UserError, match="no players"):
        run_night(home)
    assert [call["status"] for call in webhook_calls(services)] == [last_run(db)[0]] == ["failed"]


@pytest.mark.slow
def test_forty_nights_end_with_metrics_for_each_that_had_the_history(home, services):
    write_settings(home, "[evaluate]\nbacktest_models = ['trending']\n")
    populate(home, services)
    for number in range(40):
        buy(services, number + 1)
        run_night(home, day(number))

    assert published(home, "select distinct status from runs") == [("success",)]
    assert published(home, "select count(*) from runs where flow = 'nightly'") == [(40,)]
    scored = (
        "select distinct run_date from metrics where protocol = 'temporal' and model = '{}'"
        " and metric = 'ndcg@20' and horizon_days = {} and players > 0 order by all"
    )
    for horizon in (7, 30):
        nights = [(day(number),) for number in range(horizon, 40)]
        assert published(home, scored.format("published", horizon)) == nights
        assert published(home, scored.format("popularity", horizon)) == nights
    backtests = [night for (night,) in published(home, scored.format("trending", 7))]
    assert (
        backtests
        and backtests == [night for night in map(day, range(40)) if night >= backtests[0]][::7]
    )


@pytest.mark.slow
def test_prefect_is_told_no_secret_and_no_player(home, services, cli, prefect_env, prefect_server):
    populate(home, services)
    misbehave(services)
    done = cli("nightly", env=prefect_env)
    told = "".join(
        requests.post(f"{prefect_server}/{kind}/filter", json=newest, timeout=60).text
        for kind, newest in {
            "flow_runs": {"sort": "START_TIME_DESC"},
            "task_runs": {"sort": "EXPECTED_START_TIME_DESC"},
            "logs": {"sort": "TIMESTAMP_DESC"},
        }.items()
    )
    assert str(home.root) in told and "crawl_libraries" in told
    assert not leaks(told + done.stderr) and "765611979" not in told + done.stderr
