"""Writes what runs in the reader's browser: Pyodide, NumPy, the course's package and the editor.

Compiling would be most of the wait for Python, so the build does it, with Pyodide itself in Node.
Each large file's address holds a hash, so a browser may keep it for ever.
"""

import hashlib
import json
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import course_utils
from course_tools.lessons import CourseError
from course_tools.site import fetching
from course_tools.site.fetching import Package, Unavailable
from course_utils.datasets import table_path

HERE = Path(__file__).parent
SITE_PACKAGES = "/lib/python3.14/site-packages"
UNUSED = re.compile(r"(^|/)(tests|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$")
COMPILE = """
import compileall, py_compile
never = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir({!r}, ddir={!r}, legacy={}, quiet=1, invalidation_mode=never)
"""
PROBE = f"""
import json, shutil
for archive in ("libraries.zip", "course.zip"):
    shutil.unpack_archive(archive, {SITE_PACKAGES!r})
from course_tools.site.browser import probing
print(json.dumps(probing.needs()))
"""


def prepare() -> Path | None:
    """The cached part, or None if it cannot be had."""
    try:
        fetching.program("node")
        return prepared()
    except Unavailable as reason:
        print(f"{reason}\nThe site is built without Python, so it will not check answers.")
        return None


def write(kept: Path | None, surroundings: dict[str, Any], site: Path) -> None:
    """python/runtime.json tells the page where everything is, or that there is no Python."""
    (site / "python").mkdir()
    about = write_python(kept, surroundings, site) if kept else {}
    (site / "python/runtime.json").write_text(json.dumps(about), encoding="utf-8")


def write_python(kept: Path, surroundings: dict[str, Any], site: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        course = pack_course(kept / "pyodide", surroundings, work)
        name = f"course-{digest(course.read_bytes())}.zip"
        shutil.copyfile(course, site / "python" / name)
        shutil.copyfile(kept / "python/libraries.zip", work / "libraries.zip")
        needs = json.loads(in_node(kept / "pyodide", work, PROBE))
    shutil.copytree(kept / "python", site / "python" / kept.name)
    shutil.copytree(kept / "editor", site / "editor")
    fetched = [path for path in (site / "python").rglob("*") if path.suffix in (".zip", ".wasm")]
    return {
        "libraries": f"{kept.name}/",
        "course": name,
        "bytes": sum(path.stat().st_size for path in fetched),
        "needs": needs,
        "working": surroundings["working"],
    }


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def prepared() -> Path:
    """The folder in the cache that holds all that does not depend on the course."""
    archives = {package: fetching.fetch(package) for package in fetching.pinned()}
    kept = fetching.cache() / digest(fetching.PINS.read_bytes() + Path(__file__).read_bytes())
    if kept.exists():
        return kept
    print("compiling Python's library and NumPy for the browser", flush=True)
    with tempfile.TemporaryDirectory(dir=fetching.cache()) as folder:
        work = Path(folder)
        made = work / "made"
        write_editor({p: path for p, path in archives.items() if p.module}, made / "editor")
        (pyodide,) = (path for package, path in archives.items() if package.name == "pyodide")
        wheels = [path for package, path in archives.items() if package.client == "pip"]
        write_libraries(pyodide, wheels, work, made)
        if not kept.exists():  # another build may have finished first
            made.rename(kept)
    return kept


def write_editor(archives: dict[Package, Path], folder: Path) -> None:
    """One module for each package, importing the others by their files' names."""
    folder.mkdir(parents=True)
    files = {p.name: f"{p.name.lstrip('@').replace('/', '-')}.js" for p in archives}
    for package, path in archives.items():
        code = re.sub(
            r"""^((?:import|export) .* from )['"](.*)['"]""",
            lambda found: f'{found[1]}"./{files[found[2]]}"',
            member(path, package.module).decode(),
            flags=re.MULTILINE,
        )
        notice = f"/* {package.name} {package.version}\n{member(path, 'LICENSE').decode()}*/\n"
        (folder / files[package.name]).write_text(notice + code, encoding="utf-8")


def member(archive: Path, name: str) -> bytes:
    with tarfile.open(archive) as package:
        file = package.extractfile(f"package/{name}")
        assert file
        return file.read()


def write_libraries(archive: Path, wheels: list[Path], work: Path, made: Path) -> None:
    """made/pyodide is Pyodide as it comes, for Node. made/python is for the browser."""
    pyodide, python = made / "pyodide", made / "python"
    pyodide.mkdir()
    python.mkdir()
    for_browser = {  # some hosts do not know that .mjs is JavaScript
        "pyodide.mjs": "pyodide.js",
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
    }
    for name in [*for_browser, "python_stdlib.zip"]:
        (pyodide / name).write_bytes(member(archive, name))
    for name, new_name in for_browser.items():
        shutil.copyfile(pyodide / name, python / new_name)

    for target, sources, place in [
        ("python_stdlib", [pyodide / "python_stdlib.zip"], "/lib/python314.zip"),
        ("libraries", wheels, SITE_PACKAGES),
    ]:
        for source in sources:
            with zipfile.ZipFile(source) as files:
                files.extractall(
                    work / target, [n for n in files.namelist() if not UNUSED.search(n)]
                )
        in_node(pyodide, work, COMPILE.format(target, place, True))
        compiled = [path for path in (work / target).rglob("*") if path.suffix != ".py"]
        pack(work / target, compiled, python / f"{target}.zip")


def pack_course(pyodide: Path, surroundings: dict[str, Any], work: Path) -> Path:
    """The sources stay beside the compiled code, since the checker reads them."""
    folder, ignore = work / "course", shutil.ignore_patterns("__pycache__", "scenes.py", "*.md")
    for source, target in [
        (Path(course_utils.__file__).parent, "course_utils"),
        (table_path("prostate.csv").parent, "course_utils/datasets/tables"),
        (HERE / "browser", "course_tools/site/browser"),
    ]:
        shutil.copytree(source, folder / target, ignore=ignore, dirs_exist_ok=True)
    (data := folder / "course_tools/site/browser/surroundings").mkdir()
    for name, content in surroundings.items():
        (data / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    in_node(pyodide, work, COMPILE.format("course", SITE_PACKAGES, False))
    pack(folder, folder.rglob("*"), work / "course.zip")
    return work / "course.zip"


def pack(folder: Path, paths: Iterable[Path], target: Path) -> None:
    """With no dates, so that the same files give the same archive."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(filter(Path.is_file, paths)):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def in_node(pyodide: Path, folder: Path, script: str) -> str:
    command = [fetching.program("node"), str(HERE / "in_node.mjs"), str(pyodide), str(folder)]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    if done.returncode:
        said = f"{done.stdout}\n{done.stderr}".strip()[-2000:]
        raise CourseError(f"Node.js could not run the browser's Python:\n{said}")
    return done.stdout
