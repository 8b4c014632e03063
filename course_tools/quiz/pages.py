"""DIR/key.html, with the worked solutions, and DIR/papers.html, to print for an exam."""

from functools import partial
from typing import Any

import jinja2
from markupsafe import Markup

from course_tools.quiz import kernel, projects
from course_tools.quiz.key import Key, Member, Stored


def solved(key: Key, problem: Stored) -> Stored:
    """With its answer as the instructor reads it."""
    if "table" in problem:
        effect, traps = projects.setting().truth(key.world(problem["table"], problem["factor"]))
        return {"question": "", "options": {}, "right": f"{effect:.3g}", "solution": traps}
    if problem["options"]:
        return problem | {"right": problem["answer"]}
    return problem | {"right": f"{problem['answer']:z.7g}"}


def write_pages(key: Key, members: list[Member]) -> None:
    """The papers are only for `members`, so that nobody who has left the class gets one."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
    )
    templates.filters["prose"] = lambda text: Markup(kernel.as_html(text))
    templates.filters["with_code"] = lambda text: Markup(kernel.with_code(text))
    solutions = [list(map(partial(solved, key), asked.problems)) for asked in key.questions]
    pages: dict[str, dict[str, Any]] = {
        "key.html": {"members": key.members, "solutions": solutions},
        "papers.html": {"members": members},
    }
    for name, values in pages.items():
        page = templates.get_template(name).stream(key=key, **values)
        page.dump(str(key.folder / name), "utf-8")
