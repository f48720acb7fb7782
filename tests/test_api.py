import pickle
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import gamerec
from gamerec.evaluation.metrics import METRICS
from tests.evaluation.frames import LAST_DAY, tasteful_frames

INTERACTIONS, GAMES, ANSWERS = tasteful_frames()


@pytest.fixture(scope="module")
def data():
    return gamerec.Data(INTERACTIONS, GAMES, ANSWERS, today=LAST_DAY)


@pytest.fixture(scope="module")
def ease(data):
    return gamerec.fit(data, "ease")


def taste(game_ids):
    return (game_ids % 2).mean()


def test_everyone_gets_a_list_of_games_they_do_not_have_in_their_own_ids(ease):
    lists = ease.recommend(n=5)
    assert set(lists.groupby("player_id")["rank"].agg(tuple)) == {(1, 2, 3, 4, 5)}
    assert set(lists["player_id"]) == set(INTERACTIONS["player_id"]) | set(ANSWERS["player_id"])
    assert lists.merge(INTERACTIONS, on=["player_id", "game_id"]).empty
    named = lists.merge(GAMES, on="game_id")
    assert len(named) == len(lists) and named["game_name"].equals(named["name"])
    # Respondents who named no game are served by a simpler model.
    assert set(lists["model"]) == {"ease", "popularity"}


def test_some_players_get_the_lists_that_they_get_among_all(ease):
    everyone, some = ease.recommend(n=3), ease.recommend(["007", "003"], n=3)
    assert list(some["player_id"].unique()) == ["007", "003"]
    assert len(some.merge(everyone)) == 6
    assert ease.recommend("007", n=3).equals(some[:3])
    assert ease.recommend([]).empty


def test_a_stranger_is_served_from_titles_or_ids(ease):
    picks = ease.recommend_for([GAMES["name"][1].upper(), 3], n=5)
    assert taste(picks["game_id"]) == 1
    assert not {1, 3} & set(picks["game_id"])
    assert set(picks["reason"]) <= {f"Because you like {GAMES['name'][n]}" for n in (1, 3)}


def test_a_stranger_is_served_from_answers(data):
    model = gamerec.fit(data, "tags-x-questions")
    for shelf in ("top_picks", "new_games"):
        picks = model.recommend_for(answers={"Racing": 5, "Puzzles": 1}, n=2, shelf=shelf)
        assert taste(picks["game_id"]) == 1
    assert not set(picks["game_id"]) & set(INTERACTIONS["game_id"])


def test_tuned_settings_can_be_reused_and_a_model_can_be_pickled(data, ease):
    again = gamerec.fit(data, "ease", **ease.settings)
    assert len(ease.trials) > 1 and again.trials.empty
    assert pickle.loads(pickle.dumps(again)).recommend().equals(ease.recommend())


@pytest.mark.parametrize("method", ["co-play", "tags", "descriptions"])
def test_similar_games_are_of_the_same_kind_and_sequels_can_be_left_out(method):
    names = GAMES["name"].where(GAMES["game_id"] != 11, f"{GAMES['name'][1]} 2")
    data = gamerec.Data(INTERACTIONS, GAMES.assign(name=names))
    near = gamerec.similar_games(data, names[1], method, 30)
    assert set(near["game_id"]) == {1} and taste(near["similar_game_id"][:5]) == 1
    assert near.loc[near["same_series"], "similar_game_id"].tolist() == [11]
    others = gamerec.similar_games(data, [1], method, 3, same_series=False)
    assert others["rank"].tolist() == [1, 2, 3]
    assert list(others["similar_name"]) == list(near.query("not same_series")["similar_name"][:3])


def test_only_the_most_liked_edition_is_a_neighbour():
    names = GAMES["name"].where(GAMES["game_id"] != 59, f"{GAMES['name'][9]} Deluxe Edition")
    games = GAMES.assign(name=names)
    near = gamerec.similar_games(gamerec.Data(INTERACTIONS, games), 19, "tags")
    assert {9, 59} & set(near["similar_game_id"]) == {9}


