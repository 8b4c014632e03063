"""Runs a lesson as a learner who has solved everything would see it."""

from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_tools import building
from course_tools.lessons import CourseError
from course_tools.site import variables
from course_utils.checking.catalogue import find
from course_utils.checking.guidance import solution_code

PRELUDE = """
from course_tools.site import frames as _frames, variables as _variables
_frames.display_explorers_as_frames()
"""


def read(source: Path) -> NotebookNode:
    """A page's source, provided that the notebook offered beside it says the same."""
    notebook, built = building.read_source(source), building.notebook_path(source)
    if not built.exists() or nbformat.read(built, 4).metadata.course != notebook.metadata.course:
        raise CourseError(f"{built.name} is behind its source: run `course build {source.stem}`.")
    notebook.cells = building.read_source(source, "site").cells
    return notebook


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs. The solutions are run, and the stubs are what stays in the cells."""
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return
    stubs = {cell.id: cell.source for cell in notebook.cells if cell.id.startswith("answer-")}
    for cell in notebook.cells:
        if cell.id in stubs:
            name = cell.id.removeprefix("answer-")
            cell.source = variables.around(name, solution_code(find(name)))
        elif setting := cell.metadata.get("site"):
            stubs[cell.id] = cell.source
            cell.source = f"_frames.display_explorers_as_frames({setting!r})\n{cell.source}"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(PRELUDE))
    try:
        building.execute(notebook)
    except CellExecutionError as error:
        raise CourseError(f"{notebook.metadata.course.lesson} does not run.\n{error}") from None
    del notebook.cells[0]
    for cell in notebook.cells:
        cell.source = stubs.get(cell.id, cell.source)
        # IPython reports an error in drawing a frame as an output, and carries on.
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise CourseError(
                    f"{notebook.metadata.course.lesson} cannot show `{cell.source}`. "
                    f"{output.ename}: {output.evalue}"
                )
