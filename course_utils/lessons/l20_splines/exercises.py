"""Lesson 20."""

from collections.abc import Callable, Iterator

import numpy as np

from course_utils.checking.exercise import Choice, Function, Lesson, Mistake, Number
from course_utils.lessons.l20_splines.formulas import (
    PRESENT,
    errors_by_rate,
    keeling_curve,
    natural_basis,
    roughness_matrix,
    season_columns,
    spline_basis,
    spline_forecast,
)


def uneven(rng: np.random.Generator, count: int, low: float, high: float) -> np.ndarray:
    """Rising numbers with one decimal, and gaps from `low` to `high`."""
    return rng.uniform(low, high, count).cumsum().round(1)


def splines(rng: np.random.Generator) -> Iterator[tuple]:
    """Inputs on both sides of the knots and exactly on one, at zero, repeated, and with no knot."""
    yield np.array([0.0, 1.5, 2.0, 4.5]), np.array([2.0]), 1
    for N, K, degree in [(4, 2, 2), (6, 1, 3), (9, 3, 1), (7, 4, 3)]:
        knots = uneven(rng, K, 0.5, 1)
        yield np.append(rng.uniform(-1, 4, N - 2).round(1), [-0.5, 4.5]), knots, degree
    yield np.array([0.5, 0.5, 3.0, -1.0, 2.5]), np.array([]), 2
    yield np.array([0, 2, 2, 5, 7]), np.array([2, 4]), 3


def natural_splines(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.0, 1.5, 2.0, 5.0]), np.array([1.0, 2.0, 4.0])
    for N, K in [(5, 4), (7, 3), (4, 6), (9, 5)]:
        knots = uneven(rng, K, 0.5, 1.5)
        inside = rng.uniform(knots[0], knots[-1], N - 3).round(1)
        yield np.append(inside, [-0.5, knots[-1], knots[-1] + 2]), knots
    yield np.array([0.5, 0.5, 3.0]), np.array([0.0, 2.0])
    yield np.array([0, 2, 2, 5, 9]), np.array([0, 3, 4, 7])


def times(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.0, 0.1, 0.25]), 1
    for N, harmonics in [(3, 2), (5, 1), (4, 3), (7, 2)]:
        yield np.append(rng.uniform(-1, 5, N - 1).round(2), 1.15), harmonics
    yield np.array([0, 1, 1, 4, 6]), 2


def grids(rng: np.random.Generator) -> Iterator[tuple]:
    for G, M, step in [(4, 2, 0.5), (5, 3, 0.2), (3, 2, 3.0), (8, 4, 0.25), (6, 3, 0.1)]:
        curved = np.arange(G)[:, np.newaxis] ** 2
        yield (rng.uniform(-0.4, 0.4, (G, M)) + curved * np.arange(M)).round(1), step
    yield np.vander(np.arange(6), 4, increasing=True), 2


def series(rng: np.random.Generator) -> Iterator[tuple]:
    """Uneven times that fill the year, one of them repeated, and new times in and beyond them."""
    for N, count, K in [(12, 2, 3), (14, 3, 4), (11, 4, 2), (20, 3, 5), (25, 6, 4)]:
        years = np.arange(N) ** 2 // (2 * N)
        x = np.sort(years + 0.382 * np.arange(N) % 1).round(2)
        x[5] = x[4]
        t = (0.1 * x**2 + np.sin(2 * np.pi * x) + rng.normal(0, 0.5, N)).round(1)
        yield x, t, np.append(x[-1] + uneven(rng, count - 1, 0.3, 1), 1.3).round(2), K
    yield x, t.astype(int), np.array([0, 13, 15]), 3


def growths(rng: np.random.Generator) -> Iterator[tuple]:
    for N, rates in [
        (4, [0.5, 1.0]),
        (5, [-0.5, 0.2, 0.8]),
        (7, [0.3, 0.3]),
        (9, [0.4]),
        (6, [1, -1]),
    ]:
        x = np.append(0, uneven(rng, N - 1, 0.3, 0.8))
        t = (5 + x**2 + rng.normal(0, 0.3, N) + np.arange(N) % 2).round(1)
        yield x, t, np.array(rates, dtype=float)
    yield np.array([0, 1, 1, 2, 4]), np.array([3, 4, 6, 7, 20]), np.array([-1, 1, 2])


