"""Passages for one medium, the values that a lesson lists, and the check of what a page asks."""

import random
import re
from pathlib import PurePosixPath

import nbformat
import pytest

from course_tools.building import notebook_path, read_source, source_paths
from course_tools.lessons import NOTEBOOKS, CourseError
from course_tools.passages import text_for
from course_utils.explore.scene import Scene, button, checkbox, moving, panels, slider
from tests.browser.needs import require_site_extra

require_site_extra()

from course_tools.site import asks, build, frames, grids  # noqa: E402
from course_tools.site.pages import Page  # noqa: E402


@pytest.mark.parametrize(
    ("source", "notebook", "site"),
    [
        ("Now <notebook>run it</notebook><site>read on</site>.", "Now run it.", "Now read on."),
        ("*One. <notebook>Two.</notebook>*", "*One. Two.*", "*One.*"),
        ("One. <site>Two.</site> Three.", "One. Three.", "One. Two. Three."),
        ("<site>One.</site> Two.", "Two.", "One. Two."),
        ("A\n\n<notebook>## B\n\nC</notebook>\n\nD", "A\n\n## B\n\nC\n\nD", "A\n\nD"),
        ("- a\n<site>- b</site>\n- c", "- a\n- c", "- a\n- b\n- c"),
        ("$a<b$\n\n\n<b>c</b> ", "$a<b$\n\n\n<b>c</b> ", "$a<b$\n\n\n<b>c</b> "),
    ],
)
def test_each_medium_gets_its_own_passages_and_no_gap(source, notebook, site):
    assert (text_for("notebook", source), text_for("site", source)) == (notebook, site)


@pytest.mark.parametrize(
    "source", ["a <site>b", "a</notebook>", "<site>a</notebook>", "<site><site>a</site></site>"]
)
def test_a_tag_with_no_partner_is_an_error(source):
    with pytest.raises(CourseError, match="no partner"):
        text_for("notebook", source)


def test_a_setting_reaches_the_site_alone_and_must_be_json(tmp_path):
    source = tmp_path / "lesson.py"
    source.write_text('# %% site={"ρ": "0 to 1"}\n1\n\n# %% site=false\n2\n', encoding="utf-8")
    assert [cell.metadata for cell in read_source(source).cells] == [{}, {}]
    settings = [cell.metadata.site for cell in read_source(source, "site").cells]
    assert settings == [{"ρ": "0 to 1"}, False]
    source.write_text('# %% site={"N": 1 to 3}\n1\n', encoding="utf-8")
    with pytest.raises(CourseError, match="lesson.py.*not JSON"):
        read_source(source)


def test_no_tag_reaches_a_notebook():
    for source in source_paths():
        assert not re.search("</?(site|notebook)>", notebook_path(source).read_text("utf-8"))


@pytest.fixture(scope="module")
def scene():
    figure, (ax,) = panels(1)
    controls = {
        "w0": slider("w₀", 0, -3, 3, 0.05),
        "rho": slider("ρ", 0.7, -0.9, 0.9, 0.1),
        "n": slider("households", 10, 2, 100),
        "reveal": checkbox("show the curve"),
        "sample": button("New sample"),
    }
    return Scene(figure, str, "", controls, ["w0", "rho"], handles=moving(ax))


def test_listed_values_are_exact_and_keep_the_start(scene):
    wanted = {"ρ": "-0.3 to 0.3 by 0.3", "households": "2, 98 to 100", "New sample": 2}
    axes = grids.grid(scene, wanted | {"w₀": "1", "show the curve": "all"})
    assert {key: [value for _, value in axis] for key, axis in axes.items()} == {
        "w0": [0, 1],
        "rho": [-0.3, 0, 0.3, 0.7],
        "n": [2, 10, 98, 99, 100],
        "reveal": [False, True],
        "sample": [0, 1],
    }
    assert [label for label, _ in axes["rho"]] == ["−0.3", "0.0", "0.3", "0.7"]
    assert all(type(value) is int for _, value in axes["n"])


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"rho": "0"}, "'rho' is no slider"),
        ({"ρ": "0.25"}, "has no value 0.25"),
        ({"ρ": "2"}, "has no value 2"),
        ({"ρ": "0..1"}, "not a number"),
        ({"ρ": "0 to 1 by 0"}, "not a number"),
        ({"ρ": "1 to 0"}, "must rise"),
        ({"households": "1 to 999999999999"}, "at most"),
        ({"New sample": 0}, "whole number of samples"),
        ({"New sample": "1 to 3"}, "whole number of samples"),
        ({"w₀": "all", "households": "all"}, "3000 is the most"),
    ],
)
def test_a_bad_setting_says_why(scene, wanted, message):
    with pytest.raises(ValueError, match=message):
        grids.grid(scene, wanted)


def lesson(scene, text, wanted=None, after=""):
    """A page with one figure. By default its sliders have few values, and it has no other control."""
    axes = grids.grid(scene, {"w₀": "-1, 1", "ρ": "-0.9, 0.5"} | (wanted or {}))
    film = {
        "controls": [frames.describe(scene, key, axis) for key, axis in axes.items()],
        "others": [grids.name(scene, key) for key in scene.controls if key not in axes],
        "drags": True,
        "frames": [{"text": "Your E = 1.25. Far from it."}, {"text": "Your E = 3.00."}],
    }
    cells = [nbformat.v4.new_markdown_cell(f"# Title\n\n{text}"), nbformat.v4.new_code_cell("")]
    cells[1].outputs = [nbformat.v4.new_output("display_data", {frames.FRAMES: film})]
    return nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_markdown_cell(after)])


