"""Who is in the class: Canvas's gradebook, Moodle's grading worksheet, or a plain list."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from course_tools.grading.spreadsheets import as_number, read_cells
from course_tools.lessons import CourseError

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


@dataclass(frozen=True)
class Student:
    id: str  # the same in each of the term's rosters, also after Excel has saved one
    name: str
    known_as: tuple[str, ...]  # what they might type for an id: compare through `plain_id`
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

    @cached_property
    def by_alias(self) -> dict[str, set[Student]]:
        found = defaultdict(set)
        for student in self.students:
            for alias in student.known_as:
                found[plain_id(alias)].add(student)
        return dict(found)

    def find(self, typed: str) -> Student | None:
        """The one student who is known by this id."""
        found = self.by_alias.get(plain_id(typed), set())
        return next(iter(found)) if len(found) == 1 else None


def plain_id(text: str) -> str:
    """An id without its case, or the leading zeros that a spreadsheet drops."""
    text = text.strip().casefold()
    digits = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return digits[1] if digits else text


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def read_roster(path: Path) -> Roster:
    return from_cells(read_cells(Path(path)), str(path))


def from_cells(cells: list[list[str]], source: str) -> Roster:
    lines = {line: row for line, row in enumerate(cells, 1) if any(row)}
    if len(lines) > MAX_STUDENTS:
        raise CourseError(f"{source} has over {MAX_STUDENTS:,} lines, which is the limit.")
    try:
        header, rows = split_header(lines)
        if "section" in (names := [letters(cell) for cell in header]) and is_canvas(names):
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


def is_canvas(names: list[str]) -> bool:
    return names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]


def is_moodle(header: list[str], rows: list[list[str]]) -> bool:
    """By its shape, since the headings are in the teacher's language."""
    if not rows or letters(header[0]) in IDS or not header[0] or len(header) < 4:
        return False
    found = [PARTICIPANT.fullmatch(row[0]) for row in rows]
    return (
        letters(header[0]) == "identifier"
        and bool(found[0])
        or (
            len({match and match[1] for match in found}) == 1
            and all(found)
            and moodle_grade_column(header, rows) is not None
        )
    )


def moodle_grade_column(header: list[str], rows: list[list[str]]) -> int | None:
    """It stands before the maximum grade, which is one number all the way down."""
    if "grade" in (names := [letters(cell) for cell in header]):
        return names.index("grade")
    for place in range(len(header) - 3, 2, -1):
        values = {as_number(row[place]) for row in rows}
        if len(values) == 1 and None not in values:
            return place - 1
    return None


def named(header: list[str], row: list[str], headings: list[str]) -> list[str]:
    cells = dict(zip(map(letters, header), row, strict=False))
    return [cells[heading] for heading in headings if cells.get(heading)]


def intact(ids: list[str], line: int) -> tuple[str, ...]:
    for text in ids:
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", text, re.IGNORECASE):
            raise ValueError(
                f"the id {text} on line {line} has lost digits, as happens when a spreadsheet saves "
                "a long number. Use the file as it was exported."
            )
    return tuple(dict.fromkeys(ids))


def canvas_roster(header: list[str], rows: dict[int, list[str]]) -> Roster:
    roster = Roster("canvas", [], header)
    place = [letters(cell) for cell in header].index("id")
    for line, row in rows.items():
        if not row[place] and letters(row[0]) == "pointspossible":
            roster.possible = row
        elif any(row[: place + 1]):  # the row that says "Manual Posting" has no name
            if not (number := plain_id(intact([row[place]], line)[0])).isdigit():
                raise ValueError(f"line {line} has no Canvas user number under ID.")
            name = ", ".join(filter(None, row[:place]))
            ids = intact(named(header, row, IDS[2:]), line) or (number,)
            group = "".join(named(header, row, GROUPS)[:1])
            roster.students.append(Student(number, name, ids, number, group, None, tuple(row)))
    return roster


def moodle_roster(header: list[str], rows: dict[int, list[str]]) -> Roster:
    students = []
    anonymous = letters(header[1]) == "status"
    for line, row in rows.items():
        if not (match := PARTICIPANT.fullmatch(row[0])):
            raise ValueError(f"line {line} has no participant number under {header[0]}.")
        emails = [cell for cell in row[2:6] if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)]
        ids = intact(named(header, row, IDS) + emails, line) or (row[0],)
        name = row[0] if anonymous else row[1]
        group = "".join(named(header, row, GROUPS)[:1])
        late = days_late("".join(named(header, row, ["status"])))
        students.append(Student(plain_id(ids[0]), name, ids, match[2], group, late, tuple(row)))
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
        name = "".join(named(header, row, NAMES)[:1]) or " ".join(named(header, row, NAME_PARTS))
        ids = intact(named(header, row, IDS) if has_ids else [name], line)
        if not any(ids):
            raise ValueError(f"line {line} has no id.")
        group = "".join(named(header, row, GROUPS)[:1])
        students.append(Student(plain_id(ids[0]), name or ids[0], ids, "", group, None, tuple(row)))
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
