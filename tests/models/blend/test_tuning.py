import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gamerec.evaluation.metrics import mean_ndcg
from gamerec.evaluation.splits import cold_start_split, cutoff_split
from gamerec.models.blend import tuning
from gamerec.models.blend.blender import Blender
from gamerec.models.blend.model import Blend
from gamerec.models.blend.priors import PRIORS
from gamerec.models.registry import model_class
from gamerec.simulation import Size, simulate
from gamerec.threads import thread_limit
from tests.datasets import tasteful

RIVALS = {1: "ease", 2: "tags", 3: "popularity", 4: "tags-x-questions"}


@cache
def survey():
    """Small and dense, with coarse tags and no dates."""
    size = Size(players=600, games=300, likes=12_000, tags=15, respondents=1, days=0, unplayed=0)
    split = cold_start_split(simulate(size, seed=0).dataset(), seed=0)
    return split, Blend.tune(split.train, Blend.Config(), None)


def ndcg(model, split, setting):
    task = split.tasks[setting]
    return mean_ndcg(model.fit(split.train).score(task.players), task)


def rival(name, data):
    kind = model_class(name)
    return kind(kind.tune(data, kind.Config(), None).config)


@pytest.mark.parametrize("setting", RIVALS)
def test_it_beats_a_tuned_simpler_model_in_every_setting(setting):
    split, tuned = survey()
    simpler = rival(RIVALS[setting], split.train)
    assert ndcg(Blend(tuned.config), split, setting) > ndcg(simpler, split, setting)


def test_with_dates_it_beats_trending_on_what_players_did_next():
    data = simulate(Size(players=800, games=200, likes=12_000, questions=0), seed=0).dataset()
    split = cutoff_split(data, 60, 60, seed=0)
    model = Blend(Blend.tune(split.train, Blend.Config(), None).config)
    assert model.config.blenders[1].weights["trend_7"] != PRIORS[1]["trend_7"]
    assert ndcg(model, split, 1) > ndcg(rival("trending", split.train), split, 1)


def test_answers_that_mean_nothing_cost_next_to_nothing():
    split, _ = survey()
    answers = split.train.players.answers
    shuffled = answers[np.random.default_rng(0).permutation(answers.shape[0])]
    train = replace(split.train, players=replace(split.train.players, answers=shuffled))
    split = replace(split, train=train)
    model = Blend(Blend.tune(train, Blend.Config(), None).config)
    assert ndcg(model, split, 3) > 0.98 * ndcg(rival("popularity", train), split, 3)


def test_weights_survive_json_and_are_the_same_on_any_number_of_threads():
    split, tuned = survey()
    assert Blend.Config.parse(json.loads(tuned.config.model_dump_json())) == tuned.config
    with thread_limit(3):
        assert Blend.tune(split.train, Blend.Config(), None).config == tuned.config


def test_a_signal_that_the_data_lacks_keeps_its_prior_weight():
    blender = survey()[1].config.blenders[1]
    assert blender.units and blender.weights["links"] != PRIORS[1]["links"]
    assert blender.weights["wished"] == pytest.approx(PRIORS[1]["wished"])


def test_new_weights_replace_worse_ones_but_not_better_ones(monkeypatch):
    split, good = survey()
    others = {setting: Blender.prior(setting) for setting in (2, 3, 4)}
    asked, backwards = Blend.Config(blenders=others), Blender(weights={"popularity": -1})

    replaced = Blend.tune(split.train, asked, Blend.Config(blenders={1: backwards}))
    assert replaced.config.blenders == others | {1: good.config.blenders[1]}

    monkeypatch.setattr(tuning, "learn", lambda lesson, *_: (backwards, -lesson.signals[:, 0]))
    kept = Blend.tune(split.train, asked, good.config)
    assert kept.config.blenders[1] == good.config.blenders[1]
    assert {trial.values["weights"] for trial in kept.trials} == {"learned", "prior", "previous"}


def test_too_little_data_keeps_the_priors():
    tuned = Blend.tune(tasteful(12, 20), Blend.Config(), None)
    assert tuned.config.blenders == {setting: Blender.prior(setting) for setting in PRIORS}
    assert not tuned.trials
