"""Looks for one small edit to the learner's own code that makes it right, and points at that place.

An edit is believed only if the edited function passes, so the diagnosis rests on results. The search
runs bounded copies of the learner's functions, and is left out of class grading, which only observes.
"""

import contextlib
import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from time import process_time
from types import FunctionType
from typing import Any

import numpy as np

from course_utils.checking.bounds import bounded, guards
from course_utils.checking.compare import same, split
from course_utils.checking.edits import Edit, Text, rules
from course_utils.checking.exercise import Function
from course_utils.checking.explanations import TWO_THINGS, two_faults
from course_utils.checking.function_verdict import judge_function
from course_utils.checking.observe import (
    STOPPED,
    Evidence,
    Value,
    attempt,
    copies,
    own_helpers,
    plain,
    source_of,
)
from course_utils.checking.probes import VAGUE
from course_utils.checking.result import Diagnosis, Result
from course_utils.checking.slips import CERTAIN
from course_utils.checking.watching import TooLong, Watch

FEWEST, GRACE = 10, 0.1  # so many edits may take so many seconds more, as on a slow answer
# Edits that can mend a function by accident. They are not added to a diagnosis from the results.
LOOSE = {"fixed_size", "wrong_variable", "wrong_number", "wrong_operation"}


class Copy:
    """The learner's functions in a notebook of their own, where each can be replaced."""

    def __init__(self, answer: FunctionType, evidence: Evidence) -> None:
        self.names: dict[str, Any] = {"np": np} | answer.__globals__
        self.names |= {name: copy.deepcopy(self.names[name]) for name in evidence.outside}
        self.functions = {"": answer} | own_helpers(answer)
        for name, f in self.functions.items():
            self.names[name] = FunctionType(
                f.__code__, self.names, name, f.__defaults__, f.__closure__
            )
            self.names[name].__kwdefaults__ = f.__kwdefaults__


class Editor:
    """Makes edited versions of an answer, in which all the learner's code is bounded."""

    def __init__(self, answer: FunctionType, evidence: Evidence, deadline: float) -> None:
        work = Copy(answer, evidence)
        self.functions, self.names = work.functions, work.names | guards(deadline)
        self.texts = {}
        for name, function in self.functions.items():
            source = source_of(function)
            self.names[name] = self.defined(source)
            if name not in evidence.earlier:  # those have checks of their own
                self.texts[name] = Text(source, evidence.outside)

    def defined(self, source: str) -> Callable[..., Any]:
        made: dict[str, Any] = {}
        exec(bounded(source), self.names, made)
        (function,) = made.values()
        return function

    def edits(self, rank: int) -> Iterator[tuple[str, Edit]]:
        for name, text in self.texts.items() if rank == 0 else []:
            yield from ((name, edit) for edit in text.carets())
        for name, text in self.texts.items() if rank == 1 else []:
            yield from ((name, edit) for edit in [*text.moves(), *text.removals()])
        for rule in rules(rank):
            for name, text in self.texts.items():
                yield from ((name, edit) for edit in text.edits(rule))

    def version(self, name: str, splices: list) -> Callable[..., Any] | None:
        """The answer, with one of the functions edited. None if that is no longer Python."""
        try:
            function = self.defined(self.texts[name].edited(splices))
        except (Exception, TooLong):
            return None

        def answer(*arguments: Any) -> Any:
            before, self.names[name] = self.names[name], function
            try:
                return self.names[""](*arguments)
            finally:
                self.names[name] = before

        return answer

    def place(self, name: str, edit: Edit) -> str:
        function = self.functions[name]
        line = function.__code__.co_firstlineno + edit.line - 1
        text = self.texts[name]
        whole = text.bytes[text.starts[edit.line] :].decode().splitlines()[0].strip()
        old = edit.old.splitlines()[0]
        within = f" in `{whole}`" if len(old) < 12 and old != whole else ""
        helper = f" of your own `{name}`" if name else ""
        return f"Look at `{old}`{within}, on line {line}{helper}. {edit.why}"


