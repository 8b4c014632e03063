"""`course sheet`: a spreadsheet with a line for each mark that can be given by hand."""

import itertools
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from course_tools.grading.assignments import digest_of
from course_tools.grading.records import Record
from course_tools.grading.rows import Row
from course_tools.grading.spreadsheets import as_text
from course_tools.lessons import CourseError

MAX_LINES = 200_000
MARK, COMMENT, CODE = "new mark", "new comment", "line code"
WIDTHS = {
    "student": 24, "item": 20, "criterion": 40, "out of": 9, MARK: 12, COMMENT: 30, "mark now": 12,
    "automatic": 12, "comment now": 20, "answer": 50, "lesson": 20, CODE: 30,
}  # fmt: skip


@dataclass
class Line:
    """One student's exercise, or one criterion of their written answer."""

    row: Row
    student: str  # as the sheet shows them
    item: str
    criterion: str
    out_of: float

    @property
    def key(self) -> str:
        """Tells the line, wherever it is sorted to and whatever a spreadsheet makes of a name."""
        return digest_of([], self.row.student, self.row.lesson, self.item, self.criterion)[:12]

    @property
    def basis(self) -> str:
        """Changes with whatever a mark was given for."""
        return digest_of([], self.row.marked.code.get(self.item, ""), f"{self.out_of:g}")[:6]


def lines(record: Record, rows: list[Row]) -> Iterator[Line]:
    """Written items come first, in the order of their pages. A group is marked once."""
    rows = [row for row in rows if not row.entry.group]
    written = [
        (lesson, name, asked.rubric)
        for lesson, questions in record.questions.items()
        for name, asked in questions.items()
        if asked.rubric and name in record.points[lesson]
    ]
    for lesson, name, rubric in written:
        for row in [row for row in rows if row.lesson == lesson]:
            for criterion, points in rubric.items():
                yield Line(row, record.label(row.student), name, criterion, points)
    with_rubric = {(lesson, name) for lesson, name, _ in written}
    for row in sorted(rows, key=lambda row: row.lesson):
        for name, points in row.points.items():
            if (row.lesson, name) not in with_rubric:
                yield Line(row, record.label(row.student), name, "", points)


def values(line: Line, sheet: str) -> dict[str, Any]:
    row, item = line.row, line.item
    now = row.entry.criteria.get(item, {}).get(line.criterion)
    return {
        "student": line.student,
        "item": item,
        "criterion": line.criterion,
        "out of": line.out_of,
        MARK: "",
        COMMENT: "",
        "mark now": now if line.criterion else row.marks.scores.get(item),
        "automatic": row.results[item].score if item in row.results else None,
        "comment now": row.marks.comments.get(item),
        "answer": " ".join(row.marked.code.get(item, "").split())[:250]
        or ("(blank)" if row.entry.key else f"({row.entry.status})"),
        "lesson": row.lesson,
        CODE: f"{sheet}-{line.key}-{line.basis}",
    }


def free_name(out: Path) -> Path:
    """A sheet is never written over, since it may be half filled in."""
    later = (out / f"by-hand-{count}.xlsx" for count in itertools.count(2))
    return next(
        path for path in itertools.chain([out / "by-hand.xlsx"], later) if not path.exists()
    )


def chosen(all_lines: list[Line], only: Sequence[str]) -> list[Line]:
    def matches(line: Line, name: str) -> bool:
        return line.item == name or line.row.lesson.startswith(name)

    for name in only:
        if not any(matches(line, name) for line in all_lines):
            raise CourseError(f"No lesson or item that counts is called {name!r}.")
    found = [line for line in all_lines if not only or any(matches(line, name) for name in only)]
    if len(found) > MAX_LINES:
        raise CourseError(f"A sheet has at most {MAX_LINES:,} lines. Name some lessons or items.")
    return found


def write(wanted: list[Line], path: Path) -> None:
    """The cells to fill in are text, so that no spreadsheet takes 1.5 for the first of May."""
    book, sheet = Workbook(write_only=True), f"s{secrets.token_hex(3)}"
    page = book.create_sheet("marks")
    for column, width in enumerate(WIDTHS.values(), 1):
        page.column_dimensions[get_column_letter(column)].width = width
    page.freeze_panes = "B2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(WIDTHS))}{len(wanted) + 1}"
    bold, yellow = Font(bold=True), PatternFill("solid", fgColor="FFF8D6")

    def cell(heading: str, value: Any) -> Any:
        if heading in (MARK, COMMENT):
            empty = WriteOnlyCell(page)
            empty.number_format, empty.fill = "@", yellow
            return empty
        if isinstance(value, str):
            return as_text(ILLEGAL_CHARACTERS_RE.sub(" ", value)) or None
        return None if value is None else round(value, 2)

    headings = [WriteOnlyCell(page, heading) for heading in WIDTHS]
    for heading in headings:
        heading.font = bold
    page.append(headings)
    for line in wanted:
        page.append([cell(heading, value) for heading, value in values(line, sheet).items()])
    book.save(unfinished := path.with_name(".unfinished"))
    unfinished.replace(path)
