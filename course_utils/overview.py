"""`progress()`: the learner's points, the skills that they have mastered, and what to do next."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from course_utils.checking.catalogue import UnknownName, lessons
from course_utils.checking.exercise import Lesson
from course_utils.checking.result import code_to_html
from course_utils.checking.scores import best_shares, carry
from course_utils.problems import record, schedule
from course_utils.problems.catalogue import kinds
from course_utils.problems.schedule import Standing


def tally(score: float, most: int) -> str:
    return f"{round(score, 2):g} / {most}{' ✓' if score == most else ''}"


class Step(NamedTuple):
    """What to do next: a review, an exercise, a lesson's practice or, with none of these, rest."""

    due: int = 0  # how many skills wait for review
    lesson: int | None = None
    exercise: str = ""

    def __str__(self) -> str:
        if self.due:
            return f"Next: run `practice()`. Skills due for review: {self.due}."
        if self.exercise:
            return f"Next: `{self.exercise}` in lesson {self.lesson:02}."
        if self.lesson is not None:
            return f"Next: run `practice({self.lesson})`, to master that lesson's skills."
        return "Nothing is due. Go on to another lesson, and run `practice()` on another day."


@dataclass(frozen=True, repr=False)
class Progress:
    """`rows` are (label, points earned, points available). `mastery` goes by the same labels."""

    rows: list[tuple[str, float, int]]
    mastery: dict[str, str] = field(default_factory=dict)
    skills: list[tuple[str, str]] = field(default_factory=list)  # of one lesson
    step: Step = Step()

    @property
    def advice(self) -> str:
        return str(self.step)

    @property
    def score(self) -> float:
        return sum(score for _, score, _ in self.rows)

    @property
    def points(self) -> int:
        return sum(points for _, _, points in self.rows)

    def tables(self) -> list[Sequence[tuple[str, ...]]]:
        rows = [*self.rows, ("Total", self.score, self.points)]
        points = [(label, tally(score, most)) for label, score, most in rows]
        if self.mastery:
            beside = [(label, earned, self.mastery.get(label, "")) for label, earned in points]
            return [[("lesson", "points", "skills mastered"), *beside]]
        skills = [[("skill", "mastery"), *self.skills]] if self.skills else []
        return [[("exercise", "points"), *points], *skills]

    def __repr__(self) -> str:
        parts = []
        for table in self.tables():
            widths = [max(map(len, column)) + 3 for column in zip(*table, strict=True)]
            parts.append("\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in table))
        return "\n\n".join([*parts, self.advice])

    def _repr_html_(self) -> str:
        def row(cells: tuple[str, ...], tag: str) -> str:
            parts = [f'<{tag} style="text-align: left">{html.escape(c)}</{tag}>' for c in cells]
            return f"<tr>{''.join(parts)}</tr>"

        tables = [
            f"<table>{row(head, 'th')}{''.join(row(cells, 'td') for cells in body)}</table>"
            for head, *body in self.tables()
        ]
        return "".join(tables) + f"<p>{code_to_html(self.advice)}</p>"


def next_step(among: list[Lesson], shares: dict[str, float], known: dict[str, Standing]) -> Step:
    """Reviews that are due, then the latest lesson that was begun, then another lesson."""
    if due := sum(known[kind.name].due <= record.now() for kind in schedule.taught(known)):
        return Step(due=due)
    begun = [each for each in among if any(item.name in shares for item in each.exercises)]
    for lesson in begun[::-1] + [each for each in among if each not in begun]:
        left = [item.name for item in lesson.exercises if shares.get(item.name, 0) < 1]
        if left:
            return Step(lesson=lesson.number, exercise=left[0])
        if any(schedule.urgency(known[kind.name]) < 4 for kind in kinds(lesson.number)):
            return Step(lesson=lesson.number)
    return Step()


def progress(lesson: int | None = None) -> Progress:
    """Your best points and your mastery: for each lesson, or for each item of one lesson."""
    chosen = [
        each for each in lessons() if lesson is None or str(lesson).zfill(2) == f"{each.number:02}"
    ]
    if not chosen:
        raise UnknownName(
            f"There is no lesson {lesson!r}. They run from 0 to {lessons()[-1].number}."
        )
    shares, known = best_shares(), schedule.standings(record.attempts())
    carry([item.name for each in chosen for item in each.exercises], counted=True)
    step, rows, mastery = next_step(chosen, shares, known), [], {}
    for each in chosen:
        own = Progress(
            [(e.name, shares.get(e.name, 0) * e.points, e.points) for e in each.exercises]
        )
        skills = {kind.title: known[kind.name] for kind in kinds(each.number)}
        if lesson is not None:
            return Progress(own.rows, {}, [(title, str(s)) for title, s in skills.items()], step)
        rows.append((f"{each.number:02} {each.title}", own.score, own.points))
        if skills:
            mastery[rows[-1][0]] = tally(sum(s.mastered for s in skills.values()), len(skills))
    return Progress(rows, mastery, [], step)
