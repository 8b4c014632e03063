"""Shows a scene in a notebook, and redraws it when a control or a point moves."""

import traceback
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from course_utils.explore import layers, points
from course_utils.explore.scene import Scene

SCRIPTS = ["points.js", "page.js", "widget.js"]  # joined into one module


class Picture(anywidget.AnyWidget):
    """The browser knows pixels, never maths. Drags are a trait, so they coalesce under load."""

    _esm = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in SCRIPTS)
    _css = Path(__file__).with_name("widget.css").read_text(encoding="utf-8")

    size: Any = traitlets.List().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    background = traitlets.Unicode().tag(sync=True)
    frame: Any = traitlets.Dict().tag(sync=True)  # svg, text, handles, error, drag
    drag: Any = traitlets.List().tag(sync=True, echo_update=False)  # serial number, index, x, y


class Explorer(widgets.VBox):
    def __init__(self, scene: Scene) -> None:
        self.scene, self.result, self.drawing = scene, scene.result, False
        layers.prepare(scene.figure)
        self.picture = Picture(size=list(map(float, scene.figure.bbox.size)), alt=scene.alt)
        self.draw()
        controls = widgets.Box(list(scene.controls.values()))
        controls.add_class("course-controls")
        super().__init__([controls, self.picture])
        for control in scene.controls.values():
            control.observe(self.respond, "value")
        self.picture.observe(self.respond, "drag")

    def draw(self) -> None:
        scene, figure = self.scene, self.scene.figure
        text = scene.update(**scene.values())
        with self.picture.hold_sync():
            if figure.stale:  # matplotlib's flag for a change to anything that is not animated
                self.picture.background = layers.background(figure)
            self.picture.frame = {
                "svg": layers.foreground(figure),
                "text": text,
                "handles": points.pixels(scene),
                "drag": self.picture.drag[:1],
            }
        figure.stale = False

    def respond(self, change: dict[str, Any]) -> None:
        """Jupyter hides an exception in a callback, so it is put where the figure was."""
        if self.drawing:  # `update` has set a control, and is about to draw the outcome
            return
        self.drawing = True
        try:
            if change["name"] == "drag":
                points.move(self.scene, *change["new"][1:])
            self.draw()
        except Exception as error:
            message = "".join(traceback.format_exception_only(error))
            self.picture.frame = {"svg": "", "text": message, "handles": [], "error": True}
        finally:
            self.drawing = False
