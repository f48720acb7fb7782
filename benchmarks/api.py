"""Each call of the Python API, on frames that are already in memory."""

import pickle
from collections.abc import Callable, Iterator
from pathlib import Path

import gamerec
from benchmarks.data import TODAY, files, frames
from benchmarks.harness import Bench, Result, measure

Files = dict[str, Path]

# Each is handed the default model, which holds its data.
QUICK_CALLS: dict[str, Callable[[gamerec.Fitted], object]] = {
    "recommend(player)": lambda model: model.recommend(model.data.latest.player_ids.iloc[0]),
    "recommend_for(titles)": lambda model: model.recommend_for(list(model.data.game_names[:3])),
}
CALLS = QUICK_CALLS | {
    "recommend()": lambda model: model.recommend(),
    "similar_games(data)": lambda model: gamerec.similar_games(model.data),
    "similar_games(data, method='tags')": (
        lambda model: gamerec.similar_games(model.data, method="tags")
    ),
    "similar_games(data, method='descriptions')": (
        lambda model: gamerec.similar_games(model.data, method="descriptions")
    ),
    "fit(data, **model.settings)": lambda model: gamerec.fit(model.data, **model.settings),
    "fit(data, 'als')": lambda model: gamerec.fit(model.data, "als"),
    "evaluate(data, ['blend'])": lambda model: gamerec.evaluate(model.data, ["blend"]),
}


def run(bench: Bench) -> Iterator[Result]:
    given, tiny = files(bench), files(bench, "tiny")
    model, tiny_model = bench.folder / "fitted.pickle", bench.folder / "tiny-fitted.pickle"
    yield Result("`Data(...)`", measure(_read, given, warm_up=(tiny,)))
    measure(_fit, tiny, tiny_model)  # for the other calls to warm up on
    yield Result("`fit(data)`", measure(_fit, given, model, warm_up=(tiny, tiny_model)))
    for name in CALLS:
        repeats = 3 if name in QUICK_CALLS else 1
        measured = measure(_call, model, name, warm_up=(tiny_model, name), repeats=repeats)
        yield Result(f"`{name}`", measured)


def _read(given: Files) -> Callable[[], None]:
    tables = frames(given)

    def work() -> None:
        gamerec.Data(*tables, today=TODAY)

    return work


def _fit(given: Files, file: Path) -> Callable[[], Callable[[], None]]:
    data = gamerec.Data(*frames(given), today=TODAY)

    def work() -> Callable[[], None]:
        model = gamerec.fit(data)

        def keep() -> None:
            file.write_bytes(pickle.dumps(model))

        return keep

    return work


def _call(file: Path, name: str) -> Callable[[], None]:
    model = pickle.loads(file.read_bytes())

    def work() -> None:
        CALLS[name](model)

    return work
