"""Puts in the record what each lesson asks, with the items that are marked by hand."""

from course_tools.grading import own_report, wording
from course_tools.grading.assignments import Assignment
from course_tools.grading.records import Entry, Question, Record, Settings, Store


def points(assignment: Assignment, settings: Settings) -> dict[str, int]:
    """Of all that counts. Lesson 15's report does only if that was asked for."""
    found = assignment.points | {item.name: item.points for item in assignment.written}
    if settings.report and assignment.name == own_report.LESSON:
        found[own_report.NAME] = round(sum(own_report.QUESTION.rubric.values()))
    return found


def keep_criteria(old: Entry, new: Entry, questions: dict[str, Question], store: Store) -> None:
    """A rubric that was half marked starts again if the answer is replaced.

    A whole one stands, as any mark by hand does, and by_hand.py flags it.
    """
    new.criteria = dict(old.criteria)
    if not (old.criteria and (was := store.load(old.key)) and (now := store.load(new.key))):
        return
    for name, given in old.criteria.items():
        half_marked = name in questions and given and questions[name].rubric.keys() - given.keys()
        if half_marked and was.code.get(name) != now.code.get(name):
            del new.criteria[name]
            new.flags.append(f"`{name}`: the answer has changed, so mark all its criteria afresh.")


def note(record: Record, before: Record, marked: dict[Assignment, Settings], store: Store) -> None:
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
                keep_criteria(old, entry, record.questions.get(lesson, {}), store)
