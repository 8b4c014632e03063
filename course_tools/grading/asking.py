"""Puts in the record what each lesson asks, with the items that are marked by hand."""

from course_tools.grading import own_report, wording
from course_tools.grading.assignments import Assignment
from course_tools.grading.records import Record, Settings


def points(assignment: Assignment, settings: Settings) -> dict[str, int]:
    """Of all that counts. Lesson 15's report does only if that was asked for."""
    found = assignment.points | {item.name: item.points for item in assignment.written}
    if settings.report and assignment.name == own_report.LESSON:
        found[own_report.NAME] = round(sum(own_report.QUESTION.rubric.values()))
    return found


def note(record: Record, before: Record, marked: dict[Assignment, Settings]) -> None:
    """The questions are found afresh, and what spreadsheets have entered is carried over."""
    record.questions, record.entered = dict(before.questions), before.entered
    for assignment, settings in marked.items():
        record.points[assignment.name] = points(assignment, settings)
        record.questions[assignment.name] = asked = wording.questions(assignment)
        if assignment.name == own_report.LESSON:
            asked[own_report.NAME] = own_report.QUESTION
    for student, entries in record.entries.items():
        for lesson, entry in entries.items():
            if old := before.entries.get(student, {}).get(lesson):
                entry.criteria = old.criteria
