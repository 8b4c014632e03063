"""Fetches the packages of packages.toml with npm and pip, once, into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from course_tools.lessons import CourseError

PINS = Path(__file__).with_name("packages.toml")
WHEELS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]


class Unavailable(Exception):
    """Why this build cannot have Python in the browser. The site is then built without it."""


@dataclass(frozen=True)
class Package:
    client: str
    name: str
    version: str
    sha256: str
    module: str = ""

    def command(self) -> list[str]:
        """Downloads it into the working folder, from the registry that the user has set up."""
        if self.client == "npm":
            options = ["--ignore-scripts", "--fetch-retries=0", "--loglevel=error"]
            return [program("npm"), "pack", f"{self.name}@{self.version}", *options]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--retries=1"]
        return [*pip, *WHEELS, f"{self.name}=={self.version}"]


def pinned() -> list[Package]:
    return [Package(**entry) for entry in tomllib.loads(PINS.read_text("utf-8"))["package"]]


def cache() -> Path:
    folder = Path(
        os.environ.get("COURSE_CACHE") or platformdirs.user_cache_dir("regression-course")
    )
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise Unavailable(f"`{name}` is not installed. It comes with Node.js.")


def fetch(package: Package) -> Path:
    """The package's archive. It is hashed each time, so a damaged copy is never used."""
    path = cache() / package.sha256
    if path.exists():
        verify(package, path, f"Delete {path}, and build again.")
        return path
    print(f"fetching {package.name} {package.version}", flush=True)
    with tempfile.TemporaryDirectory(dir=cache()) as folder:
        done = subprocess.run(
            package.command(), cwd=folder, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            said = done.stderr.strip()
            raise Unavailable(f"{package.client} could not fetch {package.name}:\n{said}")
        (download,) = Path(folder).iterdir()
        verify(package, download, "The download was changed on its way, and has not been kept.")
        download.replace(path)
    return path


def verify(package: Package, path: Path, advice: str) -> None:
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found != package.sha256:
        raise CourseError(
            f"{package.name} {package.version} has the SHA-256 hash {found}, and should have "
            f"{package.sha256}. {advice}"
        )
