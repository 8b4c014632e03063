"""What passes to and from the sandbox. A job goes in as a pickle; only checked JSON comes out."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from course_utils.checking.observe import Evidence, Trial, Value

MESSAGE_BYTES = 16 * 2**20
TEXT_LENGTH = 1000
LIST_LENGTH = 1000
CODE_LENGTH = 20_000
VERSIONS = 20  # of one answer, from each origin

# Where a version of an answer comes from: the outputs, a cell with a check after it, any other
# cell, or a cell run again with other versions of its helpers.
ORIGINS = ("kept", "checked", "cell", "mixed", "blank")

T = TypeVar("T")


@dataclass
class Job:
    cells: list[tuple[str, int]]  # the source and execution count of each code cell
    exercises: list[str]
    lesson: list[str] = field(default_factory=list)  # the code cells as they were handed out
    inputs: dict[str, list[tuple]] = field(default_factory=dict)  # for each function
    kept: dict[str, list[str]] = field(default_factory=dict)  # answers that `check` packed
    not_replayed: set[str] = field(default_factory=set)  # exercises that need only those
    files: dict[str, bytes] = field(default_factory=dict)  # the assignment's data, by path
    quiz: bool = False  # only the version that was last run counts
    skip: dict[int, str] = field(default_factory=dict)  # steps that are done or were stopped
    memory: int = 1024
    sandboxed: bool = False


def encode(evidence: Evidence) -> dict[str, Any]:
    trials = [vars(trial) | {"value": encode_value(trial.value)} for trial in evidence.trials]
    earlier = {name: encode(seen) for name, seen in evidence.earlier.items()}
    return vars(evidence) | {"trials": trials, "earlier": earlier}


def encode_value(value: Value) -> Any:
    if isinstance(value, np.ndarray):
        data = base64.b64encode(value.astype("<f8").tobytes()).decode()
        return {"shape": value.shape, "data": data}
    return [encode_value(part) for part in value] if isinstance(value, list) else value


def exactly(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}")
    return value


def text(value: Any, length: int = TEXT_LENGTH) -> str:
    return exactly(str, value)[:length].encode(errors="replace").decode()


def items(value: Any) -> list:
    return exactly(list, value)[:LIST_LENGTH]


def decode(
    message: Any, inputs: list[tuple] | None, others: Mapping[str, list[tuple]] | None = None
) -> Evidence:
    """Evidence that the judge can take, about a function or (with no inputs) a value.

    `others` holds the inputs of the other exercises, whose answers this one may call.
    Raises ValueError, KeyError or TypeError for anything else.
    """
    trials = [
        Trial(
            decode_value(trial["value"]),
            text(trial["error"]),
            text(trial["where"]),
            [exactly(int, position) for position in items(trial["changed"])],
            text(trial["printed"]),
        )
        for trial in items(message["trials"])
    ]
    if len(trials) not in ((0, len(inputs)) if inputs else (1,)):
        raise ValueError("wrong number of trials")
    for trial, arguments in zip(trials, inputs or [()], strict=False):
        if not set(trial.changed) <= set(range(len(arguments))):
            raise ValueError("no such argument")
    return Evidence(
        trials,
        blank=exactly(bool, message["blank"]),
        source=text(message["source"]),
        called=[text(name) for name in items(message["called"])],
        names=[text(name) for name in items(message["names"])],
        outside=[text(name) for name in items(message["outside"])],
        unused=[exactly(int, n) for n in items(message["unused"])],
        literals=[n for n in items(message["literals"]) if abs(exactly(int, n)) < 10**6],
        loops=exactly(bool, message["loops"]),
        iterative=exactly(bool, message["iterative"]),
        steady=exactly(bool, message["steady"]),
        earlier={
            name: decode(seen, others[name])
            for name, seen in exactly(dict, message["earlier"]).items()
            if others and name in others
        },
    )


def decode_value(value: Any, depth: int = 0) -> Value:
    if isinstance(value, dict):
        shape = [exactly(int, length) for length in items(value["shape"])]
        if not all(0 <= length <= MESSAGE_BYTES for length in shape):
            raise ValueError("no such shape")
        data = base64.b64decode(exactly(str, value["data"]), validate=True)
        return np.frombuffer(data, "<f8").reshape(shape).astype(float)
    if isinstance(value, list) and depth < 2:
        return [decode_value(part, depth + 1) for part in items(value)]
    return None if value is None else text(value)
