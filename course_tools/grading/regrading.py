"""Joins what a run found to what the folder held, so that nothing is lost without a word."""

from dataclasses import replace

from course_tools.grading.assignments import Assignment
from course_tools.grading.choosing import Sorted, choose
from course_tools.grading.records import Entry, Record, Settings, Store, number
from course_tools.lessons import CourseError

LOST = "An earlier run gave"


def next_record(
    before: Record,
    found: dict[str, Sorted],
    students: list[str],
    marked: dict[Assignment, Settings],
    store: Store,
) -> Record:
    """Lessons that this run did not mark stay as they were."""
    settings = {assignment.name: each for assignment, each in marked.items()}
    record = Record(
        titles=dict(sorted((before.titles | {a.name: a.lesson.title for a in marked}).items())),
        points=before.points | {a.name: a.points for a in marked},
        settings={name: s for name, s in before.settings.items() if name not in settings}
        | settings,
        folders=dict(before.folders),
    )
    for student in students:
        files, earlier = found.get(student, Sorted()), before.entries.get(student, {})
        record.entries[student] = {
            lesson: following(earlier.get(lesson), choose(files, lesson, store), store)
            if lesson in settings
            else earlier.get(lesson) or left_out(files, lesson)
            for lesson in record.titles
        }
        if unmarked := files.notes(apart_from=record.points):
            record.unmarked[student] = unmarked
    for lesson in settings:
        refuse_another_export(before, record, lesson)
    return record


def left_out(files: Sorted, lesson: str) -> Entry:
    if any(handin.lesson == lesson for handin in files.handins):
        return Entry("error", notes=["It is new, and --lessons left it out. Grade again."])
    return Entry("missing")


def following(old: Entry | None, new: Entry, store: Store) -> Entry:
    if old is None:
        return new
    new = replace(new, by_hand=old.by_hand)
    if new.key or old.group:
        return new
    if not (earlier := store.load(old.key)):
        return replace(new, flags=[flag for flag in old.flags if flag.startswith(LOST)])
    if new.status == "error" and new.file == old.file:
        why = " ".join(new.notes)
        return replace(old, flags=[f"These marks are from an earlier run. This one failed: {why}"])
    score = number(sum(result.score for result in earlier.results))
    return replace(new, flags=[f"{LOST} {score} points to {old.file}. Now it is {new.status}."])


def refuse_another_export(before: Record, record: Record, lesson: str) -> None:
    had = [s for s, own in before.entries.items() if lesson in own and own[lesson].key]
    had = [student for student in had if not before.entries[student][lesson].group]
    now = [record.entries[s][lesson].status for s in had if s in record.entries]
    gone = now.count("missing") + now.count("unrecognised")
    if gone > max(1, len(had) / 2):
        raise CourseError(
            f"{gone} of the {len(had)} notebooks that were marked for {lesson} are not among these "
            "submissions, so the marks were left as they are. Give the whole export, name other "
            "lessons with --lessons, or use a new --out."
        )
