"""The projects as `course quiz` sets them. The key stores each world as arrays, truth included.

A large class uses a world more than once, with its target multiplied by another factor each time.
"""

import math
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np

from course_utils.lessons.l21_projects import marking
from course_utils.lessons.l21_projects.briefs import BRIEFS
from course_utils.lessons.l21_projects.handing_in import BadHandIn, checked
from course_utils.lessons.l21_projects.projects import Project, visible
from course_utils.lessons.l21_projects.simulation import World, as_answer, generate, to_scale

__all__ = ["visible"]

POINTS = marking.TOTAL
# By the name that the lesson's notebook gives each: its exercise, and the units to hand in.
PROJECTS = {
    "orchards": (
        "orchard_project",
        "Give the predictions and the answer in kilograms for one tree.",
    ),
    "dairy": (
        "dairy_project",
        "The predictions are in litres a day. The answer is in litres a day for one more scoop.",
    ),
    "ferry": (
        "ferry_project",
        "The predictions are numbers of passengers. The answer is in per cent: −12 means 12% fewer.",
    ),
}
HOW = """\
`.table` is the past, which nobody has cleaned. `.new` holds the rows to predict, and `.dictionary` \
says what each column means and when it becomes known. Hand in two things, as in lesson 21:

- `predictions`: a DataFrame with the columns `prediction`, `low` and `high`, a 95% prediction \
interval for each new row. The predictions earn 3 points, and their intervals 3.
- `answer`: `(estimate, low, high)`, with a 95% confidence interval. The estimate earns 2 points, \
and its interval 2."""


def deal(project: str, seed: int) -> dict[str, Any]:
    """A table shows enough draws to work out the state of NumPy's old generator, but not Philox's."""
    brief = BRIEFS[PROJECTS[project][0]]
    world = generate(brief, np.random.RandomState(np.random.Philox(seed)))
    stored: dict[str, Any] = vars(world) | {"brief": brief.name}
    for part in ("table", "new"):
        stored |= {f"{part}.{name}": column for name, column in stored.pop(part).items()}
    return stored


def factor(project: str, use: int) -> float:
    """For a world's first use, its second, and so on. Any two are about two sds of the noise apart."""
    brief = BRIEFS[PROJECTS[project][0]]
    step = 1.8 * (brief.noise if brief.log else brief.noise / brief.typical)
    steps = math.ceil(use / 2)
    return round(math.exp(step * (steps if use % 2 else -steps)), 4)


def scaled_target(name: str, values: Any, by: float) -> np.ndarray:
    return np.round(by * np.asarray(values), BRIEFS[name].target.decimals)


def restored(stored: Mapping[str, np.ndarray], by: float = 1) -> World:
    values: dict[str, Any] = {"table": {}, "new": {}}
    for name, array in stored.items():
        part, _, column = name.partition(".")
        if column:
            values[part][column] = array
        elif name in [field.name for field in fields(World)]:
            values[name] = array if array.ndim else array.item()
    values["brief"] = brief = BRIEFS[values["brief"]]
    world = World(**values)
    world.table[brief.target.name] = scaled_target(brief.name, world.table[brief.target.name], by)
    if brief.log:
        return replace(world, outcomes=by * world.outcomes, mean=world.mean + math.log(by))
    sizes = ["outcomes", "mean", "sd", "table_sd", "effect"]
    return replace(world, **{name: by * values[name] for name in sizes})


def opened(shown: dict[str, Any], by: float, owner: str) -> Project:
    """What a student holds, from what `visible` gave for the world before it was scaled."""
    target = BRIEFS[shown["name"]].target.name
    table = shown["table"] | {target: scaled_target(shown["name"], shown["table"][target], by)}
    return Project(shown | {"table": table}, owner)


def unpacked(world: World, value: Any) -> tuple[np.ndarray | None, np.ndarray | None]:
    match value:
        case [str(name), str(), predictions, answer] if name == world.brief.name:
            return checked(world.new_labels, predictions, answer)
    raise BadHandIn("Give what this project's `hand_in(predictions, answer)` returns.")


def mark(world: World, value: Any) -> tuple[float, str | None, str, str]:
    try:
        predictions, answer = unpacked(world, value)
    except BadHandIn as error:
        return 0, "bad_hand_in", str(error), ""
    return marking.summed_up(marking.mark_parts(world, predictions, answer))


def predicted(world: World, value: Any) -> np.ndarray | None:
    """A hand-in's predictions, if it has any, on the scale of `world.mean`."""
    try:
        predictions, _ = unpacked(world, value)
    except BadHandIn:
        return None
    return None if predictions is None else to_scale(world.brief, predictions[:, 0])


def truth(world: World) -> tuple[float, str]:
    """The true answer, and the traps of this table."""
    brief = world.brief
    confounder = {
        "column": f"`{world.earlier}` is a confounder, and errors cluster by `{brief.label.name}`",
        "groups": f"`{brief.label.name}` is the confounder, so compare within each one",
        "season": "the season is the confounder, and there is a trend",
    }[brief.confounder]
    noise = (
        "Effects multiply, so fit the log" if brief.log else f"The noise follows `{world.fanned}`"
    )
    return float(as_answer(brief, world.effect)), (
        f"In `{world.coded}`, {world.code} is a code for a missing value. Leave out `{world.leak}`, "
        f"a leak, and `{world.mediator}`, a mediator. For `{brief.treatment.name}`, {confounder}. "
        f"The target bends against `{world.bent}`. {noise}."
    )
