"""Who is who: in a later roster, in the name of a hand-in, and by the id that is typed."""

from collections import defaultdict

from course_tools.grading.matching import Finder, Seating, resembles
from course_tools.grading.roster import Roster, Student
from course_tools.lessons import CourseError
from course_tools.quiz.kernel import tidy_id
from course_tools.quiz.key import Key, Member


def only(found: set[int]) -> int | None:
    return next(iter(found)) if len(found) == 1 else None


def in_roster(key: Key, roster: Roster) -> dict[str, int]:
    """Each student's place among the key's members, by their id in this roster.

    Their other ids serve if the roster is of another kind, or was corrected, and fit one member.
    A participant number may be another assignment's, so there the name must agree too.
    """
    by_id, by_alias = {}, defaultdict(set)
    for place, member in enumerate(key.members):
        if member.platform == roster.platform:
            by_id[member.id] = place
        for alias in member.known_as:
            by_alias[tidy_id(alias)].add(place)
    found = {student.id: by_id[student.id] for student in roster.students if student.id in by_id}
    taken, claims = set(found.values()), defaultdict(list)
    for student in roster.students:
        if student.id not in found:
            places = {n for alias in student.known_as for n in by_alias[tidy_id(alias)]}
            claims[only(places - taken)].append(student.id)
    found |= {ids[0]: n for n, ids in claims.items() if n is not None and len(ids) == 1}
    numbered = [s for s in roster.students if s.id in found and not roster.has_lasting_id(s)]
    if not all(resembles(key.members[found[s.id]].name, s) for s in numbered):
        raise unmatched(key)
    return found


def unmatched(key: Key) -> CourseError:
    return CourseError(
        f"The roster and the key of {key.name} cannot be matched. They need an id in common, such "
        "as the email address: Moodle numbers each assignment's participants afresh."
    )


def owners(key: Key, seating: Seating, roster: Roster | None) -> dict[str, list[int]]:
    """Whose each hand-in is: by the roster or, with none, by its name in the export."""
    if roster:
        if not (places := in_roster(key, roster)):
            raise unmatched(key)
        own = {label: places[s.id] for label, s in seating.people.items() if s.id in places}
        return {
            label: [own[each] for each in [label, *seating.members.get(label, [])] if each in own]
            for label in [*seating.files, *seating.people]
        }
    # Only Canvas's numbers hold from one assignment to the next.
    canvas = all(member.platform == "canvas" for member in key.members)
    students = {
        Student(m.id, m.name, tuple(m.known_as), m.number if canvas else ""): place
        for place, m in enumerate(key.members)
    }
    finder = Finder(Roster("canvas" if canvas else "list", list(students), []))
    found = finder.owners(
        {label: [f.name for f in files] for label, files in seating.files.items()}
    )
    return {label: [students[s]] for label, s in found.items() if isinstance(s, Student)}


def enrol(key: Key, roster: Roster) -> list[Member]:
    """Add the roster's new students, and return them. Nobody is removed, and no id changes hands."""
    known, new = in_roster(key, roster), []
    for student in roster.students:
        if student.id in known:
            update(key.members[known[student.id]], student, roster.platform)
        else:
            ids = list(student.known_as)
            new.append(Member(student.id, student.name, ids, roster.platform, student.number))
    key.members += new
    give_logins(key)
    return new


def update(member: Member, student: Student, platform: str) -> None:
    member.id, member.name, member.platform = student.id, student.name, platform
    member.number = student.number
    member.known_as = list(dict.fromkeys([*student.known_as, *member.known_as]))


def give_logins(key: Key) -> None:
    """Last come the platform's own number and the start of an email address, if they are free."""
    usual, spare = defaultdict(set), defaultdict(set)
    for place, member in enumerate(key.members):
        for alias in member.known_as:
            usual[tidy_id(alias)].add(place)
        for alias in [member.id, *(each.partition("@")[0] for each in member.known_as)]:
            spare[tidy_id(alias)].add(place)
    for login, places in (spare | usual).items():
        if login and key.logins.get(login) is None:
            key.logins[login] = only(places)
    served = set(key.logins.values())
    for place, member in enumerate(key.members):
        if place not in served:
            raise CourseError(
                f"{member} has no id of their own to enter: another student has the same, apart "
                "from capitals, spaces or leading zeros. Give them another in the roster."
            )
