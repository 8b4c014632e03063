"""Where the lessons are, in a checkout or in an installed wheel."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
NOTEBOOKS = HERE / "notebooks" if (HERE / "notebooks").is_dir() else HERE.parent / "notebooks"
SOURCES = NOTEBOOKS / "source"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


class CourseError(Exception):
    """A problem that the person at the command line can mend. It is shown without a traceback."""


def lesson_paths() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def reference_paths() -> list[Path]:
    return sorted(NOTEBOOKS.glob("reference/*.ipynb"))
