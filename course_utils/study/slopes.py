"""Each input's slope: least squares on all the usable rows, with no penalty and no curve.

statsmodels makes the fit and its sandwich covariance. That is given the jackknife's residuals, so
for independent rows it is HC3. When few units carry a slope, that variance is too large on average
and is itself uncertain. Both are allowed for, exactly if the noise is Gaussian and of one size.
"""

from dataclasses import dataclass

import numpy as np

from course_utils.maths.scaling import spread
from course_utils.study.jackknife import left_out, unit_sums
from course_utils.study.splitting import Study

MOST = 100  # units whose scatter is followed exactly; the lighter ones average out


@dataclass(frozen=True)
class Slopes:
    """The intercept, then one entry for each of the study's terms: NaN if it has no slope."""

    estimates: np.ndarray
    standard_errors: np.ndarray
    margins: np.ndarray  # half the width of each 95% interval
    units: int  # how many rows, groups or periods were left out in turn
    residuals: np.ndarray
    swaying: list[tuple[int, int, float]]  # a row, the entry it moves most, and that without it


def fit_slopes(study: Study) -> Slopes:
    from statsmodels.regression.linear_model import OLS
    from statsmodels.stats.sandwich_covariance import cov_cluster

    rows = study.rows
    X = np.column_stack([c.in_units(x) for c, x in zip(study.sources, rows.X.T, strict=True)])
    kept = independent_columns(X)
    mean, sd = X[:, kept].mean(axis=0), X[:, kept].std(axis=0)
    Phi = np.column_stack([np.ones(len(X)), (X[:, kept] - mean) / sd])
    fit = OLS(rows.t, Phi, hasconst=True).fit()
    Q, e = np.linalg.qr(Phi)[0], fit.resid
    to_units = np.diag([1, *(1 / sd)])
    to_units[0, 1:] = -mean / sd
    A = (to_units @ fit.model.pinv_wexog).T  # each estimate is A[:, j] @ t

    units = study.units(rows, e)
    weights, alone = left_out(Q, units, A)
    scores = (weights * e[:, np.newaxis], np.eye(A.shape[1]))
    jackknife = np.diag(cov_cluster(scores, units, use_correction=False))

    # What one unit alone settles shows in no residual. It is given the noise of a typical unit.
    whole, unseen, G = np.sum(A**2, axis=0), np.sum(alone**2, axis=0), units.max() + 1
    held_out = np.bincount(units, left_out(Q, units, e[:, np.newaxis])[0][:, 0])
    typical = max(fit.scale, np.mean(held_out**2 / np.bincount(units)))
    excess = np.sum(weights * A, axis=0)  # the jackknife's mean variance, for noise of size 1
    scale = (whole - unseen) / np.maximum(excess, 1e-12 * whole)
    errors = np.sqrt(scale * jackknife + unseen * typical)
    multipliers = []
    for j, pooled in enumerate(unseen / (G - 1)):
        parts = np.append(
            scale[j] * variance_parts(Q, units, weights[:, j]), [pooled] * min(G - 1, MOST)
        )
        multipliers.append(multiplier(parts / whole[j]))

    entries, estimates = np.append(0, kept + 1), to_units @ fit.params
    table = np.full((3, X.shape[1] + 1), np.nan)
    table[:, entries] = estimates, errors, multipliers * errors
    swaying = [(n, entries[j], estimates[j] - change) for n, j, change in most_swaying(Q, A, e)]
    return Slopes(table[0], table[1], table[2], G, e, swaying)


def independent_columns(X: np.ndarray) -> np.ndarray:
    """The numbers of the columns that vary, and are no mixture of those before them."""
    R = np.asarray(np.linalg.qr((X - X.mean(axis=0)) / spread(X), mode="r"))
    kept: list[int] = []
    for j in range(X.shape[1]):
        if np.linalg.matrix_rank(R[:, [*kept, j]], rtol=1e-6) > len(kept):
            kept.append(j)
    return np.array(kept)


def variance_parts(Q: np.ndarray, units: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The jackknife's variance is a sum of squared Gaussians. These are the sizes of the largest.

    They are the eigenvalues of the covariance of the units' sums of weights × residuals.
    """
    own = np.bincount(units, weights**2)
    heaviest = np.sort(np.argpartition(-own, min(MOST, len(own)) - 1)[:MOST])
    rows = np.isin(units, heaviest)
    B = unit_sums(np.searchsorted(heaviest, units[rows]), Q[rows] * weights[rows, np.newaxis])
    return np.linalg.eigvalsh(np.diag(own[heaviest]) - B @ B.T).clip(0)


def multiplier(parts: np.ndarray) -> float:
    """The c with P(|Z| > c√V) = 5%, where V = Σ parts × χ²₁, plus a constant that makes its mean 1.

    For k equal parts it is Student's t with k degrees of freedom. The chance comes from Craig's
    form of the Gaussian tail: P(|Z| > x) is the mean of exp(−x² / 2 sin²θ) over a quarter turn.
    """
    from scipy.optimize import brentq

    sines = np.sin((np.arange(32) + 0.5) * np.pi / 64)

    def chance(c: float) -> float:
        k = (c / sines) ** 2
        exponent = np.log1p(np.outer(k, parts)).sum(axis=1) + k * max(0, 1 - parts.sum())
        return np.exp(-exponent / 2).mean()

    return brentq(lambda c: chance(c) - 0.05, 1.9, 13, xtol=1e-6)


def most_swaying(Q: np.ndarray, A: np.ndarray, e: np.ndarray) -> list[tuple[int, int, float]]:
    """The three rows that move some slope by most standard errors: (row, slope, by how much)."""
    changes = A * left_out(Q, np.arange(len(e)), e[:, np.newaxis])[0]
    sizes = np.abs(changes[:, 1:]) / np.linalg.norm(A[:, 1:], axis=0)
    rows = np.argsort(-sizes.max(axis=1), kind="stable")[:3]
    return [
        (n, j, changes[n, j]) for n, j in zip(rows, sizes[rows].argmax(axis=1) + 1, strict=True)
    ]
