"""Least squares that is right to the last digits. docs/fitting.md explains each step.

The normal equations lose twice as many digits as the condition number has, so we bring spares.

1. Centre and scale each input: u = (x − centre) / scale. The model is then B v, where B holds 1
   and the powers of u, and the caller's coefficients are w = T v.
2. Write B and t to 48 decimal places or more, and form BᵀB and Bᵀt with no rounding at all.
3. Solve the normal equations, and convert v to w, in decimals that are longer still.

This serves for any problem. `shortcuts` gets the same answer sooner where it can.
"""

import math
from collections.abc import Callable
from decimal import Context, Decimal, localcontext

import numpy as np

BASE = 2**20  # eight places in this base are 48 decimal places
BLOCK = 2**12  # rows at a time: their products of digits add up to under 2⁵³, so stay exact
MAX_CONDITION = 1e12  # past this, predictions in float64 would be mostly rounding error
MAX_PRECISION = 3000  # longer decimals would take minutes

Solution = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # w, v, centre, scale


class IllConditioned(ValueError):
    """The columns of B are too close to dependent."""


def power_of_two_above(size: np.ndarray) -> np.ndarray:
    """Dividing by a power of two changes only the exponent, so it rounds nothing."""
    return np.ldexp(1.0, np.maximum(np.frexp(size)[1], -1000))


