"""`course handout`: the students' copy of an instructor's own exercises."""

import ast
import inspect
import tempfile
import textwrap
import threading
import zipfile
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from course_tools.building import execute
from course_tools.grading import sandbox
from course_tools.grading.assignments import Assignment, all_assignments
from course_tools.grading.inside.plan import only_checks
from course_tools.grading.inside.statements import Statement, is_dots, statements_in
from course_tools.grading.marking import Marker
from course_tools.grading.notebooks import Notebook
from course_tools.grading.students_copy import LINKED_IMAGE
from course_tools.grading.supervising import Supervisor
from course_tools.lessons import KERNEL, CourseError
from course_utils.checking.exercise import Exercise, Function


def more_than_a_stub(name: str) -> CourseError:
    return CourseError(
        f"The lesson gives {name} more than a stub, and students would see it. "
        f"Put `...` where the answer goes, as in `return ...` or `{name} = ...`."
    )


def is_stub(statement: Statement, exercise: Exercise) -> bool:
    """It has a gap or does no arithmetic, and does not hold what the reference returns."""
    nodes = statement.nodes
    gap = any(
        isinstance(n, ast.Raise | ast.Pass) or is_dots(getattr(n, "value", None)) for n in nodes
    )
    if not gap and not statement.blank and any(isinstance(node, ast.BinOp) for node in nodes):
        return False
    if not isinstance(exercise, Function):
        return True
    reference = ast.parse(textwrap.dedent(inspect.getsource(exercise.reference)))
    formulas = {
        ast.dump(node.value)
        for node in ast.walk(reference)
        if isinstance(node, ast.Return) and isinstance(node.value, ast.BinOp | ast.Call)
    }
    return formulas.isdisjoint(map(ast.dump, nodes))


def refuse_points(assignment: Assignment) -> None:
    """Mark the lesson as if a student had written all of it, with every version counting."""
    marker, notebook = Marker(assignment, 0, sandbox.Limits(), False), Notebook(assignment.cells)
    job = marker.job(notebook := marker.relevant(notebook))
    job.lesson, job.quiz = [], False
    with tempfile.TemporaryDirectory() as fonts:
        launch = sandbox.unconfined(Path(fonts))
        outcome = Supervisor(launch, job, marker.limits, threading.Event()).run()
    for result in marker.mark(notebook, outcome).results:
        if result.score:
            raise more_than_a_stub(result.name)


def stubs_only(assignment: Assignment) -> nbformat.NotebookNode:
    """The notebook without its checks, since a check needs the reference."""
    notebook = assignment.notebook
    notebook.metadata = {"kernelspec": KERNEL}
    unset = set(assignment.points)
    for cell in list(notebook.cells):
        if cell.cell_type != "code":
            if link := LINKED_IMAGE.search(cell.source):
                raise CourseError(
                    f"The lesson shows {link['path']}, and {assignment.folder} has no such image."
                )
            continue
        statements, _ = statements_in([(cell.source, 0)], "cell")
        for exercise in assignment.lesson.exercises:
            for statement in [s for s in statements if exercise.name in s.binds]:
                if not is_stub(statement, exercise):
                    raise more_than_a_stub(exercise.name)
                unset.discard(exercise.name)
        if statements and all(map(only_checks, statements)):
            notebook.cells.remove(cell)
    if unset:
        raise CourseError(f"The lesson has no stub for {', '.join(sorted(unset))}.")
    refuse_points(assignment)
    return notebook


def write_handout(folder: Path, target: Path) -> None:
    """A notebook, or a zip of it with its data. It is run first, to see that it runs."""
    assignment = all_assignments([folder])[-1]
    if target.suffix not in (".ipynb", ".zip") or target.resolve().parent == folder.resolve():
        raise CourseError(f"--out must name an .ipynb or a .zip file outside {folder}.")
    if assignment.files and target.suffix != ".zip":
        raise CourseError(
            f"Students need {min(assignment.files)} too. Use --out {target.with_suffix('.zip')}."
        )
    notebook = stubs_only(assignment)
    try:
        execute(notebook, assignment.files)
    except CellExecutionError as error:
        raise CourseError(
            "The lesson does not run on its own. Students have only the files that PUBLIC names, "
            f"and cannot use check, hint, solution or ready on your exercises.\n{error}"
        ) from None
    for cell in notebook.cells:  # the counts must tell what the student ran, and in what order
        for numbered in [cell, *cell.get("outputs", [])]:
            if "execution_count" in numbered:
                numbered.execution_count = None
    text = nbformat.writes(notebook) + "\n"
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.suffix == ".ipynb":
        target.write_text(text, encoding="utf-8", newline="\n")
        return
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in ({f"{target.stem}.ipynb": text.encode()} | assignment.files).items():
            archive.writestr(f"{target.stem}/{name}", data)
