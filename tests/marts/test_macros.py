"""The macros are held to the library's scores for the same model."""

from datetime import date

import duckdb
import numpy as np
import pytest

from gamerec.flows.refresh import refresh
from gamerec.insight.anchored import AnchoredQuestions, centred_survey
from gamerec.models.knn import CosineKnn, KnnConfig
from gamerec.models.tags_x_questions import TagsByQuestions
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.matrices import load_dataset, stage
from tests.datasets import players
from tests.marts.publications import fitted_models, rows
from tests.stores import add_rows

TITLES = ["Portal 2", "Hades", "Stardew Valley"]


def dataset_of(home):
    with open_warehouse(home) as db:
        stage(db, date.today())
        return load_dataset(db)


@pytest.fixture(scope="module")
def data(shop):
    return dataset_of(shop)


def column(home, query):
    return np.array([value for (value,) in rows(home, query)])


def fan_of(data, titles):
    return players([np.isin(data.games.names, titles)])


def assert_same_list(home, call, scores):
    offered = column(home, "select is_recommendable from games order by game_key")
    best = scores.top(offered, 10)
    query = f"select game_key, score from {call} join games using (game_id) order by rank limit 10"
    games, values = zip(*rows(home, query), strict=True)
    assert list(games) == best.games[0].tolist()
    assert values == pytest.approx(best.scores[0], rel=1e-4)


def audience(home, call):
    query = f"select player_key, score, model from {call} join players using (player_id)"
    return map(np.array, zip(*rows(home, query + " order by rank"), strict=True))


def test_recommend_for_scores_as_the_nights_ease(shop, data):
    scores = fitted_models(shop)["ease"].score(fan_of(data, TITLES))
    assert_same_list(shop, f"recommend_for({TITLES})", scores)
    reasons = column(shop, f"select because_of from recommend_for({TITLES}, n := 10)")
    offered = column(shop, "select is_recommendable from games order by game_key")
    assert reasons.tolist() == [
        data.games.names[game] for game in scores.top(offered, 10).subjects[0]
    ]


def test_recommend_for_scores_as_the_ease_inside_blend(store):
    data, titles = dataset_of(store), ["Game001x", "Game003x"]
    scores = fitted_models(store)["blend"].ease.score(fan_of(data, titles))
    assert_same_list(store, f"recommend_for({titles})", scores)


def test_recommend_for_scores_as_knn_when_the_night_has_no_weights(store):
    refresh(store, model="popularity", replace=True)
    data, titles = dataset_of(store), ["Game001x", "Game003x"]
    knn = CosineKnn(KnnConfig(neighbours=50, neighbours_of="liked")).fit(data)
    assert_same_list(store, f"recommend_for({titles})", knn.score(fan_of(data, titles)))
    assert rows(store, f"select distinct model from recommend_for({titles}, n := 5)") == [
        ("knn-cosine",)
    ]


def test_a_game_with_no_players_is_scored_from_its_tags(store):
    found = rows(store, "select model, game_id from recommend_for(['g59'], n := 5)")
    assert [model for model, _ in found] == ["tags"] * 5
    assert all(int(game[1:]) % 2 == 1 and int(game[1:]) < 54 for _, game in found)
    found = rows(store, "select model, player_id from audience_for_game('g59', n := 5)")
    assert [model for model, _ in found] == ["ease + tags"] * 5
    assert all(int(player.split("-")[1]) % 2 == 1 for _, player in found)


def test_recommend_for_answers_scores_as_the_library(shop, data):
    given = {"Working out a puzzle": 2, "Being frightened": -2, "Ruling a nation": 0}
    answers = [[given.get(question, np.nan) for question in data.questions]]
    stranger = players(np.zeros((1, len(data.games))), answers=answers)
    model = AnchoredQuestions(AnchoredQuestions.Config()).fit(data)
    assert_same_list(shop, f"recommend_for_answers(map {given})", model.score(stranger))


def tag_terms(home, data, game):
    """What liking each game adds to `game` in the tags model, if the two share a tag."""
    tags = data.games.features["tags"].matrix
    fans = players(np.eye(len(data.games)))
    terms = fitted_models(home)["tags"].score(fans).dense(slice(None))[:, game]
    return terms * ((tags @ tags[[game]].T).toarray().ravel() > 0)


def test_audience_for_game_adds_the_games_tags_to_its_weights(shop, data):
    game = data.games.names.index("Hades")
    scores = fitted_models(shop)["ease"].score(data.players).dense(slice(None))[:, game]
    scores += data.players.likes @ tag_terms(shop, data, game)
    scores[data.players.seen[:, [game]].toarray().ravel() > 0] = -np.inf
    keys, found, models = audience(shop, "audience_for_game('Hades', n := 100)")
    assert set(models) == {"ease + tags"}
    assert found == pytest.approx(scores[keys], rel=1e-4)
    assert found == pytest.approx(np.sort(scores)[::-1][:100], rel=1e-4)


