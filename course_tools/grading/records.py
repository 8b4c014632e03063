"""DIR/marks.json and DIR/results/: what grading found. Later releases must read both."""

import difflib
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from course_tools.grading.class_list import ClassList
from course_tools.grading.folder import write_whole
from course_tools.grading.roster import Student
from course_tools.grading.sandbox import Limits
from course_tools.lessons import CourseError
from course_utils.checking.result import Result

FORMAT = 3  # each format has added fields with defaults, so the earlier ones load as they are

# Of a written answer: words, report, code, printed, picture or note, and its content.
Part = list[str]


def number(score: float | None) -> str:
    return "" if score is None else f"{round(score, 2):g}"


def one_of(kind: str, name: str, names: Sequence[str]) -> str:
    if name not in names:
        close = difflib.get_close_matches(name, names, n=1, cutoff=0.4)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise CourseError(f"No {kind} called {name!r} was marked.{advice}")
    return name


@dataclass
class Question:
    """What was asked. It is shown to the student, so it holds nothing of the reference."""

    title: str = ""  # one short line for the class report, the same for every student
    text: str = ""  # Markdown with $maths$; any HTML in it is shown as text
    plain: bool = False  # the text is a `Problem`'s instead: lines, `code` and fenced blocks
    pictures: list[list[str]] = field(default_factory=list)  # [a data: address, its alt text]
    lead_in: str = ""  # the Markdown that came before it, which it may refer to
    rubric: dict[str, float] = field(default_factory=dict)  # if it is marked by hand


def questions_in(saved: dict[str, dict[str, Any]]) -> dict[str, Question]:
    return {name: Question(**question) for name, question in saved.items()}


@dataclass
class Marked:
    """One notebook's results. Notes are for the student, and flags for the instructor."""

    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)  # what was marked, by exercise
    mistakes: dict[str, dict[str, str]] = field(default_factory=dict)  # by exercise and name
    questions: dict[str, Question] = field(default_factory=dict)  # where each student has their own
    written: dict[str, list[Part]] = field(default_factory=dict)  # the answers to mark by hand


class Store:
    """DIR/results/<key>.json. A file that is missing or damaged is simply made again."""

    def __init__(self, out: Path) -> None:
        self.folder = out / "results"

    def load(self, key: str) -> Marked | None:
        try:
            saved = json.loads((self.folder / f"{key}.json").read_bytes())
            saved["questions"] = questions_in(saved.get("questions", {}))
            return Marked(**saved | {"results": [Result(**result) for result in saved["results"]]})
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def save(self, key: str, marked: Marked) -> None:
        self.folder.mkdir(exist_ok=True)
        write_whole(self.folder / f"{key}.json", json.dumps(asdict(marked)))


@dataclass
class Entry:
    """One student's lesson."""

    status: str  # graded, missing, corrupt, unrecognised, ambiguous or error
    file: str = ""
    key: str = ""  # of its results, if it was graded
    late: bool = False
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    by_hand: dict[str, dict[str, Any]] = field(default_factory=dict)  # see by_hand.py
    group: str = ""  # whose entry this is a copy of: see groups.py
    criteria: dict[str, dict[str, float]] = field(default_factory=dict)  # rubrics' marks, by item
    paper: str = ""  # the key of results that hold only their own problems, for an exam on paper


@dataclass(frozen=True)
class Settings:
    """How a lesson was marked, and will be again."""

    seed: int = 0
    timeout: float = Limits.seconds
    memory: int = Limits.memory
    report: bool = False  # whether lesson 15's report counts


@dataclass
class Policy:
    """See policy.py."""

    points: dict[str, int] = field(default_factory=dict)  # by exercise; 0 drops it
    late_percent: float = 0.0
    per_day: bool = False
    days_late: dict[str, int] = field(default_factory=dict)  # by student
    dropped: dict[str, list[str]] = field(default_factory=dict)  # by lesson


def safe_names(students: Iterable[str]) -> dict[str, str]:
    """For each student, a page's file name that is safe, and distinct even where case is ignored."""
    safe = {student: re.sub(r"[^\w. -]|^\W", "_", student)[:50] for student in students}
    uses = Counter(name.casefold() for name in safe.values())
    return {
        student: f"{name}.html"
        if name == student and uses[name.casefold()] == 1
        else f"{name}~{hashlib.sha256(student.encode()).hexdigest()[:8]}.html"
        for student, name in safe.items()
    }


@dataclass
class Record:
    titles: dict[str, str] = field(default_factory=dict)  # by lesson
    points: dict[str, dict[str, int]] = field(default_factory=dict)  # by lesson and exercise
    entries: dict[str, dict[str, Entry]] = field(default_factory=dict)  # by student and lesson
    unmarked: dict[str, list[str]] = field(default_factory=dict)  # each student's other files
    settings: dict[str, Settings] = field(default_factory=dict)  # by lesson, the last marked last
    folders: dict[str, str] = field(default_factory=dict)  # of the instructor's own, by lesson
    named: bool = False  # whether the lessons were chosen with --lessons
    questions: dict[str, dict[str, Question]] = field(default_factory=dict)  # as `points`
    entered: dict[str, list[str]] = field(default_factory=dict)  # from spreadsheets, by line
    asked: list[str] = field(default_factory=list)  # each lesson that --lessons has named
    class_list: ClassList = field(default_factory=ClassList)
    policy: Policy = field(default_factory=Policy)

    @property
    def people(self) -> dict[str, Student]:
        """Everyone on the roster, by their label in `entries`."""
        return self.class_list.people

    def name_of(self, student: str) -> str:
        """A group's is as the roster spells it."""
        if student in self.people:
            return self.people[student].name
        members = self.class_list.members.get(student)
        return self.people[members[0]].group if members else student

    def label(self, student: str) -> str:
        """For the instructor: the name, and what tells namesakes apart."""
        name = self.name_of(student)
        return student if name in student else f"{name} ({student})"

    def page_names(self) -> dict[str, str]:
        return safe_names(self.entries)

    def save(self, out: Path) -> None:
        write_whole(out / "marks.json", json.dumps({"format": FORMAT} | asdict(self), indent=1))

    @classmethod
    def load(cls, out: Path) -> "Record":
        path = out / "marks.json"
        if not path.exists():
            return cls()
        try:
            saved = json.loads(path.read_bytes())
            if saved.pop("format") > FORMAT:
                raise CourseError(f"{out} was written by a later release of the course. Use that.")
            entries = {
                student: {lesson: Entry(**entry) for lesson, entry in own.items()}
                for student, own in saved["entries"].items()
            }
            settings = {name: Settings(**each) for name, each in saved.get("settings", {}).items()}
            asked = saved.get("questions", {})
            saved["questions"] = {lesson: questions_in(each) for lesson, each in asked.items()}
            saved["class_list"] = ClassList(**saved.get("class_list", {}))
            saved["policy"] = Policy(**saved.get("policy", {}))
            return cls(**saved | {"entries": entries, "settings": settings})
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CourseError(
                f"{path} is damaged. Restore it from a copy, or move it away and grade again with "
                "all your options. Marks set by hand are kept, but a rubric's only as its total."
            ) from None
