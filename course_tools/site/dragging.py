"""Works out which frame a drag should lead to, so that points can be dragged with no kernel.

A move has a handle's number, and a rule for each control that the handle sets. A rule lists a
pixel for each position of its control, and the page picks the one nearest to the pointer. A
coordinate of None does not count. A rule with a `position` always picks that one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_tools.site.grids import Axis
from course_utils.explore.scene import Scene


def pixels(scene: Scene, points: Any) -> list[list[float]]:
    line: Any = scene.handles
    box = line.axes.bbox
    inside = np.clip(line.axes.transData.transform(points), box.min, box.max)
    return [[round(x, 1), round(scene.figure.bbox.height - y, 1)] for x, y in inside.tolist()]


def handles(scene: Scene) -> list[list[float]]:
    return pixels(scene, scene.handles.get_xydata()) if scene.handles else []


class Places:
    """For a drag that sets no control: the few places to which the site lets one point go."""

    def __init__(self, scene: Scene, name: str, to: list[list[float]], point: int = 0) -> None:
        if not scene.drag or not scene.handles:
            raise ValueError("This figure has no point to drag.")
        self.scene, self.drag, self.name, self.point = scene, scene.drag, name, point
        self.places = [np.asarray(scene.handles.get_xydata())[point].tolist(), *to]

    def visit(self) -> Iterator[None]:
        yield
        for x, y in self.places[1:]:
            self.drag(self.point, x, y)
            yield

    def control(self) -> dict[str, Any]:
        labels = [f"({x:z.1f}, {y:z.1f})".replace("-", "−") for x, y in self.places]
        control = {"name": self.name, "kind": "select", "labels": labels, "start": 0}
        return control | {"thinned": False, "values": None, "range": None, "places": True}

    def move(self) -> dict[str, Any]:
        rule = {"control": 0, "pixels": pixels(self.scene, self.places)}
        return {"handle": self.point, "rules": [rule]}


def dragged(scene: Scene, handle: int, x: float, y: float) -> dict[str, Any]:
    """The controls' values after a drag to these fractions of the panel. They are then put back."""
    line: Any = scene.handles
    start = scene.values()
    if scene.drag:
        scene.drag(handle, *(line.axes.transAxes - line.axes.transData).transform([x, y]))
    after = scene.values()
    for key, value in start.items():
        scene.controls[key].value = value
    return after


def moves(scene: Scene, axes: dict[str, Axis]) -> list[dict[str, Any]]:
    """A move for each handle whose drag sets only controls that are on the site."""
    start, count = scene.values(), len(handles(scene))
    trials = [
        [dragged(scene, handle, x, y) for x, y in [(0.3, 0.3), (0.7, 0.3), (0.3, 0.7)]]
        for handle in range(count)
    ]
    # For each handle, the controls that follow it, and whether by x (0) or by y (1).
    following = [
        {key: way for way in (0, 1) for key in start if trial[way + 1][key] != trial[0][key]}
        for trial in trials
    ]
    # A control that says which point has moved.
    naming = [
        key
        for key in start
        if any(trial[0][key] != start[key] for trial in trials)
        and not any(key in keys for keys in following)
    ]
    found = []
    for handle, (trial, follows) in enumerate(zip(trials, following, strict=True)):
        values = {key: [value for _, value in axes.get(key, [])] for key in [*naming, *follows]}
        fixed = {key: trial[0][key] for key in naming}
        if not follows or not all(values.values()) or any(fixed[k] not in values[k] for k in fixed):
            continue
        rules: list[dict[str, Any]] = [
            {"control": list(axes).index(key), "position": values[key].index(value)}
            for key, value in fixed.items()
        ]
        for key, way in follows.items():
            stops = []
            for value in values[key]:
                scene.update(**start | fixed | {key: value})
                x, y = handles(scene)[handle]
                stops.append([None, y] if way else [x, None])
            rules.append({"control": list(axes).index(key), "pixels": stops})
        found.append({"handle": handle, "rules": rules})
    scene.update(**start)
    return found
