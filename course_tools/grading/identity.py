"""Knows a student again when an export spells their name in a new way.

Canvas's number belongs to one person. Moodle's is a participant's or a group's, and nothing in the
export says which, so it is never enough by itself.
"""

from collections import defaultdict
from collections.abc import Iterable

from course_tools.grading.collecting import CANVAS, MOODLE, File
from course_tools.grading.records import Record


def system_of(files: Iterable[str]) -> str:
    """ "canvas", "moodle" or "other", from the names of one student's files. With none, ""."""
    for file in filter(None, files):
        top, _, inner = file.partition("/")
        if MOODLE.fullmatch(top):
            return "moodle"
        in_folder = inner and not top.lower().endswith(".zip")
        return "canvas" if CANVAS.fullmatch(top) and not in_folder else "other"
    return ""


def by_number(students: dict[str, list[File]]) -> dict[tuple[str, str], list[str]]:
    found = defaultdict(list)
    for student, files in students.items():
        system, number = system_of(file.name for file in files), student.rpartition("_")[2]
        if system in ("canvas", "moodle") and number.isdigit():
            found[system, number].append(student)
    return found


def renamed(students: dict[str, list[File]], known: list[str], before: Record) -> dict[str, str]:
    """For each known student who is in the export under another name, that name."""
    numbered, found = by_number(students), {}
    for old in sorted(set(known) - students.keys()):
        name, _, number = old.rpartition("_")
        was = system_of(entry.file for entry in before.entries.get(old, {}).values())
        for system in [was] if was else ["canvas", "moodle"]:
            if len(same := numbered.get((system, number), [])) == 1:
                words = set(same[0].rpartition("_")[0].casefold().split())
                if system == "canvas" or words & set(name.casefold().split()):
                    found[old] = same[0]
    return found


def move_entries(record: Record, old: str, new: str) -> None:
    if old in record.policy.days_late:
        record.policy.days_late.setdefault(new, record.policy.days_late.pop(old))
    entries = record.entries.setdefault(new, {})
    for lesson, entry in record.entries.pop(old, {}).items():
        entries.setdefault(lesson, entry).by_hand.update(entry.by_hand)


def flag_shared_numbers(students: dict[str, list[File]], record: Record) -> None:
    """As when a new export is unpacked over an old one."""
    for (system, _), names in by_number(students).items():
        if system == "canvas" and len(names) == 2:
            flag = f"{' and '.join(names)} have one Canvas number. Remove the older name's files."
            for entry in record.entries[names[0]].values():
                if flag not in entry.flags:
                    entry.flags.append(flag)
