"""Draws an explorer at every point of a grid of its controls. Runs in the lesson's kernel."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from IPython import get_ipython
from IPython.display import display

from course_tools.site import dragging, grids, stacking
from course_tools.site.grids import Axis
from course_utils.explore import layers
from course_utils.explore.scene import Scene
from course_utils.explore.widget import Explorer

FRAMES = "application/vnd.course.frames+json"


def display_explorers_as_frames(setting: dict[str, Any] | None = None) -> None:
    """`setting` is a cell's `site` setting, and is for the next explorer alone."""

    def show(explorer: Explorer) -> None:
        display_explorers_as_frames()
        display({FRAMES: record(explorer, setting)}, raw=True)

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)


def compact(svg: str) -> str:
    """Without unused ids and indentation, and with positions to a hundredth of a pixel."""

    def shorten(attribute: re.Match) -> str:
        numbers = re.sub(r"-?\d+\.\d{3,}", lambda n: f"{float(n[0]):.2f}", attribute[0])
        return re.sub(r"\s+", " ", numbers)

    svg = re.sub(r'<g id="[^"]*"', "<g", re.sub(r">\n\s*<", "><", svg.strip()))
    svg = re.sub(r"; font-family: [^;\"]*", "", svg)  # widget.css overrides it
    return re.sub(r"<(?:path|use) [^>]*?(?= transform=|>)", shorten, svg)


def visit(scene: Scene, axes: dict[str, Axis]) -> Iterator[str]:
    """Set the scene to each point of the grid in turn, and give its text."""
    start = scene.values()
    # A scene that hands its data on to later cells reads its menus itself.
    menus = [key for key in axes if grids.kind(scene.controls[key]) == "select"]
    if scene.result() is None:
        menus = []

    def update(values: dict[str, Any]) -> str:
        for key in menus:
            if scene.controls[key].value != values[key]:
                scene.controls[key].value = values[key]
                scene.figure.stale = True
        return scene.update(**values)

    for point in itertools.product(*axes.values()):
        yield update(start | {key: value for key, (_, value) in zip(axes, point, strict=True)})
    update(start)  # later cells may ask the explorer for its result


def describe(scene: Scene, key: str, axis: Axis) -> dict[str, Any]:
    control, values = scene.controls[key], [value for _, value in axis]
    is_slider = hasattr(control, "step")
    return {
        "name": grids.name(scene, key),
        "kind": grids.kind(control),
        "labels": [label for label, _ in axis],
        "start": values.index(round(control.value, 12) if is_slider else control.value),
        "thinned": is_slider and len(axis) < len(grids.thinnings(control)[0]),
        "values": values if is_slider else None,
        "range": [control.min, control.max, control.step] if is_slider else None,
    }


def record(explorer: Explorer, setting: dict[str, Any] | None = None) -> dict[str, Any]:
    """Every frame, with the last control varying fastest, and what a page must say about them."""
    scene, wanted = explorer.scene, dict(setting or {})
    places = dragging.Places(scene, **wanted.pop("drag")) if "drag" in wanted else None
    axes, figure = grids.grid(scene, wanted), scene.figure
    controls = [describe(scene, key, axis) for key, axis in axes.items()]
    backgrounds, number = {compact(explorer.picture.background): 0}, 0
    frames: list[dict[str, Any]] = []
    for _ in places.visit() if places else [None]:
        for text in visit(scene, axes):
            if figure.stale:
                background = compact(layers.background(figure))
                number = backgrounds.setdefault(background, len(backgrounds))
            svg, handles = compact(layers.foreground(figure)), dragging.handles(scene)
            frames.append({"background": number, "svg": svg, "text": text, "handles": handles})
            figure.stale = False

    moves = [places.move()] if places else dragging.moves(scene, axes)
    for frame in frames:
        frame["handles"] = [frame["handles"][move["handle"]] for move in moves]
    return {
        "size": [round(float(length), 2) for length in figure.bbox.size],
        "alt": scene.alt,
        "controls": [places.control(), *controls] if places else controls,
        "others": [grids.name(scene, key) for key in scene.controls if key not in axes],
        # Another background may have its panels elsewhere.
        "pieces": stacking.pieces(figure) if len(backgrounds) == 1 else None,
        "drags": scene.drag is not None and not moves,  # in the notebook alone
        "moves": moves,
        "backgrounds": list(backgrounds),
        "frames": frames,
    }
