"""An exercise's place on the page, and what the browser must know to run its answer."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from markupsafe import Markup
from nbformat import NotebookNode

from course_tools.site.markup import markdown
from course_tools.site.variables import VARIABLES
from course_utils.checking.catalogue import find
from course_utils.checking.exercise import Choice, Function, Number

ITEM = Markup(
    '<div data-exercise="{name}" data-kind="{kind}" data-points="{points}" data-parts="{parts}"'
    ' data-notebook="{notebook}">{stub}<template>{reasoning}</template></div>'
)
ASKS_FOR = re.compile(r"\b[Uu]se (statsmodels|scikit-learn|pandas|SciPy|`smf)")


def item(name: str, stub: str, notebook: str) -> str:
    """It reads as the stub alone, until static/checking.js puts a control in its place."""
    exercise = find(name)
    kind = type(exercise).__name__.lower()
    if isinstance(exercise, Choice) and len(exercise.right) > 1:
        kind = "choices"
    # The feedback on a right answer is its reasoning, whose formulas are set now.
    has_formulas = "$" in exercise.reasoning and not isinstance(exercise, Function)
    return str(
        ITEM.format(
            name=name,
            kind=kind,
            points=exercise.points,
            parts=", ".join(exercise.parts) if isinstance(exercise, Number) else "",
            notebook=notebook,
            stub=Markup(stub),
            reasoning=Markup(markdown(exercise.reasoning) if has_formulas else ""),
        )
    )


def worked_with(notebook: NotebookNode) -> dict[str, str]:
    """The library, for each number that the browser can mark but that is to be found with one."""
    found = {}
    for prose, cell in pairwise(notebook.cells):
        name = cell.id.removeprefix("answer-")
        asked = ASKS_FOR.search(prose.source.rpartition("### ")[2])
        if name != cell.id and asked and isinstance(find(name), Number):
            found[name] = asked[1].replace("`smf", "statsmodels")
    return found


def surroundings(notebooks: Iterable[NotebookNode]) -> dict[str, Any]:
    """The files for the browser, by name. A value that several items see is kept once."""
    files: dict[str, Any] = {"index": {}, "working": {}}
    for notebook in notebooks:
        lesson, items = notebook.metadata.course.lesson, {}
        values: dict[str, int] = {}
        for cell in notebook.cells:
            if cell.id.startswith("answer-"):
                name, variables = cell.id.removeprefix("answer-"), {}
                for output in cell.outputs:
                    for key, found in output.get("data", {}).get(VARIABLES, {}).items():
                        variables[key] = dict(found)
                        if "packed" in found:
                            variables[key]["packed"] = values.setdefault(found.packed, len(values))
                items[name] = {"stub": cell.source, "variables": variables}
                files["index"][name] = lesson
        files["working"] |= worked_with(notebook)
        if items:
            files[lesson] = {"items": items, "values": list(values)}
    return files
