"""Reads a job from standard input, runs it, and writes one line of JSON before and after each step."""

import builtins
import contextlib
import inspect
import json
import math
import os
import pickle
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import psutil

from course_tools.grading import wire
from course_tools.grading.inside.listing import listing
from course_tools.grading.inside.plan import Look, plan
from course_tools.grading.inside.statements import Statement, statements_in
from course_tools.grading.sandbox import FILE_BYTES, MB, PROCESSES, write_files
from course_utils.checking.keeping import unpack
from course_utils.checking.observe import Evidence, observe_function, observe_value


def runs(evidence: Evidence) -> bool:
    return bool(evidence.trials) and not any(trial.error for trial in evidence.trials)


def usable(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


class Replay:
    def __init__(self, job: wire.Job, names: dict[str, Any], channel: IO[str]) -> None:
        self.job, self.names, self.channel, self.pid = job, names, channel, os.getpid()
        self.functions = {name: value for name, value in vars(builtins).items() if usable(value)}
        self.failures: dict[str, str] = {}  # why a name was not set

    def send(self, **message: Any) -> None:
        if os.getpid() != self.pid:  # a fork that the student's code made
            os._exit(0)
        self.channel.write(json.dumps(message) + "\n")
        self.channel.flush()

    def run(self) -> None:
        """Kept answers go first, so that nothing in the cells can disturb them."""
        kept = [(name, packed) for name, answers in self.job.kept.items() for packed in answers]
        for number, (name, packed) in enumerate(kept):
            if number not in self.job.skip:
                self.restore(number, name, packed)
        if not self.job.not_replayed.issuperset(self.job.exercises):
            self.replay(first=len(kept))
        self.send(finished=True)

    def restore(self, number: int, name: str, packed: str) -> None:
        self.send(step=number, exercise=name, origin="kept", imports=True)
        try:
            answer = unpack(packed)
        except BaseException as error:
            detail = f"{type(error).__name__}: {error}"
            return self.send(failed=name, mistake="not_restored", detail=detail)
        if "IPython" in sys.modules and "get_ipython" in self.names:
            self.names["get_ipython"]()
        self.send(step=number, exercise=name, origin="kept")
        self.report(name, answer, self.observe(name, answer))

    def replay(self, first: int) -> None:
        job = self.job
        notebook, broken = statements_in(job.cells, "code cell")
        lesson, _ = statements_in([(source, 0) for source in job.lesson], "lesson cell")
        for name in job.exercises:
            for source, error in broken.items():
                if re.search(rf"^\s*(def\s+{name}\b|{name}\s*=)", source, re.MULTILINE):
                    self.send(failed=name, mistake="syntax_error", detail=error)
        for number, step in enumerate(plan(notebook, lesson, job), first):
            if isinstance(step, Look):
                if number not in job.skip:
                    self.send(step=number, exercise=step.name, origin=step.origin)
                    self.look(step.name, step.variable)
            elif number in job.skip:
                self.failures |= dict.fromkeys(step.binds, job.skip[number])
            else:
                where = f"line {step.node.lineno} of {step.code.co_filename}"
                self.send(step=number, where=where, imports=step.imports)
                self.execute(step, where)

    def hidden(self) -> dict[str, Any]:
        """Functions whose names now hold something else, as after `sum = 0` or `cost = cost(w)`."""
        return {
            name: function
            for name, function in self.functions.items()
            if name in self.names and not usable(self.names[name])
        }

    @contextlib.contextmanager
    def unhidden(self) -> Iterator[None]:
        hidden = self.hidden()
        values = {name: self.names[name] for name in hidden}
        self.names |= hidden
        try:
            yield
        finally:
            self.names |= {n: v for n, v in values.items() if self.names.get(n) is hidden[n]}

    def evaluate(self, statement: Statement) -> BaseException | None:
        try:
            if inspect.iscoroutine(waiting := eval(statement.code, self.names)):
                import asyncio

                asyncio.run(waiting)
        except BaseException as error:
            return error
        return None

    def execute(self, statement: Statement, where: str) -> None:
        """An error costs the one statement: the next may not need the file or library that it did."""
        error = self.evaluate(statement)
        if isinstance(error, TypeError) and self.hidden():
            with self.unhidden():
                error = self.evaluate(statement)
        if error is not None:
            why = f"On {where}:\n{type(error).__name__}: {error}"
            self.failures |= dict.fromkeys(statement.binds, why)
        self.functions |= {n: self.names[n] for n in statement.binds if usable(self.names.get(n))}
        self.check_limits()

    def observe(self, name: str, answer: Any) -> Evidence:
        if name in self.job.inputs:
            inputs = self.job.inputs  # the supervisor keeps the time
            return observe_function(answer, inputs[name], inputs.get, seconds=math.inf)
        return observe_value(answer)

    def look(self, name: str, variable: str) -> None:
        if variable not in self.names:
            if variable in self.failures:
                self.send(failed=name, mistake="cell_failed", detail=self.failures[variable])
            return
        evidence = self.observe(name, self.names[variable])
        if not runs(evidence) and self.hidden():
            with self.unhidden():
                if runs(second := self.observe(name, self.names[variable])):
                    return self.report(name, self.names[variable], second)
        self.report(name, self.names[variable], evidence)

    def report(self, name: str, answer: Any, evidence: Evidence) -> None:
        self.check_limits()
        self.send(evidence=wire.encode(evidence), code=listing(name, answer)[: wire.CODE_LENGTH])

    def check_limits(self) -> None:
        """Own up to what a step leaves behind, so that the next is not blamed for it."""
        if psutil.Process().memory_info().rss > self.job.memory * MB:
            self.send(exceeded="memory")
        elif self.job.sandboxed and len(psutil.pids()) > PROCESSES:
            self.send(exceeded="processes")
        elif self.job.sandboxed and shutil.disk_usage("/tmp").free < MB:
            self.send(exceeded="disk")


def set_limits(job: wire.Job) -> None:
    """Backstops for what could do harm between two of the supervisor's readings."""
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: (job.memory + 1536) * MB, resource.RLIMIT_CORE: 0}
        limits |= {resource.RLIMIT_FSIZE: FILE_BYTES, resource.RLIMIT_NOFILE: 128}
        if job.sandboxed:  # outside, this would count all the user's processes
            limits[resource.RLIMIT_NPROC] = 4 * PROCESSES
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(kind, (limit, limit))


def shell_for(notebook: ModuleType, job: wire.Job) -> Any:
    """IPython takes longer to start than most notebooks take to mark, so it waits for a magic."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    if InteractiveShell.initialized():
        return InteractiveShell.instance()
    config = Config(HistoryManager={"enabled": False})
    shell: Any = InteractiveShell.instance(user_module=notebook, config=config)
    shell.enable_gui = lambda gui=None: None  # `%matplotlib` needs no event loop here
    shell.history_manager.input_hist_raw += [source for source, _ in job.cells]
    return shell


def main() -> None:
    job = pickle.load(sys.stdin.buffer)
    set_limits(job)
    write_files(job.files, Path())
    notebook = sys.modules["__main__"] = ModuleType("__main__")
    vars(notebook)["get_ipython"] = lambda: shell_for(notebook, job)
    vars(builtins)["display"] = lambda *things, **options: None
    replay = Replay(job, vars(notebook), os.fdopen(os.dup(1), "w", encoding="utf-8"))
    sys.path.insert(0, "")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    warnings.simplefilter("ignore")
    replay.send(started=True)
    replay.run()
    os._exit(0)


if __name__ == "__main__":
    main()
