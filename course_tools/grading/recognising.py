"""Tells from a notebook's contents which lesson it is. Its metadata is not consulted."""

import re
from collections.abc import Sequence

from course_tools.grading.assignments import Assignment
from course_tools.grading.notebooks import QUIZ_CODE, Notebook

# A name that is checked, defined or assigned. A backslash may precede a quote in a damaged file.
NAMED = re.compile(r"""check\(\s{0,9}\\?["'](\w+)|^def (\w+)|^(\w+) {0,9}=""", re.MULTILINE)


def names_in(text: str) -> set[str]:
    return {"".join(groups) for groups in NAMED.findall(text)}


def quizzes(code: str, assignments: Sequence[Assignment]) -> list[Assignment]:
    return [a for a in assignments if a.quiz and a.quiz.code == code]


def recognise(notebook: Notebook, assignments: Sequence[Assignment]) -> list[Assignment]:
    """The lesson that it has most in common with, and any other that was pasted into it whole."""
    names = names_in("\n".join(cell.source for cell in notebook.cells if cell.code))
    prose = {cell.source.strip() for cell in notebook.cells if not cell.code}

    def likeness(assignment: Assignment) -> float:
        own = {cell.source.strip() for cell in assignment.cells if not cell.code}
        of_prose = len(prose & own) / max(len(own), 1)
        of_names = len(names & assignment.points.keys()) / max(len(assignment.points), 1)
        return of_names + of_prose if of_prose > 0.2 else of_names

    scores = {assignment: likeness(assignment) for assignment in assignments}
    if notebook.quiz:
        return quizzes(notebook.quiz, assignments) + [a for a in assignments if scores[a] >= 1]
    best = max(scores.values())
    if not best:  # its kept answers may be all that is left
        return [a for a in assignments if any(map(notebook.kept.get, a.points))]
    return [assignment for assignment, score in scores.items() if score == best or score >= 1]


def guess(data: bytes, filename: str, assignments: Sequence[Assignment]) -> list[Assignment]:
    """The lesson of a damaged file, from its name or the checks that are left in it."""
    if code := QUIZ_CODE.search(text := data.decode(errors="replace")):
        return quizzes(code[1], assignments)
    names = names_in(text)
    left = [a for a in assignments if names & a.points.keys()]
    return left or [a for a in assignments if a.name in filename]
