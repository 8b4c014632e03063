"""Who is in the class: Canvas's gradebook, Moodle's grading worksheet, or a plain list."""

import math
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from course_tools.grading.spreadsheets import as_number, read_cells
from course_tools.lessons import CourseError
from course_tools.quiz.kernel import tidy_id

MAX_STUDENTS = 20_000

# Headings as `letters` gives them. Of the ids, the first that a student has is their own.
IDS = [
    "canvasuserid", "id", "studentid", "studentnumber", "studentno", "matriculationnumber",
    "sisuserid", "sisid", "idnumber", "userid", "sisloginid", "loginid", "login", "username",
    "netid", "emailaddress", "email",
]  # fmt: skip
NAMES = ["name", "fullname", "student", "studentname"]
NAME_PARTS = ["firstname", "givenname", "lastname", "surname", "familyname"]
GROUPS = ["group", "groupname", "team"]

PARTICIPANT = re.compile(r"(\D+?)(\d+)")  # "Participant 31", in the teacher's language
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+|\dE\+\d\d", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    id: str  # the same in each of the term's rosters, also after Excel has saved one
    name: str
    known_as: tuple[str, ...]  # what they might type for an id: compare through `tidy_id`
    number: str = ""  # in the platform's file names. Moodle's holds for one assignment only.
    group: str = ""
    days_late: int | None = None  # if the roster says
    cells: tuple[str, ...] = field(default=(), compare=False, repr=False)


@dataclass
class Roster:
    platform: str  # canvas, moodle or list
    students: list[Student]
    header: list[str]
    possible: list[str] = field(default_factory=list)  # Canvas's row of "Points Possible"
    group_work: bool = False  # whether the groups came from --groups

    def has_lasting_id(self, student: Student) -> bool:
        """A worksheet may show only a participant number, which holds for one assignment."""
        return self.platform != "moodle" or student.known_as != student.cells[:1]

    @cached_property
    def by_alias(self) -> dict[str, set[Student]]:
        found = defaultdict(set)
        for student in self.students:
            for alias in student.known_as:
                found[tidy_id(alias)].add(student)
        return dict(found)

    def find(self, typed: str) -> Student | None:
        """The one student who is known by this id."""
        found = self.by_alias.get(tidy_id(typed), set())
        return next(iter(found)) if len(found) == 1 else None


@lru_cache(maxsize=4096)  # headings come up for every row
def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text.casefold()))


def read_roster(path: Path) -> Roster:
    """With every id that a student may type. Grading needs only one each, and uses `from_cells`."""
    roster = from_cells(read_cells(Path(path)), str(path))
    for student in roster.students:
        for text in filter(ROUNDED.fullmatch, named(roster.header, list(student.cells), IDS)):
            raise CourseError(f"{path} cannot be used as a roster: {lost_digits(text)}")
    return roster


def from_cells(cells: list[list[str]], source: str) -> Roster:
    lines = {line: row for line, row in enumerate(cells, 1) if any(row)}
    if len(lines) > MAX_STUDENTS:
        raise CourseError(f"{source} has over {MAX_STUDENTS:,} lines, which is the limit.")
    try:
        header, rows = split_header(lines)
        if is_canvas(header, list(rows.values())):
            roster = canvas_roster(header, rows)
        elif is_moodle(header, list(rows.values())):
            roster = moodle_roster(header, rows)
        else:
            roster = plain_roster(header, rows)
        check_distinct(roster.students)
    except ValueError as error:
        raise CourseError(f"{source} cannot be used as a roster: {error}") from None
    return roster


def split_header(lines: dict[int, list[str]]) -> tuple[list[str], dict[int, list[str]]]:
    """Titles may stand above the headings. A single column of ids needs no heading."""
    rows = list(lines.values())
    for place, (line, row) in enumerate(list(lines.items())[:10]):
        if {*map(letters, row)} & {*IDS, *NAMES, *NAME_PARTS} or is_moodle(row, rows[place + 1 :]):
            return row, {n: each for n, each in lines.items() if n > line and each != row}
    if any(any(row[1:]) for row in rows):
        raise ValueError("it has several columns, and none is headed id, login, email or name.")
    return ["id"], lines


def is_canvas(header: list[str], rows: list[list[str]]) -> bool:
    """A plain list may be headed Student, ID and Section too."""
    names = set(map(letters, header))
    points = any("pointspossible" in map(letters, row) for row in rows[:3])
    return {"id", "section"} <= names and (points or "sisloginid" in names)


def is_moodle(header: list[str], rows: list[list[str]]) -> bool:
    """By its shape too, since the headings are in the teacher's language."""
    if {"identifier", "grade"} <= set(map(letters, header)):
        return True
    found = [PARTICIPANT.fullmatch(row[0]) for row in rows]
    starts = {match[1] if match else "" for match in found}
    if len(starts) != 1 or not all(starts):
        return False
    return bool(moodle_grade_column(header, rows) and moodle_time_column(header, rows))


