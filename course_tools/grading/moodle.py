"""What Moodle imports: see its importgradeslib.php and importziplib.php."""

import re
from datetime import datetime

from course_tools.grading.class_list import ClassList
from course_tools.grading.collecting import MOODLE
from course_tools.grading.records import Record, number
from course_tools.grading.roster import (
    GROUPS,
    Roster,
    letters,
    moodle_grade_column,
    moodle_time_column,
)
from course_tools.grading.spreadsheets import as_number
from course_tools.grading.standings import Standings
from course_tools.lessons import CourseError

# Moodle writes a month's name. A spreadsheet may turn that into 04/01/2027 16:57.
SHORT_DATE = re.compile(
    r"(\d\d?)([/.-])(\d\d?)\2(\d\d|\d{4}),? (\d\d?:\d\d)(:\d\d)? ?([AaPp][Mm])?"
)


def grade_column(roster: Roster) -> tuple[int, float]:
    """Its place, and the maximum grade."""
    rows = [list(student.cells) for student in roster.students]
    place = moodle_grade_column(roster.header, rows)
    maximum = None if place is None else as_number([*rows[0], ""][place + 1])
    if place is None or not maximum:
        raise CourseError(
            "The worksheet has no maximum grade. In Moodle, set the assignment's grade type to "
            "Point, and download it again."
        )
    return place, maximum


def modified_column(roster: Roster) -> int:
    place = moodle_time_column(roster.header, [list(student.cells) for student in roster.students])
    if place is None:
        raise CourseError(
            "The worksheet has lost its column Last modified (grade). Download it again."
        )
    return place


def times_graded(roster: Roster) -> list[str]:
    """Moodle reads these back, and keeps any grade that was changed since."""
    place = modified_column(roster)
    cells = [student.cells[place] for student in roster.students]
    readings = set()
    for day_first in (True, False):
        try:
            readings.add(tuple(unambiguous(cell, day_first) for cell in cells))
        except ValueError:
            continue
    if len(readings) != 1:
        example = next(cell for cell in cells if SHORT_DATE.fullmatch(cell) or as_number(cell))
        raise CourseError(
            f"A spreadsheet has rewritten the dates under {roster.header[place]}, and {example} "
            "cannot be read for certain. Use the worksheet as Moodle gave it, or save it as xlsx."
        )
    return list(readings.pop())


def unambiguous(cell: str, day_first: bool) -> str:
    if as_number(cell):
        raise ValueError(cell)
    if not (match := SHORT_DATE.fullmatch(cell)):
        return cell
    first, mark, second, year, time, _, half = match.groups()
    day, month = (first, second) if day_first or mark == "." else (second, first)
    clock = "%I:%M%p" if half else "%H:%M"
    moment = datetime.strptime(f"{year[-2:]} {month} {day} {time}{half or ''}", f"%y %m %d {clock}")
    return moment.isoformat(" ")


def grades(record: Record, roster: Roster, marks: Standings, notes: list[str]) -> list[list[str]]:
    """The columns of feedback comments, which come last, are left out so that Moodle keeps its own."""
    (place, maximum), last = grade_column(roster), modified_column(roster)
    width = max(place + 1, last) + 1
    rows, capped = [roster.header[:width]], []
    for (label, student), time in zip(record.people.items(), times_graded(roster), strict=True):
        cells, score = list(student.cells[:width]), marks.students[label].score
        cells[last] = time
        if score is not None and round(score, 2) > marks.out_of:
            capped.append(record.class_list.distinct_name(label))
        cells[place] = "" if score is None else number(min(score / marks.out_of, 1) * maximum)
        rows.append(cells)
    notes.append(f"The marks are out of {number(maximum)}. Upload grades.csv before feedback.zip.")
    if capped:
        notes.append(f"Moodle takes no mark above that, so these have it: {'; '.join(capped)}.")
    return rows


def folder(name: str, number: str) -> str:
    """The importer splits this at each underscore, and reads only the number."""
    name = re.sub(r"[\W_]+", " ", name).strip()[:60] or "Participant"
    return f"{name}_{number}_assignsubmission_file"


def feedback(class_list: ClassList, pages: dict[str, str], notes: list[str]) -> dict[str, bytes]:
    """In group work Moodle reads each number as a group's, and otherwise as a participant's."""
    assert class_list.roster
    people, exported = class_list.people, class_list.exported
    from_moodle = {label for label, name in exported.items() if MOODLE.fullmatch(name)}
    groups = (from_moodle & class_list.members.keys()) - people.keys()
    in_groups = groups or any(letters(cell) in GROUPS for cell in class_list.roster.header)
    paths = {
        label: folder(student.name, student.number)
        for label, student in people.items()
        if label in from_moodle or not in_groups
    }
    paths |= group_folders(class_list, groups)
    reached = {member for label in groups & paths.keys() for member in class_list.members[label]}
    unsent = pages.keys() - paths.keys() - reached
    if left := [class_list.distinct_name(label) for label in people if label in unsent]:
        notes.append(f"Moodle cannot safely be given these pages, so send them: {'; '.join(left)}.")
    return {
        f"{path}/feedback.html": pages[label].encode("utf-8", "replace")
        for label, path in paths.items()
        if label in pages
    }


def group_folders(class_list: ClassList, groups: set[str]) -> dict[str, str]:
    """Some releases export a group's id but import only participants' numbers.

    If it is both, the folder goes inside a member's. An importer takes the first that it knows.
    """
    people = class_list.people
    ids = {label: tail for label in groups if (tail := label.rpartition("_")[2]).isdigit()}
    numbers, taken = {student.number for student in people.values()}, set(ids.values())
    all_known = len(ids) == len({student.group for student in people.values()} - {""})
    paths = {}
    for label, id_ in sorted(ids.items()):
        path, members = folder(label.rpartition("_")[0], id_), class_list.members[label]
        safe = [people[member] for member in members if people[member].number not in taken]
        if id_ not in numbers or any(people[member].number == id_ for member in members):
            paths[label] = path
        elif safe and all_known:
            paths[label] = f"{folder(safe[0].name, safe[0].number)}/{path}"
    return paths
