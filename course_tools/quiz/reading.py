"""The answers in a hand-in that need no code to be run: nearly all of them."""

import ast
import contextlib
import re
import warnings
from typing import Any, NamedTuple

from course_tools.grading.notebooks import Notebook
from course_tools.quiz.kernel import cell_digest, is_blank

UNREADABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


class Answer(NamedTuple):
    value: Any = None
    source: str = ""  # the cell that sets it
    known: bool = True  # if not, the notebook must be run
    entered: str = ""  # the id with which it was read


def setters(source: str, name: str) -> list[ast.stmt] | None:
    """The statements that set this name, other than a stub. None if the cell is not plain Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except UNREADABLE:
        return None
    found = []
    for statement in statements:
        stored = [n for n in ast.walk(statement) if isinstance(getattr(n, "ctx", None), ast.Store)]
        value = getattr(statement, "value", None)
        stub = isinstance(value, ast.Constant) and is_blank(value.value)
        if name in [getattr(node, "id", None) for node in stored] and not stub:
            found.append(statement)
    return found


def read_answer(notebook: Notebook, name: str) -> Answer:
    """From the cell that set it last: what the student was told it was, or else what is written."""
    mention = re.compile(rf"\b{name}\b")
    setting = re.compile(rf"\b{name}\b[\w ,]{{0,200}}=(?!=)")
    as_run = sorted(notebook.cells, key=lambda cell: cell.run)
    for cell in reversed(as_run):
        if not cell.code or not mention.search(cell.source):
            continue
        statements = setters(cell.source, name)
        if statements == [] or statements is None and not setting.search(cell.source):
            continue
        if read := notebook.read.get((cell_digest(cell.source), cell.run, name)):
            return Answer(read[0], cell.source, entered=read[1])
        match statements:
            case [*_, ast.Assign([ast.Name()], value)]:
                with contextlib.suppress(*UNREADABLE):
                    return Answer(ast.literal_eval(value), cell.source)
        return Answer(source=cell.source, known=False)
    return Answer()
