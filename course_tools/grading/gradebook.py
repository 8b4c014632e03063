"""DIR/gradebook.db, in nbgrader's format: an assignment for each lesson, a cell for each exercise.

Grading writes only the automatic score and comment, so whatever was set by hand stays.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from sqlalchemy import bindparam, create_engine
from sqlalchemy.engine import URL
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from course_tools.grading.by_hand import Hand
from course_tools.lessons import CourseError
from course_utils.checking.result import Result

SET_BY_HAND = [
    "first_name", "last_name", "email", "lms_user_id", "timestamp", "extension",
    "late_submission_penalty", "manual_score", "extra_credit", "manual_comment",
]  # fmt: skip

Values = dict[str, Any]  # a row of one of nbgrader's tables


@dataclass
class Marks:
    """One student's marks for one lesson. An exercise that has no mark is not in `scores`."""

    scores: dict[str, float] = field(default_factory=dict)
    by_hand: set[str] = field(default_factory=set)
    comments: dict[str, str] = field(default_factory=dict)
    penalty: float = 0.0
    penalty_by_hand: bool = False


def address(path: Path) -> Any:
    return URL.create("sqlite", database=str(path.resolve()))


def create(path: Path) -> None:
    """As nbgrader does, but without running the `alembic` program, which may not be on the PATH."""
    unfinished = path.with_name(".gradebook.part")
    unfinished.unlink(missing_ok=True)
    engine = create_engine(address(unfinished))
    with engine.begin() as connection:
        api.Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    engine.dispose()
    unfinished.replace(path)


@contextlib.contextmanager
def open_book(out: Path) -> Iterator["Book"]:
    """Nothing is committed but by `Book.commit`."""
    path = out / "gradebook.db"
    if not path.exists():
        create(path)
    try:
        with api.Gradebook(address(path)) as gradebook:
            yield Book(gradebook)
    except DatabaseError as error:
        raise CourseError(f"{path} cannot be used: {error.orig}.") from None


class Table:
    """One of nbgrader's tables, read whole and written back in one go.

    Its own methods have no index from a student to their marks, so their time grows as the square
    of the class.
    """

    def __init__(self, db: Session, model: Any, key: tuple[str, ...], **defaults: Any) -> None:
        self.db, self.table, self.key = db, model.__table__, key
        self.blank = dict.fromkeys(self.table.columns.keys()) | defaults
        found = [dict(row) for row in db.execute(self.table.select()).mappings()]
        self.rows = {tuple(row[name] for name in key): row for row in found}
        self.saved = {row["id"]: tuple(row.values()) for row in self.rows.values()}

    def row(self, *key: str) -> Values:
        """It is made if need be."""
        if key not in self.rows:
            given = dict(zip(self.key, key, strict=True))
            self.rows[key] = self.blank | {"id": api.new_uuid()} | given
        return self.rows[key]

    def remove(self, *rows: Values) -> None:
        for row in rows:
            self.rows.pop(tuple(row[name] for name in self.key), None)

    def save(self) -> None:
        now = {row["id"]: tuple(row.values()) for row in self.rows.values()}
        stale = [{"old": id_} for id_, values in self.saved.items() if now.get(id_) != values]
        fresh = [row for row in self.rows.values() if self.saved.get(row["id"]) != now[row["id"]]]
        if stale:
            self.db.execute(self.table.delete().where(self.table.c.id == bindparam("old")), stale)
        if fresh:
            self.db.execute(self.table.insert(), fresh)
        self.saved = now


@dataclass
class Layout:
    """The ids of a lesson's rows in the gradebook."""

    assignment: str
    notebook: str
    grade_cells: dict[str, str]  # by exercise
    comment_cells: dict[str, str]

    @classmethod
    def of(cls, notebook: api.Notebook) -> "Layout":
        graded = {cell.name: cell.id for cell in notebook.grade_cells}
        commented = {cell.name: cell.id for cell in notebook.solution_cells}
        return cls(notebook.assignment_id, notebook.id, graded, commented)


@dataclass
class Sheet:
    """One student's rows for one lesson."""

    submission: Values
    notebook: Values
    grades: dict[str, Values]  # by exercise
    comments: dict[str, Values]

    def rows(self) -> list[Values]:
        return [self.submission, self.notebook, *self.grades.values(), *self.comments.values()]


