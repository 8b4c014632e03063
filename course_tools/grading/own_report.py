"""Lesson 15's report on the student's own table, as an item that is marked by hand."""

import re
from typing import Any

from bs4 import BeautifulSoup

from course_tools.grading import pictures
from course_tools.grading.layout import as_markdown
from course_tools.grading.records import Part, Question

LESSON = "15_your_own_data"
NAME = "own_report"
QUESTION = Question(
    title="A report on a table of your own, and your summary of it.",
    text=(
        "Run the lesson on a table of your own, and write a few sentences for a colleague. Say what "
        "was done, how well it works beside the alternative, what was found, what was not, and "
        "where it stops applying."
    ),
    rubric={
        "The inputs are known when the prediction is made, and the split suits the model's use": 2,
        "Compares the test error with the baseline's, in the target's units and with its margin": 2,
        "Gives the slopes with their intervals, and claims no cause that the data cannot show": 2,
        "Takes account of the residuals and of the report's cautions": 2,
        "Says what was not found, and where the model stops applying": 2,
    },
)


def from_html(html: str) -> list[Part]:
    """Only its words, tables and pictures are taken, and none of its markup."""
    blocks, shown = [], []
    for tag in BeautifulSoup(html, "html.parser").find_all(["h1", "h2", "h4", "p", "table", "img"]):
        if tag.name == "img":
            picture = pictures.from_base64(str(tag.get("src", "")).partition(",")[2])
            shown += [["picture", picture]] if picture else []
        elif tag.name == "table":
            rows = [
                [as_markdown(cell.get_text()) for cell in row.find_all(["th", "td"])]
                for row in tag.find_all("tr", limit=200)
            ]
            if rows:
                rows.insert(1, ["---"] * len(rows[0]))
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        else:
            blocks.append(("" if tag.name == "p" else "# ") + as_markdown(tag.get_text()))
    return [["report", "\n\n".join(blocks)], *shown]


def from_outputs(source: str, outputs: list[dict[str, Any]]) -> list[Part]:
    """What a code cell shows of the report on `mine`, or of its test rows."""
    parts: list[Part] = []
    for bundle in [output.get("data", {}) for output in outputs]:
        html, text = ("".join(bundle.get(kind, "")) for kind in ("text/html", "text/plain"))
        if "course-report" in html and re.search(r"\b(mine|report)\b", source):
            parts += from_html(html)
        elif "write_report(mine" in source and text:  # as release 0.1.0 wrote it
            parts += from_html(html) if html else [["printed", text]]
        elif re.search(r"\(mine\b.*test=True", source) and (shown := pictures.from_bundle(bundle)):
            parts.append(["picture", shown])
    return parts
