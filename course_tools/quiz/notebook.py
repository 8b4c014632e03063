"""DIR/quiz.ipynb, the one file that every student gets."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.grading.notebooks import QUIZ_ENDS, QUIZ_STARTS
from course_tools.lessons import KERNEL
from course_tools.quiz import kernel, projects
from course_tools.quiz.key import Key, Stored

INTRODUCTION = """\
# Quiz

Questions: {count}. Points: {points}. Everyone has the same kinds of problem, with numbers of their own.

1. Enter your id below, and choose **Run > Run All Cells**. Your problems appear.
2. Put each answer in place of the `...`, and run its cell with Shift+Enter. You are told how it was \
read, and never whether it is right. An answer may be computed with Python, in cells that you add.
3. Run the last cell, save, and hand in this file.

<small>Quiz code: {code}</small>"""
YOUR_ID = "Put your student number, login or email address between the quotes."
ENDING = "## Before you hand in\n\nCheck that every answer is read as you meant it."


def shown(key: Key, problem: Stored) -> dict[str, Any]:
    """Only what is listed here reaches a student."""
    if "table" in problem:
        return {"table": problem["table"], "factor": problem["factor"]}
    picture = {"svg": key.picture(problem), "alt": problem["alt"]} if "picture" in problem else {}
    return {"question": problem["question"], "options": problem["options"]} | picture


def public(key: Key, problems: Iterable[list[Stored]]) -> dict[str, Any]:
    """For these problems of each question."""
    questions = [[shown(key, problem) for problem in each] for each in problems]
    data: dict[str, Any] = {"code": key.code, "questions": questions}
    if tables := {
        problem["table"]: None for each in questions for problem in each if "table" in problem
    }:
        setting = projects.setting()
        data["projects"] = setting.__name__
        data["tables"] = {table: setting.visible(key.world(table)) for table in tables}
    return data


def loader(key: Key) -> str:
    """The code runs apart from the notebook's names, which a student may use for anything."""
    logins = {kernel.hidden_id(login, key.code): place for login, place in key.logins.items()}
    data = public(key, [asked.problems for asked in key.questions])
    data["logins"] = dict(sorted(logins.items()))
    data["versions"] = [member.version for member in key.members]
    return "\n".join([
        f"{QUIZ_STARTS} Quiz code: {key.code}",
        "quiz = {}",
        f"exec({Path(kernel.__file__).read_text(encoding='utf-8')!r}, quiz)",
        f"quiz = quiz['Quiz'](quiz['unpacked']('{kernel.packed(data)}'), globals())",
        "quiz",
        QUIZ_ENDS,
    ])  # fmt: skip


def stand_in(key: Key, problems: list[Stored]) -> str:
    """Takes the loader's place in the sandbox, with one student's problems."""
    data = public(key, [[problem] for problem in problems])
    return (
        f"from {kernel.__name__} import replayed as quiz\n"
        f"quiz = quiz('{kernel.packed(data)}', globals())"
    )


def cells(key: Key) -> list[tuple[bool, str, str]]:
    """Whether it is code, its id and its source, for each cell after the loader."""
    found = [
        (False, "your-id", YOUR_ID),
        (True, kernel.ID, f'{kernel.ID} = ""\nquiz.start()'),
    ]
    for number, asked in enumerate(key.questions, 1):
        heading = f"## Question {number} (1 point)"
        opening, stub = [f"quiz.show({number})"], "..."
        if asked.story:
            name = asked.kind
            heading = f"## Question {number} ({asked.points} points). {asked.title}"
            heading += f"\n\n{asked.story}\n\n{projects.setting().HOW}"
            opening = [
                f"{name} = quiz.project({number})\n{name}.dictionary",
                f"{name}.table.head()",
            ]
            opening.append("# Your work. Add as many cells as you need.")
            stub = f"...  # {name}.hand_in(predictions, answer)"
        found.append((False, f"heading-{number}", heading))
        found += [(True, f"question-{number}-{n}", source) for n, source in enumerate(opening)]
        found.append((True, f"answer-{number}", f"answer_{number} = {stub}\nquiz.read({number})"))
    return [*found, (False, "ending", ENDING), (True, "review", "quiz.review()")]


def as_text(key: Key) -> str:
    points = sum(asked.points for asked in key.questions)
    introduction = INTRODUCTION.format(count=len(key.questions), points=points, code=key.code)
    folded = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
    notebook = new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells = [
        new_markdown_cell(introduction, id="introduction"),
        new_code_cell(loader(key), id="loader", metadata=folded),
    ]
    for code, name, source in cells(key):
        notebook.cells.append((new_code_cell if code else new_markdown_cell)(source, id=name))
    return nbformat.writes(notebook) + "\n"
