"""Each solution and listed mistake as the text that a learner might have typed."""

import ast
import builtins
import functools
import inspect
import linecache
from types import ModuleType

import numpy as np

from course_utils.checking import mark
from course_utils.checking.compare import written
from course_utils.checking.exercise import Choice, Function
from course_utils.checking.guidance import solution_code
from course_utils.checking.keeping import source_of
from course_utils.checking.observe import globals_read, plain


def answers(exercise):
    """The solution's cell under None, and each mistake's under its name."""
    yield None, solution_code(exercise)
    if isinstance(exercise, Choice):
        for letter, (name, _) in exercise.wrong.items():
            yield name, f'{exercise.name} = "{letter}"'
    for mistake in getattr(exercise, "mistakes", ()):
        if isinstance(exercise, Function):
            yield mistake.name, Writer().cell(exercise, mistake.answer)
        else:
            yield mistake.name, f"{exercise.name} = {written(plain(mistake.answer()))}"


def in_notebook(exercise, source):
    filename, names = f"<cell {hash(source)}>", {"np": np, "__name__": "__main__"}
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    exec(compile(source, filename, "exec"), names)
    return mark(exercise, names[exercise.name])


class Writer:
    """Writes out a function and all that it uses, since calling the course's own earns nothing."""

    def __init__(self):
        self.lines, self.names = [], {}

    def cell(self, exercise, function):
        if inspect.isfunction(function):
            self.define(function, exercise.name)
        else:
            given = ", ".join(exercise.parameters)
            self.lines.append(
                f"def {exercise.name}({given}): return {self.text(function)}({given})"
            )
        return "\n".join(self.lines)

    def text(self, value):
        """An expression for the value."""
        if isinstance(value, ModuleType):
            return "np" if value is np else f"__import__({value.__name__!r})"
        if isinstance(value, functools.partial):
            options = [f"{key}={self.text(item)}" for key, item in value.keywords.items()]
            given = ", ".join([*map(self.text, value.args), "*given", *options])
            return f"(lambda *given: {self.text(value.func)}({given}))"
        if inspect.isfunction(value) and value.__module__.startswith("course_utils"):
            if value not in self.names:
                self.define(value, f"helper_{len(self.names)}")
            return self.names[value]
        if callable(value):
            name = value.__name__
            if getattr(builtins, name, None) is value:
                return name
            if isinstance(getattr(value, "__self__", None), np.ufunc):
                return f"np.{value.__self__.__name__}.{name}"
            if getattr(np, name, None) is value:
                return f"np.{name}"
            return f"__import__('importlib').import_module({value.__module__!r}).{name}"
        if isinstance(value, np.ndarray):
            return f"np.array({value.tolist()!r})"
        if isinstance(value, tuple | list):
            return f"{type(value).__name__}([{', '.join(map(self.text, value))}])"
        return repr(value)

    def define(self, function, name):
        self.names[function] = name
        code = function.__code__
        (node,) = ast.parse(source_of(code)).body
        if isinstance(node, ast.Expr):
            arguments, body = node.value.args, ast.Return(node.value.body)
            node = ast.parse("def f(): pass").body[0]
            node.args, node.body = arguments, [body]
        node.name, node.returns, node.decorator_list = name, None, []
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        outside = globals_read(function) | dict(zip(code.co_freevars, cells, strict=True))
        for inner in ast.walk(ast.Module(node.body, [])):
            if isinstance(inner, ast.Name) and inner.id in outside:
                text = self.text(outside[inner.id])
                inner.id = f"({text})" if text[0] in "-0123456789" else text
        node.args.defaults = [ast.Name(self.text(v)) for v in function.__defaults__ or ()]
        node.args.kw_defaults = [
            ast.Name(self.text(function.__kwdefaults__[a.arg])) if default else None
            for a, default in zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        ]
        self.lines.append(ast.unparse(ast.fix_missing_locations(node)))
