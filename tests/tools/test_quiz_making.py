"""`course quiz`: what is dealt, what a student is shown, and what stays in the key."""

import json
import random
import re
import shutil
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from course_tools.cli import main
from course_tools.quiz import dealing, kernel, making, questions
from course_tools.quiz.key import Key, as_data, as_problem
from course_utils import problems
from course_utils.problems.catalogue import kinds
from tests.quizzing import LETTERS, NUMBERS, class_list, make, opened, student_id

OWN = """
from course_utils.problems.problem import Picture, choice, number, skill

@skill("Add <two> prices")
def two_prices(rng):
    a, b = rng.randint(100, 900, 2)
    return number(f"Add ${a} and ${b} <b>.", a + b, [("subtracted", "Add them.", a - b)],
                  hint="HINT", solution=f"WORKED {a + b}")
"""
PICTURED = """
@skill("Read a height")
def height(rng):
    top = rng.randint(1, 500)
    return number("How high?", top, [], hint="", solution="",
                  picture=Picture(lambda ax: ax.plot([0, top]), f"A line, {top} high."))
"""


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr(dealing, "SAMPLE", 5)


@pytest.fixture
def roster(tmp_path):
    return class_list(tmp_path / "class.csv", range(4))


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        make(*arguments)
    return str(stop.value)


def test_everyone_has_the_same_ten_kinds_with_their_own_numbers(tmp_path, roster):
    key = make(tmp_path / "q", roster, "--lessons", "5", "08", "19_causes_and_groups")
    lessons = [problems.catalogue.find_kind(asked.kind).lesson for asked in key.questions]
    assert sorted(map(lessons.count, [5, 8, 19])) == [3, 3, 4]
    assert len({asked.kind for asked in key.questions}) == 10
    for asked in key.questions:
        assert len(set(map(dealing.identity, asked.problems))) == 4
    for n, member in enumerate(key.members):
        quiz = opened(key.folder, student_id(n))
        shown = [quiz.problem(number)["question"] for number in range(1, 11)]
        assert shown == [problem["question"] for problem in key.problems(member)]


def test_the_notebook_holds_no_answer_seed_name_or_id(tmp_path, roster):
    (tmp_path / "own.py").write_text(OWN)
    key = make(tmp_path / "q", roster, "--kinds", *NUMBERS, *LETTERS, "--own", tmp_path / "own.py")
    data, file = opened(key.folder, "").data, (key.folder / "quiz.ipynb").read_text("utf-8")
    assert data.keys() == {"code", "questions", "logins", "versions"}
    assert {name for each in data["questions"] for p in each for name in p} == {
        "question",
        "options",
    }
    text = (file + json.dumps(data)).lower()
    for word in [key.secret, "given0", "family0", "s7000", "mail0", "worked ", "two_prices"]:
        assert word not in text


def test_each_quiz_has_a_large_secret_of_its_own(tmp_path, roster):
    for name in "ab":
        main(
            ["quiz", "--kinds", NUMBERS[1], "--roster", str(roster), "--out", str(tmp_path / name)]
        )
    first, second = Key.load(tmp_path / "a"), Key.load(tmp_path / "b")
    assert len(first.secret) == 64 and first.secret != second.secret and first.code != second.code
    assert first.questions[0].problems != second.questions[0].problems


