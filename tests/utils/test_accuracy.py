"""The fits against exact rational arithmetic on the same float64 inputs."""

import decimal
from fractions import Fraction

import numpy as np
import pytest

from course_utils.maths import accurate, refinement, shortcuts
from course_utils.maths.exact import correct_digits, exact_linear, exact_polynomial
from course_utils.maths.fitting import fit_linear, fit_polynomial

YEARS = np.arange(1979, 2026)
LAMS = [1e-18, 1e-9, 1e-3, 1.0, 1e6, 1e12]


def noise(N, seed=0):
    return np.random.default_rng(seed).normal(size=N)


def polynomial_digits(*problem):
    return correct_digits(fit_polynomial(*problem).w, exact_polynomial(*problem))


def linear_digits(*problem):
    return correct_digits(fit_linear(*problem).w, exact_linear(*problem))


def hard_targets(rng, B):
    """A signal, plus a residual up to 10¹² times its size that no coefficient can absorb."""
    Q = np.linalg.qr(B)[0]
    residual = rng.normal(size=len(B))
    for _ in range(2):
        residual -= Q @ (Q.T @ residual)
    signal = B / np.linalg.norm(B, axis=0) @ rng.normal(size=B.shape[1])
    return signal + rng.choice([0, 1e-6, 1, 1e6, 1e12]) * residual


@pytest.mark.parametrize("penalize_intercept", [False, True])
@pytest.mark.parametrize("lam", [0.0, 0.3])
def test_the_yardstick_makes_the_gradient_exactly_zero(lam, penalize_intercept):
    x, X, t = 100 + noise(7), noise((7, 3), 1), noise(7, 2)
    powers = [[Fraction(value) ** j for j in range(4)] for value in x]
    columns = [[1, *map(Fraction, row)] for row in X]
    for Phi, w in [
        (np.array(powers), exact_polynomial(x, t, 3, lam, penalize_intercept)),
        (np.array(columns), exact_linear(X, t, lam, penalize_intercept)),
    ]:
        penalised = np.array([w[0] * penalize_intercept, *w[1:]])
        gradient = Phi.T @ (Phi @ w - [Fraction(value) for value in t]) + Fraction(lam) * penalised
        assert gradient.tolist() == [0, 0, 0, 0]


def test_the_yardstick_refuses_a_problem_with_many_solutions():
    with pytest.raises(ValueError, match="Many w"):
        exact_polynomial([1, 1, 2], [1, 2, 3], 2)


def test_correct_digits_judges_the_worst_coefficient():
    exact = [Fraction(1000), Fraction(0)]
    assert correct_digits([1000, 0], exact) == 16
    assert correct_digits([1000.1, 1e-9], exact) == pytest.approx(4)
    assert correct_digits([1000, 1e-9], exact) == pytest.approx(9)
    assert correct_digits([-1e300, 0], exact) == correct_digits([np.nan, 0], exact) == 0


def value_of(digits):
    return sum(Fraction(d) / accurate.BASE ** (place + 1) for place, d in enumerate(digits))


def test_digits_are_exact_and_their_products_good_to_46_places():
    values = np.random.default_rng(0).uniform(-1, 1, 100)
    a = accurate.to_digits(values, 8)
    square = accurate.multiply(a, a)
    fourth = accurate.multiply(square, square)
    assert np.abs(fourth).max() <= accurate.BASE + 8
    for n, value in enumerate(map(Fraction, values)):
        assert value_of(a[:, n]) == value
        assert value_of(square[:, n]) == value**2
        assert abs(value_of(fourth[:, n]) - value**4) < 1e-46


def test_the_sums_are_exact_on_a_full_block_of_the_largest_values():
    x, t = 1 - np.abs(noise((2, accurate.BLOCK))) * 1e-6
    columns = np.array([[int(value * 2**160) for value in c] for c in (x**0, x, t)], dtype=object)
    found = accurate.exact_sums(x[:, np.newaxis], t, 1, np.zeros(1), 8)
    assert (found == columns[:-1] @ columns.T).all()


@pytest.mark.parametrize("seed", range(80))
def test_random_hard_polynomials(seed):
    rng = np.random.default_rng(seed)
    M = rng.integers(11)
    z = rng.uniform(-1, 1, rng.choice([M + 3, 82, 250]))
    x = (z + rng.choice([0, 7, 2000, 1e6])) * 10 ** rng.uniform(-8, 8)
    t = hard_targets(rng, np.vander((x - x.mean()) / x.std(), M + 1))
    assert polynomial_digits(x, t, M) >= 15


