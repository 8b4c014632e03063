"""A notebook's Markdown, and where an exercise's question and its stub are among its cells."""

import re
from collections.abc import Sequence

from course_tools.grading.notebooks import Cell

FENCE_OR_HEADING = re.compile(r"^```.*?^```|^(?P<heading>#{1,6} [^\n]*)", re.MULTILINE | re.DOTALL)


def as_markdown(text: str) -> str:
    """One line that Markdown shows as it is."""
    return re.sub(r"[\\`*_$|<>&#\[\]]", r"\\\g<0>", " ".join(text.split()))


def headings(source: str) -> list[re.Match[str]]:
    return [found for found in FENCE_OR_HEADING.finditer(source) if found["heading"]]


def heading_of(name: str, cells: Sequence[Cell]) -> tuple[int, re.Match[str]] | None:
    """The first heading that has the name in backticks, and the place of its cell."""
    for place, cell in enumerate(cells):
        if not cell.code and f"`{name}`" in cell.source:
            for heading in headings(cell.source):
                if f"`{name}`" in heading[0]:
                    return place, heading
    return None


def stub_of(name: str, cells: Sequence[Cell]) -> int | None:
    """The place of the first code cell that defines or assigns the name."""
    sets = re.compile(rf"^(def {name}\b|(\w+, *)*{name}\b[^=\n(]*=(?!=))", re.MULTILINE)
    return next((n for n, cell in enumerate(cells) if cell.code and sets.search(cell.source)), None)
