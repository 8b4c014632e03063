"""Notices answers that belong to another student's version, beyond what luck could explain.

An honest student's answers are independent of everyone else's problems. So the chance that one of
them is right for another student is the share of all problems of that kind which have that answer.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from course_tools.quiz import projects
from course_tools.quiz.key import Key

FALSE_ALARM = 0.01  # at most, that anyone in an honest class is flagged
SMALLEST_CLASS = 30  # a smaller one is held to the same standard of evidence


def tail_bound(chances: np.ndarray, evidence: float) -> float:
    """Chernoff's bound on the chance of this much evidence, if a match of chance p gives −ln p."""
    theta = np.linspace(0, 4, 41)[:, np.newaxis]
    moments = np.log(1 - chances + chances ** (1 - theta)).sum(axis=1)
    return float(np.exp((moments - theta[:, 0] * evidence).min()))


def as_number(answer: Any) -> float:
    """Letters lie far from any answer that is a number, so that one array holds both."""
    return 1e300 * ord(answer) if isinstance(answer, str) else answer


class Comparison:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.versions = [key.problems(member) for member in key.members]

    @cached_property
    def answers(self) -> dict[int, tuple[np.ndarray, np.ndarray]]:
        """For each question, the class's answers and then the sample's, and their tolerances."""
        found = {}
        for place, asked in enumerate(self.key.questions):
            if not asked.story:
                problems = [version[place] for version in self.versions]
                values = [problem["answer"] for problem in problems] + asked.sample
                tolerances = [problem.get("tolerance", 0) for problem in problems]
                tolerances += [max(tolerances)] * len(asked.sample)
                found[place] = np.array(list(map(as_number, values))), np.array(tolerances)
        return found

    def copied_from(self, own: int, given: dict[int, float | str]) -> int | None:
        """Whose version these answers fit. `given` is by question."""
        if not given:
            return None
        fits = np.array([
            np.abs(self.answers[place][0] - as_number(answer)) <= self.answers[place][1]
            for place, answer in given.items()
        ])  # fmt: skip
        size = len(self.versions)
        # An answer that is right for the student is no evidence, and nor is one that fits nobody.
        telling = fits[~fits[:, own] & fits.any(axis=1)]
        chances = np.minimum(1, (telling.sum(axis=1) + 1) / telling.shape[1])
        right = fits[:, :size].sum(axis=0)
        evidence = np.where(right > right[own], -np.log(chances) @ telling[:, :size], 0)
        other, pairs = int(evidence.argmax()), max(size, SMALLEST_CLASS) ** 2
        return other if tail_bound(chances, evidence[other]) * pairs <= FALSE_ALARM else None

    @cached_property
    def truths(self) -> dict[int, np.ndarray]:
        """For each project, every student's true means and sds of the new rows."""
        found = {}
        for place, asked in enumerate(self.key.questions):
            if asked.story:
                worlds = (self.key.world(**version[place]) for version in self.versions)
                found[place] = np.array([(world.mean, world.sd) for world in worlds], np.float32)
        return found

    def predicted_for(self, own: int, place: int, hand_in: Sequence) -> int | None:
        """Whose table these predictions fit. Tables are drawn apart, so luck cannot do that."""
        problem = self.versions[own][place]
        predictions = projects.setting().predicted(self.key.world(**problem), hand_in)
        if predictions is None:
            return None
        means, sds = self.truths[place].transpose(1, 0, 2)
        misses = np.sqrt(np.mean((predictions - means) ** 2, axis=1) / np.mean(sds**2, axis=1))
        other = int(misses.argmin())
        # An honest bias could fit another multiple of the student's own table.
        apart = self.versions[other][place]["table"] != problem["table"]
        return other if apart and misses[other] < 0.7 else None
