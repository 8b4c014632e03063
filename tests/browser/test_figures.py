"""Figures in the notebook round them: scrolling, shortcuts, saving and the dark theme."""

import base64
import io
import os
import time

import nbformat
import numpy as np
import pytest
from matplotlib.colors import rgb_to_hsv
from PIL import Image
from playwright.sync_api import expect

from course_utils import explore
from course_utils.draw import BLUE, GOLD, GREEN, ORANGE, PURPLE
from tests import lab

pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason=lab.NO_BROWSER
)
expect.set_options(timeout=30_000)

EXPLORER = f"{lab.CELL} .course-explorer:has(svg)"
NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
SCROLLER = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-WindowedPanel-outer"
IMPORT = "from course_utils import explore"
PROSE = "\n\n".join(["A paragraph of the lesson."] * 12)
COLOURS = [BLUE, ORANGE, GREEN, PURPLE, GOLD]


def write(folder, name, *sources):
    new = nbformat.v4
    cells = [(new.new_markdown_cell if s == PROSE else new.new_code_cell)(s) for s in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(new.new_notebook(cells=cells, metadata=kernel), folder / name)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    with lab.server(folder, windowing=None) as address, lab.browser(1280, 680) as page:
        yield folder, address, page


@pytest.fixture
def opened(session, request):
    """Opens a new notebook of these cells. Gives the page and the file."""
    folder, address, page = session

    def open_new(*sources):
        name = f"{request.node.originalname}.ipynb"
        write(folder, name, *sources)
        lab.open_notebook(page, address, name)
        return page, folder / name

    return open_new


def until(page, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def settle(page):
    lab.wait_for_kernel(page)
    for _ in range(10):
        page.evaluate("new Promise(requestAnimationFrame)")


def active(page):
    return page.evaluate(f"{NOTEBOOK}.activeCellIndex")


def shift_enter_to(page, index):
    while (now := active(page)) < index:
        page.keyboard.press("Shift+Enter")
        until(page, lambda now=now: active(page) > now)
        settle(page)


def is_at_the_foot(page, explorer):
    """Whole, with at most the first line of the next cell under it."""
    box, window = explorer.bounding_box(), page.locator(SCROLLER).bounding_box()
    spare = window["y"] + window["height"] - box["y"] - box["height"]
    return box["y"] >= window["y"] - 1 and -1 <= spare < 50


def drag(page, handle, right, down=0):
    """Leaves the button down."""
    handle.hover()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=8)


def saved_outputs(path, index):
    try:
        return nbformat.read(path, 4).cells[index].outputs
    except (OSError, ValueError):  # it is being written
        return []


def saved_html(path, index):
    return "".join(out.get("data", {}).get("text/html", "") for out in saved_outputs(path, index))


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)


def check_shift_enter(page):
    page.locator(lab.CELL).first.locator(".cm-content").click()
    for index, label in [(2, "M"), (4, "year")]:
        shift_enter_to(page, index + 1)
        explorer = page.locator(EXPLORER, has=page.get_by_text(label, exact=True))
        until(page, lambda explorer=explorer: is_at_the_foot(page, explorer))
        settle(page)
        assert is_at_the_foot(page, explorer)
        expect(page.locator(".course-still:visible")).to_have_count(0)


LESSON = [IMPORT, PROSE, "explore.curve_fit()", PROSE, "explore.ice_reveal(4)", PROSE, "1"]


def test_shift_enter_shows_each_explorer_whole(opened):
    check_shift_enter(opened(*LESSON)[0])


def test_plain_jupyterlab_with_full_windowing_shows_it_whole_and_saves_it(tmp_path, session):
    write(tmp_path, "a.ipynb", *LESSON)
    with (
        lab.server(tmp_path, command=("jupyterlab",), windowing="full") as address,
        session[2].context.browser.new_page(viewport=session[2].viewport_size) as page,
    ):
        lab.open_notebook(page, address.replace("?", "lab/tree/a.ipynb?"))
        check_shift_enter(page)
        page.locator(".noUi-handle").last.press("ArrowRight")
        page.keyboard.press("ControlOrMeta+s")
        until(page, lambda: "September 2013" in saved_html(tmp_path / "a.ipynb", 4))

        page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        lab.wait_for_kernel(page)
        page.evaluate(f"{NOTEBOOK}.scrollToItem(4)")
        expect(page.locator(".course-still", has_text="September 2013")).to_be_visible()


