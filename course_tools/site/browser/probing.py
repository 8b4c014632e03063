"""Run by the build, in the browser's Python: finds the items that cannot be marked there."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from course_utils.checking.catalogue import all_exercises
from course_utils.checking.exercise import Exercise, Function, Number
from course_utils.checking.observe import copies, quietly


def calls(exercise: Exercise) -> Iterator[Callable[[], object]]:
    """What marking may run of the exercise's own code."""
    if isinstance(exercise, Number):
        yield from [exercise.value, *(mistake.answer for mistake in exercise.mistakes)]
    if isinstance(exercise, Function):
        arguments = exercise.inputs()[0]
        for function in [exercise.reference, *(mistake.answer for mistake in exercise.mistakes)]:
            yield partial(function, *copies(arguments))


def needs() -> dict[str, str]:
    """The library that each such item lacks."""
    found = {}
    for name, exercise in all_exercises().items():
        try:
            for call in calls(exercise):
                with quietly(), contextlib.suppress(ArithmeticError, LookupError, ValueError):
                    call()
        except ModuleNotFoundError as error:
            found[name] = str(error.name).partition(".")[0]
    return found
