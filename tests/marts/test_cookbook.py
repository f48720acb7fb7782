import json
import subprocess

import pytest

from benchmarks.sql import cookbook_queries
from gamerec.flows.refresh import refresh
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.publications import require_publication
from tests.stores import add_answers, add_rows

QUERIES = cookbook_queries()
VERSIONS = ["1.1.3", "1.4.4", "2.0.1"]
MISTAKES = [
    "from recommend_for(['Nonesuch'])",
    "from audience_for_game('Nonesuch')",
    "from audience_for_tags(['Nonesuch'])",
    "from audience_games(['Nonesuch'])",
    "from audience_answers(['Nonesuch'])",
    "from recommend_for_answers(map {'Nonesuch': 1})",
]
CLIENT = """
import duckdb, json, sys
db = duckdb.connect(sys.argv[1], read_only=True)
def answer(query):
    try:
        return db.execute(query).fetchall()
    except duckdb.InvalidInputException as error:
        return str(error)
json.dump([duckdb.__version__, [*map(answer, json.load(sys.stdin))]], sys.stdout, default=str)
"""


def test_all_twelve_questions_are_answered():
    assert {heading.partition(".")[0] for heading, _ in QUERIES} >= set(map(str, range(1, 13)))


@pytest.mark.parametrize(("heading", "query"), QUERIES, ids=[heading for heading, _ in QUERIES])
def test_each_query_finds_something(published, heading, query):
    assert published.execute(query).fetchall()


def ask(version, home, queries):
    """Each query's rows, or its error, from that version of DuckDB."""
    uv = ["uv", "run", "--isolated", "--no-project", "--with", f"duckdb=={version}"]
    done = subprocess.run(
        [*uv, "python", "-c", CLIENT, require_publication(home).database],
        input=json.dumps(queries),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    used, answers = json.loads(done.stdout)
    assert used == version
    return answers


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
def test_other_clients_give_the_same_answers(shop, published, version):
    queries = [query for _, query in QUERIES if "freshness" not in query]
    names = published.sql("select table_name from information_schema.tables").fetchall()
    queries += [f"select count(columns(*)) from {name}" for (name,) in names]
    queries += ["select comment from duckdb_views() where view_name = 'recommendations'"]
    answers = ask(version, shop, queries + MISTAKES)
    for query, theirs in zip(queries, answers, strict=False):
        ours = json.loads(json.dumps(published.execute(query).fetchall(), default=str))
        assert theirs == [pytest.approx(row) for row in ours], query
    assert all('"Nonesuch"' in answer for answer in answers[len(queries) :])


@pytest.mark.slow
@pytest.mark.parametrize("data", ["one like", "only a survey"])
def test_in_every_client_a_macro_fails_where_the_data_cannot_answer(home, data):
    with open_warehouse(home, create=True) as db:
        add_rows(db, ("p", "g")) if data == "one like" else add_answers(db, ("p", "Nonesuch", 2))
    refresh(home, model="popularity", force=True)
    for version in VERSIONS:
        assert all("Error: There " in answer for answer in ask(version, home, MISTAKES))
