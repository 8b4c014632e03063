"""The picture of an explorer that a saved notebook keeps, for readers who have no kernel."""

from typing import Any

from IPython.display import display

from course_utils.draw import still
from course_utils.explore.scene import Scene
from course_utils.explore.widget import Explorer

STILL_CAPTION = "<br><small>A still picture. Run this cell to make it live.</small>"


class Stored(Explorer):
    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The live widget, and a picture for readers who have no kernel."""
        scene = self.scene
        if scene.still_at:
            scene.update(**scene.values() | scene.still_at)
        bundle, metadata = still(scene.figure, scene.alt, STILL_CAPTION)
        if scene.still_at:
            scene.update(**scene.values())
        scene.figure.stale = False  # saving sets the flag, and has changed nothing
        return super()._repr_mimebundle_(**options) | bundle, metadata


class Redisplayed(Stored):
    """Replaces its stored picture when its scene's subject changes, or its result is taken."""

    def __init__(self, scene: Scene) -> None:
        self.output: Any = None
        super().__init__(scene)
        self.result = self.take_result

    def subject(self) -> Any:
        return self.scene.subject() if self.scene.subject else None

    def _ipython_display_(self) -> None:
        bundle, metadata = self._repr_mimebundle_()
        self.output = display(bundle, metadata=metadata, raw=True, display_id=True)
        self.stored = self.subject(), self.scene.values()

    def store(self) -> None:
        """The browser draws the widget anew, so this is not for every frame."""
        if self.output and self.stored != (self.subject(), self.scene.values()):
            bundle, metadata = self._repr_mimebundle_()
            self.output.update(bundle, metadata=metadata, raw=True)
            self.stored = self.subject(), self.scene.values()

    def respond(self, change: dict[str, Any]) -> None:
        super().respond(change)
        if self.output and not self.drawing and self.subject() != self.stored[0]:
            self.store()

    def take_result(self) -> Any:
        self.store()
        return self.scene.result()
