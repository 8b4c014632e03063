"""Finds each student's files. Nothing is unpacked or written, and no link is followed."""

import io
import os
import re
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from course_tools.grading.notebooks import Unreadable
from course_tools.lessons import CourseError

FILE_BYTES = 50 * 2**20
DEPTH = 20
FILES_EACH = 200  # that might be notebooks

# Ada Byron_31_assignsubmission_file_/02.ipynb, or the same with the file's name in place of the slash
MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_.*")
# byronada_LATE_31_907_02.ipynb: name, user and upload. Marked anonymously, it starts anon_Xy12z_907.
CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>(?:^|_)LATE|_late)?_?(?P<id>(?<![^_])(?:\d+|anon_[^\W_]+))"
    r"_(?:(?P<upload>\d+)_.+|text\.html|link\.html)"
)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    read: Callable[[], bytes] | None  # None for a folder. It raises Unreadable.

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def late(self) -> bool:
        return bool((match := CANVAS.fullmatch(self.parts[0])) and match["late"])

    @property
    def upload(self) -> int:
        """Canvas numbers uploads in order of time."""
        return int(match["upload"] or 0) if (match := CANVAS.fullmatch(self.parts[0])) else 0

    @property
    def may_be_notebook(self) -> bool:
        name = self.parts[-1].lower()
        return ".ipynb" in name or name.endswith((".json", ".txt")) or "." not in name


def within_limit(data: bytes) -> bytes:
    if len(data) > FILE_BYTES:
        raise Unreadable(f"is larger than {FILE_BYTES // 2**20} MB.")
    return data


def read_file(path: Path) -> bytes:
    try:
        if path.is_symlink() or not path.is_file():
            raise Unreadable("was not opened: it is a link, a device or a closed folder.")
        with path.open("rb") as file:
            return within_limit(file.read(FILE_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}.") from None


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # zipfile can bound what it inflates only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is compressed by a method other than zip's usual one.")
    try:
        with archive.open(member) as file:
            return within_limit(file.read(FILE_BYTES + 1))
    except ZIP_ERRORS:
        raise Unreadable("is damaged or locked in its zip file.") from None


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "site-packages")


def printable(name: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], name)


def in_folder(folder: Path, above: tuple[str, ...] = ()) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        parts = (*above, printable(path.name))
        if is_clutter(path.name):
            continue
        if not os.path.isdir(path):
            yield File(parts, partial(read_file, path))
        elif path.is_symlink() or not os.access(path, os.R_OK | os.X_OK) or len(parts) > DEPTH:
            yield File((*parts, ""), partial(read_file, path))  # which will say that it cannot
        else:
            yield File(parts, None)
            yield from in_folder(path, parts)


def in_zip(archive: zipfile.ZipFile, above: tuple[str, ...] = ()) -> Iterator[File]:
    for member in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".")]
        if parts and not any(map(is_clutter, parts)):  # `..` is clutter too
            read = None if member.is_dir() else partial(read_member, archive, member)
            yield File((*above, *map(printable, parts)), read)


def opened(file: File) -> list[File]:
    """The files in a student's own zip. A zip in that one stays shut."""
    if not (file.read and file.name.lower().endswith(".zip")):
        return [file]
    try:
        return list(in_zip(zipfile.ZipFile(io.BytesIO(file.read())), file.parts))
    except ZIP_ERRORS:
        raise Unreadable("is a damaged zip file.") from None


def exported_student(name: str) -> str | None:
    """The name with the system's number for it, which keeps two students of one name apart."""
    if match := MOODLE.fullmatch(name):
        return match["student"]
    if match := CANVAS.fullmatch(name):
        return "_".join(filter(None, [match["name"], match["id"]]))
    return None


def unwrapped(files: list[File], zipped: bool) -> list[File]:
    """Drop each outer folder that holds students, such as one for each week's export."""
    inside: dict[str, set[str]] = defaultdict(set)
    for file in files:
        inside[file.parts[0]].update(file.parts[1:2])

    def wraps(top: str) -> bool:
        students = set(map(exported_student, inside[top]))
        if exported_student(top) or not students:
            return False
        if None not in students:
            return len(students) > 1 or len(inside) == 1
        loose = any(name.lower().endswith(".ipynb") for name in inside[top])
        return zipped and len(inside) == 1 and len(inside[top]) > 1 and not loose

    wrappers = set(filter(wraps, inside))
    files = [File(f.parts[1:], f.read) if f.parts[0] in wrappers else f for f in files]
    return [file for file in files if file.parts]


def collect(submissions: Path, may_be_empty: bool = False) -> dict[str, list[File]]:
    """Each student's files. An empty folder is a student who handed in nothing."""
    if submissions.is_dir():
        files = list(in_folder(submissions))
    else:
        try:
            files = list(in_zip(zipfile.ZipFile(submissions)))
        except ZIP_ERRORS:
            raise CourseError(f"{submissions} is not a folder, nor a zip that opens.") from None
    students: dict[str, list[File]] = {}
    for file in unwrapped(files, zipped=submissions.is_file()):
        top = file.parts[0]
        student = exported_student(top)
        if len(file.parts) > 1 or not file.read:
            student = student if MOODLE.fullmatch(top) else top
        elif not student and top.lower().endswith((".ipynb", ".zip")):
            student = top.rpartition(".")[0]
        if student:
            students.setdefault(student, []).extend([file] if file.read else [])
        else:
            print(f"Passed over {top}, which is in no student's folder.", file=sys.stderr)
    if not students and (files or not may_be_empty):
        raise CourseError(
            f"{submissions} holds no submissions. It should have a folder for each student, or be "
            "what Canvas or Moodle exports."
        )
    return dict(sorted(students.items()))
