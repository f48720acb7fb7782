"""Runs the benchmark topics and prints one Markdown table. A topic is a module with `run`."""

import argparse
import os
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import benchmarks
from benchmarks.harness import Bench, Measure, Result

HEADER = ("Work", "gamerec", "Peer", "Peer's figures", "Speed-up", "Target", "Note")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(_topics())}; default all")
    parser.add_argument("--size", choices=["small", "steam", "usual", "large"], default="usual")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, help="keep generated data here, to use it again")
    options = parser.parse_args()
    os.environ["DO_NOT_TRACK"] = "1"
    # Or each process, ours and the peers', would compile its libraries from source.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(_line(HEADER), _line(("---",) * len(HEADER)), sep="\n")
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.folder or Path(temporary)) / f"{options.size}-{options.seed}"
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.size, options.seed, folder.resolve())
        for topic in options.topics or _topics():
            for result in import_module(f"benchmarks.{topic}").run(bench):
                print(_line(_cells(result)), flush=True)


def _topics() -> list[str]:
    """Found in the text, since importing a topic would import its peers."""
    folder = Path(benchmarks.__file__).parent
    names = (module.name for module in pkgutil.iter_modules([str(folder)]) if not module.ispkg)
    return [name for name in names if "\ndef run(" in (folder / f"{name}.py").read_text()]


def _cells(result: Result) -> tuple[str, ...]:
    theirs = result.theirs
    ratio = f"{theirs.seconds / result.ours.seconds:.2f}×" if theirs else ""
    figures = _figures(result.ours), _figures(theirs) if theirs else ""
    return result.work, figures[0], result.peer, figures[1], ratio, result.target, result.note


def _figures(measure: Measure) -> str:
    seconds = measure.seconds
    parts = [f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds:.2f} s"]
    if measure.peak_mb:
        parts.append(f"{measure.peak_mb:,.0f} MiB")
    if measure.compile_seconds >= 0.05:
        parts.append(f"warm-up {measure.compile_seconds:.1f} s")
    if (quality := measure.quality) is not None:
        parts.append(f"quality {quality:.5g}" if isinstance(quality, float) else str(quality))
    return ", ".join(parts)


def _line(cells: tuple[str, ...]) -> str:
    return "| " + " | ".join(cells) + " |"


if __name__ == "__main__":
    main()
