"""`course site`: the lessons as a static website that needs no server for its sliders or its checks.

build.py       the steps, in order
running.py     runs a lesson with its solutions
frames.py      draws an explorer's frames, inside that lesson's kernel
grids.py       chooses the values of its controls; dragging.py says where a drag leads
asks.py        checks that the prose asks for nothing that the page cannot do
front.py       the front page; archive.py packs the course that it offers
stacking.py    cuts a wide explorer into panels, for a phone
pages.py       a lesson's cells and outputs as HTML
work.py        the review page, and the notebooks to download
stock.py       draws the pictures of practice problems
markup.py      Markdown, maths and code as HTML
answering.py   an exercise's place on the page; variables.py records what its answer can use
runtime.py     Python and the editor for the browser; fetching.py gets their packages
browser/       the Python that runs there
publishing.py  checks the links, and moves the result into place
"""

import argparse
from pathlib import Path

from course_tools.lessons import CourseError


def site(options: argparse.Namespace) -> None:
    try:
        from course_tools.site.build import build
    except ModuleNotFoundError as error:
        raise CourseError(
            f"The website needs {error.name}, from the `site` extra: "
            'run `uv run --extra site course site`, or `pip install ".[site]"` first.'
        ) from None
    build(options.out)
    print(f'To use it here, run: python -m http.server --bind 127.0.0.1 -d "{options.out}"')


def add_commands(commands: argparse._SubParsersAction) -> None:
    """Add this package's subcommands to `course`."""
    command = commands.add_parser("site", help="build the course as a static website")
    command.add_argument(
        "--out", metavar="DIR", type=Path, default=Path("site"),
        help="a new or empty folder, or an earlier build (default: site)",
    )  # fmt: skip
    command.set_defaults(run=site)