def test_run_all_and_a_learner_who_has_scrolled_away_are_left_alone(opened):
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.02)\n"
    page, path = opened(IMPORT, *[PROSE] * 3, wait + "explore.curve_fit()", *[PROSE] * 3, "1")
    page.locator(lab.CELL).first.locator(".cm-content").click()
    shift_enter_to(page, 4)
    page.keyboard.press("Shift+Enter")
    until(page, lambda: active(page) == 5)
    page.locator(SCROLLER).hover()
    page.mouse.wheel(0, -5000)
    top = page.locator(lab.CELL).first
    expect(top).to_be_in_viewport()
    (path.parent / "go").touch()
    expect(page.locator(EXPLORER)).to_be_attached()
    settle(page)
    expect(top).to_be_in_viewport()

    lab.command(page, "notebook:clear-all-cell-outputs")
    lab.run_all(page)
    expect(page.locator(EXPLORER)).to_be_attached()
    settle(page)
    expect(page.locator(EXPLORER)).not_to_be_in_viewport()


CONTROLS = """import ipywidgets as w
from course_utils.explore.scene import *
from course_utils.explore.stored import Stored
figure, (ax,) = panels(1, height=2)
dot = moving(ax, marker="o")
dot.set_data([0.5], [0.5])
controls = {
    "n": slider("n", 0, 0, 50), "m": slider("m", 0, -9, 9, 0.01), "tick": checkbox("tick"),
    "again": button("again"), "pick": w.Dropdown(options="abc"), "words": w.Text(),
}
update = lambda **values: f"{values} at {dot.get_xydata().round(2)}"
drag = lambda _, x, y: dot.set_data([x], [y])
Stored(Scene(figure, update, "A dot.", controls, handles=dot, drag=drag))"""


def test_shortcuts_work_after_every_kind_of_control(opened):
    page, path = opened(CONTROLS, "1")
    lab.run_all(page)
    explorer = page.locator(EXPLORER)
    readout = explorer.locator(".course-readout")

    def dragged(selector):
        drag(page, explorer.locator(selector).first, 40)
        page.mouse.up()

    def keyed(selector, key):
        explorer.locator(selector).first.press(key)

    uses = [
        lambda: dragged(".noUi-handle"),
        lambda: dragged(".course-handle"),
        lambda: keyed(".noUi-handle", "ArrowUp"),
        lambda: keyed(".course-handle", "ArrowDown"),
        lambda: explorer.get_by_label("tick").click(),
        lambda: keyed("button", "Enter"),
        lambda: keyed("select", "ArrowDown"),
        lambda: keyed("input[type=text]", "x"),
    ]
    for use in uses:
        opening = readout.inner_text()
        use()
        expect(readout).not_to_have_text(opening)
        settle(page)
        assert active(page) == 0
        page.keyboard.press("ControlOrMeta+s")
        left = readout.inner_text().replace("'", "&#x27;")
        until(page, lambda left=left: left in saved_html(path, 0))
        page.keyboard.press("Shift+Enter")
        until(page, lambda: active(page) == 1)
        expect(readout).to_have_text(opening)
        settle(page)

    first, second = explorer.locator(".widget-slider").all()
    track, label = (
        first.locator(".noUi-base").bounding_box(),
        second.locator(".widget-label").evaluate(TEXT_BOX),
    )
    value = first.locator(".widget-readout").evaluate(TEXT_BOX)
    assert 2 * (value["left"] - track["x"] - track["width"]) < label["left"] - value["right"]


TEXT_BOX = """node => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect().toJSON();
}"""


def test_a_saved_explorer_is_as_it_was_left(opened):
    page, path = opened(IMPORT, "explore.ice_reveal(4)")
    lab.run_all(page)
    handle = page.locator(f"{EXPLORER} .noUi-handle")
    svg = page.locator(f"{EXPLORER} svg").element_handle()
    drag(page, handle, 40)
    lab.command(page, "docmanager:save")  # as an autosave might, in the middle of the drag
    settle(page)
    expect(page.locator(".course-still")).to_contain_text("year: 2012")
    page.mouse.move(1000, handle.bounding_box()["y"], steps=4)
    page.mouse.up()
    page.keyboard.press("ControlOrMeta+s")
    until(page, lambda: "You said 4.00, and missed by 0.75" in saved_html(path, 1))
    (output,) = saved_outputs(path, 1)
    assert "year: 2025" in output.data["text/html"]
    twin = explore.ice_reveal(4)
    opening = twin.still()[0]["image/png"]
    twin.scene.controls["now"].value = 2025
    assert output.data["image/png"] == twin.still()[0]["image/png"] != opening

    # With no save, it is renewed after a pause. Nothing that the learner can see is touched.
    place = svg.bounding_box()
    handle.press("ArrowLeft")
    expect(page.locator(".course-still")).to_contain_text("September 2024")
    expect(page.locator(".course-still")).to_be_hidden()
    expect(handle).to_be_focused()
    assert svg.bounding_box() == place


