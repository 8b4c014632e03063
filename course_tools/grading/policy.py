"""Late penalties, and dropped or reweighted exercises.

Stored results and marks by hand are never rewritten for these, so each can be undone.
"""

from collections.abc import Collection
from dataclasses import replace

from course_tools.grading.choices import Choices
from course_tools.grading.records import Marked, Policy, Record, number, one_of
from course_tools.grading.rows import Row
from course_tools.lessons import CourseError


def updated(settings: dict[str, int], changes: dict[str, int | None]) -> dict[str, int]:
    return {name: value for name, value in {**settings, **changes}.items() if value is not None}


def settle(record: Record, before: Policy, changes: Choices, lessons: Collection[str]) -> None:
    """Give the record its policy. It must hold the points of these lessons as their authors set them."""
    exercises = [name for lesson in lessons for name in record.points[lesson]]
    for name in changes.points:
        one_of("exercise", name, exercises)
    days = {label_of(record, student): late for student, late in changes.days_late.items()}
    record.policy = policy = Policy(
        updated(before.points, changes.points),
        *(changes.late or (before.late_percent, before.per_day)),
        updated(before.days_late, days),
        dict(before.dropped),
    )
    for lesson in lessons:
        points = record.points[lesson]
        policy.dropped[lesson] = [name for name in points if policy.points.get(name) == 0]
        kept = [name for name in points if name not in policy.dropped[lesson]]
        record.points[lesson] = {name: policy.points.get(name, points[name]) for name in kept}
        if points and not kept:
            raise CourseError(f"That would drop every exercise of {lesson}.")


def label_of(record: Record, student: str) -> str:
    roster = record.class_list.roster
    if student not in record.entries and roster and (found := roster.find(student)):
        return record.class_list.labels[roster.students.index(found)]
    return one_of("student", student, list(record.entries))


def reweighted(marked: Marked, points: dict[str, int]) -> Marked:
    """Each result keeps its share of its exercise's points."""
    results = [
        replace(r, points=points[r.name], score=r.score / r.points * points[r.name])
        if r.points != points[r.name]
        else r
        for r in marked.results
        if r.name in points
    ]
    return replace(marked, results=results)


def days_late(row: Row, record: Record) -> int | None:
    """None if it was late by an unknown time, or if Moodle's worksheet does not say whether it was."""
    source = row.entry.group or row.student
    for label in (row.student, source):
        if label in record.policy.days_late:
            return record.policy.days_late[label]
    roster = record.class_list.roster
    if not (roster and roster.platform == "moodle" and row.entry.file):
        return None if row.entry.late else 0
    labels = (
        [row.student] if row.student in record.people else record.class_list.members.get(source)
    )
    known = [record.people[label].days_late for label in labels or []]
    return min((days for days in known if days is not None), default=None)


def apply(rows: list[Row], record: Record) -> None:
    policy = record.policy
    for row in rows:
        if dropped := policy.dropped.get(row.lesson):
            about = tuple(f"`{name}`:" for name in dropped)
            row.flags = [flag for flag in row.flags if not flag.startswith(about)]
            row.add_note(f"Dropped for the whole class: {', '.join(dropped)}.")
        days = days_late(row, record)
        if days is not None:
            row.entry = replace(row.entry, late=days > 0)
        if not policy.late_percent or row.marks.penalty_by_hand or row.score is None:
            continue
        if days is None and not row.entry.group and (policy.per_day or not row.entry.late):
            unknown = (
                "The export does not say how late this was, so it counts as one day."
                if row.entry.late
                else "The worksheet does not say whether this was late, so nothing was taken off."
            )
            row.flags.append(f"{unknown} Give --days-late for it.")
        if row.entry.late:
            penalise(row, policy, days or 1)


def penalise(row: Row, policy: Policy, days: int) -> None:
    why = f"Late work loses {number(policy.late_percent)}% of the points"
    if policy.per_day:
        why += f" for each day begun. Days late: {days}"
    percent = policy.late_percent * days if policy.per_day else policy.late_percent
    row.marks.penalty = min(row.score or 0.0, row.max_score * percent / 100)
    row.add_note(f"{why}.")
