"""Turn what a caller passes into finite float64 arrays, or say what is wrong and how to mend it."""

import datetime
import decimal
import math
import numbers
from typing import Any

import numpy as np

LARGEST = 1e290  # leaves room to add up a column
MAX_ORDER = 50
MAX_COLUMNS = 500


def column_names(table: Any) -> tuple[Any, ...] | None:
    """A DataFrame's column names; None for anything else."""
    return tuple(table.columns) if hasattr(table, "columns") else None


def as_numbers(values: Any, name: str) -> np.ndarray:
    """Finite float64 values, in the shape given."""
    if hasattr(values, "columns") and hasattr(values, "items"):
        if all(dtype.kind in "biuf" for dtype in values.dtypes):
            plain = values.to_numpy(float, na_value=np.nan)
            if (np.abs(plain) < 2**53).all():  # no column needs a message
                return plain
        columns = [
            as_numbers(part, f"Column {label!r} of {name}") for label, part in values.items()
        ]
        return np.array(columns).reshape(len(columns), len(values)).T
    try:
        given = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} have different lengths. Give every row the same number of values."
        ) from None
    if isinstance(values, np.ma.MaskedArray):
        _refuse_any(np.ma.getmaskarray(values), name, "masked (missing)", "Drop or fill those rows")
    if given.dtype.kind in "biuf":
        array = given.astype(float, copy=False)
    elif given.dtype.kind in "mM":
        raise _not_a_number(datetime.timedelta(), name)
    else:
        array = np.array([_as_float(value, name) for value in given.ravel().tolist()])
        array = array.reshape(given.shape)
    largest = np.abs(array).max(initial=0)
    if not largest <= LARGEST:
        _refuse_any(np.isnan(array), name, "missing (NaN)", "Drop or fill those rows")
        _refuse_any(np.isinf(array), name, "infinite (inf)", "Drop or correct those rows")
        _refuse_any(np.abs(array) > LARGEST, name, "too large (beyond 1e290)", "Rescale it")
    if largest >= 2**53 and given.dtype.kind in "iuO" and given.ndim:
        _check_large_integers(given, array, name)
    return array


def _as_float(value: Any, name: str) -> float:
    if isinstance(value, numbers.Real | decimal.Decimal | np.bool_):
        try:
            return float(value)
        except OverflowError:
            return 10 * LARGEST
    if value is None or type(value).__name__ == "NAType":  # pandas.NA, without importing pandas
        return math.nan
    raise _not_a_number(value, name)


def _not_a_number(value: Any, name: str) -> ValueError:
    if isinstance(value, str | bytes):
        found = f"text, such as {value[:30]!r}"
        cure = "Convert it with pd.to_numeric, or code categories as 0 and 1 with pd.get_dummies"
    elif isinstance(value, numbers.Complex):
        found, cure = "complex numbers", "Fit the real and imaginary parts separately"
    elif isinstance(value, datetime.date | datetime.timedelta) or hasattr(value, "to_timestamp"):
        found = "dates or durations"
        cure = "Choose a unit, as in days = (dates - dates.min()) / np.timedelta64(1, 'D')"
    else:
        found, cure = f"a {type(value).__name__}", "Pass a list, array or Series of numbers"
    return ValueError(f"{name} must hold real numbers, but holds {found}. {cure}.")


def _refuse_any(bad: np.ndarray, name: str, what: str, cure: str) -> None:
    if bad.any():
        first = np.argwhere(np.atleast_1d(bad))[0]
        place = f"row {first[0]}" + (f", column {first[1]}" if len(first) == 2 else "")
        count = "1 value that is" if bad.sum() == 1 else f"{bad.sum()} values that are"
        raise ValueError(f"{name} has {count} {what}, first at {place} (counting from 0). {cure}.")


def _check_large_integers(given: np.ndarray, array: np.ndarray, name: str) -> None:
    """Above 2⁵³ float64 skips whole numbers. That matters when the values are close together."""
    close = np.ptp(array, axis=0) < 1e-3 * np.abs(array).max(axis=0)
    if close.any() and (close & (given.astype(object) != array.astype(object))).any():
        raise ValueError(
            f"{name} holds integers so large (above 2**53) that float64 would round away their "
            "differences. Subtract an offset first, such as the smallest value."
        )


def as_vector(values: Any, name: str) -> np.ndarray:
    """Shape (N,), from shape (N,) or (N, 1)."""
    array = as_numbers(values, name)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        cure = " For several inputs, use fit_linear." if name == "x" and array.ndim == 2 else ""
        raise ValueError(
            f"{name} has shape {array.shape}. Pass one number for each point, in shape (N,).{cure}"
        )
    return array.ravel()


def as_matrix(values: Any, name: str) -> np.ndarray:
    """Shape (N, d). Shape (N,) counts as one column."""
    array = as_numbers(values, name)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} has shape {array.shape}. Pass a row for each point and a column for each "
            "input, in shape (N, d)."
        )
    return array[:, np.newaxis] if array.ndim == 1 else array


def check_paired(inputs: Any, targets: Any, x_name: str, t_name: str) -> None:
    """There must be one target for each input, and no doubt about which."""
    if len(inputs) != len(targets):
        raise ValueError(
            f"{x_name} and {t_name} have different lengths: {len(inputs)} and {len(targets)}. "
            "Give one row of inputs for each target, and drop the same rows from both."
        )
    if len(inputs) == 0:
        raise ValueError(f"{x_name} and {t_name} are empty. A fit needs at least one point.")
    if hasattr(inputs, "iloc") and hasattr(targets, "iloc"):
        a, b = inputs.index, targets.index
        if a.equals(b):
            return
        by_position = f"{t_name}.to_numpy() to pair them by position."
        if a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                f"{x_name} and {t_name} have the same index labels in a different order, so it is "
                f"unclear which rows belong together. Pass {t_name}.loc[{x_name}.index] to pair "
                f"them by label, or {by_position}"
            )
        raise ValueError(
            f"{x_name} and {t_name} have different index labels, so it is unclear which rows belong "
            f'together. Run {x_name}, {t_name} = {x_name}.align({t_name}, join="inner", axis=0) to '
            f"keep the labels that they share, or pass {by_position}"
        )


def as_order(M: Any) -> int:
    """A whole number from 0 to MAX_ORDER. 3.0 counts as 3; True does not count as 1."""
    M = M.item() if isinstance(M, np.ndarray | np.generic) and M.ndim == 0 else M
    number: Any = M if isinstance(M, numbers.Real) and not isinstance(M, bool) else math.nan
    if not (number >= 0 and number % 1 == 0):
        raise ValueError(
            f"M is the order of the polynomial and must be a non-negative whole number (an "
            f"integer: 0, 1, 2, ...), but it is {M!r}."
        )
    if number > MAX_ORDER:
        raise ValueError(f"M = {M} is too large. Choose an order of at most {MAX_ORDER}.")
    return int(number)


def as_penalty(lam: Any) -> float:
    """A finite number, zero or more."""
    lam = lam.item() if isinstance(lam, np.ndarray | np.generic) and lam.ndim == 0 else lam
    number: Any = lam if isinstance(lam, numbers.Real) and not isinstance(lam, bool) else math.nan
    if not 0 <= number < 1e308:
        cure = " If that is ln λ, pass np.exp of it." if number < 0 else ""
        raise ValueError(f"lam must be one finite, non-negative number, but it is {lam!r}.{cure}")
    return float(number)
