"""`course grade`, from start to finish."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_tools.grading import asking, identity, matching, regrading, sandbox, written
from course_tools.grading.assignments import Assignment, all_assignments
from course_tools.grading.choices import Choices
from course_tools.grading.choosing import Sorted
from course_tools.grading.collecting import collect
from course_tools.grading.folder import locked, uninterrupted
from course_tools.grading.records import Record, Settings
from course_tools.grading.running import Run
from course_tools.lessons import CourseError
from course_tools.quiz import papers
from course_tools.quiz.finding import find_key


def own_folders(given: Sequence[Path], before: Record) -> list[Path]:
    """Those given, and those of earlier runs that are still there."""
    names = {folder.resolve().name for folder in given}
    earlier = [Path(folder) for name, folder in before.folders.items() if name not in names]
    return [*filter(Path.is_dir, earlier), *given]


def selected(known: list[Assignment], only: Sequence[str], before: Record) -> list[Assignment]:
    for start in only:
        if not any(assignment.name.startswith(start) for assignment in known):
            names = ", ".join(assignment.name for assignment in known)
            raise CourseError(f"No lesson starts with {start!r}. There are: {names}.")
    if only:
        return [assignment for assignment in known if assignment.name.startswith(tuple(only))]
    if lost := before.points.keys() - {assignment.name for assignment in known}:
        raise CourseError(
            f"There are marks for {min(lost)}. Give its folder with --exercises, or leave its marks "
            "as they are by naming the other lessons with --lessons."
        )
    return [
        a
        for a in known
        if not before.named or a.name in before.points or a.folder and a.name not in before.folders
    ]


def settings_for(lesson: str, given: dict[str, Any], before: Record) -> Settings:
    """What was given now, else what this lesson had, else what the last one to be marked had."""
    latest = [Settings(), *before.settings.values()][-1]
    return replace(before.settings.get(lesson, latest), **given)


def no_lesson(submissions: Path, found: dict[str, Sorted]) -> CourseError:
    notes = [note for files in found.values() for note in files.notes()]
    advice = "Name the lesson with --lessons, or your own exercises with --exercises."
    return CourseError("\n".join([f"No lesson was found in {submissions}.", *notes[:5], advice]))


def grade(
    submissions: Path,
    out: Path,
    *,
    only: Sequence[str],
    own: Sequence[Path],
    given: dict[str, Any],
    choices: Choices,
    jobs: int,
    sandboxed: bool,
) -> None:
    """`given` holds the fields of Settings that were on the command line."""
    if sandboxed:
        sandbox.find_bubblewrap()
    if out.resolve().is_relative_to(submissions.resolve()):
        raise CourseError("--out must be outside the submissions, which are never changed.")
    files = collect(submissions, bool(choices.roster or Record.load(out).class_list.cells))
    out.mkdir(parents=True, exist_ok=True)
    with locked(out):
        before = Record.load(out)
        class_list = before.class_list.given(choices)
        seating = matching.match(class_list.roster, files, before)
        students = seating.files
        if class_list.roster:
            from course_tools.grading import uploading  # nbgrader takes seconds to import

            uploading.check(class_list.roster, class_list.column)
        own = own_folders(own, before) or find_key(files, out, submissions)
        known = all_assignments(own)
        wanted = {a: settings_for(a.name, given, before) for a in selected(known, only, before)}
        forgotten = before.points.keys() - before.settings.keys()
        if "seed" not in given and forgotten & {assignment.name for assignment in wanted}:
            print(f"{out} does not say what seed it had. If any, give --seed.", file=sys.stderr)

        run = Run(out, [submissions, out, *own], jobs, sandboxed)
        found = run.mark_all(seating, class_list.roster, known, wanted)
        seen = {handin.lesson for files in found.values() for handin in files.handins}
        marked = {
            a: settings
            for a, settings in wanted.items()
            if only or a.folder or a.name in seen or a.name in before.points
        }
        if not marked:
            raise no_lesson(submissions, found)
        for assignment in marked:
            written.gather(students, found, assignment, run.store)

        from course_tools.grading import enrolling, gradebook, groups, policy, reports  # as above

        pages = before.page_names().values()
        with uninterrupted(), gradebook.open_book(out) as book:
            everyone = enrolling.follow_names(seating, before, book)
            record = regrading.next_record(before, found, everyone, marked, run.store)
            papers.note(record, marked, seating, class_list.roster, run.store)
            asking.note(record, before, marked, run.store)
            record.named = before.named or bool(only) and not before.points
            record.folders |= {a.name: str(a.folder.resolve()) for a in known if a.folder}
            record.asked = sorted({*before.asked, *(a.name for a in marked if only)})
            record.class_list = enrolling.seated(class_list, seating)
            policy.settle(record, before.policy, choices, [a.name for a in marked])
            identity.flag_shared_numbers(students, record)
            rows = reports.publish(record, before, book, out)
            for page in set(pages) - set(record.page_names().values()):
                (out / "feedback" / page).unlink(missing_ok=True)

    counts = Counter(row.status for row in groups.without_groups(rows, record))
    statuses = ", ".join(f"{n} {status}" for status, n in counts.items())
    print(f"{statuses}. Notebooks run: {run.counts['run']}; unchanged: {run.counts['unchanged']}.")
    for code in sorted({code for files in found.values() for code in files.unknown_quizzes}):
        print(f"The quiz with the code {code} was not marked. Give its folder with --exercises.")
    if seeds := [f"{s.seed} for {a.name}" for a, s in marked.items() if s.seed]:
        print(f"The seed was {', '.join(seeds)}.")
    if flagged := sum(len(row.flags) for row in rows):
        print(f"Marks to look at, at the top of the report: {flagged}.")
    if counts["awaiting"]:
        print(
            f"The report links to the answers that await marks. Enter those with `course sheet {out}`."
        )
    print(f"See {out / 'grades.csv'}, {out / 'report.html'} and {out / 'feedback'}.")
    if class_list.roster:
        print(f"The grades and feedback to upload are in {out / 'upload'}.")
