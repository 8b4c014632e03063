"""Marks a hand-in against the truth, in a way that leaves nothing to luck.

Errors and coverage are expectations, computed from each new row's true mean and sd. The standard
to meet is a careful analysis of the same table, which shares that table's good or bad luck.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from course_utils.checking.result import Diagnosis
from course_utils.lessons.l21_projects import recognising
from course_utils.lessons.l21_projects.analysis import Analyst, Effect
from course_utils.lessons.l21_projects.briefs import Brief
from course_utils.lessons.l21_projects.handing_in import BadHandIn, unpacked
from course_utils.lessons.l21_projects.simulation import (
    World,
    as_answer,
    simulate,
    to_scale,
    to_units,
)

POINTS = {"predictions": 3, "their intervals": 3, "answer": 2, "its interval": 2}
TOTAL = sum(POINTS.values())
WIDEST = 1.35  # times the careful prediction intervals
TOO_WIDE = Diagnosis("too_wide", "Your prediction intervals are much wider than they need to be.")
TOO_NARROW = Diagnosis(
    "too_few_covered",
    "Your prediction intervals cover too few rows. An interval for one new row must include that "
    "row's own noise, and not only the uncertainty of the fit (lesson 17).",
)


class Part(NamedTuple):
    score: int
    remark: str
    traps: tuple[Diagnosis, ...] = ()


def mark(brief: Brief, value: Any) -> tuple[float, str | None, str, str]:
    """The share of the points, the name of the first trap, the feedback and the score card."""
    try:
        owner, predictions, answer = unpacked(brief, value)
    except BadHandIn as error:
        return 0, "bad_hand_in", str(error), ""
    share, trap, text, card = summed_up(mark_parts(simulate(brief, owner), predictions, answer))
    return share, trap, f"This is the table of {owner!r}. {text}", card


def summed_up(parts: list[Part]) -> tuple[float, str | None, str, str]:
    traps: dict[str | None, str] = {}
    for part in parts:
        for name, why in part.traps:
            traps.setdefault(name, why)
    score = sum(part.score for part in parts)
    closing = "No trap spoiled your results."
    if score < TOTAL:
        closing = "The lines below show what is missing."
    told = list(traps.values())
    if len(told) > 2:  # one careless check should not give the whole analysis away
        told[2:] = ["There is more to find after that."]
    text = " ".join(told) or closing
    card = [
        f"{name:<16}{part.score} of {points}  {part.remark}"
        for (name, points), part in zip(POINTS.items(), parts, strict=True)
    ]
    return score / TOTAL, next(iter(traps), None), text, "\n".join(card)


def mark_parts(
    world: World, predictions: np.ndarray | None, answer: np.ndarray | None
) -> list[Part]:
    analyst, absent = Analyst(world), [Part(0, "not handed in")] * 2
    return [
        *(absent if predictions is None else mark_predictions(analyst, predictions)),
        *(absent if answer is None else mark_answer(analyst, answer)),
    ]


def expected_error(world: World, predictions: np.ndarray) -> float:
    return float(
        np.sqrt(np.mean((to_scale(world.brief, predictions) - world.mean) ** 2 + world.sd**2))
    )


def chances(world: World, rows: np.ndarray) -> np.ndarray:
    """The probability that each new row's target falls in its interval."""
    z = (to_scale(world.brief, rows[:, 1:].T) - world.mean) / world.sd
    low, high = np.vectorize(math.erf)(z / math.sqrt(2))
    return (high - low) / 2


def mark_predictions(analyst: Analyst, yours: np.ndarray) -> Iterator[Part]:
    world = analyst.world
    careful = to_units(world.brief, analyst.predictions())
    ratio = expected_error(world, yours[:, 0]) / expected_error(world, careful[:, 0])
    remark = f"RMS error {ratio:.2f} times that of a careful analysis"
    score = 3 if ratio <= 1.16 else 1 if ratio <= 1.6 else 0
    intervals = mark_intervals(world, yours, careful, accurate=score == 3)
    traps: tuple[Diagnosis, ...] = ()
    # A fault too mild to cost these points may still be what widened the intervals.
    if ratio > 1.08 and min(score, intervals.score) < 3:
        traps = tuple(recognising.in_predictions(analyst, yours[:, 0]))
    yield Part(score, remark, traps)
    yield intervals


