"""Every solution and every listed mistake gets the same verdict on the site as in a notebook."""

import json
import re

import pytest
from playwright.sync_api import expect

from course_tools.lessons import lesson_paths
from course_tools.site.browser.answers import for_the_page
from course_utils.checking import marking
from course_utils.checking.catalogue import all_exercises, lessons
from course_utils.checking.exercise import Custom, Function
from tests.site_answers import check_all, item
from tests.written_answers import answers, in_notebook

pytestmark = pytest.mark.usefixtures("with_python")
PAGES = {int(path.stem[:2]): path.stem for path in lesson_paths()}
# The search for a faulty line ends by the clock. With time to finish, it is the same on any machine.
THINKING = 60
THINK = """async code => {
  const { python } = await import("./static/python.js");
  await python.call("builtins.exec", code);
}"""
UNHURRIED = f"from course_utils.checking import marking; marking.THINKING = {THINKING}"
# NumPy's default integer has 32 bits in a browser, so this one fails sooner and in other words.
OTHER_WORDS = {("coefficient_count", "overflow")}


@pytest.fixture(scope="module")
def needs(site):
    return json.loads((site / "python/runtime.json").read_bytes())["needs"]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: PAGES[lesson.number])
def test_the_site_agrees_with_the_notebook(page, lesson, needs, monkeypatch):
    page.goto(f"{PAGES[lesson.number]}.html")
    page.locator(".lesson-points").wait_for()
    here = [e for e in lesson.exercises if e.name not in needs and not isinstance(e, Custom)]
    for exercise in lesson.exercises:
        if exercise not in here:
            box = item(page, exercise.name)
            assert box.locator("textarea, button").count() == 0
            assert needs.get(exercise.name, "notebook") in box.inner_text()
            assert box.get_by_role("link").get_attribute("href") == f"{PAGES[lesson.number]}.ipynb"
    if not here:
        return

    monkeypatch.setattr(marking, "THINKING", THINKING)
    page.evaluate(THINK, UNHURRIED)
    # The solution comes last, as it does for a learner.
    given = [(e, *pair) for e in here for pair in reversed(list(answers(e)))]
    verdicts = check_all(page, [(exercise.name, source) for exercise, _, source in given])
    for (exercise, mistake, source), shown in zip(given, verdicts, strict=True):
        result = in_notebook(exercise, source)
        assert result.passed == (mistake is None), source
        expected = [result.heading, result.tally, result.mistake]
        assert [shown["heading"], shown["tally"], shown["mistake"]] == expected, source
        if result.passed and not isinstance(exercise, Function):
            assert len(shown["text"]) > 20 and not re.search(r"\$.+\$", shown["text"])
        elif (exercise.name, mistake) not in OTHER_WORDS:
            words = re.sub("`([^`]+)`", r"\1", for_the_page(result, {}))
            assert shown["text"] == words, source
    most = sum(exercise.points for exercise in lesson.exercises)
    earned = sum(exercise.points for exercise in here)
    assert f"{earned} of {most} points" in page.locator(".lesson-points").inner_text()


def test_a_number_that_is_found_with_a_library_says_so(page):
    page.goto("16_categories.html")
    expect(item(page, "dream_island")).to_contain_text("The browser lacks statsmodels")
    expect(item(page, "dream_island").get_by_role("link", name="the notebook")).to_be_visible()
    expect(item(page, "dream_island").get_by_role("textbox")).to_be_visible()


def test_nine_items_in_ten_need_only_the_page(site):
    about = json.loads((site / "python/runtime.json").read_bytes())
    needs = about["needs"] | about["working"]
    elsewhere = {n for n, e in all_exercises().items() if n in needs or isinstance(e, Custom)}
    assert len(elsewhere) <= len(all_exercises()) / 10
