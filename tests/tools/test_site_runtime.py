"""Fetching the browser's Python, and the names that an answer sees there."""

import hashlib
import json
import re
import sys
from pathlib import Path

import pytest

from course_tools.lessons import CourseError
from course_tools.site import browser, fetching, runtime
from course_tools.site.browser import answers, cells
from course_utils import checking
from course_utils.checking.keeping import pack
from course_utils.checking.progress_folder import folder

PACKAGE = fetching.Package("npm", "thing", "1.0", hashlib.sha256(b"right").hexdigest())
POLYNOMIAL = "def polynomial(x, w):\n    return np.polyval(w[::-1], x)"
ERROR = "def sum_of_squares_error(x, t, w):\n    return np.sum((polynomial(x, w) - t) ** 2) / 2"


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Puts a line of Python in the place of npm and pip."""
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))
    return lambda code: monkeypatch.setattr(
        fetching.Package, "command", lambda _: [sys.executable, "-S", "-c", code]
    )


def test_a_package_is_fetched_once(client):
    client("open('thing.tgz', 'w').write('right')")
    path = fetching.fetch(PACKAGE)
    client("raise SystemExit('no network')")
    assert fetching.fetch(PACKAGE).read_text() == "right"
    path.write_text("damaged")
    with pytest.raises(CourseError, match="thing 1.0 has the SHA-256 .* Delete"):
        fetching.fetch(PACKAGE)


def test_a_wrong_hash_stops_the_build_and_is_not_kept(client, monkeypatch):
    client("open('thing.tgz', 'w').write('wrong')")
    monkeypatch.setattr(fetching, "program", str)
    with pytest.raises(CourseError, match="pyodide .* should have"):
        runtime.prepare()
    assert list(fetching.cache().iterdir()) == []


@pytest.mark.parametrize("cause", ["no network", "Node.js"])
def test_a_build_goes_on_without_python(client, cause, tmp_path, monkeypatch, capsys):
    client("raise SystemExit('no network')")
    monkeypatch.setattr("shutil.which", lambda name: None if cause == "Node.js" else name)
    runtime.write(runtime.prepare(), {}, tmp_path)
    assert re.search(f"(?s){cause}.*will not check answers", capsys.readouterr().out)
    assert json.loads((tmp_path / "python/runtime.json").read_bytes()) == {}


def test_stored_files_stay_in_the_progress_folder(tmp_path):
    files = {"practice/1": "a", "../out": "b", str(tmp_path / "out"): "c"}
    browser.call(json.dumps({"name": "builtins.abs", "values": [1], "files": files}))
    assert (folder() / "practice/1").read_text() == "a"
    assert not (folder().parent / "out").exists() and not (tmp_path / "out").exists()


@pytest.mark.parametrize(("since", "seen"), [(0, "learner"), (1, "lesson")])
def test_the_later_of_an_answer_and_a_lessons_cell_gives_a_name_its_value(monkeypatch, since, seen):
    variables = {"word": {"since": since, "packed": 0}}
    items = {name: {"stub": "", "variables": variables} for name in ("first", "second")}
    stored = {
        "index": dict.fromkeys(items, "07"),
        "07": {"items": items, "values": [pack("lesson")]},
    }
    monkeypatch.setattr(cells, "stored", stored.get)
    sources = {"first": "word = 'learner'", "second": "second = word"}
    assert cells.Cells(sources).run("second")["second"] == seen


@pytest.fixture
def on_page(monkeypatch):
    """The verdict on the last of some cells of lesson 02."""
    names = ("polynomial", "sum_of_squares_error", "error_by_hand", "doubled_data")
    items = {name: {"stub": f"{name} = ...", "variables": {}} for name in names}
    stored = {"index": dict.fromkeys(items, "02"), "02": {"items": items, "values": []}}
    monkeypatch.setattr(cells, "stored", stored.get)

    def verdict(**sources):
        reply = answers.check(list(sources)[-1], sources)
        return f"{reply['heading']} {reply['html']}"

    return verdict


@pytest.mark.parametrize(
    ("earlier", "later", "words"),
    [
        ("def polynomial(x, w:", f"{POLYNOMIAL}\n{ERROR}", "Correct."),
        ("import numpy as np\n1 / 0", f"{POLYNOMIAL}\n{ERROR}", "Correct."),
        (f"{POLYNOMIAL}\nprint(oops)", ERROR, "Correct."),
        (f"from numpy import *\n{POLYNOMIAL}", ERROR.replace("np.sum", "nansum"), "Correct."),
        (POLYNOMIAL, f"{ERROR}\ndisplay(1)", "Correct."),
        (f"print(oops)\n{POLYNOMIAL}", ERROR, "<code>polynomial</code>, which does not run"),
        ("def polynomial(x, w:", ERROR, "<code>polynomial</code>, which does not run"),
    ],
)
def test_an_earlier_cell_counts_as_it_would_in_a_notebook(on_page, earlier, later, words):
    assert words in on_page(polynomial=earlier, sum_of_squares_error=later)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("(0 + 2^2 + 1) / 2", "is not a power"),
        ("sqrt(6.25)", "np.sqrt"),
        ("0.5 * 5(1)", "A product needs its"),
        ("print(2.5)", "gives no value"),
        ("...", "Type your answer in the box"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_slip_in_a_numbers_box_is_named(on_page, typed, words):
    assert words in on_page(error_by_hand=f"error_by_hand = {typed}")


def test_each_rewording_matches_something_that_the_checker_says():
    code = "".join(path.read_text("utf-8") for path in Path(checking.__file__).parent.glob("*.py"))
    joined = re.sub(r'"\n +f?"', "", code).replace("{exercise.name}", "name")
    assert [pattern for pattern in answers.REWORDED if not re.search(pattern, joined)] == []
