"""The site's main path, and its formulas, in a stock Firefox."""

from urllib.parse import quote

import pytest

from course_tools.lessons import lesson_paths
from tests import firefox
from tests.browser.needs import require
from tests.static_server import serve

ITEM = "[data-exercise=straight_line]"
# A formula that is broken across lines, or cut off in a box that had room for it.
BAD_FORMULAS = """document.fonts.ready.then(() => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  return [...document.querySelectorAll("math")].filter((math) => {
    const box = math.closest(".long, .formula");
    return math.children.length > 1 || (box && box.scrollWidth > box.clientWidth + 1);
  }).map((math) => math.textContent);
})"""


@pytest.fixture(scope="module")
def tab():
    require(firefox.FIREFOX, "no firefox-esr or firefox on PATH")
    with firefox.tab() as tab:
        yield tab


@pytest.fixture(scope="module")
def address(site):
    with serve(site.parent) as server:
        yield f"{server}{quote(site.name)}/"


def answer(tab, code):
    tab.click(f"{ITEM} :is(textarea, .cm-content)")
    focused = "document.activeElement.matches('.cm-content')"
    firefox.eventually(lambda: tab.evaluate(focused), "the editor")
    tab.press("Control", "a")
    tab.type(code)
    tab.click(f"{ITEM} button.check")


def test_slide_drag_answer_check_and_reload(tab, address):
    tab.goto(f"{address}00_start_here.html")
    tab.click(".course-figure .handles path", drag_by=(0, -70))
    tab.wait_for_text(".course-readout", "M = 3: training error 0.65")
    tab.click(".course-figure input")
    tab.press("End")
    tab.wait_for_text(".course-readout", "M = 9: training error 0.00")

    answer(tab, "def straight_line(x, w0, w1): return w1 * x")
    tab.wait_for_text(f"{ITEM} .course-feedback", "always passes through the origin")
    answer(tab, "def straight_line(x, w0, w1): return w0 + w1 * x")
    tab.wait_for_text(ITEM, "Best: 1 of 1")

    tab.reload()
    tab.wait_for_text(ITEM, "Best: 1 of 1")
    tab.click(f"{ITEM} :is(textarea, .cm-content)")
    tab.wait_for_text(f"{ITEM} .cm-content", "return w0 + w1 * x")
    tab.click(f"{ITEM} button.check")
    tab.wait_for_text(f"{ITEM} .course-feedback", "Correct")
    # Firefox also complains of a formula that it lays out when only half of it has arrived.
    assert [error for error in tab.errors if not error.startswith("Invalid markup")] == []


def test_no_formula_is_broken_or_cut(tab, address):
    for path in lesson_paths():
        tab.goto(f"{address}{path.stem}.html")
        assert tab.evaluate(BAD_FORMULAS) == [], path.stem
