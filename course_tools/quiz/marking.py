"""Marks a hand-in against its student's own version, whatever id was entered."""

import contextlib
from dataclasses import replace
from typing import Any

from course_tools.grading import wire
from course_tools.grading.assignments import Assignment, digest_of
from course_tools.grading.marking import FAILURES
from course_tools.grading.notebooks import Notebook
from course_tools.grading.records import Marked, Question, number
from course_tools.grading.sandbox import Limits
from course_tools.grading.supervising import Failure, Outcome
from course_tools.quiz import kernel, projects
from course_tools.quiz.copying import Comparison
from course_tools.quiz.key import Asked, Key, Stored, as_problem
from course_tools.quiz.notebook import cells, stand_in
from course_tools.quiz.reading import Answer, read_answer
from course_utils.checking.result import Result

PRACTICE_ADVICE = " Try again, or ask for the hint."


class Stranger(Exception):
    """A hand-in from someone who has no version."""


class Examiner:
    """What the markers of one quiz share."""

    def __init__(
        self, assignment: Assignment, key: Key, limits: Limits, owners: dict[str, list[int]]
    ) -> None:
        self.assignment, self.key, self.limits, self.owners = assignment, key, limits, owners
        self.setting, self.comparison = repr((assignment.digest(), limits)), Comparison(key)

    def for_student(self, label: str, notebook: Notebook) -> "QuizMarker":
        """A group may answer any member's version, and says whose by the id that it enters."""
        if not (places := self.owners.get(label)):
            raise Stranger(
                f"{label} matches no single student in the key of {self.key.name}. Grade with "
                "--roster, and a roster that has them. If they joined late, add them with "
                "`course quiz`, and let them take their own version."
            )
        if len(places) == 1:
            return QuizMarker(self, places[0])
        entered = self.key.logins.get(kernel.tidy_id(read_answer(notebook, kernel.ID).value))
        if entered not in places:
            raise Stranger(
                f"{label} is a group's hand-in, but it does not have the id of a member, so there "
                "is no telling which version to mark."
            )
        return QuizMarker(self, entered)


