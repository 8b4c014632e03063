"""A reader's work on the built site: it is kept, moved in a file, and handed in as a notebook."""

import json
import random

import nbformat
import pytest
from playwright.sync_api import expect

from course_tools import building, copies
from course_tools.cli import main
from tests import classroom
from tests.browser import visiting
from tests.browser.visiting import answer, entries, item, write

TWO, THREE, FOUR = "02_error_function", "03_closed_form", "04_sea_ice"
MARKUP = '<img src="x" onerror="window.ran = true">```'
POLYNOMIAL = "def polynomial(x, w):\n    return sum(w[j] * x**j for j in range(len(w)))"
# It reads a name that only lesson 03 imports, and its last line a variable that only 03 has.
DESIGN_MATRIX = """\
def design_matrix(x, M):
    return np.column_stack([polynomial(x, w) for w in np.eye(M + 1)])

print(design_matrix(grid, 2).shape)"""
TREND = """\
def decadal_trend(year, t):
    return 10 * np.linalg.lstsq(design_matrix(year - year.mean(), 1), t)[0][1]"""
R_SQUARED = (
    "def r_squared(t, y):\n    return 1 - np.sum((y - t) ** 2) / np.sum((t - t.mean()) ** 2)"
)
REFUSE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError") }
})"""
FILL = """() => {
  for (let size = 2 ** 23, n = 0; size >= 1; n++) {
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
  }
}"""


@pytest.fixture
def new_browser(chromium, home):
    """Makes a browser with nothing stored, whose tabs share what they store."""
    made = []

    def make():
        made.append(chromium.new_context(base_url=home))
        made[-1].route("**/python/*.zip", lambda route: route.abort())  # these tests need no Python
        return made[-1]

    yield make
    for context in made:
        context.close()


def tab(context, address):
    page = context.new_page()
    page.goto(address)
    return page


def save(page):
    return visiting.saved_by(page, page.get_by_role("button", name="Save my work").last)[1]


def load(page, data, name="work.json"):
    status = page.locator(".keeping [role=status]")
    status.evaluate("status => status.textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load work").click()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})
    expect(status).not_to_be_empty()
    return status.inner_text()


def test_a_downloaded_notebook_runs_and_is_marked_as_the_page_says(page, tmp_path):
    classroom.need_nbgrader()
    classroom.need_sandbox()
    page.goto(f"{THREE}.html")
    write(page, "design_matrix", DESIGN_MATRIX)
    page.goto(f"{FOUR}.html")
    answer(page, "decadal_trend", TREND)
    answer(
        page, "decadal_trend", f"# {MARKUP}\ndef decadal_trend(year, t):\n    return 0", "Not yet"
    )
    write(page, "r_squared", R_SQUARED)  # right, and never checked
    item(page, "what_the_ice_shows").get_by_role("checkbox").nth(1).check()
    visiting.check(page, "what_the_ice_shows", "1 of 2")
    page.reload()
    expect(page.locator(".lesson-points")).to_contain_text("2 of 12 points")
    expect(item(page, "r_squared").get_by_role("textbox")).to_be_visible()
    expect(item(page, "decadal_trend").locator(".versions")).to_contain_text("np.linalg.lstsq")

    name, notebook = visiting.notebook(page)
    assert name == f"{FOUR}.ipynb"
    outputs = [each for cell in notebook["cells"] for each in cell.get("outputs", [])]
    assert [output["data"] for output in outputs] == 3 * [{"text/plain": ""}]
    run = nbformat.reads(json.dumps(notebook), 4)
    nbformat.validate(run)
    building.execute(run)
    cleared = notebook | {
        "cells": [
            cell | {"outputs": []} if "outputs" in cell else cell for cell in notebook["cells"]
        ]
    }
    for student, version in {"as_it_came": notebook, "run": run, "cleared": cleared}.items():
        (tmp_path / "in" / student).mkdir(parents=True)
        (tmp_path / "in" / student / name).write_text(json.dumps(version), encoding="utf-8")
    classroom.grade(tmp_path / "in", tmp_path / "out")

    def points(student):
        results = classroom.marked(tmp_path / "out", student, FOUR).results
        return {result.name: result.score for result in results if result.score}

    assert points("as_it_came") == {"decadal_trend": 1, "what_the_ice_shows": 1}
    assert points("run") == points("cleared") == points("as_it_came") | {"r_squared": 2}

    folder, lessons = tmp_path / "my-lessons", copies.todays_lessons()
    copies.copy_missing(folder, lessons)
    (folder / copies.MARKER).touch()
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    main(["update", str(folder)])
    (copy,) = [copy for copy in copies.survey(folder, lessons).working if copy.has_work]
    assert copy.is_whole() and copy.data == json.dumps(notebook).encode()
    assert any(MARKUP in source for _, source in copies.texts(copy.notebook))


def test_from_disk_the_notebook_is_saved_with_the_answers(page, site):
    page.goto((site / f"{TWO}.html").as_uri())
    page.evaluate("text => courseStore.draft('polynomial').save(text)", POLYNOMIAL)
    name, notebook = visiting.notebook(page)
    cells = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    assert (name, cells["answer-polynomial"]) == (f"{TWO}.ipynb", POLYNOMIAL)
    assert "borrowed" not in cells


def test_only_what_an_answer_needs_is_borrowed(page):
    needed = [
        "from functools import (\n    cache,\n)",
        "POWERS = [\n0, 1,\n]",
        '@cache\ndef column(j):\n    """ (\nleast_squares = 1\n"""\n    return POWERS[j]',
        "def design_matrix(x, M):\n    grid = x\n    return column(M) + grid",
    ]
    page.goto(f"{FOUR}.html")
    page.evaluate("courseStore.noteScore('decadal_trend', 1, 'def decadal_trend(year, t): 0')")
    for name, text in {
        "design_matrix": "\n".join([*needed, "x = 1 / 0", "for t in x:\n    print(t)"]),
        "polynomial": "def polynomial(x, w): 'lesson 04 imports its own'",
        "decadal_trend": "def added_later(): 1\ndef decadal_trend(year, t): 2",
        "r_squared": "def r_squared(t, y):  # error_gradient\n"
        "    return design_matrix, polynomial, added_later, y.error_gradient",
        "error_gradient": "def error_gradient(x, t, w): 3",
    }.items():
        page.evaluate("([name, text]) => courseStore.draft(name).save(text)", [name, text])
    first = next(c for c in visiting.notebook(page)[1]["cells"] if c["cell_type"] == "code")
    code = "".join(first["source"]).partition("\n")[2]
    assert sorted(code.split("\n\n")) == sorted([*needed, "def added_later(): 1"])
    exec(code, {})


def test_two_tabs_follow_each_other_and_neither_overwrites(new_browser):
    browser = new_browser()
    first, second = tab(browser, f"{TWO}.html"), tab(browser, f"{TWO}.html")
    write(first, "error_by_hand", "11")
    expect(item(second, "error_by_hand").get_by_role("textbox")).to_have_value("11")
    write(second, "error_by_hand", "22")
    expect(item(first, "error_by_hand").get_by_role("textbox")).to_have_value("22")
    assert list(entries(second).values()) == ["error_by_hand = 22"]

    asleep = browser.new_page()  # it hears nothing of the others
    asleep.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    asleep.goto(f"{TWO}.html")
    expect(item(asleep, "error_by_hand").get_by_role("textbox")).to_have_value("22")
    write(first, "error_by_hand", "33")
    write(asleep, "error_by_hand", "44")
    expect(item(second, "error_by_hand").get_by_role("textbox")).to_have_value("44")
    second.reload()
    expect(item(second, "error_by_hand").locator(".versions")).to_contain_text("= 33")


def test_a_file_is_merged_as_text_and_a_bad_one_changes_nothing(new_browser):
    home, away = tab(new_browser(), f"{TWO}.html"), tab(new_browser(), f"{TWO}.html")
    write(away, "error_by_hand", MARKUP)
    write(home, "error_by_hand", "2.5 # é \u2028 𝛌")
    away.evaluate(
        "courseStore.addFiles({'polynomial@1.000000': '', 'practice/1@a@b@4@right@': ''})"
    )
    away.evaluate("courseStore.draft('removed_exercise').save('kept')")
    for page in (home, away):
        page.goto("review.html")
    good, before = save(away), entries(home)

    work = json.loads(good)
    for data, why in [
        (b"", "was not made by"),
        (b"\xff\xfe\0", "was not made by"),
        (b"null", "was not made by"),
        (classroom.released(TWO).encode(), "is a notebook"),
        (good[:-20], "is damaged"),
        (good.replace(b"kept", b"kepd"), "is damaged"),
        (good.replace(b"file/practice", b"file/../.."), "is damaged"),
        (json.dumps(work | {"entries": None}).encode(), "is damaged"),
        (json.dumps(work | {"format": 2}).encode(), "later version"),
    ]:
        said = load(home, data, "<b>.json")
        assert why in said and said.startswith("<b>.json") and entries(home) == before
    rng = random.Random(0)
    for place in rng.sample([n for n, byte in enumerate(good) if chr(byte).isalnum()], 10):
        assert "Nothing was changed" in load(home, good[:place] + b"~" + good[place + 1 :])

    assert "answers: 2, scores: 1, practice attempts: 1" in load(home, good)
    assert "here already" in load(home, good)
    load(away, save(home))
    assert entries(home) == entries(away) == before | work["entries"]
    away.goto(f"{TWO}.html")
    expect(item(away, "error_by_hand").locator(".versions")).to_contain_text(MARKUP)
    assert away.evaluate("window.ran") is None


def test_work_in_the_first_stored_form_opens(page):
    page.goto("review.html")
    page.evaluate(
        "pair => localStorage.setItem(`course-work 1 ${courseStore.site.pathname} ${pair[0]}`, pair[1])",
        ["draft/error_by_hand/1800000000000-a1", "error_by_hand = 7"],
    )
    page.goto(f"{TWO}.html")
    expect(item(page, "error_by_hand").get_by_role("textbox")).to_have_value("7")


@pytest.mark.parametrize("trouble", ["full", "does not let"])
def test_when_storage_fails_the_page_says_so_and_the_work_can_be_saved(new_browser, trouble):
    browser = new_browser()
    if trouble != "full":
        browser.add_init_script(REFUSE)
    page = tab(browser, f"{TWO}.html")
    write(page, "error_by_hand", "1")
    if trouble == "full":
        page.evaluate(FILL)
    write(page, "error_by_hand", "2.5")
    expect(page.locator(".not-kept")).to_contain_text(trouble)
    expect(page.locator(".not-kept")).to_be_in_viewport()
    assert list(json.loads(save(page))["entries"].values()) == ["error_by_hand = 2.5"]
    if trouble == "full":
        assert "error_by_hand = 1" in page.evaluate(
            "Object.values(localStorage).filter(v => v.length < 99)"
        )
        page.evaluate("localStorage.removeItem(1); localStorage.removeItem(2)")
        write(page, "error_by_hand", "3")
        expect(page.locator(".not-kept")).to_be_empty()
        page.reload()
        assert list(entries(page).values()) == ["error_by_hand = 3"]


def test_a_second_copy_on_the_host_keeps_its_own_work_and_offers_the_firsts(new_browser, site):
    browser = new_browser()
    browser.route(
        "**/2028/**", lambda route: route.fulfill(path=site / route.request.url.split("/2028/")[1])
    )
    first = tab(browser, f"{TWO}.html")
    write(first, "error_by_hand", "2.5")
    second = tab(browser, "../2028/review.html")
    assert entries(second) == {}
    second.get_by_role("button", name="Add it here").click()
    assert entries(second) == entries(first) != {}
