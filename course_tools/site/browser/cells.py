"""Runs an answer's cell among the names that it would see in a notebook run from the top.

Only what it mentions is fetched: a variable of the lesson, or something from an earlier answer.
Each check starts afresh, so that nothing is left over from code that the learner has deleted.
"""

import ast
import contextlib
import json
import linecache
import re
import zlib
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from course_utils.checking.keeping import unpack
from course_utils.checking.observe import SECONDS, instructions, quietly
from course_utils.checking.watching import Watch


@cache
def stored(name: str) -> dict[str, Any]:
    """What `answering.surroundings` wrote."""
    return json.loads((Path(__file__).with_name("surroundings") / f"{name}.json").read_bytes())


@lru_cache(64)
def compiled(name: str, source: str) -> CodeType:
    """As in a notebook, the value of a last line is shown, and the source can be looked up."""
    filename = f"<{name} {zlib.crc32(source.encode()):08x}>"
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    tree = ast.parse(source, filename)
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        last.value = ast.Call(ast.Name("_show", ast.Load()), [last.value], [])
        ast.copy_location(last.value, last)
    return compile(ast.fix_missing_locations(tree), filename, "exec")


def show(value: object) -> None:
    if value is not None:
        print(repr(value))


GIVEN = {"__name__": "__main__", "_show": show, "display": print, "np": np}


def names_in(code: CodeType, *operations: str) -> list[str]:
    return [step.argval for step in instructions(code) if step.opname in operations]


def may_define(wanted: str, name: str, source: str) -> bool:
    with contextlib.suppress(SyntaxError, ValueError):
        if wanted in names_in(compiled(name, source), "STORE_NAME"):
            return True
    return wanted == name or bool(re.search(r"import\s*\*", source))


class Cells:
    """`sources` has the learner's cells, by exercise. One that is missing is still its stub."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.namespaces: dict[str, dict[str, Any]] = {}
        self.absent: dict[str, str] = {}  # why a name that was mentioned has no value
        self.faults: dict[str, BaseException] = {}  # what stopped a cell that was borrowed from
        self.stopped_in: dict[str, str] = {}  # for a name, the cell that should have defined it

    def run(self, name: str) -> dict[str, Any]:
        lesson = stored(stored("index")[name])
        names = self.namespaces[name] = dict(GIVEN)
        code = compiled(name, self.source(name))
        for wanted in dict.fromkeys(names_in(code, "LOAD_NAME", "LOAD_GLOBAL")):
            if wanted != name:
                self.provide(wanted, name, lesson)
        with Watch(SECONDS):
            exec(code, names)
        return names

    def source(self, name: str) -> str:
        return self.sources.get(name, stored(stored("index")[name])["items"][name]["stub"])

    def provide(self, wanted: str, name: str, lesson: dict[str, Any]) -> None:
        variable = lesson["items"][name]["variables"].get(wanted, {})
        order = list(lesson["items"])
        for earlier in reversed(order[variable.get("since", 0) : order.index(name)]):
            source = self.source(earlier)
            if may_define(wanted, earlier, source) and self.borrow(wanted, earlier, name):
                return
        if "packed" in variable:
            try:
                self.namespaces[name][wanted] = unpack(lesson["values"][variable["packed"]])
            except Exception as error:
                library = error.name if isinstance(error, ImportError) else None
                self.absent[wanted] = lacking(wanted, library)
        elif variable:
            self.absent[wanted] = lacking(wanted, variable.get("library"))
        elif wanted in self.sources and wanted in stored("index"):
            self.borrow(wanted, wanted, name)
        elif wanted in stored("index"):
            self.absent[wanted] = (
                f"`{wanted}` is an exercise of lesson {stored('index')[wanted][:2]}, which you have "
                "not answered in this browser. Answer it there, or write the function here too."
            )

    def borrow(self, wanted: str, other: str, name: str) -> bool:
        """As in a notebook, a cell that stops with an error keeps what it had defined by then."""
        if other not in self.namespaces:
            try:
                with quietly():
                    self.run(other)
            except BaseException as error:
                self.faults[other] = error
        names, theirs = self.namespaces[name], self.namespaces[other]
        # The search for a faulty line runs the learner's functions in one namespace.
        names |= {key: value for key, value in theirs.items() if key not in names}
        if wanted in theirs:
            names[wanted] = theirs[wanted]
        elif other in self.faults:
            self.stopped_in[wanted] = other
        return wanted in theirs


def lacking(name: str, library: str | None) -> str:
    why = f"needs {library}, which the browser lacks" if library else "exists only in the notebook"
    return f"`{name}` {why}. Do without it here, or answer this one in the notebook."
