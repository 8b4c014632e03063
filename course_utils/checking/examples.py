"""Tries a function on the examples that an instructor has handed out. They earn no points."""

from collections.abc import Sequence
from typing import Any

from course_utils.checking.compare import same, split, table
from course_utils.checking.observe import observe_function, plain


def try_examples(
    function: Any, *examples: tuple[dict, Any], parts: Sequence[str] = (), tolerance: float = 1e-6
) -> None:
    """Each example is the arguments, in order and by name, and the result that they should give."""
    evidence = observe_function(function, [tuple(given.values()) for given, _ in examples])
    if evidence.blank or not evidence.trials:
        return print("Not attempted. Write the function above, run its cell, and then this one.")
    for count, ((given, right), trial) in enumerate(zip(examples, evidence.trials, strict=True), 1):
        got, expected = split(trial.value, parts), split(plain(right), parts) or []
        if trial.error:
            fault = f"your function stops.\n{trial.where}\n{trial.error}"
        elif trial.changed:
            fault = f"your function changes `{list(given)[trial.changed[0]]}`. Build a new array."
        elif got is None or not all(map(same, got, expected, [tolerance] * len(expected))):
            fault = "your result differs."
        else:
            continue
        results = {"expected": plain(right)} | ({} if trial.error else {"yours": trial.value})
        return print(f"Not yet. On example {count}, {fault}\n{table(given | results)}")
    print("Right on every example. Your function will be marked on other inputs.")
