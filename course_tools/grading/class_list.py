"""The roster as a marks folder remembers it, and each student's place in that folder."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from course_tools.grading.choices import Choices
from course_tools.grading.roster import Roster, Student, from_cells
from course_tools.grading.spreadsheets import read_cells
from course_tools.lessons import CourseError


@dataclass
class ClassList:
    cells: list[list[str]] = field(default_factory=list)  # of --roster
    group_cells: list[list[str]] = field(default_factory=list)  # of --groups
    column: str = ""  # the heading of this assignment in Canvas's gradebook, once that is known
    labels: list[str] = field(default_factory=list)  # one for each student, in the roster's order
    members: dict[str, list[str]] = field(default_factory=dict)  # by the label of what they share
    exported: dict[str, str] = field(default_factory=dict)  # a file's name in the export, by label

    @cached_property
    def roster(self) -> Roster | None:
        if not self.cells:
            return None
        roster = from_cells(self.cells, "The roster")
        if not self.group_cells:
            return roster
        return with_groups(roster, from_cells(self.group_cells, "The file of groups"))

    @cached_property
    def people(self) -> dict[str, Student]:
        return dict(zip(self.labels, self.roster.students, strict=True)) if self.roster else {}

    @cached_property
    def bearers(self) -> Counter[str]:
        return Counter(student.name for student in self.people.values())

    def distinct_name(self, label: str) -> str:
        """With an id, if the class has two of that name."""
        student = self.people[label]
        shared = self.bearers[student.name] > 1
        return f"{student.name} ({student.known_as[0]})" if shared else student.name

    def given(self, choices: Choices) -> "ClassList":
        """What was given now, else what is remembered. Nobody has a label yet."""
        roster, groups = choices.roster, choices.groups
        group_cells = [] if groups == Path("none") else checked(groups) or self.group_cells
        if group_cells and not (roster or self.cells):
            raise CourseError("--groups needs --roster as well. They may be the same file.")
        found = ClassList(checked(roster) or self.cells, group_cells, choices.column or self.column)
        if choices.column and not (found.roster and found.roster.platform == "canvas"):
            raise CourseError("--column needs Canvas's gradebook as --roster.")
        return found


def checked(path: Path | None) -> list[list[str]]:
    if path is None:
        return []
    from_cells(cells := read_cells(path), str(path))
    return cells


def with_groups(roster: Roster, listed: Roster) -> Roster:
    """`listed` has a column of groups, as has Canvas's export of a group set."""
    canvas = {s.number: s for s in roster.students if roster.platform == "canvas"}
    groups = {}
    for member in listed.students:
        student = next(filter(None, map(roster.find, member.known_as)), canvas.get(member.id))
        if student and member.group:
            groups[student] = member.group
    if not groups:
        raise CourseError(
            "The file of groups puts nobody on the roster in a group. It needs a column headed "
            "group, and one with an id, login or email that the roster has too."
        )
    students = [replace(student, group=groups.get(student, "")) for student in roster.students]
    return replace(roster, students=students, group_work=True)
