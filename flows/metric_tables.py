"""Prints an evaluation the way that the papers lay theirs out."""

from typing import Any

import pandas as pd

from gamerec.evaluation.metrics import METRICS
from gamerec.evaluation.outcomes import NEEDS, NO_TARGETS, SOME_PLAYERS, WRONG_SETTING
from gamerec.evaluation.protocol import Protocol
from gamerec.evaluation.rounds import LATER_TAGS
from gamerec.evaluation.slices import ALL, OTHER_SERIES
from gamerec.evaluation.splits import KEPT_LIKES, SETTINGS
from gamerec.flows.output import Format, print_rows
from gamerec.flows.progress import say

NO_FIGURE = "n/a"


def print_long(metrics: pd.DataFrame, form: Format) -> None:
    rows = metrics.astype(object).where(metrics.notna(), None)
    print_rows(list(metrics.columns), rows.itertuples(index=False), form)


def print_tables(metrics: pd.DataFrame, protocol: Protocol) -> None:
    pooled = metrics[metrics["cutoff_date"].isna()]
    # A model that the data does not allow at all gets a note, and no row.
    is_lacking = pooled["note"].fillna("").astype(str).str.startswith(NEEDS)
    shown = pooled[~is_lacking.groupby(pooled["model"]).transform("all")]
    if protocol == Protocol.COLD_START:
        _by_setting(shown, "ndcg", "Table I. Ranking accuracy by nDCG@m (%)")
        _by_setting(shown, "precision@20", "Table II. List accuracy by Precision@20 (%)")
        _by_setting(shown, "ndcg@20", "nDCG@20 less that of popularity (points)", lift=True)
    elif protocol == Protocol.MASKED:
        _by_metric(shown)
    else:
        for days, rows in shown.groupby("horizon_days"):
            _by_setting(rows, "ndcg@20", f"nDCG@20 over the next {days} days (%)")
            _by_setting(rows, "ndcg@20", "Less that of popularity (points)", lift=True)
    _explain(pooled, protocol)


def print_take_up(take_up: pd.DataFrame) -> None:
    for days, rows in take_up.groupby("horizon_days"):
        shown = f"{rows['cutoff_date'].iloc[0]:%Y-%m-%d}"
        _by_setting(rows, "ndcg@20", f"Lists published on {shown}: nDCG@20 over {days} days (%)")


def _by_setting(rows: pd.DataFrame, metric: str, title: str, *, lift: bool = False) -> None:
    rows = rows[(rows["metric"] == metric) & (rows["slice"] == ALL)]
    cells = {(row["model"], row["setting"]): _cell(row, lift) for row in rows.to_dict("records")}
    lines = [
        [model, *(cells.get((model, setting), NO_FIGURE) for setting in SETTINGS)]
        for model in rows["model"].unique()
    ]
    players = rows[rows["players"] > 0].groupby("setting")["players"].max().map("{:,}".format)
    lines.append(["(players)", *(players.get(setting, NO_FIGURE) for setting in SETTINGS)])
    print_rows(["Model", *(f"Setting {setting}" for setting in SETTINGS)], lines, title=title)
    print()


def _by_metric(rows: pd.DataFrame) -> None:
    found = {(row["model"], row["slice"], row["metric"]): row for row in rows.to_dict("records")}
    tables = {
        "Accuracy on hidden likes (%)": {name: (ALL, name, False) for name in METRICS[:5]},
        "Beyond accuracy (%; novelty in bits)": {name: (ALL, name, False) for name in METRICS[5:]},
        "nDCG@20 (%)": {
            "less popularity's": (ALL, "ndcg@20", True),
            "without same-series hits": (OTHER_SERIES, "ndcg@20", False),
        },
    }
    for title, columns in tables.items():
        lines = [
            [model]
            + [_cell(found.get((model, part, name)), lift) for part, name, lift in columns.values()]
            for model in rows["model"].unique()
        ]
        print_rows(["Model", *columns], lines, title=title)
        print()


def _cell(row: dict[Any, Any] | None, lift: bool) -> str:
    """A figure, and half the width of its interval."""
    if row is None or pd.isna(row["value"]):
        return NO_FIGURE
    names = ("lift", "lift_low", "lift_high") if lift else ("value", "ci_low", "ci_high")
    value, low, high = (row[name] * (1 if row["metric"] == "novelty@20" else 100) for name in names)
    figure = f"{value:+.1f}" if lift else f"{value:.1f}"
    spread = "" if pd.isna(low) else f" ±{(high - low) / 2:.1f}"
    return figure + spread + "*" * (SOME_PLAYERS in str(row.get("note")))


def _explain(rows: pd.DataFrame, protocol: Protocol) -> None:
    if protocol != Protocol.MASKED:
        say("; ".join(f"Setting {number}: {name}" for number, name in SETTINGS.items()) + ".")
    say(f"± is half of a 95% interval over players. {NO_FIGURE}: the model cannot score there.")
    untested = rows.loc[rows["note"] == NO_TARGETS, ["setting", "horizon_days"]].drop_duplicates()
    for setting, days in untested.itertuples(index=False):
        within = "" if pd.isna(days) else f" within {days} days"
        is_probed = protocol == Protocol.COLD_START and setting == 1
        why = f", which takes over {KEPT_LIKES} likes of known games" if is_probed else ""
        say(f"Setting {setting} is empty: {NO_TARGETS}{within}{why}.")
    notes = rows.dropna(subset="note").drop_duplicates(["model", "note"])
    notes = notes.assign(note=[note.split("; ") for note in notes["note"]]).explode("note")
    for note, models in notes.groupby("note", sort=False)["model"]:
        if note == SOME_PLAYERS:
            say(f"* is measured on {SOME_PLAYERS}, and paired with popularity on those.")
        elif note == LATER_TAGS:
            say(f"There are {LATER_TAGS}, which flatters the models that read tags.")
        elif note not in (WRONG_SETTING, NO_TARGETS):
            say(f"{', '.join(models.unique())}: {note}.")
