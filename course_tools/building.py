"""`course build`: turn each lesson's text source into the executed notebook that learners get."""

import hashlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_tools.grading.sandbox import write_files
from course_tools.lessons import KERNEL, NOTEBOOKS, SOURCES, CourseError
from course_tools.passages import Medium, text_for
from course_tools.server import keep_stills
from course_tools.updating.fingerprints import for_metadata


def source_paths() -> list[Path]:
    return sorted([*SOURCES.glob("*.py"), *SOURCES.glob("reference/*.md")])


def notebook_path(source: Path) -> Path:
    return NOTEBOOKS / source.relative_to(SOURCES).with_suffix(".ipynb")


def read_source(source: Path, medium: Medium = "notebook") -> NotebookNode:
    """A lesson before it is run. An exercise's cells have the ids answer-NAME and check-NAME.

    The site gets the same cells, with its own passages and each cell's `site` setting.
    """
    try:
        import jupytext
    except ImportError:
        raise CourseError("Building needs jupytext: install the `test` extra.") from None

    cells = jupytext.read(source, fmt="py:percent" if source.suffix == ".py" else "md").cells
    kept = ["tags", "site"] if medium == "site" else ["tags"]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number:03}"
        if "incorrectly_encoded_metadata" in cell.metadata:
            line = cell.metadata["incorrectly_encoded_metadata"]
            raise CourseError(f"{source.name}: a cell's setting is not JSON: {line}")
        cell.metadata = {key: cell.metadata[key] for key in kept if key in cell.metadata}
        if cell.cell_type == "markdown":
            cell.source = text_for(medium, cell.source)
        checks = cell.cell_type == "code" and re.match(r'check\(\s*"(\w+)"', cell.source)
        if checks:
            cells[number - 1].id, cell.id = f"answer-{checks[1]}", f"check-{checks[1]}"
    version = hashlib.sha256("\0".join(cell.source for cell in cells).encode()).hexdigest()[:12]
    metadata = {
        "course": {"lesson": source.stem, "version": version, "cells": for_metadata(cells)},
        "kernelspec": KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def execute(notebook: NotebookNode, files: dict[str, bytes] | None = None) -> None:
    """Run it beside only these files, with no points, and keep only what is the same each time."""
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        write_files(files or {}, Path(folder))
        client = NotebookClient(
            notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        env = os.environ | {"COURSE_PROGRESS_DIR": folder, "COURSE_BUILDING": "1"}
        client.execute(
            cwd=folder, env=env, stderr=subprocess.DEVNULL
        )  # the kernel's log, not the cells'
    notebook.metadata = metadata
    keep_stills(notebook)


def build(prefixes: list[str]) -> None:
    sources = [s for s in source_paths() if s.name.startswith(tuple(prefixes) or "")]
    if not sources:
        raise CourseError(f"No file in {SOURCES} starts with {' or '.join(prefixes)}.")
    for source in sources:
        notebook, target = read_source(source), notebook_path(source)
        try:
            execute(notebook)
        except CellExecutionError as error:
            raise CourseError(f"{source.name} does not run.\n{error}") from None
        target.parent.mkdir(exist_ok=True)
        target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print(f"built {target.name}")
