"""Answers exercises on a page of the website, for its tests and benchmark."""

# Puts each cell in its control and presses Check, all in one visit to the page.
CHECK_ALL = """async cells => {
  const verdicts = [];
  const drafts = {};
  for (const [name, source] of cells) {
    const item = document.querySelector(`[data-exercise=${name}]`);
    (drafts[name] ??= courseStore.draft(name)).save(source);
    dispatchEvent(new CustomEvent("course-work", { detail: { outside: true } }));
    const began = performance.now();
    item.querySelector("button.check").click();
    const feedback = await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const found = item.querySelector(".course-feedback");
        if (found) observer.disconnect(), resolve(found);
      });
      observer.observe(item, { childList: true, subtree: true });
    });
    const ms = performance.now() - began;
    const [heading, text, detail, tally] = ["strong", "span", "pre", "small"].map(
      (part) => feedback.querySelector(`:scope > ${part}`)?.textContent ?? "");
    verdicts.push({ heading, text, detail, tally, mistake: feedback.dataset.mistake ?? null, ms });
  }
  return verdicts;
}"""


def item(page, name):
    return page.locator(f"[data-exercise={name}]")


def answer(page, name, text=None):
    """Types the text and presses Check. Returns the feedback, which is still to come."""
    if text is not None:
        item(page, name).get_by_role("textbox").fill(text)
    item(page, name).get_by_role("button", name="Check").click()
    return item(page, name).locator(".course-feedback")


def check_all(page, cells):
    """The verdict on each (name, source), and the milliseconds that it took."""
    page.locator("[data-exercise] button.check").first.wait_for()
    return page.evaluate(CHECK_ALL, cells)
