"""Making a ten-problem quiz for a class, and marking it with its roster, on two cores.

    uv run --extra grading python -m benchmarks.quiz [--sizes 200 2000] [--lessons 02 03]

One hand-in is run in a real kernel, and the others are made in its likeness, with their own id and
answers. About three answers in four are right. One student in five clears their outputs, and half of
those computed an answer, so their notebooks go through the sandbox. Every mark is checked. Memory is
the peak total PSS of all processes. Pictures take longest, and lessons 02 and 03 draw as many as
a quiz can have.
"""

import argparse
import copy
import csv
import json
import os
import random
import resource
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.grading import measure
from course_tools.quiz.kernel import RECORD, cell_digest
from course_tools.quiz.key import Key


def write_roster(path: Path, size: int) -> None:
    lines = ["Student,ID,SIS User ID,SIS Login ID,Section,quiz (1)", "Points Possible,,,,,10"]
    lines += [f'"Family{n}, Given",{1000 + n},{7000000 + n},login{n},A,' for n in range(size)]
    path.write_text("\n".join(lines), encoding="utf-8")


def first_hand_in(key: Key) -> dict:
    notebook = nbformat.read(key.folder / "quiz.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["student_id"].source = cells["student_id"].source.replace('""', '"login0"')
    for n, problem in enumerate(key.problems(key.members[0]), 1):
        cell = cells[f"answer-{n}"]
        cell.source = cell.source.replace("...", repr(problem["answer"]))
    return json.loads(nbformat.writes(NotebookClient(notebook).execute()))


def hand_in(model: dict, key: Key, student: int) -> tuple[dict, int]:
    """The notebook, and the mark that it should get."""
    rng, notebook, score = random.Random(student), copy.deepcopy(model), 0
    values = {"student_id": f"login{student}"}
    for n, problem in enumerate(key.problems(key.members[student]), 1):
        right = rng.random() < 0.75
        wrong = min(problem["wrong"]) if problem["options"] else problem["answer"] + 1
        values[f"answer_{n}"], score = problem["answer"] if right else wrong, score + right
    for cell in notebook["cells"]:
        if (name := cell["id"].replace("-", "_")) in values:
            computed = " * 1" if name == "answer_1" and student % 2 else ""
            cell["source"] = f"{name} = {values[name]!r}{computed}\n{cell['source'][-1]}"
            read = {"value": values[name], "cell": cell_digest(cell["source"])}
            cell["outputs"][0]["metadata"][RECORD] |= read | {"id": values["student_id"]}
        if student % 5 == 0 and cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
    return notebook, score


def timed(command: str, folder: Path) -> str:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds, memory = measure([command.split()], folder)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return f"{seconds:.1f} | {used:.1f} | {memory:.0f}"


def run(size: int, lessons: list[str], folder: Path) -> str:
    write_roster(folder / "roster.csv", size)
    making = timed(
        f"course quiz --roster roster.csv --out quiz --lessons {' '.join(lessons)}", folder
    )
    key, expected = Key.load(folder / "quiz"), []
    model = first_hand_in(key)
    (folder / "in").mkdir()
    for n in range(size):
        notebook, score = hand_in(model, key, n)
        expected.append(score)
        file = folder / "in" / f"family{n}given_{1000 + n}_{90000 + n}_quiz.ipynb"
        file.write_text(json.dumps(notebook), encoding="utf-8")
    marking = timed(
        "course grade in --out out --exercises quiz --roster roster.csv --jobs 2", folder
    )
    with (folder / "out" / "grades.csv").open(encoding="utf-8") as table:
        marks = {row["student"].rpartition("_")[2]: row["score"] for row in csv.DictReader(table)}
    if [marks[str(1000 + n)] for n in range(size)] != list(map(str, expected)):
        sys.exit("The marks are not those that were earned.")
    pictured = sum(bool(asked.most) for asked in key.questions)
    megabytes = (key.folder / "quiz.ipynb").stat().st_size / 1e6
    return f"| {size} | {pictured} | {megabytes:.2f} | {making} | {marking} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--lessons", nargs="+", default=["02", "03"])
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    costs = "seconds | processor seconds | peak MB"
    print(f"| students | pictures each | notebook MB | making: {costs} | marking: {costs} |")
    print("|--:" * 9 + "|")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            print(run(size, options.lessons, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
