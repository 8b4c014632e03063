"""Digits and time of the course's fits beside the usual library calls, as Markdown.

Run with `uv run python -m benchmarks.solvers`. Every call has its default settings.
"""

import time
import warnings
from collections.abc import Callable, Collection, Iterable
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from statsmodels.api import OLS

from course_utils import datasets, fit_linear, fit_polynomial
from course_utils.maths.exact import correct_digits, exact_linear, exact_polynomial
from course_utils.maths.linear import with_ones

Solvers = dict[str, Callable[..., np.ndarray]]


def scikit_learn(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    model = LinearRegression().fit(X, y)
    return np.append(model.intercept_, model.coef_)


def vandermonde(x: np.ndarray, M: int) -> np.ndarray:
    return np.vander(x, M + 1, increasing=True)


POLYNOMIAL: Solvers = {
    "fit_polynomial": lambda x, t, M: fit_polynomial(x, t, M).w,
    "np.polyfit": lambda x, t, M: np.polyfit(x, t, M)[::-1],
    "Polynomial.fit": lambda x, t, M: np.polynomial.Polynomial.fit(x, t, M).convert().coef,
    "scikit-learn": lambda x, t, M: scikit_learn(vandermonde(x, M)[:, 1:], t),
    "statsmodels": lambda x, t, M: OLS(t, vandermonde(x, M)).fit().params,
}
LINEAR: Solvers = {
    "fit_linear": lambda X, y: fit_linear(X, y).w,
    "np.linalg.lstsq": lambda X, y: np.linalg.lstsq(with_ones(X), y)[0],
    "scikit-learn": scikit_learn,
    "statsmodels": lambda X, y: OLS(y, with_ones(X)).fit().params,
}


def unexplained(B: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Noise that is orthogonal to the columns of B."""
    Q, noise = np.linalg.qr(B)[0], rng.normal(size=len(B))
    return noise - Q @ (Q.T @ noise)


def wave(N: int, low: float, high: float, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    z = rng.random(N)
    return low + (high - low) * z, np.sin(2 * np.pi * z) + 0.3 * rng.normal(size=N)


def polynomial_problems(rng: np.random.Generator) -> dict[str, tuple]:
    ice = datasets.sea_ice()
    years, extent = ice.year.to_numpy(float), ice.extent.to_numpy()
    x = np.linspace(0, 1, 100)
    B = vandermonde(x, 8)
    return {
        "Bishop's 10 points, M = 9": (*datasets.bishop(), 9),
        "sea ice on raw years, M = 2": (years, extent, 2),
        "sea ice on raw years, M = 6": (years, extent, 6),
        "82 points in [−9, −3], M = 10": (*wave(82, -9, -3, rng), 10),
        "100 points in the millions, M = 5": (*wave(100, 3e6, 3.1e6, rng), 5),
        "residuals 10⁸ times the signal, M = 8": (x, B.sum(1) + 1e8 * unexplained(B, rng), 8),
        "100,000 points in [1979, 2025], M = 10": (*wave(10**5, 1979, 2025, rng), 10),
    }


def linear_problems(rng: np.random.Generator) -> dict[str, tuple]:
    def collinear(N: int, gap: float, residual: float) -> tuple[np.ndarray, np.ndarray]:
        Z = 5 + rng.normal(size=(N, 1)) + gap * rng.normal(size=(N, 5))
        y = 1 + Z.sum(1) + residual * unexplained(with_ones(Z), rng)
        return Z * np.logspace(-3, 3, 5), y

    return {
        "100 × 5, scales 10⁻³ to 10³": collinear(100, 1, 1),
        "the same, collinear to 10⁻⁷": collinear(100, 1e-7, 1),
        "the same, residuals 10⁶ times larger": collinear(100, 1e-7, 1e6),
        "100,000 × 5, collinear to 10⁻⁷": collinear(10**5, 1e-7, 1),
    }


def milliseconds(solvers: Solvers, problem: tuple) -> list[float]:
    """The median CPU time of each solver over three interleaved rounds."""

    def timed(call: Callable[[], object]) -> float:
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < 0.03 or not calls:
            call()
            calls += 1
        return 1000 * spent / calls

    rounds = [[timed(partial(solver, *problem)) for solver in solvers.values()] for _ in range(3)]
    return np.median(rounds, axis=0).tolist()


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(title: str, solvers: Collection[str]) -> None:
    print(f"\n### {title}\n")
    print_row(["problem", *solvers])
    print_row(["---"] + ["---:"] * len(solvers))


def print_digits(
    title: str, solvers: Solvers, exact: Callable[..., list], problems: dict[str, tuple]
) -> None:
    print_header(f"{title}: correct digits in the worst coefficient (CPU ms)", solvers)
    for name, problem in problems.items():
        truth = exact(*problem)
        digits = [correct_digits(solver(*problem), truth) for solver in solvers.values()]
        pairs = zip(digits, milliseconds(solvers, problem), strict=True)
        print_row([name, *(f"{correct:.1f} ({ms:.2f})" for correct, ms in pairs)])


def numpy_ridge(B: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """lstsq, with a further row for each penalised coefficient."""
    if lam:
        rows = np.sqrt(lam) * np.eye(B.shape[1])[1:]
        B, y = np.vstack([B, rows]), np.append(y, np.zeros(len(rows)))
    return np.linalg.lstsq(B, y)[0]


def races(rng: np.random.Generator) -> Iterable[tuple[str, str, Callable, Callable]]:
    """A problem, the peer's name, and the two calls. NumPy is handed its column of ones."""
    shapes = [(60_000, 1), (11_000, 5), (100_000, 10), (1_000_000, 8), (2_000, 30), (10_000, 450)]
    for N, d, lam in [*((N, d, 0) for N, d in shapes), (9_000, 7, 1), (50, 500, 1)]:
        X = rng.normal(size=(N, d))
        y = X @ rng.normal(size=d) + rng.normal(size=N)
        calls = partial(fit_linear, X, y, lam), partial(numpy_ridge, with_ones(X), y, lam)
        yield f"{N:,} × {d}, λ = {lam}", "`lstsq`", *calls
    for N, M, lam in [(30_000, 1, 0), (9_000, 5, 1), (6_000, 8, 0), (10**6, 10, 0), (4_000, 14, 0)]:
        x, t = wave(N, 0, 1, rng)
        calls = partial(fit_polynomial, x, t, M, lam), partial(np.polyfit, x, t, M)
        yield f"{N:,} points, M = {M}, λ = {lam}", "`polyfit`", *calls
    x, t = datasets.bishop()
    X = rng.normal(size=(10, 3))
    yield "10 × 3, λ = 0", "scikit-learn", partial(fit_linear, X, t), partial(scikit_learn, X, t)
    for M, lam in [(3, 0), (9, 0), (9, 0.001)]:
        model = make_pipeline(PolynomialFeatures(M), Ridge(lam) if lam else LinearRegression())
        calls = partial(fit_polynomial, x, t, M, lam), partial(model.fit, x[:, np.newaxis], t)
        yield f"10 points, M = {M}, λ = {lam}", "scikit-learn", *calls


def main() -> None:
    warnings.simplefilter("ignore")  # the libraries warn of poor conditioning; the digits show it
    rng = np.random.default_rng(0)
    print_digits("Polynomials", POLYNOMIAL, exact_polynomial, polynomial_problems(rng))
    print_digits("Several inputs", LINEAR, exact_linear, linear_problems(rng))
    print_header("Processor time in ms", ["ours", "peer", "its time", "ratio"])
    for name, peer, *calls in races(rng):
        ours, theirs = milliseconds(dict(zip(("ours", peer), calls, strict=True)), ())
        print_row([name, f"{ours:.3g}", peer, f"{theirs:.3g}", f"{ours / theirs:.1f}"])


if __name__ == "__main__":
    main()
