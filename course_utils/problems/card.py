"""`practice()`: a card with a problem, a box or choices, Check, a hint, the solution and Next."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from course_utils.checking.catalogue import UnknownName
from course_utils.problems.catalogue import kinds
from course_utils.problems.sitting import Sitting

STORED = "A practice card. It works in a running notebook: run this cell to see it."


class Card(anywidget.AnyWidget):
    """The browser is never sent an answer that the learner has not earned or asked for."""

    _esm = Path(__file__).with_name("card.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("card.css").read_text(encoding="utf-8")

    asked: Any = traitlets.Dict().tag(sync=True)
    reply: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, lesson: int | None) -> None:
        self.sitting = Sitting(lesson)
        self.sitting.begin()
        super().__init__(asked=self.sitting.asked, reply=self.sitting.reply)
        self.on_msg(self.receive)

    def receive(self, _: Any, message: dict[str, Any], __: Any) -> None:
        self.sitting.receive(message)
        with self.hold_sync():
            self.asked, self.reply = self.sitting.asked, self.sitting.reply

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return bundle | {"text/plain": STORED, "text/html": f"<p><em>{STORED}</em></p>"}, metadata


def open_card(lesson: int | None) -> Card:
    if lesson is not None and not kinds(lesson):
        numbers = sorted({kind.lesson for kind in kinds()})
        raise UnknownName(
            f"Lesson {lesson!r} has no practice. Give a number from {numbers[0]} to {numbers[-1]}."
        )
    return Card(lesson)
