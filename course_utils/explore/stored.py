"""The picture of an explorer that a saved notebook keeps, for readers who have no kernel.

It is an output of its own, which widget.css hides while the explorer above it is live. So it can
be replaced without drawing the controls anew. page.js says when.
"""

import html
import os
from typing import Any

import ipywidgets as widgets
import traitlets
from IPython.display import display

from course_utils.draw import still
from course_utils.explore.scene import Scene
from course_utils.explore.widget import Explorer

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
BUILDING = "COURSE_BUILDING"  # set in the environment by `course build`
CAPTION = """<div class="course-still tex2jax_ignore mathjax_ignore">{picture}
<div style="white-space: pre-wrap; max-width: 840px">{words}</div>
<small>A still picture. Run this cell to make it live.</small></div>"""


def setting(control: Any) -> str:
    """A control's value as the learner saw it, or nothing if it has none to show."""
    if isinstance(control, widgets.Checkbox):
        return f"{'☑' if control.value else '☐'} {control.description}"
    if isinstance(control, widgets.Button):
        return f"{control.description} × {control.value}" if control.value else ""
    if hasattr(control, "readout_format"):
        value = format(control.value, control.readout_format)
    elif isinstance(control, widgets.SelectMultiple):
        value = ", ".join(control.label)
    else:
        value = getattr(control, "label", control.value)
    name = getattr(control, "description", "")
    return f"{name}: {value}" if name and value else ""


class Stored(Explorer):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.result, self.shown, self.moved = self.take_result, False, False
        self.add_class("course-explorer")
        self.picture.add_traits(
            seen=traitlets.Bool().tag(sync=True),  # by a browser, so it is no longer news
            asked=traitlets.Int().tag(sync=True),  # the number of a request to store the picture
            stored=traitlets.List().tag(sync=True),  # that number, and whether it had changed
        )
        self.picture.observe(self.answer, "asked")

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The explorer as it stands, with its settings and readout. Shipped ones use `still_at`."""
        scene, words = self.scene, ""
        if BUILDING in os.environ:
            scene.update(**scene.values() | scene.still_at)
            bundle, metadata = still(scene.figure, scene.alt)
            scene.update(**scene.values())
        else:
            bundle, metadata = still(scene.figure, scene.alt)
            settings = " · ".join(filter(None, map(setting, scene.controls.values())))
            readout = html.escape(self.picture.frame["text"])
            words = f"<strong>{html.escape(settings)}</strong>\n{readout}"
        scene.figure.stale = False  # saving sets the flag, and has changed nothing
        bundle["text/html"] = CAPTION.format(picture=bundle["text/html"], words=words)
        return bundle, metadata

    def _ipython_display_(self) -> None:
        bundle, metadata = self.still()
        display({WIDGET_VIEW: self._repr_mimebundle_()[WIDGET_VIEW]}, raw=True)
        display(bundle, metadata=metadata, raw=True, display_id=self.model_id)
        self.shown, self.moved = True, False

    def respond(self, change: dict[str, Any]) -> None:
        self.moved = True
        super().respond(change)

    def store(self) -> bool:
        """Bring the stored picture up to date, and say whether it was behind."""
        if not (self.shown and self.moved):
            return False
        bundle, metadata = self.still()
        display(bundle, metadata=metadata, raw=True, display_id=self.model_id, update=True)
        self.moved = False
        return True

    def answer(self, change: dict[str, Any]) -> None:
        self.picture.stored = [change["new"], self.store()]

    def take_result(self) -> Any:
        """A saved notebook must not show one choice above the results of another."""
        self.store()
        return self.scene.result()
