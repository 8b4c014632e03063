"""`course site`, and what it builds in real Chromium. COURSE_SITE names a build to test instead."""

import math
import random
import re
from pathlib import PurePosixPath
from xml.etree import ElementTree

import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from course_tools.building import notebook_path, read_source, source_paths
from course_tools.cli import main
from course_tools.lessons import NOTEBOOKS, CourseError
from course_tools.updating import notebooks
from course_utils import explore
from course_utils.checking.catalogue import find
from course_utils.checking.guidance import solution_code
from course_utils.explore.scene import Scene, checkbox, moving, panels, slider
from tests.browser.needs import require_site_extra
from tests.browser.visiting import serious_findings

require_site_extra()

from course_tools.site import frames, grids, markup, publishing, running  # noqa: E402
from course_tools.site.pages import Page  # noqa: E402

LESSONS = [
    notebook_path(source).relative_to(NOTEBOOKS).with_suffix(".html").as_posix()
    for source in source_paths()
]
each_lesson = pytest.mark.parametrize("name", LESSONS)
each_page = pytest.mark.parametrize(
    "name", ["index.html", "search.html?q=error", "review.html", *LESSONS]
)
PHONE = {"width": 375, "height": 700}
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
# One visit to the page, which waits for the frame. Each question asked apart costs a round trip.
READ_FIGURE = """async figure => {
  const deadline = Date.now() + 30000;
  while (figure.ariaBusy && Date.now() < deadline) await new Promise(go => setTimeout(go, 5));
  const layers = [...figure.querySelectorAll("[id$=still], [id$=moving]")].map(g => g.innerHTML);
  return [figure.ariaBusy, figure.querySelector(".course-readout").textContent, layers];
}"""
READ_HELP = """groups => Object.fromEntries(groups.map(group => [group.ariaLabel, [
  group.querySelectorAll("details:not([open])").length,
  [...group.querySelectorAll("details")].at(-1).textContent,
]]))"""


def stored_cells(name):
    return nbformat.read((NOTEBOOKS / name).with_suffix(".ipynb"), 4).cells


def marks(svg):
    """The text of a layer, and every number that places or styles something in it."""
    layer = list(ElementTree.fromstring(f'<svg xmlns:xlink="x">{svg}</svg>').iter())
    keys = ["d", "x", "y", "width", "height", "transform", "style"]
    values = " ".join(element.get(key, "") for element in layer for key in keys)
    numbers = re.findall(r"-?\d+\.?\d*(?:e-\d+)?", re.sub(r"url\(.*?\)", "", values))
    return [element.text for element in layer if element.tag == "text"], list(map(float, numbers))


def assert_shows(figure, explorer):
    """The page has the frame that the notebook's widget would send for the same settings."""
    frame = explorer.picture.frame
    busy, text, layers = figure.evaluate(READ_FIGURE)
    assert (busy, text) == (None, frame["text"])
    for layer, drawn in zip(layers, [explorer.picture.background, frame["svg"]], strict=True):
        texts, numbers = marks(layer.replace("&nbsp;", "\xa0"))
        # Matplotlib's layout starts from the last one, so a redrawn background can move a little.
        same = explorer.picture.background == explorer.first_background
        leeway = 0.0051 if same and explorer.scene.result() is None else 0.5
        drawn_texts, drawn_numbers = marks(drawn)
        assert (texts, len(numbers)) == (drawn_texts, len(drawn_numbers))
        np.testing.assert_allclose(numbers, drawn_numbers, rtol=0, atol=leeway)


def opened(explorer):
    explorer.first_background = explorer.picture.background
    return explorer


@pytest.mark.parametrize("from_disk", [False, True])
def test_M_and_noise_move_by_keyboard(page, site, from_disk):
    page.goto((site / LESSONS[0]).as_uri() if from_disk else LESSONS[0])
    figure, explorer = page.locator(".course-figure").first, opened(explore.curve_fit())
    for name, key, value, label in [
        ("M", "End", 9, "9"),
        ("noise", "ArrowRight", 0.35, "0.35"),
        ("noise", "Home", 0, "0.00"),
        ("M", "ArrowLeft", 8, "8"),
    ]:
        control = figure.get_by_role("slider", name=name, exact=True)
        control.press(key)
        explorer.scene.controls[name].value = value
        assert_shows(figure, explorer)
        expect(control).to_have_attribute("aria-valuetext", label)
    expect(figure.locator("figcaption")).to_contain_text("“N”, “New sample”.")


