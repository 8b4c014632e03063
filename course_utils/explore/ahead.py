"""Draws the frames that a slider may soon need, for ahead.js to hold in the browser.

They are drawn on a twin of the scene, one at a time while the kernel is idle, and are sent as
messages, which are no part of a widget's state.
"""

import asyncio
import contextlib
import gc
import io
import random
import time
from collections.abc import Iterator
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython

from course_utils.explore import layers
from course_utils.explore.scene import Scene
from course_utils.explore.twin import Twin

SLIDERS = (widgets.IntSlider, widgets.FloatSlider, widgets.SelectionSlider)
PAUSE = 0.001  # seconds between frames, in which a waiting cell or control takes its turn
MOST_SECONDS = 10  # of work on one request


def position(slider: Any) -> float:
    """The number by which the browser knows where a slider is."""
    return slider.index if isinstance(slider, widgets.SelectionSlider) else slider.value


def value_at(slider: Any, position: float) -> Any:
    if isinstance(slider, widgets.SelectionSlider):
        return slider._options_values[position]
    return type(slider.value)(position)


@contextlib.contextmanager
def unnoticed() -> Iterator[None]:
    """The twin shares the notebook's output, global random numbers and garbage collector."""
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    collecting = gc.isenabled()
    gc.disable()  # or a copy's many new objects set off a search of all the notebook's
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)
        if collecting:
            gc.enable()


class Ahead:
    def __init__(self, scene: Scene, picture: Any) -> None:
        self.scene, self.picture, self.twin = scene, picture, Twin()
        self.sliders = {k: c for k, c in scene.controls.items() if isinstance(c, SLIDERS)}
        self.tested: set[str] = set()
        self.timer: asyncio.TimerHandle | None = None
        self.holding = False  # whether the browser may have frames
        picture.on_msg(self.receive)

    def positions(self) -> list[float]:
        return [position(slider) for slider in self.sliders.values()]

    def receive(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        """Each request lists all that the browser still lacks, so it replaces the last."""
        if not request:  # the browser only asks whether the kernel is free
            return
        self.stop()
        if request["wanted"]:
            self.holding = True
            if shell := get_ipython():
                shell.events.register("post_run_cell", self.outdate)
            self.step(self.frames(request["at"], request["wanted"]), MOST_SECONDS)

    def stop(self) -> None:
        if self.timer:
            self.timer.cancel()
        if self.holding and (shell := get_ipython()):
            shell.events.unregister("post_run_cell", self.outdate)
        self.timer, self.holding = None, False

    def outdate(self, *_: Any) -> None:
        """Something other than a slider has changed the scene, or may have."""
        if self.holding:
            self.picture.send({"outdated": True})
        self.stop()

    def step(self, work: Iterator[dict[str, Any] | None], seconds: float) -> None:
        start, self.timer = time.perf_counter(), None
        try:
            with unnoticed():
                message = next(work)
        except Exception:  # it has finished, or this scene cannot be copied and stays live
            return
        if message:
            self.picture.send(message)
        seconds -= time.perf_counter() - start
        if seconds > 0:
            self.timer = asyncio.get_running_loop().call_later(PAUSE, self.step, work, seconds)

    def frames(self, at: list[float], wanted: list[dict]) -> Iterator[dict[str, Any] | None]:
        """Yields after each frame's worth of work: a message for the browser, or None."""
        pairs = zip(self.sliders.items(), at, strict=True)
        values = self.scene.values() | {key: value_at(slider, p) for (key, slider), p in pairs}
        for item in wanted:
            key, slider = list(self.sliders.items())[item["slider"]]
            settings = [values | {key: value_at(slider, p)} for p in item["positions"]]
            if not settings:
                continue
            if not self.twin_agrees():
                yield from self.twin.copy_figure(self.scene.figure, self.picture.background)
                if not self.twin_agrees():
                    return
            yield None
            if key not in self.tested:  # a frame must not depend on those before it
                by_position = dict(zip(item["positions"], settings, strict=True))
                before = self.try_frame(settings[0])
                for end in (min(by_position), max(by_position)):
                    yield None
                    self.try_frame(by_position[end])
                yield None
                if self.try_frame(settings[0]) != before:
                    return
                self.tested.add(key)
                yield None
            for place, setting in zip(item["positions"], settings, strict=True):
                yield self.message(item["ticket"], place, self.try_frame(setting))

    def message(self, ticket: float, place: float, frame: dict | None) -> dict[str, Any] | None:
        if frame is None:
            return None
        if frame["background"] == self.picture.background:
            del frame["background"]
        return {"ticket": ticket, "position": place, "frame": layers.as_sent(frame)}

    def twin_agrees(self) -> bool:
        """Copies what the scene remembers, and tests the copy on the frame that is showing."""
        if not self.twin.copies:
            return False
        self.twin.copy_scene(self.scene)
        frame = self.try_frame(self.scene.values())
        live = layers.as_sent(self.picture.frame) | {"background": self.picture.background}
        return frame is not None and layers.as_sent(frame).items() <= live.items()

    def try_frame(self, values: dict[str, Any]) -> dict[str, Any] | None:
        with contextlib.suppress(Exception):  # the live frame will show the error
            return self.twin.frame(values)
        return None
