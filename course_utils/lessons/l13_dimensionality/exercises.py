"""Lesson 13."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from course_utils.checking.exercise import Choice, Function, Lesson, Mistake, Number
from course_utils.maths.bases import product_basis
from course_utils.maths.dimensions import (
    coefficient_count,
    distances,
    neighbour_average,
    occupied_cells,
)


def sizes(rng: np.random.Generator) -> Iterator[tuple]:
    yield from [(3, 2), (1, 4), (5, 1), (4, 0), (1, 0), (2, 2)]
    for _ in range(3):
        yield int(rng.integers(5, 13)), int(rng.integers(2, 5))
    yield from [(30, 3), (2, 19)]  # a product on the way overflows a NumPy integer


def points_in_cells(rng: np.random.Generator) -> Iterator[tuple]:
    """Some cells are shared and some are empty. A wall that has a point on it is exact in binary."""
    for N, D, bins in [(4, 2, 2), (9, 1, 5), (30, 2, 5), (40, 3, 4), (50, 6, 2), (120, 2, 10)]:
        addresses = rng.integers(0, bins, (N, D))
        addresses[-1] = addresses[0]
        yield ((addresses + rng.uniform(0.1, 0.9, (N, D))) / bins).round(2), bins
    yield np.array([[0, 0.5], [0.2, 0.7], [0.25, 0.5], [0.3, 0.74], [0.5, 0], [0.99, 0.99]]), 4
    yield np.array([[0.07, 0.57], [0.57, 0.07], [0.08, 0.58]]), 20  # cells (1, 11) and (11, 1)
    # Too many cells to build, but not to number. A browser's integers have only 32 bits.
    D = int(np.log10(np.iinfo(np.intp).max))
    yield (rng.integers(0, 10, (3, D))[[0, 1, 0, 2]] + 0.5) / 10, 10


def two_sets(rng: np.random.Generator) -> Iterator[tuple]:
    for K, N, D in [(1, 3, 2), (3, 4, 2), (5, 2, 3), (4, 6, 1), (2, 5, 9)]:
        yield rng.normal(0, 2, (K, D)).round(1), rng.normal(0, 2, (N, D)).round(1)
    yield np.array([[0, 0], [3, -4.0], [3, -4]]), np.array([[3, -4.0], [0, 1]])
    yield rng.integers(-5, 6, (3, 2)), rng.integers(-5, 6, (4, 2))


def neighbourhoods(rng: np.random.Generator) -> Iterator[tuple]:
    for N, D, K, k in [(4, 1, 3, 2), (7, 2, 3, 1), (12, 3, 5, 4), (20, 5, 8, 3), (15, 4, 6, 5)]:
        while True:  # until no two neighbours are equally near
            X, X_new = rng.random((N, D)).round(2), rng.random((K, D)).round(2)
            if np.diff(np.sort(distances(X_new, X))).min() > 1e-6:
                break
        t = rng.permutation(3 * N)[:N] if k == 5 else rng.normal(0, 2, N).round(2)
        yield X, t, X_new, k
    X = np.array([[0, 0], [3, 0], [2, 2], [-5, 1], [0, 9.0]])  # the first new row is one of these
    yield X, np.array([1, 1, 0, -4, 7.0]), np.array([[3, 0], [-1, 0.0], [-4, 8]]), 2


def addresses_by(rounding: Callable[[np.ndarray], np.ndarray]) -> Callable:
    return lambda X, bins: len(np.unique(rounding(X * bins), axis=0))


def of_gaps(measure: Callable[[np.ndarray], np.ndarray]) -> Callable:
    """A `distances` that applies `measure` to the (K, N, D) array of differences."""
    return lambda A, B: measure(A[:, np.newaxis] - B)


def ranked_targets(X: np.ndarray, t: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """For each new point, all the targets from the nearest to the farthest."""
    return t[np.argsort(distances(X_new, X))]


# fmt: off
LESSON = Lesson(13, "The curse of dimensionality", [
    Function(
        coefficient_count, sizes, points=1, forbid=[product_basis], tolerance=1e-9, digits=True,
        mistakes=[
            Mistake("no_constant", "Your count is always one too small: the constant term counts too.",
                    lambda D, M: math.comb(D + M, M) - 1),
            Mistake("top_order_only", "You count only the terms of order exactly M. The lower orders "
                    "belong to the polynomial too.", lambda D, M: math.comb(D + M - 1, M)),
            Mistake("no_repeats", "That is the number of ways to choose M different inputs. A term "
                    "may repeat an input, or use fewer than M.", math.comb),
            Mistake("comb_reversed", "You get 0 every time, as `math.comb(n, k)` does when k is "
                    "larger than n. The number of places comes first.",
                    lambda D, M: math.comb(M, D + M)),
            Mistake("order_counted", "You count x₁x₂ and x₂x₁ as two terms. They are one.",
                    lambda D, M: sum(D**m for m in range(M + 1))),
            Mistake("each_power_up_to_M", "You let every input have a power up to M. It is the sum "
                    "of the powers in a term that is at most M.", lambda D, M: (M + 1) ** D),
            Mistake("no_products", "You count the powers of each input alone, and leave out "
                    "products such as x₁x₂.", lambda D, M: D * M + 1),
            Mistake("growth_rate", "D to the power M says roughly how the count grows. The exact "
                    "count is a binomial coefficient.", lambda D, M: D**M),
            Mistake("approximation", "That is the approximation for large D. The exact count is a "
                    "binomial coefficient.", lambda D, M: D**M / math.factorial(M)),
            Mistake("factorial_missing", "You do not divide by M!, so each arrangement of the stars "
                    "among themselves is counted.", lambda D, M: math.perm(D + M, M)),
            Mistake("missing_brackets", "You multiply by M! where you should divide. `a / b * c` "
                    "is not `a / (b * c)`.", lambda D, M: math.perm(D + M, M) * math.factorial(M)),
            Mistake("overflow", "Your product overflows: a NumPy integer holds about 19 digits, and "
                    "gives no warning past that. Python's own integers have no limit.",
                    lambda D, M: np.prod(np.arange(D + 1, D + M + 1)) // math.factorial(M)),
        ],
        hints=[
            "Check your formula on one input, where you know that the answer is $M + 1$.",
            "After `import math` you have `math.factorial(n)`, and `math.comb(n, k)` for the number "
            "of ways to choose $k$ things from $n$.",
        ],
        reasoning="`math.comb(D + M, M)` does it in one call. The loop shows the growth: going from "
        "order $k - 1$ to order $k$ multiplies the count by $(D + k)/k$.",
    ),
    Function(
        occupied_cells, points_in_cells, points=2,
        mistakes=[
            Mistake("no_axis", "You count the different numbers in the whole array. A cell is named "
                    "by a whole row, and `np.unique` flattens unless it is given an axis.",
                    lambda X, bins: len(np.unique(np.floor(X * bins)))),
            Mistake("rounded", "You round to the nearest whole number, which moves the edges by half "
                    "a cell. Round down.", addresses_by(np.round)),
            Mistake("not_binned", "You count different points. Two points that differ can still "
                    "share a cell.", lambda X, bins: len(np.unique(X, axis=0))),
            Mistake("one_address", "Your count is always 1. The entries are below 1, so "
                    "they all round down to 0 unless you first multiply them by `bins`.",
                    lambda X, bins: len(np.unique(X // bins, axis=0))),
            Mistake("all_cells", "That is the number of cells, full or empty.",
                    lambda X, bins: bins ** X.shape[1]),
            Mistake("empty_cells", "That is the number of empty cells. Count those with a point.",
                    lambda X, bins: bins ** X.shape[1] - occupied_cells(X, bins)),
            Mistake("share_for_count", "That is the share of the cells. Return their number.",
                    lambda X, bins: occupied_cells(X, bins) / bins ** X.shape[1]),
            Mistake("entries_counted", "You count every entry of the different rows. `.size` is "
                    "rows times columns, and `len` is rows.",
                    lambda X, bins: occupied_cells(X, bins) * X.shape[1]),
            Mistake("wrong_axis", "Is it columns that you compare? Each point's cell is named by a row.",
                    lambda X, bins: len(np.unique(np.floor(X * bins), axis=1))),
            Mistake("addresses_summed", "You add up each row's bin numbers, so different cells "
                    "such as (0, 1) and (1, 0) count as one.",
                    lambda X, bins: len(np.unique(np.floor(X * bins).sum(axis=1)))),
            Mistake("digits_run_together", "You join the bin numbers with nothing between them, "
                    "so cells (1, 11) and (11, 1) look alike. Keep each as a tuple.",
                    lambda X, bins: len({"".join(map(str, r)) for r in (X * bins).astype(int)})),
        ],
        hints=[
            "With 5 bins, the point $(0.13, 0.95)$ is in cell $(0, 4)$. What arithmetic gives that?",
            "`np.floor` rounds down. Each row then holds a cell's bin numbers, and you want the number "
            "of different rows.",
            "Put the rows in a `set` as tuples, or look at the `axis` argument of `np.unique`.",
        ],
        reasoning="Scaling by `bins` and rounding down turns each point into the bin numbers of its "
        "cell, and a set keeps one of each. The grid itself is never built, which matters when it "
        "has more cells than the computer has bytes.",
    ),
    Number(
        "half_the_orange", lambda: 1 - 0.5 ** (1 / 200), points=1, tolerance=0.000051,
        mistakes=[
            Mistake("inner_radius", "That is the radius of the inner ball, 1 − ε. The shell is what "
                    "is left.", lambda: 0.5 ** (1 / 200)),
            Mistake("linear_volume", "That solves Dε = ½, which is close only while the shell holds "
                    "a small share. Keep the power.", lambda: 0.5 / 200),
            Mistake("percentage", "That is a percentage. Give ε as a fraction of the radius.",
                    lambda: 100 * (1 - 0.5 ** (1 / 200))),
            Mistake("power_for_root", "You raised ½ to the power D. To undo a power, take the root.",
                    lambda: 0.5**200),
            Mistake("missing_brackets", "Python takes a power before it divides, so the exponent "
                    "1 / D needs brackets.", lambda: 1 - 0.5**1 / 200),
        ],
        hints=[
            "If the shell holds half, so does the ball inside it: $(1 - \\varepsilon)^D = 1/2$.",
            "The $D$th root of a number is `number ** (1 / D)`.",
        ],
        reasoning="$(1 - \\varepsilon)^{200} = 1/2$ gives $\\varepsilon = 1 - 2^{-1/200}$, about "
        "0.0035. If the radius is 4 cm, half of the orange is within 0.14 mm of the surface.",
    ),
    Choice(
        "two_patients", right="a", points=1,
        wrong={
            "b": ("anywhere_on_the_shell", "Those distances are all possible. But the squared "
                  "distance is again a sum of 100 independent terms, so it concentrates."),
            "c": ("one_patient_varies", "That is one patient's distance from the centre. Here both "
                  "ends vary, so each difference has a larger variance."),
            "d": ("distances_add", "That would put them on opposite sides of the centre, with "
                  "opposite signs in nearly all 100 measurements. Variances add; distances do not."),
        },
        hints=[
            "What is the variance of the difference between two independent standard Gaussians?",
            "The squared distance adds up 100 such differences, squared. Find its expectation.",
        ],
        reasoning="Each difference has variance $1 + 1 = 2$, so the squared distance is near 200. "
        "The distance is near 14, with a standard deviation of 1. So all pairs of patients are "
        "about equally far apart, and no patient is close to the average patient.",
    ),
    Function(
        distances, two_sets, points=2, tolerance=1e-5,
        advice={"elementwise_shapes": "`A - B` pairs the rows one to one, and every pair is wanted."},
        mistakes=[
            Mistake("no_root", "Those are the squared distances. The square root is missing.",
                    of_gaps(lambda gaps: (gaps**2).sum(axis=2))),
            Mistake("absolute_values", "You add the sizes of the gaps, as if walking along streets. "
                    "For a straight line, add the squares and take the root last.",
                    of_gaps(lambda gaps: np.abs(gaps).sum(axis=2))),
            Mistake("squared_after_sum", "You add the gaps before squaring, so that gaps of opposite "
                    "sign cancel.", of_gaps(lambda gaps: np.abs(gaps.sum(axis=2)))),
            Mistake("mean_for_sum", "You average the squared gaps over the D inputs. Add them.",
                    of_gaps(lambda gaps: np.sqrt((gaps**2).mean(axis=2)))),
            Mistake("wrong_axis", "You sum over the rows of B. The differences have shape "
                    "`(K, N, D)`, and the sum is over the D inputs.",
                    of_gaps(lambda gaps: np.sqrt((gaps**2).sum(axis=1)))),
            Mistake("summed_over_A", "You sum over the rows of A. The differences have shape "
                    "`(K, N, D)`, and the sum is over the D inputs.",
                    of_gaps(lambda gaps: np.sqrt((gaps**2).sum(axis=0)))),
            Mistake("not_summed", "You keep a separate gap for each of the D inputs. Add their "
                    "squares before taking the root.", of_gaps(np.abs)),
            Mistake("no_axis", "You sum over everything and get one number. Sum over the D inputs "
                    "only, by giving an `axis`.", of_gaps(lambda gaps: np.sqrt((gaps**2).sum()))),
            Mistake("first_input_only", "Only the first column counts. Every input adds its own "
                    "squared gap.", of_gaps(lambda gaps: np.abs(gaps[:, :, 0]))),
        ],
        hints=[
            "For one pair of rows: subtract, square, add, take the root. Two loops will do.",
            "Without loops: `A[:, np.newaxis, :]` has shape `(K, 1, D)`. Subtracting `B` broadcasts "
            "it to `(K, N, D)`, with one vector of gaps for each pair.",
        ],
        reasoning="Broadcasting shape `(K, 1, D)` against `(1, N, D)` gives the gaps for every pair. "
        "Summing their squares over the last axis leaves one number for each pair.",
    ),
    Function(
        neighbour_average, neighbourhoods, points=2,
        mistakes=[
            Mistake("farthest", "You average the k farthest points. `argsort` puts the smallest "
                    "distance first.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:, -k:].mean(axis=1)),
            Mistake("nearest_skipped", "You skip the nearest point. That is for when a point would "
                    "find itself, and these points are new.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:, 1 : k + 1].mean(axis=1)),
            Mistake("kth_only", "You use one neighbour, the one at position k. A slice takes all "
                    "those before it.", lambda X, t, new, k: ranked_targets(X, t, new)[:, k]),
            Mistake("nearest_only", "You use only the nearest point, whatever k is.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:, 0]),
            Mistake("sum_for_mean", "You add the k targets and do not divide by k.",
                    lambda X, t, new, k: k * neighbour_average(X, t, new, k)),
            Mistake("distances_averaged", "You average the distances. They only choose the "
                    "neighbours, and the prediction is made of their targets.",
                    lambda X, t, new, k: np.sort(distances(new, X))[:, :k].mean(axis=1)),
            Mistake("positions_averaged", "You average the row numbers of the neighbours. Use them "
                    "to look up the targets.",
                    lambda X, t, new, k: neighbour_average(X, np.arange(len(t)), new, k)),
            Mistake("wrong_axis", "You average over the new points. Each new point needs the mean "
                    "over its own k neighbours.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:, :k].mean(axis=0)),
            Mistake("no_axis", "You average everything into one number. Each new point needs its "
                    "own mean, so give an `axis`.", lambda *a: neighbour_average(*a).mean()),
            Mistake("not_averaged", "Those are the right neighbours' targets. Now average each row.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:, :k]),
            Mistake("all_averaged", "You average all N targets. Keep only the k nearest.",
                    lambda X, t, new, k: np.full(len(new), t.mean())),
            Mistake("sorted_down_columns", "You sort each column of the distances. A new point's "
                    "distances are along its row.",
                    lambda X, t, new, k: t[np.argsort(distances(new, X), axis=0)[:, :k]].mean(axis=1)),
            Mistake("positions_as_ranks", "You read `argsort` as each point's rank. It lists "
                    "positions: its first entry says which point is nearest.",
                    lambda X, t, new, k: (np.argsort(distances(new, X)) < k) @ t / k),
            Mistake("rows_sliced", "`[:k]` keeps the first k new points, each with all N targets. "
                    "The neighbours run along the second axis.",
                    lambda X, t, new, k: ranked_targets(X, t, new)[:k].mean(axis=1)),
        ],
        hints=[
            "`distances(X_new, X)` has a row for each new point. You need the positions of the $k$ "
            "smallest entries in each row.",
            "`np.argsort(..., axis=1)` lists each row's positions from the nearest to the farthest. "
            "Keep the first $k$ columns.",
            "Indexing `t` with a `(K, k)` array of positions gives a `(K, k)` array of targets.",
        ],
        reasoning="Sorting each row of distances ranks the training points for one new point. The "
        "first $k$ positions pick out targets, and the mean along that row is the prediction.",
    ),
    Choice(
        "ten_times_the_data", right="c", points=1,
        wrong={
            "a": ("side_as_volume", "The cube's volume falls to a tenth. Its side does so only if "
                  "D = 1."),
            "b": ("root_n_rule", "The √N rule is for the noise in an average. The side of a cube is "
                  "the Dth root of its volume."),
            "d": ("data_is_useless", "More data does always shrink it. The question is by how much."),
        },
        hints=["Replace $N$ by $10N$ in $(k/N)^{1/D}$. What factor comes out?"],
        reasoning="The side is multiplied by $10^{-1/20} = 0.89$. To halve it you would need "
        "$2^{20}$ times the data, which is about a million.",
    ),
    Choice(
        "kind_tables", right="bd", points=2,
        wrong={
            "a": ("simple_target_is_enough", "The target is simple, but the distance does not know "
                  "which column matters. The other 39 make up most of the distance."),
            "c": ("relevance_is_enough", "Every column is useful, but the rows still fill 40 "
                  "dimensions, so no neighbour is near. A linear model would do well here."),
        },
        hints=[
            "Neighbours are chosen from the inputs alone. In each table, how many numbers would "
            "you need to say roughly where a row is?",
        ],
        reasoning="In (b) the rows lie near a line, and in (d) on a curved surface with two "
        "coordinates, so 500 of them are close together. In (a) and (c) they are scattered through "
        "40 dimensions, so only a model that assumes some structure can predict well.",
    ),
])
# fmt: on
