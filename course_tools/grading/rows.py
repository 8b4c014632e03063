"""One student's lesson, with all that decides its score."""

from dataclasses import dataclass, replace

from course_tools.grading.gradebook import Marks
from course_tools.grading.records import Entry, Marked
from course_utils.checking.result import Result


@dataclass
class Row:
    student: str
    lesson: str
    entry: Entry
    marked: Marked
    marks: Marks
    points: dict[str, int]
    flags: list[str]  # what the instructor should look at

    def add_note(self, note: str) -> None:
        """For this run's pages only: the record's own entry is left as it is."""
        self.entry = replace(self.entry, notes=[*self.entry.notes, note])

    @property
    def max_score(self) -> int:
        return sum(self.points.values())

    @property
    def score(self) -> float | None:
        """There is a score only when every exercise has a mark."""
        if not self.points.keys() <= self.marks.scores.keys():
            return None
        return max(0.0, sum(self.marks.scores[name] for name in self.points) - self.marks.penalty)

    @property
    def status(self) -> str:
        if self.entry.key:
            return "awaiting" if self.score is None else self.entry.status
        return self.entry.status if self.score is None else "by_hand"

    def total_of(self, item: str, rubric: dict[str, float]) -> float | None:
        """What its criteria's marks come to, out of the item's points, once they all have one."""
        given = self.entry.criteria.get(item, {})
        if not rubric.keys() <= given.keys():
            return None
        share = sum(given[criterion] for criterion in rubric) / sum(rubric.values())
        return round(min(share, 1) * self.points[item], 9)

    @property
    def results(self) -> dict[str, Result]:
        return {result.name: result for result in self.marked.results}
