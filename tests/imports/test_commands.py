import csv
import io
from collections import Counter
from datetime import timedelta
from itertools import permutations

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from gamerec.errors import UserError
from gamerec.flows.cli import app
from gamerec.titles import normalise
from gamerec.warehouse import history
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.imports.games import read_games
from gamerec.warehouse.imports.interactions import read_interactions
from gamerec.warehouse.imports.storing import store
from gamerec.warehouse.imports.survey import read_survey
from tests.stores import staged, stored

GAMES = 'game_id,appid,name\ng1,620,Portal 2\n,400,"Hello, Neighbour"\ng3,,Monaco: Mine\n'
PLAYS = "player_id,game,hours\nann,portal II,2\nann,Monaco,0\nbob,=Unheard Of,1\n"


@pytest.fixture
def run(home):
    def invoke(*args):
        words = ["--home", home.root, "import", *args]
        return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout

    return invoke


def library(home):
    with open_warehouse(home) as db:
        return staged(db)


def test_a_dry_run_reports_and_writes_nothing(run, write, home):
    report = run("interactions", write(PLAYS + "cy,Portal,lots\n"), "--dry-run")
    assert "4 read, 3 kept, 1 rejected" in report and "row 5: hours 'lots'" in report
    assert not home.root.exists()


@pytest.mark.parametrize("kind", ["games", "interactions", "survey", "aliases"])
def test_a_missing_file_or_column_creates_no_home(run, write, home, kind):
    for path in home.root.with_name("missing.csv"), write("a,b\nx,y\n"):
        with pytest.raises(UserError):
            run(kind, path)
    assert not home.root.exists()


def test_a_simulated_home_is_refused(run, write, home):
    home.root.mkdir()
    home.simulated_mark.touch()
    with pytest.raises(UserError, match="simulated"):
        run("games", write(GAMES))


def test_an_import_counts_once_and_can_be_undone_and_redone(run, write, home):
    for _ in range(2):
        run("interactions", write(PLAYS))
    assert stored(home, "select count(*) from raw.interactions") == [(3,)]
    run("undo", 1)
    assert library(home) == {}
    run("interactions", write(PLAYS))
    assert len(library(home)) == 3
    listed = csv.DictReader(io.StringIO(run("list", "--format", "csv")))
    assert [(row["import_id"], row["status"]) for row in listed] == [("2", "kept"), ("1", "undone")]


