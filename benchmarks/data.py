"""The data of each size, made once and kept in the run's folder."""

import os
from datetime import date
from pathlib import Path

import joblib
import pandas as pd

from benchmarks.harness import Bench
from gamerec.data import Dataset
from gamerec.frames import Data
from gamerec.simulation import LARGE, PAPER, USUAL, Size, simulate

TODAY = date(2026, 1, 1)  # of the simulation, so that a seed always gives the same data
SIZES = {
    "tiny": Size(),  # for warming up
    "small": Size(players=10_000, games=5000, likes=400_000, tags=400, respondents=0.1),
    "paper": PAPER,
    "usual": USUAL,
    "large": LARGE,
}


def files(bench: Bench, size: str | None = None) -> dict[str, Path]:
    """Parquet files of `games`, `interactions` and, unless the data is real, `survey`."""
    size = size or bench.size
    folder = bench.folder / f"{size}-files"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        if size == "steam":
            _write_steam(draft)
        else:
            simulate(SIZES[size], bench.seed, TODAY).write(draft)
        draft.rename(folder)
    return {path.stem: path for path in folder.glob("*.parquet")}


def frames(given: dict[str, Path]) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame | None]:
    """The files as `Data` takes them."""
    found = {name: pd.read_parquet(file) for name, file in given.items()}
    return found["interactions"], found["games"], found.get("survey")


def dataset_file(bench: Bench, size: str | None = None) -> Path:
    """A `Dataset` for `load`. `size` stands in for the run's own, as "tiny" does for a warm-up."""
    path = bench.folder / f"{size or bench.size}.dataset"
    if not path.exists():
        data = Data(*frames(files(bench, size)), today=TODAY)
        joblib.dump(data.latest.dataset, path.with_suffix(".draft"))
        path.with_suffix(".draft").rename(path)
    return path


def load(path: Path) -> Dataset:
    dataset: Dataset = joblib.load(path)
    return dataset


def _write_steam(folder: Path) -> None:
    if "GAMEREC_TEST_DATA" not in os.environ:
        raise SystemExit("The real Steam data is not shipped: set GAMEREC_TEST_DATA to its folder.")
    source = Path(os.environ["GAMEREC_TEST_DATA"]) / "data"
    columns = ["player_id", "title", "action", "hours"]
    rows = pd.read_csv(source / "steam-200k.csv.gz", names=columns, usecols=range(4))
    rows["hours"] *= rows["action"] == "play"
    rows = rows.merge(pd.read_csv(source / "steam-200k-appids.csv").dropna(subset="appid"))
    rows = rows.astype({"player_id": str, "appid": int})
    folder.mkdir(exist_ok=True)
    totals = rows.groupby(["player_id", "appid"])["hours"].sum().reset_index()
    totals.to_parquet(folder / "interactions.parquet")
    pd.read_parquet(source / "steam-games.parquet").to_parquet(folder / "games.parquet")
