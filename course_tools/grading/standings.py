"""Each student's one mark for a folder, over all the lessons that it was set for."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from course_tools.grading.records import Record
from course_tools.grading.rows import Row


@dataclass
class Standing:
    score: float | None
    status: str  # graded, missing, or what holds the score back


@dataclass
class Standings:
    lessons: list[str]
    out_of: int
    students: dict[str, Standing]  # by label


def counted_lessons(record: Record, rows: list[Row]) -> list[str]:
    """A lesson that a few handed in by mistake must not lower everyone's share of the points."""
    handed_in = Counter(row.lesson for row in rows if row.entry.key or row.score is not None)
    most = max(handed_in.values(), default=0)
    asked = {*record.asked, *record.folders}
    return [
        name for name in record.titles if name in asked or 2 * handed_in[name] > most or not most
    ]


def standing(rows: list[Row]) -> Standing:
    """Beside a lesson that has a score, one that was not handed in earns nothing."""
    if held := [row.status for row in rows if row.score is None and row.status != "missing"]:
        return Standing(None, held[0])
    if any(row.score is None and row.marks.scores for row in rows):  # on paper, and half marked
        return Standing(None, "awaiting")
    scores = [row.score for row in rows if row.score is not None]
    return Standing(sum(scores), "graded") if scores else Standing(None, "missing")


def standings(record: Record, rows: list[Row]) -> Standings:
    lessons, own = counted_lessons(record, rows), defaultdict(list)
    for row in rows:
        if row.lesson in lessons:
            own[row.student].append(row)
    out_of = sum(sum(record.points[lesson].values()) for lesson in lessons)
    return Standings(lessons, out_of, {label: standing(own[label]) for label in record.entries})
