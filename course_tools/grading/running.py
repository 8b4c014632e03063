"""Runs a class's notebooks, several at once, and stores the results of each as it ends."""

import importlib
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from course_tools.grading import sandbox, wire
from course_tools.grading.assignments import Assignment
from course_tools.grading.choosing import Sorted, sort_files
from course_tools.grading.marking import Marker
from course_tools.grading.matching import Seating
from course_tools.grading.notebooks import Notebook
from course_tools.grading.records import Entry, Settings, Store
from course_tools.grading.roster import Roster
from course_tools.grading.sandbox import Launch, Limits
from course_tools.grading.supervising import GaveUp, Outcome, Supervisor
from course_tools.lessons import CourseError
from course_tools.quiz.marking import Examiner, QuizMarker, Stranger
from course_tools.quiz.people import owners

# Run once outside the sandbox, which is read-only, to leave bytecode and matplotlib's list of fonts.
WARM_UP = wire.Job(
    [("import course_utils.explore, course_utils.checking.keeping, pandas, scipy.linalg as a", 0)],
    exercises=["a"],
)


@dataclass
class Task:
    label: str
    entry: Entry
    marker: Marker | QuizMarker
    notebook: Notebook
    job: wire.Job


class Run:
    """Reads and judges on the main thread, while a few threads each watch over one sandbox."""

    def __init__(self, out: Path, private: list[Path], jobs: int, sandboxed: bool) -> None:
        self.store, self.private, self.jobs, self.sandboxed = Store(out), private, jobs, sandboxed
        self.pool, self.fonts = ThreadPoolExecutor(jobs), tempfile.TemporaryDirectory()
        self.markers: dict[Assignment, Marker | Examiner] = {}
        self.running: dict[Future[Outcome], Task] = {}
        self.cancelled = threading.Event()
        self.counts: Counter[str] = Counter()

    @cached_property
    def launch(self) -> Launch:
        fonts = Path(self.fonts.name)
        launch = sandbox.unconfined(fonts)
        warming = self.pool.submit(Supervisor(launch, WARM_UP, Limits(), self.cancelled).run)
        importlib.import_module("course_tools.grading.gradebook")  # meanwhile: it takes as long
        warming.result()
        return sandbox.confined(fonts, self.private) if self.sandboxed else launch

    def mark_all(
        self,
        seating: Seating,
        roster: Roster | None,
        known: list[Assignment],
        wanted: dict[Assignment, Settings],
    ) -> dict[str, Sorted]:
        students = seating.files
        found = {student: Sorted() for student in students}
        try:
            for place, (student, files) in enumerate(students.items(), 1):
                for entry, assignment, notebook in sort_files(files, known, found[student]):
                    if assignment not in wanted:
                        continue
                    marker = self.marker(assignment, wanted[assignment], seating, roster)
                    try:
                        own = marker.for_student(student, notebook)
                    except Stranger as error:
                        entry.status, entry.notes = "error", [str(error)]
                        continue
                    notebook = own.relevant(notebook)
                    entry.key = own.key(notebook)
                    if self.store.load(entry.key):
                        self.counts["unchanged"] += 1
                        continue
                    label = f"[{place}/{len(students)}] {student} {assignment.name}"
                    self.start(Task(label, entry, own, notebook, own.job(notebook)))
                    self.settle(leaving=2 * self.jobs)
            self.settle(leaving=0)
        finally:
            self.cancelled.set()
            self.pool.shutdown(cancel_futures=True)
            self.fonts.cleanup()
        return found

    def marker(
        self, assignment: Assignment, settings: Settings, seating: Seating, roster: Roster | None
    ) -> Marker | Examiner:
        if assignment not in self.markers:
            limits = Limits(settings.timeout, settings.memory)
            if assignment.quiz:
                whose = owners(assignment.quiz, seating, roster)
                self.markers[assignment] = Examiner(assignment, assignment.quiz, limits, whose)
            else:
                self.markers[assignment] = Marker(assignment, settings.seed, limits, self.sandboxed)
        return self.markers[assignment]

    def start(self, task: Task) -> None:
        if task.job.exercises:
            supervisor = Supervisor(self.launch, task.job, task.marker.limits, self.cancelled)
            self.running[self.pool.submit(supervisor.run)] = task
        else:  # there is nothing to run
            self.running[self.pool.submit(Outcome)] = task

    def settle(self, leaving: int) -> None:
        while len(self.running) > leaving:
            for future in wait(self.running, return_when=FIRST_COMPLETED).done:
                self.finish(self.running.pop(future), future)

    def finish(self, task: Task, future: Future[Outcome]) -> None:
        try:
            marked = task.marker.mark(task.notebook, future.result())
        except CourseError:
            raise
        except Exception as error:  # one notebook never stops the batch
            why = str(error) if isinstance(error, GaveUp) else f"Marking failed: {error!r}"
            task.entry.status, task.entry.key, task.entry.notes = "error", "", [why]
            news = "error"
        else:
            if job := task.marker.second_job(task.job, marked):
                return self.start(replace(task, job=job))
            self.store.save(task.entry.key, marked)
            news = f"{sum(result.score for result in marked.results):.4g} points"
        self.counts["run"] += 1
        print(f"{task.label}: {news}", file=sys.stderr, flush=True)
