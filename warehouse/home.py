"""Where everything lives inside a home."""

from dataclasses import dataclass
from pathlib import Path

PUBLICATION_FILE = "gamerec.duckdb"


@dataclass(frozen=True)
class Home:
    root: Path

    @property
    def settings_file(self) -> Path:
        return self.root / "gamerec.toml"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def lock(self) -> Path:
        return self.root / "warehouse.lock"

    @property
    def holder(self) -> Path:
        """Says who has the lock."""
        return self.root / "warehouse.holder"

    @property
    def last_runs(self) -> Path:
        """A copy of the latest runs, since `status` must never open the warehouse."""
        return self.root / "runs.json"

    @property
    def forgotten(self) -> Path:
        """Digests of forgotten players' ids: outside the warehouse, so they outlast a restore."""
        return self.root / "forgotten.csv"

    @property
    def erasure_mark(self) -> Path:
        """Exists while some file may still hold a forgotten player. It has their digests too."""
        return self.root / "ERASING"

    @property
    def postgres_pause(self) -> Path:
        """Exists while a restored home has yet to be told that the PostgreSQL copy is its own."""
        return self.root / "POSTGRES_PAUSED"

    @property
    def simulated_mark(self) -> Path:
        return self.root / "SIMULATED"

    @property
    def is_simulated(self) -> bool:
        return self.simulated_mark.exists()

    @property
    def scratch(self) -> Path:
        """Files of the command that holds the warehouse. The next holder empties it.

        So it has a name that no folder of the user's own would have.
        """
        return self.root / "warehouse.scratch"

    @property
    def cache(self) -> Path:
        """Work on the catalogue that later nights reuse. It may be deleted at any time."""
        return self.root / "cache"

    @property
    def published(self) -> Path:
        return self.root / "published"

    @property
    def current(self) -> Path:
        """The link to the latest publication's folder."""
        return self.published / "current"
