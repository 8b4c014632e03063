"""Finds the simplest explanation of a function's wrong results."""

import inspect
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from course_utils.checking import probes
from course_utils.checking.compare import same, split
from course_utils.checking.errors import FIXED_SIZE, ignores_input
from course_utils.checking.exercise import Function, Mistake
from course_utils.checking.observe import Evidence, Trial, copies, plain
from course_utils.checking.result import Diagnosis
from course_utils.checking.variants import Variant, sizes_of, special_input, variants

ON_INTEGERS = Diagnosis(
    "integer_arrays",
    "Your function is right on floats and wrong on integers. An integer array cuts off any "
    "fraction stored in it, and overflows without a word. Is one of yours made from an argument, "
    "by `copy` or `zeros_like`? Work in floats.",
)
UNEXPLAINED = Diagnosis(None, "Your result differs on this input. Try working through it by hand.")
MOST_PAIRS = 70  # of a listed mistake and a mishandled argument, for the sake of time
TWO_THINGS = "Two things are wrong."
# A loop that misses rows but divides by the full count has one fault, though it looks like two.
ONE_FAULT = {
    "early_return": "mean_for_sum",
    "last_only": "mean_for_sum",
    "one_short": "count_off_by_one",
    "first_skipped": "count_off_by_one",
}


def two_faults(first: Diagnosis, second: Diagnosis) -> Diagnosis:
    return Diagnosis(first.name, f"{TWO_THINGS} First: {first.why} With that mended: {second.why}")


class Case(NamedTuple):
    """One input, with the learner's result and the expected one as lists of their parts."""

    arguments: tuple
    trial: Trial
    got: list
    expected: list
    right: list[bool]


class Rival:
    """A wrong version of the function, run only on as many inputs as it takes to rule it out."""

    def __init__(
        self,
        mistake: Mistake | Variant,
        exercise: Function,
        cases: list[Case],
        base: Mistake | None = None,
    ) -> None:
        self.mistake, self.parts, self.cases = mistake, exercise.parts, cases
        self.diagnosis = Diagnosis(mistake.name, mistake.why)
        self.known: dict[int, list | None] = {}
        # `lstsq` refuses a nan too, but only after LAPACK has complained in the learner's notebook.
        solves = "lstsq" in inspect.unwrap(exercise.reference).__code__.co_names
        self.on_nan: Any = "raise" if solves else "ignore"
        if isinstance(mistake, Mistake):
            self.answer = mistake.answer
        else:
            function = base.answer if base else exercise.reference
            self.answer = lambda *given: function(*mistake.change(given))

    def results(self, part: int) -> Iterator[Any]:
        for index, case in enumerate(self.cases):
            if index not in self.known:
                try:
                    with np.errstate(invalid=self.on_nan):
                        value = self.answer(*copies(case.arguments))
                    self.known[index] = split(plain(value), self.parts)
                except Exception:  # a wrong version may well fail, and then it explains nothing
                    self.known[index] = None
            found = self.known[index]
            yield found[part] if found else None

    def gives(self, *parts: int) -> bool:
        return all(
            same(case.got[part], own, probes.CLOSE)
            for part in parts
            for case, own in zip(self.cases, self.results(part), strict=True)
        ) and any(np.isfinite(case.got[parts[0]]).any() for case in self.cases)

    def with_second_fault(
        self, part: int, sizes: dict[str, np.ndarray], growth: np.ndarray
    ) -> Diagnosis | None:
        """This version, and then a wrong factor, a root, a square or a rearrangement."""
        got, own = [case.got[part] for case in self.cases], []
        if not probes.could_be_related(got[:2], list(islice(self.results(part), 2)), growth):
            return None
        for value, result in zip(got, self.results(part), strict=True):
            if (
                not isinstance(result, np.ndarray)
                or not np.isfinite(result).all()
                or not (
                    probes.reordered(value, result)
                    or probes.ratios([value], [result]) is not None
                    or probes.agree(value, result**2)
                    or probes.agree(np.square(value), result)
                )
            ):
                return None
            own.append(result)
        if probes.unchanging(own, own):
            return None
        second = probes.scaled(got, own, sizes) or probes.disguised(got, own)
        if second and second.name == "wrong_order":  # many a wrong version would fit as well
            return None
        if second is None or second.name == ONE_FAULT.get(self.mistake.name):
            return second and self.diagnosis
        return two_faults(self.diagnosis, second)


