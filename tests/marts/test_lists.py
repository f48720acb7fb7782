"""The marts of a night's lists: a few rows in, and the rows expected out."""

from datetime import date, timedelta

import pytest

from gamerec.flows import insight
from gamerec.flows.refresh import refresh
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from tests.marts.publications import configure, rows
from tests.marts.table_reference import RELATIONS
from tests.stores import TODAY, add_answers, add_games, add_rows

YESTERDAY = TODAY - timedelta(1)
SETTINGS = "[shelves]\nsize = 1\nblocked_games = ['d']\n"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Popularity's shelves of one place. Overnight, Cove overtakes Bay."""
    home = Home(tmp_path_factory.mktemp("tiny") / "home")
    configure(home, SETTINGS)
    with open_warehouse(home, create=True) as db:
        add_games(
            db,
            {"game_id": "a", "name": "Alps", "tags": ["Cold", "High"], "tag_weights": [1, 4]}
            | {"release_date": date(2020, 1, 1), "description": "snowy mountains"},
            {"game_id": "b", "name": "Bay", "tags": ["Wet"], "release_date": date(2020, 5, 1)},
            {"game_id": "c", "name": "Cove"},
            {"game_id": "d", "name": "Dune"},
            {"game_id": "e", "name": "Alps 2", "tags": ["Cold"], "description": "more mountains"},
        )
        add_rows(db, ("p", "a", 2), ("q", "a", 4), ("r", "a"), ("r", "b", 1), ("s", "a", 0))
        add_rows(db, ("s", "b", 3), ("r", "c", 9), ("s", "title:Nowhere", 0))
        add_rows(db, ("s", "c", 1, TODAY), ("q", "c", 1, TODAY))
        add_answers(db, ("p", "Climbing", 2), ("s", "Climbing", -1), ("t", "Climbing", 2))
        db.execute(
            "insert into ops.roster (player_id, added_at, crawled_at, visibility)"
            " values ('steam:1', now(), now(), 'private'), ('steam:2', now(), null, null)"
        )
    for day in (YESTERDAY, TODAY):
        refresh(home, day, "popularity", force=True)
    return home


def test_games(tiny):
    columns = "name, tags, series, likes, owners, mean_hours, popularity_rank, is_recommendable"
    assert rows(tiny, f"select {columns} from games where game_id < 'f' order by game_id") == [
        ("Alps", "High, Cold", "Alps", 3, 4, 3, 1, True),
        ("Bay", "Wet", None, 2, 2, 2, 3, True),
        ("Cove", None, None, 3, 3, 11 / 3, 1, True),
        ("Dune", None, None, 0, 0, None, 4, False),
        ("Alps 2", "Cold", "Alps", 0, 0, None, 4, True),
    ]
    assert rows(tiny, "select tag, weight from game_tags where game_id = 'a' order by tag") == [
        ("Cold", 0.25),
        ("High", 1),
    ]
    assert rows(tiny, "select * exclude (times_shown) from release_years") == [(2020, 2, 5, 2.5)]


def test_players(tiny):
    assert rows(tiny, "select player_id, likes, owned, hours, evidence from players") == [
        ("p", 1, 1, 2, "likes and answers"),
        ("q", 2, 2, 5, "likes"),
        ("r", 3, 3, 10, "likes"),
        ("s", 2, 4, 4, "likes and answers"),
        ("steam:1", 0, 0, None, "none"),
        ("steam:2", 0, 0, None, "none"),
        ("t", 0, 0, None, "answers"),
    ]
    query = "select game_name, status, hours, liked_since from libraries where player_id = 's'"
    assert sorted(rows(tiny, query)) == [
        ("Alps", "unplayed", 0, None),
        ("Bay", "liked", 3, None),
        ("Cove", "liked", 1, TODAY),
        ("Nowhere", "unplayed", 0, None),
    ]
    assert rows(tiny, "select favourites, enjoys from sample_players where player_id < 'r'") == [
        ("Alps", "Climbing"),
        ("Alps, Cove", None),
    ]


def test_the_survey_and_the_tags(tiny):
    assert rows(tiny, "from player_answers where player_id = 's'") == [("s", "Climbing", -1)]
    assert rows(tiny, "from questions") == [(0, "Climbing", 3, 1, 2 / 3, 1 / 3)]
    assert rows(tiny, "select tag, games, likes, round(demand_ratio, 6) from tags") == [
        ("Cold", 2, 3, 0.9),
        ("High", 1, 3, 1.8),
        ("Wet", 1, 2, 1.2),
    ]
    query = "select game_name, sign(response) from game_questions order by game_name"
    assert rows(tiny, query) == [("Alps", 1), ("Bay", -1), ("Cove", -1)]
    query = "select tag, sign(strength), rank_in_question = 3 from tag_questions"
    assert rows(tiny, query) == [("Cold", 1, False), ("High", 1, False), ("Wet", -1, True)]
    assert rows(tiny, "select tag from player_tags where player_id = 's'") == [("Wet",)]


def test_neighbours_are_marked_by_series_and_need_no_players(tiny):
    query = "select method, similar_name, same_series from similar_games where game_id = 'e'"
    assert sorted(rows(tiny, query)) == [("descriptions", "Alps", True), ("tags", "Alps", True)]
    query = "select correlated_name, round(correlation::double, 3) from correlated_games"
    assert rows(tiny, query + " where game_id = 'b'") == [("Cove", 0.577)]


