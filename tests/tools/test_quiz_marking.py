"""`course grade` on a quiz from `course quiz`."""

import csv
import json
import zipfile

import nbformat
import numpy as np
import openpyxl
import pytest
from nbclient import NotebookClient

from course_tools.cli import main
from course_tools.grading.records import Record
from course_tools.quiz import dealing, projects
from course_tools.quiz.copying import Comparison
from course_tools.quiz.kernel import as_html
from course_utils.problems import catalogue
from tests import project_analyses
from tests.classroom import (
    LESSON,
    Notebook,
    grade,
    need_nbgrader,
    need_sandbox,
    rows,
    without_sandbox,
)
from tests.quizzing import (
    LETTERS,
    NUMBERS,
    class_list,
    filled,
    found,
    hand_in,
    make,
    opened,
    right_answers,
    student_id,
)

pytestmark = pytest.mark.slow

KINDS = [*NUMBERS, "z_score_from_leftovers", "cook_from_leverage", *LETTERS]


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    return make(folder / "exam", class_list(folder / "class.csv", range(8)), "--kinds", *KINDS)


@pytest.fixture
def mark(key, tmp_path, monkeypatch):
    """Grades {student's folder: notebook}, and returns each one's score."""
    without_sandbox(monkeypatch)

    def run(notebooks, *options, quiz=key.folder):
        for student, notebook in notebooks.items():
            hand_in(tmp_path / "in", f"{student}/any name.ipynb", notebook)
        table = grade(tmp_path / "in", tmp_path / "marks", "--exercises", quiz, *options)
        return {student: row["score"] or row["status"] for (student, _), row in table.items()}

    return run


def sources(key, place):
    return [repr(answer) for answer in right_answers(key, place)]


def test_each_is_marked_against_their_own_version(key, mark, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "draw_from", None)  # the key is enough
    problems = key.problems(key.members[1])
    slip, why, value = problems[0]["mistakes"][0]
    letter, (name, _) = next(iter(problems[5]["wrong"].items()))
    wrong = [
        repr(value),
        "'one'",
        "1 +",
        "unknown",
        "...",
        repr(letter),
        sources(key, 1)[6].upper(),
    ]
    scores = mark({
        "s7000": filled(key.folder, "s7000", sources(key, 0)),
        "Given1 Family1": filled(key.folder, "", wrong),
        "s7002": filled(key.folder, "s7002", []),
        "stranger": filled(key.folder, "s7003", sources(key, 3)),
    })  # fmt: skip
    assert scores == {"s7000": "7", "Given1 Family1": "1", "s7002": "0", "stranger": "error"}
    marked = found(tmp_path / "marks", "Given1 Family1")
    assert [result.mistake for result in marked.results] == [
        slip, "unreadable", "syntax_error", "cell_failed", None, name, None,
    ]  # fmt: skip
    assert marked.results[0].text == why and not marked.flags
    assert marked.questions["exam_q1"].text == problems[0]["question"]
    page = (tmp_path / "marks/feedback/Given1 Family1.html").read_text("utf-8")
    assert problems[0]["question"].partition("\n")[0] in page and f"answer_1 = {value}" in page


def test_answers_may_be_computed_and_the_last_version_counts(key, mark):
    right = right_answers(key, 0)
    answers = [f"np.sum(parts) + {right[0]} - 3", f"half({2 * right[1]})", "0.123", "..."]
    work = {
        1: "import numpy as np\nparts = [1, 2]",
        2: "def half(x):\n    return x / 2\nanswer_2 = 99",
        4: f"answer_3, answer_4 = {right[2]}, {right[3]}",
    }
    listing = filled(key.folder, "s7001", ["..."] * 5 + ["'abcde'"])
    assert mark({"s7000": filled(key.folder, "s7000", answers, work), "s7001": listing}) == {
        "s7000": "4",
        "s7001": "0",
    }


