"""Keeps the problems of each student who handed in no notebook, as after an exam on paper."""

from collections.abc import Iterable

from course_tools.grading.assignments import Assignment, digest_of
from course_tools.grading.matching import Seating
from course_tools.grading.records import Marked, Record, Store
from course_tools.grading.roster import Roster
from course_tools.lessons import CourseError
from course_tools.quiz.marking import question
from course_tools.quiz.people import owners


def note(
    record: Record,
    assignments: Iterable[Assignment],
    seating: Seating,
    roster: Roster | None,
    store: Store,
) -> None:
    """A feedback page shows such a problem once it has a mark or a comment."""
    for assignment in assignments:
        if not (key := assignment.quiz):
            continue
        try:
            whose = owners(key, seating, roster)
        except CourseError:  # with another class's roster, nobody's problems are known
            continue
        for student, places in whose.items():
            entry = record.entries[student][assignment.name]
            if entry.key or len(places) != 1:
                continue
            problems = key.problems(key.members[places[0]])
            questions = {
                name: question(key, asked, problem)
                for (name, asked), problem in zip(key.exercises.items(), problems, strict=True)
            }
            entry.paper = digest_of([], ascii(questions))[:32]
            store.save(entry.paper, Marked(questions=questions))
