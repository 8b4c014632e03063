"""Enters the roster's students in a run's record, under the labels that they have today."""

from course_tools.grading import identity
from course_tools.grading.class_list import ClassList
from course_tools.grading.collecting import File
from course_tools.grading.gradebook import Book
from course_tools.grading.matching import Seating, name_and_number, spells
from course_tools.grading.records import Record
from course_tools.grading.rows import Row


def follow_names(seating: Seating, before: Record, book: Book) -> list[str]:
    """Move what was stored under an earlier label to today's, and return every label."""
    known = book.students()
    unlisted = {label: own for label, own in seating.files.items() if label not in seating.people}
    others = [
        label for label in known if label not in seating.people and label not in seating.files
    ]
    for old, new in (identity.renamed(unlisted, others, before) | seating.renamed).items():
        if book.rename(old, new):
            identity.move_entries(before, old, new)
    return sorted({*seating.files, *seating.people, *book.students()})


def seated(class_list: ClassList, seating: Seating) -> ClassList:
    def preference(file: File) -> tuple[bool, int]:
        return file.parts[0].lower().endswith(".ipynb"), file.upload

    class_list.labels, class_list.members = list(seating.people), seating.members
    if class_list.roster:
        class_list.exported = {
            label: max(own, key=preference).parts[0] for label, own in seating.files.items() if own
        }
    return class_list


def flag_strangers(rows: list[Row], record: Record) -> None:
    if not (roster := record.class_list.roster):
        return
    for row in rows:
        if row.status == "missing" or row.entry.group or row.student in record.class_list.members:
            continue
        if not (student := record.people.get(row.student)):
            row.flags.append("This is from nobody on the roster, so it is not in the upload.")
        elif roster.platform == identity.system_of([row.entry.file]) == "canvas":
            name, _ = name_and_number(row.student, "canvas")
            if name and not spells(name, student):
                row.flags.append(
                    f"This has the Canvas number of {student.name}, who alone gets the mark. If it "
                    "is a group's, give --groups; if the name has changed, a new --roster."
                )
