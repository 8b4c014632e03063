"""Says which student of the roster, or which group, each hand-in belongs to.

A label is what a row of the marks is called: the export's own name for a student or a group, such
as `leeann_31`. A platform's number decides wherever there is one, and a name only if it fits one student.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from course_tools.grading import identity
from course_tools.grading.collecting import File
from course_tools.grading.records import Record
from course_tools.grading.roster import Roster, Student, letters
from course_tools.lessons import CourseError

Owner = Student | str | None  # a student, the name of a group, or nobody on the roster
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")  # what is saved of a name that starts with =


@dataclass
class Seating:
    files: dict[str, list[File]]  # by label, as are the rest
    people: dict[str, Student] = field(default_factory=dict)  # everyone on the roster
    members: dict[str, list[str]] = field(default_factory=dict)  # who shares each hand-in
    renamed: dict[str, str] = field(default_factory=dict)  # from an earlier label to today's


def words(name: str) -> list[str]:
    """Without accents, which file systems and spreadsheets do not all keep alike."""
    parts = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return re.findall(r"(?:[^\W_]|\?)+", bare)


def joined(name: str) -> str:
    return "".join(words(name))


def spells(exported: str, student: Student) -> bool:
    """Excel writes ? for a letter that it cannot save."""
    return any(fnmatchcase(joined(exported), known) for known in spellings(student.name))


def spellings(name: str) -> set[str]:
    """Run together as Canvas does, with the family name first or last."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def resembles(exported: str, student: Student) -> bool:
    """Whether the names have a word in common."""
    return spells(exported, student) or any(
        fnmatchcase(word, known) for word in words(exported) for known in words(student.name)
    )


def group_letters(name: str) -> str:
    """Moodle escapes a group's name as HTML, and then drops each & from its folder's name."""
    return letters(re.sub(r"amp;|[lg]t;", "", name))


def name_and_number(label: str, system: str) -> tuple[str, str]:
    name, _, number = label.rpartition("_")
    return (name, number) if system in ("canvas", "moodle") and number.isdigit() else (label, "")


def canvas_numbers(file: str) -> list[tuple[str, str, str]]:
    """Each way to read (name, user, upload) from a file's name: a group's may hold numbers too."""
    parts = file.partition("/")[0].split("_")
    return [
        ("_".join(parts[:place]).removesuffix("_LATE"), parts[place], parts[place + 1])
        for place in range(len(parts) - 1)
        if parts[place].isdigit()
    ]


class Finder:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.by_number = {student.number: student for student in roster.students if student.number}
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        self.groups: dict[str, set[str]] = defaultdict(set)
        for student in roster.students:
            mailboxes = {joined(a.partition("@")[0]) for a in student.known_as if "@" in a}
            for spelling in spellings(student.name) | mailboxes:
                self.by_name[spelling].append(student)
            if student.group:
                self.groups[group_letters(student.group)].add(student.group)

    def by_id(self, label: str, files: list[str]) -> Owner:
        system = identity.system_of(files) or self.roster.platform
        name, number = name_and_number(label, system)
        if system == self.roster.platform == "canvas":
            for prefix, user, _ in canvas_numbers(files[0] if files else f"{label}_"):
                student = self.by_number.get(user)
                if student and student.group and letters(prefix) == letters(student.group):
                    return student.group
            return self.by_number.get(number)
        if student := self.roster.find(label):
            return student
        if group := self.group(name):
            return group
        if system == self.roster.platform == "moodle" and number:
            return self.participant(name, number)
        if system == "canvas" and (student := self.roster.find(number)):
            nameless = student.name in student.known_as
            return student if nameless or resembles(name, student) else None
        return self.by_number.get(label) if self.roster.platform == "canvas" else None

    def group(self, name: str) -> str | None:
        found = self.groups.get(group_letters(name), set())
        return next(iter(found)) if len(found) == 1 else name if name in found else None

    def participant(self, name: str, number: str) -> Student | None:
        """The number may be a group's, or another assignment's, so the name must agree."""
        student, namesakes = self.by_number.get(number), self.by_name.get(joined(name), [])
        if student is None or namesakes and student not in namesakes:
            return None
        if student.group:  # then only older Moodles name a student: "Red team-Ann Lee_31"
            return student if fnmatchcase(joined(name), "*" + joined(student.name)) else None
        hidden = letters(student.cells[0]) == letters(name + number)  # "Participant_31"
        lost = FORMULA_ERROR.fullmatch(student.name)
        return student if hidden or lost or resembles(name, student) else None

    def namesake(self, label: str, files: list[str]) -> Student | None:
        name, _ = name_and_number(label, identity.system_of(files))
        found = self.by_name.get(joined(name), [])
        return found[0] if len(found) == 1 else None

    def owners(self, handed_in: dict[str, list[str]]) -> dict[str, Owner]:
        owners = {label: self.by_id(label, files) for label, files in handed_in.items()}
        taken = set(owners.values())
        named = {
            label: student
            for label, files in handed_in.items()
            if not owners[label] and (student := self.namesake(label, files))
        }
        claims = Counter(named.values())
        for label, student in named.items():
            if identity.system_of(handed_in[label]) != self.roster.platform:
                owners[label] = student if claims[student] == 1 and student not in taken else None
        return owners

    def again(self, earlier: Student, platform: str) -> Student | None:
        """The same student in a later roster, though their name or one of their ids has changed."""
        if platform == self.roster.platform == "canvas":
            return self.by_number.get(earlier.number)
        found = next(filter(None, map(self.roster.find, earlier.known_as)), None)
        if not found and platform == self.roster.platform == "moodle":
            return self.participant(earlier.name, earlier.number)
        return found


