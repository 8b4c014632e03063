"""How a column of a table becomes numbers: as it is, as its log, or as indicators of its levels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from course_utils.tables.arrays import as_floats

if TYPE_CHECKING:
    import pandas as pd

SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Column:
    """A category has `levels`, and the first is its reference. Dates have a `unit` and a `start`."""

    name: str
    levels: Sequence[str] = ()
    log: bool = False
    unit: str = ""
    start: float = 0.0

    @property
    def terms(self) -> list[str]:
        """The label of each column of numbers that it becomes."""
        if self.levels:
            return [f"{self.name}[{level}]" for level in self.levels[1:]]
        return [f"log({self.name})" if self.log else str(self.name)]

    @property
    def wanted(self) -> str:
        """What a cell has to hold."""
        if self.levels:
            return f"a value that the data have, such as {self.levels[0]!r}"
        if self.unit:
            return "a date, written as 2025-07-31"
        return "a positive number" if self.log else "a number"

    def read(self, cells: pd.Series) -> np.ndarray:
        """One number for each cell, or NaN: a level's place, a decimal year, or the value."""
        if self.levels:
            places = {level: place for place, level in enumerate(self.levels)}
            return as_words(cells).map(places).to_numpy(dtype=float, na_value=np.nan)
        if self.unit and cells.dtype.kind not in "Miuf":
            import pandas as pd

            cells = pd.to_datetime(cells, format="ISO8601", errors="coerce")
        return as_floats(cells)[0]

    def encode(self, values: np.ndarray) -> np.ndarray:
        """From what `read` gives to shape (N, number of terms)."""
        column = values[:, np.newaxis]
        if self.levels:
            return np.where(np.isnan(column), np.nan, column == np.arange(1, len(self.levels)))
        return np.log(np.where(column > 0, column, np.nan)) if self.log else column

    def decode(self, values: np.ndarray) -> np.ndarray:
        return np.exp(values) if self.log else values

    def in_units(self, values: np.ndarray) -> np.ndarray:
        """Dates are fitted as decimal years. Over a short span, people count days or minutes."""
        if self.unit not in SECONDS:
            return values
        return (seconds(values) - seconds(self.start)) / SECONDS[self.unit]

    def say(self, value: float) -> str:
        """An encoded value, as the table has it."""
        if self.unit:
            moment = np.datetime64(int(np.round(seconds(value))), "s")
            return str(moment).replace("T", " ").removesuffix(" 00:00:00")
        return f"{self.decode(np.array(value)):z.6g}"


def seconds(years: np.ndarray | float) -> np.ndarray:
    """Decimal years as seconds since 1970."""
    whole = np.floor(years)
    start, end = (
        np.asarray(year - 1970, dtype=int).astype("M8[Y]").astype("M8[s]").astype(float)
        for year in (whole, whole + 1)
    )
    return start + (years - whole) * (end - start)


def time_unit(years: np.ndarray) -> str:
    """The longest unit of which the dates span several."""
    if np.ptp(years) >= 2:
        return "year"
    span = np.ptp(seconds(years))
    return next((unit for unit, length in SECONDS.items() if span >= 5 * length), "second")


def as_words(cells: pd.Series) -> pd.Series:
    """A level that is a number has one spelling, whether pandas holds it as 1 or as 1.0."""
    places, words = cells.astype("string").factorize(use_na_sentinel=False)  # each is tidied once
    words = words.str.strip()
    if cells.to_numpy().dtype.kind == "f":
        words = words.str.removesuffix(".0")
    return words[places].to_series(index=cells.index)


def is_category(cells: pd.Series) -> bool:
    """Whether it holds True and False, pandas categories, or more text than numbers."""
    import pandas as pd

    if pd.api.types.infer_dtype(cells) in ("boolean", "categorical"):
        return True
    if cells.dtype.kind in "iufM":
        return False
    sample = cells.dropna().head(10_000)
    return bool(pd.to_numeric(sample, errors="coerce").isna().mean() > 0.5)


def read_columns(columns: Sequence[Column], rows: pd.DataFrame) -> np.ndarray:
    """The inputs of any rows, matched by name. Shape (N, number of terms), with NaN for a gap."""
    rows = rows.rename(columns=str)
    for column in columns:
        if (count := list(rows.columns).count(column.name)) != 1:
            raise ValueError(
                f"These rows have {count or 'no'} columns named {column.name!r}. "
                f"They need one for each input: {[each.name for each in columns]}."
            )
    return np.hstack([column.encode(column.read(rows[column.name])) for column in columns])