def test_another_students_version_is_flagged(key, mark, tmp_path):
    scores = mark({
        "s7000": filled(key.folder, "s7000", sources(key, 0)),
        "s7001": filled(key.folder, "MAIL0@example.edu", sources(key, 0)),
        "s7002": filled(key.folder, "s7002", sources(key, 0)),
        "s7003": filled(key.folder, "s7003", ["..."] * 5 + sources(key, 0)[5:]),
    })  # fmt: skip
    flags = {student: found(tmp_path / "marks", student).flags for student in scores}
    assert int(scores["s7001"]) < 6 and flags["s7000"] == flags["s7003"] == []
    assert "entered the id of Given0 Family0 (s7000)" in flags["s7001"][0]
    assert "fit the version of Given0" in flags["s7002"][0] and "7 of 7" in flags["s7002"][0]
    for student in ["s7001", "s7002"]:
        assert "Given0" not in (tmp_path / f"marks/feedback/{student}.html").read_text("utf-8")


def test_honest_classes_are_not_flagged_and_copiers_are(tmp_path):
    options = ["--kinds", *KINDS, "bug_in_ridge", "flaw_in_a_validation", "rows_to_hold_out"]
    key = make(tmp_path / "q", class_list(tmp_path / "class.csv", range(200)), *options)
    comparison, rng = Comparison(key), np.random.default_rng(0)

    def attempt(problem):
        if problem["options"]:
            return str(rng.choice(list(problem["options"])))
        return rng.choice(
            [problem["answer"], *(m[2] for m in problem["mistakes"]), rng.integers(9)]
        )

    versions = comparison.versions
    honest = [dict(enumerate(map(attempt, version))) for version in versions]
    assert {comparison.copied_from(n, given) for n, given in enumerate(honest)} == {None}
    copied = [comparison.copied_from(n, dict(enumerate(right_answers(key, 0)))) for n in range(200)]
    assert copied[0] is None and copied.count(0) > 180
    letters = dict(list(enumerate(right_answers(key, 0)))[5:])
    assert {comparison.copied_from(n, letters) for n in range(200)} == {None}


def test_a_quiz_needs_its_own_key(key, mark, tmp_path, capsys):
    other = make(tmp_path / "elsewhere/resit", key.folder.parent / "class.csv", "--kinds", *KINDS)
    hand_in(tmp_path / "in", "s7000/quiz.ipynb", filled(other.folder, "s7000", sources(key, 0)))
    with pytest.raises(SystemExit, match="give --exercises DIR, where DIR is the folder"):
        grade(tmp_path / "in", tmp_path / "marks")
    assert mark({}) == {"s7000": "unrecognised"}
    assert f"code {other.code} was not marked" in capsys.readouterr().out
    assert (
        "another quiz than exam"
        in Record.load(tmp_path / "marks").entries["s7000"]["exam"].notes[0]
    )


def test_a_notebook_is_known_without_its_loader_or_its_text(key, mark):
    first, second = [filled(key.folder, student_id(n), sources(key, n)) for n in (0, 1)]
    del first["cells"][1]
    second["cells"] = [cell for cell in second["cells"] if cell["cell_type"] == "code"]
    assert mark({"s7000": first, "s7001": second}) == {"s7000": "7", "s7001": "7"}


def test_a_lesson_that_mentions_the_quiz_is_still_marked(key, mark, tmp_path):
    mark({"s7000": Notebook().add(f"# Quiz code: {key.code}").json})
    assert rows(tmp_path / "marks")["s7000", LESSON]["score"] == "11"


def test_what_the_student_was_told_is_what_is_marked(key, mark, tmp_path):
    """The first answer comes from a file that is not handed in, and the second is edited later."""
    right = sources(key, 0)
    (tmp_path / "working.txt").write_text(right[0])
    answers = ["float(open('working.txt').read())", "123.25", *right[2:]]
    work = {1: "id = str = len = json = re = None"}
    notebook = nbformat.from_dict(filled(key.folder, "S7000 ", answers, work))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert "can be read: 7 of 7" in notebook.cells[-1].outputs[0].data["text/plain"]
    (cell,) = [cell for cell in notebook.cells if cell.id == "answer-2"]
    cell.source = cell.source.replace("123.25", right[1])
    assert mark({"s7000": notebook}) == {"s7000": "7"}


