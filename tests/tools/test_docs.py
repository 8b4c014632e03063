"""The manual's links lead somewhere, and the README's counts are the course's."""

import re
from pathlib import Path

import pytest

from course_tools.lessons import lesson_paths
from course_utils import explore
from course_utils.checking.catalogue import all_exercises

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_project_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_counts_the_items_and_the_explorers():
    counts = f"{len(all_exercises())} graded items and {len(dir(explore))} live figures"
    assert counts in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson", lesson_paths(), ids=lambda path: path.stem)
def test_each_lesson_has_a_meeting_that_names_only_what_is_in_it(lesson):
    plans = (ROOT / "docs/meetings.md").read_text(encoding="utf-8").split("\n## ")
    [plan] = [plan for plan in plans if plan.startswith(lesson.stem[:2])]
    notebook = lesson.read_text(encoding="utf-8")
    assert all(part in plan for part in ["Outcomes.", "Vote.", "Explain", "In pairs", "To leave."])
    for name in re.findall(r"`([^`]*)`", plan):
        assert (name[:-1] if name.endswith("()") else f'"answer-{name}"') in notebook
