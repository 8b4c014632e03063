"""From a key press to the last change of the picture: the website, beside bqplot in JupyterLab.

uv run --extra site course site
uv run --group bench python -m benchmarks.site_sliders [site]
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import nbformat

from benchmarks.sliders import DESIGNS, KEYS, WATCH
from tests import lab
from tests.static_server import serve

ROUNDS = 4


def step(page, handle, key: str) -> float:
    """Milliseconds from one key press to the last change that follows it."""
    handle.focus()
    page.keyboard.press(key)
    time.sleep(0.5)
    page.wait_for_function(
        "changes.length && performance.now() - changes.at(-1) > 150", polling=100
    )
    return page.evaluate("changes.at(-1) - pressed")


def main(site: Path) -> None:
    if not (site / "00_start_here.html").exists():
        sys.exit(f"There is no site in {site}. Run `course site` first.")
    code, picture = DESIGNS["bqplot"]
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.server(folder) as address,
        serve(site) as home,
        lab.browser() as peer,
    ):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(folder, "bqplot.ipynb"))
        lab.open_notebook(peer, address, "bqplot.ipynb")
        lab.run_all(peer)
        peer.wait_for_selector(picture)
        ours = peer.context.browser.new_page(viewport=peer.viewport_size)
        ours.goto(home + "00_start_here.html")
        ours.locator(".course-figure").scroll_into_view_if_needed()
        time.sleep(2)
        peer.evaluate(WATCH, picture)
        ours.evaluate(WATCH, ".course-figure")

        designs = {
            "bqplot in JupyterLab": (peer, ".noUi-handle"),
            "website": (ours, ".range input"),
        }
        steps = defaultdict(list)
        for _ in range(ROUNDS):
            for name, (page, handles) in designs.items():
                for index in (0, 1):
                    handle = page.locator(handles).nth(index)
                    steps[name, index] += [step(page, handle, key) for key in KEYS]

    times = {name: [median(steps[name, index]) for index in (0, 1)] for name in designs}
    times["times quicker"] = [slow / quick for slow, quick in zip(*times.values(), strict=True)]
    print("| design | M, ms | noise, ms |\n|---|---|---|")
    for name, (M, noise) in times.items():
        print(f"| {name} | {M:.1f} | {noise:.1f} |")
    print(
        f"\nThe website's slowest step, loading included: {max(steps['website', 0]):.1f} ms for M."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "site"))
