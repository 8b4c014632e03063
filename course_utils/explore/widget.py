"""Shows a scene in a notebook, and redraws it when a control or a point moves."""

import traceback
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from course_utils.explore import layers, points
from course_utils.explore.ahead import SLIDERS, Ahead
from course_utils.explore.scene import Scene

SCRIPTS = ["sending.js", "points.js", "page.js", "ahead.js", "widget.js"]  # joined into one module


class Picture(anywidget.AnyWidget):
    """The browser knows pixels, never maths. Drags are a trait, so they coalesce under load."""

    _esm = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in SCRIPTS)
    _css = Path(__file__).with_name("widget.css").read_text(encoding="utf-8")

    size: Any = traitlets.List().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    background = traitlets.Unicode().tag(sync=True)
    models: Any = traitlets.List().tag(sync=True)  # the ids of the controls, and then its own
    sliders: Any = traitlets.List().tag(sync=True)  # their places among the controls
    # svg, text, handles, error, the sliders' positions (at), and the serial number of the drag
    frame: Any = traitlets.Dict().tag(sync=True, to_json=layers.as_sent)
    drag: Any = traitlets.List().tag(sync=True, echo_update=False)  # serial number, index, x, y


class Explorer(widgets.VBox):
    def __init__(self, scene: Scene) -> None:
        self.scene, self.result, self.drawing = scene, scene.result, False
        layers.prepare(scene.figure)
        places = enumerate(scene.controls.values())
        self.picture = Picture(
            size=list(map(float, scene.figure.bbox.size)),
            alt=scene.alt,
            sliders=[place for place, control in places if isinstance(control, SLIDERS)],
        )
        self.picture.models = [each.model_id for each in (*scene.controls.values(), self.picture)]
        self.ahead = Ahead(scene, self.picture)
        self.draw()
        controls = widgets.Box(list(scene.controls.values()))
        controls.add_class("course-controls")
        super().__init__([controls, self.picture])
        for control in scene.controls.values():
            control.observe(self.respond, "value")
        self.picture.observe(self.respond, "drag")

    def draw(self) -> None:
        frame = layers.frame(self.scene)
        frame |= {"at": self.ahead.positions(), "drag": self.picture.drag[:1]}
        with self.picture.hold_sync():
            self.picture.background = frame.pop("background", self.picture.background)
            self.picture.frame = frame

    def respond(self, change: dict[str, Any]) -> None:
        """Jupyter hides an exception in a callback, so it is put where the figure was."""
        if change["owner"] not in self.ahead.sliders.values():
            self.ahead.outdate()
        if self.drawing:  # `update` has set a control, and is about to draw the outcome
            return
        self.drawing = True
        try:
            if change["name"] == "drag":
                points.move(self.scene, *change["new"][1:])
            self.draw()
        except (Exception, KeyboardInterrupt) as error:
            message = "".join(traceback.format_exception_only(error))
            frame = {"svg": "", "text": message, "handles": [], "error": True}
            self.picture.frame = frame | {"at": self.ahead.positions()}
        finally:
            self.drawing = False