def test_an_id_is_forgiven_its_form(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("id,login,email\n00123,ALee,ann@x.edu\n77,same,bo@x.edu\n78,same,cy@x.edu")
    folder = make(tmp_path / "q", roster, "--kinds", NUMBERS[0]).folder
    for typed in [
        "00123",
        123,
        123.0,
        np.int64(123),
        " 00 123 ",
        "１２３",
        "alee ",
        "Ann@X.edu",
        "ann",
    ]:
        assert opened(folder, typed).version() == [0]
    for typed, words in [("124", "not on this quiz's"), ("", "put your id"), ("same", "More than")]:
        with pytest.raises(Exception, match=words):
            opened(folder, typed).start()


def test_a_second_run_changes_no_version(tmp_path, roster):
    first = make(tmp_path / "q", roster, "--kinds", *NUMBERS, *LETTERS)
    file = (first.folder / "quiz.ipynb").read_bytes()
    make(first.folder, roster, "--kinds", *NUMBERS, *LETTERS)
    assert (first.folder / "quiz.ipynb").read_bytes() == file

    class_list(roster, [9, 3, 2, 0])  # one joins, one leaves, and the order changes
    roster.write_text(roster.read_text().replace("mail9", "mail0").replace("Family2", "Married"))
    later = make(first.folder, roster)
    assert later.members[2].name == "Given2 Married" and len(later.members) == 5
    for old, new in zip(first.members, later.members, strict=False):
        assert first.problems(old) == later.problems(new)
    assert opened(later.folder, "mail0@example.edu").version() == [0] * 5
    assert opened(later.folder, student_id(9)).version() == [4] * 5
    papers = (later.folder / "papers.html").read_text("utf-8")
    assert "Given9" in papers and "Given1" not in papers

    assert "give a new --out" in refusal(first.folder, roster, "--lessons", "05")
    assert "give a new --out" in refusal(first.folder, roster, "--number", 3)
    (first.folder / "key.json").write_text("{")
    assert "cannot be made again" in refusal(first.folder, roster)
    (first.folder / "key.json").unlink()
    assert "restore its key" in refusal(first.folder, roster, "--lessons", "05")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "Say what to ask"),
        (["--lessons", "00"], "Lesson 00 has no problems"),
        (["--lessons", "02", "--number", "51"], "up to 50"),
        (["--lessons", "02", "--number", "-1"], "--number is -1"),
        (["--lessons", "21", "--number", "3"], "--number counts problems"),
        (["--kinds", "eror_of_a_line"], "Did you mean error_of_a_line"),
        (["--projects", "x"], "orchards, dairy, ferry"),
        (["--own", "nowhere.py"], "is not a file"),
    ],
)
def test_bad_options_are_named(tmp_path, roster, options, words):
    assert words in refusal(tmp_path / "q", roster, *options)
    assert not (tmp_path / "q" / "key.json").exists()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("x = 1", "no function marked @skill"),
        (OWN.replace("a - b", "c"), "two_prices failed"),
        (OWN.replace("a - b", "a + b"), "no usable problem"),
    ],
)
def test_a_faulty_kind_of_ones_own_is_named(tmp_path, roster, source, words):
    (tmp_path / "own.py").write_text(source)
    assert words in refusal(tmp_path / "q", roster, "--own", tmp_path / "own.py")


