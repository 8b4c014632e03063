"""`course adjust` and `course sheet`: marks by hand, one at a time or a spreadsheet of them."""

import contextlib
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_tools.grading.folder import locked, uninterrupted
from course_tools.grading.records import Record, Store, number, one_of
from course_tools.lessons import CourseError


@contextlib.contextmanager
def finished_marks(out: Path) -> Iterator[Record]:
    if not (out / "marks.json").is_file() or not (out / "gradebook.db").is_file():
        raise CourseError(f"{out} holds no finished marks. Run `course grade` first.")
    with locked(out):
        yield Record.load(out)


def adjust(
    out: Path, student: str, exercise: str, score: float | None, comment: str | None
) -> None:
    with finished_marks(out) as record:
        from course_tools.grading import gradebook, policy, reports  # nbgrader is slow to import

        student = student if student in record.entries else student.removeprefix("'")
        entries = record.entries[student := policy.label_of(record, student)]
        # A mark by hand may outlive its exercise.
        lessons = {name: lesson for lesson, entry in entries.items() for name in entry.by_hand}
        lessons |= {name: lesson for lesson, points in record.points.items() for name in points}
        lesson = lessons[one_of("exercise", exercise, list(lessons))]
        points = record.points[lesson].get(exercise, 0)
        if score is not None and not 0 <= score <= points:
            raise CourseError(f"A mark for {exercise} is from 0 to {points}.")
        with uninterrupted(), gradebook.open_book(out) as book:
            book.set_lesson(lesson, record.points[lesson])
            book.set_by_hand(student, lesson, exercise, score, comment)
            entries[lesson].by_hand.pop(exercise, None)  # it has now been looked at afresh
            if score is None:
                entries[lesson].criteria.pop(exercise, None)
            rows = reports.publish(record, record, book, out)
    (row,) = [row for row in rows if (row.student, row.lesson) == (student, lesson)]
    if row.score is None:
        print(f"{student} {lesson}: no score until each exercise has one")
    else:
        print(f"{student} {lesson}: {number(row.score)} of {row.max_score}")


def write_sheet(out: Path, only: Sequence[str]) -> None:
    with finished_marks(out) as record:
        from course_tools.grading import gradebook, reports, sheet

        with gradebook.open_book(out) as book:  # nothing is committed
            rows = reports.enter(record, record, book, Store(out))
        path = sheet.free_name(out)
        sheet.write(sheet.chosen(list(sheet.lines(record, rows)), only), path)
    print(f"Wrote {path}. Fill in its yellow columns, save it, and run:")
    print(shlex.join(["course", "sheet", str(out), "--enter", str(path)]))


def enter_sheet(out: Path, path: Path) -> None:
    with finished_marks(out) as record:
        from course_tools.grading import entering, gradebook, reports, sheet

        with uninterrupted(), gradebook.open_book(out) as book:
            rows = reports.enter(record, record, book, Store(out))
            if count := entering.enter(path, list(sheet.lines(record, rows)), record, book):
                rows = reports.publish(record, record, book, out)
    print(
        f"Marks and comments entered: {count}."
        if count
        else f"{path} has nothing new. Is it saved?"
    )
    begun = [row for row in rows if row.entry.key or row.marks.scores]
    if waiting := sum(row.score is None and not row.entry.group for row in begun):
        print(f"With no score until each item has a mark: {waiting}.")
