from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap

from gamerec.evaluation.bootstrap import intervals, resampled_coverage, resampled_means
from gamerec.evaluation.metrics import place_in_rankings
from gamerec.evaluation.options import EvaluationOptions
from gamerec.evaluation.outcomes import Outcome, measure, model_configs
from gamerec.evaluation.protocol import Protocol
from gamerec.evaluation.rounds import Span, fold_rounds, missing_history
from gamerec.evaluation.slices import slice_targets
from gamerec.evaluation.splits import Task, cold_start_split
from gamerec.evaluation.summary import summarise
from gamerec.models.blend.model import Blend
from tests.datasets import sparse
from tests.evaluation.datasets import players_of, random_dataset


def outcome(players, values, lifts, **more):
    values, lifts = (pd.DataFrame({("all", "ndcg"): each}, players) for each in (values, lifts))
    return replace(Outcome("ease", 1, None, None, "", values, lifts), **more)


def table_of(data, models):
    (round_,) = fold_rounds(data, Protocol.COLD_START, EvaluationOptions())
    outcomes = [each for some in measure(round_, model_configs(models, {}), 0) for each in some]
    table = summarise(outcomes, "cold-start", 0)
    return round_, table.set_index(["slice", "metric", "model", "setting"]).sort_index()


@pytest.mark.parametrize("players", [200, 9000])
def test_intervals_agree_with_scipys_bootstrap(players):
    sample = np.random.default_rng(0).exponential(size=players)
    theirs = bootstrap([sample], np.mean, n_resamples=1000, method="percentile", random_state=0)
    padded = np.r_[sample, [np.nan] * 50][:, None]
    value, *ends = intervals(resampled_means(padded, 0))[:, 0]
    assert value == pytest.approx(sample.mean())
    assert ends == pytest.approx(theirs.confidence_interval, abs=0.35 * theirs.standard_error)


def test_coverage_counts_distinct_games_and_varies_as_resampling_makes_it():
    rng = np.random.default_rng(0)
    lists = np.c_[rng.zipf(1.3, (300, 5)) % 1000, np.full(300, -1)]
    coverage = resampled_coverage(lists, 1000, 0)
    assert coverage[0] == len(np.unique(lists[:, :5])) / 1000 == pytest.approx(coverage[1:].mean())
    naive = [len(np.unique(lists[rng.poisson(1, 300) > 0])) / 1000 for _ in range(500)]
    assert coverage[1:].std() == pytest.approx(np.std(naive), rel=0.15)


def test_a_paired_difference_is_sure_where_the_figures_alone_are_not():
    values = np.random.default_rng(0).random(50)
    row = summarise([outcome(range(50), values, np.full(50, 0.01))], "masked", 0).iloc[0]
    assert row["ci_high"] - row["ci_low"] > 0.1
    assert [row["lift_low"], row["lift_high"]] == pytest.approx([0.01, 0.01], rel=1e-4)


def test_a_player_counts_once_over_cutoffs_and_each_cutoff_has_its_own_row():
    first, second = date(2024, 1, 1), date(2024, 2, 1)
    outcomes = [
        outcome([1, 2], [0.0, 1.0], [0, 0], cutoff=first, horizon=7),
        outcome([1], [0.5], [0], cutoff=second, horizon=7),
    ]
    table = summarise(outcomes, "temporal", 0)
    assert table[["cutoff_date", "value", "players"]].values.tolist() == [
        [None, 0.625, 2],
        [first, 0.5, 2],
        [second, 0.5, 1],
    ]
    assert table["ci_low"].isna().tolist() == [False, False, True]


def test_what_cannot_be_measured_has_a_note_and_no_number():
    data = random_dataset(0)
    data = replace(data, players=replace(data.players, like_age=data.players.like_age * np.nan))
    rows = table_of(data, ["mvn", "trending"])[1].loc["all", "ndcg"]
    assert rows["value"].dropna().index.tolist() == [
        ("mvn", 1),
        ("popularity", 1),
        ("popularity", 3),
    ]
    assert rows.loc[("mvn", 2), "note"] == "cannot score this setting"
    assert rows.loc[("trending", 1), "note"] == "needs dated likes"


def test_a_model_is_paired_with_popularity_on_the_players_it_can_score():
    data = random_dataset(0)
    answers = sparse(data.players.answers.toarray() * (np.arange(120) % 2)[:, None])
    round_, table = table_of(
        replace(data, players=replace(data.players, answers=answers)), ["questions"]
    )
    task, row = round_.tasks[2][1], table.loc["all", "hit@10", "questions", 3]
    counts, targets = round_.train.players.like_counts, task.targets.toarray()[task.rows % 2 == 1]
    assert (row["players"], row["note"]) == (len(targets), "only the players it can score")
    bits = np.log2((len(round_.train.players) + 1) / (np.sort(counts)[-20:] + 1)).mean()
    novelty = table.loc["all", "novelty@20", "questions", 3]
    assert novelty["value"] - novelty["lift"] == pytest.approx(bits)


def test_blend_is_measured_on_the_lists_that_it_would_serve():
    split = cold_start_split(random_dataset(0, 200, 200), 0)
    model = Blend(Blend.Config(candidates=20)).fit(split.train)
    for task in split.tasks.values():
        whole = place_in_rankings(model.score_among(task.players, task.allowed), task, 0)
        served = model.score(task.players).top(task.allowed, 20).games
        assert np.array_equal(np.sort(whole.lists), np.sort(served))


def test_slices_sort_targets_by_library_popularity_and_series():
    data = random_dataset(0, 20, 20)
    # Game n has 20 − n likes, and player n likes games 0 to n.
    train = replace(data, players=players_of(np.tri(20)))
    players = train.players.take(np.array([0, 10]))
    targets = sparse([np.isin(np.arange(20), games) for games in ([1, 2], [11])])
    slices = slice_targets(Task(1, players, np.ones(20, bool), targets, np.arange(2)), train)
    assert {name: flags.astype(int).tolist() for name, flags in slices.items()} == {
        "all": [1, 1, 1],
        "other series": [0, 1, 0],
        "1-3 likes": [1, 1, 0],
        "11-50 likes": [0, 0, 1],
        "next 9% of games": [1, 0, 0],
        "other 90% of games": [0, 1, 1],
    }


@pytest.mark.parametrize(
    ("days", "ages", "words"),
    [
        (6, [], "1 more for the 7-day horizon, 24 more for the 30-day"),
        (20, [14, 7], "needs 10 more for the 30-day horizon, 70 more for the 90-day horizon."),
        (90, [90, 30, 7], ""),
        (999, [180, 90, 30, 7], ""),
    ],
)
def test_cutoffs_roll_back_as_far_as_history_allows(days, ages, words):
    last, options = date(2024, 6, 30), EvaluationOptions()
    span = Span(last - timedelta(days), last)
    assert [(last - cutoff).days for cutoff in span.cutoffs(options)] == ages
    missing = missing_history(span, options.horizons)
    assert words in missing and bool(words) == bool(missing)
