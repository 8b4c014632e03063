"""`course sheet --enter`: enters a filled-in spreadsheet, all of it or none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from openpyxl.utils import get_column_letter

from course_tools.grading.gradebook import Book
from course_tools.grading.records import Record, number
from course_tools.grading.sheet import CODE, COMMENT, MARK, Line
from course_tools.grading.spreadsheets import as_number, read_cells
from course_tools.lessons import CourseError

UNDO = "auto"
NEEDED = ["student", "item", MARK, COMMENT, CODE]
FAULTS_SHOWN = 20


@dataclass
class Typed:
    """A line of the sheet in which something was filled in."""

    cells: dict[str, str]  # by heading
    places: dict[str, str]  # the same cells' names, such as E7

    def __post_init__(self) -> None:
        self.code, self.comment = self.cells[CODE], self.cells[COMMENT]
        self.mark = self.cells[MARK].lower()
        self.score = as_number("0" + self.mark if self.mark.startswith((".", ",")) else self.mark)
        self.key, _, self.basis = self.code.partition("-")[2].partition("-")

    @property
    def said(self) -> list[str]:
        """The same however the number was spelt."""
        return [self.mark if self.score is None else repr(self.score), self.comment]


def filled_in(path: Path) -> Iterator[Typed]:
    table = read_cells(path)
    lowered = ([cell.lower() for cell in cells] for cells in table[:50])
    top, headings = max(
        enumerate(lowered), key=lambda row: len({*NEEDED} & {*row[1]}), default=(0, [])
    )
    for heading in NEEDED:
        if headings.count(heading) != 1:
            raise CourseError(
                f"{path} must have one column headed {heading!r}, as `course sheet` writes it."
            )
    columns = {heading: headings.index(heading) for heading in NEEDED}
    for count, cells in enumerate(table[top + 1 :], top + 2):
        if cells[columns[MARK]] or cells[columns[COMMENT]]:
            yield Typed(
                {heading: cells[column] for heading, column in columns.items()},
                {h: f"{get_column_letter(column + 1)}{count}" for h, column in columns.items()},
            )


def fault_in(typed: Typed, line: Line | None, students: set[str], is_new: bool) -> str:
    """The cell and what is wrong with it, or nothing."""
    if not typed.code:
        return f"{typed.places[MARK]}: this line has no line code, so it is nobody's. Delete it."
    if line is None:
        return (
            f"{typed.places[CODE]}: this is not a line of these marks. Its student, item or "
            "criterion may have changed since the sheet was written."
        )
    who = f"{line.student}, {line.item}"
    student, item = typed.cells["student"], typed.cells["item"]
    # A name that a spreadsheet has spoilt does no harm. Another student's name does.
    if item != line.item or student != line.student and student in students:
        return (
            f"{typed.places[CODE]}: this code is for {who}, and the line says {student}, {item}. "
            "Sort all the columns together."
        )
    if typed.mark not in ("", UNDO) and (
        typed.score is None or not 0 <= typed.score <= line.out_of
    ):
        wanted = f"a number from 0 to {number(line.out_of)}, or `{UNDO}`"
        return f"{typed.places[MARK]} ({who}): {typed.cells[MARK][:40]!r} is not {wanted}."
    if is_new and typed.basis != line.basis:
        return (
            f"{typed.places[MARK if typed.mark else COMMENT]} ({who}): the answer or its points have "
            "changed since this sheet was written. Clear the line, and mark it on a new sheet."
        )
    return ""


def checked(path: Path, lines: list[Line], record: Record) -> list[tuple[Typed, Line]]:
    by_key, students = {line.key: line for line in lines}, {line.student for line in lines}
    found: dict[str, tuple[Typed, Line]] = {}
    faults = []
    for typed in filled_in(path):
        line, is_new = by_key.get(typed.key), record.entered.get(typed.code) != typed.said
        if line is None and not is_new:  # it was entered while it was still a line
            continue
        if fault := fault_in(typed, line, students, is_new):
            faults.append(fault)
        elif line and (twin := found.setdefault(typed.key, (typed, line))[0]).said != typed.said:
            faults.append(
                f"{typed.places[MARK]}: {twin.places[MARK]} is the same line, and differs."
            )
    if faults:
        more = [f"and {len(faults) - FAULTS_SHOWN} more."] if len(faults) > FAULTS_SHOWN else []
        raise CourseError(
            "\n".join([f"Nothing was changed. In {path}:", *faults[:FAULTS_SHOWN], *more])
        )
    return list(found.values())


def enter_item(own: list[tuple[Typed, Line]], record: Record, book: Book) -> int:
    """Set one student's item from its lines, and count the cells that were new.

    A cell that was entered before is passed over, so it never undoes a later adjustment.
    """
    row, item = own[0][1].row, own[0][1].item
    earlier = {typed.code: record.entered.get(typed.code, ["", ""]) for typed, _ in own}
    marks = [(t, line) for t, line in own if t.mark and t.said[0] != earlier[t.code][0]]
    comments = [t for t, _ in own if t.comment and t.comment != earlier[t.code][1]]
    if not marks and not comments:
        return 0
    hand = book.hands(book.sheet(row.student, row.lesson)).get(item)
    score, comment = (hand.score, hand.comment) if hand else (None, "")
    if marks and own[0][1].criterion:
        rubric = record.questions[row.lesson][item].rubric
        given = row.entry.criteria.get(item, {}) | {line.criterion: t.score for t, line in marks}
        row.entry.criteria[item] = {c: s for c in rubric if (s := given.get(c)) is not None}
        score = row.total_of(item, rubric)
    elif marks:
        score = marks[0][0].score
    if comments:
        comment = "\n".join(t.comment for t, _ in own if t.comment and t.comment.lower() != UNDO)
    book.set_by_hand(row.student, row.lesson, item, score, comment)
    row.entry.by_hand.pop(item, None)  # it has now been looked at afresh
    for typed, _ in own:
        record.entered[typed.code] = typed.said
    return len(marks) + len(comments)


def enter(path: Path, lines: list[Line], record: Record, book: Book) -> int:
    items = defaultdict(list)
    for typed, line in checked(path, lines, record):
        items[line.row.student, line.row.lesson, line.item].append((typed, line))
    return sum(enter_item(own, record, book) for own in items.values())
