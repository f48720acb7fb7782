"""The command line. Commands import what they need when they run, so `--help` starts at once."""

import atexit
import gc
import io
import os
import sys

import typer

from gamerec.errors import UserError
from gamerec.flows.cli import crawling, dashboards, demo, evaluate, imports, job, keeping, query
from gamerec.flows.cli.home import choose_home

app = typer.Typer(
    help="A nightly game recommender that lives in a SQL warehouse. Start with `gamerec demo`.",
    callback=choose_home,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(demo.app)
app.add_typer(crawling.app)
app.add_typer(imports.app, name="import")
app.add_typer(job.app)
app.add_typer(evaluate.app)
app.add_typer(query.app)
app.add_typer(dashboards.app)
app.add_typer(keeping.app)


def main() -> None:
    # SciPy and numba make many lasting objects, which Python would walk again as it exits.
    atexit.register(gc.freeze)
    # Whatever the locale, since results hold names in any script.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(app(_home_first(sys.argv[1:]), standalone_mode=False))
    except typer.TyperException as error:
        typer.echo(_misuse(error), err=True)
        sys.exit(2)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep Python from flushing to it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if (message := _explain(error)) is None:
            raise
        from gamerec.flows.progress import say

        say(message)
        sys.exit(1)


def _home_first(words: list[str]) -> list[str]:
    """`--home` may also stand after the command, where people tend to put it."""
    for place, word in enumerate(words):
        if word == "--":
            break
        if word.partition("=")[0] == "--home":
            end = place + (1 if "=" in word else 2)
            if end <= len(words):
                return [*words[place:end], *words[:place], *words[end:]]
    return words


def _misuse(error: typer.TyperException) -> str:
    """A mistake in the command line as one sentence. With no command, the message is the help."""
    message = error.format_message()
    if message.startswith("Usage:"):
        return message
    cause = " ".join(message.replace("Value error, ", "").split()).rstrip(".")
    if cause.endswith("?"):
        return cause
    context = getattr(error, "ctx", None)
    return f"{cause}: see `{context.command_path if context else 'gamerec'} --help`."


def _explain(error: Exception) -> str | None:
    """One sentence for what a user or an operator can fix; None for a fault of ours."""
    if isinstance(error, UserError):
        return str(error)
    import duckdb

    cause = str(error).partition("\n")[0].rstrip(".")
    if isinstance(error, MemoryError | duckdb.OutOfMemoryException):
        return f"Memory ran out ({cause}): free some, or raise `machine.memory_gb`."
    storage = duckdb.IOException | duckdb.TransactionException | duckdb.FatalException
    if isinstance(error, OSError | storage):
        return f"A file could not be read or written ({cause}): check free space and permissions."
    return None
