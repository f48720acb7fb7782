import time

from gamerec.flows.crawling.crawl import crawl
from gamerec.flows.refresh import refresh
from gamerec.warehouse.matrices import stage
from tests.flows.crawl.stored import day, history, rows
from tests.services import Answer, app
from tests.stores import add_rows, lists, small_store


def game(number, **fields):
    return {
        "id": number,
        "name": f"Title {number}",
        "updated_at": 1,
        "total_rating_count": 1,
    } | fields


def link(number, game, uid, source=1):
    return {"id": number, "game": game, "uid": uid, "external_game_source": source}


def named(*names):
    return [{"id": number, "name": name} for number, name in enumerate(names)]


def test_games_join_steam_by_appid_and_share_its_tags(home, db, services):
    services.apps = {10: app(10, {3: 100}), 11: app(11, {1: 100})}
    labels = {"genres": named("Role-playing (RPG)"), "themes": [*named("Science fiction"), 7]}
    services.igdb["games"] = [
        game(1, **labels),
        game(2, keywords=named("puzzle")),
        game(3, game_type=1, parent_game=2),
        game(4, version_parent=2),
        game(5, total_rating_count=0),
    ]
    services.igdb["external_games"] = [
        link(1, 1, "10"),
        link(2, 1, "11"),
        link(3, 2, "12", source=5),
        link(4, 2, "not-an-app"),
    ]
    assert crawl(home, None, day(0))
    stage(db, day(0))
    query = (
        "select game_id, games.name, list(lower(label) order by lower(label)) from work.games"
        " join work.game_labels using (game_key) join work.labels using (kind, label_key)"
        " where kind = 'tags' group by all order by all"
    )
    assert rows(db, query) == [
        ("igdb:2", "Title 2", ["puzzle"]),
        ("steam:10", "Game 10", ["rpg", "sci-fi"]),
        ("steam:11", "Game 11", ["action", "rpg", "sci-fi"]),
    ]


def test_a_failed_crawl_resumes_and_later_ones_fetch_only_changes(home, db, services):
    services.igdb["games"] = [game(number) for number in range(1, 601)]
    services.fail("/games", Answer(status=500), after=1)
    assert not crawl(home, "igdb", day(0))
    services.faults, services.calls = [], []
    assert crawl(home, "igdb", day(0))
    assert ["where id > 500;" in call.body for call in services.calls_to("games")] == [True]
    assert len(history(db)["games"]) == 600

    services.igdb["games"][0] = game(1, name="Renamed", updated_at=int(time.time()))
    services.igdb["games"][1] = game(2, name="Not asked for")
    assert crawl(home, "igdb", day(1))
    assert rows(db, "select name from raw.games where day = ?", day(1)) == [("Renamed",)]


def test_no_failed_or_empty_reply_changes_history(home, db, services):
    services.igdb = {"games": [game(1, genres=named("Puzzle"))], "external_games": []}
    crawl(home, "igdb", day(0))
    before = history(db)
    for answer in (Answer([]), Answer([{"id": 1}]), Answer(), Answer({}), Answer(status=403)):
        services.fail("/games", answer)
        crawl(home, "igdb", day(1))
        assert history(db) == before
        services.faults.clear()


def test_a_game_that_only_igdb_knows_is_shown_once_it_is_liked_or_sold(home, db, services):
    def shown():
        refresh(home, model="popularity")
        return {row[3] for row in lists(home) if row[3].startswith("igdb:")}

    services.igdb["games"] = [game(1), game(2)]
    crawl(home, "igdb")
    small_store(home, players=4, games=14)
    add_rows(db, ("fan", "title:Title 1"))
    assert shown() == {"igdb:1"}
    home.settings_file.write_text("shelves.allowed_games = ['Title 2']")
    assert shown() == {"igdb:2"}