class QuizMarker:
    """For one student. It does what `Marker` does for a lesson."""

    def __init__(self, examiner: Examiner, place: int) -> None:
        self.examiner, self.quiz, self.place = examiner, examiner.key, place
        self.assignment, self.limits = examiner.assignment, examiner.limits
        self.problems = self.quiz.problems(self.quiz.members[place])
        self.variables = [f"answer_{n}" for n in range(1, len(self.problems) + 1)]

    def relevant(self, notebook: Notebook) -> Notebook:
        return Notebook([cell for cell in notebook.cells if cell.code], read=notebook.read)

    def key(self, notebook: Notebook) -> str:
        return digest_of([], self.examiner.setting, str(self.place), ascii(notebook))[:32]

    def job(self, notebook: Notebook) -> wire.Job:
        """It has no exercises if every answer could be read."""
        names = [n for n in [kernel.ID, *self.variables] if not read_answer(notebook, n).known]
        if not names:
            return wire.Job([], [])
        loader = stand_in(self.quiz, self.problems)
        return wire.Job(
            cells=[(loader, 0), *((cell.source, cell.run) for cell in notebook.cells)],
            exercises=names,
            lesson=[loader, *(source for code, _, source in cells(self.quiz) if code)],
            quiz=True,
        )

    def second_job(self, job: wire.Job, marked: Marked) -> None:
        return None

    def mark(self, notebook: Notebook, outcome: Outcome) -> Marked:
        answers = [found(notebook, outcome, name) for name in self.variables]
        marked = Marked([], outcome.notes)
        for (name, asked), problem, answer in zip(
            self.quiz.exercises.items(), self.problems, answers, strict=True
        ):
            marked.results.append(result := self.result(name, asked, problem, answer.value))
            marked.questions[name] = question(self.quiz, asked, problem)
            if answer.source:
                marked.code[name] = listing(answer)
            if result.attempted and not result.passed:
                marked.mistakes[name] = {result.mistake or "": result.text}
        self.look_for_others(marked, answers, found(notebook, outcome, kernel.ID))
        return marked

    def result(self, name: str, asked: Asked, problem: Stored, value: Any) -> Result:
        if isinstance(value, Failure):
            text = FAILURES.get(value.mistake, "This answer was stopped.")
            return Result(name, asked.points, 0.0, text, *value)
        if kernel.is_blank(value):
            return Result(name, asked.points, 0.0, "No answer was given.", attempted=False)
        if asked.story:
            share, mistake, text, card = projects.setting().mark(self.quiz.world(**problem), value)
            return Result(name, asked.points, float(share * asked.points), text, mistake, card)
        result = as_problem(problem, name).mark(value)
        if not result.attempted:  # in practice it could be typed again
            return replace(result, mistake="unreadable", attempted=True)
        return replace(result, text=result.text.removesuffix(PRACTICE_ADVICE))

    def score_as(self, other: int, answers: list[Answer]) -> str:
        problems = self.quiz.problems(self.quiz.members[other])
        results = [
            self.result(name, asked, problem, answer.value)
            for (name, asked), problem, answer in zip(
                self.quiz.exercises.items(), problems, answers, strict=True
            )
        ]
        return f"{number(sum(r.score for r in results))} of {sum(r.points for r in results)}"

    def look_for_others(self, marked: Marked, answers: list[Answer], typed: Answer) -> None:
        """One flag for each other student whose version was opened or answered."""
        ids = [str(typed.value), *(answer.entered for answer in answers)]
        entered = {self.quiz.logins.get(kernel.tidy_id(each)) for each in ids}
        reasons = {n: "entered the id of" for n in entered if n is not None and n != self.place}
        if reasons:
            marked.notes.append(
                "An id that is not yours was entered in this notebook. Your answers were marked "
                "against your own problems, which are shown here."
            )
        comparison, given = self.examiner.comparison, {}
        for place, (problem, answer) in enumerate(zip(self.problems, answers, strict=True)):
            if "table" not in problem:
                with contextlib.suppress(ValueError):
                    given[place] = read_as(problem, answer.value)
            elif not marked.results[place].passed:
                other = comparison.predicted_for(self.place, place, answer.value)
                if other is not None:
                    reasons.setdefault(other, "handed in predictions that fit the table of")
        if (other := comparison.copied_from(self.place, given)) is not None:
            reasons.setdefault(other, "gave answers that, beyond chance, fit the version of")
        for other, reason in sorted(reasons.items()):
            marked.flags.append(
                f"This student {reason} {self.quiz.members[other]}. The mark is for their own "
                f"version. On the other it would be {self.score_as(other, answers)}."
            )


def question(key: Key, asked: Asked, problem: Stored) -> Question:
    if asked.story:
        return Question(asked.title, asked.story)
    text = f"{problem['question']}\n\n{kernel.listed(problem['options'])}".strip()
    if "picture" not in problem:
        return Question(asked.title, text, plain=True)
    picture = [kernel.svg_address(key.picture(problem)), problem["alt"]]
    return Question(asked.title, text, plain=True, pictures=[picture])


def read_as(problem: Stored, value: Any) -> float | str:
    if problem["options"]:
        return kernel.as_letter(value, list(problem["options"]))
    return kernel.as_number(value)


def found(notebook: Notebook, outcome: Outcome, name: str) -> Answer:
    """Its value is a Failure if the notebook was run and gave none."""
    answer = read_answer(notebook, name)
    if answer.known:
        return answer
    versions = [version.answer for version in outcome.answers[name]]
    if not (seen := [each for each in versions if not isinstance(each, Failure)]):
        return answer._replace(value=versions[-1] if versions else None)
    return answer._replace(value=None if seen[-1].blank else seen[-1].trials[0].value)


def listing(answer: Answer) -> str:
    """The answer's cell, and its value if that is not written there."""
    lines = [line for line in answer.source.splitlines() if not line.startswith("quiz.read(")]
    code = wire.text("\n".join(lines).strip(), wire.CODE_LENGTH)
    with contextlib.suppress(ValueError):
        value = f"{kernel.as_number(answer.value):.10g}"
        if not code.endswith(f"= {value}"):
            code += f"\n# read as {value}"
    return code
