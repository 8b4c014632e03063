"""Passages of a lesson's prose that are for the notebook alone, or for the website alone."""

import re
from typing import Literal

from course_tools.lessons import CourseError

Medium = Literal["notebook", "site"]
TAG = r"</?(?:notebook|site)>"
PASSAGE = re.compile(rf"<(notebook|site)>((?:(?!{TAG}).)*)</\1>", re.DOTALL)
GAP = "\0"


def text_for(medium: Medium, text: str) -> str:
    """Keep what `<medium>…</medium>` holds, and close up the gaps that the other passages leave."""
    text = PASSAGE.sub(lambda match: match[2] if match[1] == medium else GAP, text)
    if stray := re.search(f".*{TAG}.*", text):
        raise CourseError(f"A <notebook> or <site> tag has no partner, or is nested: {stray[0]}")
    if GAP not in text:
        return text
    text = re.sub(f"^{GAP}[ \n]", "", text, flags=re.MULTILINE)
    text = re.sub(rf" {GAP}(?=[\s.,;:)]|\*+(?!\w)|$)", "", text).replace(GAP, "")
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")
