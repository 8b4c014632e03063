"""What the kernel spends on each explorer's frame, each check, and each lesson.

uv run python -m benchmarks.kernel [explorers] [checks] [lessons] [launch]
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

import nbformat
import numpy as np
from nbclient import NotebookClient

from course_tools.lessons import lesson_paths
from course_utils import check, explore
from course_utils.checking.catalogue import all_exercises
from course_utils.checking.exercise import Function
from course_utils.checking.guidance import solution_code
from course_utils.explore.catalogue import all_scenes
from tests.lessons.test_explorers import settings


def seconds(action, *arguments, **options) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def frame_ms(name: str) -> float:
    """The slowest slider or drag, with the other controls at their start, lowest and highest."""
    explorer = getattr(explore, name)()
    controls = list(explorer.scene.controls.values())
    medians = []
    for end in (None, 0, -1):
        for control in controls if end is not None else []:
            control.value = settings(control)[end]
        for control in [c for c in controls if hasattr(c, "step")] or controls:
            start, values = control.value, settings(control, 12)
            times = [[seconds(setattr, control, "value", v) for v in values] for _ in range(5)]
            medians.append(np.median(times, axis=0).max())
            control.value = start
        if explorer.scene.drag:
            x, y = explorer.picture.frame["handles"][0]
            moves = [[k, 0, x + 3 * k, y - 3 * k] for k in range(1, 10)]
            medians.append(median(seconds(setattr, explorer.picture, "drag", m) for m in moves))
    return 1000 * max(medians)


def explorers() -> None:
    costs = {name: frame_ms(name) for name in all_scenes()}
    print("| explorer | ms a frame | times `curve_fit` |\n|---|---|---|")
    for name in sorted(costs, key=costs.get, reverse=True):
        print(f"| `{name}` | {costs[name]:.1f} | {costs[name] / costs['curve_fit']:.1f} |")


def checks() -> None:
    """An answer that no probe explains is the dearest, since every probe is tried."""
    right, wrong = {}, {}
    for name, exercise in all_exercises().items():
        notebook = {"np": np}
        exec(solution_code(exercise), notebook)
        answer = notebook[name]

        parts = getattr(exercise, "parts", ())  # not the exercise itself, which `check` would keep

        def spoiled(*arguments, answer=answer, parts=parts):
            value = answer(*arguments)
            return [np.cos(part) + 2 for part in value] if parts else np.cos(value) + 2

        junk = spoiled if isinstance(exercise, Function) else 12345.6
        right[name], wrong[name] = (
            median(seconds(check, name, a) for _ in range(5)) for a in (answer, junk)
        )
    print(f"| {len(right)} checks | median, ms | slowest, ms |\n|---|---|---|")
    for label, times in [("right answer", right), ("unexplained wrong answer", wrong)]:
        worst = max(times, key=times.get)
        print(
            f"| {label} | {1000 * median(times.values()):.1f} | {1000 * times[worst]:.1f} (`{worst}`) |"
        )


def import_seconds(code: str) -> float:
    """In a new process that already holds IPython, as a kernel does."""
    program = "import ipykernel.ipkernel; from time import perf_counter as now; began = now()\n"
    program += f"{code}\nprint(now() - began)"
    return float(subprocess.check_output([sys.executable, "-c", program]).split()[-1])


def lessons() -> None:
    print("| lesson | first cell, s | times its libraries | Run All, s |\n|---|---|---|---|")
    for path in lesson_paths():
        notebook = nbformat.read(path, 4)
        first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
        loaded = subprocess.check_output(
            [sys.executable, "-c", f"{first}\nimport sys; print(*sys.modules)"]
        )
        libraries = re.findall(
            r"(?<=\s)(?:pandas|scipy\.(?:stats|linalg|optimize|special))(?=\s)", loaded.decode()
        )
        bare = ", ".join(["import numpy, matplotlib.pyplot, ipywidgets, anywidget", *libraries])
        own, floor = np.min(
            [[import_seconds(first), import_seconds(bare)] for _ in range(3)], axis=0
        )
        for cell in notebook.cells:
            if cell.id.startswith("answer-"):
                cell.source = solution_code(all_exercises()[cell.id.removeprefix("answer-")])
        whole = seconds(NotebookClient(notebook).execute, stderr=subprocess.DEVNULL)
        print(f"| {path.stem} | {own:.2f} | {own / floor:.2f} | {whole:.1f} |", flush=True)


def launch() -> None:
    from tests import lab

    with tempfile.TemporaryDirectory() as folder, lab.browser() as page:
        start = time.perf_counter()
        with lab.server(folder) as address:
            lab.open_notebook(page, address)
            opened = time.perf_counter() - start
            for _ in range(4):
                lab.command(page, "notebook:run-cell-and-select-next")
            page.wait_for_selector(".course-figure svg")
            live = time.perf_counter() - start
    print(
        f"`course start` to a ready lesson 00: {opened:.1f} s; to its first live figure: {live:.1f} s."
    )


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as os.environ["COURSE_PROGRESS_DIR"]:
        for part in (explorers, checks, lessons, launch):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
                print()
