"""A quiz taken in real JupyterLab, and the file that it saves."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests import lab
from tests.classroom import grade, without_sandbox
from tests.quizzing import class_list, make, right_answers

pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason=lab.NO_BROWSER
)
expect.set_options(timeout=60_000)


def cell(page, name):
    ids = page.evaluate(
        "window.jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.id)"
    )
    return page.locator(lab.CELL).nth(ids.index(name))


def enter(page, name, line):
    """Type over the cell's first line, and run it. Returns its output."""
    cell(page, name).locator(".cm-line").first.click()
    for key in ("Home", "Shift+End"):
        page.keyboard.press(key)
    page.keyboard.insert_text(line)
    page.keyboard.press("Shift+Enter")
    return cell(page, name).locator(".jp-OutputArea")


def test_a_student_takes_a_quiz(tmp_path, monkeypatch):
    roster, home = class_list(tmp_path / "class.csv", range(2)), tmp_path / "in" / "s7001"
    key = make(tmp_path / "exam", roster, "--kinds", "error_of_a_line", "read_trend_residuals")
    number, letter = right_answers(key, 1)
    (tmp_path / "lessons").mkdir()
    shutil.copy(key.folder / "quiz.ipynb", tmp_path / "lessons")
    with lab.server(tmp_path / "lessons") as address, lab.browser(1280, 800) as page:
        lab.open_notebook(page, address, "quiz.ipynb")
        lab.run_all(page)
        expect(cell(page, "student_id")).to_contain_text("First put your id")
        expect(enter(page, "student_id", "student_id = 7001")).to_contain_text("is not on this")
        expect(enter(page, "student_id", 'student_id = " S7001"')).to_contain_text("your own id")
        lab.run_all(page)
        picture = cell(page, "question-2-0").locator("img")
        expect(picture).to_have_attribute("alt", key.questions[1].problems[1]["alt"])
        expect(picture).to_have_js_property("naturalWidth", 576)
        expect(enter(page, "answer-1", "answer_1 = 1,5")).to_contain_text("cannot be read")
        told = enter(page, "answer-1", f"answer_1 = {2 * number} / 2")
        expect(told).to_contain_text(f"Read as {number:g}")
        expect(enter(page, "answer-2", f"answer_2 = {letter!r}")).to_contain_text("Read as option")
        lab.command(page, "docmanager:save")
    home.mkdir(parents=True)
    shutil.copy(tmp_path / "lessons" / "quiz.ipynb", home)
    without_sandbox(monkeypatch)
    table = grade(home.parent, tmp_path / "marks", "--exercises", key.folder)
    assert table["s7001", "exam"]["score"] == "2"
