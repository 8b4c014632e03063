"""What a reader does on the built site, for the tests of practice and of keeping work."""

import json
import re

from playwright.sync_api import expect

from tests.site_answers import item

PHONE = {"width": 375, "height": 700}
CALL = """async ([name, values]) =>
  (await import(new URL("static/python.js", courseStore.site))).python.call(name, ...values)"""
STOP_PYTHON = """async () => {
  const { python } = await import(new URL("static/python.js", courseStore.site));
  await python.call("builtins.abs", 0);
  const endless = python.call("builtins.exec", "while True: pass", {});
  const stopper = setInterval(() => python.stop(), 50);
  await endless.catch(() => clearInterval(stopper));
}"""


def in_python(page, name, *values):
    return page.evaluate(CALL, [name, values])


def entries(page):
    return dict(page.evaluate("courseStore.entries()"))


def attempts(page):
    """The parts of each one's name, the oldest first."""
    return [key.split("@") for key in entries(page) if key.startswith("file/practice/")]


def write(page, name, text):
    box = item(page, name).get_by_role("textbox")
    box.click()
    if item(page, name).get_attribute("data-kind") == "function":
        expect(box).to_have_class(re.compile("cm-content"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def check(page, name, verdict):
    item(page, name).get_by_role("button", name="Check").click()
    expect(item(page, name).locator(".course-feedback")).to_contain_text(verdict, timeout=120_000)


def answer(page, name, text, verdict="Correct"):
    write(page, name, text)
    check(page, name, verdict)


def saved_by(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def notebook(page):
    name, data = saved_by(page, page.get_by_role("link", name="Download this notebook"))
    return name, json.loads(data)


def serious_findings(page, axe):
    # Axe cannot judge contrast against the shadows of a box that scrolls.
    page.add_style_tag(content=".scrolls { background-image: none !important }")
    page.add_script_tag(path=axe)
    # The rule `region` is slow, and what it finds is only ever moderate.
    options = {"resultTypes": ["violations"], "rules": {"region": {"enabled": False}}}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
    return [(finding["id"], finding["nodes"][0]["html"][:200]) for finding in serious]
