"""Processor time of `course update`, `course start` and `course --help`, each in a new process.

    uv run python -m benchmarks.update

An outdated lesson has every exercise answered, and a last line in each text that has since been cut.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from course_tools.lessons import lesson_paths
from course_tools.updating import notebooks
from course_tools.updating.fingerprints import for_metadata


def course(*words: str | Path) -> tuple[str, str]:
    """Its time, and what it printed."""
    before = os.times()
    printed = subprocess.check_output([sys.executable, "-m", "course_tools", *words], text=True)
    after = os.times()
    seconds = after.children_user - before.children_user
    seconds += after.children_system - before.children_system
    return f"{seconds:.2f}", printed


def outdate(lesson: Path, folder: Path, megabytes: int = 0) -> None:
    notebook = notebooks.fresh_copy(lesson)
    cells = notebook["cells"]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] += "\n\nA sentence from an earlier version."
    notebook["metadata"]["course"] |= {"version": "earlier", "cells": for_metadata(cells)}
    answers = [cell for cell in cells if cell["id"].startswith("answer-")]
    for cell in answers:
        cell["source"] += "\nmine = 1"
        if megabytes:
            lines = ["1234.5678 " * 5 + "\n"] * (megabytes * 1_000_000 // 51 // len(answers))
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": lines}]
    (folder / lesson.name).write_text(json.dumps(notebook), encoding="utf-8")


def main() -> None:
    lessons = lesson_paths()
    cases = [
        ("nothing to do", [], 0),
        ("one lesson", lessons[2:3], 0),
        (f"all {len(lessons)} lessons", lessons, 0),
        ("one lesson with 10 MB of outputs", lessons[2:3], 10),
    ]
    print(f"| command | seconds |\n|---|--:|\n| `course --help` | {course('--help')[0]} |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "mine"
        os.environ["JUPYTER_DATA_DIR"] = name  # or `course start` would go back to this folder
        print(f"| `course start --no-launch` | {course('start', folder, '--no-launch')[0]} |")
        for label, outdated, megabytes in cases:
            for lesson in outdated:
                outdate(lesson, folder, megabytes)
            seconds, printed = course("update", folder)
            assert printed.count("new version") == len(outdated), printed
            assert (folder / lessons[2].name).stat().st_size > megabytes * 1_000_000
            print(f"| `course update`, {label} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
