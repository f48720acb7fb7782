"""The weekly backtest of `nightly`: a run of its own, on a sample, once the lists are out."""

import math
from datetime import date

from gamerec.evaluation.outcomes import model_configs
from gamerec.evaluation.rounds import missing_history
from gamerec.flows.evaluate import backtest
from gamerec.flows.progress import say
from gamerec.flows.publish import publish
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.evaluation import history_span
from gamerec.warehouse.home import Home
from gamerec.warehouse.runs import last_run_day, recorded_run
from gamerec.warehouse.settings import read_settings

FLOW = "backtest"
# Ranking the whole catalogue for a player costs far more than learning from them.
TESTED_SHARE = 0.2


def backtest_if_due(home: Home, day: date) -> None:
    """One that failed counts too, so that one which kills the process cannot do so every night."""
    settings = read_settings(home)
    wanted = settings.evaluate
    with open_warehouse(home) as db:
        if not 0 < wanted.backtest_every_days <= (day - last_run_day(db, FLOW)).days:
            return
        bounds = {
            "training_players": wanted.backtest_players,
            "tested_players": math.ceil(wanted.backtest_players * TESTED_SHARE),
            "cutoffs": 1,
        }
        options = wanted.model_copy(update=bounds)
        span = history_span(db, day)
        if missing := missing_history(span, options.horizons):
            say(missing)
        if span and span.cutoffs(options):
            # The night's working tables would otherwise stay in memory beside the backtest's.
            db.execute("detach work; attach ':memory:' as work")
            with recorded_run(home, FLOW, day) as run:
                backtest(run, span, model_configs(wanted.backtest_models, settings.models), options)
                publish(run)
