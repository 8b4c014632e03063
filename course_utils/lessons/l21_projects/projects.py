"""What a learner holds: a table, new rows to predict, a data dictionary and a way to hand in."""

import unicodedata
from typing import Any

from course_utils.checking.guidance import Note
from course_utils.lessons.l21_projects.briefs import FERRY, HERDS, ORCHARDS, Brief
from course_utils.lessons.l21_projects.handing_in import BadHandIn, checked
from course_utils.lessons.l21_projects.simulation import World, simulate

LONGEST_NAME = 100


def tidy_name(name: str | int) -> str:
    """Capitals and spare spaces make no difference to the table that you get."""
    text = " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())
    if name is ... or name is None or not 0 < len(text) <= LONGEST_NAME:
        raise BadHandIn(f"Give your name or number in quotes, in 1 to {LONGEST_NAME} characters.")
    return text


def entries(world: World) -> dict[str, tuple[str, str]]:
    """For each column: when its value becomes known, and what it means."""
    brief = world.brief
    before, treated, after, end = brief.moments
    found = {c.name: (before, c.meaning) for c in (brief.label, brief.category, *brief.plain)}
    found[brief.treatment.name] = treated, brief.treatment.meaning
    late_ones = {world.mediator: after, world.leak: end}
    for column, early, late in (*brief.causes, *brief.records):
        story = late if column.name in late_ones else early
        found[column.name] = late_ones.get(column.name, before), f"{column.meaning} {story}"
    return found | {brief.target.name: (end, f"The target. {brief.target.meaning}")}


def visible(world: World) -> dict[str, Any]:
    """All that a learner may see of a world, as plain data."""
    columns = entries(world)
    return {
        "name": world.brief.name,
        "columns": columns,
        "table": {name: world.table[name].tolist() for name in columns},
        "new": {name: world.new[name].tolist() for name in columns if name in world.new},
    }


class Project:
    """`table` has the target, and `new` has the rows to predict. Both are DataFrames."""

    def __init__(self, shown: dict[str, Any], owner: str) -> None:
        import pandas as pd

        self._name, self._columns, self.owner = shown["name"], shown["columns"], owner
        self.table, self.new = pd.DataFrame(shown["table"]), pd.DataFrame(shown["new"])
        self._labels = range(len(self.table), len(self.table) + len(self.new))
        self.new.index += len(self.table)
        self.table.attrs["name"] = f"A simulated table for {self.owner}"

    def __repr__(self) -> str:
        return (
            f"Simulated for {self.owner!r}: {len(self.table):,} rows in .table, "
            f"and {len(self.new):,} to predict in .new."
        )

    @property
    def dictionary(self) -> Note:
        lines = ["| column | known | meaning |", "|:--|:--|:--|"]
        for name, (known, meaning) in self._columns.items():
            lines.append(f"| `{name}` | {known} | {meaning} |")
        return Note("\n".join(lines))

    def hand_in(self, predictions: Any = None, answer: Any = None) -> tuple:
        """Pack your results for `check`. You may leave either out, and add it later.

        predictions: a DataFrame with the columns prediction, low and high and a row for each row
        of `new`, or those three columns in a tuple. answer: (estimate, low, high).
        """
        return self._name, self.owner, *checked(self._labels, predictions, answer)


def project(brief: Brief, name: str | int) -> Project:
    owner = tidy_name(name)
    return Project(visible(simulate(brief, owner)), owner)


def orchards(name: str | int) -> Project:
    return project(ORCHARDS, name)


def dairy(name: str | int) -> Project:
    return project(HERDS, name)


def ferry(name: str | int) -> Project:
    return project(FERRY, name)
