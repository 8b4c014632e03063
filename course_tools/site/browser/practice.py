"""The practice card and `progress()`, as static/practice.js calls them.

The page holds the card's state and sends it with each message, so a new worker can carry on.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from course_utils.overview import progress
from course_utils.problems import schedule
from course_utils.problems.catalogue import draw
from course_utils.problems.problem import Problem
from course_utils.problems.sitting import Sitting

STOCK = 80  # a kind with pictures has them for the seeds below this
PER_FILE = 10


def has_pictures(name: str) -> bool:
    return draw(name, 0).picture is not None


def place_in_stock(problem: Problem, seed: int) -> tuple[str, str]:
    """A file, and a key in it. The key depends on the words, so no other problem's picture fits."""
    assert problem.picture
    words = hashlib.sha256(f"{problem.text}\n{problem.picture.alt}".encode()).hexdigest()[:12]
    return f"stock/{problem.name}-{seed // PER_FILE}.bin", f"{seed}-{words}"


class FromStock(Sitting):
    """The browser has no matplotlib. In place of a picture, this says where the page can find it."""

    def seeds(self, name: str) -> Iterable[int]:
        if has_pictures(name):
            return schedule.CHANCE.sample(range(STOCK), STOCK)
        return super().seeds(name)

    def picture(self, name: str, seed: int) -> str:
        problem = draw(name, seed)
        return "#".join(place_in_stock(problem, seed)) if problem.picture else ""


def begin(lesson: int | None) -> dict[str, Any]:
    sitting = FromStock(lesson)
    sitting.begin()
    return asdict(sitting)


def receive(state: dict[str, Any], message: dict[str, Any]) -> dict[str, Any]:
    sitting = FromStock(**state)
    sitting.receive(message)
    return asdict(sitting)


def overview(lesson: int | None) -> dict[str, Any]:
    found = progress(lesson)
    return {"tables": found.tables(), "step": found.step._asdict()}
