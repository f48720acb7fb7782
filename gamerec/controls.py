"""What a store decides about its shelves: the `[shelves]` section of the settings."""

from pydantic import Field

from gamerec.options import Options


class Controls(Options):
    size: int = Field(20, ge=1, le=200)
    niche: float = Field(0, ge=-1, le=1)
    max_per_series: int | None = Field(None, ge=1)
    include_adult: bool = False
    include_other_editions: bool = False
    # Games are named by id or by title.
    blocked_games: list[str] = Field(default_factory=list)
    blocked_tags: list[str] = Field(default_factory=list)
    allowed_games: list[str] | None = None
    allowed_games_file: str | None = None

    @property
    def series_places(self) -> int:
        """How many places of a shelf one series may take."""
        return self.max_per_series or max(5, self.size // 4)
