"""A problem's picture as an SVG file, on white, which reads in any theme and on paper."""

import re
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from course_tools.lessons import CourseError
from course_utils.problems.problem import Picture
from course_utils.problems.sitting import drawn

PLACES = re.compile(r' (?:d|x|y)="[^"]*"')
PER_PROCESS = 50  # fewer take less time than a process needs to start


def as_file(picture: Picture) -> str:
    try:
        width, height, inside = drawn(picture)
    except Exception as error:
        raise CourseError(f"{picture.draw.__qualname__} failed: {error!r}") from None
    inside = inside.replace("var(--course-page)", "#ffffff")
    # A tenth of a point cannot be seen, and the other digits would double the quiz's size.
    inside = PLACES.sub(lambda found: re.sub(r"(\.\d)\d+", r"\1", found[0]), inside)
    inside = re.sub(r"\s*\n\s*", " ", inside)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width:g} {height:g}" width="{width / 0.8:g}" height="{height / 0.8:g}" '
        f'style="background: #ffffff; color: #000000; stroke-linejoin: round">{inside}</svg>'
    )


def write_pictures(pictures: dict[Path, Picture]) -> None:
    jobs = max(1, min(cpu_count(), 8, len(pictures) // PER_PROCESS))
    files = Parallel(jobs)(delayed(as_file)(picture) for picture in pictures.values())
    for path, text in zip(pictures, files, strict=True):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
