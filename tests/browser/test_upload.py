"""Lesson 15's upload in real JupyterLab and Chromium."""

import base64
import io
import os

import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from course_tools.lessons import lesson_paths
from course_utils import explore
from course_utils.tables.files import MAX_BYTES
from tests import lab

pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason=lab.NO_BROWSER
)
expect.set_options(timeout=90_000)
ONE_MESSAGE = 10 * 2**20


def upload(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def thumbnail(png):
    """Coarse, since a figure's layout depends a little on what it showed before."""
    return np.array(
        Image.open(io.BytesIO(base64.b64decode(png))).convert("L").resize((40, 16)), float
    )


def test_an_upload_flows_into_the_report_under_plain_jupyter(tmp_path):
    (lesson,) = [path for path in lesson_paths() if path.name.startswith("15")]
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    names = ["date", "_cost $ in $US", "<b>rent</b> $x^$"]
    rng = np.random.default_rng(0)
    cost = rng.random(250_000)
    dates = pd.date_range("1990-01-01", periods=len(cost), freq="h")
    columns = [dates, cost, 2 * cost + rng.normal(0, 0.1, len(cost))]
    table = pd.DataFrame(dict(zip(names, columns, strict=True)))
    table.iloc[[5, 9], 2] = np.nan
    large, doubtful, huge = (tmp_path / name for name in ("large.csv", "doubt.csv", "huge.csv"))
    table.to_csv(large, index=False)
    assert large.stat().st_size > ONE_MESSAGE
    doubtful.write_text("a;b\n" + "".join(f"{n};{n},{n}50\n" for n in range(1, 10)) * 2, "utf-8")
    with huge.open("wb") as file:
        file.truncate(MAX_BYTES + 1)

    with lab.server(tmp_path, command=("jupyterlab",)) as address, lab.browser() as page:
        lab.open_notebook(page, address, lesson.name)
        lab.run_all(page)
        figure = page.locator(".course-figure").first
        readout = figure.locator(".course-readout")
        expect(readout).to_contain_text("Using all 97 rows")

        upload(page, "Upload a table", huge)
        expect(readout).to_contain_text("too large")
        expect(page.locator(".course-upload [role=status]")).to_contain_text("too large")
        upload(page, "Upload a table", doubtful)
        expect(readout).to_contain_text('decimal=","')
        page.get_by_label("keywords").fill('decimal=","')
        page.get_by_label("keywords").press("Enter")
        expect(readout).to_contain_text("doubt.csv: predicting 'b' from 'a'. Using all 18 rows")

        upload(page, "Upload a table", large)
        expect(readout).to_contain_text(f"Left out 2: 2 where {names[2]!r} is missing")
        expect(readout).to_contain_text("drawn at random")
        page.get_by_label("time", exact=True).select_option("date")
        expect(readout).to_contain_text("latest by 'date'")
        expect(readout).to_contain_text("Drawn: about 800")
        expect(page.get_by_label("keywords")).to_have_value("")
        page.get_by_label("x", exact=True).select_option(index=1)
        for name in names[1:]:
            expect(figure.locator("svg")).to_contain_text(name)
        page.locator(f"{lab.CELL} .noUi-handle").first.press("ArrowRight")
        expect(readout).to_contain_text("M = 2")

        page.locator(lab.CELL, has_text="mine = bench.result()").first.locator(
            ".cm-content"
        ).click()
        lab.command(page, "notebook:run-all-below")
        report = page.locator(".course-report")
        expect(report).to_contain_text(f"large.csv: predicting {names[2]!r} from {names[1]!r}")
        expect(report).to_contain_text("The model predicts better")
        expect(
            page.locator(".jp-OutputArea-output :is(mjx-container, b:text('rent'))")
        ).to_have_count(0)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

        def stored_picture():
            cells = nbformat.read(tmp_path / lesson.name, 4).cells
            (bench,) = [cell for cell in cells if cell.source.startswith("bench =")]
            return bench.outputs[-1].data["image/png"]

        lab.command(page, "docmanager:save")
        own = explore.your_table(large, names[1], names[2], "date")
        own.scene.controls["M"].value = 2
        to_own, to_shipped = (
            np.abs(thumbnail(stored_picture()) - thumbnail(each.still()[0]["image/png"]))
            for each in (own, explore.your_table())
        )
        assert to_own.mean() < 0.25 * to_shipped.mean()


def test_course_start_lets_a_large_stock_upload_through(tmp_path):
    code = """import ipywidgets as w
file, size = w.FileUpload(), w.Label()
file.observe(lambda _: setattr(size, "value", f"{len(file.value[0].content)} bytes"), "value")
w.VBox([file, size])"""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    nbformat.write(notebook, tmp_path / "own.ipynb")
    (tmp_path / "large.csv").write_bytes(b"1" * (ONE_MESSAGE + 1))
    with lab.server(tmp_path) as address, lab.browser() as page:
        lab.open_notebook(page, address, "own.ipynb")
        lab.run_all(page)
        upload(page, "Upload (0)", tmp_path / "large.csv")
        expect(page.get_by_text(f"{ONE_MESSAGE + 1} bytes")).to_be_visible()
