"""The usable rows and columns of a table, as a training set and a test set."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from course_utils.maths.reporting import latest_rows, neighbour_correlation
from course_utils.maths.scaling import spread
from course_utils.study.cleaning import ByColumn, refuse_codes, take_logs, usable_values
from course_utils.study.columns import Column

if TYPE_CHECKING:
    import pandas as pd

FEWEST_ROWS = 10
FEWEST_GROUPS = 5
MOST_TERMS = 200
MOST_NUMBERS = 30_000_000


@dataclass(frozen=True)
class Rows:
    """Rows sorted by `order`: their time, or else their or their group's place in a shuffle."""

    X: np.ndarray  # a column for each term
    t: np.ndarray
    order: np.ndarray
    place: np.ndarray  # in the table, from 0
    group: np.ndarray

    def __len__(self) -> int:
        return len(self.t)

    def __getitem__(self, rows: np.ndarray) -> Rows:
        return Rows(*(values[rows] for values in vars(self).values()))

    def blocks(self, count: int) -> np.ndarray:
        """A number for each row, making up to `count` runs. Rows of equal order stay together."""
        _, rank = np.unique(self.order, return_inverse=True)
        return np.unique(rank * count // (rank[-1] + 1), return_inverse=True)[1]


@dataclass(frozen=True)
class Study:
    table: pd.DataFrame = field(compare=False)
    columns: dict[str, Column]
    inputs: list[str]
    target: str
    time: str | None
    group: str | None
    rows: Rows
    train: Rows
    test: Rows
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.summary())

    def summary(self) -> list[str]:
        inputs = ", ".join(self.title(name) for name in self.inputs)
        how = "drawn at random"
        if self.time:
            how = f"latest by {self.time!r}"
        elif self.group:
            how = f"whole groups of {self.group!r}, drawn at random"
        return [
            f"{self.name}: predicting {self.title(self.target)} from {inputs}.",
            *self.notes,
            f"{len(self.train):,} training rows, and {len(self.test):,} test rows ({how}).",
        ]

    @property
    def name(self) -> str:
        return str(self.table.attrs.get("name", "Your table"))

    def title(self, name: str) -> str:
        return f"log({name!r})" if self.columns[name].log else repr(name)

    @property
    def terms(self) -> list[str]:
        """The label of each column of X."""
        return [term for name in self.inputs for term in self.columns[name].terms]

    @property
    def sources(self) -> list[Column]:
        """The table's column behind each column of X."""
        return [self.columns[name] for name in self.inputs for _ in self.columns[name].terms]

    @property
    def slack(self) -> float:
        """The standard error of an RMS error on the training rows, as a fraction of it.

        It is measured on a linear fit's residuals. For Gaussian noise it comes to 1/√(2N).
        """
        X, t = self.train.X - self.train.X.mean(axis=0), self.train.t - self.train.t.mean()
        X = X / spread(X)
        squares = (t - X @ np.linalg.lstsq(X, t)[0]) ** 2
        totals = np.bincount(self.train.group, squares - squares.mean())  # a group counts once
        measured = np.linalg.norm(totals) / squares.sum() / 2 if squares.any() else 0
        return max(measured, (2 * len(t)) ** -0.5)

    def folds(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Pairs of masks on the training rows: those to fit, and those to validate on.

        Five folds, or with a time, five backtests that look as far ahead as the test set does.
        """
        train = self.train
        if not self.time:
            fold = train.blocks(5)
            return [(fold != k, fold == k) for k in range(fold.max() + 1)]
        N, pairs = len(train), []
        horizon = min(len(self.test), N // 2)
        for n in np.linspace(0.3 * N, N - horizon, 5).round().astype(int):
            fitted = train.order < train.order[n]
            pairs.append((fitted, ~fitted & (train.order <= train.order[n + horizon - 1])))
        pairs = [(fitted, held) for fitted, held in pairs if fitted.any()]
        last = train.order == train.order[-1]
        return pairs or [(~last, last)]

    def units(self, rows: Rows, residuals: np.ndarray) -> np.ndarray:
        """A number for each row. Rows with different numbers are taken to have unrelated noise.

        With a time these are 3 to 20 periods: the longer the residuals' memory, the fewer.
        """
        if not self.time or self.group:
            return np.unique(rows.group, return_inverse=True)[1]
        moment = rows.blocks(len(rows))
        series = np.bincount(moment, residuals) / np.bincount(moment)
        N = len(series)
        rho = neighbour_correlation(series, np.arange(N)) if np.ptp(series) else 0
        rho = np.clip(rho + (2 + 4 * rho) / N, 0, 1)  # fitting takes some of the memory away
        return rows.blocks(int(np.clip(N * (1 - rho) / (1 + rho) / 5, 3, 20)))


def split(
    table: pd.DataFrame,
    inputs: str | Sequence[str],
    target: str,
    time: str | None = None,
    group: str | None = None,
    log: str | Sequence[str] = (),
    missing: ByColumn | None = None,
    real: ByColumn | None = None,
) -> Study:
    """Set a quarter aside for the test: the latest rows by `time`, whole groups, or any rows.

    An input of text, or of True and False, is a category. `log` names the inputs or the target to
    take the log of. `missing={"age": [-1]}` lists codes for a missing value, and `real` lists
    values that only look like codes.
    """
    import pandas as pd

    if not all(isinstance(name, str) for name in table.columns):
        table = table.rename(columns=str)
    inputs, log, target = as_names(inputs), as_names(log), str(target)
    time, group = (None if name in (None, "") else str(name) for name in (time, group))
    missing, real = missing or {}, real or {}
    check_roles(inputs, target, time, group, log)
    names = list(dict.fromkeys([target, *inputs, *filter(None, [time, group])]))
    text = [name for name in names if name not in (target, time)]
    columns, values, keep, account = usable_values(table, names, text, missing, real)
    measured = [n for n in names if n != group and not columns[n].levels and not columns[n].unit]
    refuse_codes({name: values[name] for name in measured}, missing, real)
    take_logs(columns, values, log)
    check_size([columns[name] for name in inputs], keep.sum(), account)

    X = np.hstack([columns[name].encode(values[name]) for name in inputs])
    t, place = columns[target].encode(values[target])[:, 0], np.flatnonzero(keep)
    member = np.unique(values[group], return_inverse=True)[1] if group else place
    if group and member.max() + 1 < FEWEST_GROUPS:
        raise ValueError(
            f"{group!r} has only {member.max() + 1} different values, and a split by group needs "
            f"{FEWEST_GROUPS}. Make it an input, and not the group."
        )
    # Shuffling the whole table keeps the test rows much the same whichever columns are chosen.
    shuffled = np.random.default_rng(0).permutation(member.max() + 1 if group else len(table))
    order = values[time] if time else shuffled[member]
    rows = Rows(X, t, order, place, member)[np.argsort(order, kind="stable")]
    counted = rows.order if time else pd.unique(rows.order)  # far quicker than NumPy's
    held = rows.order >= counted[latest_rows(counted, math.ceil(len(counted) / 4))].min()
    if len(pd.unique(rows.order[~held])) < 3 or np.sum(~held) < X.shape[1] + 3:
        raise ValueError(
            f"{time or group!r} has too few different values to leave enough rows for training. "
            "Choose another column for it, or none."
        )
    if np.ptp(rows.t[~held]) == 0:
        raise ValueError(f"{target!r} is the same in every training row: there is nothing to fit.")
    if not np.ptp(rows.X[~held], axis=0).any():
        raise ValueError(f"Every input ({str(inputs)[1:-1]}) is constant on the training rows.")
    notes = [*notes_on(table, names), account]
    if columns[target].unit:
        notes.append(f"{target!r} is counted in years, so that 2025.5 is the middle of 2025.")
    return Study(table, columns, inputs, target, time, group, rows, rows[~held], rows[held], notes)


def notes_on(table: pd.DataFrame, chosen: list[str]) -> list[str]:
    """The reader's notes, without those that concern only other columns."""
    kept = []
    for note in table.attrs.get("notes", []):
        named = {name for name in table.columns if f" {name!r}" in note}
        if not named or named & set(chosen):
            kept.append(note)
    return kept


def as_names(names: Any) -> list[str]:
    """One name or several, as a list of different texts."""
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return list(dict.fromkeys(map(str, names if several else [names])))


def check_roles(
    inputs: list[str], target: str, time: str | None, group: str | None, log: list[str]
) -> None:
    if not inputs:
        raise ValueError("Choose at least one input.")
    for clash, name, roles in [
        (target in inputs, target, "an input and the target"),
        (target == time, target, "the time and the target"),
        (target == group, target, "the group and the target"),
        (group in inputs, group, "an input and the group, and a test group is never in training"),
        (group and group == time, group, "the time and the group"),
    ]:
        if clash:
            raise ValueError(f"{name!r} is both {roles}. Choose another column for one, or none.")
    if unused := [name for name in log if name not in [*inputs, target]]:
        raise ValueError(f"log names {unused[0]!r}, which is neither an input nor the target.")


def check_size(inputs: list[Column], N: int, account: str) -> None:
    terms, widest = sum(len(c.terms) for c in inputs), max(inputs, key=lambda c: len(c.levels))
    advice = "Choose fewer inputs."
    if len(widest.levels) > max(2, terms / 2):
        advice = (
            f"{widest.name!r} is text with {len(widest.levels):,} different values, such as "
            f"{widest.levels[0][:40]!r}, and each needs a coefficient. Leave it out of the inputs."
        )
    if terms > MOST_TERMS or N * terms > MOST_NUMBERS:
        raise ValueError(
            f"That makes {terms:,} slopes on {N:,} rows. A study takes up to {MOST_TERMS} slopes, "
            f"and {MOST_NUMBERS:,} for slopes times rows. {advice}"
        )
    if (needed := max(FEWEST_ROWS, 2 * terms + 4)) > N:
        raise ValueError(
            f"{account} Fitting, choosing and testing {terms} slope(s) takes at least {needed} "
            f"rows. {advice if N >= FEWEST_ROWS else 'Add rows.'}"
        )