@each_lesson
def test_every_explorer_shows_the_frames_that_python_draws(page, name):
    page.goto(name)
    calls = [
        (call, {k: v for k, v in cell.metadata.get("site", {}).items() if k != "drag"})
        for cell in read_source(source_paths()[LESSONS.index(name)], "site").cells
        if cell.cell_type == "code"
        for call in re.findall(r"^(?:\w+ = )?(explore\..*)", cell.source, re.M)
    ]
    figures = page.locator(".course-figure").all()
    assert len(figures) == len(calls)
    rng = random.Random(0)
    for figure, (call, wanted) in zip(figures, calls, strict=True):
        try:
            explorer = opened(eval(call))
        except NameError:  # its arguments come from the lesson's other cells
            before = figure.locator("svg[role=img]").inner_html()
            figure.get_by_role("slider").first.press("End")
            expect(figure).not_to_have_attribute("aria-busy", "true")
            assert figure.locator("svg[role=img]").inner_html() != before
            continue
        assert_shows(figure, explorer)
        axes = grids.grid(explorer.scene, wanted)
        inputs = figure.locator("input, select, button").all()[: len(axes)]
        for (key, axis), control in 2 * list(zip(axes.items(), inputs, strict=True)):
            index = rng.randrange(len(axis))
            match control.get_attribute("type"):
                case "range":
                    control.fill(str(index))
                case "checkbox":
                    control.set_checked(bool(index))
                case "button":
                    for _ in range((index - explorer.scene.controls[key].value) % len(axis)):
                        control.click()
                case _:
                    control.select_option(label=axis[index][0])
            explorer.scene.controls[key].value = axis[index][1]
            assert_shows(figure, explorer)
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:url\(|<use [^>]*href=")#([^)"]+)', page.content())) <= set(ids)


def test_a_big_bracket_with_a_power_matches_its_partner(page):
    page.goto("index.html")
    page.evaluate("html => document.body.innerHTML = html", markup.markdown(r"$\Big(x\Big)^2$"))
    page.evaluate("document.fonts.load('1em \"Course Maths\"')")
    left, right = (bracket.bounding_box() for bracket in page.locator("mo").all())
    assert (left["y"], left["height"]) == pytest.approx((right["y"], right["height"]), abs=0.5)


def test_a_frame_that_does_not_load_says_so_and_is_tried_again(page):
    page.route("**/explorer-*.js", lambda route: route.abort())
    page.goto(LESSONS[0])
    figure = page.locator(".course-figure").first
    figure.get_by_role("slider").first.press("End")
    expect(figure).to_contain_text("did not load")
    page.unroute("**/explorer-*.js")
    figure.get_by_role("slider").first.press("ArrowLeft")
    expect(figure).to_contain_text("M = 8")


@pytest.fixture(scope="module")
def arrived():
    """Every page links to all the others, and each link needs trying once."""
    return set()


@each_page
def test_a_page_is_light_and_its_links_arrive(page, home, name, arrived):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(name, wait_until="networkidle")
    assert sum(len(response.body()) for response in responses) < 1_500_000
    links = page.evaluate("[...document.querySelectorAll('a, img')].map(e => e.href ?? e.src)")
    inside = {link.partition("#")[0] for link in links if link.startswith(home[:17])}
    assert len(inside) > len(LESSONS)
    assert [link for link in inside - arrived if not page.request.head(link).ok] == []
    arrived |= inside


@each_page
def test_a_page_fits_a_phone(page, name):
    page.set_viewport_size(PHONE)
    page.goto(name)
    page.evaluate(UNFOLD)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    scales = page.evaluate(
        "[...document.querySelectorAll('.pieces svg, .picture:not(:has(+ .pieces)) svg')]"
        ".map(svg => svg.getScreenCTM().a)"
    )
    assert all(11 * scale > 7.5 for scale in scales), "an explorer's labels are too small"