def test_a_reason_names_its_subject(tiny, shop):
    query = "select game_name, model, reason, reason_tag, run_date from recommendations"
    assert rows(tiny, query + " where player_id = 'p' and shelf = 'new_games'") == [
        ("Alps 2", "tags", "Because you like games tagged Cold", "Cold", TODAY)
    ]
    query = """
        select count(*), bool_and(ends_with(reason, libraries.game_name))
        from recommendations left join libraries
            on libraries.player_id = recommendations.player_id
            and libraries.game_id = reason_game_id
        where reason_game_id is not null and status = 'liked'
    """
    assert rows(shop, query) == rows(
        shop, "select count(reason_game_id), true from recommendations"
    )


def test_what_changed_overnight(tiny):
    query = "select game_name, change, rank, previous_rank from player_list_changes"
    assert rows(tiny, query + " where player_id = 'p'") == [
        ("Cove", "entered", 1, None),
        ("Bay", "left", None, 1),
    ]
    query = "select game_name, previous_times_shown, times_shown, change from game_exposure"
    assert ("Bay", 2, 1, -1) in rows(tiny, query + " where shelf = 'top_picks'")
    query = "select previous_date, players_compared, places from list_changes"
    # r has every game, s has since today, and the Steam accounts are new.
    assert rows(tiny, query + " where shelf = 'top_picks'") == [(YESTERDAY, 4, 3)]


def test_coverage_agrees_with_the_lists(shop):
    naive = """
        with liked as (select * from games where is_recommendable and likes > 0),
        top as (
            select game_id from liked
            qualify row_number() over (order by likes desc, game_key)
                <= ceil(count(*) over () / 100)
        )
        select
            count(distinct player_id), count(*),
            count(distinct game_id) / (select count(*) from liked),
            avg((game_id in (from top))::integer)
        from recommendations
    """
    where = " where shelf = 'top_picks'"
    stored = "select players, places, coverage, top_percent_share from shelf_coverage"
    assert rows(shop, stored + where)[0] == pytest.approx(rows(shop, naive + where)[0])
    naive = (
        "select shelf, model, count(distinct player_id), count(*) from recommendations group by all"
    )
    assert sorted(rows(shop, "select * exclude (share) from shelf_models")) == sorted(
        rows(shop, naive)
    )
    assert rows(shop, "select sum(shown_share) from popularity_bias" + where) == [
        pytest.approx((1,))
    ]


def test_data_health(tiny):
    assert {
        row[0]: row[1:] for row in rows(tiny, "select measure, count, total from data_health")
    } == {
        "private profiles": (1, 2),
        "hidden playtime": (0, 2),
        "never crawled": (1, 2),
        "players without likes": (3, 7),
        "players with answers": (3, 7),
        "unmatched titles": (1, 1),
        "untagged games": (3, 6),
        "games without a description": (4, 6),
        "games without likes": (3, 6),
    }
    assert rows(tiny, "select title, players from unmatched_titles") == [("Nowhere", 1)]


def test_the_papers_models_stand_side_by_side_for_the_sample(shop):
    query = "select distinct model from model_lists"
    assert {model for (model,) in rows(shop, query)} >= {
        "mvn",
        "tags",
        "questions",
        "tags-x-questions",
    }
    shelves = "from {} where player_id = 'p1' order by shelf, rank"
    assert (
        rows(shop, shelves.format("sample_shelves"))
        == rows(shop, shelves.format("recommendations"))
        != []
    )
    owned = "from model_lists join libraries using (player_id, game_id) where status != 'wished'"
    assert rows(shop, owned) == []


def test_als_publishes_its_falling_loss(store):
    store.settings_file.write_text("[models.als]\nfactors = 4\nridge = 1\nalpha = 5\n")
    refresh(store, model="als", replace=True, force=True)
    sweeps, losses = zip(*rows(store, "select sweep, loss from training_loss"), strict=True)
    assert sweeps == tuple(range(1, len(sweeps) + 1))
    assert losses[-1] < losses[0]


def test_content_neighbours_are_reused_until_the_catalogue_changes(store, monkeypatch):
    searched, search = [], insight.similar_games

    def counted(data, method, allowed):
        searched.append(method)
        return search(data, method, allowed)

    monkeypatch.setattr(insight, "similar_games", counted)
    configure(store)
    refresh(store, replace=True, force=True)
    assert searched == []
    with open_warehouse(store) as db:
        add_games(db, *({"game_id": game, "tags": ["Rare"]} for game in ("g1", "g2")))
    refresh(store, force=True)
    assert searched == ["tags"]
    query = "select similar_game_id from similar_games where game_id = 'g1' and method = 'tags'"
    assert rows(store, query) == [("g2",)]


@pytest.mark.parametrize("data", ["one like", "only a survey"])
def test_bare_data_publishes_every_mart(home, published, data):
    with open_warehouse(home, create=True) as db:
        add_rows(db, ("p", "g")) if data == "one like" else add_answers(db, ("p", "Climbing", 2))
    refresh(home, model="popularity", force=True)
    assert sorted(rows(home, RELATIONS)) == sorted(published.sql(RELATIONS).fetchall())
    assert rows(home, "from list_changes") == rows(home, "from similar_games") == []
