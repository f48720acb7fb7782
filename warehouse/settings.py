"""The settings in a home's `gamerec.toml`. Every one has a default."""

from typing import Any

from pydantic import Field

from gamerec.controls import Controls
from gamerec.errors import UserError
from gamerec.evaluation.options import EvaluationOptions
from gamerec.models.registry import MODEL_NAMES, model_class
from gamerec.options import Options, read_toml
from gamerec.warehouse.home import Home


class RefreshSettings(Options):
    model: str = "blend"
    retune_after_days: int = Field(30, ge=1)


class PublishSettings(Options):
    keep: int = Field(3, ge=1)
    panel_players: int = Field(2000, ge=0, le=100_000)
    stale_after_hours: float = Field(36, gt=0)
    sample_players: list[str] = Field(default_factory=list, max_length=1000)


class EvaluateSettings(EvaluationOptions):
    backtest_every_days: int = Field(7, ge=0)  # 0 turns the nightly job's backtest off
    backtest_players: int = Field(5000, ge=1)
    backtest_models: list[str] | None = None


class PostgresSettings(Options):
    # Naming a schema turns the copy on, so a demo or a trial home never overwrites the real one.
    schema_name: str | None = Field(None, alias="schema", pattern="^[a-z][a-z0-9_]{0,49}$")


class MachineSettings(Options):
    threads: int | None = Field(None, ge=1)
    memory_gb: float | None = Field(None, ge=1)
    lock_wait_seconds: float = Field(10, ge=0)
    world_readable: bool = False
    dask_scheduler: str | None = None

    @property
    def umask(self) -> int:
        return 0o022 if self.world_readable else 0o027


class CrawlSettings(Options):
    daily_calls: int = Field(100_000, ge=0, le=1_000_000_000)
    calls_per_second: float = Field(10, ge=0.01, le=100_000)
    connections: int = Field(8, ge=1, le=64)
    timeout_seconds: float = Field(40, gt=0, le=3600)
    retries: int = Field(5, ge=0, le=20)
    backoff_seconds: float = Field(1, ge=0, le=300)
    country: str = Field("US", pattern="^[A-Z]{2}$")
    catalogue_days: int = Field(14, ge=1, le=3650)
    wishlists: bool = True
    igdb_min_ratings: int = Field(1, ge=0)


class ScheduleSettings(Options):
    cron: str = "0 3 * * *"
    timezone: str = "UTC"
    port: int = Field(4200, ge=0, le=65_535)


class Settings(Options):
    crawl: CrawlSettings = CrawlSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    refresh: RefreshSettings = RefreshSettings()
    shelves: Controls = Controls()
    publish: PublishSettings = PublishSettings()
    evaluate: EvaluateSettings = EvaluateSettings()
    postgres: PostgresSettings = PostgresSettings()
    machine: MachineSettings = MachineSettings()
    models: dict[str, dict[str, Any]] = Field(default_factory=dict)


def read_settings(home: Home) -> Settings:
    if not home.settings_file.exists():
        return Settings()
    settings = Settings.parse(read_toml(home.settings_file))
    _check_models(settings)
    return settings


def _check_models(settings: Settings) -> None:
    """Apart from the rest, since only a model that is named should be imported."""
    named = {f"models.{name}": name for name in settings.models}
    for setting, name in (named | {"refresh.model": settings.refresh.model}).items():
        if name not in MODEL_NAMES:
            raise UserError(
                f"The setting `{setting}` names no model: use {', '.join(MODEL_NAMES)}."
            )
    for setting, name in named.items():
        model_class(name).Config.parse(settings.models[name], setting)
