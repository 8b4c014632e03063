"""`course total`: a term's folders of marks, weighted and added up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_tools.grading import canvas, gradebook, identity, moodle, reports
from course_tools.grading.adjusting import finished_marks
from course_tools.grading.folder import write_whole
from course_tools.grading.matching import name_and_number
from course_tools.grading.records import Record, Store, number
from course_tools.grading.roster import Student
from course_tools.grading.spreadsheets import as_number, to_csv
from course_tools.grading.standings import Standing, standings
from course_tools.lessons import CourseError
from course_tools.quiz.kernel import tidy_id

FROM_ROSTER = "the grade in the roster"


@dataclass(eq=False)
class Person:
    id: str
    name: str
    canvas: str = ""
    marks: dict[int, Standing] = field(default_factory=dict)  # in per cent, by the folder's place


@dataclass
class Mark:
    student: Student  # whose number is Canvas's or nothing, since Moodle's does not last
    standing: Standing
    listed: bool  # on a roster


def marks_in(folder: Path) -> Iterator[Mark]:
    """As the gradebook has them now. Nothing is changed."""
    with finished_marks(folder) as record, gradebook.open_book(folder) as book:
        marks = standings(record, reports.enter(record, record, book, Store(folder)))
    if left := [lesson for lesson in record.titles if lesson not in marks.lessons]:
        print(f"{folder}: not counted, since few handed it in: {', '.join(left)}.")
    roster, (column, maximum) = record.class_list.roster, platform_column(record, marks.lessons)
    for label, own in marks.students.items():
        if own.score is not None:
            own = Standing(100 * own.score / marks.out_of, own.status)
        if not roster:
            yield Mark(from_label(label, record, folder), own, listed=False)
        elif student := record.people.get(label):
            if not roster.has_lasting_id(student):
                raise no_ids(folder, "a worksheet that has their email addresses or ID numbers")
            if column is not None:
                own = beside_platform(own, student.cells[column], maximum)
            ids = tuple(alias for alias in student.known_as if roster.find(alias))
            number = student.number if roster.platform == "canvas" else ""
            yield Mark(Student(student.known_as[0], student.name, ids, number), own, listed=True)
        elif label not in record.class_list.members and own.status != "missing":
            print(f"{folder}: {label} is not on its roster, and was left out.")


def platform_column(record: Record, lessons: list[str]) -> tuple[int | None, float | None]:
    """Where the roster has this assignment's grades, and what they are out of."""
    roster = record.class_list.roster
    if not roster or roster.platform == "list":
        return None, None
    if roster.platform == "moodle":
        return moodle.grade_column(roster)
    place = canvas.column(record, roster, lessons)
    return place, as_number(roster.possible[place]) if place and roster.possible else None


def beside_platform(own: Standing, held: str, maximum: float | None) -> Standing:
    """The upload leaves alone a grade that only the platform has, so that grade counts here too."""
    if held == "EX":
        return Standing(None, "excused")
    if own.status != "missing" or held in ("", "N/A"):
        return own
    if maximum and (score := as_number(held)) is not None:
        return Standing(100 * score / maximum, FROM_ROSTER)
    return Standing(None, f"the roster has the grade {held}")


def no_ids(folder: Path, advice: str) -> CourseError:
    return CourseError(
        f"{folder} knows its students only by Moodle's participant numbers, which differ between "
        f"assignments. Grade it again with {advice}."
    )


def from_label(label: str, record: Record, folder: Path) -> Student:
    """A student with no file is read as the rest of the class is."""
    system = identity.system_of(entry.file for entry in record.entries[label].values())
    system = system or identity.system_of(
        entry.file for entries in record.entries.values() for entry in entries.values()
    )
    if system == "moodle":
        raise no_ids(folder, "--roster and its grading worksheet")
    return Student(label, label, (label,), name_and_number(label, system)[1])


def gather(marks: list[tuple[int, Mark]], folders: Sequence[Path]) -> list[Person]:
    """Two marks are one student's if they have a Canvas number or an id in common."""
    people: list[Person] = []
    by_number: dict[str, Person] = {}
    by_id: dict[str, Person] = {}
    # Those who have most ids go first, so that they link the folders that have only one each.
    for place, mark in sorted(marks, key=lambda pair: -len(pair[1].student.known_as)):
        student, ids = mark.student, [tidy_id(alias) for alias in mark.student.known_as]
        found = {by_id[alias] for alias in ids if alias in by_id}
        if student.number in by_number:
            found = {by_number[student.number]}
        elif student.number:
            found = {person for person in found if not person.canvas}
        if len(found) > 1 or any(place in person.marks for person in found):
            others = " or ".join(sorted(f"{person.name} ({person.id})" for person in found))
            raise CourseError(
                f"{student.name} ({student.id}) in {folders[place]} cannot be told from {others}. "
                "Grade each folder again with a roster of today."
            )
        if not found:
            people.append(Person(student.id, student.name))
        person = found.pop() if found else people[-1]
        if mark.listed and place >= max(person.marks, default=0):
            person.id, person.name = student.id, student.name
        person.marks[place] = mark.standing
        by_id |= dict.fromkeys(ids, person)
        if student.number:
            person.canvas, by_number[student.number] = student.number, person
    return sorted(people, key=lambda person: (person.name.casefold(), person.id))


def weighted(own: list[Standing], weights: Sequence[float]) -> float | None:
    """Missing work earns nothing and excused work has no weight. Anything undecided stops the total."""
    counted = [(s, w) for s, w in zip(own, weights, strict=True) if w and s.status != "excused"]
    blanks = [standing.status for standing, _ in counted if standing.score is None]
    if len(blanks) == len(counted) or set(blanks) - {"missing"}:
        return None
    return sum((s.score or 0) * w for s, w in counted) / sum(w for _, w in counted)


def total(folders: Sequence[Path], weights: Sequence[float], out: Path) -> None:
    weights = weights or [1.0] * len(folders)
    if len(weights) != len(folders) or not any(weights):
        raise CourseError(f"Give one weight for each of the {len(folders)} folders, not all 0.")
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise CourseError("A folder is named twice.")
    if out.suffix.lower() != ".csv" or any(
        out.resolve().is_relative_to(f.resolve()) for f in folders
    ):
        raise CourseError("--out must be a .csv file outside the folders of marks.")
    names = [folder.resolve().name for folder in folders]
    names = names if len(set(names)) == len(names) else [str(folder) for folder in folders]
    rows = [["id", "name", *names, "total", "notes"]]
    marks = [(place, mark) for place, folder in enumerate(folders) for mark in marks_in(folder)]
    # A folder with no roster lists only those who handed in. One with a roster lists the whole class.
    absent = {place: "not on its roster" if mark.listed else "missing" for place, mark in marks}
    for person in gather(marks, folders):
        own = [
            person.marks.get(n, Standing(None, absent.get(n, "missing"))) for n in range(len(names))
        ]
        notes = [
            f"{name}: {s.status}"
            for name, s in zip(names, own, strict=True)
            if s.status != "graded"
        ]
        scores = [*(standing.score for standing in own), weighted(own, weights)]
        rows.append([person.id, person.name, *map(number, scores), "; ".join(notes)])
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, "\ufeff" + to_csv(rows))  # the mark by which Excel knows UTF-8
    shares = ", ".join(
        f"{n} {number(100 * w / sum(weights))}%" for n, w in zip(names, weights, strict=True)
    )
    blank = sum(not row[-2] for row in rows[1:])
    print(f"Wrote {out}, in per cent: {shares}. Students: {len(rows) - 1}; with no total: {blank}.")