class Search:
    """Tries versions of an answer. The first input that it fails rules out nearly all of them."""

    def __init__(self, exercise: Function, answer: Callable, evidence: Evidence, seed: int) -> None:
        self.exercise, self.inputs, self.evidence = exercise, exercise.inputs(seed), evidence
        self.failures: list[tuple] = []
        for arguments, trial in zip(self.inputs, evidence.trials, strict=True):
            if len(self.failures) < 3:
                expected = plain(exercise.reference(*copies(arguments)))
                if not self.agrees(trial.value, expected):
                    self.failures.append((arguments, trial, expected))
        self.arguments, self.trial, self.expected = self.failures[0]
        with np.errstate(divide="raise", invalid="raise", over="raise"):
            error = attempt(answer, self.arguments, watch := Watch(1, 3000)).error
        # Stop a version at its first nan, of which LAPACK would complain aloud.
        self.on_nan: Any = "ignore" if error.startswith("FloatingPoint") else "raise"
        self.passes = 300 if error == STOPPED else 300 + 2 * watch.passes

    def agrees(self, *values: Value) -> bool:
        got, expected = (split(value, self.exercise.parts) or [None] for value in values)
        return all(same(g, e, self.exercise.tolerance) for g, e in zip(got, expected, strict=False))

    def first_result(self, function: Callable[..., Any]) -> Value:
        given = copies(self.arguments)
        with contextlib.suppress(Exception, TooLong, SystemExit):
            with (
                np.errstate(divide=self.on_nan, invalid=self.on_nan, over=self.on_nan),
                Watch(1, self.passes) if self.evidence.loops else contextlib.nullcontext(),
            ):
                value = function(*given)
            return plain(value)
        return None

    def judged(self, function: Callable[..., Any], explain: bool = False) -> Result:
        trials = [attempt(function, arguments, Watch(0.1, 20_000)) for arguments in self.inputs]
        evidence = replace(self.evidence, trials=trials, outside=[], unused=[], steady=True)
        return judge_function(self.exercise, evidence, self.inputs, explain)


def repair(
    exercise: Function, answer: Any, evidence: Evidence, result: Result, seed: int, deadline: float
) -> Result:
    """A better diagnosis, if one is found before `deadline` on the processor's clock."""
    settled = result.mistake in ("borrowed", "argument_changed", "keeps_state", "signature")
    if settled or not evidence.steady or type(answer) is not FunctionType:
        return result
    work = Editor(answer, evidence, deadline + 2 * GRACE)
    search = Search(exercise, work.names[""], evidence, seed)
    listed = {mistake.name for mistake in exercise.mistakes}
    raised = any(trial.error and trial.error in result.detail for trial in evidence.trials)
    constant = all(search.agrees(t.value, search.trial.value) for t in evidence.trials)
    vague = constant or result.mistake in {None, *VAGUE} - listed or TWO_THINGS in result.text
    ranks = 2 if vague or raised or result.mistake not in listed else 1
    if (vague or raised) and len(search.failures) > 2:
        ranks = 3
    began = process_time()
    edits = [work.edits(rank) for rank in range(ranks) if rules(rank)]
    deadline += process_time() - began  # the rules are read once, and not at this answer's cost
    halfway = []
    for count, (name, edit) in enumerate(chain(*edits)):
        if process_time() > deadline + (GRACE if count < FEWEST else 0):
            break
        if edit.name in LOOSE and not (vague or raised):
            continue
        function = work.version(name, edit.splices)
        if not function or (value := search.first_result(function)) is None:
            continue
        if search.agrees(value, search.expected) and search.judged(function).passed:
            text = f"{work.place(name, edit)} One small change there makes your function pass."
            if vague:
                return replace(result, mistake=edit.name, text=text)
            keep = not raised or result.mistake == "timeout"
            return replace(result, text=f"{result.text} {text}" if keep else text)
        if edit.name in CERTAIN and not search.agrees(value, search.trial.value):
            halfway.append((Diagnosis(edit.name, work.place(name, edit)), function, value))
    if not halfway or not (vague or raised) or TWO_THINGS in result.text:
        return result
    # A certain slip may hide one of the exercise's listed mistakes.
    known = [search.first_result(mistake.answer) for mistake in exercise.mistakes]
    for first, function, value in halfway:
        if any(search.agrees(value, other) for other in known):
            rest = search.judged(function, explain=True)
            if rest.mistake in listed and TWO_THINGS not in rest.text:
                both = two_faults(first, Diagnosis(rest.mistake, rest.text))
                return replace(result, mistake=both.name, text=both.why)
    return result