def test_the_manuals_example_of_a_kind(tmp_path, roster):
    manual = (Path(__file__).parents[2] / "docs/quizzes.md").read_text("utf-8")
    (tmp_path / "own.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1], "utf-8")
    (asked,) = make(tmp_path / "q", roster, "--own", tmp_path / "own.py").questions
    for problem in asked.problems:
        w0, w1, x, t = map(int, re.findall(r"\d+", problem["question"])[:4])
        assert problem["answer"] == w0 + w1 * x - t


def test_the_limits_of_size(tmp_path, roster, monkeypatch):
    many = class_list(tmp_path / "many.csv", range(2501))
    assert "up to 2,500" in refusal(tmp_path / "q", many, "--kinds", NUMBERS[0])
    monkeypatch.setattr(making, "MOST_BYTES", 100)
    assert "the limit is" in refusal(tmp_path / "q", roster, "--kinds", NUMBERS[0])
    assert not (tmp_path / "q" / "key.json").exists()


def test_named_kinds_come_first_and_lessons_fill_the_rest():
    options = {"lessons": ["05"], "kinds": ["error_of_a_line"], "number": 7}
    names = [kind.name for kind in questions.choose_kinds(options, {}, random.Random(0))]
    assert len(names) == 7 and set(names) == {"error_of_a_line", *problems.names(5)}


def test_the_key_has_solutions_and_the_papers_none(tmp_path, roster):
    (tmp_path / "own.py").write_text(OWN)
    roster.write_text(roster.read_text().replace("Given0", "<i>Given0"))
    key = make(tmp_path / "q", roster, "--own", tmp_path / "own.py")
    page, papers = [(key.folder / name).read_text("utf-8") for name in ("key.html", "papers.html")]
    for problem in key.questions[0].problems:
        assert problem["solution"] in page and f"Answer: {problem['answer']:g}" in page
        assert problem["question"].partition(" <b>")[0] + " &lt;b&gt;" in papers
    assert "WORKED" not in papers and "HINT" not in papers and papers.count("<article>") == 4
    assert "<i>" not in page + papers and "<two>" not in page


@pytest.mark.slow
def test_pictures_are_shown_and_shared_once_there_are_too_many(tmp_path, roster, monkeypatch):
    monkeypatch.setattr(dealing, "PANELS", 3)
    monkeypatch.setattr("course_tools.quiz.pictures.PER_PROCESS", 1)
    (tmp_path / "own.py").write_text(OWN + PICTURED)
    key = make(tmp_path / "q", roster, "--own", tmp_path / "own.py")
    assert [len(asked.problems) for asked in key.questions] == [4, 3]
    for n, member in enumerate(key.members):
        shown, problem = opened(key.folder, student_id(n)).problem(2), key.problems(member)[1]
        assert shown["svg"] == key.picture(problem) and shown["alt"] == problem["alt"]
        assert ElementTree.fromstring(shown["svg"]).tag.endswith("svg")
    sources = re.findall(r'<img src="(.*?)"', (key.folder / "papers.html").read_text("utf-8"))
    assert len(sources) == 4 and all((key.folder / source).exists() for source in sources)
    shutil.move(tmp_path / "own.py", tmp_path / "moved.py")
    assert "--own" in refusal(key.folder, class_list(roster, range(5)))
    assert len(make(key.folder, roster, "--own", tmp_path / "moved.py").members) == 5


@pytest.mark.slow
@pytest.mark.parametrize("kind", kinds(), ids=lambda kind: f"{kind.lesson:02}-{kind.name}")
def test_a_stored_problem_marks_as_the_drawn_one_does(kind):
    for seed in range(3):
        problem = problems.draw(kind.name, seed)
        assert dealing.is_simple(problem)
        stored = json.loads(json.dumps(as_data(problem)))
        answers = [*"abcdefgh", "ab", 0, 1.5]
        if not problem.options:
            right = problem.answer
            answers += [
                right,
                -right,
                2 * right,
                right + 0.006,
                *(m[2] for m in stored["mistakes"]),
            ]
        for answer in answers:
            assert as_problem(stored, kind.name).mark(answer) == problem.mark(answer)


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        ("7/2", 3.5), ("−0.5", -0.5), (Fraction(1, 4), 0.25), (np.array([2.0]), 2), ([3], 3),
        (np.float32(2), 2), ("1,5", None), ((1, 5), None), (np.ones(2), None), (np.nan, None),
        (10**400, None), ("1e999999", None), (1j, None), (print, None), ("a", None),
    ],
    ids=lambda value: type(value).__name__,
)  # fmt: skip
def test_how_a_number_is_read(answer, value):
    if value is None:
        with pytest.raises(ValueError, match="Give one number"):
            kernel.as_number(answer)
    else:
        assert kernel.as_number(answer) == value


def test_a_student_is_told_the_same_of_a_right_answer_and_a_wrong_one(tmp_path, roster):
    key = make(tmp_path / "q", roster, "--kinds", NUMBERS[0], LETTERS[0])
    quiz = opened(key.folder, student_id(0))

    def told(number, answer):
        quiz.names[f"answer_{number}"] = answer
        return quiz.reading(number)[1]

    right = key.questions[0].problems[0]["answer"]
    assert [told(1, right), told(1, 999)] == [f"Read as {right:g}", "Read as 999"]
    assert told(2, " (B) ") == "Read as option b: Line 3"
    assert told(1, ...) == "No answer yet."
    assert all("cannot be read" in told(2, answer) for answer in ["z", "ab", 2])
