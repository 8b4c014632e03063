"""How long the website takes to start Python, and then to check an answer.

uv run --extra site course site
uv run python -m benchmarks.site_checks [site]
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from course_utils.checking.catalogue import lessons
from course_utils.checking.exercise import Function
from tests import lab
from tests.site_answers import check_all
from tests.static_server import serve
from tests.written_answers import answers

PAGES = ["00_start_here", "02_error_function", "07_gradient_descent", "11_bayesian_fitting"]
PAGES += ["17_intervals", "20_splines"]
# From turning to an exercise until Python has answered a call that waited behind its preparations.
START = """async () => {
  const { python } = await import("./static/python.js");
  const began = performance.now();
  document.querySelector("[data-exercise] button.check").focus();
  await python.call("builtins.abs", 0);
  return performance.now() - began;
}"""


def main(site: Path) -> None:
    if not (site / "editor").exists():
        sys.exit(f"There is no site with Python in {site}. Run `course site` first.")
    times = defaultdict(list)
    with serve(site) as home, sync_playwright() as driver, tempfile.TemporaryDirectory() as profile:
        browser = driver.chromium.launch_persistent_context(profile, executable_path=lab.CHROMIUM)
        page = browser.new_page()
        for name in PAGES:
            page.goto(f"{home}{name}.html")
            page.locator("[data-exercise] button.check").first.wait_for()
            times["start, warm cache" if times else "start, first visit"].append(
                page.evaluate(START)
            )
            (lesson,) = (lesson for lesson in lessons() if lesson.number == int(name[:2]))
            given = [(e, *pair) for e in lesson.exercises for pair in answers(e)]
            verdicts = check_all(page, [(exercise.name, source) for exercise, _, source in given])
            for (exercise, mistake, _), verdict in zip(given, verdicts, strict=True):
                kind = "wrong function" if mistake else "right function"
                kind = kind if isinstance(exercise, Function) else "number or question"
                times[f"check, {kind}"].append(verdict["ms"])
        browser.close()

    print("| ms | count | median | 9 in 10 within | slowest |\n|---|--:|--:|--:|--:|")
    for name, each in times.items():
        figures = " | ".join(f"{ms:.0f}" for ms in np.percentile(each, [50, 90, 100]))
        print(f"| {name} | {len(each)} | {figures} |")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "site"))
