"""A group's hand-in is marked once, in a row of its own, and each member's row follows that one."""

from dataclasses import replace

from course_tools.grading.records import Entry, Record
from course_tools.grading.rows import Row


def share_entries(record: Record) -> None:
    """A member who handed in a lesson alone keeps their own."""
    shared = {each: group for group, own in record.class_list.members.items() for each in own}
    for student, entries in record.entries.items():
        for lesson, own in entries.items():
            if own.group:
                entries[lesson] = own = Entry("missing", by_hand=own.by_hand, paper=own.paper)
            if student in shared and own.status == "missing":
                entry = record.entries[shared[student]][lesson]
                entries[lesson] = replace(
                    entry, group=shared[student], flags=[], by_hand=own.by_hand, paper=own.paper
                )


def share_marks(rows: list[Row]) -> None:
    """What was set by hand for the group stands for each member, unless they have their own."""
    by_label = {(row.student, row.lesson): row for row in rows}
    for row in rows:
        if not row.entry.group:
            continue
        own, group = row.marks, by_label[row.entry.group, row.lesson].marks
        own.scores = group.scores | {n: own.scores[n] for n in own.by_hand & own.scores.keys()}
        own.by_hand, own.comments = own.by_hand | group.by_hand, group.comments | own.comments
        if not own.penalty_by_hand:
            own.penalty, own.penalty_by_hand = group.penalty, group.penalty_by_hand
        row.flags = [flag for flag in row.flags if flag not in row.marked.flags]
        row.add_note(f"Your group handed this in, as {row.entry.group}.")


def without_groups(rows: list[Row], record: Record) -> list[Row]:
    groups = record.class_list.members.keys() - record.people.keys()
    return [row for row in rows if row.student not in groups]
