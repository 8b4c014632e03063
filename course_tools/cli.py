"""The `course` command."""

import argparse
import io
import sys
from pathlib import Path

from course_tools import grading, quiz, site
from course_tools.lessons import CourseError


def start(options: argparse.Namespace) -> None:
    from course_tools import folders, starting

    named, for_jupyter = starting.separate(options.words)
    if len(named) > 1:
        raise CourseError(f'Name one folder, in quotes if it has spaces: "{" ".join(named)}".')
    if for_jupyter and options.no_launch:
        raise CourseError(f"{for_jupyter[0]} is for JupyterLab, which --no-launch does not start.")
    folder = folders.find(Path(named[0]) if named else None)
    first = starting.prepare(folder)
    if not options.no_launch:
        starting.launch(folder, first, for_jupyter)


def update(options: argparse.Namespace) -> None:
    from course_tools import folders
    from course_tools.updating import command

    try:
        command.update(folders.find(options.folder))
    except KeyboardInterrupt:
        raise CourseError("Interrupted. Nothing is lost; the same command carries on.") from None


def build(options: argparse.Namespace) -> None:
    from course_tools import building

    building.build(options.lessons)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="course", description="The regression course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "start",
        help="copy the lessons to your own folder and open JupyterLab",
        usage="%(prog)s [-h] [DIR] [--no-launch] [JupyterLab's options]",
        description="DIR is your folder (default: the one that you have used, or a new my-lessons).",
        epilog="Other options, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    command.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    command.set_defaults(run=start)

    command = commands.add_parser(
        "update", help="get new versions of the lessons, or deleted cells, and keep your work"
    )
    command.add_argument(
        "folder", metavar="DIR", nargs="?", type=Path,
        help="your folder (default: the one that `course start` opens)",
    )  # fmt: skip
    command.set_defaults(run=update)

    grading.add_commands(commands)
    quiz.add_commands(commands)
    site.add_commands(commands)

    command = commands.add_parser("build", help="rebuild notebooks/ from notebooks/source/")
    command.add_argument("lessons", nargs="*", help="starts of names, such as 02 (default: all)")
    command.set_defaults(run=build)
    return parser


def main(arguments: list[str] | None = None) -> None:
    parser = make_parser()
    options, rest = parser.parse_known_args(arguments)
    if rest and options.run is not start:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.words = rest
    if isinstance(sys.stdout, io.TextIOWrapper):  # a student's name may be in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except (CourseError, OSError) as error:
        sys.exit(f"course: {error}")
    except (KeyboardInterrupt, EOFError):
        sys.exit("course: Interrupted.")
