"""`forget`: erases a player from every file, and keeps them out for good.

The digests are stored first, and erasing works from them alone. So whatever stops it, the next
`forget` or `refresh` finishes the job.
"""

import shutil

from gamerec.errors import UserError
from gamerec.sources.steam_ids import PREFIX, steam_player_id, vanity_name
from gamerec.warehouse.database import open_warehouse, replace_warehouse, transaction
from gamerec.warehouse.erasure import copy_without, forgotten_ids, holds_any
from gamerec.warehouse.forgotten import has_forgotten_id, remember, write_digests
from gamerec.warehouse.home import Home
from gamerec.warehouse.postgres import copy_to_postgres
from gamerec.warehouse.publications import discard, kept_publications, make_current, new_draft
from gamerec.warehouse.queries import Connection
from gamerec.warehouse.republishing import ids_to_erase, publishes_any, republish
from gamerec.warehouse.runs import Run, copy_out_runs, note_problem


def forget(home: Home, player: str, *, even_if_unknown: bool = False) -> bool:
    """Returns whether anything of the player was stored."""
    steam_id = steam_player_id(player)
    if not steam_id and "steamcommunity.com" in player and vanity_name(player):
        raise UserError("Profile names are not stored: give the id that `players list` shows.")
    # A file may use the bare number as its own id.
    ids = [player, steam_id, steam_id.removeprefix(PREFIX)] if steam_id else [player]
    with open_warehouse(home) as db:
        # A mistyped id may one day be someone else's, and nothing lifts the bar.
        if not (even_if_unknown or _is_known(db, home, ids)):
            raise UserError(
                "No player has that id, so no one was erased: check it, or add --even-if-unknown"
                " to keep it out of later imports, crawls and restores."
            )
        with transaction(db):
            remember(db, ids)
            write_digests(db, home.erasure_mark)
        return erase(home)


def finish_erasing(run: Run) -> None:
    if run.home.erasure_mark.exists():
        try:
            erase(run.home)
        except UserError as error:
            note_problem(run, str(error))


def erase(home: Home, *, in_postgres: bool = True) -> bool:
    """Rewrites each file that holds a forgotten player. Returns whether any did."""
    with open_warehouse(home) as db:
        write_digests(db, home.forgotten)
        ids = forgotten_ids(db, "warehouse")
        has_found = bool(ids)
        shutil.rmtree(new_draft(home))
        for publication in kept_publications(home):
            if without := ids_to_erase(db, publication, ids):
                has_found = True
                name = republish(db, home, publication, without)
                if publication.folder.resolve() == home.current.resolve():
                    make_current(home, name)
                discard(publication)
        if ids:
            copy_without(db, "warehouse", home.scratch / "clean.duckdb", ids)
            replace_warehouse(db, home, home.scratch / "clean.duckdb")
        copy_out_runs(db, home)
        if in_postgres:
            copy_to_postgres(home)
        home.erasure_mark.unlink(missing_ok=True)
    return has_found


def _is_known(db: Connection, home: Home, ids: list[str]) -> bool:
    """After a restore, a kept publication may hold players whom the warehouse does not."""
    return (
        has_forgotten_id(db, ids)
        or holds_any(db, "warehouse", ids)
        or any(publishes_any(db, publication, ids) for publication in kept_publications(home))
    )
