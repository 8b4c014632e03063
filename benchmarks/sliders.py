"""From a key press to the last change of the picture, in JupyterLab and Chromium, beside peers.

uv run --group bench python -m benchmarks.sliders [peers] [explorers] [costs]
"""

import math
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from course_utils import explore
from tests import lab, live
from tests.link import link_to

ROOT = str(Path(__file__).resolve().parents[1])
PEERS = f"import sys; sys.path.append({ROOT!r}); from benchmarks import slider_peers as peers\n"
OURS = "from course_utils import explore\nshown = explore.{}()\nshown"
# name: (the notebook's one cell, the element that holds the picture)
DESIGNS = {
    "`explore.curve_fit()`": (OURS.format("curve_fit"), ".course-figure"),
    "the same, with its axes rescaled in each frame": (
        PEERS + "shown = peers.rescaled()\nshown",
        ".course-figure",
    ),
    "bqplot": (PEERS + "peers.bqplot()", ".bqplot"),
    "ipympl": ("%matplotlib widget\n" + PEERS + "peers.ipympl()", ".jupyter-matplotlib"),
    "`interact`, inline figure": (
        "%matplotlib inline\n" + PEERS + "peers.interact()",
        ".widget-output",
    ),
}
DELAYS = (0, 0.1)
KEYS = ["ArrowRight"] * 3 + ["ArrowLeft"] * 3

# Notes the time of each key press, of each move of a slider, and of each change to the picture,
# be it DOM or canvas.
WATCH = """selector => {
  if (!window.note) {
    Object.assign(window, { changes: [], moves: [], note: () => changes.push(performance.now()) });
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...a) { draw.apply(this, a); note(); };
    addEventListener("keydown", () => { window.pressed = performance.now(); changes.length = 0; }, true);
  }
  const everything = {subtree: true, childList: true, attributes: true, characterData: true};
  for (const element of document.querySelectorAll(selector)) {
    // An inline figure is cleared and replaced in several steps, and is there when it has loaded.
    if (element.matches(".widget-output")) element.addEventListener("load", note, true);
    else new MutationObserver(note).observe(element, everything);
  }
  for (const { noUiSlider } of document.querySelectorAll(".noUi-target"))
    noUiSlider.on("slide", ([value]) => value === moves.at(-1) || moves.push(value));
}"""

# A browser passes on a mouse's moves once for each frame of the screen, and so does this.
# Playwright's own moves take several round trips each, and cannot be made so often.
SWEEP = """async ([{ x, y, width }, seconds]) => {
  const end = performance.now() + 1000 * seconds;
  for (let move = 1; (await new Promise(requestAnimationFrame)) < end; move++) {
    const clientX = x + (width * Math.abs((move % 32) - 16)) / 16;
    const event = new MouseEvent("mousemove", { clientX, clientY: y, buttons: 1, bubbles: true });
    document.body.dispatchEvent(event);
  }
}"""


def show(page, code: str, picture: str = ".course-figure") -> None:
    live.show(page, code, picture)
    page.evaluate(WATCH, picture)


def rest(page, ours: bool) -> None:
    """Until the last frame has come."""
    if ours:
        live.settle(page)
    else:
        live.kernel(page)
        live.kernel(page)  # ipympl asks for its picture in a second round trip
        page.wait_for_function("!(performance.now() - changes.at(-1) < 150)", polling=50)


def steps(page, handle, keys: list[str], ours: bool = True) -> list[float]:
    """Milliseconds from each key press to the last change that follows it, if any does."""
    handle.focus()
    rest(page, ours)
    times = []
    for key in keys:
        page.keyboard.press(key)
        rest(page, ours)
        times += page.evaluate("changes.slice(-1).map(time => time - pressed)")
    return times


def drag(page, handle, ours: bool, seconds: float = 2.0) -> tuple[float, float]:
    """Pictures a second, and values passed a second, in a sweep to and fro of 60 moves a second."""
    handle.hover()
    rest(page, ours)
    box = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    page.mouse.down()
    page.evaluate("changes.length = moves.length = 0")
    page.evaluate(SWEEP, [box, seconds])
    changes, passed = page.evaluate("[changes, moves.length]")
    page.mouse.up()
    rest(page, ours)
    # Changes less than 4 ms apart belong to one picture.
    pictures = sum(later - earlier > 4 for earlier, later in pairwise([0, *changes]))
    return pictures / seconds, passed / seconds


