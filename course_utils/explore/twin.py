"""A copy of a scene, with all that its `update` remembers, on which frames can be tried out."""

import functools
import io
import pickle
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

import cloudpickle
import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from course_utils.explore import layers
from course_utils.explore.scene import Scene

LARGE = 500_000  # bytes; a larger array is lent to the copy, which cannot write to it
LONG, PLAIN = 1000, {str, int, float}  # a longer list of these is copied in one piece
MOST_OBJECTS = 20_000  # to copy more would hold up the kernel
SHARED = (type, ModuleType, bytes, str, type(functools.cache(len)))


class Copier(cloudpickle.Pickler):
    """Copies functions with their variables. A widget becomes a plain record of its settings."""

    def __init__(self) -> None:
        self.file = io.BytesIO()
        self.artists: list[Artist] = []
        super().__init__(self.file)

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, type) and thing.__module__ == "__main__":
            return NotImplemented  # by name, since cloudpickle would redefine a notebook's class
        if isinstance(thing, widgets.Widget):
            names = {*thing.keys, "value", "options", "label"}
            return SimpleNamespace, (), {n: getattr(thing, n) for n in names if hasattr(thing, n)}
        if not isinstance(thing, Artist):
            return super().reducer_override(thing)
        self.artists.append(thing)
        recipe: Any = thing.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        make, arguments, state, *_ = recipe
        if isinstance(thing, Figure):  # pyplot is not to know of the copy
            return make, arguments, state | {"_restore_to_pylab": False}
        return make, arguments, state | {"stale_callback": thing.stale_callback}


class SceneCopier(Copier):
    """Takes artists from a figure that is already copied, and lends what is large or constant."""

    def __init__(self, copies: dict[Artist, Artist]) -> None:
        super().__init__()
        self.copies, self.count = copies, 0
        self.lent: list[Any] = []

    def persistent_id(self, thing: Any) -> int | None:
        self.count += 1
        if self.count > MOST_OBJECTS:
            raise pickle.PicklingError("The scene remembers too much to copy.")
        if isinstance(thing, Artist) and thing in self.copies:
            thing = self.copies[thing]
        elif isinstance(thing, np.ndarray) and thing.nbytes > LARGE:
            thing = thing.view()
            thing.flags.writeable = False
        elif type(thing).__name__ in ("DataFrame", "Series"):
            thing = thing.copy(deep=False)  # pandas copies the data if either is written to
        elif type(thing) in (list, tuple) and len(thing) > LONG and set(map(type, thing)) <= PLAIN:
            thing = thing[:]
        elif not isinstance(thing, SHARED):
            return None
        self.lent.append(thing)
        return len(self.lent) - 1

    def copy(self, scene: Scene) -> Scene:
        self.dump(scene)
        reader = Reader(io.BytesIO(self.file.getvalue()))
        reader.lent = self.lent
        return reader.load()


class Reader(pickle.Unpickler):
    lent: list[Any]

    def persistent_load(self, place: int) -> Any:
        return self.lent[place]


class Twin:
    """The figure is slow to copy, so it is kept. The rest is copied afresh for each slider."""

    def __init__(self) -> None:
        self.copies: dict[Artist, Artist] = {}
        self.background = ""

    def copy_figure(self, figure: Figure, background: str) -> Iterator[None]:
        """It pauses half way, to let the kernel do other things."""
        copier = Copier()
        copier.dump(figure)
        copier.dump(copier.artists)
        yield
        reader = pickle.Unpickler(io.BytesIO(copier.file.getvalue()))
        copy = reader.load()
        copy.set_dpi(figure.dpi)
        copy.stale = False
        self.copies = dict(zip(copier.artists, reader.load(), strict=True))
        self.background = background
        yield

    def copy_scene(self, scene: Scene) -> None:
        self.scene = SceneCopier(self.copies).copy(scene)

    def frame(self, values: dict[str, Any]) -> dict[str, Any]:
        """The frame for these values, always with its background."""
        for key, value in values.items():
            self.scene.controls[key].value = value
        frame = layers.frame(self.scene)
        self.background = frame.setdefault("background", self.background)
        return frame
