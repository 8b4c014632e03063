"""Records, inside a lesson's kernel, the variables that each answer could use at its place.

The browser is given these and does not run the lesson's cells, most of which need matplotlib.
"""

import contextlib
import sys
from types import ModuleType
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import display

from course_utils.checking.keeping import LIMIT, pack

VARIABLES = "application/vnd.course.variables+json"

own: dict[str, tuple[Any, int]] = {}  # the lesson's values, and how many answers came before each
after_solution: dict[str, Any] = {}
answered: list[str] = []


def around(name: str, solution: str) -> str:
    """An answer's cell. What its solution defines is the learner's to write, and is not recorded."""
    return f"_variables.before()\n{solution}\n_variables.after({name!r})"


def current() -> dict[str, Any]:
    shell: Any = get_ipython()
    return {
        name: value
        for name, value in shell.user_ns.items()
        if not name.startswith("_") and name not in shell.user_ns_hidden and name != "yours"
    }


def before() -> None:
    for name, value in current().items():
        if name not in after_solution or after_solution[name] is not value:
            own[name] = value, len(answered)
    record = {name: {"since": since, **kept(value)} for name, (value, since) in own.items()}
    display({VARIABLES: record}, raw=True)


def after(name: str) -> None:
    after_solution.update(current())
    answered.append(name)


def kept(value: Any) -> dict[str, str]:
    """Its packed form, or else the library that it belongs to, if that is why it has none."""
    if isinstance(value, ModuleType):
        home = value.__name__
    else:
        home = getattr(value, "__module__", None) or type(value).__module__
    library = home.partition(".")[0]
    if library not in {"__main__", "numpy", "course_utils", *sys.stdlib_module_names}:
        return {"library": library}
    if not isinstance(value, np.ndarray) or value.nbytes <= LIMIT:
        with contextlib.suppress(Exception):
            return {"packed": pack(value)}
    return {}
