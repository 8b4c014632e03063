"""Reads a notebook file: its cells, and what its outputs say that the student earned."""

import contextlib
import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from course_tools.quiz import kernel
from course_utils.checking.scores import RECORD

CODE_LENGTH = 1_000_000
CELLS = 5000

# The last line of a check, and a row of `progress()` that has points.
CHECKED = re.compile(r"^\[(\w{1,99}): ([\d.]{1,9}) of ([1-9]\d{0,5}) points?\]$", re.MULTILINE)
COUNTED = re.compile(r"^(\w{1,99}) {1,40}(?!0 )([\d.]{1,9}) / ([1-9]\d{0,5})(?: ✓)?$", re.MULTILINE)
# What `course quiz` writes: its code, and the lines around the problems of the whole class.
QUIZ_CODE = re.compile(r"Quiz code: ([0-9a-f]{16})\b")
QUIZ_STARTS, QUIZ_ENDS = "# This folded cell loads the quiz.", "# The quiz is loaded."
MALFORMED = (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError)


class Cell(NamedTuple):
    code: bool
    source: str
    run: int  # its execution count, or 0


@dataclass
class Notebook:
    """`shown` and `kept` are the student's word. They say what to run and to report, never a mark."""

    cells: list[Cell] = field(default_factory=list)
    shown: dict[str, float] = field(default_factory=dict)  # the best share of each one's points
    kept: dict[str, dict[str, float]] = field(default_factory=dict)  # packed answers, with shares
    quiz: str = ""  # the code of the `course quiz` that it is
    # For a quiz's answers, by (digest of the cell, its count, name): the value read, and the id.
    read: dict[tuple[str, int, str], tuple[Any, str]] = field(default_factory=dict)

    def note_share(self, name: str, share: float) -> None:
        if 0 <= share <= 1:
            self.shown[name] = max(share, self.shown.get(name, 0.0))

    def read_output(self, output: Any, run: int) -> None:
        if read := output.get("metadata", {}).get(kernel.RECORD):
            self.read[read["cell"], run, read["name"]] = read["value"], str(read["id"])
        text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for name, score, points in CHECKED.findall(text) + COUNTED.findall(text):
            self.note_share(name, float(score) / int(points))
        for name, best in output.get("metadata", {}).get(RECORD, {}).items():
            self.note_share(name, share := float(best["share"]))
            answers = self.kept.setdefault(name, {})
            if best["answer"] and isinstance(best["answer"], str):
                answers[best["answer"]] = share


class Unreadable(Exception):
    """The message follows the name of the file."""


def without_loader(source: str) -> str:
    before, found, rest = source.partition(QUIZ_STARTS)
    return before + rest.partition(QUIZ_ENDS)[2] if found else source


def read_notebook(data: bytes) -> Notebook:
    """Only the sources must be sound, so that Jupyter's other rules cost no mark."""
    notebook = Notebook()
    try:
        for cell in json.loads(data)["cells"]:
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            if not notebook.quiz and (code := QUIZ_CODE.search(source)):
                notebook.quiz = code[1]
            source = without_loader(source)
            count = cell.get("execution_count")
            run = count if isinstance(count, int) else 0
            notebook.cells.append(Cell(cell["cell_type"] == "code", source, run))
            for output in cell["outputs"] if isinstance(cell.get("outputs"), list) else []:
                with contextlib.suppress(*MALFORMED):
                    notebook.read_output(output, run)
    except MALFORMED:
        why = "is damaged, or is not a notebook." if data.strip() else "is empty."
        raise Unreadable(why) from None
    length = sum(len(cell.source) for cell in notebook.cells if cell.code)
    if len(notebook.cells) > CELLS or length > CODE_LENGTH:
        raise Unreadable(f"has over {CELLS:,} cells or {CODE_LENGTH:,} characters of code.")
    return notebook