class Book:
    def __init__(self, gradebook: api.Gradebook) -> None:
        self.gradebook, self.db = gradebook, gradebook.db
        self.old_points = {cell.id: cell.max_score for cell in self.db.query(api.GradeCell)}
        self.layouts = {each.name: Layout.of(each) for each in self.db.query(api.Notebook)}
        db, by_cell = self.db, ("notebook_id", "cell_id")
        self.people = Table(db, api.Student, ("id",))
        self.submissions = Table(db, api.SubmittedAssignment, ("assignment_id", "student_id"))
        self.notebooks = Table(
            db, api.SubmittedNotebook, ("notebook_id", "assignment_id"), flagged=False
        )
        self.grades = Table(db, api.Grade, by_cell, needs_manual_grade=True)
        self.comments = Table(db, api.Comment, by_cell)
        self.tables = [self.people, self.submissions, self.notebooks, self.grades, self.comments]

    def commit(self) -> None:
        for table in self.tables:
            table.save()
        self.db.commit()

    def students(self) -> list[str]:
        return [student for (student,) in self.people.rows]

    def set_lesson(self, lesson: str, points: dict[str, int]) -> None:
        try:
            notebook = self.gradebook.find_notebook(lesson, lesson)
        except api.MissingEntry:
            assignment = self.db.query(api.Assignment).filter_by(name=lesson).first()
            assignment = assignment or api.Assignment(
                name=lesson, course_id=self.gradebook.course_id
            )
            self.db.add(notebook := api.Notebook(name=lesson, assignment=assignment))
        cells = {cell.name: cell for cell in notebook.grade_cells}
        for name, cell in cells.items():
            cell.max_score = points.get(name, 0)  # an exercise may have been withdrawn
        for name in points.keys() - cells.keys():
            cell = api.GradeCell(name=name, notebook=notebook, max_score=points[name])
            cell.cell_type = "code"
            self.db.add_all([cell, api.SolutionCell(name=name, notebook=notebook)])
        self.db.flush()
        self.layouts[lesson] = Layout.of(notebook)

    def sheet(self, student: str, lesson: str) -> Sheet:
        """With a grade and a comment for each exercise, made if need be."""
        layout = self.layouts[lesson]
        self.people.row(student)
        submission = self.submissions.row(layout.assignment, student)
        notebook = self.notebooks.row(layout.notebook, submission["id"])
        own = notebook["id"]
        return Sheet(
            submission,
            notebook,
            {name: self.grades.row(own, cell) for name, cell in layout.grade_cells.items()},
            {name: self.comments.row(own, cell) for name, cell in layout.comment_cells.items()},
        )

    def hands(self, sheet: Sheet) -> dict[str, Hand]:
        comments = {name: row["manual_comment"] or "" for name, row in sheet.comments.items()}
        return {
            name: Hand(
                grade["manual_score"],
                comments.get(name, ""),
                grade["extra_credit"] or 0.0,
                grade["auto_score"],
                self.old_points.get(grade["cell_id"], 0),
            )
            for name, grade in sheet.grades.items()
            if grade["manual_score"] is not None or grade["extra_credit"] or comments.get(name)
        }

    def enter(self, sheet: Sheet, results: list[Result], hands: dict[str, Hand]) -> Marks:
        """Replace the automatic marks, with none if there are no results, and return what stands."""
        found = {result.name: result for result in results}
        penalty = sheet.notebook["late_submission_penalty"]
        marks = Marks(penalty=penalty or 0.0, penalty_by_hand=penalty is not None)
        for name, grade in sheet.grades.items():
            grade["auto_score"] = found[name].score if name in found else None
            if name in hands:
                grade["manual_score"] = hands[name].score
            score = grade["auto_score"] if grade["manual_score"] is None else grade["manual_score"]
            grade["needs_manual_grade"] = score is None
            if score is not None:
                marks.scores[name] = score + (grade["extra_credit"] or 0)
            if grade["manual_score"] is not None or grade["extra_credit"]:
                marks.by_hand.add(name)
        for name, comment in sheet.comments.items():
            comment["auto_comment"] = found[name].message if name in found else None
            if comment["manual_comment"]:
                marks.comments[name] = comment["manual_comment"]
        return marks

    def rename(self, old: str, new: str) -> bool:
        """Move all that the instructor set. If both names have marks that differ, do nothing."""
        pairs = [(self.people.row(old), self.people.row(new))]
        lessons = [
            lesson
            for lesson, layout in self.layouts.items()
            if (layout.assignment, old) in self.submissions.rows
        ]
        for lesson in lessons:
            pairs += zip(
                self.sheet(old, lesson).rows(), self.sheet(new, lesson).rows(), strict=True
            )
        moves = [
            (target, name, value)
            for source, target in pairs
            for name in SET_BY_HAND
            if (value := source.get(name)) is not None
        ]
        if any(target[name] not in (None, value) for target, name, value in moves):
            return False
        for target, name, value in moves:
            target[name] = value
        for source, target in pairs:  # the basis of a mark by hand includes the automatic one
            if source.get("auto_score") is not None and target["auto_score"] is None:
                target["auto_score"] = source["auto_score"]
        for sheet in [self.sheet(old, lesson) for lesson in lessons]:
            self.submissions.remove(sheet.submission)
            self.notebooks.remove(sheet.notebook)
            self.grades.remove(*sheet.grades.values())
            self.comments.remove(*sheet.comments.values())
        self.people.remove(self.people.row(old))
        return True

    def set_by_hand(
        self, student: str, lesson: str, exercise: str, score: float | None, comment: str | None
    ) -> None:
        sheet = self.sheet(student, lesson)
        sheet.grades[exercise]["manual_score"] = score
        if comment is not None or score is None:
            sheet.comments[exercise]["manual_comment"] = comment
