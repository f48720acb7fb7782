"""Every command that needs no service, as a whole process."""

import shutil
from collections.abc import Iterator

import pandas as pd

from benchmarks.data import files
from benchmarks.harness import Bench, Result
from benchmarks.homes import published_home, timed_gamerec
from gamerec.warehouse.home import Home
from gamerec.warehouse.publications import read_only, require_publication

STEAM_ID = 76561197960287930


def run(bench: Bench) -> Iterator[Result]:
    yield from _in_new_homes(bench)
    yield from _in_a_published_home(bench)


def _in_new_homes(bench: Bench) -> Iterator[Result]:
    home, demo = bench.folder / "commands-imports", bench.folder / "commands-demo"
    for folder in (home, demo):
        shutil.rmtree(folder, ignore_errors=True)
    given = sorted(files(bench).items())
    commands: dict[str, list[object]] = {f"import {kind}": [file] for kind, file in given}
    commands |= {"import review": [], "import list": [], "import undo": [len(given)]}
    commands |= {"players add": [STEAM_ID], "players list": [], "players remove": [STEAM_ID]}
    for name, args in commands.items():
        yield Result(f"`{name}`", timed_gamerec(home, *name.split(), *args))
    yield Result("`demo`", timed_gamerec(demo, "demo"))


def _in_a_published_home(bench: Bench) -> Iterator[Result]:
    shutil.rmtree(home := bench.folder / "commands", ignore_errors=True)
    shutil.copytree(published_home(bench).root, home, symlinks=True)
    with read_only(require_publication(Home(home))) as db:
        [(player,)] = db.execute("select arg_max(player_id, likes < 50) from players").fetchall()
        [(title,)] = db.execute("select arg_max(name, likes) from games").fetchall()
    shelf = f"select * from recommendations where player_id = '{player}'"
    quick = {
        "--help": ["--help"],
        "status": ["status"],
        "sql`, one player's `recommendations": ["sql", shelf],
        "recommend --player": ["recommend", "--player", player],
        "recommend --liked": ["recommend", "--liked", title],
    }
    if survey := files(bench).get("survey"):
        pd.read_parquet(survey).head(1).to_csv(answers := home / "answers.csv", index=False)
        quick["recommend --answers"] = ["recommend", "--answers", answers]
    for name, args in quick.items():
        yield Result(f"`{name}`", timed_gamerec(home, *args, repeats=3))

    backup = home / "backup.zip"
    slow = {
        "evaluate --model blend": ["evaluate", "--model", "blend"],
        "nightly`, with no `crawl": ["nightly"],
        "superset": ["superset", home / "bundle.zip"],
        "backup": ["backup", backup],
        "forget": ["forget", player],
        "rollback": ["rollback"],
        "restore": ["restore", backup, "--replace"],
    }
    for name, args in slow.items():
        yield Result(f"`{name}`", timed_gamerec(home, *args))