@pytest.mark.parametrize("seed", range(80))
def test_random_nearly_collinear_columns_of_different_scales(seed):
    rng = np.random.default_rng(seed)
    d = rng.integers(2, 9)
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    Z = rng.normal(size=(60, d)) * np.logspace(0, -rng.uniform(5, 8), d) @ rotation
    X = (Z + rng.choice([0, 10, 1e4], d)) * 10 ** rng.uniform(-9, 9, d)
    assert linear_digits(X, hard_targets(rng, np.c_[np.ones(60), X - X.mean(axis=0)])) >= 15


@pytest.mark.parametrize("seed", range(8))
def test_bunched_inputs_whose_powers_need_more_than_32_digits(seed):
    rng = np.random.default_rng(seed)
    x = rng.choice([-1, 1], 300) + rng.uniform(-0.01, 0.01, 300)
    Q = np.linalg.qr(np.vander(x, 10))[0]
    t = rng.normal(size=300)
    assert polynomial_digits(x, t - Q @ (Q.T @ t), 9) >= 14


@pytest.mark.parametrize("x", [np.arange(65), np.arange(257) / 256])
def test_a_high_order_on_inputs_that_scaling_leaves_within_a_half(x):
    assert polynomial_digits(x, noise(len(x)), 25) >= 15


def test_several_blocks_of_rows():
    N = 2 * accurate.BLOCK + 1
    x, t = 1e6 + np.sort(noise(N)), noise(N, 1)
    assert polynomial_digits(x, t, 4) >= 15
    assert linear_digits(np.c_[x, x + 1e-6 * noise(N, 2)], t) >= 15


@pytest.mark.parametrize("N", [30, 300])
@pytest.mark.parametrize(("offset", "M"), [(0, 5), (2000, 10), (1e9, 10), (1e14, 12)])
def test_a_line_is_recovered_however_much_cancels_in_the_conversion(offset, M, N):
    x = offset + np.arange(N)
    w = fit_polynomial(x, 5 + x, M).w
    assert w[:2].tolist() == [5, 1]
    assert np.abs(w[2:] * x.max() ** np.arange(2.0, M + 1)).max() < 1e-30


@pytest.mark.parametrize("penalize_intercept", [False, True])
@pytest.mark.parametrize("lam", LAMS)
@pytest.mark.parametrize(
    ("x", "M"),
    [
        (YEARS, 2),
        (YEARS, 9),
        (YEARS[:4], 9),
        (np.repeat(YEARS[:5], 60), 7),
        (np.repeat([1e6, 2e6, 3e6, 4e6, 5e6], 60), 9),
        (np.arange(10) / 9, 9),
        (np.arange(10) / 9, 15),
        (3e6 + 100 * noise(250), 5),
        (1e-9 * noise(12), 6),
        ([2000], 3),
        ([0, 1234.567], 9),
        (np.repeat([0, 310.7, 1234.567], 3), 8),
        ([1e-8], 9),
        ([0.3, 0.3, 0.3], 2),
        (YEARS, 0),
    ],
)
def test_penalised_polynomials(x, M, lam, penalize_intercept):
    assert polynomial_digits(x, noise(len(x), 1), M, lam, penalize_intercept) >= 15


@pytest.mark.parametrize("penalize_intercept", [False, True])
@pytest.mark.parametrize("lam", LAMS)
@pytest.mark.parametrize(
    "X",
    [
        noise((20, 3)) * [1e-9, 1, 1e9],
        np.c_[YEARS, 2 * YEARS, YEARS - 1979],
        np.c_[YEARS, np.ones(47), np.full(47, 0.1), np.zeros(47)],
        1000 + noise((4, 12)),
        [[1.5, -2, 1e6]],
    ],
    ids=["scales", "collinear", "constant", "wide", "one row"],
)
def test_penalised_linear_models(X, lam, penalize_intercept):
    assert linear_digits(X, noise(len(X), 1), lam, penalize_intercept) >= 15


@pytest.mark.parametrize(
    ("x_scale", "t_scale"), [(1e150, 1), (1e-150, 1), (1, 1e280), (1, 1e-280), (1e150, 1e150)]
)
def test_extreme_scales(x_scale, t_scale):
    x, t = x_scale * noise(12), t_scale * noise(12, 1)
    assert polynomial_digits(x, t, 2) >= 15
    assert polynomial_digits(x, t, 1, 1.0) >= 15
    assert linear_digits(np.c_[x, noise(12, 2) / x_scale], t) >= 15


@pytest.mark.parametrize("lam", [0, 1])
def test_predictions_on_raw_years_do_not_suffer_the_cancellation_in_w(lam):
    t = noise(47)
    w = exact_polynomial(YEARS, t, 9, lam)
    exact = [float(sum(w_j * year**j for j, w_j in enumerate(w))) for year in range(1970, 2040)]
    found = fit_polynomial(YEARS, t, 9, lam).predict(np.arange(1970, 2040))
    np.testing.assert_allclose(found, exact, rtol=1e-12, atol=1e-13)


