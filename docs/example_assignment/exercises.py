"""An assignment with data, public examples and a written answer. This file stays with you."""

from pathlib import Path

import numpy as np

from course_tools.grading.material import Public, Written
from course_utils.checking.exercise import Function, Lesson, Mistake, Number

load, stretch = np.loadtxt(Path(__file__).with_name("springs.csv"), delimiter=",", skiprows=1).T


def slope(x, t):
    return np.sum(x * t) / np.sum(x**2)


def spring_residuals(x, t):
    return slope(x, t) * x - t


def readings(rng):
    for N in (2, 3, 5, 8, 20):
        yield rng.uniform(0.5, 3, N).round(1), rng.normal(2, 1, N).round(1)


# fmt: off
PUBLIC = Public(
    files=["springs.csv"],
    examples={"spring_residuals": [(np.array([1.0, 3.0]), np.array([4.0, 3.0]))]},
)

LESSON = Lesson(2, "Assignment: a spring", [
    Function(
        spring_residuals, readings, points=3,
        mistakes=[
            Mistake("ratio_of_sums", "That slope makes the residuals add up to zero, which is not "
                    "the same as making their squares small.",
                    lambda x, t: t.sum() / x.sum() * x - t),
        ],
        hints=[], reasoning="Find w first.",
    ),
    Number(
        "light_stretch", lambda: slope(load[load <= 3], stretch[load <= 3]), points=2,
        mistakes=[
            Mistake("all_rows", "That is the slope of all ten rows. Leave out the heavy loads.",
                    lambda: slope(load, stretch)),
        ],
        hints=[], reasoning="Six rows have a load of 3 kg or less.",
    ),
    Written("heavy_load", {
        "Says that 8 kg is outside the data": 1,
        "Shows that the line already falls short at the heaviest loads": 2,
        "Says which way the prediction would be wrong": 1,
    }),
])
# fmt: on
