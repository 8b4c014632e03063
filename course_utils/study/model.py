"""The model that predicts: a polynomial of order M in the first input, plus a slope for each other.

It is fitted by ridge. Inputs are standardised on the rows being fitted, and w₀ is not penalised.
Tall tables are first reduced to the small R of [Φ t] = QR, which gives every w the same sum of
squares as they do.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.maths.inputs import as_order, as_penalty
from course_utils.maths.scaling import spread
from course_utils.study.columns import Column, read_columns
from course_utils.study.jackknife import left_out, unit_sums
from course_utils.study.splitting import Rows, Study

HIGHEST = 6
LAMS = np.array([0, 0.01, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6])
NEGLIGIBLE = 1e-6  # a direction this much weaker than the strongest is rounding error


@dataclass(frozen=True)
class Basis:
    mean: np.ndarray
    sd: np.ndarray
    M: int

    @classmethod
    def of(cls, rows: Rows, M: int) -> "Basis":
        return cls(rows.X.mean(axis=0), spread(rows.X, ddof=min(1, len(rows) - 1)), M)

    def design(self, X: np.ndarray) -> np.ndarray:
        """Φ: ones, the other inputs, then powers 1 to M of the first. Shape (N, d + M)."""
        U = (X - self.mean) / self.sd
        powers = np.vander(U[:, 0], self.M + 1, increasing=True)  # far quicker than `**`
        return np.column_stack([powers[:, :1], U[:, 1:], powers[:, 1:]])

    def reduce(self, rows: Rows) -> np.ndarray:
        return np.asarray(np.linalg.qr(np.column_stack([self.design(rows.X), rows.t]), mode="r"))


@dataclass(frozen=True)
class Model:
    inputs: list[Column]
    basis: Basis
    lam: float
    w: np.ndarray  # in the order of Basis.design

    def predict(self, X: Any) -> np.ndarray:
        """X is a DataFrame, matched by name, or an array with the columns of the study's X."""
        X = read_columns(self.inputs, X) if hasattr(X, "columns") else np.asarray(X, dtype=float)
        if X.shape[1:] != self.basis.mean.shape:
            raise ValueError(f"X must have shape (N, {len(self.basis.mean)}), not {X.shape}.")
        return self.basis.design(X) @ self.w

    def whitener(self, rows: Rows) -> np.ndarray:
        """The K for which K Kᵀ inverts ΦᵀΦ plus the penalty. A row's leverage is then |φ K|²."""
        penalty = np.sqrt(self.lam) * np.eye(len(self.w))[1:]
        _, s, Vt = np.linalg.svd(np.vstack([self.basis.reduce(rows)[:, :-1], penalty]))
        strong = s > NEGLIGIBLE * s[0]
        return Vt[strong].T / s[strong]


def solve(R: np.ndarray, columns: int, lams: np.ndarray) -> np.ndarray:
    """Ridge on the first columns of Φ, one row for each λ. Below its first row, R is centred."""
    U, s, Vt = np.linalg.svd(R[1:, 1:columns], full_matrices=False)
    s = np.where(s > NEGLIGIBLE * s.max(initial=0), s, np.inf)
    W = (R[1:, -1] @ U) / (s + lams[:, np.newaxis] / s) @ Vt
    return np.column_stack([(R[0, -1] - W @ R[0, 1:columns]) / R[0, 0], W])


def highest_order(rows: Rows) -> int:
    """The last order that the rows pin down, with some to spare."""
    R, d = Basis.of(rows, HIGHEST).reduce(rows), rows.X.shape[1]
    ranks = [np.linalg.matrix_rank(R[:, : d + M], rtol=NEGLIGIBLE) for M in range(HIGHEST + 1)]
    orders = range(2, min(HIGHEST, len(rows) // 2 - d) + 1)
    return max((M for M in orders if ranks[M] == ranks[1] + M - 1), default=1)


def every_fit(rows: Rows, highest: int) -> tuple[Basis, np.ndarray]:
    """The w of each order from 0 and each of LAMS, padded with zeros."""
    basis, d = Basis.of(rows, highest), rows.X.shape[1]
    R = basis.reduce(rows)
    W = [np.pad(solve(R, d + M, LAMS), [(0, 0), (0, highest - M)]) for M in range(highest + 1)]
    return basis, np.array(W)


def squared_errors(basis: Basis, W: np.ndarray, rows: Rows) -> np.ndarray:
    R = basis.reduce(rows)
    return np.sum((W @ R[:, :-1].T - R[:, -1]) ** 2, axis=-1)


def validation_errors(study: Study) -> np.ndarray:
    """The validation RMS error of order M (row) and LAMS[k] (column), from training rows alone."""
    train, folds, highest = study.train, study.folds(), highest_order(study.train)
    total = sum(squared_errors(*every_fit(train[a], highest), train[b]) for a, b in folds)
    count = sum(held.sum() for _, held in folds)
    # Among exact fits, rounding error must not pick the winner.
    return np.maximum(np.sqrt(total / count), 1e-9 * train.t.std())


def validation_grid(study: Study) -> np.ndarray:
    """The errors to choose by. They are infinite for an order that must not be chosen.

    Order 0 would drop the first input. And a curve must not be so loose that it follows one lone
    row nine tenths of the way: it can then do anything between that row and the rest.
    """
    errors, x = validation_errors(study), study.train.X[:, 0]
    Q = np.linalg.qr(np.vander((x - x.mean()) / (x.std() or 1), len(errors), increasing=True))[0]
    errors[2:][np.cumsum(Q**2, axis=1).max(axis=0)[2:] > 0.9] = np.inf
    errors[0] = np.inf
    return errors


def fit(study: Study, M: int, lam: float, rows: Rows | None = None) -> Model:
    """The model of order M and penalty lam, fitted to the training rows unless others are given."""
    M, lam = as_order(M), as_penalty(lam)
    if rows is None:
        rows = study.train
        if (highest := highest_order(rows)) < M:
            raise ValueError(f"These training rows support an order of at most {highest}, not {M}.")
    basis = Basis.of(rows, M)
    (w,) = solve(basis.reduce(rows), rows.X.shape[1] + M, np.array([lam]))
    return Model([study.columns[name] for name in study.inputs], basis, lam, w)


def refits(study: Study, model: Model) -> np.ndarray:
    """The model's w with each training row, group or period left out in turn: shape (G, d + M)."""
    rows, K = study.train, model.whitener(study.train)
    Q, e = model.basis.design(rows.X) @ K, rows.t - model.predict(rows.X)
    units = study.units(rows, e)
    return model.w - unit_sums(units, Q * left_out(Q, units, e[:, np.newaxis])[0]) @ K.T