def test_each_quick_key_press_moves_the_diamond_one_step(opened):
    page, _ = opened(IMPORT, "explore.cost_contours()")
    lab.run_all(page)
    page.locator(".course-handle").focus()
    for key in ["ArrowRight"] * 7 + ["ArrowDown"] * 9 + ["Shift+ArrowRight", "ArrowUp"]:
        page.keyboard.press(key)
    expect(page.locator(".widget-readout")).to_have_text(["−0.90", "1.60"])


def test_a_busy_or_dead_kernel_is_announced_and_no_cell_overtakes_a_control(opened):
    wait = "import os, time\nwhile not os.path.exists('done'): time.sleep(0.02)"
    report = "print(controls['n'].value, controls['tick'].value, dot.get_xydata().round(2))"
    page, path = opened(CONTROLS, wait, report, "1")
    page.locator(lab.CELL).first.locator(".cm-line").first.click()
    shift_enter_to(page, 1)
    explorer = page.locator(EXPLORER)
    picture, handle = explorer.locator("svg"), explorer.locator(".noUi-handle").first
    expect(picture).to_have_css("opacity", "1")
    page.keyboard.press("Shift+Enter")
    until(page, lambda: active(page) == 2)
    for _ in range(3):
        explorer.get_by_label("tick").click()
    expect(picture).to_have_css("opacity", "0.35")
    for _ in range(3):
        handle.press("ArrowRight")
    expect(explorer.locator(".course-behind")).to_be_visible()
    for key in ["ArrowRight", "ArrowUp", "ArrowUp", "ArrowRight"]:
        explorer.locator(".course-handle").press(key)
    last = page.locator(lab.CELL, has_text="print(controls")
    last.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    until(page, lambda: active(page) == 3)
    (path.parent / "done").touch()
    expect(last.locator(".jp-OutputArea-output")).to_contain_text("3 True [[")
    point = last.locator(".jp-OutputArea-output").inner_text().strip().removeprefix("3 True ")
    settle(page)
    expect(explorer.locator(".course-readout")).to_contain_text(point)
    expect(picture).to_have_css("opacity", "1")

    errors = []
    page.on("pageerror", lambda error: "blob:" in error.stack and errors.append(error.stack))
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(picture).to_have_css("opacity", "0.35")
    notice = "figure => getComputedStyle(figure, '::after').content"
    assert "has stopped" in explorer.locator(".course-figure").evaluate(notice)
    drag(page, handle, 40)
    page.mouse.up()
    settle(page)
    assert errors == []


def test_a_static_figure_follows_the_theme_but_not_into_print(opened):
    code = f"""import matplotlib.pyplot as plt
from course_utils.draw import show
plt.figure(figsize=(6, 1), layout="none").add_axes((0, 0, 1, 1))
plt.bar(range(6), 1, 1, color={[*COLOURS, "black"]})
plt.axis([-0.5, 6.5, 0, 1])
show("Bars.")"""
    page, path = opened(code)
    lab.run_all(page)
    picture = page.get_by_alt_text("Bars.")

    def stripes(png):
        image = pixels(png)
        return image[len(image) // 2, ((np.arange(7) + 0.5) * image.shape[1] / 7).astype(int)]

    def set_theme(name):
        page.evaluate(f"jupyterapp.commands.execute('apputils:change-theme', {{theme: '{name}'}})")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    light = stripes(picture.screenshot())
    assert (light[-1] == 255).all()
    set_theme("JupyterLab Dark")
    dark = stripes(picture.screenshot())
    assert dark[-1] == pytest.approx([17] * 3, abs=1) and dark[-2].min() > 220
    turn = np.abs(hue(dark[:5]) - hue(light[:5]))
    assert np.minimum(turn, 1 - turn).max() < 0.04 and dark[:5].max(axis=1).min() > 150
    page.emulate_media(media="print")
    expect(picture).to_have_css("filter", "none")
    page.emulate_media(media="screen")
    lab.command(page, "docmanager:save")
    assert (stripes(base64.b64decode(saved_outputs(path, 0)[-1].data["image/png"])) == light).all()
    set_theme("JupyterLab Light")


def hue(colours):
    return rgb_to_hsv(colours / 255)[:, 0]
