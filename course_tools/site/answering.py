"""An exercise's place on the page, and what the browser must know to run its answer."""

from collections.abc import Iterable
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


def surroundings(notebooks: Iterable[NotebookNode]) -> dict[str, Any]:
    """The files that browser/cells.py reads, by name. A value that several items see is kept once."""
    files: dict[str, Any] = {"index": {}}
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
        if items:
            files[lesson] = {"items": items, "values": list(values)}
    return files
