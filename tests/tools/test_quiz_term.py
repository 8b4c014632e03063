"""A quiz together with the class list: finding its key, groups, later worksheets, and a term's total."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from course_tools.cli import main
from tests.classroom import grade, without_sandbox
from tests.platforms import Canvas, Moodle, Pupil, load_csv, save_csv
from tests.quizzing import NUMBERS, filled, found, hand_in, make, right_answers

pytestmark = pytest.mark.slow

PUPILS = [
    Pupil(31, "Ann", "Lee", "alee", "00123", "Ann & Bo"),
    Pupil(32, "Ann", "Lee", "alee2", "00124", "Red"),
    Pupil(33, "Zoë", "Diaz", "zoe", "00125", "Red"),
    Pupil(34, "Bo", "Kim", "bkim", "00126", "Ann & Bo"),
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    return make(folder / "quiz_1", Moodle(folder, PUPILS).roster(), "--kinds", *NUMBERS)


@pytest.fixture
def key(made, tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    (tmp_path / "current").mkdir()
    monkeypatch.chdir(tmp_path / "current")
    return replace(made, folder=shutil.copytree(made.folder, tmp_path / "quiz_1"))


def answered(key, place, right=3, typed=None):
    answers = [repr(answer) for answer in right_answers(key, place)[:right]]
    return filled(key.folder, PUPILS[place].sis if typed is None else typed, answers)


def with_work(works):
    return [
        replace(pupil, work=json.dumps(works[place]).encode() if place in works else None)
        for place, pupil in enumerate(PUPILS)
    ]


def three_of_four(key):
    return with_work({place: answered(key, place, 3 - place) for place in range(3)})


def uploaded(out, heading="Grade"):
    header, *lines = load_csv(out / "upload/grades.csv")
    return [line[header.index(heading)] for line in lines]


@pytest.mark.parametrize("out", ["marks", "quiz_1", "quiz_1/marks"])
def test_the_key_is_found_in_or_beside_the_marks(key, tmp_path, capsys, out):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/key.json").write_text("[]")
    site = Moodle(tmp_path / "site", three_of_four(key), maximum=30)
    grade(site.submissions(), tmp_path / out, "--roster", site.roster())
    assert uploaded(tmp_path / out) == ["30", "20", "10", ""]
    assert "Handed in nothing: Bo Kim." in capsys.readouterr().out
    grade(site.submissions(), tmp_path / out)
    assert "Notebooks run: 0; unchanged: 3" in capsys.readouterr().out


def test_no_key_is_guessed(key, tmp_path):
    for place in range(3):
        hand_in(tmp_path / "in", f"{PUPILS[place].sis}/quiz.ipynb", answered(key, place))
    shutil.copytree(key.folder, tmp_path / "copy")
    with pytest.raises(SystemExit, match="both hold this quiz's key"):
        grade(tmp_path / "in", tmp_path / "marks")
    shutil.rmtree(tmp_path / "copy")
    key.folder.rename(tmp_path / "in/00126")  # as if a student had handed one in
    os.chdir(tmp_path / "in")
    with pytest.raises(SystemExit, match="give --exercises"):
        grade(tmp_path / "in", tmp_path / "marks")


def test_a_quiz_that_one_student_handed_in_by_mistake_is_not_set(key, tmp_path):
    lesson = {"cells": [{"cell_type": "code", "source": "trap_size = 25"}]}
    for name, notebook in [("00123", answered(key, 0)), ("00124", lesson), ("00125", lesson)]:
        hand_in(tmp_path / "in", f"{name}/work.ipynb", notebook)
    assert {lesson for _, lesson in grade(tmp_path / "in", tmp_path / "marks")} == {"00_start_here"}


def test_a_group_answers_the_version_of_any_member(key, tmp_path):
    pupils = with_work({0: answered(key, 3), 1: answered(key, 2, 2)})
    site = Moodle(tmp_path / "site", pupils, groups={"Ann & Bo": 7, "Red": 8}, maximum=30)
    grade(site.submissions(), tmp_path / "marks", "--roster", site.roster())
    assert uploaded(tmp_path / "marks") == ["30", "20", "20", "30"]
    pages = site.import_feedback(tmp_path / "marks/upload/feedback.zip")
    assert "Feedback for Ann &amp; Bo<" in pages[31] and pages[31] == pages[34] != pages[32]

    site.pupils = with_work({0: answered(key, 1), 1: answered(key, 2, typed="")})
    table = grade(site.submissions(), tmp_path / "strangers", "--roster", site.roster())
    assert {row["status"] for row in table.values()} == {"error"}
    assert uploaded(tmp_path / "strangers") == [""] * 4


def test_one_members_folder_may_hold_another_members_version(key, tmp_path):
    lines = [["id", "group"], *([pupil.sis, pupil.group] for pupil in PUPILS)]
    roster = save_csv(tmp_path / "class.csv", lines)
    hand_in(tmp_path / "in", "00123/quiz.ipynb", answered(key, 3))
    options = ["--exercises", key.folder, "--roster", roster, "--groups", roster]
    grade(tmp_path / "in", tmp_path / "marks", *options)
    assert uploaded(tmp_path / "marks", "score") == ["3", "", "", "3"]
    assert not found(tmp_path / "marks", "00123").flags


def without_ids(site):
    return save_csv(site.folder / "bare.csv", [r[:2] + r[4:] for r in load_csv(site.roster())])


def test_participant_numbers_never_join_two_worksheets(tmp_path, monkeypatch, capsys):
    without_sandbox(monkeypatch)
    first = Moodle(tmp_path / "first", PUPILS, maximum=30)
    key = make(tmp_path / "quiz", without_ids(first), "--kinds", *NUMBERS)
    assert "For Ann Lee that is Participant 31" in capsys.readouterr().out
    first.pupils = three_of_four(key)
    grade(first.submissions(), tmp_path / "marks", "--roster", without_ids(first))
    assert uploaded(tmp_path / "marks") == ["30", "20", "10", ""]
    for shift in (1, 100):
        pupils = [replace(pupil, number=pupil.number + shift) for pupil in first.pupils]
        later = Moodle(tmp_path / "later", pupils)
        with pytest.raises(SystemExit, match="need an id in common"):
            grade(later.submissions(), tmp_path / "later marks", "--roster", without_ids(later))


def test_a_worksheet_may_hold_a_long_online_text(key, tmp_path):
    site = Moodle(tmp_path / "site", three_of_four(key), maximum=30)
    site.comments[31] = "word " * 50_000
    grade(site.submissions(), tmp_path / "marks", "--roster", site.roster())
    assert uploaded(tmp_path / "marks") == ["30", "20", "10", ""]


def test_namesakes_are_told_apart_in_what_is_printed(key, tmp_path, capsys):
    site = Moodle(tmp_path / "site", with_work({0: answered(key, 0)}))
    grade(site.submissions(), tmp_path / "marks", "--roster", site.roster())
    assert "Handed in nothing: Ann Lee (00124); Zoë Diaz; Bo Kim." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("platform", "held", "line"),
    [
        (Canvas, "7.50", ["75", "75", "marks: the grade in the roster"]),
        (Canvas, "B+", ["", "", "marks: the roster has the grade B+"]),
        (Moodle, "40,00", ["40", "40", "marks: the grade in the roster"]),
    ],
)
def test_a_grade_typed_into_the_platform_is_not_totalled_as_0(key, tmp_path, platform, held, line):
    site = platform(tmp_path / "site", three_of_four(key))
    site.scores = {(8, 34): held, 34: held, (8, 31): "1", 31: "1"}
    column = ["--column", "Quiz"] if platform is Canvas else []
    grade(site.submissions(), tmp_path / "marks", "--roster", site.roster(), *column)
    main(["total", str(tmp_path / "marks"), "--out", str(tmp_path / "term.csv")])
    table = {row[0]: row[2:] for row in load_csv(tmp_path / "term.csv")}
    assert table["00126"] == line and table["00123"] == ["100", "100", ""]


def test_names_can_be_printed_where_the_terminal_lacks_their_letters(tmp_path):
    roster = Moodle(tmp_path, PUPILS[2:]).roster()
    command = ["quiz", "--kinds", NUMBERS[0], "--roster", roster, "--out", tmp_path / "quiz"]
    done = subprocess.run(
        [sys.executable, "-m", "course_tools", *command],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"For Zo\\xeb Diaz" in done.stdout
