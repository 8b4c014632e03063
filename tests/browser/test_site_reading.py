"""The site as a reader meets it: the front page, dragging, formulas, search and print."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from course_tools.building import source_paths
from course_tools.lessons import NOTEBOOKS, CourseError, lesson_paths
from tests.browser.needs import require_site_extra

require_site_extra()

from course_tools.site import archive, markup  # noqa: E402

ROOT = Path(__file__).parents[2]
PHONE = {"width": 375, "height": 700}


def lesson(number):
    return f"{lesson_paths()[number].stem}.html"


def test_the_routes_are_those_of_the_readme(page):
    page.goto("index.html")
    rows = re.findall(
        r"^\| \*\*(\w+)\*\* \| (.*) \| (.*) \|$", (ROOT / "README.md").read_text(), re.M
    )
    assert len(rows) == page.locator(".routes section").count() == 3
    for (name, purpose, order), route in zip(
        rows, page.locator(".routes section").all(), strict=True
    ):
        runs = re.findall(r"(\d\d)(?: to (\d\d))?", order.replace("the core", rows[0][2]))
        numbers = [f"{n:02}" for a, b in runs for n in range(int(a), int(b or a) + 1)]
        assert route.get_by_role("link").all_inner_texts() == numbers
        expect(route).to_contain_text(re.compile(f"{name}\\s+To {purpose}"))


def test_a_newcomer_gets_a_checked_answer_on_the_front_page(page):
    page.goto("index.html")
    page.get_by_role("slider", name="M", exact=True).press("End")
    expect(page.locator(".course-readout")).to_contain_text("M = 9: training error 0.00")
    for letter, feedback in [("a", "compare the two test errors"), ("c", "1 of 1")]:
        page.locator(f"[data-exercise] input[value={letter}]").check()
        page.get_by_role("button", name="Check").click()
        expect(page.locator("[data-exercise]")).to_contain_text(feedback, timeout=120_000)
    page.get_by_role("link", name="Begin with lesson 00").click()
    expect(page.locator("[data-exercise=first_look] input[value=c]")).to_be_checked()


def test_the_front_page_offers_the_whole_course(page):
    page.goto("index.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the whole course").click()
    files = zipfile.ZipFile(download.value.path())
    held = {name.removeprefix("regression-course/") for name in files.namelist()}
    needed = [*lesson_paths(), *source_paths(), *ROOT.glob("datasets/*"), ROOT / "pyproject.toml"]
    needed += [*ROOT.glob("course_utils/**/*.py"), ROOT / "README.md"]
    assert {path.relative_to(ROOT).as_posix() for path in needed} <= held


def test_nobodys_work_gets_into_the_download(tmp_path, monkeypatch):
    private = ["my-lessons/01_a.ipynb", "marks/marks.csv", "notebooks/.course-progress/a.json"]
    private += ["notebooks/mine.ipynb", "course_utils/__pycache__/a.pyc", "course_tools/.env"]
    for name in ["pyproject.toml", "notebooks/01_a.ipynb", *private]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(archive, "NOTEBOOKS", tmp_path / NOTEBOOKS.name)
    assert zipfile.ZipFile(io.BytesIO(archive.course()[1])).namelist() == [
        "regression-course/notebooks/01_a.ipynb",
        "regression-course/pyproject.toml",
    ]


def screen_point(svg, x, y):
    return svg.evaluate(
        "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());"
        "return [p.x, p.y] }",
        [x, y],
    )


@pytest.mark.parametrize("on_phone", [False, True])
@pytest.mark.parametrize(
    ("number", "place", "handle", "controls", "text"),
    [
        (0, 0, 0, {"ringed dot at": "(0.4, 2.5)"}, "training error 0.65"),
        (2, 1, 9, {"point": "10", "shift": "2.0"}, "point 10 makes"),
        (6, 1, 0, {"θ₀": "2.00", "θ₁": "0.00"}, "J = 0.333"),
        (20, 0, 2, {"knot 3": "9.0"}, "Degree 1"),
    ],
)
def test_a_drag_leads_to_the_frame_with_the_point_under_the_pointer(
    page, on_phone, number, place, handle, controls, text
):
    """The controls are set first, to learn where the point must be dragged to."""
    if on_phone:
        page.set_viewport_size(PHONE)
    figure = page.locator(".course-figure").nth(place)

    def ring():
        expect(figure).not_to_have_attribute("aria-busy", "true")
        path = figure.locator(".handles path").first.get_attribute("d")
        x, y = re.findall(r"M([-\d.]+) ([-\d.]+)", path)[handle]
        return float(x) + 8, float(y)

    page.goto(lesson(number))
    start = ring()
    for name, label in controls.items():
        figure.get_by_label(name, exact=True).evaluate(
            """(input, label) => {
              input.value = JSON.parse(input.parentElement.dataset.labels).indexOf(label);
              input.dispatchEvent(new Event("input"));
            }""",
            label,
        )
    end, readout = ring(), figure.get_by_role("status").inner_text()
    assert text in readout and end != start
    page.reload()
    svg = figure.locator("svg[role=img]")
    if on_phone:
        svg = figure.locator(".pieces > div > svg").nth(1 if number == 6 else 0)
    svg.evaluate("svg => svg.scrollIntoView({ block: 'center' })")
    page.mouse.move(*screen_point(svg, *start))
    page.mouse.down()
    page.mouse.move(*screen_point(svg, end[0] + 1, end[1] - 1), steps=2)
    page.mouse.up()
    expect(figure.get_by_role("status")).to_have_text(readout)


def test_new_sample_goes_round_its_samples(page):
    page.goto(lesson(3))
    figure, seen = page.locator(".course-figure").last, []
    for count in [2, 3, 4, 5, 1, 2]:
        figure.get_by_role("button", name="New sample").press("Enter")
        expect(figure).to_contain_text(f"{count} of 5")
        expect(figure).not_to_have_attribute("aria-busy", "true")
        seen.append(figure.get_by_role("status").inner_text())
    assert len(set(seen)) == 5 and seen[0] == seen[-1]


@pytest.mark.parametrize("number", [3, 17])
def test_a_boxed_equation_has_a_box(page, number):
    page.goto(lesson(number))
    page.evaluate("document.fonts.ready")
    ink = np.array(Image.open(io.BytesIO(page.locator(".boxed").screenshot())).convert("L")) < 200
    edges = [ink[:3].any(0), ink[-3:].any(0), ink[:, :3].any(1), ink[:, -3:].any(1)]
    assert min(edge.mean() for edge in edges) > 0.9


@pytest.mark.parametrize("brace", [r"\underbrace{%s}_x", r"\overbrace{%s}^x"])
def test_a_wide_brace_spans_its_terms(page, brace):
    page.goto("search.html")
    html = markup.markdown("$$" + brace % "+".join("abcdefghijklmnop") + "$$")
    page.evaluate("html => document.body.innerHTML = html", html)
    page.evaluate("document.fonts.load('1em \"Course Maths\"')")
    braced = page.locator(".underbrace, .overbrace")
    ink = np.array(Image.open(io.BytesIO(braced.screenshot())).convert("L")) < 200
    assert ink.shape[1] > 400 and ink.mean(axis=1).max() > 0.98


@pytest.mark.parametrize("tex", [r"\cancel{x}", r"\widehat{abc}"])
def test_a_mark_that_would_not_be_drawn_stops_the_build(tex):
    with pytest.raises(CourseError, match="Chromium lacks"):
        markup.markdown(f"${tex}$")


def test_search_knows_other_names_and_spellings(page):
    page.goto("search.html")
    for query, heading in {
        "RMSE": "RMS error",
        "r-squared": "R-squared",
        "R2": "R²",
        "over-fitting": "overfitting",
        "over fitting": "overfitting",
        "crossvalidation": "cross-validation",
        "SGD": "stochastic gradient descent",
        "LOOCV": "Leave-one-out",
        "knn": "nearest neighbours",
        "nearest neighbor": "nearest neighbours",
        "Cook’s distance": "Cook's distance",
        "simpsons paradox": "Simpson's paradox",
        "learning rate": "step size",
        "heteroskedasticity": "heteroscedasticity",
        "jackkn": "jackknife",
    }.items():
        page.get_by_role("searchbox").fill(query)
        best = page.locator("#results a").all_inner_texts()[:3]
        assert heading.lower() in " ".join(best).lower(), query


def test_search_finds_whole_words(page):
    page.goto("search.html?q=OLS")
    marked = {text.lower() for text in page.locator("#results mark").all_inner_texts()}
    assert marked == {"ols", "ordinary least squares"}
    page.get_by_role("searchbox").fill("ontrols")
    expect(page.get_by_role("status")).to_contain_text("No sections")


@pytest.mark.parametrize("from_disk", [False, True])
def test_back_returns_to_the_last_search(page, site, from_disk):
    page.goto(((site / "search.html").as_uri() if from_disk else "search.html") + "?q=lasso")
    page.get_by_role("searchbox").fill("spline")
    page.locator("#results a").first.click()
    expect(page.locator("h1")).not_to_have_text("Search")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("“spline”")
    expect(page.get_by_role("searchbox")).to_have_value("spline")


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_print_is_dark_on_white_and_cuts_nothing(page, path):
    page.set_viewport_size({"width": 680, "height": 1000})  # A4, less margins of 15 mm
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{path.stem}.html")
    expect(page.locator("[data-exercise]:not(:has(.note))")).to_have_count(0)  # each has its box
    page.evaluate("document.documentElement.style.colorScheme = 'dark'; document.fonts.ready")
    cut = page.evaluate(
        """[...document.querySelectorAll("main, main :is(.scrolls, pre, .cm-scroller, textarea)")]
          .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent)"""
    )
    assert cut == []
    expect(page.locator("body")).to_have_css("color", "rgb(29, 33, 39)")
    assert not page.evaluate("[...document.images].some(i => getComputedStyle(i).filter != 'none')")
