"""The feedback pages, the class report, and a page of answers for each item with a rubric."""

from collections import defaultdict

import jinja2
from markupsafe import Markup

from course_tools.grading import prose
from course_tools.grading.records import Question, Record, number
from course_tools.grading.rows import Row
from course_tools.grading.separation import USEFUL
from course_tools.grading.tallies import tallies
from course_utils.checking.result import code_to_html


def templates_for(record: Record) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
    )

    def question(lesson: str, name: str) -> Question:
        """A folder from release 0.1.0 has none until it is graded again."""
        return record.questions.get(lesson, {}).get(name) or Question()

    templates.filters |= {"number": number, "with_code": lambda text: Markup(code_to_html(text))}
    templates.filters |= {"markdown": prose.markdown, "line": prose.line, "plain": prose.plain}
    templates.globals |= {"record": record, "files": record.page_names(), "question": question}
    return templates


def pages(record: Record, rows: list[Row]) -> dict[str, str]:
    """Each page's text, by its path in the folder."""
    own: dict[str, list[Row]] = defaultdict(list)
    classes: dict[str, list[Row]] = defaultdict(list)  # in which a group counts once
    for row in rows:
        own[row.student].append(row)
        if not row.entry.group:
            classes[row.lesson].append(row)
    templates = templates_for(record)
    feedback = templates.get_template("feedback.html")
    found = {
        f"feedback/{file}": feedback.render(student=student, rows=own[student])
        for student, file in record.page_names().items()
    }
    answers: dict[str, dict[str, str]] = defaultdict(dict)  # their pages, by lesson and item
    for lesson, questions in record.questions.items():
        for name in [name for name, asked in questions.items() if asked.rubric]:
            answers[lesson][name] = path = f"answers-{name}.html"
            page = templates.get_template("answers.html")
            found[path] = page.render(lesson=lesson, name=name, rows=classes[lesson])
    found["report.html"] = templates.get_template("report.html").render(
        rows=rows,
        classes=classes,
        tallies={name: tallies(classes[name], points) for name, points in record.points.items()},
        answers=answers,
        useful=USEFUL,
    )
    prose.add_font(found)
    return found
