"""An assignment's data, examples and wording, the answers in a notebook, and the item statistics."""

import base64
import io
import json
import random
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from course_tools.cli import main
from course_tools.grading import pictures, wording, written
from course_tools.grading.assignments import all_assignments, own_assignment
from course_tools.grading.material import example_cell, literal
from course_tools.grading.separation import correlation_interval, separations
from course_tools.lessons import CourseError
from course_tools.updating.fingerprints import digests
from course_utils.checking.catalogue import all_exercises
from course_utils.checking.examples import try_examples
from course_utils.checking.exercise import Function
from tests.classroom import grade, lost, need_nbgrader, need_sandbox, write

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "example_assignment"
slow = pytest.mark.slow


@pytest.fixture
def folder(tmp_path):
    pytest.importorskip("jupytext")
    return Path(shutil.copytree(EXAMPLE, tmp_path / "springs"))


def edit(path, old, new):
    assert old in (text := path.read_text(encoding="utf-8"))
    path.write_text(text.replace(old, new), encoding="utf-8")


def png(size=(4, 3)):
    pixels = np.random.default_rng(0).integers(0, 255, (*size[::-1], 3), dtype=np.uint8)
    Image.fromarray(pixels).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


@slow
def test_students_and_the_sandbox_get_the_public_files_and_no_others(folder, tmp_path):
    need_nbgrader()
    need_sandbox()
    (folder / "held_out.csv").write_text("4242.5", encoding="utf-8")
    with pytest.raises(SystemExit, match="springs.csv too"):
        main(["handout", str(folder), "--out", str(tmp_path / "work.ipynb")])
    main(["handout", str(folder), "--out", str(tmp_path / "work.zip")])
    with zipfile.ZipFile(tmp_path / "work.zip") as archive:
        assert archive.namelist() == ["work/work.ipynb", "work/springs.csv"]
        blank = archive.read("work/work.ipynb").decode()
    assert "try_examples(" in blank and "Not attempted" in blank and "image/svg+xml" in blank
    assert not any(secret in blank for secret in ("slope(x, t)", "outside the data", "Six rows"))

    fit = "(lambda s: s.load @ s.stretch / (s.load @ s.load))(springs[springs.load <= 3])"
    solved = blank.replace("return ...", "return x @ t / (x @ x) * x - t")
    looks = "2.0 * (__import__('os').listdir() == ['springs.csv'])"
    files = {
        "ann": solved.replace("stretch = ...", f"stretch = {fit}"),
        "bo": blank.replace("return ...", "return np.array([-2.7, 0.9])").replace(
            "stretch = ...", f"stretch = 0.009 + {looks}"
        ),
    }
    handed_in = write(tmp_path / "in", {f"{s}/a.ipynb": text.encode() for s, text in files.items()})
    grade(handed_in, out := tmp_path / "out", "--exercises", folder)
    assert lost(out, "ann", "springs") == {}
    assert list(lost(out, "bo", "springs")) == ["spring_residuals"]  # copying the example fails
    for page in out.glob("feedback/*"):
        text = page.read_text(encoding="utf-8")
        assert not any(secret in text for secret in ("slope(x, t)", "outside the data", "Six rows"))


@slow
@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("exercises.py", "stay with you"),
        (".", "stay with you"),
        ("copy.txt", "stay with you"),
        ("../springs/springs.csv", "inside"),
        ("absent.csv", "inside"),
    ],
)
def test_the_references_cannot_be_made_public(folder, name, why):
    edit(folder / "exercises.py", '["springs.csv"]', f'["{name}"]')
    shutil.copy(folder / "exercises.py", folder / "copy.txt")
    with pytest.raises(CourseError, match=why):
        own_assignment(folder)


@slow
@pytest.mark.parametrize(
    ("file", "old", "new", "why"),
    [
        ("exercises.py", '{"spring_residuals":', '{"light_stretch":', "only a Function"),
        ("exercises.py", "np.array([4.0, 3.0])", "np.zeros(3)", "example 1 of .* raises"),
        ("exercises.py", 'the data": 1', 'the data": 0', "each criterion its points"),
        ("lesson.py", "`heavy_load`", "heavy", "under a heading"),
    ],
)
def test_a_faulty_assignment_is_refused_with_its_cause(folder, file, old, new, why):
    edit(folder / file, old, new)
    with pytest.raises(CourseError, match=why):
        own_assignment(folder)


