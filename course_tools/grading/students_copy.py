"""Adds to an instructor's notebook what students get with it: pictures, examples, room to write."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from course_tools.grading.layout import heading_of, headings, stub_of
from course_tools.grading.notebooks import Cell
from course_tools.lessons import CourseError

LINKED_IMAGE = re.compile(
    r"""(?P<start>!\[[^\]]*\]\(|<img\s[^>]*?src=["'])(?![a-z]+:)(?P<path>[^)\s"']+)"""
)
ROOM = "**Your answer to `{}`.** Double-click here, and write below this line.\n\n"


def attach_images(cell: Any, folder: Path) -> None:
    """An image beside the lesson goes into the cell that shows it. A broken link stays."""

    def attach(link: re.Match[str]) -> str:
        path = folder / unquote(link["path"])
        kind = mimetypes.guess_type(path)[0] or ""
        if not (path.is_file() and kind.startswith("image/")):
            return link[0]
        images = cell.setdefault("attachments", {})
        name = f"linked-{len(images)}{path.suffix}"
        cell.attachments[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"{link['start']}attachment:{name}"

    cell.source = LINKED_IMAGE.sub(attach, cell.source)


def cells_of(notebook: Any) -> list[Cell]:
    return [Cell(cell.cell_type == "code", cell.source, 0) for cell in notebook.cells]


def complete(notebook: Any, folder: Path, examples: dict[str, str], written: list[str]) -> None:
    """`examples` holds the code that goes under each stub, and `written` the names of the items."""
    from nbformat.v4 import new_code_cell, new_markdown_cell

    for cell in notebook.cells:
        if cell.cell_type != "code":
            attach_images(cell, folder)
    for name, code in examples.items():
        if (place := stub_of(name, cells_of(notebook))) is not None:
            notebook.cells.insert(place + 1, new_code_cell(code))
    for name in written:
        if not (found := heading_of(name, cells_of(notebook))):
            raise CourseError(
                f"The lesson in {folder} must ask for {name} under a heading that has its name in "
                f"backticks, such as: ### Written answer: `{name}`"
            )
        place, heading = found
        if headings(notebook.cells[place].source)[-1].start() > heading.start():
            raise CourseError(f"In {folder}, start a new cell at the heading after that of {name}.")
        notebook.cells.insert(place + 1, new_markdown_cell(ROOM.format(name)))
    for place, cell in enumerate(notebook.cells):
        if not cell.id.startswith(("answer-", "check-")):
            cell.id = f"cell-{place:03}"
