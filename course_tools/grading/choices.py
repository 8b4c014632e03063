"""The options of `course grade` that concern the class and its policies, and those of `course total`."""

import argparse
import math
import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Choices:
    """What was on the command line. None for an exercise or a student undoes their setting."""

    roster: Path | None = None
    groups: Path | None = None
    column: str | None = None
    late: tuple[float, bool] | None = None  # per cent, and whether for each day
    days_late: dict[str, int | None] = field(default_factory=dict)
    points: dict[str, int | None] = field(default_factory=dict)

    @classmethod
    def of(cls, options: argparse.Namespace) -> "Choices":
        points = dict(options.points) | dict.fromkeys(options.drop, 0)
        days = dict(options.days_late)
        return cls(
            options.roster, options.groups, options.column, options.late_penalty, days, points
        )


def setting(text: str) -> tuple[str, int | None]:
    if not (match := re.fullmatch(r"(.+)=([0-9]{1,4}|auto)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} must end in = and a whole number, or in =auto")
    return match[1], None if match[2] == "auto" else int(match[2])


def penalty(text: str) -> tuple[float, bool]:
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)%?(/day)?", text)
    if not match or float(match[1]) > 100:
        raise argparse.ArgumentTypeError(f"{text!r} must be like 10 or 10/day, and at most 100")
    return float(match[1]), bool(match[2])


def weight(text: str) -> float:
    if not 0 <= (value := float(text.removesuffix("%"))) < math.inf:
        raise ValueError(text)
    return value


def add_to_grade(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group(
        "the class, also remembered (see docs/instructors.md)"
    ).add_argument
    # fmt: off
    add("--roster", metavar="FILE", type=Path,
        help="Canvas's gradebook, Moodle's grading worksheet or a plain list; writes DIR/upload/")
    add("--groups", metavar="FILE", type=Path,
        help="for group work: a list with a column of groups, or `none`")
    add("--column", metavar="TITLE", help="this assignment's title or id in Canvas's gradebook")
    add("--late-penalty", metavar="PERCENT[/day]", type=penalty,
        help="of the points, taken from late work once or for each day begun; 0 undoes it")
    add("--days-late", metavar="STUDENT=DAYS", type=setting, nargs="+", action="extend", default=[],
        help="in place of what the export says; 0 excuses it, and `auto` undoes this")
    add("--drop", metavar="EXERCISE", nargs="+", action="extend", default=[],
        help="leave these out for everyone; --points EXERCISE=auto undoes it")
    add("--points", metavar="EXERCISE=POINTS", type=setting, nargs="+", action="extend", default=[],
        help="reweight an exercise; `auto` undoes it")
    # fmt: on


def add_to_total(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    # fmt: off
    add("folders", metavar="DIR", type=Path, nargs="+", help="folders that `course grade` wrote")
    add("--weights", metavar="WEIGHT", type=weight, nargs="+", default=[],
        help="one for each folder, on any scale (default: all the same)")
    add("--out", metavar="FILE", type=Path, required=True, help="the .csv file to write")
    # fmt: on