def centre_and_scale(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each column: a centre near the mean, and a scale that brings it within [−1, 1]."""
    low, high = X.min(axis=0), X.max(axis=0)
    grid = power_of_two_above(np.where(low < high, high - low, low)) / 4096
    centre = np.clip(np.rint(X.mean(axis=0) / grid) * grid, low, high)  # a short binary number
    spread = np.where(low < high, np.maximum(high - centre, centre - low), abs(low))
    return centre, power_of_two_above(spread)


def blocks(N: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, N, BLOCK)]


def to_digits(values: np.ndarray, places: int) -> np.ndarray:
    """Whole numbers such that values = digits[0] / BASE + digits[1] / BASE² + ..."""
    digits = np.empty((places, *values.shape))
    rest = np.multiply(values, BASE, out=digits[-1])  # kept in the last place, until its turn
    for digit in digits[:-1]:
        rest -= np.rint(rest, out=digit)
        rest *= BASE
    np.rint(rest, out=rest)
    return digits


def from_digits(digits: np.ndarray) -> np.ndarray:
    """Python's integers, in units of the last place."""
    place_values = np.array([BASE**k for k in reversed(range(len(digits)))], dtype=object)
    return digits.astype(np.int64, copy=False).T @ place_values


def add_by_place(products: np.ndarray) -> np.ndarray:
    """The same for products[i, j], which come from multiplying places i and j."""
    by_place = np.zeros((sum(products.shape[:2]) - 1, *products.shape[2:]), dtype=np.int64)
    for place, totals in enumerate(products.astype(np.int64)):
        by_place[place : place + len(totals)] += totals
    return from_digits(by_place)


def carry(digits: np.ndarray) -> np.ndarray:
    """Shorten each digit but the first, by moving its excess to the place before."""
    for place in range(len(digits) - 1, 0, -1):
        excess = np.rint(digits[place] * (1 / BASE))
        digits[place - 1] += excess
        excess *= BASE
        digits[place] -= excess
    return digits


def multiply(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The digits of a · b, by long multiplication."""
    product = np.zeros((len(a) + 1, *a.shape[1:]))
    for place in range(len(a)):
        np.einsum("p...,p...->...", a[: place + 1], b[place::-1], out=product[place + 1])
    return carry(product)[:-1]


def row_digits(X: np.ndarray, t: np.ndarray, M: int, centre: np.ndarray, places: int) -> np.ndarray:
    """[B | t] for u = X − centre, by place, column and row. It may need fewer places than given."""
    values = np.vstack([np.ones(len(t)), X.T, t])
    if M <= 1:  # nothing lies more than 53 bits below the smallest value
        lowest = min(np.frexp(values)[1].min(), np.frexp(centre)[1].min(initial=0)) - 53
        places = min(places, math.ceil(-lowest / 20))
    digits = to_digits(values, places)
    shift = to_digits(centre, places)
    for place in np.flatnonzero(shift.any(axis=1)):  # the centre is short
        digits[place, 1:-1] -= shift[place, :, np.newaxis]
    if M <= 1:
        return digits
    Bt, known = np.empty((places, M + 2, len(t))), 1
    Bt[:, [0, 1, -1]] = digits
    while new := min(known, M - known):  # u¹, u² times u² gives u³, u⁴, and so on
        Bt[:, known + 1 : known + 1 + new] = multiply(Bt[:, 1 : 1 + new], Bt[:, known : known + 1])
        known += new
    return Bt


def exact_sums(X: np.ndarray, t: np.ndarray, M: int, centre: np.ndarray, places: int) -> np.ndarray:
    """[BᵀB | Bᵀt] · BASE^(2 places) in Python's integers, for u = X − centre and BLOCK rows."""
    digits = row_digits(X, t, M, centre, places)
    used, size, every_digit = len(digits), digits.shape[1], digits.reshape(-1, len(t))
    products = (every_digit @ every_digit.T).reshape(used, size, used, size)
    return add_by_place(products.swapaxes(1, 2)[..., :-1]) * BASE ** (2 * (places - used))


def conversion(M: int, centre: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """T, in decimals. Its column for u^j holds the coefficients of ((x − centre) / scale)^j."""
    T = np.diag([Decimal(1)] * (1 + M * len(centre)))
    for k, (c, s) in enumerate(zip(map(Decimal, centre), map(Decimal, scale), strict=True)):
        terms, zero = [Decimal(1)], [Decimal(0)]
        for j in range(1, M + 1):
            terms = [(a - c * b) / s for a, b in zip(zero + terms, terms + zero, strict=True)]
            T[0, k + j], T[k + 1 : k + j + 1, k + j] = terms[0], terms[1:]
    return T


def eliminate(A: np.ndarray, smallest_pivots: np.ndarray) -> np.ndarray | None:
    """Solve [symmetric matrix | right-hand side] by elimination. None if a pivot is tiny."""
    for j in range(len(A)):
        A[j, j:] -= (A[:j, j] / A.diagonal()[:j]) @ A[:j, j:]
        if A[j, j] <= smallest_pivots[j]:
            return None
    v = A[:, -1]
    for j in reversed(range(len(A))):
        v[j] = (v[j] - A[j, j + 1 : -1] @ v[j + 1 :]) / A[j, j]
    return v


def solve(
    X: np.ndarray,
    t: np.ndarray,
    M: int,
    lam: float,
    first: int,
    centre: np.ndarray,
    scale: np.ndarray,
    places: int = 8,
    add_up: Callable[..., np.ndarray] = exact_sums,
) -> Solution:
    """Minimise ‖Bv − t‖² + lam ‖w[first:]‖², for |t| ≤ 1. X has one column, or else M is 1.

    Returns w in decimals, to be rounded once, and v, centre and scale in float64.
    """
    # Decimals to spare for all that can cancel: T and its inverse stretch by at most 10^stretch.
    stretch = M * (2 * np.log10(1 + abs(centre)) + abs(np.log10(scale))).max(initial=0)
    precision = 80 + int(3 * stretch + abs(math.log10(lam)) if lam else stretch)
    if precision > MAX_PRECISION:
        raise OverflowError
    with localcontext(Context(prec=precision)):
        sums = sum(add_up(X[n] / scale, t[n], M, centre / scale, places) for n in blocks(len(t)))
        T = conversion(M, centre, scale)
        A = np.asarray(sums) * (1 / Decimal(BASE ** (2 * places)))
        squares = A.diagonal().copy()
        for j in range(first, len(T)) if lam else []:  # add lam TᵀT, skipping its many zeros
            row = T[j, j : j + 1 if M == 1 and j else None]
            A[j : j + len(row), j : j + len(row)] += (Decimal(lam) * row)[:, np.newaxis] * row
        v = eliminate(A, squares * (Decimal("1e24") / BASE**places))  # keep 24 digits in hand
        if v is None and lam and places in (8, 16):  # a tiny penalty may need more places
            return solve(X, t, M, lam, first, centre, scale, 2 * places, add_up)
        if v is None or (v * v * squares).max() > len(t) * int(MAX_CONDITION) ** 2:
            raise IllConditioned
        w = T @ v
        w[abs(w) < abs(T).sum(axis=1) * Decimal(f"1e{40 - precision}")] = 0  # rounding, not data
    return w, v.astype(float), centre, scale
