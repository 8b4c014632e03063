"""Draws the pictures of practice problems, which the browser's Python cannot."""

import gzip
import json
from collections import defaultdict
from pathlib import PurePosixPath

import nbformat
from IPython.display import display

from course_tools.site import running
from course_tools.site.browser.practice import STOCK, has_pictures, place_in_stock
from course_utils import problems
from course_utils.problems.sitting import picture_of

CELL = "from course_tools.site import stock; stock.display_pictures()"


def display_pictures() -> None:
    files: dict[str, dict[str, str]] = defaultdict(dict)
    for name in filter(has_pictures, problems.names()):
        for seed in range(STOCK):
            file, key = place_in_stock(problems.draw(name, seed), seed)
            files[file][key] = picture_of(name, seed)
    display({"application/json": files}, raw=True)


def files() -> dict[PurePosixPath, bytes]:
    """Drawn in a kernel of its own, as each lesson is, so that it shares the cores with them."""
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(CELL)], metadata={"course": {"lesson": "The practice"}}
    )
    running.run(notebook)
    (drawn,) = [
        each.data["application/json"] for each in notebook.cells[0].outputs if "data" in each
    ]
    print("built the pictures for practice", flush=True)
    return {
        PurePosixPath(file): gzip.compress(json.dumps(pictures).encode(), mtime=0)
        for file, pictures in drawn.items()
    }
