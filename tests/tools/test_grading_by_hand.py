"""Written answers, lesson 15's report, and marks from a spreadsheet. No sandbox is started."""

import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from course_tools.cli import main
from course_tools.grading.assignments import own_assignment
from tests.classroom import Notebook, grade, need_nbgrader, rows, without_sandbox, write

pytestmark = pytest.mark.slow  # nbgrader takes seconds to import

ROOT = Path(__file__).resolve().parents[2]
ITEM, OWN_DATA = "heavy_load", "15_your_own_data"
HOSTILE = '=1+1 <script>alert(1)</script> <img src=x onerror="alert(2)"> [a](javascript:alert(3))'


def springs(folder, words, residuals="x @ t / (x @ x) * x - t", stretch="2.01"):
    notebook = json.loads(json.dumps(own_assignment(folder).notebook))
    notebook["cells"][-1]["source"] += words
    text = json.dumps(notebook).replace("return ...", f"return {residuals}")
    return text.replace("stretch = ...", f"stretch = {stretch}").encode()


class Course:
    def __init__(self, folder):
        self.into, self.out = folder / "in", folder / "out"
        self.own = Path(shutil.copytree(ROOT / "docs/example_assignment", folder / "springs"))
        (self.into / "cy").mkdir(parents=True)
        self.hand_in({"ann": "It is $8 > 5$.", "007": "", "=bo": HOSTILE})

    def hand_in(self, answers, *options):
        write(self.into, {f"{s}/a.ipynb": springs(self.own, text) for s, text in answers.items()})
        grade(self.into, self.out, "--exercises", self.own, *options)

    def scores(self):
        return {key[0].lstrip("'"): r["score"] or r["status"] for key, r in rows(self.out).items()}

    def sheet(self, *only):
        before = set(self.out.glob("*.xlsx"))
        main(["sheet", str(self.out), *only])
        (path,) = set(self.out.glob("*.xlsx")) - before
        return path

    def enter(self, path):
        main(["sheet", str(self.out), "--enter", str(path)])
        return self.scores()

    def page(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def files(self):
        return {p: p.read_bytes() for p in self.out.rglob("[!.]*.*") if p.suffix != ".xlsx"}


def fill(path, student, item, *marks, comment=None):
    """Give the item's lines these marks, in order. Returns the first cell's name."""
    book = openpyxl.load_workbook(path)
    headings = [cell.value for cell in book.active[1]]
    lines = [r for r in book.active.rows if (r[0].value.lstrip("'"), r[1].value) == (student, item)]
    for line, mark in zip(lines, marks, strict=False):
        line[headings.index("new mark")].value = mark
    if comment:
        lines[0][headings.index("new comment")].value = comment
    book.save(path)
    return lines[0][headings.index("new mark")].coordinate


@pytest.fixture
def course(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    return Course(tmp_path)


def test_there_is_no_score_until_each_criterion_has_its_mark(course):
    waiting = {"ann": "awaiting", "007": "awaiting", "=bo": "awaiting", "cy": "missing"}
    assert course.scores() == waiting and "outside the data" not in course.page("feedback/ann.html")
    fill(sheet := course.sheet(ITEM), "ann", ITEM, 1, "1,5")
    assert course.enter(sheet) == waiting
    course.hand_in({})
    assert "2 of 3 criteria marked" in course.page(f"answers-{ITEM}.html")
    fill(sheet := course.sheet(ITEM), "ann", ITEM, None, None, 0, comment="See <the> end.")
    fill(sheet, "007", ITEM, 0, 0, 0)
    assert course.enter(sheet) == waiting | {"ann": "7.5", "007": "5"}
    page = course.page("feedback/ann.html")
    assert all(s in page for s in ("1.5 of 2", "outside the data", "See &lt;the&gt; end.", "8 kg?"))
    fill(sheet, "ann", ITEM, "auto")
    assert course.enter(sheet)["ann"] == "awaiting"


def test_a_students_words_stay_text(course):
    answers = course.page(f"answers-{ITEM}.html")
    assert "&lt;script&gt;" in answers and "Nothing was written" in answers and "<mn>8" in answers
    assert not any(live in answers for live in ("<script", "<img src=x", "<a "))
    cells = [cell for row in openpyxl.load_workbook(course.sheet()).active.rows for cell in row]
    assert "f" not in {cell.data_type for cell in cells} and "007" in [c.value for c in cells]


def test_a_paper_exam_and_adjustments_are_entered_together(course):
    sheet = course.sheet()
    fill(sheet, "cy", "spring_residuals", 3)
    fill(sheet, "cy", ITEM, 1, 2, 1)
    fill(sheet, "ann", "light_stretch", comment="Neat.")
    assert course.enter(sheet)["cy"] == "missing"
    fill(sheet, "cy", "light_stretch", ",5")
    assert course.enter(sheet)["cy"] == "7.5" and "Neat." in course.page("feedback/ann.html")
    assert "3 kg or less" in course.page("feedback/cy.html")
    main(["adjust", str(course.out), "cy", "spring_residuals", "1"])
    assert course.enter(sheet)["cy"] == "5.5", "a sheet that was entered undid a later adjustment"


def test_two_markers_can_share_a_sheet(course, tmp_path):
    other = shutil.copy(sheet := course.sheet(), tmp_path / "other.xlsx")
    fill(sheet, "ann", ITEM, 1, 2, 1)
    fill(other, "=bo", ITEM, 0, 1, 0)
    course.enter(sheet)
    assert course.enter(other) == {"ann": "9", "=bo": "6", "007": "awaiting", "cy": "missing"}


def test_a_bad_cell_is_named_and_nothing_changes(course):
    fill(sheet := course.sheet(), "ann", ITEM, 1, 2, 1)
    before = course.files()
    for bad in ["3", -1, "one", "50%", "1/2", "nan", "#DIV/0!", "1,000.5", True]:
        place = fill(sheet, "007", "light_stretch", bad)
        with pytest.raises(SystemExit, match=rf"{place} \(007, light_stretch\).* from 0 to 2"):
            course.enter(sheet)
    book = openpyxl.load_workbook(sheet)
    book.active[place], book.active["A" + place[1:]] = 1, "ann"
    book.save(sheet)
    with pytest.raises(SystemExit, match="Sort all the columns together"):
        course.enter(sheet)
    assert course.files() == before


def test_a_half_filled_sheet_outlives_a_regrade_but_not_a_new_answer(course):
    fill(sheet := course.sheet(), "ann", ITEM, 1, 2, 1)
    place, half_filled = fill(sheet, "007", ITEM, 0), sheet.read_bytes()
    course.hand_in({"007": "Second thoughts.", "late": "Here."})
    assert course.sheet() != sheet and sheet.read_bytes() == half_filled
    with pytest.raises(SystemExit, match=f"{place} .* changed since this sheet was written"):
        course.enter(sheet)
    fill(sheet, "007", ITEM, None)
    assert course.enter(sheet)["ann"] == "9"
    course.hand_in({"ann": "Other words."})
    assert course.enter(sheet)["ann"] == "9" and "answer has changed" in course.page("report.html")


def test_marks_for_two_different_answers_are_never_added_up(course):
    fill(sheet := course.sheet(), "ann", ITEM, 1, 2)
    course.enter(sheet)
    course.hand_in({"ann": "Other words."})
    assert "mark all its criteria afresh" in course.page("report.html")
    fill(sheet := course.sheet(), "ann", ITEM, None, None, 1)
    assert course.enter(sheet)["ann"] == "awaiting"


def test_a_released_marks_folder_takes_a_sheet(tmp_path):
    need_nbgrader()
    out = shutil.copytree(ROOT / "tests/released/marks", tmp_path / "marks")
    expected = {key: row["score"] for key, row in rows(out).items()}
    main(["sheet", str(out)])
    fill(out / "by-hand.xlsx", "leeann_31", "point_at_zero", "0,5")
    main(["sheet", str(out), "--enter", str(out / "by-hand.xlsx")])
    expected["leeann_31", "example_quiz"] = "4.5"
    assert {key: row["score"] for key, row in rows(out).items()} == expected


def test_a_sheet_may_be_sorted_and_saved_as_csv_with_decimal_commas(course, tmp_path):
    fill(sheet := course.sheet(), "007", ITEM, "0,25", "1,5", "1", comment="a; b, é")
    headings, *lines = openpyxl.load_workbook(sheet).active.values
    random.Random(0).shuffle(lines)
    lines = [["7" if cell == "007" else cell for cell in line] for line in lines]
    with (tmp_path / "a.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(line[::-1] for line in [headings, *lines])
    assert course.enter(tmp_path / "a.csv")["007"] == "7.75"
    assert "a; b, é" in course.page("feedback/007.html")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_may_save_the_sheet(course, tmp_path):
    fill(sheet := course.sheet(), "007", ITEM, "0,25", 1.5, "1")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path, sheet]
    subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
    assert course.enter(tmp_path / sheet.name)["007"] == "7.75"


def test_the_marker_is_told_of_a_second_file_and_of_a_damaged_one(course):
    write(course.into, {"ann/b.ipynb": springs(course.own, "A later draft."), "cy/a.ipynb": b"{"})
    course.hand_in({})
    answers = course.page(f"answers-{ITEM}.html")
    assert "<mn>8" in answers and "A later draft" in answers and "their files: cy." in answers


def test_the_upload_is_blank_until_a_groups_answer_is_marked(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    own = shutil.copytree(ROOT / "docs/example_assignment", tmp_path / "springs")
    people = "id,name,group\ns1,Ann Lee,red\ns2,Bo Kim,red\ns3,Cy Diaz,blue\ns4,Di Wu,blue\n"
    roster = write(tmp_path, {"class.csv": people.encode()}) / "class.csv"
    into = write(tmp_path / "in", {f"{s}/a.ipynb": springs(own, "No.") for s in ("s1", "s3")})
    grade(into, out := tmp_path / "out", "--exercises", own, "--roster", roster, "--groups", roster)

    def uploaded():
        with (out / "upload/grades.csv").open(encoding="utf-8") as file:
            return [row["score"] for row in csv.DictReader(file)]

    assert uploaded() == [""] * 4
    main(["sheet", str(out), ITEM])
    lines = openpyxl.load_workbook(out / "by-hand.xlsx").active.iter_rows(2, values_only=True)
    assert {line[0] for line in lines} == {"Ann Lee (s1)", "Cy Diaz (s3)"}
    fill(out / "by-hand.xlsx", "Ann Lee (s1)", ITEM, 1, 1, 1)
    main(["sheet", str(out), "--enter", str(out / "by-hand.xlsx")])
    assert uploaded() == ["8", "8", "", ""]
    assert "1 of 2" in (out / "feedback/s2.html").read_text(encoding="utf-8")


def test_a_written_item_can_be_reweighted_or_dropped(course):
    course.hand_in({}, "--points", f"{ITEM}=8")
    fill(sheet := course.sheet(), "ann", ITEM, 1, 1, 1)
    assert course.enter(sheet)["ann"] == "11"
    course.hand_in({}, "--points", f"{ITEM}=0")
    assert course.scores() == {"ann": "5", "007": "5", "=bo": "5", "cy": "missing"}


def test_an_assignment_may_have_only_written_items(course, tmp_path):
    source = (course.own / "exercises.py").read_text(encoding="utf-8")
    only = "LESSON = Lesson(2, 'Essay', LESSON.exercises[2:])\nPUBLIC = None"
    (course.own / "exercises.py").write_text(source + only, encoding="utf-8")
    course.hand_in({})
    main(["adjust", str(course.out), "ann", ITEM, "3"])
    assert [course.scores()[student] for student in ("ann", "007")] == ["3", "awaiting"]


def test_lesson_15s_report_is_shown_and_counts_only_when_asked(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    ann = Notebook(OWN_DATA, solved=False, after_the_test='after_the_test = "a"')
    ann.cells[ann.index("**Your summary.**")]["source"] += "\n\nMy bills go with the cold."
    old = json.loads((ROOT / f"tests/released/lessons/{OWN_DATA}.json").read_bytes())
    old["cells"].append({"cell_type": "markdown", "source": "An old summary."})
    page = b"<h1>Saved</h1><script>alert(1)</script><p onclick=x>A <b>page</b> of $5</p>"
    files = {"ann/a.ipynb": ann, "bo/a.ipynb": json.dumps(old).encode(), "bo/a-report.html": page}
    into, out = write(tmp_path / "in", files), tmp_path / "out"

    def ann_has(*options):
        row = grade(into, out, *options)["ann", OWN_DATA]
        return row["score"], row["max_score"], row["status"]

    assert ann_has() == ("1", "16", "graded")
    answers = (out / "answers-own_report.html").read_text(encoding="utf-8")
    shown = ["My bills", "lcavol", "<td>lpsa", "data:image/png", "An old summary", "A page of $5"]
    assert [text for text in shown if text not in answers] == []
    assert not any(text in answers for text in ("alert(", "onclick", "A colleague sends", "drift"))
    assert ann_has("--report") == ann_has() == ("", "26", "awaiting")
    main(["adjust", str(out), "ann", "own_report", "7"])
    assert ann_has() == ("8", "26", "graded")
    assert ann_has("--no-report") == ("1", "16", "graded")