def with_hinges(hinge: Callable) -> Callable:
    """The right powers, then `hinge(x, knot, degree)` for each knot."""
    return lambda x, knots, degree: np.column_stack(
        [spline_basis(x, knots[:0], degree)] + [hinge(x, knot, degree) for knot in knots]
    )


def cube(x: np.ndarray, knot: float) -> np.ndarray:
    return np.maximum(x - knot, 0) ** 3


def d(x: np.ndarray, knot: float, last: float) -> np.ndarray:
    return (cube(x, knot) - cube(x, last)) / (last - knot)


def natural_with(column: Callable) -> Callable:
    """1 and x, then `column(x, knot, knots)` for all but the last two knots."""
    return lambda x, knots: np.column_stack(
        [np.ones(len(x)), x] + [column(x, knot, knots) for knot in knots[:-2]]
    )


def waves(angle: Callable, pair: tuple = (np.sin, np.cos)) -> Callable:
    """The pair of functions at `angle(x, k)`, for each harmonic k."""
    return lambda x, harmonics: np.column_stack(
        [wave(angle(x, k)) for k in range(1, harmonics + 1) for wave in pair]
    )


def roughness_with(order: int = 2, power: int = -3) -> Callable:
    return lambda B, step: (
        np.diff(B, order, axis=0).T @ np.diff(B, order, axis=0) * float(step) ** power
    )


def quantile_knots(x: np.ndarray, K: int) -> np.ndarray:
    return np.quantile(x, np.linspace(0, 1, K))


def forecast_with(
    knots: Callable, new_knots: Callable | None = None, harmonics: int = 2
) -> Callable:
    """`knots(x, x_new, K)` places the knots for the fit, and `new_knots` those for the forecast."""

    def columns(x: np.ndarray, places: np.ndarray) -> np.ndarray:
        return np.column_stack([natural_basis(x, places), season_columns(x, 2)[:, : 2 * harmonics]])

    def forecast(x: np.ndarray, t: np.ndarray, x_new: np.ndarray, K: int) -> np.ndarray:
        w = np.linalg.lstsq(columns(x, knots(x, x_new, K)), t)[0]
        return columns(x_new, (new_knots or knots)(x, x_new, K)) @ w

    return forecast


def from_training(x: np.ndarray, x_new: np.ndarray, K: int) -> np.ndarray:
    return quantile_knots(x, K)


def errors_with(columns: Callable) -> Callable:
    """The RMS error of a fit to `columns(x, rate)`, for each rate."""

    def error(Phi: np.ndarray, t: np.ndarray) -> float:
        return np.sqrt(np.mean((Phi @ np.linalg.lstsq(Phi, t)[0] - t) ** 2))

    return lambda x, t, rates: np.array([error(np.column_stack(columns(x, r)), t) for r in rates])


def forward_scores(K: int = 6, folds: int = 4, size: int = 260) -> np.ndarray:
    """A row for each fold of the weeks before 1992: its RMS error, and its R²."""
    x, t = keeling_curve()
    N, scores = int(np.sum(x < PRESENT)), []
    for cut in range(N - folds * size, N, size):
        later = slice(cut, cut + size)
        mse = np.mean((spline_forecast(x[:cut], t[:cut], x[later], K) - t[later]) ** 2)
        scores.append([np.sqrt(mse), 1 - mse / t[later].var()])
    return np.array(scores)


PEAK = np.arctan2(-0.3, -0.4) % (2 * np.pi) / (2 * np.pi)

