"""Whatever is done to an explorer, however fast, it shows the frames that are drawn directly."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from course_utils.explore.catalogue import find_scene
from course_utils.explore.widget import Explorer
from tests import lab, live
from tests.link import link_to

pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason=lab.NO_BROWSER
)
expect.set_options(timeout=30_000)

# The command, its address for a notebook, and the seconds added to a round trip.
SERVERS = {
    "course start": (("course_tools", "start"), "lab/tree", 0),
    "jupyter lab, far away": (("jupyterlab",), "lab/tree", 0.1),
    "Notebook 7": (("notebook",), "notebooks", 0.02),
}
OWN = """
from course_utils.explore.scene import Scene, moving, panels, slider

def own(heights):
    figure, (ax,) = panels(1, height=2)
    line = moving(ax)

    def update(n):
        line.set_data([0, 1], [0, heights[n]])
        ax.set_ylim(0, n + 2)
        return f"{n} is {heights[n]} high."

    return Scene(figure, update, "A line.", {"n": slider("n", 1, 0, 3)})
"""
# The kernel logs all that reaches the scene, so that the test can do the same to its own.
CELL = """
from course_utils.explore.catalogue import find_scene
from course_utils.explore.stored import Stored
scene, log = {}, []
shown = Stored(scene)
draw = shown.draw
def logged():
    log.append((shown.picture.drag, scene.values()))
    draw()
shown.draw = logged
shown
"""
# The browser logs where the sliders go, and each picture that it shows.
WATCH = r"""() => {
  const figure = document.querySelector(".course-figure");
  const tracks = [...document.querySelectorAll(".course-controls .noUi-target")];
  const [background, foreground] = figure.querySelector("svg").children;
  const readout = figure.querySelector(".course-readout");
  window.at = () => tracks.map((track) => track.noUiSlider.get());
  window.picture = () => [background.innerHTML + foreground.innerHTML, readout.textContent];
  window.events = [];
  for (const track of tracks) track.noUiSlider.on("slide", () => events.push(["at", at()]));
  const observer = new MutationObserver(() => events.push(["picture", picture()]));
  for (const part of [background, foreground, readout]) observer.observe(part, { childList: true });
}"""


@pytest.fixture(scope="module", params=SERVERS)
def notebook(request, tmp_path_factory):
    command, route, delay = SERVERS[request.param]
    folder, errors = tmp_path_factory.mktemp("live"), []
    with (
        lab.server(folder, command=command) as address,
        link_to(address) as link,
        lab.browser(1280, 1000) as page,
    ):
        live.open_blank(page, link.address, folder, route)
        page.on("pageerror", lambda error: "blob:" in error.stack and errors.append(error.stack))
        page.evaluate(live.KEEP_AHEAD)
        link.delay = delay
        yield page, link, folder, request.param
    assert errors == []


def show(page, scene, before=""):
    live.show(page, before + CELL.format(scene))
    live.settle(page)
    page.evaluate(WATCH)
    page.evaluate("ahead.length = 0")
    return page.locator(".course-controls .noUi-handle")


def marks(svg, text):
    return re.findall(r' (?:d|x|y)="([^"]*)"', svg), text


def drawn(explorer, values=None, drag=None):
    """The picture of an explorer that has never drawn ahead, after these changes."""
    if drag:
        explorer.picture.drag = drag
    explorer.drawing = True
    for key, value in (values or {}).items():
        explorer.scene.controls[key].value = value
    explorer.drawing = False
    explorer.draw()
    frame = explorer.picture.frame
    return marks(explorer.picture.background + frame["svg"], frame["text"])


def on_screen(page):
    return marks(*page.evaluate("picture()"))


def move_sliders(page, handles, rng):
    """Steps, jumps and drags of any slider, with hardly a pause."""
    for _ in range(3):
        handle = handles.nth(rng.randrange(handles.count()))
        if rng.random() < 0.3:
            handle.hover()
            box = handle.bounding_box()
            page.mouse.down()
            page.mouse.move(box["x"] + rng.uniform(-40, 50), box["y"] + 30, steps=4)
            page.mouse.up()
        else:
            handle.focus()
            if rng.random() < 0.5:
                live.kernel(page)  # long enough for some frames to come
            for key in rng.choices(["ArrowLeft", "ArrowRight", "PageUp"], [4, 4, 1], k=4):
                page.keyboard.press(key)


def do_something_else(page, handles, rng, plain, turn):
    if turn % 3 == 0:
        point = page.locator(".course-handle").nth(rng.randrange(2)).bounding_box()
        x, y = point["x"] + point["width"] / 2, point["y"] + point["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + rng.uniform(-9, 9), y + rng.uniform(-60, 60), steps=5)
        page.mouse.up()
    elif turn % 3 == 1 and "sample" in plain.scene.controls:
        page.get_by_role("button", name="New sample").press("Space")
    else:
        key, control = rng.choice(list(plain.ahead.sliders.items()))
        values = [round(control.min + rng.randrange(8) * control.step, 9) for _ in range(3)]
        live.kernel(page, cell=f"for v in {values}: scene.controls[{key!r}].value = v")
        live.settle(page)
        assert live.kernel(page, f"scene.controls[{key!r}].value") == values[-1]


@pytest.mark.parametrize("name", ["curve_fit", "outlier"])
def test_random_doings_show_the_frames_that_are_drawn_directly(notebook, name):
    page, *_, server = notebook
    rng = random.Random(f"{server} {name} {os.environ.get('COURSE_SEED', '')}")
    handles, plain = show(page, f"find_scene({name!r})()"), Explorer(find_scene(name)())
    keys = list(plain.ahead.sliders)
    for turn in range(3):
        # With frames held, something else changes the scene, and a slider moves at once.
        handle = handles.nth(rng.randrange(len(keys)))
        handle.hover()
        live.settle(page)
        do_something_else(page, handles, rng, plain, turn)
        handle.press(rng.choice(["ArrowLeft", "ArrowRight"]))
        live.settle(page)
        for drag, values in live.kernel(page, "log"):
            drawn(plain, values, drag)
        assert page.evaluate("at()") == pytest.approx(plain.ahead.positions())
        assert on_screen(page) == drawn(plain)

        # Each picture is of a place that the sliders have been to, none before the last one's.
        visited = [drawn(plain)]
        page.evaluate("events.length = 0")
        move_sliders(page, handles, rng)
        live.settle(page)
        for kind, detail in page.evaluate("events"):
            if kind == "at":
                visited.append(drawn(plain, dict(zip(keys, detail, strict=True))))
            else:
                assert marks(*detail) in visited, detail[1]
                del visited[: visited.index(marks(*detail))]
        assert on_screen(page) == visited[-1]
        live.kernel(page, "log.clear()")
    assert page.evaluate("ahead.length") > 0


def test_held_frames_need_no_kernel_and_are_dropped_for_a_new_sample(notebook):
    page, link, folder, _ = notebook
    handles, plain = show(page, "find_scene('curve_fit')()"), Explorer(find_scene("curve_fit")())
    assert live.kernel(page, "len(shown.ahead.twin.copies)") == page.evaluate("ahead.length") == 0
    handles.nth(0).focus()
    handles.nth(1).hover()
    live.settle(page)
    link.open.clear()
    for M in (4, 5, 6):
        page.keyboard.press("ArrowRight")
        assert on_screen(page) == drawn(plain, {"M": M})
    expect(handles.nth(0)).to_have_attribute("aria-valuetext", "6")

    page.get_by_role("button", name="New sample").evaluate("button => button.click()")
    page.keyboard.press("ArrowRight")
    assert on_screen(page) == drawn(plain, {"M": 6})
    link.open.set()
    live.settle(page)
    assert on_screen(page) == drawn(plain, {"M": 7, "sample": 1})

    lab.command(page, "docmanager:save")
    saved = (folder / "live.ipynb").read_text("utf-8")
    assert "shown.draw" in saved and "<path" not in saved


# Moves the mouse once for each frame of the screen. Counts the pauses that a busy machine adds.
SWEEP = """async ({ x, y }) => {
  let pauses = 0;
  for (let move = 1; move <= 40; move++) {
    const start = performance.now();
    const where = { clientX: x + 2 * move, clientY: y, buttons: 1, bubbles: true };
    document.body.dispatchEvent(new MouseEvent("mousemove", where));
    await new Promise(requestAnimationFrame);
    if (performance.now() - start > 100) pauses++;
  }
  return pauses;
}"""


def test_the_kernel_draws_only_the_ends_of_a_drag_that_is_held(notebook):
    page, *_ = notebook
    handle = show(page, "find_scene('curve_fit')()").nth(1)
    handle.hover()
    live.settle(page)
    page.mouse.down()
    pauses = page.evaluate(SWEEP, handle.bounding_box())
    page.mouse.up()
    assert live.kernel(page, "shown.ahead.positions()") == page.evaluate("at()")
    moves = sum(kind == "at" for kind, _ in page.evaluate("events"))
    assert moves > 10 and live.kernel(page, "len(log)") <= 2 + 2 * pauses


def test_a_long_slider_of_heavy_frames_is_held_only_near_its_value(notebook):
    page, link, *_ = notebook
    heavy = f"""{OWN}
