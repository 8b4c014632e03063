"""The Python that runs in the reader's browser. It may import NumPy, fsrs and `course_utils`."""

import contextlib
import importlib
import json
import os
from pathlib import Path

from course_utils.checking.progress_folder import folder

known: set[str] = set()  # the files of the progress folder that the page has too


def call(request: str) -> str:
    """What `python.call` in static/python.js comes to. Both ways, the values are JSON.

    The page stores the progress folder. It sends the files that are new to us, and we to it.
    """
    asked = json.loads(request)
    receive(asked["files"])
    module, _, function = asked["name"].rpartition(".")
    value = getattr(importlib.import_module(module), function)(*asked["values"])
    present = {f"{place}/{name}" for place, _, names in os.walk(folder()) for name in names}
    files = {
        os.path.relpath(new, folder()): Path(new).read_text("utf-8") for new in present - known
    }
    known.update(present)
    return json.dumps({"value": value, "files": files}, allow_nan=False)


def receive(files: dict[str, str]) -> None:
    """They may come from a file that the learner loaded, so none may land outside the folder."""
    for name, text in files.items():
        if ".." not in Path(name).parts and not Path(name).is_absolute():
            path = folder() / name
            with contextlib.suppress(OSError, ValueError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
                known.add(str(path))
