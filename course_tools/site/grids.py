"""Chooses the values of an explorer's controls at which the site has a frame."""

import itertools
import math
import re
from typing import Any

import ipywidgets as widgets

from course_utils.explore.scene import Scene

Axis = list[tuple[str, Any]]  # the label and the value of each position
MOST_THINNED = 300  # frames, for the `on_site` controls whose values the lesson leaves open
MOST_FRAMES = 3000
SAMPLES = 5
ROUND_STEPS = {"1.00", "2.00", "2.50", "4.00", "5.00"}  # times any power of ten
NUMBER = r"(-?\d+(?:\.\d+)?)"
RUN = re.compile(f"{NUMBER}(?: to {NUMBER}(?: by {NUMBER})?)?")


def kind(control: widgets.Widget) -> str | None:
    """The HTML control that stands for a widget, if there is one."""
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider | widgets.SelectionSlider):
        return "range"
    if isinstance(control, widgets.Checkbox):
        return "checkbox"
    if isinstance(control, widgets.Button):
        return "button"
    if hasattr(control, "options") and not isinstance(control, widgets.SelectMultiple):
        return "select"
    return None


def name(scene: Scene, key: str) -> str:
    return getattr(scene.controls[key], "description", "") or key


def labelled(slider: Any, values: list[float]) -> Axis:
    ordered = sorted({round(value, 12) for value in values})
    form = "d" if isinstance(slider, widgets.IntSlider) else f"z{slider.readout_format}"
    return [(format(value, form).replace("-", "−"), value) for value in ordered]


def samples(count: int) -> Axis:
    return [(f"{clicks + 1} of {count}", clicks) for clicks in range(count)]


def thinnings(control: Any) -> list[Axis]:
    """Each axis that could stand for a control's whole range, the finest first."""
    if kind(control) == "checkbox":
        return [[("off", False), ("on", True)]]
    if kind(control) == "button":
        return [samples(SAMPLES)]
    if hasattr(control, "options"):
        options = control.options
        pairs = options.items() if isinstance(options, dict) else options
        return [[(str(o[0]), o[1]) if isinstance(o, tuple) else (str(o), o) for o in pairs]]
    start, low, high = control.value, control.min, control.max
    steps = round((high - low) / control.step)
    by_length: dict[int, Axis] = {}
    for stride in range(1, max(1, steps) + 1):
        step = stride * control.step
        if 2 < stride < steps and f"{step:.2e}"[:4] not in ROUND_STEPS:
            continue
        counts = range(math.ceil((low - start) / step), math.floor((high - start) / step) + 1)
        axis = labelled(control, [low, high, *(start + k * step for k in counts)])
        by_length.setdefault(len(axis), axis)
    return list(by_length.values())


def numbers(text: str) -> list[float]:
    """The values of a list such as "2, 5, 10 to 50 by 10"."""
    values = []
    for part in text.split(","):
        run = RUN.fullmatch(part.strip())
        if not run or not (step := float(run[3] or 1)):
            raise ValueError(f'{part.strip()!r} is not a number, nor a run such as "0 to 9 by 3".')
        first, last = float(run[1]), float(run[2] or run[1])
        count = math.floor((last - first) / step + 1e-9) + 1
        if not 0 < count <= MOST_FRAMES:
            raise ValueError(f"{part.strip()!r} must rise, in at most {MOST_FRAMES} steps.")
        values += [first + k * step for k in range(count)]
    return values


def listed(control: Any, wanted: str | int) -> Axis:
    """The axis that a lesson asks for. It always has the control's starting value."""
    whole = thinnings(control)[0]
    if wanted == "all":
        return whole
    if kind(control) == "button":
        if not isinstance(wanted, int) or not 0 < wanted <= MOST_FRAMES:
            raise ValueError(f"{control.description} needs a whole number of samples, such as 5.")
        return samples(wanted)
    if not hasattr(control, "step"):
        labels = [label.strip() for label in str(wanted).split(",")]
        if unknown := set(labels) - {label for label, _ in whole}:
            raise ValueError(f"{control.description} has no option {unknown.pop()!r}.")
        return [(label, v) for label, v in whole if label in labels or v == control.value]
    on_slider = {round(value, 9): value for _, value in whole}
    values = [round(value, 9) for value in numbers(str(wanted))]
    if unknown_values := set(values) - set(on_slider):
        raise ValueError(f"The slider {control.description} has no value {min(unknown_values):g}.")
    return labelled(control, [control.value, *(on_slider[value] for value in values)])


def grid(scene: Scene, wanted: dict[str, Any] | None = None) -> dict[str, Axis]:
    """The axes that the lesson lists by label, and the finest that fit for the rest of `on_site`."""
    keys = {name(scene, key): key for key in scene.controls}
    wanted = wanted or {}
    for label in [*wanted, *(name(scene, key) for key in scene.on_site)]:
        if label not in keys or not kind(scene.controls[keys[label]]):
            raise ValueError(f"{label!r} is no slider, checkbox, menu or button of this figure.")
    axes = {keys[label]: listed(scene.controls[keys[label]], w) for label, w in wanted.items()}

    def merit(choice: tuple[Axis, ...]) -> tuple:
        count = math.prod(map(len, choice))
        return min(MOST_THINNED - count, 0), min(map(len, choice), default=0), count

    rest = [key for key in scene.on_site if key not in axes]
    choices = itertools.product(*(thinnings(scene.controls[key]) for key in rest))
    axes |= zip(rest, max(choices, key=merit), strict=True)
    if (count := math.prod(map(len, axes.values()))) > MOST_FRAMES:
        raise ValueError(f"These values make {count} frames, and {MOST_FRAMES} is the most.")
    return {key: axes[key] for key in scene.controls if key in axes}