@pytest.mark.parametrize("seed", range(30))
def test_near_the_limit_a_fit_is_right_or_refused(seed):
    rng = np.random.default_rng(seed)
    x, t = rng.normal(size=(2, 40))
    X = np.c_[x, x + 10 ** rng.uniform(-17, -9) * rng.normal(size=40)]
    try:
        fit = fit_linear(X, t)
    except ValueError as error:
        assert "collinear" in str(error)
        assert np.linalg.cond(X) > 1e11
    else:
        assert correct_digits(fit.w, exact_linear(X, t)) >= 15


@pytest.mark.parametrize("x", [[0, 1, 1e60], np.logspace(0, 9, 10), np.logspace(-60, 0, 7)])
@pytest.mark.parametrize("lam", [1e-200, 1e-18, 1.0])
def test_a_penalised_fit_to_inputs_of_wildly_different_sizes_is_right_or_refused(x, lam):
    try:
        assert polynomial_digits(x, noise(len(x)), 4, lam) >= 13
    except ValueError as error:
        assert "ill-conditioned" in str(error)


def test_the_callers_decimal_settings_do_not_matter():
    with decimal.localcontext(prec=3, traps=[decimal.Inexact, decimal.FloatOperation]):
        assert polynomial_digits(YEARS, noise(47), 5, 1.0) >= 15


@pytest.fixture
def quick(monkeypatch):
    """The problems that a shortcut solved, each with the long method's answer to it."""
    solved = []

    def watch(module, name):
        shortcut = getattr(module, name)

        def watched(problem, *settings):
            found = shortcut(problem, *settings)
            if found:
                M_lam_first = settings if len(settings) == 3 else (1, *settings)
                w = accurate.solve(problem.X, problem.t, *M_lam_first, *found[2:])[0]
                solved.append((found[0].astype(float), [Fraction(value) for value in w]))
            return found

        monkeypatch.setattr(module, name, watched)

    watch(refinement, "solve")
    watch(shortcuts, "with_fewer_places")
    return solved


@pytest.mark.parametrize("seed", range(40))
def test_refinement_agrees_with_the_long_method(quick, seed):
    rng = np.random.default_rng(seed)
    N, d = rng.choice([5, 40, 300, accurate.BLOCK + 9]), rng.integers(7, 15)
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    Z = rng.normal(size=(N, d)) * np.logspace(0, -rng.uniform(0, 3), d) @ rotation
    first = rng.integers(2)
    X = (Z + first * rng.choice([0, 10, 1e6], d)) * 10 ** rng.uniform(-1, 1, d)
    lam = rng.choice([0, 1e-3, 1, 1e12] if d < N else [1e-3, 1, 1e12])
    some_are_zero = rng.normal(size=d) * rng.integers(2, size=d)
    t = hard_targets(rng, np.c_[np.ones(N), Z]) if seed % 2 else X @ some_are_zero
    fit_linear(X, t, lam, not first)
    [(w, truth)] = quick
    assert correct_digits(w, truth) >= 15


@pytest.mark.parametrize("seed", range(30))
def test_fewer_places_are_used_only_where_they_are_enough(quick, seed):
    rng = np.random.default_rng(seed)
    M, z = rng.integers(2, 15), rng.uniform(-1, 1, 1000) ** rng.choice([1, 3])
    z = np.round(z, rng.choice([1, 16]))
    x = (z + rng.choice([0, 1, 2000])) * 10 ** rng.uniform(-3, 3)
    t = [hard_targets(rng, np.vander(z, M + 1)), 1 + z * z, np.sin(3 * z)][seed % 3]
    fit_polynomial(x, t, M, rng.choice([0, 0, 1e-6, 1]), seed % 2)
    fit_polynomial(z, noise(1000), 3)
    assert quick
    assert min(correct_digits(w, truth) for w, truth in quick) >= 14


def test_whole_numbers_come_out_whole_from_a_wide_table(quick):
    X = np.random.default_rng(0).integers(-9, 9, (60, 12))
    w = np.arange(-4, 8)
    assert fit_linear(X, X @ w).w.tolist() == [0, *w]
    assert quick


def test_a_wide_ridge_fit_matches_its_dual_form():
    X, t = noise((50, 500)), noise(50, 1)
    U = X - X.mean(axis=0)
    slopes = U.T @ np.linalg.solve(U @ U.T + np.eye(50), t - t.mean())
    np.testing.assert_allclose(fit_linear(X, t, 1).w[1:], slopes, rtol=1e-8)
