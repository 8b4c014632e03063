"""Decides which version of each answer counts, and marks it."""

import re
from dataclasses import replace

from course_tools.grading import wire
from course_tools.grading.assignments import Assignment, digest_of
from course_tools.grading.notebooks import Notebook
from course_tools.grading.records import Marked, number
from course_tools.grading.sandbox import Limits
from course_tools.grading.supervising import Failure, Outcome, Version
from course_utils.checking.exercise import Choice, Exercise
from course_utils.checking.result import Result
from course_utils.checking.verdict import judge

FAILURES = {
    "syntax_error": "Python cannot read the cell that holds this answer.",
    "cell_failed": "The statement that sets this answer did not finish.",
    "not_restored": "The answer that `check` kept does not run here.",
}
HINT_ADVICE = re.compile(r' `hint\("\w+"\)`[^.]*\.')
KEPT_TRIES = 3  # outputs from before a restart may hold other answers
ROUNDING = 0.006  # of a share, as `check` and `progress()` print it
BLANK = Version(Failure("", ""), "blank")


class Marker:
    """For one assignment, seed and set of limits."""

    def __init__(self, assignment: Assignment, seed: int, limits: Limits, sandboxed: bool) -> None:
        self.assignment, self.seed, self.limits = assignment, seed, limits
        self.inputs = assignment.inputs(seed)
        self.setting = repr((assignment.digest(), seed, limits, sandboxed))

    def for_student(self, label: str, notebook: Notebook) -> "Marker":
        """Everyone has the same exercises, unlike in a quiz from `course quiz`."""
        return self

    def relevant(self, notebook: Notebook) -> Notebook:
        """Only what bears on this assignment. A quiz has no checks, so its outputs mean nothing."""
        names = [] if self.assignment.folder else list(self.assignment.points)
        return Notebook(
            [cell for cell in notebook.cells if cell.code],
            {name: notebook.shown[name] for name in names if name in notebook.shown},
            {name: notebook.kept[name] for name in names if name in notebook.kept},
        )

    def key(self, notebook: Notebook) -> str:
        return digest_of([], self.setting, ascii(notebook))[:32]

    def job(self, notebook: Notebook) -> wire.Job:
        """Cells are replayed only for exercises with no kept answer that claims full marks."""
        kept = {
            name: sorted(shares, key=shares.__getitem__)[-KEPT_TRIES:]
            for name, shares in notebook.kept.items()
        }
        return wire.Job(
            cells=[(cell.source, cell.run) for cell in notebook.cells],
            exercises=list(self.assignment.points),
            lesson=[cell.source for cell in self.assignment.cells if cell.code],
            inputs=self.inputs,
            kept=kept,
            not_replayed={name for name, shares in notebook.kept.items() if 1 in shares.values()},
            files=self.assignment.files,
            quiz=bool(self.assignment.folder),
        )

    def second_job(self, job: wire.Job, marked: Marked) -> wire.Job | None:
        """If a kept answer fell short of its claim, the cells may hold a better one."""
        short = {result.name for result in marked.results if not result.passed} & job.not_replayed
        return replace(job, not_replayed=job.not_replayed - short) if short else None

    def mark(self, notebook: Notebook, outcome: Outcome) -> Marked:
        """For the main thread only: the judge redirects the output of the whole process."""
        marked = Marked([], outcome.notes)
        for exercise in self.assignment.lesson.exercises:
            result, version, flag = self.counted(exercise, notebook, outcome.answers[exercise.name])
            marked.results.append(result)
            marked.mistakes[exercise.name] = mistakes_in(exercise, result)
            if result.attempted and version.code:
                marked.code[exercise.name] = version.code
            if flag:
                marked.flags.append(f"`{exercise.name}`: {flag}")
        return marked

    def counted(
        self, exercise: Exercise, notebook: Notebook, versions: list[Version]
    ) -> tuple[Result, Version, str]:
        """The result that stands, its version, and anything that the instructor should be told."""
        result, version = self.best(exercise, versions)
        if exercise.name not in notebook.shown:
            return result, version, ""
        shown, out_of = notebook.shown[exercise.name], f"of {exercise.points}"
        if result.score / exercise.points < shown - ROUNDING:
            saw = "Correct" if shown == 1 else f"{number(shown * exercise.points)} {out_of}"
            flag = f"a stored check says {saw}, and the mark is {number(result.score)} {out_of}."
            return result, version, flag
        if not notebook.kept or version.origin == "kept" or not result.score:
            return result, version, ""
        # The outputs hold a record, so the student knows their points, and those are the mark.
        seen, kept = self.best(exercise, [each for each in versions if each.origin == "kept"])
        if seen.score / exercise.points < shown - ROUNDING:  # they came with no answer that runs
            return result, version, ""
        worth = f"would earn {number(result.score)} {out_of}, but was never checked."
        if not seen.score:
            text = f"This version {worth} Points come from `check`, as in `progress()`."
            seen, kept = Result(exercise.name, exercise.points, 0.0, text, "not_checked"), version
        return seen, kept, f"a version in the file {worth}"

    def best(self, exercise: Exercise, versions: list[Version]) -> tuple[Result, Version]:
        """Of equal scores, a kept answer is preferred, then a checked one, then the latest."""
        judged, latest_first = [], versions[::-1]
        for version in sorted(latest_first, key=order_of_use) or [BLANK]:
            judged.append((self.result(exercise, version), version))
            if judged[-1][0].passed:
                break
        return max(judged, key=lambda pair: (pair[0].score, pair[0].attempted))

    def result(self, exercise: Exercise, version: Version) -> Result:
        name, answer = exercise.name, version.answer
        if version is BLANK or not isinstance(answer, Failure) and answer.blank:
            text = f"`{name}` is still blank, or is not there."
            return Result(name, exercise.points, 0.0, text, attempted=False)
        if isinstance(answer, Failure):
            text = FAILURES.get(answer.mistake, "This answer was stopped.")
            return Result(name, exercise.points, 0.0, text, *answer)
        result = judge(exercise, answer, self.seed, self.assignment.lesson.exercises)
        # A student cannot ask for a hint on an instructor's own exercise.
        text = HINT_ADVICE.sub("", result.text) if self.assignment.folder else result.text
        return replace(result, text=text, detail=result.detail[:5000])


def order_of_use(version: Version) -> tuple[bool, int]:
    ran = not isinstance(version.answer, Failure) and bool(version.answer.trials)
    return not ran, wire.ORIGINS.index(version.origin)


def mistakes_in(exercise: Exercise, result: Result) -> dict[str, str]:
    """Each mistake's name and diagnosis. A result is named for only the first of its wrong letters."""
    if result.passed or not result.attempted:
        return {}
    options = exercise.wrong.values() if isinstance(exercise, Choice) else []
    picked = {name: why for name, why in options if why in result.text}
    return picked or {result.mistake or "": result.text}
