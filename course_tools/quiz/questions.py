"""Which kinds of problem a quiz asks: the course's, the instructor's own, and projects."""

import difflib
import random
import runpy
import traceback
from collections.abc import Iterable
from itertools import cycle, islice, zip_longest
from pathlib import Path
from typing import Any

from course_tools.lessons import CourseError
from course_tools.quiz import projects
from course_tools.quiz.key import Asked
from course_utils.problems.catalogue import draw_from, kinds
from course_utils.problems.problem import Kind

USUAL_NUMBER = 10
MOST_PROBLEMS = 50


def own_kinds(path: str | None) -> dict[str, Kind]:
    if path is None:
        return {}
    if not Path(path).is_file():
        raise CourseError(f"{path} is not a file. Give the Python file of your kinds with --own.")
    try:
        names = runpy.run_path(path)
    except Exception:
        raise CourseError(f"{path} does not run.\n{traceback.format_exc(limit=-2)}") from None
    if not (found := {kind.name: kind for kind in names.values() if isinstance(kind, Kind)}):
        raise CourseError(f'{path} has no function marked @skill("What the student can do").')
    return found


def all_kinds(own: dict[str, Kind]) -> dict[str, Kind]:
    return {kind.name: kind for kind in kinds()} | own


def tidy_options(given: dict[str, Any]) -> dict[str, Any]:
    """As the key stores them."""
    options = dict(given)
    if "lessons" in given:
        options["lessons"] = sorted({name.partition("_")[0].zfill(2) for name in given["lessons"]})
    if "own" in given:
        options["own"] = str(given["own"].resolve())
    return options


def check_names(what: str, names: Iterable[str], known: Iterable[str], advice: str) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name, list(known), n=1)
            hint = f"Did you mean {close[0]}?" if close else advice
            raise CourseError(f"No {what} is called {name!r}. {hint}")


def in_turn(groups: Iterable[list[Kind]]) -> list[Kind]:
    return [kind for row in zip_longest(*groups) for kind in row if kind]


def spread(lessons: list[str], rng: random.Random) -> list[Kind]:
    """One from each lesson in turn. Numbers are harder to guess, so they alternate with choices."""
    queues = []
    for place, lesson in enumerate(rng.sample(lessons, len(lessons))):
        shuffled = rng.sample(kinds(lesson), len(kinds(lesson)))
        numbers = [kind for kind in shuffled if not draw_from(kind, 0).options]
        choices = [kind for kind in shuffled if kind not in numbers]
        queues.append(in_turn([choices, numbers] if place % 3 == 2 else [numbers, choices]))
    return in_turn(queues)


def choose_kinds(options: dict[str, Any], own: dict[str, Kind], rng: random.Random) -> list[Kind]:
    """Those that are named, then the lessons' others, and then repeats if more are wanted."""
    lessons = [n for n in options.get("lessons", []) if n != projects.lesson_number()]
    for lesson in lessons:
        if not kinds(lesson):
            first, last = kinds()[0].lesson, projects.lesson_number()
            raise CourseError(f"Lesson {lesson} has no problems. Choose from {first:02} to {last}.")
    known, names = all_kinds(own), options.get("kinds", [])
    check_names("kind of problem", names, known, "`problems.names()` lists the course's.")
    if own.keys().isdisjoint(names):
        names = [*names, *own]
    named = [known[name] for name in names]
    number = options.get("number", max(USUAL_NUMBER, len(named)) if lessons else len(named))
    if number < len(named):
        raise CourseError(f"--number is {number}, but you have named {len(named)} kinds.")
    if number > MOST_PROBLEMS:
        raise CourseError(f"A quiz can have up to {MOST_PROBLEMS} problems.")
    offered = named + [kind for kind in spread(lessons, rng) if kind.name not in names]
    if number and not offered:
        raise CourseError("--number counts problems, so name some other --lessons, or --kinds.")
    chosen = list(islice(cycle(offered), number))
    if not lessons:
        return chosen
    order = list(known)  # as they are taught, and then the instructor's own
    return sorted(chosen, key=lambda kind: order.index(kind.name))


def choose_projects(options: dict[str, Any]) -> list[str]:
    if "projects" not in options and projects.lesson_number() not in options.get("lessons", []):
        return []
    known = list(projects.setting().PROJECTS)
    names = options.get("projects", known)
    check_names("project", names, known, f"There are: {', '.join(known)}.")
    return list(dict.fromkeys(names))


def choose(options: dict[str, Any], own: dict[str, Kind], rng: random.Random) -> list[Asked]:
    questions = [Asked(kind.name, kind.title) for kind in choose_kinds(options, own, rng)]
    for name in choose_projects(options):
        title, story = projects.story(name)
        questions.append(Asked(name, title, projects.setting().POINTS, story))
    if not questions:
        raise CourseError("Say what to ask, with --lessons, --kinds, --own or --projects.")
    return questions
