"""Finds the kinds of problem in the lessons' `problems.py`, and draws problems from them."""

import hashlib
from dataclasses import replace
from functools import cache
from numbers import Integral
from types import ModuleType

import numpy as np

from course_utils import lessons
from course_utils.checking.catalogue import UnknownName
from course_utils.problems.problem import Kind, Problem, Random


def kinds_in(module: ModuleType) -> dict[str, Kind]:
    return {value.name: value for value in vars(module).values() if isinstance(value, Kind)}


@cache
def kinds(lesson: int | str | None = None) -> list[Kind]:
    """In the order in which they are taught."""
    files = lessons.files("problems")
    if lesson is not None:
        files = [file for file in files if file.parent.name[1:3] == str(lesson).zfill(2)]
    return [kind for file in files for kind in kinds_in(lessons.load(file)).values()]


def names(lesson: int | None = None) -> list[str]:
    """The kinds of problem of one lesson, or of all."""
    return [kind.name for kind in kinds(lesson)]


@cache
def find_kind(name: str) -> Kind:
    found = lessons.search("problems", str(name), lambda module: kinds_in(module).get(name))
    if found is None:
        raise UnknownName(f"No kind of problem is called {name!r}. `problems.names()` lists them.")
    return found


def draw(name: str, seed: int) -> Problem:
    """A problem of this kind. It is the same for the same seed, on any machine."""
    if not isinstance(seed, Integral):
        raise TypeError(f"The seed must be a whole number, not {seed!r}.")
    return draw_from(find_kind(name), seed)


def draw_from(kind: Kind, seed: int) -> Problem:
    name = kind.name
    rng = Random(np.frombuffer(hashlib.sha256(f"{name} {seed}".encode()).digest(), "<u4"))
    for _ in range(1000):
        with np.errstate(all="ignore"):  # a mistake may divide by zero, and that draw is dropped
            if problem := kind.generate(rng):
                return replace(problem, name=name)
    raise RuntimeError(f"{name} gave no usable problem in 1,000 draws.")
