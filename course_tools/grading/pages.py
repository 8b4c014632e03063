"""The feedback pages and the class report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import jinja2
from markupsafe import Markup

from course_tools.grading.records import Record, number
from course_tools.grading.rows import Row
from course_utils.checking.result import Result, code_to_html


@dataclass
class Tally:
    """How the class did on one exercise, before any adjustment."""

    points: int
    students: int = 0
    earned: float = 0.0
    right: int = 0
    blank: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, result: Result, mistakes: dict[str, str] | None) -> None:
        self.students += 1
        self.earned += result.score
        self.right += result.passed
        self.blank += not result.attempted
        if result.attempted and not result.passed:
            for mistake, text in (mistakes or {result.mistake or "": result.text}).items():
                self.mistakes[mistake] += 1
                self.examples.setdefault(mistake, text)

    @property
    def share(self) -> float:
        return self.earned / (self.points * self.students or 1)


def commonest(tallies: dict[str, Tally]) -> list[tuple[int, str, str, str]]:
    """(students, exercise, mistake, its diagnosis) for one lesson."""
    found = [
        (count, name, mistake, tally.examples[mistake])
        for name, tally in tallies.items()
        for mistake, count in tally.mistakes.items()
    ]
    return sorted(found, key=lambda row: -row[0])


def pages(record: Record, rows: list[Row]) -> dict[str, str]:
    """Each page's text, by its path in the folder."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
    )
    templates.filters |= {"number": number, "with_code": lambda text: Markup(code_to_html(text))}
    templates.globals |= {"commonest": commonest, "record": record}
    tallies: dict[str, dict[str, Tally]] = defaultdict(dict)
    own: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        own[row.student].append(row)
        for result in row.marked.results:
            tally = tallies[row.lesson].setdefault(result.name, Tally(result.points))
            tally.add(result, row.marked.mistakes.get(result.name))
    files, feedback = record.page_names(), templates.get_template("feedback.html")
    found = {f"feedback/{files[s]}": feedback.render(student=s, rows=own[s]) for s in files}
    report = templates.get_template("report.html").render(rows=rows, tallies=tallies, files=files)
    return found | {"report.html": report}
