"""Packs an answer with the helpers, imports and values that it uses, so that it can be run again.

cloudpickle follows a function to the names that it reads, and to no others. Here code is stored as
its source, which a person can read and any version of Python can run. Unpacking runs the learner's
code, so the grader does it only in the sandbox.
"""

import ast
import base64
import contextlib
import dis
import functools
import io
import linecache
import marshal
import operator
import pickle
import sys
import textwrap
import zlib
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from types import CodeType, FunctionType, MethodType, ModuleType, UnionType
from typing import Any

import cloudpickle
import numpy as np

LIMIT = 200_000  # bytes, for one answer


def pack(answer: Any) -> str:
    """Raises if the answer holds something that cannot be stored, or is over the limit."""
    first = Packer(set())
    data = first.packed(answer)
    if first.modules:  # only now is it known which of their names are used
        data = Packer(first.mentioned).packed(answer)
    return base64.b64encode(zlib.compress(data)).decode()


def unpack(packed: str) -> Any:
    return pickle.loads(zlib.decompress(base64.b64decode(packed)))


class SmallFile(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > LIMIT:
            raise ValueError("The answer is too large to keep.")
        return super().write(data)


class Packer(cloudpickle.Pickler):
    def __init__(self, mentioned: set[str]) -> None:
        self.file = SmallFile()
        super().__init__(self.file, protocol=4)
        self.mentioned = mentioned  # every name in the code so far
        self.functions: list[FunctionType] = []  # the learner's own
        self.modules: set[ModuleType] = set()  # the learner's own, which the grader will not have
        self.constants: dict[int, tuple[ModuleType, str]] = {}  # libraries' own objects, by id

    def packed(self, answer: Any) -> bytes:
        try:
            self.dump(answer)
        finally:
            for module in self.modules:
                cloudpickle.unregister_pickle_by_value(module)
        return self.file.getvalue()

    def take_if_own(self, module: ModuleType | None) -> bool:
        name, file = getattr(module, "__name__", ""), getattr(module, "__file__", None) or ""
        shared = {"course_utils", "__main__", *sys.stdlib_module_names}
        if module and file and "-packages" not in file and name.partition(".")[0] not in shared:
            cloudpickle.register_pickle_by_value(module)
            self.modules.add(module)
        return module in self.modules

    def reducer_override(self, thing: Any) -> Any:
        """How to make `thing` again: a function, its arguments and perhaps some attributes."""
        if isinstance(thing, CodeType):
            self.mentioned |= {step.argval for step in steps(thing) if step.opcode in dis.hasname}
            if source := source_of(thing):
                return from_source, (source, thing.co_freevars)
            return from_bytecode, (marshal.dumps(thing), MAGIC_NUMBER)
        if isinstance(thing, ModuleType) and self.take_if_own(thing):
            used = {name: value for name, value in vars(thing).items() if name in self.mentioned}
            return ModuleType, (thing.__name__,), used
        if isinstance(thing, io.IOBase) or isinstance(thing, np.ndarray) and thing.nbytes > LIMIT:
            return io.StringIO, ()  # no right answer depends on a file, or on so much data
        if isinstance(thing, MethodType) and thing.__name__ == "get_ipython":  # a magic calls it
            return getattr, (sys.modules["IPython"], "get_ipython")
        if id(thing) in self.constants:
            return getattr, self.constants[id(thing)]
        if isinstance(thing, UnionType):  # earlier versions cannot read Python 3.14's own form
            return functools.reduce, (operator.or_, thing.__args__)
        if isinstance(thing, np.vectorize):
            return np.vectorize, (thing.pyfunc,), vars(thing) | {"_ufunc": {}}
        if isinstance(thing, functools._lru_cache_wrapper):
            return cached, (thing.__wrapped__,)
        if isinstance(thing, FunctionType | type):
            self.take_if_own(sys.modules.get(thing.__module__))
        if not isinstance(thing, FunctionType):
            return super().reducer_override(thing)

        home = thing.__globals__.get("__name__", "")
        self.globals_ref.setdefault(id(thing.__globals__), {"__name__": home})  # and not its path
        if (by_value := super().reducer_override(thing)) is NotImplemented:
            return NotImplemented
        module = sys.modules.get(home)
        if home == "__main__" or module is None or self.take_if_own(module):
            self.functions.append(thing)
            return by_value
        # A library's decorator made it, and the library will supply the names that it reads.
        self.constants |= {id(v): (module, n) for n, v in vars(module).items() if not callable(v)}
        state = vars(thing), {"__kwdefaults__": thing.__kwdefaults__}
        return made_in, (module, thing.__code__, thing.__defaults__, thing.__closure__), state


def steps(code: CodeType) -> Iterator[dis.Instruction]:
    for step in dis.get_instructions(code):
        yield from steps(step.argval) if isinstance(step.argval, CodeType) else [step]


def meaning(code: CodeType) -> list:
    """What code does, without the details that depend on the statements around it."""
    return [code.co_varnames, code.co_argcount] + [
        (step.opname.replace("METHOD", "ATTR"), None if step.opcode in dis.hasjrel else step.argval)
        for step in steps(code)
        if step.opname not in ("PUSH_NULL", "EXTENDED_ARG")
    ]


def texts_for(code: CodeType) -> Iterator[str]:
    """Its cell or file. A cell that starts with `%%time` is only in the history."""
    yield "".join(linecache.getlines(code.co_filename))
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        for cell in reversed(shell.history_manager.input_hist_raw):
            if cell.lstrip().startswith("%%"):
                yield shell.transform_cell(cell.lstrip().partition("\n")[2])


def source_of(code: CodeType) -> str:
    """The `def` or `lambda` that compiles to this code, with nothing else from its cell."""
    wanted = meaning(code)
    for text in texts_for(code):
        with contextlib.suppress(SyntaxError):
            found = [
                node
                for node in ast.walk(ast.parse(text))
                if isinstance(node, ast.FunctionDef | ast.Lambda)
                and getattr(node, "name", "<lambda>") == code.co_name
            ]
            for node in sorted(found, key=lambda node: abs(node.lineno - code.co_firstlineno)):
                lines = text.split("\n")[node.lineno - 1 : node.end_lineno]
                written = [textwrap.dedent("\n".join(lines))] if hasattr(node, "name") else []
                for source in [*written, ast.unparse(node)]:
                    with contextlib.suppress(SyntaxError):
                        if meaning(from_source(source, code.co_freevars)) == wanted:
                            return source
    return ""


# Stored answers call the four functions below, so their names and arguments must stay.


def from_source(source: str, enclosed: tuple[str, ...]) -> CodeType:
    """Compile a function inside another, whose parameters are the variables of its closure."""
    filename = f"<answer {zlib.crc32(source.encode()):08x}>"
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    (function,) = ast.parse(source).body
    outer: Any = ast.parse(f"def outer({', '.join(enclosed)}): pass")
    outer.body[0].body = [function]
    if isinstance(function, ast.FunctionDef) and function.name not in enclosed:
        outer.body[0].body.insert(0, ast.Global([function.name]))
    code = compile(ast.fix_missing_locations(outer), filename, "exec")
    for _ in range(2):
        code = [inner for inner in code.co_consts if isinstance(inner, CodeType)][-1]
    return code


def from_bytecode(data: bytes, version: bytes) -> CodeType:
    """For code that has no source, such as the methods of a dataclass."""
    if version != MAGIC_NUMBER:
        raise ValueError("It was compiled by another version of Python.")
    return marshal.loads(data)


def made_in(module: ModuleType, code: CodeType, defaults: Any, closure: Any) -> FunctionType:
    return FunctionType(code, vars(module), None, defaults, closure)


def cached(function: FunctionType) -> Any:
    return functools.cache(function)
