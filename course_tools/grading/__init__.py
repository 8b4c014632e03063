"""Marks a class. Student code runs in a sandbox, and what it did is judged outside.

batch.py         `course grade`, from start to finish; adjusting.py is `course adjust`
sheet.py         the spreadsheet of marks by hand; entering.py reads it back
collecting.py    which file is whose, in a folder or an export; identity.py follows a change of name
roster.py        who is in the class, read by spreadsheets.py and remembered by class_list.py
matching.py      whose each hand-in is; enrolling.py enters them, and groups.py shares a group's
notebooks.py     a file's cells and kept answers; recognising.py tells its lesson
choosing.py      which of a student's files counts for a lesson
assignments.py   the course's lessons and an instructor's own; handout.py writes the students' copy
material.py      an assignment's data, examples and rubrics; students_copy.py puts them in its notebook
wording.py       what each exercise asks, found by layout.py and recorded by asking.py
written.py       the answers to mark by hand, with their pictures.py; own_report.py is lesson 15's
running.py       runs the class's notebooks, a few at a time
sandbox.py       what student code can see; supervising.py holds it to its limits
inside/          what runs in the sandbox; wire.py is the form of what comes back
marking.py       which version of an answer counts, and its result
records.py       what a run found; regrading.py joins that to what was there
gradebook.py     nbgrader's gradebook; by_hand.py watches over what the instructor set in it
reports.py       writes the table and the pages; folder.py makes the writing safe
pages.py         fills templates/, with prose.py, tallies.py and separation.py
policy.py        late penalties and reweighting; choices.py has their options, and the roster's
uploading.py     DIR/upload/, through canvas.py or moodle.py, from the marks of standings.py
totals.py        `course total`
"""

import argparse
import importlib.util
import math
import os
from pathlib import Path

from course_tools.grading import choices
from course_tools.lessons import CourseError


def need_nbgrader() -> None:
    if not importlib.util.find_spec("nbgrader"):
        raise CourseError(
            "This needs the `grading` extra. Use `uv run --extra grading course ...`, or run "
            '`pip install ".[grading]"` in the course\'s folder.'
        )


def grade(options: argparse.Namespace) -> None:
    need_nbgrader()
    from course_tools.grading import batch

    settings = {name: getattr(options, name) for name in ("seed", "timeout", "memory", "report")}
    try:
        batch.grade(
            options.submissions, options.out, only=options.lessons, own=options.exercises,
            given={name: value for name, value in settings.items() if value is not None},
            choices=choices.Choices.of(options), jobs=options.jobs, sandboxed=not options.no_sandbox,
        )  # fmt: skip
    except KeyboardInterrupt:
        raise CourseError(
            "Interrupted. No mark was lost, and the same command carries on from here."
        ) from None


def adjust(options: argparse.Namespace) -> None:
    need_nbgrader()
    from course_tools.grading import adjusting

    adjusting.adjust(options.out, options.student, options.exercise, options.score, options.comment)


def spreadsheet(options: argparse.Namespace) -> None:
    need_nbgrader()
    from course_tools.grading import adjusting

    if not options.enter:
        return adjusting.write_sheet(options.out, options.names)
    if options.names:
        raise CourseError("--enter takes the whole sheet. Leave out the names.")
    adjusting.enter_sheet(options.out, options.enter)


def total(options: argparse.Namespace) -> None:
    need_nbgrader()
    from course_tools.grading import totals

    totals.total(options.folders, options.weights, options.out)


def hand_out(options: argparse.Namespace) -> None:
    from course_tools.grading.handout import write_handout

    write_handout(options.folder, options.out)
    print(f"Wrote {options.out}. Give students this file alone.")


def positive_number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def whole_number(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def positive_integer(text: str) -> int:
    return int(positive_number(str(int(text))))


def points_or_auto(text: str) -> float | None:
    return None if text == "auto" else float(text)


def add_commands(commands: argparse._SubParsersAction) -> None:
    """Add this package's subcommands to `course`."""
    command = commands.add_parser(
        "grade",
        help="mark a class's notebooks",
        epilog="DIR remembers --lessons, --exercises, --seed, --timeout, --memory and --report.",
    )
    command.set_defaults(run=grade)
    add = command.add_argument
    # fmt: off
    add("submissions", metavar="SUBMISSIONS", type=Path,
        help="a folder for each student, or the folder or zip from Canvas or Moodle")
    add("--out", metavar="DIR", type=Path, required=True, help="where the marks go")
    add("--lessons", metavar="NAME", nargs="+", default=[],
        help="mark only these, such as 02 03 (default: every lesson that anyone handed in)")
    add("--exercises", metavar="FOLDER", type=Path, action="append", default=[],
        help="a folder of your own exercises, or from `course quiz`; may be repeated")
    add("--seed", type=whole_number,
        help="for the inputs that functions are tried on (default: 0, which students see)")
    add("--timeout", metavar="SECONDS", type=positive_number,
        help="for one exercise or one statement (default: 10)")
    add("--memory", metavar="MB", type=positive_integer,
        help="for one notebook (default: 1024)")
    add("--report", action=argparse.BooleanOptionalAction,
        help="count lesson 15's report, which you mark by hand (default: it is only shown)")
    add("--jobs", metavar="N", type=positive_integer, default=min(os.cpu_count() or 1, 8),
        help="notebooks to run at once (default: one for each core, up to 8)")
    add("--no-sandbox", action="store_true",
        help="run students' code with all your own rights: only in a machine that you will discard")
    # fmt: on
    choices.add_to_grade(command)

    command = commands.add_parser("total", help="add up a term's folders of marks, with weights")
    command.set_defaults(run=total)
    choices.add_to_total(command)

    command = commands.add_parser("adjust", help="set one mark by hand; a regrade keeps it")
    command.set_defaults(run=adjust)
    add = command.add_argument
    add("out", metavar="DIR", type=Path, help="the folder that `course grade` wrote")
    add("student", metavar="STUDENT", help="as in grades.csv")
    add("exercise", metavar="EXERCISE")
    add("score", metavar="POINTS", type=points_or_auto, help="or `auto`, to undo an adjustment")
    add("--comment", metavar="TEXT", help="shown on the student's page")

    command = commands.add_parser(
        "sheet", help="write a spreadsheet for marks by hand, or enter it"
    )
    command.set_defaults(run=spreadsheet)
    add = command.add_argument
    add("out", metavar="DIR", type=Path, help="the folder that `course grade` wrote")
    add("names", metavar="NAME", nargs="*", help="only these lessons or items (default: all)")
    add("--enter", metavar="FILE", type=Path, help="enter a sheet that you have filled in")

    command = commands.add_parser("handout", help="write the students' copy of your own exercises")
    command.set_defaults(run=hand_out)
    add = command.add_argument
    add("folder", metavar="FOLDER", type=Path, help="holds exercises.py, and lesson.py or .ipynb")
    add("--out", metavar="FILE", type=Path, required=True, help="the .ipynb or .zip to write")
