"""A hand-in is plain data: (the project's name, the table's owner, predictions, answer)."""

from typing import Any

import numpy as np

from course_utils.lessons.l21_projects.briefs import Brief
from course_utils.lessons.l21_projects.simulation import simulate

HEADINGS = [("prediction", "low", "high"), ("mean", "obs_ci_lower", "obs_ci_upper")]
LARGEST = 1e100


class BadHandIn(ValueError):
    """Jupyter shows the message without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def numbers(values: Any, what: str) -> np.ndarray:
    try:
        return np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise BadHandIn(f"{what} must hold numbers only, in rows of equal length.") from None


def in_order(column: Any, labels: range) -> Any:
    """A Series is matched to the new rows by its index, unless that only counts 0, 1, 2, ..."""
    if not hasattr(column, "loc") or len(column) != len(labels):
        return column
    for index in (labels, range(len(labels))):
        if set(column.index) == set(index):
            return column.loc[index]
    raise BadHandIn(
        f"The predictions' index must be that of the new rows, {labels[0]} to {labels[-1]}, "
        "with each label once."
    )


def as_predictions(given: Any, labels: range) -> np.ndarray:
    """A table with named columns, three columns in a tuple, or an array. Returns shape (n, 3)."""
    if hasattr(given, "columns") or isinstance(given, dict):
        names = next((names for names in HEADINGS if set(names) <= set(given)), None)
        if names is None:
            raise BadHandIn(
                "The predictions need the columns `prediction`, `low` and `high`. "
                f"Yours has {list(given)[:8]}."
            )
        given = [given[name] for name in names]
    if isinstance(given, list | tuple) and len(given) == 3:
        given = [in_order(column, labels) for column in given]
    rows = numbers(given, "The predictions")
    rows = rows.T if rows.ndim == 2 and len(rows) == 3 else rows
    if rows.shape != (len(labels), 3):
        raise BadHandIn(
            f"Give a prediction, a low and a high for each of the {len(labels)} new rows: "
            f"shape ({len(labels)}, 3). Yours has shape {rows.shape}."
        )
    for bad, fault in faults(rows):
        if bad.any():
            raise BadHandIn(
                f"In {bad.sum()} of the {len(rows)} predictions, {fault}. "
                f"The first is row {labels[bad.argmax()]}."
            )
    return rows


def as_estimate(given: Any) -> np.ndarray:
    answer = numbers(given, "The answer").squeeze()
    if answer.shape != (3,):
        raise BadHandIn("The answer must be three numbers: `(estimate, low, high)`.")
    for bad, fault in faults(answer[np.newaxis]):
        if bad.any():
            raise BadHandIn(f"In the answer, {fault}. Give `(estimate, low, high)`.")
    return answer


def faults(rows: np.ndarray) -> list[tuple[np.ndarray, str]]:
    middle, low, high = rows.T
    return [
        (np.isnan(rows).any(axis=1), "a number is missing (NaN)"),
        ((np.abs(rows) > LARGEST).any(axis=1), "a number is infinite or enormous"),
        (low > high, "low is above high"),
        ((middle < low) | (middle > high), "the first number is not between low and high"),
    ]


def checked(
    labels: range, predictions: Any, answer: Any
) -> tuple[np.ndarray | None, np.ndarray | None]:
    """Either part may be left out."""
    return (
        None if predictions is None else as_predictions(predictions, labels),
        None if answer is None else as_estimate(answer),
    )


def unpacked(brief: Brief, value: Any) -> tuple[str, np.ndarray | None, np.ndarray | None]:
    match value:
        case [str(name), str(owner), predictions, answer] if name == brief.name:
            return owner, *checked(simulate(brief, owner).new_labels, predictions, answer)
        case [str(name), str(), _, _]:
            raise BadHandIn(f"This is a hand-in for `{name}`, and not for `{brief.name}`.")
    raise BadHandIn(
        f"Set `{brief.name}` to what the project's `hand_in(predictions, answer)` returns. "
        "It records whose table you analysed."
    )
