"""Commands that look after what is stored."""

from pathlib import Path
from typing import Annotated

import typer

from gamerec.flows.cli.home import home_of

app = typer.Typer()


@app.command()
def forget(
    context: typer.Context,
    player: Annotated[str, typer.Argument(help="Your own id for them, or any form of Steam id.")],
    even_if_unknown: Annotated[
        bool, typer.Option("--even-if-unknown", help="Keep out an id that is not stored yet.")
    ] = False,
) -> None:
    """Erase a player everywhere, for good. Exits 1 if no player has the id."""
    from gamerec.flows.forget import forget
    from gamerec.flows.progress import say

    if forget(home_of(context), player, even_if_unknown=even_if_unknown):
        say("The player is erased, and will be kept out of later imports and crawls.")
    else:
        say("Nothing is stored under that id, and it is kept out of later imports and crawls.")


@app.command()
def backup(
    context: typer.Context, file: Annotated[Path, typer.Argument(help="The zip file to write.")]
) -> None:
    """Save the warehouse, the settings and the current publication in one file."""
    from gamerec.flows.backup import backup
    from gamerec.flows.progress import say

    backup(home_of(context), file)
    say(f"Saved {file}.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file from `gamerec backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Lose the data that the home has now.")
    ] = False,
) -> None:
    """Put a backup back, without anyone who was forgotten since."""
    from gamerec.flows.backup import restore
    from gamerec.flows.progress import say

    home = home_of(context)
    restore(home, file, overwrite=replace)
    say(f"Restored {file} to {home.root}.")
