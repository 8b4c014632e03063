"""Changes to the marks folder that neither Ctrl-C nor a second command can leave half made."""

import contextlib
import io
import signal
import sqlite3
import threading
import zipfile
from collections.abc import Iterator
from pathlib import Path

from course_tools.lessons import CourseError


def write_whole(path: Path, content: str | bytes) -> None:
    """An interruption leaves the old file or the new one, never a part."""
    unfinished = path.with_name(".unfinished")
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    unfinished.write_bytes(data)
    unfinished.replace(path)


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that ends."""
    try:
        lock = sqlite3.connect(out / ".lock", timeout=1)
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise CourseError(f"{out} cannot be written: {error}.") from None
        raise CourseError(f"Another command is using {out}. Wait for it to finish.") from None
    with contextlib.closing(lock):
        yield


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C is ignored, so that the gradebook, the table and the pages always agree."""
    if threading.current_thread() is not threading.main_thread():  # which alone receives it
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
