"""Whether a table's columns are collinear, and which of them."""

from contextlib import suppress
from typing import Any

import numpy as np

from course_utils.maths import accurate
from course_utils.maths.linear import with_ones
from course_utils.maths.refinement import Problem


def _triangular_factor(problem: Problem) -> np.ndarray:
    """R from B = QR."""
    B = with_ones((problem.X - problem.centre) / problem.scale)
    return np.asarray(np.linalg.qr(B, mode="r"))


def _weakest_combination(R: np.ndarray) -> tuple[float, np.ndarray]:
    """With columns of length 1: the length of their shortest combination, and its weights."""
    lengths = np.linalg.norm(R, axis=0)
    _, singular, directions = np.linalg.svd(R / np.where(lengths > 0, lengths, 1))
    return singular[-1], directions[-1]


def dependent(problem: Problem) -> bool:
    """Are the columns collinear, or kept apart only by rounding, as in kelvin = celsius + 273.15?"""
    sums = problem.rough_sums[:, :-1]
    with suppress(np.linalg.LinAlgError):  # it succeeds if no combination is shorter than 0.002
        np.linalg.cholesky(sums - np.diag(0.002**2 * sums.diagonal()))
        return False
    R, offset = _triangular_factor(problem), problem.centre / problem.scale
    length, weights = _weakest_combination(R)
    if length < 1 / accurate.MAX_CONDITION:
        return True
    lengths = np.linalg.norm(R, axis=0)
    blur = np.abs(weights[1:]) * lengths[0] / lengths[1:]  # from an error of one scale in a column
    double = 2.0**-53 * blur @ np.abs(offset)
    single = 2.0**-24 * (blur * _was_float32(problem.X)) @ (np.abs(offset) + 1)
    return length < max(min(double, 1e-9), min(single, 1e-3))


def _was_float32(X: np.ndarray) -> np.ndarray:
    """Which columns were rounded to float32, whatever type they have now. Whole numbers were not."""
    top = X[:200]
    mantissas = np.frexp(top)[0] * 2**24
    return (mantissas % 1 == 0).all(axis=0) & (top % 1 != 0).any(axis=0)


def refusal(problem: Problem, names: tuple[Any, ...] | None, lam: float) -> ValueError:
    R = _triangular_factor(problem)
    labels = [repr(name) for name in names or range(R.shape[1] - 1)]
    counting = "" if names else " (counting from 0)"
    penalty = "use a larger lam" if lam else "set lam > 0"
    constant = np.flatnonzero(~R[:, 1:].any(axis=0))
    if lam == 0 and len(constant):
        return ValueError(
            f"Column {labels[constant[0]]} of X{counting} is constant, and so collinear with the "
            f"intercept, which fit_linear adds itself. Drop that column, or {penalty}."
        )
    length, weights = _weakest_combination(R)
    involved = [labels[j] for j in np.flatnonzero(np.abs(weights[1:]) > max(1e-6, 100 * length))]
    listed = ", ".join(involved[:12]) + (", ..." if len(involved) > 12 else "")
    return ValueError(
        f"Columns {listed} of X{counting} are collinear, or too nearly so for their digits: one is a "
        "constant plus a combination of the others, so the data cannot tell their coefficients "
        f"apart. Drop one of them, or {penalty}."
    )
