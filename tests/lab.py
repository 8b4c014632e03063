"""Real JupyterLab in real Chromium, for the browser tests and the benchmarks."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("COURSE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
NO_BROWSER = "no Chromium on PATH, and COURSE_CHROMIUM is not set"
CELL = ".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell"


@contextlib.contextmanager
def browser(width=1200, height=1000, scale=1):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        chromium.close()


@contextlib.contextmanager
def server(folder, dark=False, command=("course_tools", "start"), home=None, windowing="none"):
    """Run `course start FOLDER` with settings of its own. Yields the address, with its token.

    Give a `home` to keep Jupyter's own files there, for a second command to find.
    With `windowing=None`, cells out of view are treated as Jupyter does by default.
    """
    with contextlib.nullcontext(str(home)) if home else tempfile.TemporaryDirectory() as home:
        settings = {
            "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
        }
        if windowing:
            settings["notebook-extension/tracker"] = {"windowingMode": windowing}
        if command[0] != "course_tools":
            settings["apputils-extension/notification"] = {"fetchNews": "false"}
        for name, values in settings.items():
            path = Path(home, "lab/user-settings/@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
        env = os.environ | dict.fromkeys(own, home)
        env.pop("COURSE_PROGRESS_DIR", None)
        app = "JupyterNotebookApp" if command[0] == "notebook" else "LabApp"
        options = ["--no-browser", "--allow-root", f"--{app}.expose_app_in_browser=True"]
        with open(Path(home, "log"), "wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", *command, str(folder), *options],
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            deadline = time.monotonic() + 120
            while not list(Path(home).glob("jpserver-*.html")):
                assert process.poll() is None and time.monotonic() < deadline, Path(
                    log.name
                ).read_text()
                time.sleep(0.02)
            info = json.loads(next(Path(home).glob("jpserver-*.json")).read_bytes())
            yield f"{info['url']}?token={info['token']}"
        finally:
            process.terminate()
            process.wait(60)


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
        timeout=120_000,
    )


def open_notebook(page, address, name=None):
    """Go to the server's own first page, or to a notebook, and wait until it can be run."""
    page.goto(address.replace("?", f"lab/tree/{name}?reset&") if name else address)
    wait_for_kernel(page)


def command(page, name):
    page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def answer(page, name, code):
    """Type over an exercise's stub, run it and its check, and return the feedback."""
    ids = page.evaluate(
        "window.jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.id)"
    )
    index = ids.index(f"answer-{name}")
    page.locator(CELL).nth(index).locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    for _ in range(2):
        command(page, "notebook:run-cell-and-select-next")
    return page.locator(CELL).nth(index + 1).locator(".course-feedback").inner_text()
