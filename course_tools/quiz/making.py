"""`course quiz`, from start to finish."""

import random
import secrets
from pathlib import Path
from typing import Any

from course_tools.grading.folder import locked, write_whole
from course_tools.grading.roster import Roster, read_roster
from course_tools.lessons import CourseError
from course_tools.quiz import notebook, questions
from course_tools.quiz.dealing import Dealer
from course_tools.quiz.key import KEY, Key
from course_tools.quiz.pages import write_pages
from course_tools.quiz.people import enrol, in_roster

NOTEBOOK = "quiz.ipynb"
MOST_STUDENTS = 2500
MOST_BYTES = 9_500_000  # Jupyter's server passes a kernel no message over 10 MiB


def new_key(out: Path, options: dict[str, Any]) -> Key:
    for name in (NOTEBOOK, "key.html", "papers.html", "exercises.py", "marks.json"):
        if (out / name).exists():
            raise CourseError(
                f"{out} holds {name}, but no {KEY}. If a quiz was handed out from there, restore "
                "its key. For a new quiz, give a new --out."
            )
    secret, own = secrets.token_hex(32), questions.own_kinds(options.get("own"))
    asked = questions.choose(options, own, random.Random(secret))
    return Key(out, secrets.token_hex(8), secret, options, asked)


def same_key(out: Path, options: dict[str, Any]) -> Key:
    """Only the place of the instructor's own file may change."""
    key = Key.load(out)
    stored = {"number": sum(not asked.story for asked in key.questions)} | key.options
    for name, value in options.items():
        if name not in stored or name != "own" and value != stored[name]:
            raise CourseError(
                f"{out} holds a quiz that was not made with this --{name}, and it may have been "
                "handed out. For another quiz, give a new --out. To add students to this one, give "
                "only --roster and --out."
            )
    key.options |= options
    return key


def deal(key: Key, roster: Roster) -> int:
    """Returns how many students are new."""
    first, new = not key.members, enrol(key, roster)
    if len(key.members) > MOST_STUDENTS:
        raise CourseError(
            f"A quiz is for up to {MOST_STUDENTS:,} students. Make one for each section."
        )
    if new:
        dealer = Dealer(key, questions.all_kinds(questions.own_kinds(key.options.get("own"))))
        if first:
            dealer.prepare()
        dealer.deal(new)
    return len(new)


def make(roster_file: Path, out: Path, given: dict[str, Any]) -> None:
    """The key is saved before the notebook, so that nothing can be handed out without one."""
    roster, options = read_roster(roster_file), questions.tidy_options(given)
    out.mkdir(parents=True, exist_ok=True)
    with locked(out):
        key = same_key(out, options) if (out / KEY).exists() else new_key(out, options)
        before, added = len(key.members), deal(key, roster)
        text = notebook.as_text(key)
        if (size := len(text.encode())) > MOST_BYTES:
            raise CourseError(
                f"The notebook would be {size / 1e6:.1f} MB, and the limit is {MOST_BYTES / 1e6} MB. "
                "Set projects in a quiz of their own, or make a quiz for each section."
            )
        key.save()
        write_whole(out / NOTEBOOK, text)
        present = in_roster(key, roster).values()
        write_pages(key, [key.members[place] for place in present])

    for number, asked in enumerate(key.questions, 1):
        print(f"{number:>2}. {asked.title} ({asked.kind})")
    if len({asked.kind for asked in key.questions}) < len(key.questions):
        print("There are fewer kinds than questions, so some come again with other numbers.")
    kept = f" Unchanged: {before}." if before else ""
    print(f"New versions: {added}.{kept}")
    print(f"Give students {out / NOTEBOOK} ({size / 1e6:.2f} MB), and nothing else from {out}.")
    first = roster.students[0]
    print(f"Tell them to enter their id. For {first.name} that is {' or '.join(first.known_as)}.")
    print(f"Solutions are in {out / 'key.html'}, and papers to print in {out / 'papers.html'}.")
    print(
        f"Mark with: course grade SUBMISSIONS --out MARKS --exercises {out} --roster {roster_file}"
    )