@each_page
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, axe, name, theme):
    """Light on a wide screen and dark on a phone, so that both layouts are seen too."""
    if theme == "dark":
        page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=theme)
    page.goto(name)
    page.evaluate(UNFOLD)
    assert serious_findings(page, axe) == []


@each_lesson
def test_answers_are_folded_away_and_the_notebook_downloads(page, name):
    page.goto(name)
    names = [c.id.removeprefix("check-") for c in stored_cells(name) if c.id.startswith("check-")]
    shown = page.locator("main").inner_text()
    assert not re.search(r"Not attempted|Waiting for your|Hint \d of|A still picture", shown)
    helps = page.get_by_role("group", name="Help with").evaluate_all(READ_HELP)
    for exercise in map(find, names):
        assert solution_code(exercise) not in shown
        folded, last = helps[f"Help with {exercise.name}"]
        assert folded == len(exercise.hints) + 1 and solution_code(exercise) in last
    alts = page.locator("main img").evaluate_all("images => images.map(image => image.alt)")
    assert all(len(alt) > 20 for alt in alts)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    notebook = (NOTEBOOKS / name).with_suffix(".ipynb")
    assert notebooks.read(download.value.path()) == notebooks.fresh_copy(notebook)


@pytest.mark.parametrize("from_disk", [False, True])
def test_search_leads_to_the_section(page, site, from_disk):
    page.goto((site / LESSONS[-1]).as_uri() if from_disk else LESSONS[-1])
    page.get_by_role("searchbox").fill("Broadcasting column")
    page.keyboard.press("Enter")
    page.locator("#results").get_by_role("link", name="Shapes and broadcasting").click()
    expect(page.locator("h2:target")).to_contain_text("Shapes and broadcasting")


def test_search_forgives_spelling_and_shows_a_query_as_text(page):
    page.goto("search.html?q=minimizes")
    expect(page.locator("#results mark").first).to_contain_text("minimis")
    page.get_by_role("searchbox").fill("leverage")
    expect(page.locator("#results").get_by_role("link", name="Glossary › Leverage")).to_be_visible()
    page.get_by_role("searchbox").fill("<b>zebra(")
    expect(page.get_by_role("status")).to_have_text("No sections found for “<b>zebra(”.")


def test_the_menu_and_the_theme_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("index.html")
    page.get_by_role("button", name="light and dark").click()
    page.get_by_role("button", name="Lessons").click()
    page.locator("#contents").get_by_role("link", name="The error function").click()
    expect(page.locator("h1")).to_contain_text("02")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")
    assert page.evaluate("async () => (await document.fonts.load('1em \"Course Maths\"')).length")
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("03")


def scene_of(**controls):
    figure, (ax,) = panels(1)
    line = moving(ax)

    def update(**values):
        line.set_data([0, 1], [0, 1])
        if "title" in values and ax.get_title() != str(values["title"]):
            ax.set_title(str(values["title"]))
        return f"<b>{values}"

    return Scene(figure, update, 'A "line" & no more', controls, on_site=list(controls))


@pytest.mark.parametrize("seed", range(40))
def test_a_grid_is_even_within_budget_and_keeps_the_start_and_ends(seed):
    rng, controls = random.Random(seed), {}
    for key in "ab"[: rng.randint(1, 2)]:
        step, steps = rng.choice([1, 5, 0.1, 0.05, 0.02, 0.25]), rng.choice([3, 9, 40, 199, 1000])
        low = rng.randint(-30, 5) * step
        controls[key] = slider(
            key, low + rng.randint(0, steps) * step, low, low + steps * step, step
        )
    axes = grids.grid(scene_of(**controls))
    whole = math.prod(round((c.max - c.min) / c.step) + 1 for c in controls.values())
    assert min(whole, 120) <= math.prod(map(len, axes.values())) <= 300
    for key, control in controls.items():
        values = [value for _, value in axes[key]]
        assert (values[0], values[-1]) == pytest.approx((control.min, control.max))
        assert pytest.approx(control.value) in values
        assert len({round(b - a, 9) for a, b in zip(values[1:-2], values[2:-1], strict=True)}) <= 1
        assert all(type(value) is type(control.value) for value in values)


