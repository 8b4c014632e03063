"""Watches a learner's code run: what it calls, and whether it ends.

It uses Python's trace hook, which needs no thread or signal, and so also works in a browser.
"""

import dis
import os
import sys
from collections.abc import Callable
from functools import cache
from inspect import CO_GENERATOR
from time import perf_counter, process_time
from types import CodeType, FrameType

import numpy as np

SWOLLEN = 4000  # entries or bits
# With fewer passes than these, a call looks slow and not endless, and gets PATIENCE times as long.
MANY_WHILE, MANY_FOR, PATIENCE = 100, 100_000, 6
FOR_OPCODES = (dis.opmap["FOR_ITER"], dis.opmap["EXTENDED_ARG"])
LIBRARIES = (os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__)))
JUMPS_BACK = {code for name, code in dis.opmap.items() if "JUMP_BACKWARD" in name}
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# Libraries that stop when they are near enough to the answer.
SOLVERS = (
    "scipy.optimize.",
    "scipy.integrate.",
    "scipy.sparse.linalg._isolve.",
    "sklearn.linear_model._coordinate_descent.",
    "sklearn.linear_model._sag.",
)
# Called while a watch is in control. The website stops a Python that has gone quiet, as one does
# in an endless loop inside C.
listeners: list[Callable[[], None]] = []


class TooLong(BaseException):
    """Not an Exception, so that the learner's own `except Exception` lets it through."""


@cache
def is_learners(filename: str) -> bool:
    folders = tuple(folder + os.sep for folder in LIBRARIES)
    installed = "-packages" + os.sep in filename or filename.endswith((".pyx", ".pxi"))
    return not (installed or filename.startswith((*folders, "<frozen ")))


def has_loop(code: CodeType) -> bool:
    return not JUMPS_BACK.isdisjoint(code.co_code[::2])


def in_try(frame: FrameType) -> bool:
    entries = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
    return any(entry.start <= frame.f_lasti < entry.end for entry in entries)


def swollen(frame: FrameType) -> bool:
    """Whether a variable is on its way to filling the memory, as one that doubles on each pass is."""
    for value in frame.f_locals.values():
        if type(value) is list and (len(value) > SWOLLEN or value and value[-1] is value):
            return True
        if type(value) is int and value.bit_length() > SWOLLEN:
            return True
        if isinstance(value, np.ndarray) and value.size > SWOLLEN:
            return True
    return False


class Watch:
    """Inside `with`, stops the learner's loops after `seconds`, or later if they make few passes.

    With `most_passes`, the code is not trusted: it is also stopped if a variable swells.
    """

    def __init__(self, seconds: float, most_passes: int = 0) -> None:
        self.seconds, self.most_passes = seconds, most_passes
        self.called: set[str] = set()  # functions of the course, and solvers
        self.passes = 0
        self.ignored: set[str] = set()  # files of libraries, which may make millions of calls

    def __enter__(self) -> None:
        self.previous = sys.gettrace(), sys.getprofile()
        self.passes = self.while_passes = self.overdue = 0
        self.restart()
        sys.settrace(self.on_call)

    def __exit__(self, *_: object) -> None:
        trace, profile = self.previous
        if sys.getprofile() is not profile:
            sys.setprofile(profile if callable(profile) else None)  # cProfile cannot be put back
        sys.settrace(trace)

    def restart(self) -> None:
        self.deadline, self.began = perf_counter() + self.seconds, process_time()
        for listener in listeners:
            listener()

    def is_over(self) -> bool:
        """On a busy machine, where it gets less of the processor, it may take twice as long."""
        for listener in listeners:
            listener()
        endless = self.while_passes > MANY_WHILE or self.passes > MANY_FOR
        allowed = self.seconds if endless else PATIENCE * self.seconds
        waited = perf_counter() - self.deadline + self.seconds
        return process_time() - self.began > 0.9 * allowed or waited > 2 * allowed

    def on_call(self, frame: FrameType, event: str, _: object) -> Callable | None:
        code = frame.f_code
        if code.co_name == "<module>":  # the time that an import takes is not the answer's
            self.restart()
        if code.co_filename in self.ignored:
            return None
        if is_learners(code.co_filename):
            if JUMP_TO_ITSELF in code.co_code:  # `while True: pass` never starts a new line
                frame.f_trace_opcodes = True
            if code.co_flags & CO_GENERATOR and perf_counter() > self.deadline:
                frame.f_trace_opcodes = True  # nor, from Python 3.15, does `while True: yield`
            return self.loop_watcher(frame) if has_loop(code) else None
        module = f"{frame.f_globals.get('__name__')}."
        if not module.startswith(("course_utils.", *SOLVERS)) or ".checking." in module:
            self.ignored.add(code.co_filename)
        elif code.co_name != "<module>":
            self.called.add(module + code.co_qualname)
        return None

    def loop_watcher(self, frame: FrameType) -> Callable:
        last = frame.f_lasti  # a generator goes on from where it left off

        def on_line(frame: FrameType, event: str, _: object) -> Callable:
            nonlocal last
            position = frame.f_lasti
            if position <= last and event in ("line", "opcode"):  # back at the top of a loop
                self.passes += 1
                self.while_passes += frame.f_code.co_code[position] not in FOR_OPCODES
                late = perf_counter() > self.deadline and self.is_over()
                if late or self.most_passes and (self.passes > self.most_passes or swollen(frame)):
                    self.overdue += 1
            # Wait a few passes for a line outside any `try`, where no `except:` can catch it.
            if (
                self.overdue
                and event in ("line", "opcode")
                and (self.overdue > 2 or not in_try(frame))
            ):
                sys.setprofile(self.watch_again)
                self.overdue = 1
                raise TooLong
            last = position
            return on_line

        return on_line

    def watch_again(self, frame: FrameType, *_: object) -> None:
        """Python drops a trace hook that raises, and a bare `except:` may carry on regardless."""
        if is_learners(frame.f_code.co_filename):
            sys.settrace(self.on_call)
            frame.f_trace = frame.f_trace or self.loop_watcher(frame)
