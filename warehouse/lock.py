"""One writer at a time. The system frees the lock of a process that dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from gamerec.errors import UserError
from gamerec.warehouse.home import Home


@contextmanager
def hold_lock(home: Home, wait_seconds: float) -> Iterator[None]:
    home.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home.lock)
    try:
        lock.acquire(timeout=wait_seconds)
    except Timeout:
        who = home.holder.read_text() if home.holder.exists() else "another process"
        raise UserError(f"The warehouse is held by {who}: try again when it has ended.") from None
    try:
        name_holder(home, "another command")
        yield
    finally:
        lock.release()


def name_holder(home: Home, name: str) -> None:
    """Never by its command line: that of `forget` holds a player's id."""
    since = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
    home.holder.write_text(f"{name} (process {os.getpid()}, since {since})")