def test_a_bare_frame_is_enough():
    likes = pd.DataFrame({"player_id": [1, 1, 2], "game_id": ["Doom", "Quake", "Doom"]})
    assert gamerec.fit(likes).recommend()[["player_id", "game_id"]].values.tolist() == [
        [2, "Quake"]
    ]


@pytest.mark.parametrize("protocol", ["cold-start", "masked", "temporal"])
def test_evaluate_finds_that_a_model_of_taste_beats_popularity(data, protocol):
    table = gamerec.evaluate(data, {"knn-cosine": {}}, protocol, folds=4, horizons=[30])
    rows = table.query("setting == 1 and slice == 'all' and cutoff_date.isna()")
    rows = rows.set_index(["model", "metric"])
    assert list(rows.loc["knn-cosine"].index) == list(METRICS)
    assert rows.loc[("knn-cosine", "ndcg"), "lift_low"] > 0
    assert (rows.loc["popularity", ["lift", "lift_low", "lift_high"]] == 0).all(axis=None)


def test_short_history_is_spelt_out(data):
    with pytest.warns(UserWarning, match="covers 99 days.*21 more for the 120-day horizon"):
        table = gamerec.evaluate(data, "popularity", "temporal", horizons=[7, 120])
    assert set(table["horizon_days"]) == {7}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda data, ease: gamerec.fit(data, "easy"), "no model `easy`"),
        (lambda data, ease: gamerec.fit(data, "ease", rigde=1), "no setting `rigde`"),
        (lambda data, ease: gamerec.fit(data, shelves={"size": 1}), "use only niche"),
        (lambda data, ease: gamerec.fit(INTERACTIONS, "tags"), "needs tags"),
        (lambda data, ease: gamerec.fit(INTERACTIONS[:0]), "no players"),
        (lambda data, ease: gamerec.fit(INTERACTIONS, GAMES), "with `gamerec.Data`"),
        (lambda data, ease: gamerec.similar_games(INTERACTIONS, method="tags"), "alike by tags"),
        (lambda data, ease: ease.recommend(["007", 7]), "no player '7'"),
        (lambda data, ease: ease.recommend(n=0), "from 1 to 200"),
        (lambda data, ease: ease.recommend(shelf="best"), "no shelf `best`"),
        (lambda data, ease: ease.recommend_for("Zzyzx"), "No game is called 'Zzyzx'"),
        (lambda data, ease: ease.recommend_for(answers={"Golf": 1}), "no question 'Golf'"),
        (lambda data, ease: ease.recommend_for(answers={"Racing": 9}), "from 1 to 5"),
        (lambda data, ease: gamerec.similar_games(data, method="x"), "no method `x`"),
        (lambda data, ease: gamerec.evaluate(data, protocol="x"), "no protocol `x`"),
        (lambda data, ease: gamerec.evaluate(data, folds=0), "`folds` is not valid"),
        (lambda data, ease: gamerec.evaluate(INTERACTIONS[:1], None, "masked"), "too little data"),
        (
            lambda data, ease: gamerec.evaluate(
                INTERACTIONS.drop(columns="date"), None, "temporal"
            ),
            "needs 7 days of dated history",
        ),
    ],
)
def test_a_mistake_is_named(data, ease, call, words):
    with pytest.raises(gamerec.UserError, match=words):
        call(data, ease)


@pytest.mark.slow
def test_importing_loads_nothing_heavy_and_the_api_needs_no_warehouse():
    script = (
        "import sys, gamerec; assert not {'numpy', 'pydantic'} & set(sys.modules);"
        " gamerec.fit; assert not {'duckdb', 'prefect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", script], check=True)


@pytest.mark.slow
def test_the_manuals_examples_run():
    page = Path(__file__).parents[1] / "docs/python.md"
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)), names)
    assert names["lists"]["rank"].max() == 10 and len(names["near"]) > 0
    assert names["table_one"].loc["tags"].notna().tolist() == [True, True, False, False]
