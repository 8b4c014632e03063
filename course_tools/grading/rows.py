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
        return self.entry.status if self.score is None or self.entry.key else "by_hand"

    @property
    def results(self) -> dict[str, Result]:
        return {result.name: result for result in self.marked.results}
