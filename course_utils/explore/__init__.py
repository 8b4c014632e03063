"""Live figures. `explore.curve_fit()` opens the scene of that name, from its lesson's folder.

scene.py      what a scene is, and its controls
catalogue.py  finds a scene by its name
layers.py     a matplotlib figure as two SVG layers: what stays, and what moves
widget.py     the widget that swaps the moving layer; widget.js is its half in the browser
ahead.py      draws a slider's frames before they are needed; ahead.js holds them in the browser
twin.py       the copy of a scene on which those are drawn
points.py     the points that can be dragged, with points.js
stored.py     the picture that a saved notebook keeps
sending.js    when a control's value goes to the kernel
page.js       shortcuts, scrolling and saving, in the notebook around it
"""

import functools
from collections.abc import Callable
from typing import Any

from course_utils.explore.catalogue import all_scenes, find_scene
from course_utils.explore.stored import Stored
from course_utils.explore.widget import Explorer


def __getattr__(name: str) -> Callable[..., Explorer]:
    build = find_scene(name)

    @functools.wraps(build)
    def open_explorer(*arguments: Any, **settings: Any) -> Explorer:
        return Stored(build(*arguments, **settings))

    return open_explorer


def __dir__() -> list[str]:
    return all_scenes()
