"""What an instructor's exercises.py can hold besides exercises: `Written` and `Public`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from course_utils.checking.exercise import BadExercise, Function, Item, is_list_of, is_positive
from course_utils.checking.validation import call

FILES_BYTES = 32 * 2**20  # half of what a notebook may write in the sandbox
EXAMPLE_LENGTH = 3000
PRIVATE = ("exercises.py", "lesson.py", "lesson.ipynb")


@dataclass(frozen=True)
class Written(Item):
    """An answer in words, marked by hand. `rubric` gives each criterion its points."""

    name: str
    rubric: Mapping[str, float]
    points: int = field(init=False)
    hints: Sequence[str] = field(default=(), init=False)
    reasoning: str = field(default="", init=False)

    def __post_init__(self) -> None:
        criteria = self.rubric.items() if isinstance(self.rubric, Mapping) else []
        if not criteria or not all(
            isinstance(c, str) and c and is_positive(p) for c, p in criteria
        ):
            raise BadExercise(
                f"Written {self.name!r}: the rubric must give each criterion its points, as in "
                '{"Names the assumption": 1, "Says when it fails": 2}.'
            )
        object.__setattr__(self, "points", round(sum(self.rubric.values()), 6))
        super().__post_init__()


@dataclass(frozen=True, kw_only=True)
class Public:
    """All that students get besides the lesson. Nothing else in the folder ever leaves it.

    `files` names files or subfolders. `examples` gives a function's name some tuples of arguments.
    """

    files: Sequence[str] = ()
    examples: Mapping[str, Sequence[tuple]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not is_list_of(str, self.files):
            raise BadExercise('Public: files must be a list of names, such as ["springs.csv"].')
        if not isinstance(self.examples, Mapping) or not all(
            is_list_of(tuple, cases) and cases for cases in self.examples.values()
        ):
            raise BadExercise('Public: examples must be like {"name": [(x, t), (x2, t2)]}.')


def listed_paths(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    for name in names:
        path = folder / name
        if Path(name).is_absolute() or ".." in Path(name).parts or not path.exists():
            raise BadExercise(f"Public: there is no {name!r} inside {folder}.")
        for found in sorted(path.rglob("*")) if path.is_dir() else [path]:
            # Editors and Python leave copies of a file in such places.
            hidden = [
                p for p in found.relative_to(path).parts if p.startswith((".", "__pycache__"))
            ]
            if found.is_file() and not hidden:
                yield found


def public_files(folder: Path, names: Sequence[str]) -> dict[str, bytes]:
    """Their contents, by their paths from the notebook."""
    paths = list(listed_paths(folder, names))
    if sum(path.stat().st_size for path in paths) > FILES_BYTES:
        raise BadExercise(f"Public: the files may hold {FILES_BYTES // 2**20} MB in all.")
    private = {(folder / name).read_bytes() for name in PRIVATE if (folder / name).is_file()}
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    for name, data in files.items():
        if data in private or name.endswith(".pyc"):
            raise BadExercise(
                f"Public: {name} holds your exercises or lesson, which stay with you."
            )
        if name.lower().endswith(".ipynb"):
            raise BadExercise(f"Public: {name} is a notebook, and students are to get only one.")
    return files


def literal(value: Any, digits: int) -> str:
    """Code that makes the value, with its numbers to so many significant digits."""
    if isinstance(value, np.ndarray) and value.ndim and value.size:
        return f"np.array({literal(value.tolist(), digits)})"
    if isinstance(value, np.ndarray | np.generic) and not value.ndim:
        return literal(value.item(), digits)
    if isinstance(value, list | tuple):
        items = ", ".join(literal(item, digits) for item in value)
        if isinstance(value, list):
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}")) if np.isfinite(value) else f'float("{value}")'
    if value is None or isinstance(value, int | str):
        return repr(value)
    raise BadExercise(f"an example may hold numbers, text and arrays, and not {value!r:.60}.")


def example_cell(exercise: Function, examples: Sequence[tuple]) -> str:
    """Code that tries the student's function. Of the reference it holds only these results."""
    lines = []
    digits = 9 if exercise.tolerance >= 1e-6 else 17
    for count, arguments in enumerate(examples, 1):
        label = f"example {count} of {exercise.name}"
        result = call(label, exercise.reference, *arguments)
        named = zip(exercise.parameters, arguments, strict=False)
        given = ", ".join(f'"{name}": {literal(value, 17)}' for name, value in named)
        if not exercise.parts:
            result = np.asarray(result, dtype=float)
        lines.append(f"({{{given}}}, {literal(result, digits)}),")
        if len(lines[-1]) > EXAMPLE_LENGTH or len(arguments) > len(exercise.parameters):
            raise BadExercise(f"{label} is too long to read. Give a few numbers for each argument.")
    if exercise.parts:
        lines.append(f"parts={list(exercise.parts)!r},")
    if exercise.tolerance != Function.tolerance:
        lines.append(f"tolerance={exercise.tolerance!r},")
    return (
        "import numpy as np\n\nfrom course_utils.checking.examples import try_examples\n\n"
        + "\n    ".join(["try_examples(", f"{exercise.name},", *lines])
        + "\n)"
    )


def example_cells(exercises: Sequence[Item], public: Public) -> dict[str, str]:
    functions = {e.name: e for e in exercises if isinstance(e, Function)}
    if others := public.examples.keys() - functions.keys():
        raise BadExercise(
            f"Public: only a Function can have examples, and {min(others)!r} is none."
        )
    return {name: example_cell(functions[name], cases) for name, cases in public.examples.items()}