def diagnose(
    exercise: Function, evidence: Evidence, cases: list[Case], part: int
) -> tuple[Diagnosis, Case]:
    """Why one part is wrong, and the smallest input that shows it.

    Two kinds of input are set aside, so that they cannot hide the main mistake: those with integer
    arrays, and one alone on which the result changes form, as an empty sum does.
    """

    def integer_arrays(case: Case) -> int:
        return sum(isinstance(a, np.ndarray) and a.dtype.kind == "i" for a in case.arguments)

    def failing(some: list[Case]) -> list[Case]:
        return [case for case in some if not case.right[part]]

    def shape(case: Case) -> tuple | None:
        return getattr(case.got[part], "shape", None)

    fewest = min(map(integer_arrays, cases))
    usual = [case for case in cases if integer_arrays(case) == fewest]
    if not failing(usual):
        return ON_INTEGERS, failing(cases)[0]
    if None not in map(shape, usual):
        axes = Counter(case.got[part].ndim for case in usual)
        typical = [case for case in usual if axes[case.got[part].ndim] > 1]
        usual = typical if len(typical) > 2 and failing(typical) else usual
    found = next(filter(None, explanations(exercise, evidence, usual, part)), UNEXPLAINED)
    return found, min(failing(usual), key=lambda case: shape(case) == case.expected[part].shape)


def explanations(
    exercise: Function, evidence: Evidence, cases: list[Case], part: int
) -> Iterator[Diagnosis | None]:
    """Candidates for the results of one wrong part, the most specific first; None is no match."""
    got, expected = [case.got[part] for case in cases], [case.expected[part] for case in cases]
    yield probes.wrong_kind(got, expected)

    parts = range(len(exercise.parts))
    good = [other for other in parts if all(case.right[other] for case in cases)]
    listed = [Rival(mistake, exercise, cases) for mistake in exercise.mistakes]
    yield from (rival.diagnosis for rival in listed if rival.gives(part, *parts))
    ignored = ignores_input(exercise, evidence)
    outside = ignored if evidence.outside else None
    yield ignored if not evidence.steady or outside and evidence.unused else None
    yield probes.unchanging(got, expected)
    for other in parts:
        if probes.holds(probes.agree, got, [case.expected[other] for case in cases]):
            if other in good:
                yield Diagnosis("part_repeated", f"It is {exercise.parts[other]} over again.")
            why = f"It equals {exercise.parts[other]}. The order is: {', '.join(exercise.parts)}."
            yield Diagnosis("parts_swapped", why)

    inputs = [case.arguments for case in cases]
    for name, values in zip(exercise.parameters, zip(*inputs, strict=True), strict=False):
        yield probes.handed_back(got, values, name)
    sizes = sizes_of(exercise, inputs)
    factor = probes.scaled(got, expected, sizes)
    yield outside if outside and factor and factor.name == "size_factor" else factor
    yield probes.disguised(got, expected)
    # Zeros, or a count that is wrong once or twice, would match some version or other by chance.
    right = [case.right[part] for case in cases]
    telling = any(np.abs(g).sum() > 1e-9 for g in got) and (right.count(False) > 2 or got[0].ndim)
    versions = list(variants(exercise, inputs)) if telling else []
    general = [Rival(version, exercise, cases) for version in versions]
    for group in (parts, good):  # a version that would spoil a right part is not the learner's
        yield from (rival.diagnosis for rival in listed + general if rival.gives(part, *group))
    if sum(right) > len(right) / 2:  # two faults would seldom leave so much right
        listed, general, versions = [], [], []
    growth = np.array([1.0, *(n[0] / n[:2][-1] for _, _, n in probes.size_factors(sizes))])
    yield from (rival.with_second_fault(part, sizes, growth) for rival in listed)
    pairs = product(exercise.mistakes, [v for v in versions if v.typical])
    for mistake, version in islice(pairs, MOST_PAIRS):
        if (rival := Rival(version, exercise, cases, mistake)).gives(part, *good):
            yield two_faults(Diagnosis(mistake.name, mistake.why), rival.diagnosis)
    yield outside
    yield probes.misshapen(got, expected)
    yield from (rival.with_second_fault(part, sizes, growth) for rival in general)
    yield ignored
    for n in sizes.values():  # right exactly when a size equals a number written into the code
        if any(k > 2 and any(right) and right == list(n == k) for k in evidence.literals):
            yield FIXED_SIZE
    yield probes.partly_right(got, expected)
    yield special_input(exercise, inputs, right)
    if evidence.loops:
        yield probes.first_pass_only(got, expected)
    yield probes.nearly(got, expected)