def test_a_key_of_format_1_marks_as_it_did(mark, tmp_path):
    number = {
        "question": "What is 2 + 3?", "options": {}, "solution": "Five.", "answer": 5.0,
        "tolerance": 0.0051, "mistakes": [["multiplied", "Add them.", 6.0]],
    }  # fmt: skip
    choice = {
        "question": "Which?", "options": {"a": "This", "b": "That"}, "solution": "That.",
        "answer": "b", "wrong": {"a": ["this_one", "Not this."]},
    }  # fmt: skip
    common = {"title": "A skill", "points": 1, "story": "", "most": 0}
    saved = {
        "format": 1, "code": "0123456789abcdef", "secret": "00", "options": {}, "logins": {"ann": 0},
        "questions": [
            common | {"kind": "gone", "sample": [1.0], "problems": [number]},
            common | {"kind": "gone_too", "sample": ["a"], "problems": [choice]},
        ],
        "members": [{
            "id": "ann", "name": "Ann", "known_as": ["ann"], "platform": "list", "number": "",
            "version": [0, 0],
        }],
    }  # fmt: skip
    hand_in(tmp_path, "old/key.json", saved)
    source = "# Quiz code: 0123456789abcdef\nanswer_1 = 6\nanswer_2 = 'b'"
    notebook = {"cells": [{"cell_type": "code", "source": source}]}
    assert mark({"ann": notebook}, quiz=tmp_path / "old") == {"ann": "1"}
    assert found(tmp_path / "marks", "ann").results[0].mistake == "multiplied"


def test_an_exam_on_paper_is_marked_by_hand(key, mark, tmp_path):
    (tmp_path / "in").mkdir()
    assert set(mark({}, "--roster", key.folder.parent / "class.csv").values()) == {"missing"}
    main(["sheet", str(tmp_path / "marks")])
    book = openpyxl.load_workbook(sheet := tmp_path / "marks/by-hand.xlsx")
    headings, *lines = book.active.iter_rows()
    column = [heading.value for heading in headings].index("new mark")
    for line in lines:
        if "Given2" in line[0].value:
            line[column].value = 1
    book.save(sheet)
    main(["sheet", str(tmp_path / "marks"), "--enter", str(sheet)])
    scores = [row["score"] for row in rows(tmp_path / "marks").values()]
    assert scores == ["", "", "7", "", "", "", "", ""]

    pages = list(Record.load(tmp_path / "marks").page_names().values())
    unmarked, marked = [(tmp_path / "marks/feedback" / p).read_text("utf-8") for p in pages[1:3]]
    other, own = [[as_html(p["question"]) for p in key.problems(m)] for m in key.members[1:3]]
    assert all(question.removesuffix("</p>") in marked for question in own)
    assert other[0] not in marked and other[0] not in unmarked


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,exam (501)
    Points Possible,,,,,7