@slow
def test_a_change_of_data_is_a_change_of_assignment(folder):
    write(folder, {"more/a.csv": b"1", "more/.a.csv.swp": b"2"})
    edit(folder / "exercises.py", '["springs.csv"]', '["springs.csv", "more"]')
    before = own_assignment(folder)
    assert list(before.files) == ["springs.csv", "more/a.csv"]
    write(folder, {"more/a.csv": b"3"})
    assert own_assignment(folder).digest() != before.digest()


@slow
def test_each_of_the_courses_functions_passes_examples_made_from_it(capsys):
    tried = 0
    for exercise in all_exercises().values():
        if isinstance(exercise, Function):
            cases = exercise.inputs()[:1]
            if sum(np.size(argument) for argument in cases[0]) < 30:
                exec(example_cell(exercise, cases), {exercise.name: exercise.reference})
                assert capsys.readouterr().out.startswith("Right"), exercise.name
                tried += 1
    assert tried > 40


def test_a_literal_makes_its_value():
    for value in [(1,), [0.1, -np.inf], np.eye(2), np.arange(3), np.float64(1 / 3), "it's", None]:
        made = eval(literal(value, 17))
        assert np.array_equal(made, value) and np.asarray(made).dtype == np.asarray(value).dtype


def doubles_in_place(x):
    x *= 2
    return x


def blank(x):
    return ...


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda x: 2 * x, "Right on every example"),
        (lambda x: x + x[0], "On example 2, your result differs"),
        (lambda x: 2 * x[:, None], "On example 1, your result differs"),
        (lambda x: x[5], "IndexError"),
        (doubles_in_place, "changes `x`"),
        (blank, "Not attempted"),
    ],
)
def test_examples_say_what_went_wrong(answer, told, capsys):
    try_examples(answer, ({"x": np.ones(2)}, [2, 2]), ({"x": np.array([1.0, 3.0])}, [2, 6]))
    assert told in capsys.readouterr().out


@slow
def test_every_exercise_of_the_course_has_its_wording_with_maths_that_can_be_set():
    need_nbgrader()
    from course_tools.grading import prose

    for assignment in all_assignments([]):
        for name, asked in wording.questions(assignment).items():
            page = prose.markdown(asked.lead_in) + prose.markdown(asked.text)
            assert 10 < len(asked.title) < 450 and "<details" not in asked.lead_in + asked.text, (
                name
            )
            assert "$" not in (page + prose.line(asked.title)).striptags(), name
            assert "<math" not in prose.for_jupyter(f"<main>{page}</main></body>"), name


@slow
def test_an_instructors_wording_needs_no_special_heading(folder):
    edit(folder / "lesson.py", "### Exercise: `light_stretch` (2 points)", "")
    asked = wording.questions(own_assignment(folder))
    assert asked["light_stretch"].title.endswith("What is $w$, in cm per kg?")
    ((address, alt),) = asked["spring_residuals"].pictures
    assert address.startswith("data:image/svg+xml") and alt.startswith("A spring")
    assert "3 kg" not in asked["spring_residuals"].text and len(asked["heavy_load"].rubric) == 3


GIVEN = [
    "# Title\n\nSome opening words for everyone.",
    "### Written answer: `why`\n\nWhy is the formula below true?\n$$\na = b\n$$",
    written.ROOM.format("why"),
    "### Written answer: `how`\n\nAnd how would you test that?",
    written.ROOM.format("how"),
    "## The end\n\nHand in this notebook, and no other.",
]


def added(*cells):
    cells = [{"cell_type": "markdown", "source": c} if isinstance(c, str) else c for c in cells]
    found = written.added(cells, written.HandedOut(map(digests, GIVEN)), ["why", "how"])
    return {name: written.as_text(parts) for name, parts in found.items() if parts}