def test_those_who_wish_for_a_game_lead_its_audience(store):
    with open_warehouse(store) as db:
        wishes = [("player-1-x", "g59"), ("newcomer", "g59")]
        add_rows(db, *wishes, kind="wishlist", as_of=date.today())
    refresh(store, model="popularity", replace=True)
    found = rows(store, "select player_id, has_wished from audience_for_game('g59', n := 3)")
    assert found[:2] == [("player-1-x", True), ("newcomer", True)]
    assert found[2][1] is False


def test_audience_for_tags_is_scored_from_likes_and_then_from_answers(shop, data):
    game, tags = data.games.names.index("Hades"), data.games.features["tags"]
    names = [tags.labels[tag] for tag in tags.matrix[[game]].indices]
    keys, found, models = audience(shop, f"audience_for_tags({names}, n := 100000)")
    by_likes = data.players.likes @ tag_terms(shop, data, game)

    model = TagsByQuestions(fitted_models(shop)["tags-x-questions"].config)
    responses = model.fit(centred_survey(data)[0]).responses[game]
    centred = data.players.answers.copy()
    centred.data -= column(shop, "select mean_answer from questions")[centred.indices]
    by_answers = centred @ responses * (by_likes <= 0)

    assert models.tolist() == sorted(models)
    for name, scores in (("tags", by_likes), ("tags-x-questions", by_answers)):
        assert found[models == name] == pytest.approx(scores[keys[models == name]], abs=1e-5)
        assert (np.diff(found[models == name]) <= 0).all()
        assert set() < set(np.flatnonzero(scores > 1e-5)) <= set(keys[models == name])


def test_a_player_is_in_an_audience_because_of_a_liked_game_with_one_of_its_tags(shop):
    call = "audience_for_tags('Horror', n := 100000)"
    reasons = rows(shop, f"select player_id, because_of from {call} where model = 'tags'")
    query = """select player_id, game_name from libraries join game_tags using (game_id, game_name)
        where tag = 'Horror' and status = 'liked'"""
    assert set() < set(reasons) <= set(rows(shop, query))


def test_an_audience_is_not_filled_up_with_players_who_show_no_interest(shop):
    query = "select player_id from keenest_players('Horror', 1, ['likes']) join players"
    keen = set(column(shop, query + " using (player_key)"))
    query = "select player_id from libraries join game_tags using (game_id) where tag = 'Horror'"
    assert set() < keen <= set(column(shop, query))


def test_an_audience_plays_and_answers_as_its_tags_suggest(shop):
    query = "select tags from audience_games(['Horror'], n := 5) join games using (game_id)"
    assert all("Horror" in tags for tags in column(shop, query))
    assert (
        column(shop, "select question from audience_answers(['Horror'])")[0] == "Being frightened"
    )
    [(player, plays)] = rows(
        shop, "select player_id, plays from audience_for_tags(['Horror'], n := 1)"
    )
    query = f"select game_name from libraries where player_id = '{player}' order by hours desc"
    assert plays == ", ".join(column(shop, query)[:3])


def test_a_game_is_found_by_id_or_by_a_loosely_typed_title(shop):
    [(game_id,)] = rows(shop, "select game_id from games where name = 'Half-Life 2'")
    found = rows(shop, f"select game_id from find_games(['half life™ 2', '{game_id}'])")
    assert found == [(game_id,)] * 2
    twice = rows(shop, "from recommend_for(['Half-Life 2', 'HALF-LIFE 2'])")
    assert twice == rows(shop, "from recommend_for(['Half-Life 2'])")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("recommend_for(['Hades', 'Portl 2'])", 'no game "Portl 2": did you mean "Portal 2"'),
        ("recommend_for('skyrim')", 'did you mean "The Elder Scrolls V: Skyrim"'),
        ("recommend_for([null])", "no game"),
        ("audience_for_game('Hadez')", 'no game "Hadez": did you mean "Hades"'),
        ("audience_for_tags(['Puzzle', 'Horor'])", 'no tag "Horor": did you mean "Horror"'),
        ("audience_games(['Horor'])", 'no tag "Horor"'),
        ("audience_games(['Horror'], top_share := 10)", "from 0 to 1"),
        ("audience_answers(['Horor'])", 'no tag "Horor"'),
        ("recommend_for_answers(map {'Being frightend': 1})", 'did you mean "Being frightened"'),
        ("recommend_for_answers(map {'Being frightened': 5})", "from -2 to 2"),
    ],
)
def test_a_mistake_is_reported(published, call, message):
    for query in (f"from {call}", f"select count(*) from {call}"):
        with pytest.raises(duckdb.InvalidInputException, match=message):
            published.execute(query).fetchall()


def test_without_tags_or_a_survey_the_macros_say_so(home, db):
    add_rows(db, ("p", "g"), ("q", "h"))
    refresh(home, model="popularity", force=True)
    assert rows(home, "select game_id, model from recommend_for('g')") == [("h", "popularity")]
    for call, message in {
        "audience_for_tags(['x'])": "no tag",
        "audience_games([])": "no tags",
        "audience_answers([])": "no answers",
        "recommend_for_answers(map {})": "no answers",
    }.items():
        with pytest.raises(duckdb.InvalidInputException, match=message):
            rows(home, f"from {call}")
