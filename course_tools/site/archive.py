"""The whole course as one file, so that a reader can get it from the site itself."""

import importlib.metadata
import io
import zipfile
from pathlib import Path

from course_tools.lessons import NOTEBOOKS

NAME = "regression-course"
# Named one by one, so that a learner's work or a class's marks in the same folder are never published.
CONTENTS = [
    *["README.md", "CHANGELOG.md", "pyproject.toml", "environment.yml"],
    *["docs/*.md", "docs/*.png", "datasets/*.csv", "datasets/*.md"],
    *["notebooks/[0-9][0-9]_*.ipynb", "notebooks/reference/*.ipynb"],
    *["notebooks/source/*.py", "notebooks/source/reference/*.md"],
    *["course_utils/**/*", "course_tools/**/*"],
]


def zipped(files: dict[str, Path]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, path in sorted(files.items()):
            hidden = any(part.startswith((".", "__pycache__")) for part in name.split("/"))
            if path.is_file() and not hidden:
                # With no dates, the same course gives the same file.
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def course() -> tuple[str, bytes]:
    """A name and its content: the course's folder, or its wheel if only that was installed."""
    root = NOTEBOOKS.parent
    if (root / "pyproject.toml").exists():
        paths = [path for pattern in CONTENTS for path in root.glob(pattern)]
        return f"{NAME}.zip", zipped({f"{NAME}/{p.relative_to(root).as_posix()}": p for p in paths})
    installed = importlib.metadata.distribution(NAME)
    installers_own = {"INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json", "uv_build.json"}
    files = {
        file.as_posix(): Path(file.locate())
        for file in installed.files or []
        if file.name not in installers_own
    }
    return f"regression_course-{installed.version}-py3-none-any.whl", zipped(files)
