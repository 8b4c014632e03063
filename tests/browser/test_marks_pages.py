"""The feedback, the class report and the answers to mark, in real Chromium."""

import shutil
from pathlib import Path

import pytest

from tests.classroom import Notebook, grade, without_sandbox, write
from tests.quizzing import LETTERS, NUMBERS, make
from tests.tools.test_grading_by_hand import HOSTILE, springs

pytestmark = pytest.mark.slow

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
WIDE = "$$" + "x + " * 60 + "1$$\n\n" + "| wide " * 12 + "|\n" + "|-" * 12 + "|\n\n" + LONG * 3
PAGES = ["report.html", "feedback/ann.html", "answers-heavy_load.html", "answers-own_report.html"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    own = shutil.copytree(Path(__file__).parents[2] / "docs/example_assignment", folder / "springs")
    report = Notebook("15_your_own_data", solved=False)
    report.cells.append({"cell_type": "markdown", "source": HOSTILE})
    files = {"ann/15.ipynb": report}
    with pytest.MonkeyPatch.context() as patch:
        without_sandbox(patch)
        files["ann/a.ipynb"] = springs(own, HOSTILE + "\n\n" + WIDE, "t", "9")
        files |= dict.fromkeys([f"{LONG}{n}/a.ipynb" for n in range(14)], springs(own, "No.", "x"))
        grade(write(folder / "in", files), folder / "out", "--exercises", own)
    return folder / "out"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_stands_alone_fits_a_phone_and_paper_and_passes_axe(chromium, axe, marks, name):
    page, requests = chromium.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (marks / name).as_uri())
    assert page.locator("script, [onerror], a[href^=javascript]").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    if page.locator("math").count():
        assert page.evaluate("document.fonts.load('1em \"Course Maths\"').then(f => f.length)") == 1
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate(axe.read_text(encoding="utf-8"))
    for width, theme in [(375, "dark"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(OVERFLOW) == 0
        found = page.evaluate(
            "async () => (await axe.run({resultTypes: ['violations']})).violations"
        )
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:200]) for each in serious] == []
    page.set_viewport_size({"width": 680, "height": 800})
    page.emulate_media(media="print", color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
    assert page.evaluate("[...document.querySelectorAll('pre')].every(p => p.scrollWidth <= 680)")
    assert page.evaluate(OVERFLOW) == 0
    assert [url for url in requests if not url.startswith("data:")] == [address]
    page.close()


def test_a_quizs_key_and_papers_fit_a_phone(chromium, tmp_path):
    (tmp_path / "class.csv").write_text(f"id,name\n{'8e21f0c4' * 5},{LONG}", encoding="utf-8")
    key = make(tmp_path / "quiz", tmp_path / "class.csv", "--kinds", NUMBERS[0], LETTERS[0])
    page = chromium.new_page(viewport={"width": 375, "height": 800})
    for name in ["papers.html", "key.html"]:
        page.goto((key.folder / name).as_uri())
        assert page.evaluate(OVERFLOW) == 0
    first_answer = page.locator("td").first.bounding_box()
    assert first_answer["x"] + first_answer["width"] <= 375
    page.close()
