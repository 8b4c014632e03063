"""What can be marked: the course's lessons, and exercises from an instructor's own folder."""

import hashlib
import json
import pickle
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from course_tools.grading import students_copy
from course_tools.grading.material import Public, Written, example_cells, public_files
from course_tools.grading.notebooks import Cell, Unreadable, read_notebook
from course_tools.grading.records import Question
from course_tools.grading.sandbox import PACKAGES
from course_tools.lessons import CourseError, lesson_paths
from course_tools.quiz.key import KEY, Key
from course_utils.checking.catalogue import lessons
from course_utils.checking.exercise import BadExercise, Function, Lesson
from course_utils.checking.validation import validate
from course_utils.datasets import table_path

PRIVATE_MODULE = "instructor_exercises"


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    lesson: Lesson
    cells: list[Cell]  # as handed out
    folder: Path | None = None  # of an instructor's own exercises
    notebook: Any = None  # the students' copy of those, with its pictures
    files: dict[str, bytes] = field(default_factory=dict)  # the data that students get, by path
    written: tuple[Written, ...] = ()  # marked by hand, and so not in `lesson` or `points`
    quiz: Key | None = None  # from `course quiz`: its exercises differ for each student
    questions: dict[str, Question] = field(default_factory=dict)  # if they are not in the cells

    @property
    def names(self) -> set[str]:
        return {self.name, *self.points, *(item.name for item in self.written)}

    @property
    def points(self) -> dict[str, int]:
        if self.quiz:
            return {name: asked.points for name, asked in self.quiz.exercises.items()}
        return {exercise.name: exercise.points for exercise in self.lesson.exercises}

    def inputs(self, seed: int) -> dict[str, list[tuple]]:
        found = {e.name: e.inputs(seed) for e in self.lesson.exercises if isinstance(e, Function)}
        for name, cases in found.items():
            try:
                plain = bool(cases) and PRIVATE_MODULE.encode() not in pickle.dumps(cases)
            except (pickle.PicklingError, AttributeError, TypeError):
                plain = False
            if not plain:
                raise CourseError(
                    f"The cases of {name} must yield numbers, text or arrays: they go to the "
                    "sandbox, where your own functions and classes do not."
                )
        return found

    def digest(self) -> str:
        """Changes with the lesson, its exercises, the checker or the libraries that they run on."""
        own = [path for path in self.folder.iterdir() if path.is_file()] if self.folder else []
        if self.quiz:  # whose folder may hold its marks too
            own = [self.quiz.folder / KEY]
        data = [name + hashlib.sha256(file).hexdigest() for name, file in self.files.items()]
        return digest_of(own, course_digest(), self.name, repr(self.cells), *data)


def digest_of(paths: Iterable[Path], *texts: str) -> str:
    digest = hashlib.sha256(ascii(texts).encode())
    for path in sorted(paths):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@cache
def course_digest() -> str:
    code = [*PACKAGES[0].rglob("*.py"), *Path(__file__).parent.rglob("*.py")]
    code += (PACKAGES[1] / "quiz").glob("*.py")
    tables = table_path("prostate.csv").parent.glob("*.csv")
    return digest_of([*code, *tables], sys.version, *map(version, ["numpy", "scipy", "pandas"]))


def all_assignments(own: Iterable[Path]) -> list[Assignment]:
    numbered = {f"{lesson.number:02}": lesson for lesson in lessons()}
    found = [
        Assignment(path.stem, numbered[path.stem[:2]], read_notebook(path.read_bytes()).cells)
        for path in lesson_paths()
    ]
    for folder in own:
        new = quiz_assignment(folder) if (folder / KEY).is_file() else own_assignment(folder)
        for other in found:
            if taken := new.names & other.names:
                raise CourseError(
                    f"{folder} uses the name {min(taken)}, and so does {other.name}. Rename yours: "
                    "lessons are told apart by the names in them."
                )
        found.append(new)
    return found


def quiz_assignment(folder: Path) -> Assignment:
    key = Key.load(folder)
    questions = {name: Question(asked.title) for name, asked in key.exercises.items()}
    return Assignment(key.name, Lesson(0, key.name, []), [], folder, quiz=key, questions=questions)


def own_notebook(folder: Path) -> Any:
    """A NotebookNode with no outputs. nbformat is slow to import, and only a quiz needs it."""
    import nbformat

    sources = [path for path in (folder / "lesson.py", folder / "lesson.ipynb") if path.is_file()]
    if len(sources) != 1 or not (folder / "exercises.py").is_file():
        raise CourseError(
            f"{folder} must hold exercises.py, and lesson.py or lesson.ipynb. If it is from "
            f"`course quiz`, it must hold {KEY}."
        )
    if sources[0].suffix == ".py":
        from course_tools.building import read_source

        return read_source(sources[0])
    try:
        cells = read_notebook(data := sources[0].read_bytes()).cells
    except Unreadable as error:
        raise CourseError(f"{sources[0]} {error}") from None
    notebook = nbformat.v4.new_notebook()
    for n, (cell, saved) in enumerate(zip(cells, json.loads(data)["cells"], strict=True)):
        new = nbformat.v4.new_code_cell if cell.code else nbformat.v4.new_markdown_cell
        notebook.cells.append(new(cell.source, id=f"cell-{n:03}"))
        if not cell.code:  # pasted images, if the text still shows them
            pasted = saved.get("attachments") or {}
            if shown := {name: pasted[name] for name in pasted if name in unquote(cell.source)}:
                notebook.cells[-1].attachments = nbformat.from_dict(shown)
    return notebook


def own_assignment(folder: Path) -> Assignment:
    """The folder's name is the assignment's."""
    notebook = own_notebook(folder)
    path = folder / "exercises.py"
    module = sys.modules[PRIVATE_MODULE] = ModuleType(PRIVATE_MODULE)
    module.__file__ = str(path.resolve())
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except BadExercise as error:
        raise CourseError(f"In {path}, {error}") from None
    except Exception:
        raise CourseError(f"{path} does not run.\n{traceback.format_exc(limit=-2)}") from None
    lesson = getattr(module, "LESSON", None)
    if not isinstance(lesson, Lesson) or not lesson.exercises:
        raise CourseError(f"{path} must set LESSON = Lesson(number, title, [exercises]).")
    names = [exercise.name for exercise in lesson.exercises]
    if bad := [name for name in names if not name.isidentifier() or names.count(name) > 1]:
        raise CourseError(f"In {path}, {bad[0]!r} must be a Python name that one exercise has.")
    items: list[Any] = list(lesson.exercises)
    written = tuple(item for item in items if isinstance(item, Written))
    lesson = replace(lesson, exercises=[item for item in items if not isinstance(item, Written)])
    public = getattr(module, "PUBLIC", None)
    public = public if isinstance(public, Public) else Public()
    try:
        for exercise in lesson.exercises:
            validate(exercise)
        files, examples = (
            public_files(folder, public.files),
            example_cells(lesson.exercises, public),
        )
    except BadExercise as error:
        raise CourseError(f"In {path}, {error}") from None
    students_copy.complete(notebook, folder, examples, [item.name for item in written])
    cells = read_notebook(json.dumps(notebook).encode()).cells
    name = folder.resolve().name
    return Assignment(name, lesson, cells, folder, notebook=notebook, files=files, written=written)