def test_an_answer_is_found_however_the_cells_were_split_or_merged():
    why, how = "## Mine\nBecause\n$$\nc = d\n$$", "By a simulation."
    rng = random.Random(0)
    for _ in range(50):
        pieces = [*GIVEN[:5], GIVEN[5]]
        pieces.insert(rng.choice([4, 5]), how)
        pieces.insert(rng.choice([2, 3]), why)
        if rng.random() < 0.3:
            pieces.remove(GIVEN[2])
        cells = pieces[:1]
        for piece in pieces[1:]:
            cells += [cells.pop() + "\n" + piece if rng.random() < 0.4 else piece]
        assert added(*cells) == {"why": why, "how": how}, cells
    assert added(*GIVEN) == {}
    assert added(*GIVEN[:2], GIVEN[2].strip() + " Same line.", *GIVEN[3:]) == {"why": "Same line."}
    assert added(*GIVEN, "At the end.") == {"": "At the end."}


def test_an_answer_may_have_code_and_pictures():
    plot = {"data": {"image/png": png(), "text/html": "<script>"}}
    code = {"cell_type": "code", "source": "plot()", "outputs": [plot, {"text": ["1.5\n"]}]}
    pasted = {"cell_type": "markdown", "source": "![](attachment:a%20b.png) ![](gone.png)"}
    pasted["attachments"] = {"a b.png": {"image/png": png()}}
    answer = added(*GIVEN[:3], code, pasted, *GIVEN[3:])["why"]
    assert answer.count("(picture ") == 2 and "<script>" not in answer
    assert all(part in answer for part in ("plot()", "1.5", "cannot be shown here: gone.png"))


def test_a_large_picture_is_shrunk_and_a_false_one_is_left_out():
    small = pictures.from_base64(png((2400, 30))).partition(",")[2]
    assert Image.open(io.BytesIO(base64.b64decode(small))).size == (1200, 15)
    assert pictures.from_base64('AAAA" onerror="x') == pictures.from_base64("é") == ""
    kept = written.within_limits([["words", "a" * 10**6], *[["picture", "p"]] * 50])
    assert len(json.dumps(kept)) < 31_000 and "too long" in kept[-1][1]


def classes(rng, N, count):
    """Nine questions that depend on ability, and a tenth that is a toss of a coin."""
    ability = rng.normal(size=(count, N, 1))
    chance = 1 / (1 + np.exp(-1.5 * (ability - np.linspace(-2, 1.5, 9))))
    chance = np.concatenate([chance, np.full((count, N, 1), 0.5)], axis=2)
    return (rng.random(chance.shape) < chance).astype(float)


@slow
@pytest.mark.parametrize(("N", "found"), [(15, 0.05), (60, 0.45), (200, 0.9)])
def test_a_planted_bad_question_is_found_and_good_ones_are_not_blamed(N, found):
    rng = np.random.default_rng(N)
    (huge,) = classes(rng, 100_000, 1)
    truth = [np.corrcoef(own, huge.sum(axis=1) - own)[0, 1] for own in huge.T]
    runs = [separations(scores, np.ones(10)) for scores in classes(rng, N, 300)]
    blamed = np.array([[each.verdict in ("no", "backwards") for each in run] for run in runs])
    assert blamed[:, 9].mean() > found and blamed[:, :9].mean() < 0.01
    assert np.mean([run[9].verdict == "yes" for run in runs]) < 0.09
    covered = [
        each.low <= true <= each.high
        for run in runs
        for each, true in zip(run, truth, strict=True)
        if each.correlation is not None
    ]
    assert 0.89 < np.mean(covered) < 0.97


def test_the_plain_cases_of_separation():
    (scores,) = classes(np.random.default_rng(1), 200, 1)
    r = correlation_interval(scores[:, 0], scores[:, 1])[0]
    assert r == pytest.approx(np.corrcoef(scores[:, 0], scores[:, 1])[0, 1])
    scores[:, 0], scores[:, 4], scores[5:, 8] = 1, 1 - scores[:, 4], np.nan
    verdicts = [each.verdict for each in separations(scores, np.ones(10))]
    assert [verdicts[k] for k in (0, 3, 4, 8)] == ["alike", "yes", "backwards", "few"]
    assert {each.verdict for each in separations(scores[:11], np.ones(10))} == {"few"}
    assert {each.verdict for each in separations(scores[:, :2], np.ones(2))} == {"few"}
