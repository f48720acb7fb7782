"""The base of every group of settings, so that a bad one is always reported by name."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from gamerec.errors import UserError


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any], section: str = "") -> Self:
        """Validates `values`, which users wrote under `section`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(str(part) for part in (section, *first["loc"]) if part != "")
            if first["type"] == "extra_forbidden":
                raise UserError(f"There is no setting `{name}`: check its spelling.") from None
            cause = first["msg"].removeprefix("Value error, ").rstrip(".")
            raise UserError(f"The setting `{name}` is not valid: {cause}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid UTF-8 TOML: {error}.") from None