def moodle_grade_column(header: list[str], rows: list[list[str]]) -> int | None:
    """It stands before the maximum grade, which is one number all the way down."""
    if "grade" in (names := [letters(cell) for cell in header]):
        return names.index("grade")
    for place in range(len(header) - 3, 2, -1):
        values = {as_number(row[place]) for row in rows}
        if len(values) == 1 and None not in values:
            return place - 1
    return None


def moodle_time_column(header: list[str], rows: list[list[str]]) -> int | None:
    """When each grade was last changed: the last column that holds only times and dashes."""
    if "lastmodifiedgrade" in (names := [letters(cell) for cell in header]):
        return names.index("lastmodifiedgrade")
    for place in range(len(header) - 1, 4, -1):
        if all(re.search(r"^-$|\d:\d\d|\d{4}.*\d\.\d\d", row[place]) for row in rows):
            return place
    return None


def named(header: list[str], row: list[str], headings: list[str]) -> list[str]:
    cells = dict(zip(map(letters, header), row, strict=True))
    return [" ".join(cells[heading].split()) for heading in headings if cells.get(heading)]


def first(header: list[str], row: list[str], headings: list[str]) -> str:
    return next(iter(named(header, row, headings)), "")


def lost_digits(text: str) -> str:
    return (
        f"the id {text} has lost digits, as happens when a spreadsheet saves a long number as CSV. "
        "Use the file as it was exported."
    )


def intact(ids: list[str]) -> tuple[str, ...]:
    whole = [text for text in ids if not ROUNDED.fullmatch(text)]
    if ids and not whole:
        raise ValueError(lost_digits(ids[0]))
    return tuple(dict.fromkeys(whole))


def canvas_roster(header: list[str], rows: dict[int, list[str]]) -> Roster:
    roster = Roster("canvas", [], header)
    for line, row in rows.items():
        name = ", ".join(named(header, row, ["student", "lastname", "firstname"]))
        number = tidy_id("".join(intact(named(header, row, ["id"]))))
        if not number and letters(name) == "pointspossible":
            roster.possible = row
        elif name or number:  # the row that says "Manual Posting" has neither
            if not number.isdigit():
                raise ValueError(f"line {line} has no Canvas user number under ID.")
            ids = intact(named(header, row, IDS[2:])) or (number,)
            group = first(header, row, GROUPS)
            roster.students.append(Student(number, name, ids, number, group, None, tuple(row)))
    return roster


def moodle_roster(header: list[str], rows: dict[int, list[str]]) -> Roster:
    students = []
    if "identifier" in map(letters, header[1:]):
        raise ValueError("its columns have been moved. Use the worksheet as Moodle gave it.")
    anonymous = letters(header[1]) == "status"
    for line, row in rows.items():
        if not (match := PARTICIPANT.fullmatch(row[0])):
            raise ValueError(f"line {line} has no participant number under {header[0]}.")
        emails = [cell for cell in row[2:6] if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)]
        ids = intact(named(header[1:], row[1:], IDS) + emails) or (row[0],)
        name = row[0] if anonymous else " ".join(row[1].split())
        group = first(header, row, GROUPS)
        late = days_late(first(header, row, ["status"]))
        students.append(Student(tidy_id(ids[0]), name, ids, match[2], group, late, tuple(row)))
    return Roster("moodle", students, header)


def days_late(status: str) -> int | None:
    """Days begun, from "Submitted for grading - 2 days 3 hours late". Moodle allows for extensions."""
    if late := re.search(r"((?:\d+ \w+ )+)late\b", status):
        days = {"year": 365, "day": 1, "hour": 1 / 24, "min": 1 / 1440, "sec": 1 / 86400}
        parts = re.findall(r"(\d+) (year|day|hour|min|sec)", late[1])
        return math.ceil(sum(int(count) * days[unit] for count, unit in parts))
    return 0 if status.startswith(("Submitted", "Draft")) else None


def plain_roster(header: list[str], rows: dict[int, list[str]]) -> Roster:
    students = []
    has_ids = any(letters(cell) in IDS for cell in header)
    for line, row in rows.items():
        name = first(header, row, NAMES) or " ".join(named(header, row, NAME_PARTS))
        ids = intact(named(header, row, IDS) if has_ids else [name])
        if not any(ids):
            raise ValueError(f"line {line} has no id.")
        group = first(header, row, GROUPS)
        students.append(Student(tidy_id(ids[0]), name or ids[0], ids, "", group, None, tuple(row)))
    return Roster("list", students, header)


def check_distinct(students: list[Student]) -> None:
    if not students:
        raise ValueError("it lists no students.")
    seen: dict[tuple[str, str], Student] = {}
    for student in students:
        for kind, value in [("id", student.id), ("number", student.number)]:
            if value and (other := seen.setdefault((kind, value), student)) is not student:
                raise ValueError(
                    f"{other.name} and {student.name} both have the {kind} {value}. Each student "
                    "needs one line, and an id of their own."
                )