scene = own([1])
scene.figure.axes[0].lines[0].set_gid("x" * 1_000_000)
scene.controls["n"].max, scene.update = 10**6, lambda n: str(n)
"""
    handle = show(page, "scene", before=heavy)
    handle.focus()
    for key, back, shown in [("Home", "ArrowRight", "1"), ("End", "ArrowLeft", "999999")]:
        page.keyboard.press(key)
        live.settle(page)
        link.open.clear()
        page.keyboard.press(back)
        assert page.locator(".course-readout").inner_text() == shown
        link.open.set()
    live.settle(page)
    places = page.evaluate("ahead.map(message => message.content.data.content.position)")
    assert max(min(place, 10**6 - place) for place in places) < 20  # MB


def test_a_learners_own_scene_is_held_with_its_background_until_a_cell_changes_it(notebook):
    page, link, *_ = notebook
    names, heights = {}, [1, 1, 1, 1]
    exec(OWN, names)
    handles = show(page, "own(heights)", before=f"{OWN}\nheights = {heights}")
    plain = Explorer(names["own"](heights))
    handles.focus()
    live.settle(page)
    link.open.clear()
    page.keyboard.press("ArrowRight")
    assert on_screen(page) == drawn(plain, {"n": 2})
    link.open.set()

    live.kernel(page, cell="heights[3] = 2")
    heights[3] = 2
    live.settle(page)
    link.open.clear()
    page.keyboard.press("ArrowRight")
    assert on_screen(page) == drawn(plain, {"n": 3})
    link.open.set()

    # A change that nothing announces is put right by the live frame.
    live.kernel(page, "heights.insert(2, 3)")
    heights.insert(2, 3)
    page.keyboard.press("ArrowLeft")
    live.settle(page)
    assert on_screen(page) == drawn(plain, {"n": 2})
