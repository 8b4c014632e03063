"""The cells of an instructor's spreadsheet, as text, however it was last saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from bs4 import UnicodeDammit

from course_tools.lessons import CourseError

MAX_BYTES = 50 * 2**20
NOT_A_TABLE = "is not a table that can be read. Save it as CSV or xlsx."


def read_cells(path: Path) -> list[list[str]]:
    """A list for each line, all of one length. Empty lines are kept, so that lines keep their numbers."""
    if not path.is_file():
        raise CourseError(f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{path} is larger than {MAX_BYTES // 2**20} MB.")
    data = path.read_bytes()
    csv.field_size_limit(MAX_BYTES)  # Moodle's worksheet holds all that a student typed online
    try:
        rows = workbook_rows(data) if data.startswith(b"PK\x03\x04") else text_rows(data)
    except (ValueError, csv.Error) as error:
        raise CourseError(f"{path} {NOT_A_TABLE} ({error})") from None
    width = max(map(len, rows), default=0)
    return [[tidy(cell) for cell in row] + [""] * (width - len(row)) for row in rows]


def workbook_rows(data: bytes) -> list[list[str]]:
    from course_utils.tables.workbooks import as_csv  # openpyxl is slow to import

    return list(csv.reader(io.StringIO(as_csv(data, 0, ".")), delimiter="\t"))


def text_rows(data: bytes) -> list[list[str]]:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or text.startswith("%PDF"):
        raise ValueError("it is not text")
    text = re.sub(r"\Asep=.\r?\n", "\n", text)  # a first line meant for Excel

    def split(separator: str) -> list[list[str]]:
        lines = io.StringIO(text, newline=None)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))

    def evenness(rows: list[list[str]]) -> tuple[int, int]:
        widths = [len(row) for row in rows[:200] if len(row) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    return max(map(split, "\t;,"), key=evenness)


def tidy(cell: str) -> str:
    """Without padding, or the guards that keep a spreadsheet from taking text for something else."""
    cell = unicodedata.normalize("NFC", cell).strip()
    if quoted := re.fullmatch(r'="(.*)"', cell):
        return quoted[1]
    return re.sub(r"^'(?=[-=+@0])", "", cell)


def as_number(cell: str) -> float | None:
    """For marks, which have a decimal point or comma and no mark between thousands."""
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", cell) else None


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs for a formula."""
    return f"'{cell}" if cell != "-" and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    return text.getvalue()
