"""What the page calls to have an answer checked. The marking is the notebook's own `check`."""

import ast
import contextlib
import io
import re
import sys
import traceback
from dataclasses import replace
from typing import Any

from course_tools.site.browser.cells import Cells, lacking, stored
from course_utils import check as check_in_notebook
from course_utils.checking import marking, repairs, scores
from course_utils.checking.catalogue import find
from course_utils.checking.edits import rules
from course_utils.checking.errors import known_error
from course_utils.checking.exercise import Choice, Exercise, Function
from course_utils.checking.observe import Trial, described, learner_line
from course_utils.checking.result import Result, code_to_html
from course_utils.checking.slips import CARET
from course_utils.checking.watching import TooLong

# Python is slower here, and has no processor clock. So the search for a faulty line is given about
# as many edits as a notebook has time for, even on a slow or busy device.
if sys.platform == "emscripten":
    repairs.FEWEST, repairs.GRACE = 100, 2.0

MOST_PRINTED = 10_000  # characters
LIBRARIES = ("pandas", "scipy", "sklearn", "statsmodels", "matplotlib", "sympy", "ipywidgets")
# Where the checker speaks of the notebook, and what is true of the page.
REWORDED = {
    r"Replace the `...` above, and run both cells\.": "Put your answer in place of the `...`.",
    r'`hint\("\w+"\)`': "Hint 1",
    r", and run its cell( again)?": "",
    r", and that the cell which defines or imports it has been run": "",
    r"\b(from|belongs to) the notebook": r"\1 the lesson",
}


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that a print in an endless loop costs no memory."""

    def write(self, text: str) -> int:
        if (room := MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n[and more]")
        return len(text)


def prepare(name: str) -> None:
    """Loads, while the learner is still typing, what the first check would wait for."""
    stored(stored("index")[name])
    exercise = find(name)
    scores.same_lesson(name)
    if isinstance(exercise, Function):
        marking.mark(exercise, exercise.reference)
        for rank in range(3):
            rules(rank)


def check(name: str, sources: dict[str, str]) -> dict[str, Any]:
    exercise, cells, printed = find(name), Cells(sources), Printed()
    unmarked = Result(name, exercise.points, 0.0, "")
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            names = cells.run(name)
    except BaseException as error:
        result = replace(unmarked, text=explain(error), detail=report(error))
    else:
        if name in names:
            result = check_in_notebook(name, names[name])
            if not isinstance(exercise, Function):
                result = about_the_box(result, exercise, cells.source(name))
        else:
            text = f"Your code does not define `{name}`. Keep that name, spelled as it is here. "
            text += "To get the starting code back, empty the box and press Check."
            result = replace(unmarked, text=text)
    for wanted, other in cells.stopped_in.items():
        if is_undefined(wanted, result):
            text = f"This uses your answer to `{other}`, which does not run. Mend that first."
            result = replace(result, text=text, detail=report(cells.faults[other]), mistake=None)
            break
    return {
        "heading": result.heading,
        "html": code_to_html(for_the_page(result, cells.absent)),
        "detail": result.detail,
        "tally": result.tally,
        "share": result.score / result.points,
        "mistake": result.mistake,
        "attempted": result.attempted,
        "printed": printed.getvalue(),
    }


def about_the_box(result: Result, exercise: Exercise, source: str) -> Result:
    """The checker is given the value of a number or a choice, and cannot see what was typed."""
    nodes = list(ast.walk(ast.parse(source)))
    if not result.passed and any(isinstance(node, ast.BitXor) for node in nodes):
        return replace(result, mistake=CARET[0], text=CARET[1])
    if result.attempted:
        return result
    if isinstance(exercise, Choice):
        return replace(result, text="Choose an option first.")
    if any(isinstance(node, ast.Call) for node in nodes):
        text = (
            "The last line gives no value. It may call `print`, or an answer that is still `...`."
        )
        return replace(result, text=text)
    return replace(result, text="Type your answer in the box.")


def explain(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return "Python cannot read your code. The fault is at the place shown, or just before it."
    if isinstance(error, TooLong):
        return "Your code had not finished after several seconds, so it was stopped."
    known = known_error(Trial(error=described(error), where=learner_line(error)))
    return f"Your code stops with an error before it can be checked. {known.why if known else ''}"


def is_undefined(name: str, result: Result) -> bool:
    return f"NameError: name '{name}' is not defined" in result.detail


def report(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        lines = "".join(traceback.format_exception_only(error))
        return re.sub(r'\A  File ".*", line', "Line", lines).rstrip()
    where = learner_line(error).replace("In <module>, line", "Line")
    return f"{where}\n{described(error)}".strip()


def for_the_page(result: Result, absent: dict[str, str]) -> str:
    """The checker's words, unless the cause is something that only the notebook has."""
    for name, why in absent.items():
        if is_undefined(name, result):
            return why
    for library in LIBRARIES:
        if re.search(rf"ModuleNotFoundError: No module named '{library}\b", result.detail):
            return lacking("Your code", library).replace("`", "")
    text = result.text
    for pattern, words in REWORDED.items():
        text = re.sub(pattern, words, text)
    return text
