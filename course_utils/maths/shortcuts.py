"""Picks the quickest way to the answer of `accurate.solve`. A shortcut that is unsure gives up."""

import math
import operator
from contextlib import suppress
from decimal import Context, Decimal, localcontext

import numpy as np

from course_utils.maths import accurate, refinement
from course_utils.maths.accurate import BASE, Solution
from course_utils.maths.refinement import Problem

FEW_ROWS = 32  # up to here, calling NumPy costs more than the arithmetic
MANY_ROWS = 1000  # from here, the sums cost more than a look at how many places they need
MANY_COLUMNS = 7  # from here, elimination in decimals costs more than refinement

# Linux's C library gives freed memory back to the system, until it has once freed a block as large
# as this. Getting each block of digits afresh from the system would double the time of a fit.
np.empty(2**21)


def solve(problem: Problem, M: int, lam: float, first: int) -> Solution:
    X, t, found = problem.X, problem.t, None
    with suppress(np.linalg.LinAlgError, accurate.IllConditioned), np.errstate(all="ignore"):
        if M > 1 and len(t) >= MANY_ROWS:
            found = with_fewer_places(problem, M, lam, first)
        elif X.shape[1] >= MANY_COLUMNS:
            found = refinement.solve(problem, lam, first)
    add_up = power_sums if M > 1 and len(t) <= FEW_ROWS else accurate.exact_sums
    return found or accurate.solve(X, t, M, lam, first, problem.centre, problem.scale, 8, add_up)


def power_sums(X: np.ndarray, t: np.ndarray, M: int, centre: np.ndarray, places: int) -> np.ndarray:
    """`exact_sums` for a polynomial, in Python's integers: entry (i, j) of BᵀB is Σ u^(i+j)."""
    one = BASE**places
    c, *numbers = (
        round(value * one) for value in [*centre.tolist(), *X[:, 0].tolist(), *t.tolist()]
    )
    u, targets = [x - c for x in numbers[: len(t)]], numbers[len(t) :]
    common = math.gcd(one, *u)  # a power of two; without it the powers are shorter
    u, bits = [x // common for x in u], (one // common).bit_length() - 1
    powers = [[1] * len(t)]
    for _ in range(2 * M):
        powers.append(list(map(operator.mul, powers[-1], u)))
    sums = [Decimal(sum(powers[k]) * one * one >> k * bits) for k in range(2 * M + 1)]
    right = [sum(map(operator.mul, powers[k], targets)) * one >> k * bits for k in range(M + 1)]
    return np.array([[*sums[k : k + M + 1], right[k]] for k in range(M + 1)], dtype=object)


def with_fewer_places(problem: Problem, M: int, lam: float, first: int) -> Solution | None:
    """Five or six places and not eight, if cutting B there cannot show in any coefficient."""
    X, t, centre, scale = problem.X, problem.t, problem.centre, problem.scale
    some = slice(None, None, len(t) // MANY_ROWS)
    B = np.vander((X[some, 0] - centre) / scale, M + 1, increasing=True)
    inverse = np.linalg.inv(sums := B.T @ B)
    swing = np.sqrt(inverse.diagonal())  # of each v[j]; a penalty only makes it less
    condition = (swing * np.sqrt(sums.diagonal())).max()
    if not condition < 1e6 or (abs(inverse @ (t[some] @ B)) < 1e-9 * swing).any():
        return None  # ill-conditioned, or with a coefficient that is all but 0
    places = 5 if condition < 2000 else 6
    w, v, _, _ = found = accurate.solve(X, t, M, lam, first, centre, scale, places)
    cut = 2 * M / BASE**places  # the most that an entry of B is out by
    error = cut * swing * (math.sqrt(len(B)) * (1 + abs(v).sum()) + len(B) * swing.sum())
    with localcontext(Context()):
        bound = abs(accurate.conversion(M, centre, scale)) @ refinement.decimals(1e15 * error)
        return found if (bound < abs(w)).all() else None
