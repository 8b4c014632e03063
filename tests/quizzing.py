"""Makes quizzes, and students' hand-ins of them."""

import json
import random
from unittest import mock

from course_tools.cli import main
from course_tools.grading.records import Record, Store
from course_tools.quiz.key import Key

NUMBERS = ["polynomial_at_a_point", "error_of_a_line", "normal_equations_by_hand"]
LETTERS = ["bug_in_rms_error", "residuals_at_a_right_angle"]


def student_id(n):
    return f"s{7000 + n}"


def class_list(path, students):
    lines = [f"{student_id(n)},Given{n} Family{n},mail{n}@example.edu" for n in students]
    path.write_text("\n".join(["id,name,email", *lines]), encoding="utf-8")
    return path


def make(out, roster, *options):
    """Its secret comes from the folder's name, so that a test always meets the same problems."""
    chance = random.Random(out.name)
    with mock.patch("secrets.token_hex", lambda size: chance.randbytes(size).hex()):
        main(["quiz", "--roster", str(roster), "--out", str(out), *map(str, options)])
    return Key.load(out)


def right_answers(key, place):
    return [problem["answer"] for problem in key.problems(key.members[place])]


def opened(folder, typed):
    """The `quiz` of a student who has run the first cell and entered this id."""
    names = {}
    cells = json.loads((folder / "quiz.ipynb").read_bytes())["cells"]
    exec("".join(cells[1]["source"]), names)
    names["student_id"] = typed
    return names["quiz"]


def filled(folder, typed, answers, work=None):
    """A notebook with no outputs. Each answer is Python source, and `work` adds cells above them."""
    notebook = json.loads((folder / "quiz.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for cell in cells.values():
        cell["source"] = "".join(cell["source"])
    cells["student_id"]["source"] = cells["student_id"]["source"].replace('""', repr(typed))
    for number, answer in enumerate(answers, 1):
        cell = cells[f"answer-{number}"]
        cell["source"] = cell["source"].replace("...", answer, 1)
        if work and number in work:
            above = cell | {"id": f"work-{number}", "source": work[number], "outputs": []}
            notebook["cells"].insert(notebook["cells"].index(cell), above)
    return notebook


def hand_in(folder, name, notebook):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")


def found(out, student):
    (entry,) = Record.load(out).entries[student].values()
    return Store(out).load(entry.key)