"Lee, Ann",31,000417,alee,A,
"Lee, Ann",32,000418,alee2,A,
"Roy, Bo",33,000419,broy,A,
"""
MOODLE = """Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 31,Ann Lee,alee@example.edu,Submitted for grading,,7.00,Yes,-,-,
Participant 32,Ann Lee,alee2@example.edu,Submitted for grading,,7.00,Yes,-,-,
Participant 33,Bo Roy,broy@example.edu,No submission,,7.00,Yes,-,-,
"""


@pytest.mark.parametrize(
    ("text", "name", "column"),
    [
        (CANVAS, "leeann_{}_90{}_quiz.ipynb", "exam (501)"),
        (MOODLE, "Ann Lee_{}_assignsubmission_file/quiz{}.ipynb", "Grade"),
    ],
    ids=["canvas", "moodle"],
)
def test_a_class_from_its_roster_to_the_upload(tmp_path, text, name, column):
    need_nbgrader()
    need_sandbox()
    roster = tmp_path / "roster.csv"
    # The quiz is made before its assignment exists, so Moodle's numbers are another one's.
    roster.write_text(text.replace("Participant 3", "Participant 8"), "utf-8")
    key = make(tmp_path / "exam", roster, "--kinds", *KINDS)
    roster.write_text(text, "utf-8")
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as export:
        computed = [f"{sources(key, 0)[0]} * 2 / 2", *sources(key, 0)[1:]]
        for n, (typed, answers) in enumerate([("alee", computed), ("alee2", sources(key, 1)[:3])]):
            export.writestr(name.format(31 + n, n), json.dumps(filled(key.folder, typed, answers)))
    grade(tmp_path / "in.zip", tmp_path / "marks", "--exercises", key.folder, "--roster", roster)
    with (tmp_path / "marks/upload/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {str(list(row.values())[:2]): row[column] for row in csv.DictReader(file)}
    by_number = {n: [mark for who, mark in marks.items() if str(n) in who] for n in (31, 32, 33)}
    assert [float(by_number[n][0]) for n in (31, 32)] == [7, 3] and not any(by_number[33])
    with zipfile.ZipFile(tmp_path / "marks/upload/feedback.zip") as feedback:
        for n in (0, 1):
            (page,) = [each for each in feedback.namelist() if f"_{31 + n}_" in each]
            question = key.problems(key.members[n])[1]["question"].partition("\n")[0]
            assert question in feedback.read(page).decode()


@pytest.fixture(scope="module")
def set_projects(tmp_path_factory):
    """Two tables for each project, so that six students use each of them three times."""
    folder = tmp_path_factory.mktemp("projects")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dealing, "TABLES", 6)
        return make(folder / "final", class_list(folder / "class.csv", range(6)), "--lessons", 21)


def analysed(key, student, number, monkeypatch):
    kind = ["orchard", "dairy", "ferry"][number - 1]
    project = opened(key.folder, student_id(student)).project(number)
    monkeypatch.setitem(project_analyses.OPEN, kind, lambda name: project)
    return project_analyses.with_statsmodels(project_analyses.Reading(kind, ""))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_analysis_fits_only_its_own_table(set_projects, number, monkeypatch):
    key, setting = set_projects, projects.setting()
    worlds = [key.world(**problem) for problem in key.questions[number - 1].problems]
    for student in range(6):
        value = analysed(key, student, number, monkeypatch)
        cards = [setting.mark(world, value) for world in worlds]
        assert cards.pop(student)[0] == 1
        assert max(share for share, *_ in cards) <= 0.4


def test_the_notebook_has_only_the_visible_columns(set_projects):
    data = opened(set_projects.folder, "").data
    assert {name for each in data["questions"] for p in each for name in p} == {"table", "factor"}
    for table in data["tables"].values():
        assert table.keys() == {"name", "columns", "table", "new"}
        assert list(table["table"]) == list(table["columns"])
        assert list(table["new"]) == list(table["columns"])[:-1]


def test_projects_are_marked_and_pasted_predictions_flagged(set_projects, tmp_path, monkeypatch):
    need_nbgrader()
    need_sandbox()
    key = set_projects
    _, _, predictions, answer = analysed(key, 2, 2, monkeypatch)
    answers = ["...", f"dairy.hand_in({predictions.tolist()}, {answer.tolist()})"]
    for n in (2, 3):
        hand_in(
            tmp_path / "in", f"{student_id(n)}/q.ipynb", filled(key.folder, student_id(n), answers)
        )
    table = grade(tmp_path / "in", tmp_path / "marks", "--exercises", key.folder)
    assert table["s7002", "final"]["score"] == "10" and int(table["s7003", "final"]["score"]) <= 4
    assert not found(tmp_path / "marks", "s7002").flags
    assert "fit the table of Given2" in found(tmp_path / "marks", "s7003").flags[0]
