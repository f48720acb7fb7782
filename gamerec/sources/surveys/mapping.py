"""The mapping file: the user's word on what a survey's export leaves open."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from gamerec.errors import UserError
from gamerec.options import Options, read_toml


class GivenScale(Options):
    answers: list[str | int] = Field(min_length=2, max_length=11)  # from lowest to highest
    columns: list[str] = Field(default_factory=list)  # none: wherever the answers fit

    @model_validator(mode="after")
    def _has_no_repeats(self) -> Self:
        if len({str(answer).casefold() for answer in self.answers}) < len(self.answers):
            raise ValueError("an answer stands twice")
        return self


class SurveyMapping(Options):
    favourites: list[str] = Field(default_factory=list)
    ignore: list[str] = Field(default_factory=list)
    no_answer: list[str | int] = Field(default_factory=list)
    scales: list[GivenScale] = Field(default_factory=list)
    rename: dict[str, str] = Field(default_factory=dict)

    @property
    def patterns(self) -> list[str]:
        scaled = [pattern for scale in self.scales for pattern in scale.columns]
        return [*self.favourites, *self.ignore, *self.rename, *scaled]


def read_mapping(path: Path) -> SurveyMapping:
    if not path.is_file():
        raise UserError(f"There is no mapping file {path}: check its name and folder.")
    return SurveyMapping.parse(read_toml(path))


def is_named(patterns: list[str], *names: str) -> bool:
    """Only `*` is special in a pattern, since questions hold brackets and question marks."""
    plain = [pattern.casefold().replace("[", "[[]").replace("?", "[?]") for pattern in patterns]
    return any(fnmatchcase(name.casefold(), pattern) for pattern in plain for name in names)
