"""The files that deal with a learner's work: the review page, the card and the notebooks to download."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

from course_tools.lessons import NOTEBOOKS
from course_tools.site.pages import TEMPLATES, Page
from course_tools.updating import notebooks
from course_utils import problems

ITEM = re.compile(r"(?:Exercise|Question): (\w+)")


def files(pages: list[Page]) -> dict[PurePosixPath, bytes]:
    lessons = {int(page.path.name[:2]): page for page in pages if page.path.name[:2].isdigit()}
    practised = [(number, page.title) for number, page in lessons.items() if problems.names(number)]
    outline = [outline_of(number, page) for number, page in lessons.items()]
    texts = {
        "review.html": TEMPLATES.get_template("review.html").render(
            pages=pages, page=None, root="", practised=practised
        ),
        "static/outline.js": f"const OUTLINE = {json.dumps(outline)};\n",
    }
    found = {PurePosixPath(name): text.encode() for name, text in texts.items()}
    for name in ("card.js", "card.css"):
        found[PurePosixPath("static", name)] = Path(problems.__file__).with_name(name).read_bytes()
    for page in pages:
        found |= downloads(page.path.with_suffix(".ipynb"))
    return found


def outline_of(number: int, page: Page) -> dict[str, Any]:
    """`exercises` gives the id of each one's heading."""
    items = [(ITEM.match(section["heading"]), section["id"]) for section in page.sections]
    exercises = {item[1]: anchor for item, anchor in items if item}
    return {"number": number, "path": str(page.path), "exercises": exercises}


def downloads(place: PurePosixPath) -> dict[PurePosixPath, bytes]:
    """A learner's copy of a notebook: as a file, and in a script, which file:// may load."""
    copy = notebooks.fresh_copy(NOTEBOOKS / place)
    script = f"document.currentScript.notebook = {json.dumps(copy)};\n"
    return {place: notebooks.to_bytes(copy), place.with_suffix("") / "notebook.js": script.encode()}
