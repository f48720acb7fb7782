"""`backup` and `restore`: the warehouse, the settings and the current publication in one zip."""

import zipfile
from pathlib import Path

import duckdb

from gamerec.errors import UserError
from gamerec.flows.forget import erase
from gamerec.flows.progress import say
from gamerec.warehouse.database import hold_home, open_warehouse
from gamerec.warehouse.files import move_whole
from gamerec.warehouse.home import Home
from gamerec.warehouse.migrations import refuse_newer
from gamerec.warehouse.publications import (
    MANIFEST,
    MODEL_FILE,
    current_publication,
    make_current,
    read_publication,
)
from gamerec.warehouse.queries import OFFLINE
from gamerec.warehouse.republishing import ids_to_erase, republish
from gamerec.warehouse.settings import read_settings

PUBLICATION, ALLOWED_GAMES = "publication", "allowed_games"


def backup(home: Home, file: Path) -> None:
    if file.exists():
        raise UserError(f"{file} already exists: give the backup a new name.")
    with open_warehouse(home) as db:
        db.execute("checkpoint warehouse")
        members = {path.name: path for path in _home_files(home) if path.exists()}
        if (allowed := _allowed_games_file(home)) and allowed.is_file():
            members[ALLOWED_GAMES] = allowed
        # Parquet and the report are made again from the database.
        if current := current_publication(home):
            parts = (current.database, current.folder / MANIFEST, *current.folder.glob(MODEL_FILE))
            members |= {f"{PUBLICATION}/{path.name}": path for path in parts}
        draft = file.with_name(f".{file.name}.new")
        try:
            with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
                for name, path in members.items():
                    archive.write(path, name)
            move_whole(draft, file)
        finally:
            draft.unlink(missing_ok=True)


def restore(home: Home, file: Path, *, overwrite: bool = False) -> None:
    """It never opens the warehouse that it replaces, which may be why one restores."""
    if not zipfile.is_zipfile(file):
        raise UserError(f"{file} is missing or not a backup: give a file from `gamerec backup`.")
    if home.warehouse.exists() and not overwrite:
        raise UserError(f"{home.root} already has data: add --replace to lose it for the backup's.")
    with hold_home(home):
        saved = _unpack(file, Home(home.scratch / "backup"))
        if home.warehouse.exists() and saved.is_simulated != home.is_simulated:
            raise UserError("Simulated and real data never share a home: choose another --home.")
        _guard_postgres(home, saved)
        home.erasure_mark.touch()
        # DuckDB would replay the old file's log onto the new one.
        for log in home.root.glob(f"{home.warehouse.name}.wal*"):
            log.unlink()
        for old, new in zip(_home_files(saved), _home_files(home), strict=True):
            if old.exists():
                move_whole(old, new)
        _restore_allowed_games(home, saved.root / ALLOWED_GAMES)
        with open_warehouse(home) as db:
            if (saved.root / PUBLICATION).exists():
                publication = read_publication(saved.root / PUBLICATION)
                without = ids_to_erase(db, publication, [])
                make_current(home, republish(db, home, publication, without))
            erase(home, in_postgres=not home.postgres_pause.exists())


def _home_files(home: Home) -> tuple[Path, ...]:
    return home.simulated_mark, home.settings_file, home.warehouse


def _allowed_games_file(home: Home) -> Path | None:
    name = read_settings(home).shelves.allowed_games_file
    return (home.root / name).resolve() if name else None


def _restore_allowed_games(home: Home, saved: Path) -> None:
    """A restore writes nothing outside its home."""
    place = _allowed_games_file(home)
    if not place or not saved.exists():
        return
    if place.is_relative_to(home.root.resolve()):
        place.parent.mkdir(parents=True, exist_ok=True)
        move_whole(saved, place)
    elif not place.exists():
        copy = home.root / f"restored-{place.name}"
        move_whole(saved, copy)
        say(f"`shelves.allowed_games_file` is outside the home, and missing: its copy is {copy}.")


def _guard_postgres(home: Home, saved: Home) -> None:
    """A home that is restored to try a backup must never overwrite the live copy."""
    if not saved.settings_file.exists():
        return
    own, restored = (read_settings(each).postgres.schema_name for each in (home, saved))
    if restored and (restored != own or not home.warehouse.exists()):
        home.postgres_pause.touch()
        say(f"This home will not write to `{restored}` until you run `gamerec postgres`.")
    elif own and not restored:
        say(f"The backup's settings name no `postgres.schema`, so `{own}` is no longer updated.")


def _unpack(file: Path, saved: Home) -> Home:
    try:
        with zipfile.ZipFile(file) as archive:
            archive.extractall(saved.root)
    except zipfile.BadZipFile as error:
        raise UserError(f"{file} is damaged ({error}): restore another backup.") from None
    if not saved.warehouse.exists():
        raise UserError(f"{file} holds no warehouse: give a file from `gamerec backup`.")
    with duckdb.connect(config=OFFLINE) as db:
        refuse_newer(db, saved.warehouse)
    return saved
