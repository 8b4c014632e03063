"""Answering on the page, as a learner does."""

import json
import re

import pytest
from playwright.sync_api import expect

from course_utils.checking import mark
from course_utils.checking.catalogue import find
from course_utils.checking.guidance import solution_code
from course_utils.checking.keeping import unpack
from tests.browser.visiting import serious_findings
from tests.site_answers import answer, item

pytestmark = pytest.mark.usefixtures("with_python")
LESSON = "02_error_function.html"
POLYNOMIAL = "def polynomial(x, w):\n    return sum(c * x**j for j, c in enumerate(w))"
ERROR = "def sum_of_squares_error(x, t, w):\n    return np.sum((polynomial(x, w) - t) ** 2) / 2"


def says(feedback, text):
    expect(feedback).to_contain_text(text, timeout=120_000)  # Python may have to start


def test_python_loads_once_on_turning_to_an_exercise_and_shows_progress(page):
    fetched, held = [], []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.context.route("**/libraries.zip", lambda route: held.append(route))
    page.goto(LESSON, wait_until="networkidle")
    assert [name for name in fetched if re.search("pyodide|zip|codemirror", name)] == []
    item(page, "error_by_hand").get_by_role("textbox").focus()
    bar = item(page, "error_by_hand").get_by_role("progressbar", name="Loading Python")
    expect(bar).to_have_attribute("value", re.compile("[1-9]"))
    held[0].continue_()
    says(answer(page, "polynomial", POLYNOMIAL), "Correct.")
    says(answer(page, "error_by_hand", "1"), "Not yet.")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert fetched.count("pyodide.asm.wasm") == 1


def test_a_failed_download_says_so_and_is_tried_again(page):
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(LESSON)
    says(answer(page, "polynomial", POLYNOMIAL), "Python did not load")
    page.context.unroute("**/*.wasm")
    says(answer(page, "polynomial"), "Correct.")


def test_every_kind_is_answered_by_keyboard_alone(page):
    page.goto(LESSON)
    code, keys = item(page, "polynomial"), page.keyboard
    code.get_by_role("textbox", name="Your code for polynomial").focus()
    expect(code.locator(".cm-content")).to_be_focused()
    keys.press("Control+End")
    keys.press("Shift+Home")
    keys.type("y = 0\nfor j in range(len(w)):\ny = y + w[j] * x**j\n")
    keys.press("Backspace")
    keys.type("return y")
    keys.press("Shift+Enter")
    says(code.locator(".course-feedback"), "Correct.")
    keys.press("Tab")
    expect(code.get_by_role("button", name="Check")).to_be_focused()

    number = item(page, "error_by_hand")
    number.get_by_role("textbox", name="error_by_hand").focus()
    keys.type("r = np.array([0, 2, −1])\nr @ r / 2\n")
    says(number.locator(".course-feedback"), "Correct.")

    question = item(page, "doubled_data")
    question.get_by_role("radio").first.focus()
    keys.press("ArrowDown")
    keys.press("Enter")
    says(question.locator(".course-feedback"), "Correct.")
    keys.press("Tab")
    expect(question.get_by_role("button", name="Check")).to_be_focused()

    page.reload()
    expect(question.get_by_role("radio").nth(1)).to_be_checked()
    expect(number.get_by_role("textbox")).to_have_value("r = np.array([0, 2, -1])\nr @ r / 2")
    expect(page.locator(".lesson-points")).to_contain_text("You have 4 of")


def test_an_answer_sees_the_lesson_and_earlier_answers(page):
    page.goto(LESSON)
    says(answer(page, "sum_of_squares_error", ERROR), "your own polynomial, which is still")
    says(answer(page, "polynomial", "def polynomial(x, w:"), "Python cannot read your code")
    says(answer(page, "sum_of_squares_error"), "your answer to polynomial, which does not run")
    says(answer(page, "polynomial", POLYNOMIAL.replace("x**j", "x*j")), "Not yet.")
    says(answer(page, "sum_of_squares_error"), "Mend polynomial first.")
    with_import = "from math import prod\n" + POLYNOMIAL.replace(
        "x**j", "prod([x] * j, start=x**0)"
    )
    says(answer(page, "polynomial", f"{with_import}\nprint('<b>', len(x))\nx[-1] + 1"), "Correct.")
    expect(item(page, "polynomial").locator(".printed")).to_have_text("<b> 10\nnp.float64(2.0)")
    says(answer(page, "sum_of_squares_error"), "Correct.")

    page.goto("06_cost_surface.html")  # which imports no `polynomial`
    name = page.locator("[data-kind=number]").first.get_attribute("data-exercise")
    says(answer(page, name, "print(polynomial(2, [1, 3]))\n0"), "Not yet.")
    expect(item(page, name).locator(".printed")).to_have_text("7")
    says(answer(page, name, "r_squared(1, 1)"), "an exercise of lesson 04")