def mark_intervals(world: World, yours: np.ndarray, careful: np.ndarray, accurate: bool) -> Part:
    """Two points for all the rows together, and one more if quiet and noisy rows are both served."""
    covers, fair_covers = chances(world, yours), chances(world, careful)
    widths, fair_widths = yours[:, 2] - yours[:, 1], careful[:, 2] - careful[:, 1]

    def holds(rows: np.ndarray, shortfall: float, stretch: float) -> bool:
        enough = covers[rows].mean() >= min(0.95, fair_covers[rows].mean()) - shortfall
        return enough and widths[rows].mean() <= stretch * fair_widths[rows].mean()

    by_noise = np.argsort(fair_widths)
    quiet, _, noisy = thirds = np.array_split(by_noise, 3)
    ratio = widths.mean() / fair_widths.mean()
    remark = f"cover {covers.mean():.0%}, at {ratio:.2f} times the careful width"
    overall = holds(by_noise, 0.04, WIDEST)
    if overall and all(holds(rows, 0.07, 1.6) for rows in thirds):
        return Part(3, remark)
    if not accurate:  # whatever spoiled the predictions may have spoiled their intervals
        return Part(2 if overall else 0, remark)
    traps = []
    if not 0.6 <= ratio <= WIDEST:
        traps.append(TOO_WIDE if ratio > WIDEST else TOO_NARROW)
    figures = (
        f"They cover {covers[quiet].mean():.0%} of the quietest third of the rows, "
        f"and {covers[noisy].mean():.0%} of the noisiest."
    )
    if widths.std() < 0.05 * widths.mean():
        cause = "the number of passengers" if world.brief.log else f"`{world.fanned}`"
        why = f"Your intervals keep one width, but the noise changes with {cause} (lesson 17)."
        traps.append(Diagnosis("unequal_noise", f"{why} {figures}"))
    elif not traps:
        why = "Your intervals should cover about 95% of every kind of row, and be no wider."
        traps.append(Diagnosis("uneven_intervals", f"{why} {figures}"))
    return Part(2 if overall else 0, remark, tuple(traps))


def mark_answer(analyst: Analyst, answer: np.ndarray) -> Iterator[Part]:
    """The estimate must be near the truth, or near what a sound analysis makes of this table."""
    world, sound = analyst.world, analyst.sound_effects()
    estimate, low, high = to_scale(world.brief, 1 + answer / 100) if world.brief.log else answer
    margin, errors = (high - low) / 2, [effect.error for effect in sound]
    off = min(abs(estimate - value) for value in [world.effect, *(e.estimate for e in sound)])
    if off > 1.5 * max(errors):
        traps = tuple(recognising.in_units(analyst, answer))
        traps = traps or tuple(recognising.in_estimate(analyst, estimate, margin))
        yield Part(0, "further from the true effect than chance can explain", traps)
        yield Part(0, "counts once the answer is right")
        return
    yield Part(2, "as near to the true effect as this table allows")
    remark = f"{margin / (1.96 * errors[0]):.2f} times the careful width"
    # Weights earn a narrower interval, but not for an estimate that is clearly the unweighted one.
    plain, weighted, _ = sound
    unweighted = abs(estimate - plain.estimate) < 0.5 * abs(estimate - weighted.estimate)
    # Errors from a few farms or periods are sound but noisy. Those from 100 orchards are steady.
    least = 0.55 * (plain.error if unweighted else min(errors))
    if world.brief.confounder == "column":
        least = max(least, 0.78 * min(errors), 1.1 * plain.usual_error)
    if min(estimate - low, high - estimate) < 1.96 * least:
        yield Part(0, f"{remark}: too narrow on one side or both", narrow(world, sound, margin))
    elif margin > 1.5 * 1.96 * max(errors):
        yield Part(0, f"{remark}: too wide")
    else:
        luck = "contains" if low <= world.effect <= high else "wide enough, though it misses"
        yield Part(2, f"{luck} the true effect, {as_answer(world.brief, world.effect):.3g}")


def narrow(world: World, sound: list[Effect], margin: float) -> tuple[Diagnosis, ...]:
    usual = any(0.85 < margin / (1.96 * effect.usual_error) < 1.2 for effect in sound)
    if world.brief.confounder != "column" or not usual:
        return ()
    why = (
        "Your answer's interval has the width that comes from counting every tree as separate "
        "evidence. Whole orchards were netted, and the trees of one orchard share their noise. "
        "Cluster by `orchard` (lesson 19)."
    )
    return (Diagnosis("groups", why),)
