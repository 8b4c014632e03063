"""Practice, review and mastery on the built site, in real Chromium."""

import gzip
import json
import re
import time

import pytest
from playwright.sync_api import expect

from course_tools.site.browser.practice import STOCK, has_pictures, place_in_stock
from course_utils import problems
from course_utils.problems import schedule
from tests.browser import visiting
from tests.browser.visiting import PHONE, attempts, in_python
from tests.kinds import numbers

LOADING = {"timeout": 120_000}
ONLY = """
from course_utils.problems import schedule, catalogue
schedule.choose = lambda *_: catalogue.find_kind({!r})
"""
# An expression, so that the same text runs here and there.
DESCRIBE = """[
    [p.text, p.hint, p.solution, p.picture.alt if p.picture else "", p.mark(p.answer).passed, p.answer]
    for p in [__import__("course_utils").problems.draw(name, seed) for seed in seeds]
]"""


def ask_only(page, kind):
    in_python(page, "builtins.exec", ONLY.format(kind), {})


def value_of_polynomial(card):
    _, w0, w1, w2, x, _ = numbers(card.locator(".course-question").inner_text())
    return w0 + w1 * x + w2 * x**2, w2 + w1 * x + w0 * x**2


def test_a_lessons_card_marks_and_records_also_after_python_is_stopped(page):
    page.goto("02_error_function.html")
    review, own = page.locator("[data-practice]").all()
    review.get_by_role("button", name="Start the review").click()
    expect(review).to_contain_text("Nothing to review yet", **LOADING)

    ask_only(page, problems.names(2)[0])
    own.get_by_role("button", name="Start practice").press("Enter")
    card, keys = own.locator(".course-card"), page.keyboard
    expect(card.locator(".course-asked")).to_be_focused()
    right, backwards = value_of_polynomial(card)
    page.evaluate(visiting.STOP_PYTHON)
    keys.press("Tab")
    keys.type(f"{backwards}\n")
    expect(card.get_by_role("status")).to_contain_text("from the highest power down", **LOADING)
    keys.press("ControlOrMeta+a")
    keys.type(f"{right}\n")
    expect(card.get_by_role("status")).to_contain_text("Correct")
    keys.press("Enter")
    expect(card.get_by_role("status")).to_be_empty()
    card.get_by_role("button", name="Solution").click()
    expect(card.get_by_role("status")).to_contain_text("Solution.")

    page.reload()
    assert [attempt[4] for attempt in attempts(page)] == ["wrong", "wrong"]
    assert attempts(page)[0][1] == problems.names(2)[0] and attempts(page)[0][5]


def test_the_review_page_says_what_is_next_and_a_skill_is_mastered(page, axe):
    kind, last_week = problems.names(2)[0], round(1000 * time.time()) - 7 * 24 * schedule.HOUR
    page.goto("index.html")
    files = {f"practice/{last_week + n}@{kind}@{n}@10@right@": "" for n in range(3)}
    gone = {"removed_exercise@1.000000": "", f"practice/{last_week}@removed_kind@0@4@wrong@": ""}
    page.evaluate("courseStore.addFiles", files | gone | {"polynomial@1.000000": ""})
    page.get_by_role("link", name="Review", exact=True).click()
    row = page.get_by_role("row", name="The error function")
    expect(row).to_contain_text(re.compile(r"2 / 11\s*0 / "), **LOADING)
    expect(page.locator(".advice")).to_contain_text("due for review: 1")

    ask_only(page, kind)
    page.locator(".advice").get_by_role("link").click()
    card = page.locator(".course-card")
    expect(card).to_contain_text("3 of 4 in a row")
    card.get_by_label("Your answer").fill(str(value_of_polynomial(card)[0]))
    ask_only(page, "shape_from_a_qq_plot")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("This skill: mastered")
    page.locator("[data-progress]").scroll_into_view_if_needed()
    expect(row).to_contain_text(re.compile(r"2 / 11\s*1 / "))

    page.route("**/stock/*", lambda route: route.abort())
    card.get_by_role("button", name="Next").click()
    expect(page.get_by_text("The next picture did not load")).to_be_visible()
    page.unroute("**/stock/*")
    card.get_by_role("button", name="Next").click()
    expect(card.get_by_role("img")).to_be_visible()
    page.keyboard.type("b\n")
    expect(card.get_by_role("status")).to_contain_text(re.compile("Correct|Not yet"))
    assert attempts(page)[-1][1] == "shape_from_a_qq_plot"

    assert visiting.serious_findings(page, axe) == []
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert visiting.serious_findings(page, axe) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.locator(".advice").get_by_role("link", name="linear_models").click()
    expect(page.locator("h3:target")).to_contain_text("linear_models")


def test_every_kind_is_the_same_problem_in_the_browser_and_has_its_pictures(page, site):
    page.goto("review.html")
    for name in problems.names():
        seeds = [*range(STOCK if has_pictures(name) else 8), 2**31, 2**48 - 1]
        given = {"name": name, "seeds": seeds}
        there = in_python(page, "builtins.eval", DESCRIBE, given)
        for seed, theirs, ours in zip(seeds, there, eval(DESCRIBE, given), strict=True):
            assert theirs == pytest.approx(ours), (name, seed)
            assert bool(ours[3]) == has_pictures(name) and ours[4]
        assert "".join([name, *problems.draw(name, 0).traps]).isascii()  # as the store's keys are
    for name in filter(has_pictures, problems.names()):
        file, key = place_in_stock(problems.draw(name, STOCK - 1), STOCK - 1)
        assert json.loads(gzip.decompress((site / file).read_bytes()))[key].startswith("<svg")


def test_without_python_the_card_says_why(page, site):
    page.goto((site / "review.html").as_uri())
    expect(page.locator("[data-practice]")).to_contain_text("opened from disk")
    page.route("**/runtime.json", lambda route: route.fulfill(json={}))
    page.goto("02_error_function.html")
    expect(page.locator("[data-progress]")).to_contain_text("built without Python")
    expect(page.get_by_role("button", name="Start")).to_have_count(0)
