"""The kinds of graded item, and the lesson that holds them."""

import inspect
import keyword
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from string import ascii_lowercase
from typing import Any

import numpy as np


class BadExercise(ValueError):
    """An exercise that could not be marked fairly."""


def is_positive(value: object) -> bool:
    return isinstance(value, Real) and 0 < float(value) < np.inf


def is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def widened(value: Any) -> Any:
    """NumPy's default integer has only 32 bits in a browser, where 2025³ would overflow."""
    return value.astype(np.int64) if type(value) is np.ndarray and value.dtype == int else value


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer: a wrong function, or a wrong value for a `Number`."""

    name: str
    why: str
    answer: Any

    def __post_init__(self) -> None:
        if not is_list_of(str, [self.name, self.why]) or not callable(self.answer):
            raise BadExercise(
                f"Mistake {self.name!r}: give a name, a reason and a function. For a Number, that "
                "is a function of no arguments, such as `lambda: 0.5`."
            )


@dataclass(frozen=True, kw_only=True)
class Item:
    """What every kind has. Hints and reasoning may hold `code` and $maths$."""

    points: int
    hints: Sequence[str]
    reasoning: str

    def __post_init__(self) -> None:
        for problem in self.problems():
            kind = type(self).__name__
            raise BadExercise(f"{kind} {getattr(self, 'name', '')!r}: {problem}")

    def problems(self) -> Iterator[str]:
        """What shows without calling anything. `validation.validate` finds the rest."""
        name = getattr(self, "name", None)
        if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
            yield "its name must be one that a Python variable can have."
        if not is_positive(self.points):
            yield f"points must be a number above 0, not {self.points!r}."
        if not is_list_of(str, self.hints):
            yield "hints must be a list of texts, which may be empty."
        if not isinstance(self.reasoning, str):
            yield "reasoning must be text."
        if not is_list_of(str, getattr(self, "parts", ())):
            yield "parts must be a list of texts, one for each item of the answer."
        for wrong in ("mistakes", "signs"):
            if not is_list_of(Mistake, getattr(self, wrong, ())):
                yield f"{wrong} must be a list of Mistake(name, why, answer)."
        tolerance = getattr(self, "tolerance", None)
        if tolerance is not None and tolerance != 0 and not is_positive(tolerance):
            yield f"tolerance must be a number, 0 or more, not {tolerance!r}."


@dataclass(frozen=True)
class Function(Item):
    """The learner writes a function that must agree with `reference`, and takes its name.

    `cases(rng)` yields argument tuples, smallest first. `parts` names the items of a returned
    tuple, which share the points. Calling the reference, or anything in `forbid`, earns nothing.
    `advice` adds a sentence to a general diagnosis, by its name, such as that of an exception.
    """

    reference: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[tuple]]
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()
    forbid: Sequence[Callable[..., Any]] = ()
    advice: Mapping[str, str] = field(default_factory=dict)
    tolerance: float = 1e-6  # relative to the largest expected entry
    digits: bool = False  # accuracy is the lesson, so an iterative solver gets no leeway

    def problems(self) -> Iterator[str]:
        if not inspect.isfunction(inspect.unwrap(self.reference)) or self.name == "<lambda>":
            yield "the reference must be a function made with `def`, whose name the answer takes."
        if not callable(self.cases):
            yield "cases must be a function that takes `rng` and yields tuples of arguments."
        if not isinstance(self.forbid, list | tuple) or not all(map(callable, self.forbid)):
            yield "forbid must be a list of functions, not of their names."
        yield from super().problems()

    @property
    def name(self) -> str:
        return getattr(self.reference, "__name__", "")

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def inputs(self, seed: int = 0) -> list[tuple]:
        """The cases. The last comes again with floats, if it has integers where the first has not.

        That shows whether an answer that fails there does so because of the type.
        """
        cases = list(self.cases(np.random.default_rng([seed, zlib.crc32(self.name.encode())])))
        if not cases or not is_list_of(tuple, cases):
            return cases
        cases = [tuple(map(widened, case)) for case in cases]
        first, last = (
            [a.dtype.kind if type(a) is np.ndarray else "" for a in c]
            for c in (cases[0], cases[-1])
        )
        whole = [i for i, kinds in enumerate(zip(first, last, strict=False)) if kinds == ("f", "i")]
        twin = tuple(a.astype(float) if i in whole else a for i, a in enumerate(cases[-1]))
        return [*cases, twin] if whole else cases


@dataclass(frozen=True)
class Number(Item):
    """The learner gives a number or an array, or a tuple of them if there are `parts`.

    `value`, and the answer of each mistake, is a function of no arguments, so that nothing is
    computed at import. `signs` are for slips that could lead anywhere, as in solving equations by
    hand: the answer of each is a test of the learner's parts, tried when nothing else explains them.
    """

    name: str
    value: Callable[[], Any]
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()
    signs: Sequence[Mistake] = ()
    tolerance: float | None = None  # absolute

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not callable(self.value):
            yield f"the value must be a function of no arguments: `lambda: {self.value!r}`."

    def allowance(self, expected: np.ndarray) -> np.ndarray | float:
        """By default two decimal places, and two significant figures for an entry below 0.1."""
        if self.tolerance is not None:
            return self.tolerance
        sizes = np.where(np.abs(expected) > 1e-14, np.abs(expected), 1.0)  # less is a rounded 0
        return np.minimum(0.0051, 0.051 * 10 ** np.floor(np.log10(sizes) + 1e-9))


@dataclass(frozen=True)
class Choice(Item):
    """A concept question. `right` holds one letter or several.

    `wrong` maps each other letter to (a short name for the misconception, why it is wrong).
    """

    name: str
    right: str
    wrong: Mapping[str, tuple[str, str]]

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not isinstance(self.wrong, Mapping) or not self.wrong:
            yield 'wrong must explain at least one other option: {"a": ("name", "why")}.'
        if not isinstance(self.right, str | list | tuple) or not self.right:
            yield 'right must hold the right letter or letters, such as "b" or "ac".'
        letters = [*self.right, *self.wrong]
        for letter in letters:
            if letter not in list(ascii_lowercase):
                yield f"an option is one small letter, from a to z, and {letter!r} is not."
            if letters.count(letter) > 1:
                yield f"option {letter!r} is listed twice. It is either right or wrong."
        for letter, pair in self.wrong.items():
            if not is_list_of(str, pair) or len(pair) != 2:
                yield f"wrong[{letter!r}] must be a pair of texts: (a short name, why it is wrong)."


@dataclass(frozen=True)
class Custom(Item):
    """An answer of plain data, for which the item brings its own marking.

    `marker` is given the answer as `observe.plain` leaves it. It returns the share of the points,
    a name for the mistake or None, the feedback, and any detail. `solution` is code that earns all.
    """

    name: str
    marker: Callable[[Any], tuple[float, str | None, str, str]]
    solution: str

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not callable(self.marker) or not isinstance(self.solution, str):
            yield "give a function as the marker, and code in a text as the solution."


Exercise = Function | Number | Choice | Custom


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    exercises: Sequence[Exercise]

    def __post_init__(self) -> None:
        if not is_list_of(Item, self.exercises):
            raise BadExercise("A Lesson takes a list of Function, Number, Choice and Custom.")
