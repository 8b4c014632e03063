"""Finds the lesson that has projects to set, and their stories."""

import json
from functools import cache
from types import ModuleType

from course_tools.lessons import lesson_paths
from course_utils import lessons


def lesson_number() -> str:
    return lessons.files("setting")[0].parent.name[1:3]


@cache
def setting() -> ModuleType:
    return lessons.load(lessons.files("setting")[0])


def story(project: str) -> tuple[str, str]:
    """The title and the letter, from the text above the cell where the lesson opens this project."""
    (path,) = [path for path in lesson_paths() if path.name.startswith(lesson_number())]
    cells = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    above = next(n - 1 for n, cell in enumerate(cells) if cell.startswith(f"{project} = projects."))
    heading, _, letter = cells[above].rpartition("## Project ")[2].partition("\n")
    units = setting().PROJECTS[project][1]
    return f"Project: {heading.partition(': ')[2]}", f"{letter.strip()}\n\n{units}"