def test_an_import_that_fails_half_way_leaves_nothing(run, write, home, monkeypatch):
    monkeypatch.setattr(history.Load, "add_games", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("games", write(GAMES))
    assert (
        stored(home, "select load_id from raw.game_links union select load_id from raw.loads") == []
    )


def test_a_snapshot_is_the_whole_library(run, write, home):
    run("interactions", write("player_id,appid\nann,1\nann,2\n"), "--as-of", "2024-01-01")
    run("interactions", write("player_id,appid\nann,2\n"), "--as-of", "2024-02-01")
    assert list(library(home)) == [("ann", "steam:2")]


def test_the_order_of_imports_does_not_matter(write, tmp_path):
    survey = 'player_id,steamid,favourites\nann,76561197960287930,"hello, neighbour, Zork"\n'
    readings = [
        read_games(write(GAMES)),
        read_interactions(write("steam_id,appid\n76561197960287930,620\n")),
        read_survey(write(survey)),
    ]
    for number, order in enumerate(list(permutations(readings))[::5]):
        home = Home(tmp_path / str(number))
        for reading in order:
            store(home, reading)
        assert set(library(home)) == {("ann", game) for game in ("g1", "steam:400", "title:zork")}


def test_waves_merge_and_keep_their_scale(run, write, home):
    run("survey", write("player_id,Exploring,Fighting\na,1,7\nb,7,1\n"))
    run("survey", write("FIGHTING,exploring,player_id\n4,1,c\n"))
    query = "select question, value from raw.answers where player_id = 'c' order by 1"
    assert stored(home, query) == [("Exploring", -2), ("Fighting", 0)]


def test_the_review_list_is_corrected_and_imported_as_aliases(run, write, home, tmp_path):
    run("games", write(GAMES))
    run("interactions", write(PLAYS + "bob,Hi Neighbour,1\ncy,Zork,1\n"))
    assert ("ann", "title:monaco") in library(home)
    path = tmp_path / "review.csv"
    run("review", "--output", path)
    listed = path.read_text("utf-8-sig")
    assert listed.splitlines()[1] == "Monaco,,g3,Monaco: Mine,doubtful,1"
    with pytest.raises(UserError, match="exists"):
        run("review", "--output", path)

    for title, word in ("Monaco", "yes"), ("'=Unheard Of", "no"), ("Hi Neighbour", "400"):
        listed = listed.replace(f"\n{title},,", f"\n{title},{word},")
    run("aliases", write(listed))
    games = {game for _, game in library(home)}
    assert games == {"g1", "g3", "steam:400", "title:unheard of", "title:zork"}
    assert [line[:4] for line in run("review").splitlines()[1:]] == ["Zork"]


def test_steam_200k_has_no_header_and_a_purchase_is_no_play(run, write, home):
    lines = '1,"A",purchase,1.0,0\n1,"A",play,2.5,0\n1,"B",purchase,1.0,0\n'
    assert "3 kept" in run("interactions", write(lines), "--format", "steam-200k")
    assert library(home) == {("1", "title:a"): "liked", ("1", "title:b"): "unplayed"}


@pytest.mark.slow
def test_real_titles_find_their_apps(run, home, real_data):
    folder = real_data / "data"
    run("games", folder / "steam-games.parquet")
    report = run("interactions", folder / "steam-200k.csv.gz", "--format", "steam-200k")
    assert "200,000 kept" in report
    with open_warehouse(home) as db:
        staged(db, columns="1")
        found = dict(
            db.sql("select title, game_id from title_matches where status = 'matched'").fetchall()
        )
        rows = db.read_csv(str(folder / "steam-200k.csv.gz"), header=False).fetchall()
        listed = db.read_csv(str(folder / "steam-200k-appids.csv")).fetchall()
    uses = Counter(" ".join(row[1].split()) for row in rows)
    games = pq.read_table(folder / "steam-games.parquet").to_pylist()
    names = {f"steam:{game['appid']}": normalise(game["name"] or "") for game in games}
    theirs = {" ".join(title.split()): names.get(f"steam:{app}") for title, app, _ in listed}
    matched = sum(uses[title] for title in found)
    # By name, since Steam lists some games twice. Nor is an app of the very title counted.
    wrong = sum(
        uses[title]
        for title, game in found.items()
        if theirs.get(title) and names[game] not in (theirs[title], normalise(title))
    )
    assert matched >= 0.94 * len(rows)
    assert wrong < matched / 200


def test_an_alias_may_name_its_game_and_a_mistyped_one_stays_in_review(run, write, home):
    run("games", write(GAMES))
    run("interactions", write("player_id,game\nann,Zork\nann,The Door Game\n"))
    run("aliases", write("title,game_id\nthe door game,Portal 2\nZork,g77\n"))
    assert set(library(home)) == {("ann", "g1"), ("ann", "title:zork")}
    assert "Zork" in run("review")


def test_a_bad_cell_in_a_snapshot_leaves_its_game_owned(run, write, home):
    run("interactions", write("player_id,appid,hours\nann,1,0\nann,2,5\n"), "--as-of", "2024-01-01")
    later = write("player_id,appid,hours,liked\nann,1,0,maybe\nann,2,lots,\n")
    report = run("interactions", later, "--as-of", "2024-02-01")
    assert "2 kept" in report and "row 3: hours 'lots'" in report
    assert library(home) == {("ann", "steam:1"): "unplayed", ("ann", "steam:2"): "liked"}


def test_an_earlier_file_counts_again_only_if_it_was_contradicted(run, write, home):
    for hours in (1, 0, 1):
        run("interactions", write(f"player_id,appid,hours\nann,1,{hours}\n"))
    assert library(home) == {("ann", "steam:1"): "liked"}
    run("games", write(GAMES))
    run("interactions", write("player_id,appid,hours\nann,1,1\n"))
    assert stored(home, "select count(*) from raw.loads") == [(4,)]


def test_the_last_alias_counts_in_any_spelling(run, write, home):
    run("games", write(GAMES))
    run("interactions", write("player_id,game\nann,Zork\n"))
    for line in ("Zork,g1", "ZORK!,g3", "Zork,g1"):
        run("aliases", write(f"title,game_id\n{line}\n"))
    assert list(library(home)) == [("ann", "g1")]


def test_a_mapped_scale_may_have_large_numbers(run, write, home):
    mapping = write("[[scales]]\nanswers = [201, 202, 203]", "mapping.toml")
    run("survey", write("player_id,Exploring\na,201\nb,203\n"), "--mapping", mapping)
    assert stored(home, "select value, scale_low from raw.answers") == [(-2, 201), (2, 201)]


def test_a_workbooks_durations_may_pass_a_day(run, write, home):
    rows = [["player_id", "appid", "hours"], ["ann", 1, timedelta(hours=26.5)]]
    run("interactions", write(rows, "plays.xlsx"))
    assert stored(home, "select hours from raw.interactions") == [(26.5,)]


def test_rounded_ids_are_found_behind_a_long_library(run, write):
    rows = [f"7656119796028{n}900,{app}\n" for n in range(3) for app in range(1, 300)]
    with pytest.raises(UserError, match="rounded"):
        run("interactions", write("steam_id,appid\n" + "".join(rows)))


def test_names_in_any_script_work_under_an_ascii_locale(cli, write):
    file = write("player_id,Café\na,1\nb,5\n", "été.csv")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Café" in cli("import", "survey", file, env=locale).stdout
    assert "été.csv" in cli("import", "list").stdout