# fmt: off
LESSON = Lesson(20, "Splines and seasons", [
    Number(
        "hinges_by_hand", lambda: (330.5, 1.1), points=2, parts=("the value", "the slope"),
        mistakes=[
            Mistake("hinge_not_cut", "The last hinge has not started yet at x = 15. Before its knot it is "
                    "zero, and never negative.", lambda: (327.5, 1.7)),
            Mistake("coefficient_as_slope", "A hinge's coefficient is the change of slope at its knot. "
                    "The earlier slope carries on, and the hinge adds to it.", lambda: (326.5, 0.3)),
            Mistake("last_slope", "The last hinge adds to the slope only after its knot, and x = 15 is "
                    "before it.", lambda: (330.5, 1.7)),
            Mistake("change_of_slope", "That is the change of slope at the first knot. The earlier "
                    "slope carries on, and the hinge adds to it.", lambda: (330.5, 0.3)),
            Mistake("hinge_not_shifted", "A hinge counts from its own knot, so it starts at zero. You "
                    "used the whole of x.", lambda: (333.5, 1.1)),
            Mistake("hinges_ignored", "That is the first piece, continued. One knot lies before x = 15.",
                    lambda: (329.0, 0.8)),
        ],
        hints=["At $x = 15$, which hinges are above zero?", "The slope of a hinge is 0 before its knot "
               "and 1 after it."],
        reasoning="$317 + 0.8 \\times 15 + 0.3 \\times 5 + 0 = 330.5$. The slope is 0.8 up to the first "
        "knot, $0.8 + 0.3 = 1.1$ up to the second, and 1.7 after that.",
    ),
    Function(
        spline_basis, splines, points=2,
        mistakes=[
            Mistake("not_cut_off", "Your knot columns are not zero before their knots. They are then "
                    "ordinary polynomials, and add nothing to the powers.",
                    with_hinges(lambda x, knot, p: (x - knot) ** p)),
            Mistake("power_before_maximum", "You take the power first and the maximum second. An even "
                    "power is never negative, so nothing is cut off.",
                    with_hinges(lambda x, knot, p: np.maximum((x - knot) ** p, 0))),
            Mistake("hinge_not_raised", "Your hinges are not raised to the power `degree`, so the curve "
                    "keeps its corners.", with_hinges(lambda x, knot, p: np.maximum(x - knot, 0))),
            Mistake("always_cubed", "You cube every hinge. The power is `degree`.",
                    with_hinges(lambda x, knot, p: cube(x, knot))),
            Mistake("hinge_faces_left", "Your hinges are zero after their knots. They should be zero "
                    "before them.", with_hinges(lambda x, knot, p: np.maximum(knot - x, 0) ** p)),
            Mistake("hinge_not_shifted", "After the knot you use x itself, so the column jumps. Measure "
                    "x from the knot.", with_hinges(lambda x, knot, p: np.where(x > knot, x, 0) ** p)),
            Mistake("highest_power_first", "Your powers run downwards, as `np.vander` gives them by "
                    "default. Start with the ones.", lambda x, knots, p: np.column_stack(
                        [np.vander(x, p + 1), spline_basis(x, knots, p)[:, p + 1:]])),
            Mistake("top_power_missing", "Your powers stop one short. `range(degree)` ends at "
                    "`degree - 1`.", lambda x, knots, p: np.delete(spline_basis(x, knots, p), p, axis=1)),
        ],
        hints=[
            "Make a list of columns, first the powers and then one for each knot, and use "
            "`np.column_stack`.",
            "`np.maximum(a, 0)` works entry by entry. `np.max` and `max` do not.",
        ],
        reasoning="Once the knots are fixed these are ordinary columns, so the model is linear in "
        "$\\mathbf{w}$ and lesson 03 applies unchanged. With no knots it is the polynomial's design "
        "matrix.",
    ),
    Function(
        natural_basis, natural_splines, points=3,
        mistakes=[
            Mistake("last_d_not_subtracted", "Your columns are the dₖ themselves, which still curve after "
                    "the last knot. Subtract the last of them from each of the others.",
                    natural_with(lambda x, knot, knots: d(x, knot, knots[-1]))),
            Mistake("every_d_kept", "You return all K − 1 of the dₖ. The columns are their differences "
                    "from the last one, and there are K − 2 of those.", lambda x, knots: np.column_stack(
                        [np.ones(len(x)), x] + [d(x, knot, knots[-1]) for knot in knots[:-1]])),
            Mistake("column_of_zeros", "Your last column is all zeros: it is the last dₖ minus itself. "
                    "Stop one knot sooner.",
                    lambda x, knots: np.column_stack([natural_basis(x, knots), 0 * x])),
            Mistake("last_knot_has_no_d", "You subtract a dₖ made from the last knot, which is 0 / 0. "
                    "The last dₖ belongs to the knot before it: `knots[-2]`.",
                    natural_with(lambda x, knot, knots: np.full(len(x), np.nan))),
            Mistake("not_divided", "Each dₖ is divided by the distance from its knot to the last knot. "
                    "Without that, the x² terms do not cancel.",
                    natural_with(lambda x, knot, knots: cube(x, knot) - cube(x, knots[-2]))),
            Mistake("last_cube_left_out", "You leave the last knot's cube out of dₖ. Your columns are "
                    "right up to that knot, and stay cubic after it.",
                    natural_with(lambda x, knot, knots: cube(x, knot) / (knots[-1] - knot)
                                 - cube(x, knots[-2]) / (knots[-1] - knots[-2]))),
            Mistake("neighbour_subtracted", "You subtract the next dₖ from each. That spans the same "
                    "curves, but the exercise asks for the last one to be subtracted from all.",
                    natural_with(lambda x, knot, knots: d(x, knot, knots[-1])
                                 - d(x, knots[knots > knot][0], knots[-1]))),
            Mistake("line_left_out", "The first two columns, the ones and x, are missing.",
                    lambda x, knots: natural_basis(x, knots)[:, 2:]),
        ],
        hints=[
            "Build a list `d` with one array for each knot except the last: `knots[:-1]`.",
            "The maths counts from 1 and Python from 0. In your list, $d_{K-1}$ is `d[-1]`.",
            "With two knots there are no differences to take, and the result is a straight line's matrix.",
        ],
        reasoning="Every curved column is zero before the first knot and straight after the last, so any "
        "mixture of them is straight on both sides. There are $2 + (K - 2) = K$ columns.",
    ),
    Choice(
        "what_natural_promises", right="c", points=1,
        wrong={
            "a": ("bend_continued", "That continues the bend, as a parabola would. The rise slowed "
                  "before the last knot. What is the second derivative after it?"),
            "b": ("straight_means_flat", "The second derivative is zero there, and the slope is not. The "
                  "curve goes on rising or falling."),
            "d": ("overall_slope_continued", "That average includes the years before the last knot, "
                  "where the curve was still bending and its slope was different."),
        },
        hints=["What shape has the curve after its last knot? Which of the three values lie on that part?"],
        reasoning="From $x = 34$ on, the curve is a straight line. It rises by 2.6 in two years, so it "
        "reaches $355 + 10 \\times 1.3 = 368$. In a line, a small change in the data cannot grow like a "
        "high power. That limits the damage. Whether the future follows that line is an assumption "
        "about the world, and no choice of columns can make it true.",
    ),
    Number(
        "peak_of_the_wave", lambda: (0.5, PEAK), points=2,
        parts=("the amplitude", "the time of the peak"),
        mistakes=[
            Mistake("trough_for_peak", "That is the lowest point. arctan(a / b) cannot tell (a, b) from "
                    "(−a, −b). Use `np.arctan2(a, b)`, or look at both signs.", lambda: (0.5, PEAK - 0.5)),
            Mistake("sine_and_cosine_swapped", "You have exchanged a and b. The coefficient of the sine "
                    "is A sin(2πx₀).", lambda: (0.5, 1.25 - PEAK)),
            Mistake("last_years_peak", "That is a peak, in the year before. Add one year.",
                    lambda: (0.5, PEAK - 1)),
            Mistake("angle_for_time", "That is the angle in radians. A year is 2π of them.",
                    lambda: (0.5, 2 * np.pi * PEAK)),
            Mistake("sizes_added", "The sine and the cosine peak at different times, so their sizes do "
                    "not simply add. Use sin² + cos² = 1.", lambda: (0.7, PEAK)),
            Mistake("peak_to_trough", "That is from the lowest point to the highest. The amplitude is "
                    "measured from the middle.", lambda: (1.0, PEAK)),
        ],
        hints=[
            "You know $A\\sin 2\\pi x_0$ and $A\\cos 2\\pi x_0$. Square both and add them.",
            "The sine and cosine are both negative. In which quarter of the circle is the angle?",
        ],
        reasoning="$A = \\sqrt{0.09 + 0.16} = 0.5$. The angle with sine $-0.6$ and cosine $-0.8$ is 3.79 "
        "radians, and $3.79 / 2\\pi = 0.60$ of a year, which is in August.",
    ),
    Choice(
        "read_the_seasons", right="a", points=1,
        wrong={
            "b": ("trend_for_seasons", "An error in the trend differs from year to year. Here all the "
                  "years are laid on top of each other, and it shows only as scatter."),
            "c": ("longer_wave", "A wave of two years is up in one May and down in the next, so it would "
                  "average to zero in this plot. Count the peaks within one year."),
            "d": ("phase_not_fitted", "The sine and cosine together already choose the best time for the "
                  "peak. A shifted copy is a mixture of those two columns, and adds nothing."),
        },
        hints=["How many times does the mean residual rise and fall in one year?"],
        reasoning="The mean residual makes two waves in a year, which is the second harmonic. The real "
        "cycle rises for over seven months and falls for under five, while one sine wave rises for six "
        "and falls for six.",
    ),
    Function(
        season_columns, times, points=2,
        mistakes=[
            Mistake("two_pi_missing", "sin(x) repeats every 2π years. Your angle must grow by 2π in one "
                    "year.", waves(lambda x, k: k * x)),
            Mistake("pi_for_two_pi", "Your first wave takes two years. A full turn is 2π.",
                    waves(lambda x, k: np.pi * k * x)),
            Mistake("divided_by_k", "You divide by k, so your waves get longer and do not repeat each "
                    "year. Harmonic k makes k waves in a year.", waves(lambda x, k: 2 * np.pi * x / k)),
            Mistake("counted_from_zero", "Your k starts at 0, which gives a column of zeros and a column "
                    "of ones. Start at 1.", waves(lambda x, k: 2 * np.pi * (k - 1) * x)),
            Mistake("k_unused", "Every pair of your columns is the same. The angle needs k.",
                    waves(lambda x, k: 2 * np.pi * x)),
            Mistake("cosine_first", "Within each pair, the sine comes first.",
                    waves(lambda x, k: 2 * np.pi * k * x, (np.cos, np.sin))),
            Mistake("sines_together", "You put all the sines before all the cosines. Keep each "
                    "harmonic's pair together.", lambda x, h: np.column_stack(
                        [season_columns(x, h)[:, ::2], season_columns(x, h)[:, 1::2]])),
            Mistake("ones_included", "Leave out the ones column. The trend has one already.",
                    lambda x, h: np.column_stack([np.ones(len(x)), season_columns(x, h)])),
        ],
        hints=[
            "A wave that repeats $k$ times in a year has an angle that grows by $2\\pi k$ in a year.",
            "Loop over `range(1, harmonics + 1)`, and add two columns to a list each time.",
        ],
        reasoning="Each column has the same value at $x$ and at $x + 1$, so any mixture of them repeats "
        "every year. For another period $P$, use $x / P$ in place of $x$.",
    ),
    Function(
        roughness_matrix, grids, points=2,
        mistakes=[
            Mistake("first_differences", "You use first differences, which measure slope. A straight line "
                    "would then be penalised. Roughness needs second differences.", roughness_with(1, -1)),
            Mistake("first_differences_as_second", "You take differences once, and scale them as second "
                    "differences. Take them twice.", roughness_with(1)),
            Mistake("width_left_out", "You add up the squared second derivatives. An integral also "
                    "multiplies each by the width of its strip.", roughness_with(power=-4)),
            Mistake("divided_by_step_once", "A second difference is divided by the square of the step.",
                    roughness_with(power=-1)),
            Mistake("not_divided_by_step", "Second differences are not yet second derivatives. Divide "
                    "them by the square of the step.", roughness_with(power=1)),
            Mistake("step_unused", "You do not use `step`, so a finer grid would give a different "
                    "roughness for the same curve.", roughness_with(power=0)),
            Mistake("one_per_grid_point", "That is CCᵀ, with a row for each grid point. Ω has a row for "
                    "each coefficient.",
                    lambda B, step: np.diff(B, 2, axis=0) @ np.diff(B, 2, axis=0).T / step**3),
        ],
        hints=[
            "The curve on the grid is `B @ w`. So take second differences down the rows of `B`, and get a "
            "matrix `C` for which `C @ w` holds the second derivatives.",
            "The sum of the squares of $C\\mathbf{w}$ is $\\mathbf{w}^\\top C^\\top C\\,\\mathbf{w}$. What "
            "turns that sum into an integral?",
        ],
        reasoning="The roughness is $\\text{step} \\times \\|C\\mathbf{w}\\|^2$, so $\\Omega = "
        "\\text{step} \\times C^\\top C$. `np.diff(B, 2, axis=0)` gives the same second differences.",
    ),
    Choice(
        "heavy_smoothing", right="d", points=1,
        wrong={
            "a": ("smoothing_as_ridge", "That is what lesson 08's penalty does, because it charges for "
                  "the slope's coefficient. What is the roughness of a sloping line?"),
            "b": ("everything_shrinks", "Raising a curve does not change its second derivative, so the "
                  "penalty gives no reason to move it towards zero."),
            "c": ("constant_curvature_is_free", "A parabola's second derivative is constant, but it is "
                  "not zero. A large enough λ makes it too expensive."),
        },
        hints=["Which curves have a roughness of exactly zero? Which of those has the smallest error?"],
        reasoning="Every straight line has $y'' = 0$ and costs nothing, and every other curve costs more "
        "and more. Among the lines only the squared error is left to decide. The next figure subtracts "
        "that very line from its left panel, so there it will look level.",
    ),
    Function(
        spline_forecast, series, points=3, tolerance=1e-5,
        mistakes=[
            Mistake("knots_moved", "You place new knots for `x_new`. The coefficients belong to the "
                    "columns that they were fitted with, so keep the training knots.",
                    forecast_with(from_training, lambda x, x_new, K: quantile_knots(x_new, K))),
            Mistake("knots_from_all_times", "Your knots depend on `x_new` too. The last knot is then "
                    "beyond the data, and the forecast is no longer straight.",
                    forecast_with(lambda x, x_new, K: quantile_knots(np.append(x, x_new), K))),
            Mistake("evenly_spaced_knots", "Your knots are evenly spaced in x. Put them at evenly spaced "
                    "quantiles, so that each piece has as many rows.",
                    forecast_with(lambda x, x_new, K: np.linspace(x.min(), x.max(), K))),
            Mistake("seasons_left_out", "Your model has the trend only. Put the seasonal columns beside "
                    "it.", forecast_with(from_training, harmonics=0)),
            Mistake("one_harmonic", "You use one harmonic, and two are wanted.",
                    forecast_with(from_training, harmonics=1)),
            Mistake("training_predictions", "Those are the predictions at `x`. Build the same columns "
                    "for `x_new`.", lambda x, t, x_new, K: spline_forecast(x, t, x, K)),
        ],
        hints=[
            "You need two design matrices, one for `x` and one for `x_new`. What must they share?",
            "`np.column_stack` joins your two blocks of columns. `np.linalg.lstsq(Phi, t)[0]` is "
            "$\\mathbf{w}$.",
        ],
        reasoning="The knots are learned from the training rows, like lesson 05's means and sds, and are "
        "part of the model. Trend and seasons are fitted together, in one least-squares problem.",
    ),
    Choice(
        "when_shuffling_is_fair", right="b", points=1,
        wrong={
            "a": ("short_forecast_as_gap", "A shuffled week has neighbours on both sides. A forecast has "
                  "them on one side only, and most of its weeks are months from any."),
            "c": ("long_gap_as_short", "In the middle of that gap the nearest value is a year away. To "
                  "imitate it, hold out blocks of two years."),
            "d": ("past_is_not_extrapolation", "1950 is outside the data, just as 2000 is. The direction "
                  "makes no difference."),
        },
        hints=["In a shuffled fold, how far is a held-out week from the nearest training week?"],
        reasoning="Shuffling holds out scattered weeks whose neighbours are known. That is exactly the "
        "task of filling one lost week, and for that task many knots really are better.",
    ),
    Choice(
        "flat_forecast", right="b", points=1,
        wrong={
            "a": ("flat_as_underfit", "The curve follows the training years closely. With more knots it "
                  "would still turn flat on the very day that the data end."),
            "c": ("all_splines_flat", "Your own splines did not do this. The cubic went on as a cubic, "
                  "and the natural spline as a sloping line."),
            "d": ("flat_as_finding", "The fit does slow down near 1991. But your own cubic spline is the "
                  "same curve up to then, and it went on to fall steeply. The data did not choose this."),
        },
        hints=["In the notebook, run `help(SplineTransformer)`, and read about the arguments that "
               "we did not give."],
        reasoning='The default is `extrapolation="constant"`. `"continue"` carries on the last cubic, as '
        'your `spline_basis` does, and `"linear"` follows its tangent. Neither is a natural spline, whose '
        "fit is also made to straighten as it nears the end. Always plot a forecast.",
    ),
    Number(
        "five_year_score", lambda: forward_scores()[:, 0].mean(), points=2,
        mistakes=[
            Mistake("negative_score", "scikit-learn's scores are higher for better models, so it reports "
                    "minus the error. An RMS error is positive.", lambda: -forward_scores()[:, 0].mean()),
            Mistake("default_score", "That is R², the default score. Give the `scoring` argument.",
                    lambda: forward_scores()[:, 1].mean()),
            Mistake("ten_year_folds", "That is the score for the two folds of ten years. Make a new "
                    "`TimeSeriesSplit`.", lambda: forward_scores(folds=2, size=520)[:, 0].mean()),
            Mistake("default_size", "Without `test_size`, each fold is a fifth of the rows.",
                    lambda: forward_scores(size=1703 // 5)[:, 0].mean()),
            Mistake("four_knots", "That is the score with four knots. Build the model with six.",
                    lambda: forward_scores(K=4)[:, 0].mean()),
            Mistake("squared_error", "That is the mean squared error. Ask for its root.",
                    lambda: np.mean(forward_scores()[:, 0] ** 2)),
        ],
        hints=[
            "Change three things in the call of `cross_val_score`: the model, the number of folds and "
            "their size.",
            "`TimeSeriesSplit(n_splits=4, test_size=260)` makes the folds. Use the weeks before 1992.",
        ],
        reasoning="The four folds give 1.33, 2.01, 1.04 and 1.14 ppm. They differ by a factor of two, so "
        "small differences between models mean little.",
    ),
    Function(
        errors_by_rate, growths, points=2,
        mistakes=[
            Mistake("no_constant", "Your curve has no w₀. It needs a ones column.",
                    errors_with(lambda x, rate: [np.exp(rate * x)])),
            Mistake("rate_outside", "You multiply exp(x) by the rate, and w₁ simply undoes that. The rate "
                    "belongs inside the exponential.", errors_with(lambda x, rate: [x**0, np.exp(x)])),
            Mistake("decay_for_growth", "You use exp(−rate · x). There is no minus sign.",
                    errors_with(lambda x, rate: [x**0, np.exp(-rate * x)])),
            Mistake("sum_of_squares", "That is the sum of the squared residuals. Take their mean, and "
                    "then the root.", lambda x, t, rates: len(x) * errors_by_rate(x, t, rates) ** 2),
            Mistake("best_rate_returned", "That is the best rate. Return the error for every rate.",
                    lambda x, t, rates: rates[np.argmin(errors_by_rate(x, t, rates))]),
        ],
        hints=[
            "With the rate fixed, `np.exp(rate * x)` is just a column of numbers.",
            "Fit a straight line to `t` against that column, and take the RMS of its residuals.",
        ],
        reasoning="Only $w_2$ has to be searched for. For each value of it, the best $w_0$ and $w_1$ have "
        "a closed form. So a search in three dimensions becomes a curve that you can plot.",
    ),
])
# fmt: on
