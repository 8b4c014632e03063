"""DIR/key.json: all that was dealt. It is data, so marking never calls a generator.

Later releases must read it. Pictures are in DIR/pictures/, and projects' worlds in DIR/tables/.
"""

import json
import re
import zipfile
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from course_tools.grading.folder import write_whole
from course_tools.lessons import CourseError
from course_tools.quiz import projects
from course_utils.checking.exercise import Choice, Mistake, Number
from course_utils.problems.problem import Problem

FORMAT = 1
KEY = "key.json"

Stored = dict[str, Any]  # a problem, as `as_data` gives it, or a project's table and factor


@dataclass
class Asked:
    """One question, with every problem that has been drawn for it."""

    kind: str
    title: str
    points: int = 1
    story: str = ""  # only a project has one
    most: int = 0  # pictures or tables to draw before they are used again; 0 for no limit
    sample: list[float | str] = field(default_factory=list)  # answers of problems that nobody has
    problems: list[Stored] = field(default_factory=list)


@dataclass
class Member:
    id: str
    name: str
    known_as: list[str]
    platform: str
    number: str  # in the platform's file names
    version: list[int] = field(default_factory=list)  # which problem of each question

    def __str__(self) -> str:
        return self.name if self.name in self.known_as else f"{self.name} ({self.known_as[0]})"


@dataclass
class Key:
    folder: Path
    code: str  # public: it tells this quiz from others
    secret: str
    options: dict[str, Any]
    questions: list[Asked]
    members: list[Member] = field(default_factory=list)
    logins: dict[str, int | None] = field(default_factory=dict)  # None if several have that id

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def exercises(self) -> dict[str, Asked]:
        """By their names in the marks, which no other quiz shares."""
        stem = re.sub(r"\W", "_", self.name)
        return {f"{stem}_q{n}": asked for n, asked in enumerate(self.questions, 1)}

    def problems(self, member: Member) -> list[Stored]:
        return [asked.problems[n] for asked, n in zip(self.questions, member.version, strict=True)]

    def picture(self, problem: Stored) -> str:
        return (self.folder / problem["picture"]).read_text(encoding="utf-8")

    def world(self, table: str, factor: float = 1) -> Any:
        try:
            with np.load(self.folder / table) as arrays:
                return projects.setting().restored(arrays, factor)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            raise CourseError(f"{self.folder / table} is missing or damaged. Restore it.") from None

    def save(self) -> None:
        saved = {"format": FORMAT} | vars(self)
        del saved["folder"]
        write_whole(self.folder / KEY, json.dumps(saved, default=vars))

    @classmethod
    def load(cls, folder: Path) -> "Key":
        try:
            saved = json.loads((folder / KEY).read_bytes())
            if saved.pop("format") > FORMAT:
                raise CourseError(
                    f"{folder} was written by a later release of the course. Use that."
                )
            saved["questions"] = [Asked(**asked) for asked in saved["questions"]]
            saved["members"] = [Member(**member) for member in saved["members"]]
            return cls(folder, **saved)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CourseError(
                f"{folder / KEY} is damaged. Restore it from a copy: it cannot be made again."
            ) from None


def as_data(problem: Problem) -> Stored:
    item = problem.item
    stored: Stored = {"question": problem.question, "options": dict(problem.options)}
    stored["solution"] = problem.solution
    if isinstance(item, Choice):
        return stored | {"answer": item.right[0], "wrong": dict(item.wrong)}
    return stored | {
        "answer": float(item.value()),
        "tolerance": float(item.allowance(np.asarray(item.value()))),
        "mistakes": [[each.name, each.why, float(each.answer())] for each in item.mistakes],
    }


def as_problem(stored: Stored, name: str) -> Problem:
    common = {"points": 1, "hints": [], "reasoning": stored["solution"]}
    item: Choice | Number
    if stored["options"]:
        item = Choice("problem", stored["answer"], stored["wrong"], **common)
    else:
        mistakes = [
            Mistake(slip, why, partial(float, value)) for slip, why, value in stored["mistakes"]
        ]
        item = Number(
            "problem", lambda: stored["answer"], mistakes, tolerance=stored["tolerance"], **common
        )
    return Problem(stored["question"], item, stored["options"], name=name)
