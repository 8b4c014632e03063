"""`course quiz`: the same kinds of problem for a whole class, with other numbers for each student.

making.py     the command, from start to finish
questions.py  which kinds are asked; projects.py finds lesson 21's
dealing.py    draws each student's problems; pictures.py renders theirs
key.py        what was dealt, as data; people.py says who is who in it
notebook.py   the students' file; kernel.py is the code that it carries
pages.py      the worked solutions and the printed papers
finding.py    looks for a quiz's key; reading.py finds the answers in a hand-in
marking.py    marks them for `course grade`; copying.py notices another student's answers
papers.py     keeps each student's problems for their feedback, if the exam was on paper
"""

import argparse
from pathlib import Path


def make(options: argparse.Namespace) -> None:
    from course_tools.quiz import making

    names = ("lessons", "number", "kinds", "own", "projects")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    making.make(options.roster, options.out, given)


def add_commands(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser(
        "quiz",
        help="draw a quiz or exam with different numbers for each student",
        epilog="DIR/quiz.ipynb is for students, and the rest is the key. Run the command again with "
        "a longer roster to add students: the others keep their problems.",
    )
    command.set_defaults(run=make)
    add = command.add_argument
    # fmt: off
    add("--lessons", metavar="NN", nargs="+", help="such as 02 03; 21 sets its projects")
    add("--roster", metavar="FILE", type=Path, required=True,
        help="Canvas's gradebook, Moodle's grading worksheet, or a list of ids")
    add("--out", metavar="DIR", type=Path, required=True, help="a new folder, to keep private")
    add("--number", metavar="N", type=int,
        help="how many problems (default: 10, or with no lessons, one of each kind that you name)")
    add("--kinds", metavar="NAME", nargs="+",
        help="kinds of problem to include, from `problems.names()` or your own")
    add("--own", metavar="FILE", type=Path, help="a Python file of your own @skill functions")
    add("--projects", metavar="NAME", nargs="+", help="of lesson 21: orchards, dairy or ferry")
    # fmt: on
