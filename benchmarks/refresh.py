"""`refresh` as a whole process, beside a plain script, and after a year of nights."""

import shutil
import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import duckdb

from benchmarks.als import ALPHA, RIDGE, SWEEPS
from benchmarks.data import TODAY, files
from benchmarks.harness import Bench, Measure, Result, measure
from benchmarks.homes import REFRESH, command, new_home, timed_gamerec
from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.history import new_load
from gamerec.warehouse.home import Home

FACTORS = 64
ALS = f"models.als = {{factors = {FACTORS}, ridge = {RIDGE}, alpha = {ALPHA}, sweeps = {SWEEPS}}}"
NIGHTS = 365
PLAYED_A_NIGHT = 0.02  # of all holdings
WHALE_GAMES = 30_000
LOW_MEMORY_GB = 2


def run(bench: Bench) -> Iterator[Result]:
    for model in ("als", "blend"):  # compiles, so that no figure includes it
        timed_gamerec(new_home(bench, "warm-up", "tiny"), *REFRESH, "--model", model)
    script = _plain_script(bench) if bench.size != "large" else None
    if script:
        home = new_home(bench, "als")
        Home(home).settings_file.write_text(ALS)
        first = timed_gamerec(home, *REFRESH, "--model", "als")
        _add_nights(Home(home), 1)
        later = timed_gamerec(home, *REFRESH, "--model", "als")
        note = f"the first night: {first.seconds:.1f} s"
        yield Result("`refresh --model als`", later, "plain script", script, "2×", note)
    home = new_home(bench, "published")
    yield Result("Default `refresh`, learning its weights", timed_gamerec(home, *REFRESH))
    _add_nights(Home(home), 1)
    later = timed_gamerec(home, *REFRESH)
    work = "Default `refresh`, weights learned"
    yield Result(work, later, "plain script" if script else "", script, "0.5× to 1×", _steps(home))
    if bench.size != "large":
        shutil.rmtree(bench.folder / "aged", ignore_errors=True)
        home = shutil.copytree(home, bench.folder / "aged", symlinks=True)
        Home(home).settings_file.write_text(f"machine.memory_gb = {LOW_MEMORY_GB}")
        yield Result(f"The same, with `memory_gb = {LOW_MEMORY_GB}`", timed_gamerec(home, *REFRESH))
        Home(home).settings_file.unlink()
        _add_whale(Home(home))
        yield Result(f"The same, one player owning {WHALE_GAMES:,}", timed_gamerec(home, *REFRESH))
        rows = _add_nights(Home(home), NIGHTS)
        folding, later = (timed_gamerec(home, *REFRESH) for _ in range(2))
        note = f"{rows:,} rows of history; folding them all in one night: {folding.seconds:.1f} s"
        yield Result("The same, after a year of nights", later, note=note)


def _plain_script(bench: Bench) -> Measure:
    database = bench.folder / "plain.duckdb"
    with duckdb.connect(database) as db:
        rows = db.read_parquet(str(files(bench)["interactions"]))
        db.register("given", rows.select("columns('player_id'), columns('game_id|appid'), hours"))
        db.execute("create or replace table interactions (player_id, game_id, hours) as from given")
    script = (sys.executable, "-m", "benchmarks.plain_script", database)
    command(sys.executable, "-c", "import benchmarks.plain_script")()  # for its bytecode
    return measure(command, *script, FACTORS, RIDGE, ALPHA, SWEEPS)


def _steps(home: Path) -> str:
    with open_warehouse(Home(home)) as db:
        query = "select step, seconds from ops.run_steps qualify run_id = max(run_id) over ()"
        steps = db.execute(f"{query} order by started_at").fetchall()
    return ", ".join(f"{step} {seconds:.1f} s" for step, seconds in steps)


def _add_whale(home: Home) -> None:
    with open_warehouse(home) as db, new_load(db, "interactions", "simulated") as load:
        rows = (
            f"select 'whale' as player_id, game_id, 1 as hours from raw.games limit {WHALE_GAMES}"
        )
        load.add_interactions(db.sql(rows), "event")


def _add_nights(home: Home, nights: int) -> int:
    """Simulated: each night, some of what players have is played for longer."""
    with open_warehouse(home) as db:
        db.execute("create temp table played as from raw.interactions where hours > 0")
        for night in range(nights):
            day = TODAY - timedelta(nights - night)
            with new_load(db, "interactions", "simulated") as load:
                db.execute(
                    "insert into raw.interactions"
                    " select * replace ($load as load_id, $day as day, hours + $load / 99 as hours)"
                    " from played where day < $day and hash(rowid, $load) % 1000 < $share * 1000",
                    {"load": load.load_id, "day": day, "share": PLAYED_A_NIGHT},
                )
        return int(db.execute("select count(*) from raw.interactions").fetchall()[0][0])
