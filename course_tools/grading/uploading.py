"""DIR/upload/: the grades and the feedback, in the form that the roster's platform imports."""

from course_tools.grading import canvas, moodle
from course_tools.grading.folder import zipped
from course_tools.grading.records import Record, number, safe_names
from course_tools.grading.roster import Roster
from course_tools.grading.rows import Row
from course_tools.grading.spreadsheets import to_csv
from course_tools.grading.standings import Standings, standings

SHOWN = 12  # names in one line of the summary


def check(roster: Roster, column: str) -> None:
    """Whatever would stop the upload is said before any notebook is run."""
    if roster.platform == "moodle":
        moodle.grade_column(roster)
        moodle.times_graded(roster)
    elif roster.platform == "canvas" and column:
        canvas.named_column(roster, column)


def files(
    record: Record, rows: list[Row], pages: dict[str, str], notes: list[str]
) -> dict[str, bytes]:
    """By path in the folder, as `pages` is. What the instructor should know is added to `notes`."""
    if not (roster := record.class_list.roster):
        return {}
    marks, names = standings(record, rows), record.page_names()
    notes += summary(record, marks)
    handed_in = {row.student for row in rows if row.status != "missing"} | record.unmarked.keys()
    own = {label: pages[f"feedback/{names[label]}"] for label in names if label in handed_in}
    if roster.platform == "list":
        table, feedback = plain_grades(record, marks), plain_feedback(record, pages)
    else:
        platform = canvas if roster.platform == "canvas" else moodle
        table = platform.grades(record, roster, marks, notes)
        feedback = platform.feedback(record.class_list, own, notes)
    return {
        "upload/grades.csv": to_csv(table).encode("utf-8", "replace"),
        "upload/feedback.zip": zipped(feedback),
    }


def some(names: list[str]) -> str:
    more = f"; and {len(names) - SHOWN} more in the report" if len(names) > SHOWN else ""
    return "; ".join(names[:SHOWN]) + more


def summary(record: Record, marks: Standings) -> list[str]:
    people, seated = record.people, {*record.people, *record.class_list.members}
    blank = {label: s.status for label, s in marks.students.items() if s.score is None}
    name = record.class_list.distinct_name
    lists = {
        "Handed in nothing": [name(s) for s in people if blank.get(s) == "missing"],
        "No score yet": [
            f"{name(s)} ({blank[s]})" for s in people if blank.get(s, "missing") != "missing"
        ],
        "Not on the roster, so not in the upload": [
            label
            for label in record.entries
            if label not in seated and blank.get(label) != "missing"
        ],
        "Handed in by few, so not in the upload unless named with --lessons": [
            lesson for lesson in record.titles if lesson not in marks.lessons
        ],
    }
    return [f"{what}: {some(names)}." for what, names in lists.items() if names]


def plain_grades(record: Record, marks: Standings) -> list[list[str]]:
    rows = [["id", "name", "score", "max_score", "status"]]
    for label, student in record.people.items():
        own = marks.students[label]
        rows.append(
            [student.known_as[0], student.name, number(own.score), str(marks.out_of), own.status]
        )
    return rows


def plain_feedback(record: Record, pages: dict[str, str]) -> dict[str, bytes]:
    """Each page is named by its student's id."""
    names = record.page_names()
    by_id = safe_names([student.known_as[0] for student in record.people.values()])
    return {
        by_id[student.known_as[0]]: pages[f"feedback/{names[label]}"].encode("utf-8", "replace")
        for label, student in record.people.items()
    }
