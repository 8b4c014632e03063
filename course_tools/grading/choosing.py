"""Says which of a student's files belong to which lesson, and which one counts if there are several."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from course_tools.grading.assignments import Assignment
from course_tools.grading.collecting import FILES_EACH, File, opened
from course_tools.grading.notebooks import Notebook, Unreadable, read_notebook
from course_tools.grading.recognising import guess, recognise
from course_tools.grading.records import Entry, Store

EXPORTS = (".py", ".html", ".htm", ".pdf", ".md", ".tex")  # what Jupyter can turn a notebook into


@dataclass
class Handin:
    """One file as one lesson, or as none (""). It holds no contents, so a class's take little room."""

    lesson: str
    entry: Entry
    upload: int = 0


@dataclass
class Sorted:
    handins: list[Handin] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    unknown_quizzes: set[str] = field(default_factory=set)  # their codes

    def notes(self, apart_from: Container[str] = ()) -> list[str]:
        """Why each file was not marked, unless it belongs to one of these lessons."""
        found = [f"{name} is not a notebook." for name in self.other_files[:20]]
        for handin in self.handins:
            if handin.lesson not in apart_from:
                entry = handin.entry
                found += entry.notes or [f"{entry.file} is {handin.lesson}, which was not set."]
        return found


def sort_files(
    files: list[File], assignments: Sequence[Assignment], into: Sorted
) -> Iterator[tuple[Entry, Assignment, Notebook]]:
    """Fill `into`, and yield each notebook that is to be run, reading them one at a time."""

    def add(file: File, lesson: str, status: str, why: str = "") -> Entry:
        entry = Entry(
            status, file.name, late=file.late, notes=[f"{file.name} {why}"] if why else []
        )
        into.handins.append(Handin(lesson, entry, file.upload))
        return entry

    room = FILES_EACH
    for outer in files:
        try:
            inner = opened(outer)
        except Unreadable as error:
            add(outer, "", "corrupt", str(error))
            continue
        # Files that say they are notebooks go first, in case there are too many to read.
        for file in sorted(inner, key=lambda file: not file.name.lower().endswith(".ipynb")):
            if not file.read:
                continue
            if not file.may_be_notebook:
                into.other_files.append(file.name)
                continue
            if (room := room - 1) < 0:
                add(
                    file, "", "error", f"and any after it were not read: the limit is {FILES_EACH}."
                )
                return
            data = b""
            try:
                notebook = read_notebook(data := file.read())
            except Unreadable as error:
                if file.parts[-1] and ".ipynb" not in file.parts[-1].lower():
                    into.other_files.append(file.name)
                    continue
                for lesson in [a.name for a in guess(data, file.name, assignments)] or [""]:
                    add(file, lesson, "corrupt", str(error))
                continue
            if not (found := recognise(notebook, assignments)):
                add(file, "", "unrecognised", why_unknown(notebook, assignments))
                if notebook.quiz:
                    into.unknown_quizzes.add(notebook.quiz)
            for assignment in found:
                yield add(file, assignment.name, "graded"), assignment, notebook


def why_unknown(notebook: Notebook, assignments: Sequence[Assignment]) -> str:
    if not notebook.quiz:
        return "has none of the exercises of any lesson."
    others = " or ".join(assignment.name for assignment in assignments if assignment.quiz)
    what = f"another quiz than {others}" if others else "a quiz"
    return (
        f"is {what}, with the code {notebook.quiz}. To mark it, give --exercises DIR, where DIR is "
        "the folder that `course quiz` wrote for it."
    )


def without_notebook(files: Sorted) -> Entry:
    """A file that could not be placed may be this lesson, and so may one in another format."""
    if strays := [handin.entry for handin in files.handins if not handin.lesson]:
        return Entry(strays[0].status, notes=[note for entry in strays for note in entry.notes])
    exports = [name for name in files.other_files if name.lower().endswith(EXPORTS)]
    if others := exports if files.handins else exports or files.other_files:
        note = f"{others[0]} is not a notebook. Only the .ipynb file can be marked."
        return Entry("unrecognised", others[0], notes=[note])
    return Entry("missing")


def choose(files: Sorted, lesson: str, store: Store) -> Entry:
    """The file with most answers, then the latest upload. Never the best mark: that rewards guessing."""
    own = [handin for handin in files.handins if handin.lesson == lesson]
    if not own:
        return without_notebook(files)

    def results(handin: Handin) -> list:
        marked = store.load(handin.entry.key)
        return marked.results if marked else []

    def rank(handin: Handin) -> tuple[float, int]:
        # A file with no marks may hold the student's work, so an untouched copy must not beat it.
        answers = sum(result.attempted for result in results(handin)) if handin.entry.key else 0.5
        return answers, handin.upload

    top = max(map(rank, own))
    best = [handin for handin in own if rank(handin) == top]
    if len({tuple(result.score for result in results(handin)) for handin in best}) > 1:
        names = " and ".join(handin.entry.file for handin in best)
        return Entry("ambiguous", notes=[f"{names} are the same lesson and differ. Leave one."])
    entry = best[0].entry
    for other in own:
        if other.entry is not entry:
            entry.notes += [
                *other.entry.notes,
                f"{other.entry.file} was handed in too, and set aside.",
            ]
    return entry
