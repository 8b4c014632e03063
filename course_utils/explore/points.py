"""The points of a scene that can be dragged, in the figure's pixels. points.js is the other half."""

from typing import Any

import numpy as np

from course_utils.explore.scene import Scene


def pixels(scene: Scene) -> list[list[float]]:
    line: Any = scene.handles
    if line is None:
        return []
    box, height = line.axes.bbox, float(scene.figure.bbox.height)
    places = np.clip(line.axes.transData.transform(line.get_xydata()), box.min, box.max)
    return [[round(x, 2), round(height - y, 2)] for x, y in places.tolist()]


def move(scene: Scene, index: int, x: float, y: float) -> None:
    line: Any = scene.handles
    if scene.drag and index < len(line.get_xydata()):
        box = line.axes.bbox
        pixel = np.clip([x, scene.figure.bbox.height - y], box.min, box.max)
        scene.drag(index, *line.axes.transData.inverted().transform(pixel))
