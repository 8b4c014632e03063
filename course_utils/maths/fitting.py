"""Least-squares fits of a polynomial, or of a linear model in several inputs.

Both minimise E(w) = ½ Σ (prediction − target)² + (lam/2) ‖w[1:]‖². With penalize_intercept=True
the penalty is (lam/2) ‖w‖², as in Bishop. The arithmetic is in `accurate`.
"""

from dataclasses import dataclass, field
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.maths import accurate, collinearity, inputs, shortcuts
from course_utils.maths.refinement import Problem


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """y(x) = Σ w[j] x^j = Σ v[j] u^j, where u = (x − centre) / scale."""

    w: np.ndarray
    v: np.ndarray = field(repr=False)
    centre: float = field(repr=False)
    scale: float = field(repr=False)

    def predict(self, x: ArrayLike) -> np.ndarray:
        """y(x) in the shape of x, except that a column (N, 1) gives (N,).

        It works from v: far from zero, the terms w[j] x^j are huge and cancel.
        """
        u = (inputs.as_numbers(x, "x") - self.centre) / self.scale
        return np.polynomial.polynomial.polyval(u[:, 0] if u.shape[1:] == (1,) else u, self.v)


@dataclass(frozen=True, eq=False)
class LinearFit:
    """y = w[0] + X @ w[1:] = v[0] + U @ v[1:], where U = (X − centre) / scale."""

    w: np.ndarray
    v: np.ndarray = field(repr=False)
    centre: np.ndarray = field(repr=False)
    scale: np.ndarray = field(repr=False)
    columns: tuple[Any, ...] | None = None  # their names, if X was a DataFrame

    def predict(self, X: ArrayLike) -> np.ndarray:
        """A prediction for each row of X, or one number for a single row of shape (d,).

        After a fit to a DataFrame, a DataFrame's columns are matched by name.
        """
        rows, d = inputs.as_numbers(self._in_order(X), "X"), len(self.centre)
        if d == 1 and rows.ndim < 2:
            rows = rows[..., np.newaxis]
        if rows.ndim not in (1, 2) or rows.shape[-1] != d:
            raise ValueError(
                f"X has shape {rows.shape}, but the model was fitted to {d} column(s). Pass the "
                f"same columns, in shape (N, {d}), with no column of ones."
            )
        return self.v[0] + (rows - self.centre) / self.scale @ self.v[1:]

    def _in_order(self, X: Any) -> Any:
        if self.columns is None or not hasattr(X, "iloc"):
            return X
        labels = list(X.columns if X.ndim == 2 else X.index)  # a Series may be one labelled row
        wanted = list(self.columns)
        one_column = X.ndim == 1 and len(wanted) == 1
        if labels == wanted or (one_column and (X.name == wanted[0] or wanted[0] not in labels)):
            return X
        unclear = [name for name in wanted if labels.count(name) != 1 or wanted.count(name) != 1]
        if unclear:
            raise ValueError(
                f"The model was fitted to the columns {wanted}, but {unclear} are missing from X "
                "or repeated. Give X those names, or pass X.to_numpy() to match by position."
            )
        return X.loc[:, wanted] if X.ndim == 2 else X.loc[wanted]


def fit_polynomial(
    x: ArrayLike, t: ArrayLike, M: int, lam: float = 0.0, penalize_intercept: bool = False
) -> PolynomialFit:
    """Fit a polynomial of order M to inputs x and targets t, each of shape (N,).

    `fit.w` has shape (M+1,), lowest power first, and lam penalises those same coefficients.
    """
    M, lam = inputs.as_order(M), inputs.as_penalty(lam)
    points, targets = inputs.as_vector(x, "x"), inputs.as_vector(t, "t")
    inputs.check_paired(x, t, "x", "t")
    if lam == 0 and len(set(points[:200].tolist())) <= M:  # the first few usually settle it
        distinct = len(np.unique(points))
        if distinct <= M:
            raise ValueError(
                f"A polynomial of order M = {M} needs at least {M + 1} distinct values of x, but "
                f"there are only {distinct}. Lower M to {distinct - 1}, add points, or set lam > 0."
            )
    column = points[:, np.newaxis][:, :M]  # order 0 is a linear model with no inputs
    try:
        w, v, centre, scale = _solve(*_pose(column, targets), M, lam, penalize_intercept)
    except accurate.IllConditioned:
        raise ValueError(
            f"Order M = {M} is too ill-conditioned on these inputs: even after centring and "
            "scaling, float64 can hardly tell the powers of x apart. Lower M, use a larger lam, "
            "or spread out bunched inputs (with a logarithm, say)."
        ) from None
    return PolynomialFit(w, v, *((centre.item(), scale.item()) if M else (0.0, 1.0)))


def fit_linear(
    X: ArrayLike, y: ArrayLike, lam: float = 0.0, penalize_intercept: bool = False
) -> LinearFit:
    """Fit y ≈ w[0] + X @ w[1:], for X of shape (N, d) with no column of ones, and y of shape (N,).

    `fit.w` has shape (d+1,), and lam penalises it in the units of X: nothing is standardised.
    """
    lam, names = inputs.as_penalty(lam), inputs.column_names(X)
    table, targets = inputs.as_matrix(X, "X"), inputs.as_vector(y, "y")
    inputs.check_paired(X, y, "X", "y")
    N, d = table.shape
    if d > inputs.MAX_COLUMNS:
        raise ValueError(f"X has {d} columns. Choose at most {inputs.MAX_COLUMNS} of them.")
    if lam == 0 and d >= N:
        raise ValueError(
            f"Too few rows: {d} column(s) and an intercept need at least {d + 1}, but X has {N}, "
            "which makes its columns collinear. Add rows, drop columns, or set lam > 0."
        )
    problem, unit = _pose(table, targets)
    if lam == 0 and collinearity.dependent(problem):
        raise collinearity.refusal(problem, names, lam)
    try:
        return LinearFit(*_solve(problem, unit, 1, lam, penalize_intercept), names)
    except accurate.IllConditioned:
        raise collinearity.refusal(problem, names, lam) from None


def _pose(X: np.ndarray, t: np.ndarray) -> tuple[Problem, float]:
    """The problem with its targets brought below 1, and what they were divided by."""
    unit = float(accurate.power_of_two_above(np.abs(t).max()))
    return Problem(np.asfortranarray(X), t / unit), unit  # NumPy is quicker along whole columns


def _solve(
    problem: Problem, unit: float, M: int, lam: float, penalize_intercept: bool
) -> accurate.Solution:
    """w, v, centre and scale in float64, for the targets in their own units."""
    cure = "for float64. Rescale the inputs or the targets to units that bring them nearer to 1."
    try:
        long_w, v, centre, scale = shortcuts.solve(problem, M, lam, int(not penalize_intercept))
    except OverflowError:
        raise ValueError(f"The powers of x are too large or too small {cure}") from None
    with localcontext(Context(prec=40)):
        w = (long_w * Decimal(unit)).astype(float)
        if not np.isfinite(w).all():
            raise ValueError(f"A coefficient overflows: it is too large {cure}")
        for j in np.flatnonzero(np.abs(w[1:]) < 1e-309) + 1:  # float64 has under 15 digits here
            column, power = (0, j) if M > 1 else (j - 1, 1)
            largest = Decimal(np.abs(problem.X[:, column]).max())
            if abs(long_w[j]) * largest ** int(power) > 2.0**-53:
                raise ValueError(f"The coefficient w[{j}] underflows: it is too small {cure}")
    return w, v * unit, centre, scale