def peers(page, link) -> None:
    print(
        "| design | step, ms | with 100 ms added | drag: pictures / values a second | with 100 ms |"
    )
    print("|---|--:|--:|--:|--:|")
    for name, (code, picture) in DESIGNS.items():
        ours, times, drags = picture == ".course-figure", [], []
        for delay in DELAYS:
            link.delay = 0
            show(page, code, picture)
            link.delay = delay
            order, noise = (page.locator(".noUi-handle").nth(index) for index in (0, 1))
            both = steps(page, order, KEYS, ours) + steps(page, noise, KEYS, ours)
            times.append(f"{median(both):.1f}")
            drags.append("{:.0f} / {:.0f}".format(*drag(page, noise, ours)))
        print(f"| {' | '.join([name, *times, *drags])} |", flush=True)
    link.delay = 0


def draw_ahead(page, handle) -> tuple[float, float]:
    """The kernel's milliseconds, and the kilobytes sent, when a slider is focused."""
    clock = "__import__('time').process_time()"
    page.evaluate("ahead.length = 0")
    before = live.kernel(page, clock)
    handle.focus()
    page.wait_for_function("ahead.length")
    while not live.kernel(page, "shown.ahead.timer is None"):
        time.sleep(0.2)  # asking is work for the kernel too
    seconds = live.kernel(page, clock) - before
    return seconds * 1000, page.evaluate("JSON.stringify(ahead).length") / 1000


def step_at_end(page, jump: str, away: str, back: str) -> float:
    """With the connection cut, so that a step which needs the kernel takes for ever."""
    page.keyboard.press(jump)
    times = []
    for key in (away, back, away):
        page.wait_for_timeout(20)
        page.keyboard.press(key)
        times.append(page.evaluate("changes.length ? changes.at(-1) - pressed : Infinity"))
    return median(times)


def explorers(page, link) -> None:
    """Each slider is stepped at both ends of its range, where its heaviest frames are."""
    times, work, sent = {}, {}, {}
    for name in dir(explore):
        show(page, OURS.format(name))
        live.kernel(page, cell="start = [(s, s.value) for s in shown.ahead.sliders.values()]")
        for slider in page.locator(".widget-slider").all():
            key = f"{name}: {slider.locator('.widget-label').inner_text()}"
            work[key], sent[key] = draw_ahead(page, slider.locator(".noUi-handle"))
            link.open.clear()
            times[key] = max(
                step_at_end(page, "Home", "ArrowRight", "ArrowLeft"),
                step_at_end(page, "End", "ArrowLeft", "ArrowRight"),
            )
            link.open.set()
            live.settle(page)
            live.kernel(page, cell="for slider, value in start: slider.value = value")
            live.settle(page)
    print(f"\n| {len(times)} sliders | median | worst | |\n|---|--:|--:|---|")
    for label, figures in {
        "a step with the connection cut, ms": times,
        "kernel time to draw its range ahead, ms": work,
        "sent ahead, kB": sent,
    }.items():
        worst = max(figures, key=figures.__getitem__)
        print(f"| {label} | {median(figures.values()):.1f} | {figures[worst]:.1f} | {worst} |")
    print("\nSteps that showed nothing:", [key for key in times if times[key] == math.inf])


def costs(page, link) -> None:
    """The longest slider: a drag on its heavy frames, and how long a cell waits for them."""
    print("\n| `explore.resamples()` | |\n|---|--:|")
    show(page, OURS.format("resamples"))
    handle = page.locator(".noUi-handle").first
    for delay in DELAYS:
        link.delay = delay
        rates = "{:.0f} / {:.0f}".format(*drag(page, handle, ours=True))
        print(f"| drag with {delay * 1000:.0f} ms added: pictures / values a second | {rates} |")
    link.delay = 0
    timed = f"""async () => {{
      const start = performance.now();
      await ({live.ASK})(["", true, "0"]);
      return performance.now() - start;
    }}"""
    show(page, OURS.format("resamples"))
    page.evaluate("ahead.length = 0")
    idle = [page.evaluate(timed) for _ in range(20)]
    print(f"| frames sent ahead while untouched | {page.evaluate('ahead.length')} |")
    handle.focus()
    busy = [page.evaluate(timed) for _ in range(20)]
    for label, waits in {"an empty cell": idle, "the same while frames are drawn": busy}.items():
        print(f"| {label}, ms: median / worst | {median(waits):.1f} / {max(waits):.1f} |")


def main() -> None:
    parts = {part.__name__: part for part in (peers, explorers, costs)}
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.server(folder) as address,
        link_to(address) as link,
        lab.browser(1280, 800) as page,
    ):
        live.open_blank(page, link.address, folder)
        page.evaluate(live.KEEP_AHEAD)
        for name in sys.argv[1:] or parts:
            parts[name](page, link)


if __name__ == "__main__":
    main()