@pytest.mark.parametrize(
    ("sentence", "why", "remedy"),
    [
        ("Press **Shift + Enter**.", "Shift + Enter", None),
        ("Now run this cell.", "needs Jupyter", None),
        ("Decide before you run it.", "needs Jupyter", None),
        ("When your function passes, the cell draws it.", "needs Jupyter", None),
        ("The next cell uses your function.", "needs Jupyter", None),
        ("Run `help(Ridge)`.", "needs Jupyter", None),
        ("Upload a table.", "needs Jupyter", None),
        ("Put your forecast in the next cell.", "needs Jupyter", None),
        ('Call `hint("misses")`.', "needs Jupyter", None),
        ("Use statsmodels to find it.", "needs Jupyter", None),
        ("Drag a dot upwards.", "can be dragged", None),
        ("Press **Reset**.", "no control “Reset”", None),
        ("Can you get $E$ below 1.1?", "no frame has E below 1.1", None),
        ("Go on until the text says that it is close to zero.", "no frame says", None),
        ("Press **New sample** twice.", "New sample", {"New sample": 3}),
        ("Try several samples.", "only one sample", {"New sample": 3}),
        ("Tick *show the curve*.", "show the curve", {"show the curve": "all"}),
        ("Tick the box.", "no checkbox", {"show the curve": "all"}),
        ("Now use all three sliders.", "fewer than three", {"households": "3"}),
        ("Then raise the households.", "households", {"households": "30"}),
        (r"What does $\rho = 0$ do?", "ρ skips 0", {"ρ": "0"}),
        (r"Compare $\rho = 0.5$ with $\rho = -0.4$.", "ρ skips -0.4", {"ρ": "0.5, -0.4"}),
        ("Slide $w_0$ from −1 to 2.5.", "w₀ skips 2.5", {"w₀": "-1, 2.5"}),
        ("Try $w_0$ at 0, 1 and 2.", "w₀ skips 2", {"w₀": "1, 2"}),
        ("Find $w_0$. Move it slowly to $-2$.", "w₀ skips -2", {"w₀": "-2"}),
        ("Go to the line $[2, 0.5]$.", "w₀ skips 2", {"w₀": "2"}),
    ],
)
def test_a_planted_sentence_stops_the_build_until_the_page_can_do_it(scene, sentence, why, remedy):
    for notebook in [lesson(scene, sentence), lesson(scene, "", after=f"1. {sentence}")]:
        with pytest.raises(CourseError, match=f"(?s)99_trial.*but .*{re.escape(why)}"):
            asks.check("99_trial", notebook)
    if remedy:
        asks.check("99_trial", lesson(scene, sentence, remedy))


def test_the_error_quotes_the_sentence_and_no_other(scene):
    with pytest.raises(CourseError) as error:
        asks.check("99_trial", lesson(scene, "Look first. With 4 **households**, why? Go on."))
    assert str(error.value).splitlines()[1] == "  With 4 households, why?"


@pytest.mark.parametrize(
    "text",
    [
        r"Set $\rho$ to 0.5, and $w_0$ to $-1$.",
        "The raw intercept is $w_0 = 181$, far off the slider.",
        "Can you get $E$ below 2?",
        "In the notebook, you can upload a table.",
        "## Another section\n\nSuppose that $\\rho = 0.2$.",
        "A run that moves further diverges. The cells of a grid grow quickly.",
    ],
)
def test_a_sound_sentence_passes(scene, text):
    assert list(asks.faults(lesson(scene, "", after=text))) == []


def test_a_named_value_passes_exactly_if_it_is_on_the_slider(scene):
    rng = random.Random(0)
    for _ in range(15):
        stops, named = rng.sample(range(-9, 10), 9), rng.randint(-9, 9)
        wanted = {"ρ": ", ".join(str(stop / 10) for stop in stops)}
        found = list(asks.faults(lesson(scene, rf"Set $\rho = {named / 10}$.", wanted)))
        assert bool(found) == (named not in [*stops, 7])


def test_the_build_checks_each_page():
    cell = nbformat.v4.new_markdown_cell("# Title\n\nRead this. Then run the next cell.")
    with pytest.raises(CourseError, match="(?s)99_trial.*Then run the next cell"):
        build.make_page(NOTEBOOKS / "99_trial.ipynb", nbformat.v4.new_notebook(cells=[cell]))


@pytest.mark.parametrize("start", ["if ready", "if yours := ready"])
def test_a_result_that_tells_a_questions_answer_is_folded(start):
    cell = nbformat.v4.new_code_cell(f"{start}(most_likely_order=most_likely_order):\n    print(8)")
    cell.outputs = [nbformat.v4.new_output("stream", text="8")]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Title"), cell])
    assert "<details>" in Page(PurePosixPath("a.html"), notebook).cells[1]
