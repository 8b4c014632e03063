"""Which version counts, and what becomes of marks over several runs. No sandbox is started."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from course_tools.cli import main
from course_tools.grading import running
from course_tools.grading.assignments import all_assignments
from course_tools.grading.folder import locked
from course_tools.grading.marking import Marker
from course_tools.grading.notebooks import Cell, Notebook
from course_tools.grading.records import Record, Settings
from course_tools.grading.sandbox import Limits
from course_utils.checking.keeping import pack
from course_utils.checking.scores import RECORD
from course_utils.maths.curves import polynomial as the_courses_own
from tests.classroom import LESSON, grade, lost, marked, rows, without_sandbox, write
from tests.utils.test_keeping import cell

pytestmark = pytest.mark.slow  # nbgrader takes seconds to import

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "example_quiz"
RIGHT = "import numpy as np\ndef polynomial(x, w):\n    return np.polyval(w[::-1], x)"
WRONG = RIGHT.replace("[::-1]", "")
SLOPE = "def slope_through_origin(x, t):\n    return ratio(x @ t, x @ x)"
OTHER, OTHER_ANSWER = "00_start_here", "trap_size = 25"


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    without_sandbox(monkeypatch)


def notebook(*sources, says=None, kept=None):
    """A source may come with its execution count. `kept` has (share, packed answer) by exercise."""
    pairs = [source if isinstance(source, tuple) else (source, None) for source in sources]
    cells = [
        {"cell_type": "code", "source": s, "execution_count": n, "outputs": []} for s, n in pairs
    ]
    if says:
        cells[0]["outputs"].append({"data": {"text/plain": [f"Correct.\n[{says} points]"]}})
    if kept:
        record = {name: {"share": share, "answer": each} for name, (share, each) in kept.items()}
        cells[0]["outputs"].append({"metadata": {RECORD: record}})
    return json.dumps({"cells": cells}).encode()


def packed(source):
    return pack(cell(source)["polynomial"])


class Course:
    def __init__(self, folder):
        self.into, self.out = folder / "in", folder / "out"
        self.quiz = Path(shutil.copytree(EXAMPLE, folder / "quiz"))

    def grade(self, files=None, *options):
        if files is not None:
            shutil.rmtree(self.into, ignore_errors=True)
            write(self.into, files)
        grade(self.into, self.out, *options)
        return self.scores()

    def scores(self):
        return {key: row["score"] or row["status"] for key, row in rows(self.out).items()}

    def adjust(self, *arguments):
        main(["adjust", str(self.out), *map(str, arguments)])

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    def report(self):
        return (self.out / "report.html").read_text(encoding="utf-8")

    def flags(self):
        return self.report().partition("Marks to look at")[2].partition("<h2>")[0]

    def edit_quiz(self, old, new):
        path = self.quiz / "exercises.py"
        assert old in (source := path.read_text(encoding="utf-8"))
        path.write_text(source.replace(old, new), encoding="utf-8")

    def files(self):
        shown = [*self.out.glob("[!.]*.*"), *self.out.glob("feedback/*")]
        return {path: path.read_bytes() for path in shown}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_a_forged_output_earns_nothing_and_is_reported(course):
    claims = {
        "no answer": (1, ""),
        "wrong answer": (1, packed(WRONG)),
        "borrowed": (1, pack(the_courses_own)),
        "a verdict": (1, pack({"score": 2})),
        "junk": (1, "junk"),
    }
    files = {f"{n}/a.ipynb": notebook(WRONG, kept={"polynomial": c}) for n, c in claims.items()}
    files["words/a.ipynb"] = notebook(WRONG, says="polynomial: 2 of 2")
    assert set(course.grade(files).values()) == {"0"}
    assert course.flags().count("a stored check says Correct, and the mark is 0 of 2") == len(files)


@pytest.mark.parametrize("claim", [(None, 1), ("x", []), (1e999, ""), (-1, {}), (1, "\ud800")])
def test_a_damaged_record_costs_nothing(course, claim):
    files = {"ann/a.ipynb": notebook(RIGHT, kept={"polynomial": claim})}
    assert course.grade(files) == {("ann", LESSON): "2"}


def test_the_kept_answer_is_marked_and_shown_and_the_cells_back_it_up(course):
    right = {"polynomial": (1, packed(RIGHT + "  # <mine>"))}
    files = {
        "spoilt/a.ipynb": notebook(WRONG, kept=right),
        "stale/a.ipynb": notebook(RIGHT, kept={"polynomial": (1, packed(WRONG))}),
        "unchecked/a.ipynb": notebook(
            "error_by_hand = 2.5", kept=right | {"error_by_hand": (0, "")}
        ),
        "cleared/a.ipynb": notebook("error_by_hand = 2.5", kept=right),
    }
    scores = {student: score for (student, _), score in course.grade(files).items()}
    assert scores == {"spoilt": "2", "stale": "2", "unchecked": "2", "cleared": "3"}
    assert "np.polyval(w[::-1], x)  # &lt;mine&gt;" in course.page("spoilt")
    assert course.flags().count("<tr><td>") == 1
    assert all(
        "but was never checked" in text for text in (course.flags(), course.page("unchecked"))
    )


def test_in_a_quiz_the_version_last_run_counts(course):
    right, wrong = "point_at_zero = 'c'", "point_at_zero = 'a'"
    good, bad = "ratio = lambda a, b: a / b", "ratio = lambda a, b: b / a"
    cases = {
        "draft never run": ([(right, 3), wrong], "1"),
        "upper run later": ([(right, 9), (wrong, 4)], "1"),
        "right one run earlier": ([(wrong, 9), (right, 4)], "0"),
        "nothing run": ([wrong, right], "1"),
        "every letter": ([right, wrong], "0"),
        "typed and not run": ([("point_at_zero = ...", 5), right], "1"),
        "helper mended": ([(good, 7), (bad, 1), (SLOPE, 2)], "3"),
        "helper spoilt": ([(bad, 7), (good, 1), (SLOPE, 2)], "0"),
        "name reused": ([(good, 1), (SLOPE, 2), ("slope_through_origin = 1.3", 3)], "3"),
    }
    files = {f"{name}/a.ipynb": notebook(*cells) for name, (cells, _) in cases.items()}
    files["record/a.ipynb"] = notebook(wrong, kept={"point_at_zero": (1, pack("c"))})
    expected = {(name, "quiz"): score for name, (_, score) in cases.items()}
    assert course.grade(files, "--exercises", course.quiz) == expected | {("record", "quiz"): "0"}
    assert marked(course.out, "upper run later", "quiz").code == {"point_at_zero": right}
    assert bad in marked(course.out, "helper spoilt", "quiz").code["slope_through_origin"]


def test_every_wrong_letter_is_counted(course):
    answers = ["bd", "abd", "d", "cd"]
    course.grade({f"{a}/a.ipynb": notebook(f"linear_models = {a!r}") for a in answers})
    (exercise,) = [
        e for a in all_assignments([]) for e in a.lesson.exercises if e.name == "linear_models"
    ]
    row = "<strong>{} × <code>{}</code>".format
    assert row(4, exercise.wrong["d"][0]) in course.report()
    assert row(2, exercise.wrong["b"][0]) in course.report()


def test_a_script_or_a_page_is_not_a_missing_notebook(course):
    files = {"ann/a.ipynb": notebook(RIGHT), "ann/data.csv": b"", "bo/a.py": RIGHT.encode()}
    files |= {"cy/a.html": b"<p>", "di/.keep": b""}
    scores = course.grade(files, "--lessons", "00", "02")
    assert [scores[s, LESSON] for s in ("bo", "cy", "di")] == ["unrecognised"] * 2 + ["missing"]
    assert scores["ann", OTHER] == "missing" and "Only the .ipynb" in course.page("bo")


@pytest.mark.parametrize(
    ("file", "old", "new", "same"),
    [
        ("{}_907_a.ipynb", "leeann_31", "smithann_31", True),
        ("{}_assignsubmission_file/a.ipynb", "Ann Lee_31", "Ann Leigh_31", True),
        ("{}_assignsubmission_file/a.ipynb", "Ann Lee_31", "Red team_31", False),
        ("{}/a.ipynb", "team_1", "group_1", False),
    ],
)
def test_a_corrected_name_keeps_its_marks_and_a_stranger_gets_none(course, file, old, new, same):
    course.grade({file.format(old): notebook(WRONG)})
    course.adjust(old, "polynomial", 1.5, "--comment", "Nearly.")
    scores = course.grade({file.format(new): notebook(WRONG)})
    if same:
        assert scores == {(new, LESSON): "1.5"} and "Nearly." in course.page(new)
        assert os.listdir(course.out / "feedback") == [f"{new}.html"] and not course.flags()
    else:
        assert scores == {(new, LESSON): "0", (old, LESSON): "missing"}
        assert "your mark of 1.5 stands" in course.flags()


def test_two_names_with_one_canvas_number_are_flagged_and_then_joined(course):
    old, new = {"leeann_31_7_a.ipynb": notebook(WRONG)}, {"liann_31_8_a.ipynb": notebook(WRONG)}
    course.grade(old | new)
    course.adjust("leeann_31", "polynomial", 1)
    assert "one Canvas number" in course.flags()
    assert course.grade(new) == {("liann_31", LESSON): "1"} and not course.flags()


def test_a_mark_by_hand_is_flagged_until_it_is_confirmed(course):
    course.grade({f"{s}/a.ipynb": notebook(WRONG) for s in ("ann", "bo", "cy")})
    for student in ("ann", "bo", "cy"):
        course.adjust(student, "polynomial", 1)
    assert not course.flags()
    again = {"ann": RIGHT, "bo": WRONG + " + 1", "cy": WRONG + "\nscratch = 1"}
    for _ in range(2):
        assert set(
            course.grade({f"{s}/a.ipynb": notebook(a) for s, a in again.items()}).values()
        ) == {"1"}
        assert "has gone from 0 to 2" in course.flags() and "answer has changed" in course.flags()
        assert "cy.html" not in course.flags()
    course.adjust("ann", "polynomial", "auto")
    course.adjust("bo", "polynomial", 1)
    assert not course.flags() and course.scores()["ann", LESSON] == "2"


def test_a_mark_by_hand_never_stands_beside_the_opposite_verdict(course):
    course.grade({"ann/a.ipynb": notebook(WRONG), "bo/a.ipynb": notebook(RIGHT)})
    course.adjust("ann", "polynomial", 2)
    course.adjust("bo", "polynomial", 0)
    assert "Not yet" not in course.page("ann") and "Correct" not in course.page("bo")


def test_a_mark_by_hand_follows_its_exercises_points(course):
    course.grade({"ann/a.ipynb": notebook("slope_by_hand = 1.3")}, "--exercises", course.quiz)
    course.adjust("ann", "slope_through_origin", 1.5)
    course.adjust("ann", "point_at_zero", 1)
    course.edit_quiz("points=3", "points=1")
    for _ in range(2):
        assert course.grade() == {("ann", "quiz"): "2.5"}
        assert "your 1.5 of 3 is now 0.5 of 1" in course.flags()
    course.edit_quiz('"point_at_zero"', '"renamed"')
    assert course.grade() == {("ann", "quiz"): "1.5"} and "no longer an exercise" in course.flags()
    course.edit_quiz('"renamed"', '"point_at_zero"')
    assert course.grade() == {("ann", "quiz"): "2.5"}


def test_a_regrade_remembers_its_settings_and_keeps_other_lessons(course, capsys):
    files = {"ann/a.ipynb": notebook(RIGHT), "ann/b.ipynb": notebook(OTHER_ANSWER)}
    assert course.grade(files, "--lessons", "02", "--seed", 7, "--timeout", 3) == {
        ("ann", LESSON): "2"
    }
    assert course.grade() == {("ann", LESSON): "2"}
    both = course.grade(None, "--lessons", "00", "--seed", 8)
    assert both == {("ann", OTHER): "1", ("ann", LESSON): "2"}
    capsys.readouterr()
    assert course.grade() == both and "run: 0; unchanged: 2" in capsys.readouterr().out
    assert Record.load(course.out).settings == {LESSON: Settings(7, 3), OTHER: Settings(8, 3)}


def test_a_lost_notebook_is_flagged_and_a_partial_export_is_refused(course):
    files = {f"{s}/a.ipynb": notebook(RIGHT) for s in ("ann", "bo", "cy")}
    course.grade(files)
    before = course.files()
    with pytest.raises(SystemExit, match="3 of the 3 notebooks"):
        course.grade({"late/a.ipynb": notebook(RIGHT)})
    assert course.files() == before
    del files["cy/a.ipynb"]
    for _ in range(2):
        assert course.grade(files)["cy", LESSON] == "missing" and "gave 2 points" in course.flags()


def test_a_run_that_fails_keeps_the_earlier_marks(course, monkeypatch):
    course.grade({"ann/a.ipynb": notebook(RIGHT)})
    monkeypatch.setattr(Marker, "mark", None)
    assert course.grade(None, "--seed", 1) == {("ann", LESSON): "2"}
    assert "from an earlier run" in course.flags()


def test_ctrl_c_leaves_the_old_marks_or_the_new(course, monkeypatch):
    from course_tools.grading import reports

    def interrupted(patch, owner, name):
        usual = getattr(owner, name)
        patch.setattr(owner, name, lambda *a: (signal.raise_signal(signal.SIGINT), usual(*a))[1])

    course.grade({"ann/a.ipynb": notebook(WRONG)})
    before, usual = course.files(), signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="carries on"):
        interrupted(patch, running.Run, "finish")
        course.grade({"ann/a.ipynb": notebook(RIGHT)})
    assert course.files() == before
    interrupted(monkeypatch, reports, "write_whole")
    assert (
        course.grade() == {("ann", LESSON): "2"}
        and lost(course.out, "ann").get("polynomial") is None
    )
    signal.signal(signal.SIGINT, usual)


def test_a_second_command_on_one_folder_is_told_to_wait(course):
    course.out.mkdir()
    with locked(course.out), pytest.raises(SystemExit, match="Another command"):
        course.grade({"ann/a.ipynb": notebook(RIGHT)})
    assert course.grade() == {("ann", LESSON): "2"}


def test_a_new_gradebook_has_nbgraders_stamp(course, monkeypatch):
    import sqlite3

    monkeypatch.setenv("PATH", "")
    course.grade({"ann/a.ipynb": notebook(RIGHT)})
    paths = [course.out, Path(__file__).parents[1] / "released/marks"]
    books = [
        sqlite3.connect(f"{(path / 'gradebook.db').as_uri()}?mode=ro", uri=True) for path in paths
    ]
    ours, nbgraders = [book.execute("SELECT * FROM alembic_version").fetchall() for book in books]
    assert ours == nbgraders != []


def test_a_stored_result_is_not_used_once_anything_behind_it_changes(course):
    def key(seed=0, limits=(), code="a = 1", **outputs):
        marker = Marker(all_assignments([course.quiz])[-1], seed, Limits(*limits), True)
        return marker.key(Notebook([Cell(True, code, 0)], **outputs))

    keys = [
        key(),
        key(),
        key(seed=1),
        key(limits=[2]),
        key(code="a = 2"),
        key(kept={"a": {"b": 1}}),
    ]
    course.edit_quiz("points=3", "points=2")
    assert keys[0] == keys[1] and len({*keys, key()}) == 6