def test_what_the_browser_lacks_is_named(page):
    page.goto("04_sea_ice.html")
    trend = "def decadal_trend(year, t):\n    return 10 * least_squares(year - 2000, t, 1)[1]\n"
    says(answer(page, "decadal_trend", f"{trend}print(year[-1] ** 3)"), "Correct.")
    expect(item(page, "decadal_trend").locator(".printed")).to_have_text(str(2012**3))
    cubed = trend.replace("year - 2000", "(year**3) ** (1 / 3) - 2000")  # too large for 32 bits
    says(answer(page, "decadal_trend", cubed), "Correct.")
    says(answer(page, "decadal_trend", f"{trend}past"), "past needs pandas")
    says(answer(page, "decadal_trend", f"from scipy import stats\n{trend}"), "needs scipy")
    says(answer(page, "decadal_trend", "def trend(): pass"), "does not define decadal_trend")


def test_a_beginners_habits_work_or_are_named(page):
    page.goto(LESSON)
    starred = "from numpy import *\ndef polynomial(x, w):\n    return polyval(w[::-1], x)"
    says(answer(page, "polynomial", starred), "Correct.")
    says(
        answer(page, "polynomial", "def polynomial(x, w):\n    input()"),
        "waits for someone to type",
    )
    says(answer(page, "polynomial", ""), "Not attempted.")
    expect(item(page, "polynomial").locator(".cm-content")).to_contain_text("def polynomial(x, w):")


def test_cells_can_be_numbered_with_the_browsers_integers(page):
    page.goto("13_dimensionality.html")
    code = """def occupied_cells(X, bins):
    numbers = np.ravel_multi_index((X * bins).astype(int).T, [bins] * X.shape[1])
    return len(set(numbers))"""
    expect(answer(page, "occupied_cells", code)).to_contain_text("Correct")


def test_an_answer_that_the_browser_keeps_can_be_marked_elsewhere(page):
    page.goto(LESSON)
    annotated = POLYNOMIAL.replace("(x, w)", "(x: np.ndarray | float, w: list | None)")
    says(answer(page, "polynomial", annotated), "Correct.")
    (packed,) = filter(None, page.evaluate("courseStore.files()").values())
    assert mark(find("polynomial"), unpack(packed)).passed


def test_the_faulty_line_is_found(page):
    page.goto(LESSON)
    code = "def polynomial(x, w):\n    y = 0\n    for j in range(len(w)):\n"
    feedback = answer(page, "polynomial", f"{code}        y = y + w[j] * x**j\n        return y")
    says(feedback, "on line 5. This return is inside the loop")


def test_endless_code_is_stopped_and_the_next_check_works(page):
    page.goto(LESSON)
    for body, verdict in [
        ("while True:\n        print(x)", "had not finished after several seconds"),
        ("return polynomial(x, w)", "calls itself without end"),
        ("return sum(__import__('itertools').repeat(0))", "still running, so it was stopped"),
        ("__import__('os')._exit(1)", "Python itself stopped"),
    ]:
        says(answer(page, "polynomial", f"def polynomial(x, w):\n    {body}"), verdict)
        says(answer(page, "polynomial", POLYNOMIAL), "Correct.")
    feedback = answer(page, "error_by_hand", "9**9**9**9")
    item(page, "error_by_hand").get_by_role("button", name="Stop").click()
    says(feedback, "it was stopped")
    says(answer(page, "error_by_hand", solution_code(find("error_by_hand"))), "Correct.")


@pytest.mark.parametrize("cause", ["opened from disk", "built without Python"])
def test_without_python_the_page_reads_as_before_and_says_why(page, site, cause):
    page.route("**/runtime.json", lambda route: route.fulfill(body=json.dumps({})))
    page.goto((site / LESSON).as_uri() if "disk" in cause else LESSON)
    expect(item(page, "polynomial")).to_contain_text(cause)
    expect(item(page, "polynomial").locator("pre")).to_contain_text("return ...")
    expect(page.locator("[data-exercise] :is(textarea, input, button)")).to_have_count(0)
    expect(page.locator("li", has_text=re.compile(r"^a\. ")).first).to_be_visible()


def test_axe_finds_nothing_serious_with_editors_and_feedback_open(page, axe):
    page.goto(LESSON)
    long = f"{POLYNOMIAL} + 1  # {'long ' * 30}\nprint('shown ' * 40)"
    says(answer(page, "polynomial", long), "Not yet.")
    says(answer(page, "error_by_hand", "5 / 2"), "Correct.")
    says(answer(page, "doubled_data"), "Choose an option")
    item(page, "linear_models").get_by_role("checkbox").first.check()
    says(answer(page, "linear_models"), "Partly right.")
    expect(item(page, "polynomial").locator(".cm-editor")).to_be_visible()
    for theme, width in [("light", 1280), ("dark", 375)]:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_findings(page, axe) == []
