import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from adbc_driver_postgresql import dbapi
from typer.testing import CliRunner

from gamerec.errors import UserError
from gamerec.flows.backup import backup, restore
from gamerec.flows.cli import app
from gamerec.flows.forget import forget
from gamerec.flows.refresh import refresh
from gamerec.flows.rollback import rollback
from gamerec.warehouse import postgres
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.postgres import copy_to_postgres
from gamerec.warehouse.publications import current_publication, read_only
from tests.ports import free_port
from tests.stores import add_games, add_rows, small_store

PASSWORD = "not-for-any-message"
SETTINGS = '[refresh]\nmodel = "popularity"\n[postgres]\nschema = "shop"\n'
RUN = "select run_id from shop.publication"
numbers = count()


def ask(address, query):
    with dbapi.connect(address, autocommit=True) as server, server.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall() if query.startswith("select") else None


@pytest.fixture(scope="module")
def server():
    """The address of a real PostgreSQL, without a database's name."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    tools, port = Path(found).resolve().parent, free_port()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    with tempfile.TemporaryDirectory() as folder:

        def run(tool, *args):
            subprocess.run([tools / tool, "-D", "data", *args], cwd=folder, user=user, check=True)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "postgres", "--pwfile=password", "-A", "password", "-E", "UTF8", "-N")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F")
        try:
            yield f"postgresql://postgres:{PASSWORD}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("published"))
    small_store(home)
    with open_warehouse(home) as db:
        add_games(db, {"game_id": "odd", "name": "nul\0'; drop table games; --"})
    refresh(home, model="popularity")
    return home


@pytest.fixture
def store(home, published):
    """A home with a publication, whose settings ask for a copy."""
    shutil.copytree(published.root, home.root, symlinks=True)
    home.settings_file.write_text(SETTINGS)
    return home


@pytest.fixture
def address(server, store):
    """An empty database, owned by a user with no other rights, that `store` copies to."""
    name = f"store{next(numbers)}"
    ask(f"{server}/postgres", f"create role {name} login password '{PASSWORD}'")
    ask(f"{server}/postgres", f"create database {name} owner {name}")
    address = f"{server.replace('postgres:', f'{name}:')}/{name}"
    (store.root / ".env").write_text(f"GAMEREC_POSTGRES_URL={address}\n")
    return address


def test_a_home_that_names_no_schema_is_not_copied(published, monkeypatch):
    monkeypatch.setenv("GAMEREC_POSTGRES_URL", f"postgresql://127.0.0.1:{free_port()}/none")
    assert copy_to_postgres(published) is False


def test_a_schema_without_an_address_is_a_mistake(store):
    with pytest.raises(UserError, match="set GAMEREC_POSTGRES_URL"):
        copy_to_postgres(store)


@pytest.mark.parametrize(
    "form", ["postgresql://me:{}@127.0.0.1:{}/db", "{} {}", "postgresql://me:{}%@[{}"]
)
def test_a_bad_address_is_never_quoted(store, monkeypatch, form):
    monkeypatch.setenv("GAMEREC_POSTGRES_URL", form.format(PASSWORD, free_port()))
    with pytest.raises(UserError, match="could not be reached") as raised:
        copy_to_postgres(store)
    assert PASSWORD not in str(raised.value)
    assert raised.value.__context__ is None


@pytest.mark.slow
def test_every_mart_arrives_with_comments_and_indexes(store, address):
    assert copy_to_postgres(store)

    lists = "select * from recommendations order by player_id, shelf, rank"
    with read_only(current_publication(store)) as db:
        expected = db.execute(lists).fetchall()
        marts = [name for (name,) in db.execute("show tables").fetchall()]
    assert sorted(ask(address, "select * from shop.recommendations"), key=lambda r: r[:3]) == [
        tuple(cell.replace("\0", "\ufffd") if isinstance(cell, str) else cell for cell in row)
        for row in expected
    ]
    views = ask(address, "select viewname::text from pg_views where schemaname = 'shop'")
    assert {name for (name,) in views} == {name for name in marts if not name.startswith("stored_")}
    uncommented = (
        "select table_name::text from information_schema.columns where table_schema = 'shop' and"
        " col_description(to_regclass('shop.' || table_name), ordinal_position) is null"
    )
    assert ask(address, uncommented) == []
    indexes = ask(address, "select indexdef from pg_indexes where tablename = 'recommendations'")
    assert any("(player_id)" in definition for (definition,) in indexes)


@pytest.mark.slow
def test_grants_and_views_outlive_a_refresh_and_a_rollback(store, address, server):
    copy_to_postgres(store)
    first = ask(address, RUN)
    ask(f"{server}/postgres", f"create role analyst login password '{PASSWORD}'")
    ask(address, "create view public.mine as select * from shop.players")
    ask(address, "grant usage on schema shop to analyst")
    ask(address, "grant select on shop.publication, public.mine to analyst")
    analyst = "postgresql://analyst:" + address.split(":", 2)[2]
    with open_warehouse(store) as db:
        add_rows(db, ("newcomer", "g1"))

    run = refresh(store)
    assert ask(analyst, RUN) == [(run.run_id,)]
    assert ask(analyst, "select count(*) from public.mine") == [(61,)]

    rollback(store)
    assert ask(analyst, RUN) == first
    assert ask(analyst, "select count(*) from public.mine") == [(60,)]


@pytest.mark.slow
def test_forget_reaches_postgres(store, address):
    copy_to_postgres(store)
    having = "select table_schema || '.' || table_name from information_schema.columns"
    relations = [name for (name,) in ask(address, f"{having} where column_name = 'player_id'")]
    everyone = " union ".join(f"select player_id from {name}" for name in relations)
    assert ("player-7-x",) in ask(address, everyone)

    forget(store, "player-7-x")
    assert ("player-7-x",) not in ask(address, everyone)
    assert len(ask(address, everyone)) == 59


@pytest.mark.slow
def test_a_restore_writes_to_postgres_only_from_the_home_that_already_did(store, address, tmp_path):
    backed_up = [(current_publication(store).run_id,)]
    backup(store, tmp_path / "b.zip")
    live = [(refresh(store).run_id,)]

    (trial := Home(tmp_path / "trial")).root.mkdir()
    shutil.copy(store.root / ".env", trial.root)
    restore(trial, tmp_path / "b.zip")
    tried = [(refresh(trial).run_id,)]
    assert ask(address, RUN) == live

    restore(store, tmp_path / "b.zip", overwrite=True)
    assert ask(address, RUN) == backed_up

    CliRunner().invoke(app, ["--home", str(trial.root), "postgres"], catch_exceptions=False)
    assert ask(address, RUN) == tried


@pytest.mark.slow
def test_a_long_reader_delays_the_swap_and_blocks_no_other(store, address, monkeypatch):
    copy_to_postgres(store)
    with dbapi.connect(address) as slow, slow.cursor() as cursor, ThreadPoolExecutor() as pool:
        cursor.execute(RUN)
        before = cursor.fetchall()
        with monkeypatch.context() as patch, pytest.raises(UserError, match="kept a transaction"):
            patch.setattr(postgres, "SWAP_TRIES", 1)
            copy_to_postgres(store)

        copying = pool.submit(copy_to_postgres, store)
        waiting = "select 1 from pg_stat_activity where wait_event = 'PgSleep'"
        while not (ask(address, waiting) or copying.done()):
            assert ask(address, RUN) == before
        assert not copying.done()
        slow.commit()
        assert copying.result()


@pytest.mark.slow
def test_a_refused_copy_keeps_the_last_one_and_degrades_the_run(store, address):
    copy_to_postgres(store)
    before = ask(address, RUN)
    ask(address, "create view public.mine as select * from shop__live.games")

    run = refresh(store)
    assert current_publication(store).run_id == run.run_id
    assert ask(address, RUN) == before
    assert ask(address, "select count(*) from public.mine") == [(61,)]
    assert "degraded" in store.last_runs.read_text()
    assert "other objects depend on it" in store.last_runs.read_text()


@pytest.mark.slow
def test_a_wrong_password_is_named_and_not_shown(store, address, monkeypatch):
    monkeypatch.setenv("GAMEREC_POSTGRES_URL", address.replace(PASSWORD, PASSWORD + "2"))
    with pytest.raises(UserError, match="password authentication failed") as raised:
        copy_to_postgres(store)
    assert PASSWORD not in str(raised.value)
