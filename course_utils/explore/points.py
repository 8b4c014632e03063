"""The points of a scene that can be dragged, in the figure's pixels. points.js is the other half."""

from typing import Any

import numpy as np

from course_utils.explore.scene import Scene

FREE_STEP = 4  # pixels


def pixels(scene: Scene) -> list[list[float]]:
    line: Any = scene.handles
    if line is None:
        return []
    box, height = line.axes.bbox, float(scene.figure.bbox.height)
    places = np.clip(line.axes.transData.transform(line.get_xydata()), box.min, box.max)
    return [[round(x, 2), round(height - y, 2)] for x, y in places.tolist()]


def move(scene: Scene, index: int, x: float, y: float, by_steps: bool = False) -> None:
    """To the pixel (x, y), or by x steps to the right and y steps down."""
    line: Any = scene.handles
    if not scene.drag or index >= len(line.get_xydata()):
        return
    if by_steps:
        for _ in range(int(abs(x + y))):  # an arrow key moves along one axis
            step(scene, index, np.sign([x, y]))
    else:
        box = line.axes.bbox
        pixel = np.clip([x, scene.figure.bbox.height - y], box.min, box.max)
        scene.drag(index, *line.axes.transData.inverted().transform(pixel))


def step(scene: Scene, index: int, direction: np.ndarray) -> None:
    """To the next value of the grid that the point snaps to, or by FREE_STEP if it has none.

    Only the scene knows its grid, so pull twice as far each time until the point moves. That pull
    is between half a step and a whole one, and so rounds to one step.
    """
    start = np.array(pixels(scene)[index])

    def moves(pull: float) -> float:
        move(scene, index, *start + pull * direction)
        scene.update(**scene.values())
        return (pixels(scene)[index] - start) @ direction

    for pull in 2.0 ** np.arange(-2, 7):
        distance = moves(pull)
        if pull < 0.5 and abs(distance - pull) < 0.05:
            moves(FREE_STEP)
        if distance > 0.1:
            return
