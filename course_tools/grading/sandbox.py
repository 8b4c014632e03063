"""The command that starts student code, and what that code can see."""

import os
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import course_utils
from course_tools.lessons import HERE, CourseError
from course_utils.datasets import table_path

MB = 2**20
FILE_BYTES = 64 * MB  # all that a notebook can write
PROCESSES = 16

PACKAGES = [Path(course_utils.__file__).resolve().parent, HERE]
SYSTEM = [
    "/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64",
    "/etc/alternatives", "/etc/ld.so.cache",
]  # fmt: skip
RUN = ["-s", "-P", "-m", "course_tools.grading.inside"]
SETTINGS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
ADVICE = (
    "Students' code is run only in a sandbox, which needs Linux and bubblewrap 0.8 or later "
    "(`sudo apt install bubblewrap`), with user namespaces allowed. On macOS or Windows, grade in a "
    "Linux virtual machine. In a machine that holds nothing of value, --no-sandbox does without."
)


@dataclass(frozen=True)
class Limits:
    seconds: float = 10.0  # for one exercise or one statement
    memory: int = 1024  # MB


@dataclass(frozen=True)
class Launch:
    """With `sandboxed` false, the supervisor gives the command a scratch folder as its home."""

    command: list[str]
    environment: dict[str, str]
    sandboxed: bool


def write_files(files: dict[str, bytes], folder: Path) -> None:
    """Put an assignment's data where its notebook will run."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def library_folders() -> list[Path]:
    """Where packages are installed. A project that is merely on the path is not one of them."""
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    return [
        folder
        for folder in folders
        if any(folder.glob("*.dist-info")) and not (folder / "pyproject.toml").exists()
    ]


def unconfined(font_cache: Path) -> Launch:
    path = os.pathsep.join(map(str, [HERE.parent, *library_folders()]))
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    settings = SETTINGS | kept | {"PYTHONPATH": path, "MPLCONFIGDIR": str(font_cache)}
    return Launch([sys.executable, *RUN], settings, sandboxed=False)


def find_bubblewrap() -> str:
    if not (program := shutil.which("bwrap")):
        raise CourseError(f"There is no `bwrap` on this machine. {ADVICE}")
    return program


def confined(font_cache: Path, private: Iterable[Path]) -> Launch:
    """Python, its libraries and the course's code, read-only. Nothing in `private` can be seen."""
    python = Path(sys.executable).resolve()
    libraries = library_folders()
    shown = [*map(Path, SYSTEM), Path(sys.base_prefix, "lib").resolve(), python, *libraries]
    binds = {path: path for path in shown if path.exists()}
    binds |= {Path("/course", package.name): package for package in PACKAGES}
    binds[Path("/course/datasets")] = table_path("prostate.csv").parent
    binds |= {Path("/tmp/.matplotlib", file.name): file for file in font_cache.glob("*.json")}

    command = [find_bubblewrap(), "--unshare-all", "--unshare-user", "--disable-userns"]
    command += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--hostname", "grader"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        command += ["--size", str(FILE_BYTES), "--tmpfs", scratch]
    for inside, outside in binds.items():
        command += ["--ro-bind", str(outside), str(inside)]
    secrets = {path.resolve() for path in private}
    for secret in sorted(secrets, reverse=True):  # a folder's contents come before it
        for inside, outside in binds.items():
            if secret.is_relative_to(outside.resolve()):
                place = str(inside / secret.relative_to(outside.resolve()))
                empty = ["--tmpfs", place, "--remount-ro", place]
                command += empty if secret.is_dir() else ["--ro-bind", os.devnull, place]
    for path in ("/proc", "/dev", "/"):
        command += ["--remount-ro", path]
    command += ["--dir", "/tmp/notebook", "--chdir", "/tmp/notebook", str(python), *RUN]
    settings = SETTINGS | {
        "HOME": "/tmp",
        "MPLCONFIGDIR": "/tmp/.matplotlib",
        "PATH": f"{python.parent}:/usr/bin:/bin",
        "PYTHONPATH": ":".join(map(str, ["/course", *libraries])),
    }
    return Launch(command, settings, sandboxed=True)
