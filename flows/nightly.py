"""The `nightly` flow: crawl, make the lists, publish, and once a week backtest."""

from datetime import date

from gamerec.errors import UserError
from gamerec.flows.backtest import backtest_if_due
from gamerec.flows.crawling.crawl import crawl_parts, parts_to_crawl
from gamerec.flows.evaluate import score_published_lists
from gamerec.flows.progress import say
from gamerec.flows.publish import publish
from gamerec.flows.refresh import make_lists
from gamerec.flows.steps import flow
from gamerec.flows.webhook import call_webhook
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.matrices import require_players
from gamerec.warehouse.runs import BlockedError, note_problem, noted_problems, recorded_run
from gamerec.warehouse.settings import read_settings


@flow
def nightly(home: Home, day: date | None = None) -> str:
    """Returns what degraded the night, if anything did."""
    model = read_settings(home).refresh.model
    parts = parts_to_crawl(home)
    with open_warehouse(home, create=bool(parts)) as db:
        with recorded_run(home, "nightly", day, model) as run:
            crawl_parts(run, parts)
            require_players(db, run.day)
            make_lists(run, model)
            # Players need their lists more than the operator needs a score.
            try:
                score_published_lists(run)
            except Exception as error:
                note_problem(run, f"The temporal evaluation failed: {_why(error)}")
            publish(run, model)
        say(f"Published the lists in {home.current}.")
        problems = noted_problems(run)
        try:
            backtest_if_due(home, run.day)
        except Exception as error:
            return f"{problems} The backtest failed: {_why(error)}".strip()
        return problems


def run_night(home: Home, day: date | None = None) -> None:
    """Runs the night, and says how it went: also to the webhook, if it went badly."""
    try:
        problems = nightly(home, day)
    except Exception as error:
        call_webhook(home, "blocked" if isinstance(error, BlockedError) else "failed", _why(error))
        raise
    if problems:
        say(f"The night was degraded. {problems}")
        call_webhook(home, "degraded", problems)


def _why(error: Exception) -> str:
    """Only our own sentences are known to hold no player's id."""
    return str(error) if isinstance(error, UserError) else f"{type(error).__name__}."