def test_a_frame_may_change_the_background_and_its_words_stay_text():
    menu = widgets.Dropdown(options=[("<one>", 1), ("two", 2)], value=2, description="<i>")
    film = frames.record(explore.Explorer(scene_of(title=menu, flag=checkbox("flag"))))
    titles = [marks(film["backgrounds"][frame["background"]])[0][-1] for frame in film["frames"]]
    assert titles == ["1", "1", "2", "2"]
    cells = [nbformat.v4.new_markdown_cell("# Title"), nbformat.v4.new_code_cell("scene")]
    cells[1].outputs = [nbformat.v4.new_output("display_data", {frames.FRAMES: film})]
    html = Page(PurePosixPath("a.html"), nbformat.v4.new_notebook(cells=cells)).cells[1]
    assert not re.search("<(b|i|one)>", html)
    assert "&lt;b&gt;{&#39;title&#39;: 2, &#39;flag&#39;: False}" in html


def test_a_frame_that_fails_stops_the_build():
    code = (
        "from course_utils import explore\n"
        "explorer = explore.curve_fit()\n"
        "explorer.scene.update = lambda **_: 1 / 0\n"
        "explorer"
    )
    cells, metadata = [nbformat.v4.new_code_cell(code)], {"course": {"lesson": "99_trial"}}
    with pytest.raises(CourseError, match="(?s)99_trial.*ZeroDivisionError"):
        running.run(nbformat.v4.new_notebook(cells=cells, metadata=metadata))


def test_a_formula_keeps_its_value_in_a_search_result():
    cell = nbformat.v4.new_markdown_cell("# Title\n\n$10^6 + \\frac{a+1}{2} + \\sqrt{2x^2}$")
    page = Page(PurePosixPath("a.html"), nbformat.v4.new_notebook(cells=[cell]))
    assert page.sections[0]["text"] == "10^6+((a+1)/2)+√(2x^2)\n"
    assert "<msup>" in page.cells[0]


def test_formulas_are_read_as_jupyter_reads_them():
    html = markup.markdown("| a | b |\n|---|---|\n| $|r_1|$ and $a_2 < b$ | `$x$` costs \\$5 |")
    assert (html.count("<td>"), html.count("<math")) == (2, 2)
    assert "<code>$x$</code> costs $5" in html
    with pytest.raises(CourseError, match="nonsense"):
        markup.markdown(r"$\nonsense$")


@pytest.mark.parametrize(
    "element",
    [
        '<a href="b.html">',
        '<a href="#there">',
        '<a href="/a.html">',
        '<img src="https://x.invalid">',
    ],
)
def test_a_broken_link_is_an_error(tmp_path, element):
    sound = '<a id="é" href="a.html#%C3%A9"></a><a href="https://x.invalid"></a>'
    (tmp_path / "a.html").write_text(sound, encoding="utf-8")
    publishing.check_links(tmp_path)
    (tmp_path / "a.html").write_text(sound + element, encoding="utf-8")
    with pytest.raises(CourseError, match="a.html: "):
        publishing.check_links(tmp_path)


def test_a_folder_of_someone_elses_is_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine", encoding="utf-8")
    for out in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(SystemExit, match="new or empty folder"):
            main(["site", "--out", str(out)])
    assert publishing.files_in(tmp_path) == ["thesis.txt"]


def test_a_rebuild_removes_only_its_own_old_files(tmp_path):
    draft, out = tmp_path / "draft", tmp_path / "out"
    draft.mkdir()
    (draft / "old.html").touch()
    publishing.publish(draft, out)
    (out / "CNAME").touch()
    (draft / "old.html").rename(draft / "new.html")
    publishing.publish(draft, out)
    assert publishing.files_in(out) == [".course-site", "CNAME", "new.html"]
