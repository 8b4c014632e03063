"""How the steps around marking grow with the class: roster, gradebook, pages, upload and total.

    uv run --extra grading python -m benchmarks.class_size [--sizes 200 2000]

The assignment has ten numerical questions, and the class comes from Canvas. Its notebooks are copies
of four, so that running them, which benchmarks.grading times, takes almost nothing. Each command
is a new process. Time is its processor time, with its children's, and memory its peak resident size.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

EXERCISES = """from course_utils.checking.exercise import Lesson, Number

LESSON = Lesson(1, "Test", [
    Number(f"sum_{n}", lambda n=n: n + 1, points=1, hints=[], reasoning="Add.") for n in range(10)
])
"""
QUESTION = (
    "# %% [markdown]\n# ### Exercise: `sum_{0}`\n# What is {0} + 1?\n\n# %%\nsum_{0} = ...\n\n"
)


def make_class(folder: Path, size: int) -> None:
    (folder / "test").mkdir()
    (folder / "test/exercises.py").write_text(EXERCISES)
    (folder / "test/lesson.py").write_text("".join(map(QUESTION.format, range(10))))
    lines = ["Student,ID,SIS User ID,SIS Login ID,Section,Test (8)", "Points Possible,,,,,20"]
    lines += [f'"Lee, Ann",{user},00{user},u{user},A,' for user in range(1, size + 1)]
    (folder / "roster.csv").write_text("\n".join(lines))
    with zipfile.ZipFile(folder / "in.zip", "w") as archive:
        for user in range(1, size + 1):
            answers = [f"sum_{n} = {n + (n >= user % 4)}" for n in range(10)]
            cells = [{"cell_type": "code", "source": answer} for answer in answers]
            archive.writestr(f"leeann_{user}_{9000 + user}_a.ipynb", json.dumps({"cells": cells}))


def measure(command: str, folder: Path) -> str:
    words = [sys.executable, "-m", "course_tools", *command.split()]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(words, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 2000])
    commands = {
        "grade": "grade in.zip --out marks --exercises test --roster roster.csv",
        "regrade": "grade in.zip --out marks --drop sum_0 --late-penalty 10",
        "adjust": "adjust marks leeann_1 sum_1 0.5",
        "total": "total marks --out term.csv",
    }
    print(f"| students | {' | '.join(commands)} |\n|--:|{'--:|' * len(commands)}")
    for size in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as name:
            make_class(folder := Path(name), size)
            found = [measure(command, folder) for command in commands.values()]
            assert len((folder / "term.csv").read_bytes().splitlines()) == size + 1
        print(f"| {size:,} | {' | '.join(found)} |", flush=True)


if __name__ == "__main__":
    main()
