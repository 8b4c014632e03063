"""Finds the key of the quiz that a class has handed in, when `--exercises` does not name it."""

import contextlib
from collections import Counter
from pathlib import Path

from course_tools.grading.assignments import all_assignments
from course_tools.grading.choosing import Sorted, sort_files
from course_tools.grading.collecting import File
from course_tools.lessons import CourseError
from course_tools.quiz.key import KEY, Key

SAMPLE = 25  # students whose files are read to learn which quiz it is


def nearby(out: Path, submissions: Path) -> set[Path]:
    """The instructor's own quizzes: one that a student supplied would have the student's answers."""
    places = [out.resolve().parent, Path.cwd()]
    keys = [path for place in places for path in [place / KEY, *place.glob(f"*/{KEY}")]]
    found = set()
    for path in keys:
        with contextlib.suppress(OSError):
            own = path.stat().st_uid == out.stat().st_uid
            if own and not path.resolve().is_relative_to(submissions.resolve()):
                found.add(path.parent.resolve())
    return found


def usual_code(files: dict[str, list[File]]) -> str | None:
    """Of the quiz that most students handed in, so that no one student decides what is marked."""
    sample, known = [own for own in files.values() if own][:SAMPLE], all_assignments([])
    codes: Counter[str] = Counter()
    for own in sample:
        list(sort_files(own, known, found := Sorted()))
        codes.update(found.unknown_quizzes)
    return next((code for code, count in codes.items() if 2 * count > len(sample)), None)


def code_in(folder: Path) -> str | None:
    try:
        return Key.load(folder).code
    except (CourseError, OSError):  # other programs write a key.json too
        return None


def find_key(files: dict[str, list[File]], out: Path, submissions: Path) -> list[Path]:
    """Its folder, if that is `out` itself, or else beside it or in the current folder."""
    if (out / KEY).is_file():
        return [out]
    if not (folders := nearby(out, submissions)) or not (code := usual_code(files)):
        return []
    found = sorted(folder for folder in folders if code_in(folder) == code)
    if len(found) > 1:
        raise CourseError(
            f"{found[0]} and {found[1]} both hold this quiz's key. Give one with --exercises."
        )
    for folder in found:
        print(f"Marking with the key in {folder}.")
    return found