def new_label(student: Student, platform: str) -> str:
    """What the export will call a student who has handed in nothing yet."""
    if platform == "canvas":
        return f"{letters(student.name)}_{student.number}".removeprefix("_")
    return f"{student.name}_{student.number}" if student.number else student.known_as[0]


def match(roster: Roster | None, files: dict[str, list[File]], before: Record) -> Seating:
    if roster is None:
        return Seating(files)
    finder = Finder(roster)
    names = {label: [file.name for file in own] for label, own in files.items()}
    owners = finder.owners(names)
    refuse_another_roster(finder, owners, names)

    seating, labels = Seating({}), dict[Owner, str]()
    for label, own in files.items():  # one student may be there under an old name and a new
        if owners[label]:
            label = labels.setdefault(owners[label], label)
        seating.files.setdefault(label, []).extend(own)
    earlier = earlier_owners(finder, before)
    for label, owner in earlier.items():
        if isinstance(owner, Student) and label not in seating.files:
            labels.setdefault(owner, label)
    used = {*seating.files, *labels.values()}
    for student in roster.students:
        if student not in labels:
            label = new_label(student, roster.platform)
            while label in used or earlier.get(label) or label in before.people:
                label += "_"
            used.add(labels.setdefault(student, label))
        seating.people[labels[student]] = student

    for label, owner in earlier.items():
        if label not in seating.files and labels.get(owner, label) != label:
            seating.renamed[label] = labels[owner]
        elif owner and label in before.people and seating.people.get(label, owner) != owner:
            was, now = before.people[label].known_as[0], seating.people[label].known_as[0]
            raise CourseError(
                f"{label} was {was}, and is now {now}. For another assignment, use a new --out."
            )
    seating.members = share_out(roster, labels, seating.files)
    return seating


def earlier_owners(finder: Finder, before: Record) -> dict[str, Owner]:
    files = {
        label: [entry.file for entry in entries.values() if entry.file]
        for label, entries in before.entries.items()
        if label not in before.people
    }
    platform = before.class_list.roster.platform if before.class_list.roster else ""
    known = {label: finder.again(student, platform) for label, student in before.people.items()}
    return finder.owners(files) | known


def share_out(
    roster: Roster, labels: dict[Owner, str], files: dict[str, list[File]]
) -> dict[str, list[str]]:
    """A hand-in is a group's if it has the group's name or, after --groups, is its only one."""
    groups = defaultdict(list)
    for student in roster.students:
        if student.group:
            groups[student.group].append(labels[student])
    members = {}
    for group, own in groups.items():
        handed_in = [label for label in own if files.get(label)]
        if group in labels:
            members[labels[group]] = own
        elif roster.group_work and len(handed_in) == 1:
            members[handed_in[0]] = [label for label in own if label not in handed_in]
    return members


def refuse_another_roster(
    finder: Finder, owners: dict[str, Owner], files: dict[str, list[str]]
) -> None:
    strangers, taken = [label for label in owners if not owners[label]], set(owners.values())
    for label in strangers:
        if identity.system_of(files[label]) == finder.roster.platform == "moodle":
            student = finder.namesake(label, files[label])
            if student and student not in taken and not student.group:
                raise CourseError(
                    f"The submissions have {label}, but in the worksheet {student.name} is "
                    f"{student.cells[0]}. Moodle numbers each assignment's participants afresh, so "
                    "give this assignment's own worksheet."
                )
    if strangers and len(strangers) == len(owners):
        anonymous = any(label.startswith("anon_") for label in strangers)
        raise CourseError(
            f"None of the submissions, such as {strangers[0]}, is from anyone on the roster. "
            + (
                "Canvas hides who they are until anonymous grading is turned off."
                if anonymous
                else "Is it this assignment's? If they are from groups, give --groups too."
            )
        )
