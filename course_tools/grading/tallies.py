"""How the class did on each of a lesson's items."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from course_tools.grading.rows import Row
from course_tools.grading.separation import Separation, separations


@dataclass
class Tally:
    """Points are those that stand. Mistakes are those that the checker found."""

    name: str
    points: float
    separation: Separation = Separation("few")
    scores: list[float] = field(default_factory=list)
    blank: int = 0
    awaited: int = 0
    who: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by mistake
    told: dict[str, str] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        result, score = row.results.get(self.name), row.marks.scores.get(self.name)
        if score is None:
            self.awaited += bool(row.entry.key)
            return
        self.scores.append(score)
        if result is None or score >= self.points:
            return
        self.blank += not result.attempted and not score
        if result.attempted and not result.passed:
            found = row.marked.mistakes.get(self.name) or {result.mistake or "": result.text}
            for mistake, text in found.items():
                self.who[mistake].append(row.student)
                self.told.setdefault(mistake, text)

    @property
    def right(self) -> int:
        return sum(score >= self.points for score in self.scores)

    @property
    def share(self) -> float:
        return sum(self.scores) / (self.points * len(self.scores) or 1)

    @property
    def mistakes(self) -> list[str]:
        return sorted(self.who, key=lambda mistake: -len(self.who[mistake]))


def took_part(row: Row) -> bool:
    """An untouched notebook has 0 for everything, which would make every question look good."""
    return bool(row.marks.by_hand) or any(result.attempted for result in row.marked.results)


def tallies(rows: list[Row], points: dict[str, int]) -> list[Tally]:
    """For one lesson's rows, hardest first."""
    found = [Tally(name, worth) for name, worth in points.items()]
    for row in rows:
        for tally in found:
            tally.add(row)
    scores = [[r.marks.scores.get(name, np.nan) for name in points] for r in rows if took_part(r)]
    if scores and points:
        worth = np.array(list(points.values()), float)
        for tally, each in zip(found, separations(np.array(scores, float), worth), strict=True):
            tally.separation = each
    marked = [tally for tally in found if tally.scores or tally.awaited]
    return sorted(marked, key=lambda tally: (not tally.scores, tally.share))
