"""One explorer at a time in a real notebook, where its kernel knows it as `shown`."""

import ast
import time
from pathlib import Path

import nbformat

from tests import lab

ASK = """async ([code, silent, answer]) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = { code, silent, store_history: false, user_expressions: { answer } };
  return (await kernel.requestExecute(request).done).content;
}"""
# Keeps each message that brings a frame drawn ahead, in the page's `ahead`.
KEEP_AHEAD = """() => {
  window.ahead = [];
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  kernel.iopubMessage.connect((_, message) => {
    if (message.content.data?.content?.ticket) ahead.push(message);
  });
}"""


def open_blank(page, address, folder, route="lab/tree"):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, Path(folder, "live.ipynb"))
    page.goto(address.replace("?", f"{route}/live.ipynb?"))
    lab.wait_for_kernel(page)


def show(page, code, picture=".course-figure"):
    """Run the notebook's one cell with this code, and wait for its picture."""
    page.mouse.move(0, 0)
    lab.command(page, "notebook:clear-all-cell-outputs")
    page.wait_for_selector(".jp-OutputArea-child", state="detached")
    cell = "jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel"
    page.evaluate(f"code => {cell}.setSource(code)", code)
    lab.run_all(page)
    page.wait_for_selector(picture, timeout=60_000)


def kernel(page, expression="None", cell=None):
    """An expression's value. The kernel takes no notice, unless it is given a `cell` to run first."""
    reply = page.evaluate(ASK, [cell or "", cell is None, f"repr({expression})"])
    assert reply["status"] == "ok", reply
    answer = reply["user_expressions"]["answer"]
    assert answer["status"] == "ok", answer
    return ast.literal_eval(ast.literal_eval(answer["data"]["text/plain"]))


def settle(page):
    """Until a whole round trip has passed in which the kernel drew nothing, live or ahead."""
    state = "(shown.ahead.timer is None, hash(str(shown.picture.frame)), shown.ahead.positions())"
    deadline, before = time.monotonic() + 60, None
    while (now := kernel(page, state)) != before or not now[0]:
        assert time.monotonic() < deadline
        before = now
        page.wait_for_timeout(20)
