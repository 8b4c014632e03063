"""What a scene is made of: a matplotlib figure, controls, and a function that joins them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import ipywidgets as widgets
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

import course_utils.draw  # noqa: F401  (applies the style)


@dataclass
class Scene:
    """Artists made with `animated=True` are redrawn in every frame; the rest only if they change.

    `update` takes each control's value by its key, moves the artists, and returns the line of
    plain text that is shown under the figure. A button's value is its number of clicks.
    The points of `handles` can be dragged: `drag(index, x, y)` is called, and then `update`.
    `on_site` names the one or two controls that stay live on the website.
    `still_at` sets controls for the shipped picture alone, which is all that a git host shows.
    `result` gives later cells what the learner chose, as the explorer's `result()`.
    """

    figure: Figure
    update: Callable[..., str]
    alt: str
    controls: dict[str, widgets.Widget] = field(default_factory=dict)
    on_site: Sequence[str] = ()
    still_at: dict[str, Any] = field(default_factory=dict)
    handles: Line2D | None = None
    drag: Callable[[int, float, float], None] | None = None
    result: Callable[[], Any] = lambda: None

    def values(self) -> dict[str, Any]:
        return {key: control.value for key, control in self.controls.items()}


Builder = TypeVar("Builder", bound=Callable[..., Scene])
SCENES: dict[str, Callable[..., Scene]] = {}


def explorer(build: Builder) -> Builder:
    """Make a scene available as `explore.<name of the function>()`."""
    if SCENES.setdefault(build.__name__, build).__module__ != build.__module__:
        raise ValueError(f"Two scenes are called {build.__name__!r}.")
    return build


def panels(count: int = 1, height: float = 3.5, **options: Any) -> tuple[Figure, list[Axes]]:
    """A figure with panels side by side. pyplot does not know it, so it is not shown twice."""
    figure = Figure(figsize=(6.4 if count == 1 else 8.4, height))
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def moving(ax: Axes, **style: Any) -> Line2D:
    """An empty line, or set of dots, for `update` to fill with `set_data`."""
    return ax.plot([], [], animated=True, **style)[0]


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A slider of whole numbers if `step` is an int, and otherwise of floats."""
    whole = isinstance(step, int)
    if not low <= value <= high or whole and value != int(value):
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{label} must be {kind} from {low} to {high}, not {value}.")
    options = {"description": label, "value": value, "min": low, "max": high, "step": step}
    if whole:
        return widgets.IntSlider(**options)
    places = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(**options, readout_format=f".{places}f")


def checkbox(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def button(label: str) -> widgets.Button:
    """A button whose `value` counts its clicks."""
    control = widgets.Button(description=label, layout={"width": "auto"})
    control.add_traits(value=traitlets.Int(0))
    control.on_click(lambda _: setattr(control, "value", control.value + 1))
    return control
