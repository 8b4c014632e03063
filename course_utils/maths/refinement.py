"""A well-conditioned linear model: solved in float64, then corrected with its exact gradient."""

from decimal import Context, Decimal, localcontext
from functools import cached_property

import numpy as np

from course_utils.maths import accurate
from course_utils.maths.accurate import BASE, Solution


class Problem:
    """X and t, for |t| ≤ 1. As in `accurate`, B holds 1 and the centred and scaled columns of X."""

    def __init__(self, X: np.ndarray, t: np.ndarray) -> None:
        self.X, self.t = X, t
        self.centre, self.scale = accurate.centre_and_scale(X)

    @cached_property
    def rough_sums(self) -> np.ndarray:
        """[BᵀB | Bᵀt] in plain float64."""
        total = np.zeros((self.X.shape[1] + 2,) * 2)
        for n in accurate.blocks(len(self.t)):
            u = (self.X[n] - self.centre) / self.scale
            Bt = np.vstack([np.ones(len(u)), u.T, self.t[n]])
            total += Bt @ Bt.T
        return total[:-1]

    def exact_product(self, step: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The step cut to three places, and [BᵀB | Bᵀt] times that with no rounding, in decimals."""
        unit = float(accurate.power_of_two_above(abs(step).max()))
        factor, total = accurate.to_digits(step / unit, 3), 0
        for n in accurate.blocks(len(self.t)):
            X, centre = self.X[n] / self.scale, self.centre / self.scale
            Bt = accurate.row_digits(X, self.t[n], 1, centre, 8)
            places, columns, rows = Bt.shape
            residual = np.zeros((places + 4, rows))  # with two places in front, to carry into
            for place, digits in enumerate(Bt):
                residual[place + 2 : place + 5] += factor @ digits
            products = accurate.carry(residual) @ Bt.reshape(-1, rows).T
            sums = accurate.add_by_place(products.reshape(-1, places, columns).swapaxes(0, 1))
            total += sums * BASE ** (16 - 2 * places)
        cut = accurate.from_digits(factor) * (Decimal(unit) / BASE**3)
        return cut[:-1], np.asarray(total)[:-1] * (Decimal(unit) / BASE**19)


def decimals(values: np.ndarray) -> np.ndarray:
    return np.array([Decimal(value) for value in values.tolist()])


def solve(problem: Problem, lam: float, first: int) -> Solution | None:
    """What `accurate.solve` returns for M = 1, or None if the corrections do not die away."""
    centre, scale = problem.centre, problem.scale
    to_intercept = np.append(1, -centre / scale)  # w[0] = to_intercept @ v; the rest is v / scale
    A = problem.rough_sums[:, :-1] + np.diag(np.append(0, lam / scale / scale))
    if first == 0:
        A += lam * np.outer(to_intercept, to_intercept)
    size = np.sqrt(A.diagonal())
    inverse = np.linalg.inv(A / size / size[:, np.newaxis])
    left = 1e-15 * len(A) * abs(inverse).sum(axis=1).max()  # at most this much of an error remains
    if not left < 0.1:
        return None
    with localcontext(Context(prec=80)):
        scales, centres = decimals(scale), decimals(centre)

        def raw(v: np.ndarray) -> np.ndarray:
            slopes = v[1:] / scales
            return np.append(v[0] - centres @ slopes, slopes)

        v = gradient = np.zeros(len(A), dtype=object)  # of the error, without the penalty
        step = inverse @ (problem.rough_sums[:, -1] / size) / size
        for minus_t in [-1] + [0] * 11:  # t joins the first step: B v − t = [B | t] @ [v, −1]
            cut, change = problem.exact_product(np.append(step, minus_t))
            v, gradient = v + cut, gradient + change
            w = raw(v)
            w0 = 0 if first else w[0]
            penalty = Decimal(lam) * np.append(w0, (w[1:] - w0 * centres) / scales)
            step = -inverse @ ((gradient + penalty).astype(float) / size) / size
            w, rough_v = raw(v + decimals(step)), v.astype(float) + step
            error = left * abs(step * size).max()
            error_in_w = error * np.append(abs(to_intercept) @ (1 / size), 1 / size[1:] / scale)
            rough_w = abs(w.astype(float))
            negligible = error <= 1e-38 * abs(rough_v * size).max()  # some w[j] is all but 0
            if negligible or (error_in_w <= 1e-17 * rough_w).all():
                w[rough_w <= error_in_w] = 0
                return w, rough_v, centre, scale
    return None
