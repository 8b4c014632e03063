"""`course grade`, sandbox on, against stock `nbgrader autograde` on the same notebooks.

    uv run --extra grading python -m benchmarks.grading [--sizes 20 200] [--stock 20]

The submissions are real lessons, taken in turn. About four answers in five are right, the rest are
wrong or blank, and each notebook has a scratch cell of its own, so that no two are alike. We grade them
twice: as saved after their checks, which are run in a real kernel first, and with outputs cleared.
For nbgrader, each check cell is a test cell that returns the check's score. Every grader starts from
nothing, with two cores, and their marks must agree. Memory is the peak total PSS of all processes.
"""

import argparse
import contextlib
import csv
import os
import random
import re
import sys
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient
from nbgrader.api import Gradebook

from course_tools.lessons import lesson_paths
from course_utils.checking.catalogue import find
from course_utils.checking.exercise import Function
from course_utils.checking.guidance import solution_code

ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
}
ENVIRONMENT["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
SETTINGS = """c = get_config()
c.CourseDirectory.course_id = "benchmark"
c.ClearSolutions.enabled = False
"""


def for_nbgrader(path: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        kind, _, name = cell.id.partition("-")
        if kind in ("answer", "check"):
            test = kind == "check"
            marks = {"schema_version": 3, "grade_id": cell.id, "task": False}
            cell.metadata.nbgrader = marks | {"grade": test, "solution": not test, "locked": test}
            if test:
                cell.metadata.nbgrader["points"] = find(name).points
                cell.source = f"float({cell.source}.score)"
    return notebook


def answered(notebook: nbformat.NotebookNode, student: int) -> nbformat.NotebookNode:
    rng = random.Random(student)
    for cell in notebook.cells:
        if not cell.id.startswith("answer-"):
            continue
        exercise, luck = find(cell.id.removeprefix("answer-")), rng.random()
        name, right = exercise.name, solution_code(exercise)
        # A solution's helper must not stand in for another answer: we count that, and nbgrader does not.
        for helper in set(re.findall(r"^def (\w+)", right, re.MULTILINE)) - {name}:
            right = re.sub(rf"(?<![.\w]){helper}\(", f"{helper}_again(", right)
        if luck < 0.8:
            cell.source = right
        elif isinstance(exercise, Function):
            cell.source = (
                f"{right}\nright_{name} = {name}\n{name} = lambda *a: 2 * right_{name}(*a)"
            )
        elif luck < 0.9:
            cell.source = f"{name} = 12345"
    last = max(i for i, cell in enumerate(notebook.cells) if cell.id.startswith("answer-"))
    notebook.cells.insert(last, nbformat.v4.new_code_cell(f"print(np.sqrt({student}))"))
    return notebook


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def measure(commands: list[list[str]], folder: Path) -> tuple[float, float]:
    """Seconds, and peak MB."""
    start, peak = time.perf_counter(), 0
    for command in commands:
        with (folder / "log").open("wb") as log:
            child = psutil.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log)
        while child.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                child.wait(0.25)
        if child.returncode:
            sys.exit((folder / "log").read_text(encoding="utf-8"))
    return time.perf_counter() - start, peak / 2**20


def run_checks(notebooks: list[nbformat.NotebookNode], folder: Path) -> None:
    """One kernel serves the whole class, with a fresh namespace and folder of points for each."""
    client = NotebookClient(nbformat.v4.new_notebook(), record_timing=False)
    with client.setup_kernel():
        for student, notebook in enumerate(notebooks):
            client.nb = notebook
            client.reset_execution_trackers()
            start = f"%reset -f\n%env COURSE_PROGRESS_DIR={folder / 'points' / str(student)}\n"
            start += "import numpy as np\nfrom course_utils import check"
            notebook.cells.insert(0, nbformat.v4.new_code_cell(start, id="start"))
            for index, cell in enumerate(notebook.cells):
                if cell.id.startswith(("start", "answer-", "check-")):
                    client.execute_cell(cell, index)
            del notebook.cells[0]


def ours(work: list[Path], folder: Path, checked: bool) -> tuple[float, float, dict[str, float]]:
    notebooks = [answered(nbformat.read(path, 4), student) for student, path in enumerate(work)]
    if checked:
        run_checks(notebooks, folder)
    for student, notebook in enumerate(notebooks):
        for cell in notebook.cells:
            if cell.cell_type == "code" and not checked:
                cell.outputs, cell.execution_count = [], None
        save(notebook, folder / "in" / f"s{student}" / work[student].name)
    cost = measure([["course", "grade", "in", "--out", "out", "--jobs", "2"]], folder)
    with (folder / "out" / "grades.csv").open(encoding="utf-8") as file:
        return *cost, {r["student"]: float(r["score"]) for r in csv.DictReader(file) if r["score"]}


def stock(work: list[Path], folder: Path) -> tuple[float, float, dict[str, float]]:
    """All lessons go in one call, and releasing them is not timed."""
    (folder / "nbgrader_config.py").write_text(SETTINGS, encoding="utf-8")
    for path in set(work):
        save(for_nbgrader(path), folder / "source" / path.stem / path.name)
    measure([["nbgrader", "generate_assignment", path.stem] for path in set(work)], folder)
    for student, path in enumerate(work):
        released = nbformat.read(folder / "release" / path.stem / path.name, 4)
        save(
            answered(released, student),
            folder / "submitted" / f"s{student}" / path.stem / path.name,
        )
    cost = measure([["nbgrader", "autograde", "*"]], folder)
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}", "benchmark") as book:
        return *cost, {student.id: round(student.score, 2) for student in book.students}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--stock", type=int, nargs="*", default=[20], help="sizes for nbgrader")
    parser.add_argument("--lessons", nargs="+", default=["02", "03", "05", "08"])
    options = parser.parse_args()
    lessons = [path for path in lesson_paths() if path.name.startswith(tuple(options.lessons))]
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    print(f"Lessons: {', '.join(path.stem for path in lessons)}\n")
    print("| submissions | grader | seconds | seconds each | peak MB | time against the first |")
    print("|---:|---|---:|---:|---:|---:|")
    for size in options.sizes:
        work, runs = [lessons[student % len(lessons)] for student in range(size)], []
        graders = {
            "`course grade`, outputs cleared": partial(ours, checked=False),
            "`course grade`, saved after checks": partial(ours, checked=True),
        }
        if size in options.stock:
            graders["`nbgrader autograde`"] = stock
        for label, grader in graders.items():
            with tempfile.TemporaryDirectory() as folder:
                runs.append(grader(work, Path(folder)))
            seconds, memory, marks = runs[-1]
            figures = (
                f"{seconds:.1f} | {seconds / size:.2f} | {memory:.0f} | {seconds / runs[0][0]:.1f}"
            )
            print(f"| {size} | {label} | {figures} |", flush=True)
            if len(marks) != size or marks != runs[0][2]:
                sys.exit(f"The marks differ:\n{runs[0][2]}\n{marks}")


if __name__ == "__main__":
    main()
