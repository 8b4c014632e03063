"""Enters a run in the gradebook, and writes grades.csv, the feedback pages and the class report."""

from pathlib import Path

from course_tools.grading import by_hand, enrolling, groups, policy, uploading
from course_tools.grading.folder import write_whole
from course_tools.grading.gradebook import Book
from course_tools.grading.pages import pages
from course_tools.grading.records import Marked, Record, Store, number
from course_tools.grading.rows import Row
from course_tools.grading.spreadsheets import to_csv
from course_tools.lessons import CourseError


def enter(record: Record, before: Record, book: Book, store: Store) -> list[Row]:
    for lesson, points in record.points.items():
        book.set_lesson(lesson, points)
    groups.share_entries(record)
    rows = []
    for student, entries in record.entries.items():
        for lesson, entry in entries.items():
            key = entry.key or entry.paper
            marked = store.load(key) if key else Marked()
            if marked is None:
                raise CourseError(f"{store.folder} has lost a file. Grade {lesson} again.")
            points, sheet = record.points[lesson], book.sheet(student, lesson)
            marked = policy.reweighted(marked, points)
            hands, old = book.hands(sheet), before.entries.get(student, {}).get(lesson)
            earlier = store.load(old.key) if hands and old else None
            stale = by_hand.review(hands, entry, points, earlier or Marked(), marked)
            # A mark by hand is the instructor's answer to whatever was flagged about that exercise.
            settled = tuple(f"`{name}`:" for name, hand in hands.items() if hand.score is not None)
            flags = [*entry.flags, *(f for f in marked.flags if not f.startswith(settled)), *stale]
            marks = book.enter(sheet, marked.results, hands)
            rows.append(Row(student, lesson, entry, marked, marks, points, flags))
    groups.share_marks(rows)
    policy.apply(rows, record)
    enrolling.flag_strangers(rows, record)
    return rows


def table(rows: list[Row]) -> str:
    lines = [[r.student, r.lesson, number(r.score), str(r.max_score), r.status] for r in rows]
    return to_csv([["student", "lesson", "score", "max_score", "status"], *lines])


def publish(record: Record, before: Record, book: Book, out: Path) -> list[Row]:
    """Nothing is changed until everything is ready to be written."""
    rows = enter(record, before, book, Store(out))
    files = pages(record, rows) | {"grades.csv": table(groups.without_groups(rows, record))}
    notes: list[str] = []
    upload = uploading.files(record, rows, files, notes)
    for folder in ["feedback", "upload"] if upload else ["feedback"]:
        (out / folder).mkdir(exist_ok=True)
    book.commit()
    record.save(out)
    for name, text in files.items():
        write_whole(out / name, text)
    for name, data in upload.items():
        write_whole(out / name, data)
    for note in notes:
        print(note)
    return rows
