import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamerec.controls import Controls
from gamerec.models.registry import model_class
from gamerec.recommender import SHELF_SETTINGS, Recommender
from tests.datasets import dataset, tasteful


def train(data, name="popularity", permitted=None, **controls):
    def fit(name):
        kind = model_class(name)
        return kind(kind.Config()).fit(data)

    return Recommender.train(data, name, fit, Controls(**controls), permitted)


def shelf(places, player, name="top_picks"):
    on_it = (places["player"] == player) & (places["shelf"] == list(SHELF_SETTINGS).index(name))
    assert places["rank"][on_it].tolist() == list(range(1, on_it.sum() + 1))
    return places["game"][on_it].tolist()


def staircase(games):
    """The first player likes nothing, and a lower game has more likes."""
    return np.tri(games + 1, games, -1)


def test_only_games_on_sale_are_shown_and_shelves_stay_full():
    flags = np.arange(10)
    data = dataset(
        staircase(10),
        is_game=flags != 0,
        is_available=flags != 1,
        is_adult=flags == 2,
        age=np.where(flags == 3, -5, np.nan),
    )
    recommender = train(data, size=3, permitted=flags != 4)
    assert shelf(recommender.recommend(data.players), 0) == [5, 6, 7]
    assert shelf(train(data, size=2, include_adult=True).recommend(data.players), 0) == [2, 4]


def test_new_games_are_those_with_no_likes_or_out_for_90_days():
    data = dataset([[0, 0, 0, 0], [1, 1, 1, 0]], age=[90, 91, np.nan, 900])
    places = train(data).recommend(data.players)
    assert sorted(shelf(places, 0, "new_games")) == [0, 3]
    assert sorted(shelf(places, 0)) == [0, 1, 2]


@given(st.integers(0, 10_000), st.sampled_from([None, 1, 2]), st.booleans())
def test_editions_and_the_series_cap_agree_with_walking_down_the_ranking(seed, cap, editions):
    random = np.random.default_rng(seed)
    edition = np.sort(random.integers(0, 14, 60))
    owned = np.zeros((61, 60))
    owned[0] = random.random(60) < 0.1
    data = dataset(staircase(60), unplayed=owned, edition=edition, series=edition // 3)
    recommender = train(data, size=5, max_per_series=cap, include_other_editions=editions)

    expected, taken = [], set(edition[owned[0] > 0])
    for game in np.flatnonzero(owned[0] == 0):
        is_repeat = not editions and edition[game] in taken
        taken.add(edition[game])
        of_series = sum(edition[other] // 3 == edition[game] // 3 for other in expected)
        if not is_repeat and of_series < (cap or 99):
            expected.append(game)
    assert shelf(recommender.recommend(data.players), 0) == expected[:5]


@pytest.mark.parametrize(
    ("others", "controls", "expected"),
    [
        (20, {}, [0, 1, 2, 3, 4, 20, 21, 22]),
        (1, {}, [0, 1, 2, 3, 4, 5, 6, 20]),
        (1, {"max_per_series": 5}, [0, 1, 2, 3, 4, 20]),
        (20, {"max_per_series": 8}, [0, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_by_default_a_long_series_makes_way_but_leaves_no_shelf_short(others, controls, expected):
    data = dataset(staircase(20 + others), series=[0] * 20 + list(range(1, 1 + others)))
    assert shelf(train(data, size=8, **controls).recommend(data.players), 0) == expected


def test_a_spare_listing_is_left_out_but_a_namesake_is_not():
    likes = [[1, 0, 0, 0], [0, 1, 0, 0]]
    data = dataset(likes, names=["Ghosts"] * 4, developers=[[1, 0], [0, 1], [1, 0], [0, 0]])
    places = train(data).recommend(data.players)
    assert (shelf(places, 0), shelf(places, 0, "new_games")) == ([1], [3])
    assert shelf(places, 1, "new_games") == [3]


def test_twins_are_products_in_a_catalogue_where_they_often_have_players():
    likes = [[1, 0, 0, 0], [0, 0, 1, 1]]
    data = dataset(likes, names=["Ghosts", "Ghosts", "Ops", "Ops"], developers=np.ones((4, 1)))
    assert shelf(train(data).recommend(data.players), 0, "new_games") == [1]


@pytest.mark.parametrize(
    ("owned", "is_labelled", "listed", "is_shown"),
    [
        ("Monaco", False, "Monaco: What's Yours Is Mine", False),
        ("Half-Life 2", True, "Half-Life 2: Episode One", True),
        ("Call of Duty: Ghosts", True, "Call of Duty®: Ghosts - Digital Hardened Edition", False),
        ("Call of Duty", True, "Call of Duty®: Ghosts - Digital Hardened Edition", True),
        (
            "Napoleon: Total War™ Imperial Edition",
            True,
            "Total War: NAPOLEON - Definitive Edition",
            False,
        ),
        ("Blood Dragon", True, "Dragon Blood: Deluxe Edition", True),
        ("Trivia Vault Tennis Edition", True, "Trivia Vault Golf Edition", True),
        ("Empire: Total War", True, "Total War: NAPOLEON - Definitive Edition", True),
    ],
)
def test_an_owned_game_is_not_offered_under_a_longer_name(owned, is_labelled, listed, is_shown):
    likes, tags = [[1, 0, 0], [0, 0, 1]], [[is_labelled], [1], [1]]
    data = dataset(likes, names=[owned, listed, "Fez"], tags=tags)
    places = train(data).recommend(data.players)
    assert (shelf(places, 0, "new_games"), shelf(places, 1, "new_games")) == ([1] * is_shown, [1])


def test_the_episodes_of_an_unmatched_title_are_not_offered_to_its_players():
    names = ["Dusk", "Fez", "Dusk - Episode 1", "Dusk - Episode 2", "Dusk: The Prequel"]
    data = dataset(np.eye(2, 5), names=names, tags=[[0], [1], [1], [1], [1]])
    places = train(data).recommend(data.players)
    assert shelf(places, 0, "new_games") == [4]
    assert len(shelf(places, 1, "new_games")) == 2


def test_the_dial_runs_from_popular_to_niche_and_scores_keep_falling():
    data = tasteful(200, 120)
    fame = []
    for niche in (-1, 0, 0.5, 1):
        places = train(data, "ease", size=5, niche=niche).recommend(data.players)
        places = places[places["shelf"] == 0]
        assert (np.diff(places["score"])[places["rank"][1:] > 1] <= 0).all()
        fame.append(data.players.like_counts[places["game"]].mean())
    assert fame == sorted(set(fame), reverse=True)


@pytest.mark.parametrize(
    ("player", "expected"), [(0, {"ease", "tags"}), (-1, {"popularity", "tags-x-questions"})]
)
def test_a_simpler_model_fills_in_and_is_named(player, expected):
    data = tasteful()
    recommender = train(data, "ease")
    places = recommender.recommend(data.players)
    used = places["model"][places["player"] == player % len(data.players)]
    assert {list(recommender.models)[number] for number in used} == expected
