"""The students' copy of a quiz has all of the questions and none of the answers."""

import base64
import shutil
from pathlib import Path

import nbformat
import pytest

from course_tools.building import read_source
from course_tools.cli import main
from course_tools.grading import handout
from tests.classroom import InProcess, need_nbgrader

pytestmark = pytest.mark.slow

QUIZ = Path(__file__).resolve().parents[2] / "docs" / "example_quiz"


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    need_nbgrader()
    monkeypatch.setattr(handout, "Supervisor", InProcess)
    return Path(shutil.copytree(QUIZ, tmp_path / "quiz"))


def hand_out(quiz, old="", new=""):
    if old:
        source = (quiz / "lesson.py").read_text(encoding="utf-8")
        (quiz / "lesson.py").write_text(source.replace(old, new), encoding="utf-8")
    main(["handout", str(quiz), "--out", str(quiz.parent / "quiz.ipynb")])
    return nbformat.read(quiz.parent / "quiz.ipynb", 4)


@pytest.mark.parametrize(
    "stub",
    [
        "n = len(x) - 1\n    w = ...\n    return w",
        "w = 0.0  # your code\n    return w",
        "x = np.asarray(x)\n    raise NotImplementedError",
    ],
)
def test_a_stub_may_have_several_lines(quiz, stub, monkeypatch):
    monkeypatch.setattr(handout, "execute", lambda notebook, files: None)
    assert any(stub in cell.source for cell in hand_out(quiz, "return ...", stub).cells)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hand = ...", "hand = 1.3"),
        ("hand = ...", "hand = 1.3\nslope_by_hand = ..."),
        ("zero = ...", "zero = 'c'"),
        ("return ...", "return x @ t / (x @ t)"),
        ("return ...", "return np.linalg.lstsq(x[:, None], t)[0][0]"),
        ("return ...", "w = np.sum(x * t) / np.sum(x**2)\n    return ..."),
    ],
)
def test_a_handout_never_holds_an_answer(quiz, old, new):
    with pytest.raises(SystemExit, match="more than a stub"):
        hand_out(quiz, old, new)


def test_images_go_with_it_and_no_cell_looks_as_if_it_was_run(quiz):
    pasted = {"image/png": base64.b64encode(b"pasted").decode()}
    lesson = read_source(quiz / "lesson.py")
    lesson.cells[0].source += "\n![a](attachment:my%20plot.png) ![b](spring.png)"
    lesson.cells[0].attachments = {"my plot.png": pasted, "deleted answer.png": pasted}
    nbformat.write(lesson, quiz / "lesson.ipynb")
    (quiz / "lesson.py").unlink()
    with pytest.raises(SystemExit, match="spring.png"):
        hand_out(quiz)
    (quiz / "spring.png").write_bytes(b"linked")
    notebook = hand_out(quiz)
    nbformat.validate(notebook)
    images = notebook.cells[0].attachments
    assert {base64.b64decode(image["image/png"]) for image in images.values()} == {
        b"pasted",
        b"linked",
    }
    assert len(images) == 2 and "(attachment:linked-1.png)" in notebook.cells[0].source
    assert not any(cell.get("execution_count") for cell in notebook.cells)
