"""Reads the columns of a user's data frame, and says what is wrong with them."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from gamerec.data import Doubles, Ints, Mask
from gamerec.errors import UserError
from gamerec.sources.tables.headers import Spellings, best_named, header_key

EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Ids:
    """A column of ids. They are compared as text, and handed back as they were given."""

    codes: Ints  # for each row, its place in `given`
    given: "pd.Series[Any]"  # each id once, indexed by its text


class Frame:
    """A column may go by any of its `spellings`. One that is not there reads as blank."""

    def __init__(self, frame: pd.DataFrame, name: str, spellings: Spellings | None = None) -> None:
        if not isinstance(frame, pd.DataFrame):
            raise UserError(f"`{name}` is a {type(frame).__name__}: pass a pandas DataFrame.")
        if frame.columns.has_duplicates:
            twin = frame.columns[frame.columns.duplicated()][0]
            raise UserError(f"`{name}` has two columns called {twin!r}: drop or rename one.")
        self.frame, self.name, self.spellings = frame, name, spellings or {}

    def __len__(self) -> int:
        return len(self.frame)

    def __getitem__(self, column: str) -> "pd.Series[Any]":
        name = self.find(column)
        return pd.Series(np.nan, self.frame.index) if name is None else self.frame[name]

    def find(self, column: str) -> Hashable | None:
        if column in self.frame:
            return column
        names = list(self.frame)
        found = [names[at] for at in best_named(list(map(str, names)), column, self.spellings)]
        if len(found) > 1:
            raise UserError(
                f"In `{self.name}`, {found[0]!r} and {found[1]!r} could both be `{column}`:"
                " drop or rename one."
            )
        return found[0] if found else None

    def ids(self, *names: str, unique: bool = False) -> Ids:
        """From the first of the columns `names` that is there, by its own name if any is."""
        keys = {header_key(str(name)) for name in self.frame}
        ordered = sorted(names, key=lambda name: header_key(name) not in keys)
        column = next((name for name in ordered if self.find(name)), None)
        if column is None:
            raise UserError(
                f"`{self.name}` has no column `{names[0]}`: rename one of its columns"
                f" ({', '.join(map(str, self.frame.columns[:12]))}), or reset its index."
            )
        codes, values = pd.factorize(self[column])
        given = pd.Series(np.asarray(values))
        self.refuse(column, np.append(given == "", True)[codes], "drop the rows that have no id")
        # A blank, since dropped, is enough to have turned whole numbers into 620.0.
        if given.dtype.kind == "f" and (given % 1 == 0).all():
            self.refuse(column, (given.abs() > 2**53).to_numpy()[codes], "read long ids as text")
            given = given.astype(np.int64)
        merged, texts = pd.factorize(given.astype(str))
        places = merged.astype(np.int32)[codes]
        if unique:
            self.refuse(column, pd.Index(places).duplicated(), "give each id one row only")
        return Ids(places, given[~pd.Index(merged).duplicated()].set_axis(texts))

    def numbers(self, column: str, low: float, high: float, remedy: str) -> Doubles:
        """NaN where blank."""
        values = pd.to_numeric(self[column], errors="coerce").to_numpy(float, na_value=np.nan)
        is_valid = np.isfinite(values) & (values >= low) & (values <= high)
        is_valid &= self[column].dtype.kind not in "mM"  # a duration would count as nanoseconds
        self.refuse(column, self[column].notna().to_numpy() & ~is_valid, remedy)
        return np.asarray(values)

    def flags(self, column: str) -> Doubles:
        """1, 0, or NaN where blank."""
        remedy = "use True, False or a blank"
        values = self.numbers(column, 0, 1, remedy)
        self.refuse(column, (values > 0) & (values < 1), remedy)
        return values

    def texts(self, column: str) -> list[str]:
        return list(self[column].astype("string").fillna(""))

    def days(self, column: str, *, strict: bool = True) -> Doubles:
        """Days since EPOCH, NaN where blank. A store's "Coming soon" needs `strict` off."""
        given = self[column]
        if given.dtype.kind == "M":
            times = pd.DatetimeIndex(given).tz_localize(None).to_numpy()
        else:
            codes, values = pd.factorize(given, use_na_sentinel=False)
            # A blank turns the year 2015 into 2015.0, and a time zone must not move the day.
            texts = values.astype(str).str.replace(r"^(\d+)\.0$|T?\d\d:\d\d.*", r"\1", regex=True)
            form = "ISO8601" if strict else "mixed"
            parsed = pd.to_datetime(texts.str.strip(), format=form, errors="coerce", utc=True)
            times = parsed.tz_localize(None).to_numpy()[codes]
        if strict:
            is_bad = given.notna().to_numpy() & np.isnat(times)
            self.refuse(column, is_bad, "use datetimes, or text such as 2024-03-31")
        return np.where(np.isnat(times), np.nan, times.astype("datetime64[D]").astype(np.int64))

    def refuse(self, column: str, is_bad: Mask, remedy: str) -> None:
        if is_bad.any():
            row = int(is_bad.argmax())
            raise UserError(
                f"`{self.name}` has {str(self[column].iloc[row])[:60]!r} in the column"
                f" `{self.find(column)}`, at index {self.frame.index[row]}: {remedy}."
            )
