"""From a platform's roster and submissions to what its importers make of DIR/upload/."""

import io
import json
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from course_tools.cli import main
from tests.classroom import grade, need_nbgrader, need_sandbox, rows, without_sandbox, write
from tests.platforms import Canvas, Moodle, Pupil, load_csv, load_zip, save_csv
from tests.tools import test_released_marks as released

pytestmark = pytest.mark.slow

POLYNOMIAL = released.notebook(released.POLYNOMIAL)  # 2 of lesson 02's 11 points
TRAP = released.notebook("trap_size = 25")  # 1 point in lesson 00


def work(score, sign=""):
    """Worth 0, 1, 3 or 4 of the quiz's 5 points. The signature shows on its feedback page."""
    slope = "x @ t / (x @ x)" if score >= 3 else "0"
    function = f"def slope_through_origin(x, t):\n    signed_{sign}_ = 1\n    return {slope}"
    return released.notebook(
        function, f"slope_by_hand = {1.3 * (score % 3)}", "point_at_zero = 'a'"
    )


def pupils():
    return [
        Pupil(31, "Ann", "Lee", "alee", "00123", "Red team", work(4, "alee")),
        Pupil(32, "Ann", "Lee", "alee2", "00124", "Red team", work(1, "alee2"), "1 day 3 hours"),
        Pupil(33, "Zoë", "O'Neill_7", "zoe", "00125", "Team_31", work(0, "zoe")),
        Pupil(34, "Bo", "Kim", "bkim", "00126", "Team_31"),
        Pupil(35, "=1+1", "=<b>Diaz", "cdiaz", "00127", "Blue", b"{"),
    ]


def in_teams():
    own = pupils()
    own[1].work = own[4].work = None
    return own


class Marks:
    def __init__(self, folder, name="marks"):
        self.out, self.quiz = folder / name, folder / "quiz"
        shutil.copytree(released.QUIZ, self.quiz, dirs_exist_ok=True)
        self.grades, self.feedback = (
            self.out / "upload/grades.csv",
            self.out / "upload/feedback.zip",
        )

    def grade(self, site, *options, roster=True):
        given = ["--roster", site.roster()] if roster else []
        grade(site.submissions(), self.out, "--exercises", self.quiz, *given, *options)
        return self.scores()

    def scores(self):
        return {label: row["score"] or row["status"] for (label, _), row in rows(self.out).items()}

    def adjust(self, *arguments):
        main(["adjust", str(self.out), *map(str, arguments)])

    def read(self, name="report.html"):
        return (self.out / name).read_text(encoding="utf-8")


@pytest.fixture
def marks(tmp_path, monkeypatch):
    without_sandbox(monkeypatch)
    return Marks(tmp_path)


@pytest.fixture
def sandboxed(tmp_path):
    need_nbgrader()
    need_sandbox()
    return Marks(tmp_path)


def signatures(pages):
    """Whose work each user is shown."""
    return {user: sorted({*re.findall(r"signed_(\w+)_", page)}) for user, page in pages.items()}


def test_a_class_from_canvas_and_back(sandboxed, tmp_path, capsys):
    site = Canvas(tmp_path / "canvas", pupils())
    site.scores = {(7, 31): 15.5, (7, 34): "EX"}
    assert sandboxed.grade(site) == {
        "leeann_31": "4",
        "leeann_32": "1",
        "oneill_7zoë_33": "0",
        "kimbo_34": "missing",
        "bdiaz11_35": "corrupt",
    }
    assert "Handed in nothing: Kim, Bo." in capsys.readouterr().out
    site.scores[7, 32] = 12.0  # given after the roster was exported
    assert site.import_grades(sandboxed.grades) == []
    assert site.marks() == {31: 8, 32: 2, 33: 0}
    assert site.marks(7) == {31: 15.5, 32: 12, 34: "EX"} and site.assignments[8][1] == 10
    assert load_csv(sandboxed.grades)[-1][0] == "'=<b>Diaz, =1+1"
    assert "<b>Diaz" not in sandboxed.read() + sandboxed.read("feedback/bdiaz11_35.html")

    sent = site.import_feedback(sandboxed.feedback)
    for name, content in sent.values():
        assert name == "quiz.ipynb"
        nbformat.validate(nbformat.reads(content.decode(), 4))
    pages = {user: content.decode() for user, (_, content) in sent.items()}
    assert signatures(pages) == {31: ["alee"], 32: ["alee2"], 33: ["zoe"], 35: []}


def test_a_class_from_moodle_and_back(sandboxed, tmp_path):
    site = Moodle(tmp_path / "moodle", pupils())
    site.scores, site.comments = {31: 10.0}, {31: "<b>See me</b>"}
    site.modified = {31: site.GRADED}
    assert sandboxed.grade(site)["Bo Kim_34"] == "missing"
    site.scores[32], site.modified[32] = 55.0, site.GRADED  # given after the download
    site.import_grades(sandboxed.grades)
    assert site.scores == {31: 80, 32: 55, 33: 0} and site.comments == {31: "<b>See me</b>"}
    assert load_csv(sandboxed.grades)[-1][1] == "'=1+1 =<b>Diaz"
    sent = site.import_feedback(sandboxed.feedback)
    assert signatures(sent) == {31: ["alee"], 32: ["alee2"], 33: ["zoe"], 35: []}


def test_a_plain_list_knows_folders_by_any_id_or_by_a_name_that_fits_one(marks, tmp_path, capsys):
    table = [[p.sis, f"{p.first} {p.last}", f"{p.login}@example.edu"] for p in pupils()]
    roster = save_csv(tmp_path / "class.csv", [["Student ID", "Name", "Email"], *table])
    folders = {"123": 4, "alee2": 1, "Kim, Bo": 3, "Ann Lee": 0, "visitor": 0}
    files = write(
        tmp_path / "in",
        {f"{f}/q.ipynb": work(n, f.replace(" ", "").replace(",", "")) for f, n in folders.items()},
    )
    grade(files, marks.out, "--exercises", marks.quiz, "--roster", roster)
    assert [row[::2] for row in load_csv(marks.grades)[1:]] == [
        ["00123", "4", "graded"],
        ["00124", "1", "graded"],
        ["00125", "", "missing"],
        ["00126", "3", "graded"],
        ["00127", "", "missing"],
    ]
    assert "not in the upload: Ann Lee; visitor." in capsys.readouterr().out
    assert marks.read().count("nobody on the roster") == 2
    assert b"signed_alee2_" in load_zip(marks.feedback)["00124.html"]


@pytest.mark.parametrize("platform", [Canvas, Moodle])
def test_the_folder_remembers_its_roster_through_late_work_and_new_names(marks, tmp_path, platform):
    site = platform(tmp_path / "site", pupils())
    ann, bo = [
        next(label for label in marks.grade(site) if label.endswith(n)) for n in ("_31", "_34")
    ]
    marks.adjust(ann, "point_at_zero", 0.5)
    marks.adjust(bo, "point_at_zero", 1)
    site.roster().unlink()
    site.pupils[0].last, site.pupils[3].last, site.pupils[3].work = "Wu", "Park", work(3)
    for roster in (False, True):
        scores = marks.grade(site, roster=roster)
        assert sorted(scores.values()) == ["0", "1", "4", "4.5", "corrupt"]
        site.import_grades(marks.grades)
        found = site.marks() if platform is Canvas else {u: s / 10 for u, s in site.scores.items()}
        assert found == {31: 9, 32: 2, 33: 0, 34: 8}
    site.pupils[0].first = "Mei"  # now no word of the name is left
    assert sorted(marks.grade(site).values()) == ["0", "1", "4", "4.5", "corrupt"]


def test_another_assignments_worksheet_is_refused(marks, tmp_path):
    site, numbers = Moodle(tmp_path / "a", pupils()), [32, 31, 34, 35, 33]
    others = [replace(p, number=n) for p, n in zip(pupils(), numbers, strict=True)]
    with pytest.raises(SystemExit, match="this assignment's own worksheet"):
        marks.grade(site, "--roster", Moodle(tmp_path / "b", others).roster())
    assert not marks.grades.exists()


def test_a_roster_with_nobody_who_handed_in_is_refused(marks, tmp_path):
    other = Canvas(tmp_path / "b", [replace(p, number=p.number + 50) for p in pupils()])
    with pytest.raises(SystemExit, match="None of the submissions"):
        marks.grade(Canvas(tmp_path / "a", pupils()), "--roster", other.roster())


def test_a_canvas_group_shares_one_members_file(marks, tmp_path):
    site = Canvas(tmp_path / "site", in_teams(), in_groups=True)
    assert marks.grade(site)["leeann_32"] == "missing" and "give --groups" in marks.read()
    marks.adjust("redteam_31", "point_at_zero", 0.5, "--comment", "For all of you.")
    marks.grade(site, "--groups", site.group_set())
    marks.adjust("leeann_32", "slope_by_hand", 0, "--comment", "For you alone.")
    site.pupils[0].work, site.pupils[1].work = None, site.pupils[0].work  # another stands for them
    for _ in range(2):
        assert marks.scores() == {
            "leeann_31": "4.5",
            "leeann_32": "3.5",
            "oneill7zoë_33": "0",
            "kimbo_34": "0",
            "bdiaz11_35": "missing",
        }
        marks.grade(site, roster=False)
    site.import_grades(marks.grades)
    assert site.marks() == {31: 9, 32: 7, 33: 0, 34: 0}
    sent = {user: page.decode() for user, (_, page) in site.import_feedback(marks.feedback).items()}
    assert signatures(sent) == {31: ["alee"], 32: ["alee"], 33: ["zoe"], 34: ["zoe"]}
    assert "For all of you." in sent[31] and "For you alone." not in sent[31]


def test_canvas_gets_no_page_that_it_would_show_to_a_whole_group(marks, tmp_path, capsys):
    site = Canvas(tmp_path / "site", in_teams(), in_groups=True, one_by_one=True)
    assert marks.grade(site)["leeann_32"] == "4"
    assert site.import_feedback(marks.feedback) == {}
    assert "send them yourself" in capsys.readouterr().out


def test_a_moodle_groups_id_is_never_taken_for_a_participants(marks, tmp_path):
    own = in_teams()
    own[4].work = work(1, "cdiaz")
    site = Moodle(tmp_path / "site", own, groups={"Red team": 34, "Team_31": 31, "Blue": 7})
    marks.grade(site, roster=False)
    marks.adjust("Red team_34", "point_at_zero", 1)
    assert len(marks.grade(site)) == 5
    site.import_grades(marks.grades)
    assert site.scores == {31: 100, 32: 100, 33: 0, 34: 0, 35: 20}
    right = {31: ["alee"], 32: ["alee"], 33: ["zoe"], 34: ["zoe"], 35: ["cdiaz"]}
    assert signatures(site.import_feedback(marks.feedback)) == right
    older = signatures(site.import_feedback(marks.feedback, knows_groups=False))
    assert older.items() <= right.items()

    site.pupils[1].group = "Blue"
    assert marks.grade(site)["Ann Lee_32"] == "1"


def test_no_page_goes_astray_whatever_numbers_moodle_gives():
    need_nbgrader()
    from course_tools.grading import moodle
    from course_tools.grading.class_list import ClassList

    rng = random.Random(0)
    for _ in range(200):
        numbers, ids = rng.sample(range(1, 12), 6), rng.sample(range(1, 12), 3)
        group = {n: place % 3 for place, n in enumerate(numbers)}
        header = ["Identifier", "Full name", "Group", "Grade"]
        cells = [header, *([f"Participant {n}", f"P{n}", f"G{group[n]}", ""] for n in numbers)]
        members = {
            f"G{g}_{ids[g]}": [f"P{n}" for n in numbers if group[n] == g]
            for g in rng.sample(range(3), rng.randint(1, 3))
        }
        exported = {label: f"{label}_assignsubmission_file" for label in members}
        listed = ClassList(cells, [], "", [f"P{n}" for n in numbers], members, exported)
        for path, page in moodle.feedback(listed, {g: g[1] for g in members}, []).items():
            found = [int(part.split("_")[1]) for part in path.split("/")[:-1]]
            assert next(ids.index(n) for n in found if n in ids) == int(page)
            assert next((group[n] for n in found if n in group), int(page)) == int(page)


@pytest.mark.parametrize(
    ("titles", "held", "options", "column"),
    [
        (["Essay", "Quiz: a line through the origin"], {}, [], 8),
        (["Test"], {}, [], 7),
        (["Essay"], {(7, 31): 3.0}, [], None),
        (["Essay", "Quiz 2"], {}, [], None),
        (["Quiz", "Week 2 (resit)"], {}, ["--column", "week 2 (resit)"], 8),
        (["Quiz", "Quiz"], {}, ["--column", "8"], 8),
    ],
)
def test_which_canvas_column_is_meant(marks, tmp_path, titles, held, options, column):
    site = Canvas(tmp_path / "site", pupils()[:1], {7 + i: [t, 10.0] for i, t in enumerate(titles)})
    site.scores = dict(held)
    for given in (options, []):
        marks.grade(site, *given)
        new = site.import_grades(marks.grades)
        assert bool(new) == (column is None)
        assert site.scores == held | ({(column, 31): 8} if column else {(new[0], 31): 4})
        if column:
            site.assignments[column][0] = "Renamed"


def test_a_doubtful_column_is_refused(marks, tmp_path):
    site = Canvas(tmp_path / "site", pupils()[:1], {7: ["Quiz", 5.0], 8: ["quiz", 5.0]})
    with pytest.raises(SystemExit, match=r"Quiz \(7\) or quiz \(8\)"):
        marks.grade(site)
    with pytest.raises(SystemExit, match=r"one of these: Quiz \(7\); quiz \(8\)\.$"):
        marks.grade(site, "--column", "Exam")


def test_what_only_canvas_holds_is_not_erased(marks, tmp_path):
    site = Canvas(tmp_path / "site", pupils())
    site.pupils[2].last, site.pupils[2].file = "Points Possible", "all.zip"
    site.scores = {(8, 31): "EX", (8, 32): 9.0, (8, 34): 6.5}
    marks.grade(site)
    site.import_grades(marks.grades)
    assert site.marks() == {31: "EX", 32: 2, 34: 6.5} and site.assignments[8][1] == 10
    name, content = site.import_feedback(marks.feedback)[33]
    assert name == "all.zip" and list(load_zip(io.BytesIO(content))) == ["feedback.html"]


def test_several_lessons_make_one_mark_and_a_stray_one_changes_none(marks, tmp_path):
    roster = save_csv(tmp_path / "class.csv", [["ann"], ["bo"], ["cy"], ["di"]])
    files = {f"{s}/a.ipynb": POLYNOMIAL for s in ("ann", "bo", "cy")} | {"ann/b.ipynb": TRAP}
    grade(write(tmp_path / "in", files), marks.out, "--roster", roster)
    assert [row[2:4] for row in load_csv(marks.grades)[1:]] == [["2", "11"]] * 3 + [["", "11"]]
    write(tmp_path / "in", {"cy/00_start_here.ipynb": b"{"})
    table = grade(tmp_path / "in", marks.out, "--lessons", "00", "02")
    out_of = str(11 + int(table["ann", "00_start_here"]["max_score"]))
    assert [row[2:] for row in load_csv(marks.grades)[1:]] == [
        ["3", out_of, "graded"],
        ["2", out_of, "graded"],
        ["", out_of, "corrupt"],
        ["", out_of, "missing"],
    ]


def test_an_exam_on_paper_needs_no_files(marks, tmp_path):
    site = Moodle(tmp_path / "site", [replace(p, work=None) for p in pupils()], maximum=20)
    assert set(marks.grade(site).values()) == {"missing"}
    for exercise in ("slope_through_origin", "slope_by_hand", "point_at_zero"):
        marks.adjust("Bo Kim_34", exercise, 1)
    marks.adjust("Ann Lee_31", "slope_by_hand", 1)
    assert total(tmp_path, marks.out)[2][-2:] == ["", "marks: awaiting"]
    site.import_grades(marks.grades)
    assert site.scores == {34: 12} and list(site.import_feedback(marks.feedback)) == [34]


def test_a_released_folder_keeps_its_marks_by_hand_when_it_gets_a_roster(marks, tmp_path):
    shutil.copytree(released.RELEASED / "marks", marks.out)
    assert json.loads(marks.read("marks.json"))["format"] == 1
    names = [(31, "Ann", "Wu"), (32, "Bo", "Kim"), (33, "Cy", "Diaz"), (34, "Di", "Roy")]
    site = Canvas(tmp_path / "site", [Pupil(*each, f"u{each[0]}") for each in names])
    files = {name.replace("leeann", "wuann"): data for name, data in released.HANDED_IN.items()}
    options = ["--exercises", released.QUIZ, "--roster", site.roster(), "--column", "Essay"]
    table = released.scores(grade(write(tmp_path / "in", files), marks.out, *options))
    expected = {(s.replace("lee", "wu"), lesson): v for (s, lesson), v in released.TABLE.items()}
    assert {key: value for key, value in table.items() if key[0] != "roydi_34"} == expected
    assert "the root is missing" in marks.read("feedback/wuann_31.html")
    site.import_grades(marks.grades)
    assert site.marks(7) == pytest.approx({31: 10.625, 32: 1.875, 33: 3.75}, abs=0.0051)


def test_dropping_and_reweighting_are_remembered_and_can_be_undone(marks, tmp_path):
    site = Canvas(tmp_path / "site", pupils()[:2])
    marks.grade(site)
    marks.adjust("leeann_32", "slope_through_origin", 1.5)
    marks.adjust("leeann_32", "point_at_zero", 1)
    first = marks.scores()
    marks.grade(site, "--drop", "point_at_zero", "--points", "slope_through_origin=7")
    assert marks.grade(site) == {"leeann_31": "8", "leeann_32": "4.5"}
    site.import_grades(marks.grades)
    assert site.marks() == pytest.approx({31: 10, 32: 5.625}, abs=0.0051)
    assert "Dropped for the whole class: point_at_zero" in marks.read("feedback/leeann_31.html")
    assert "no longer an exercise" not in marks.read()
    assert marks.grade(site, "--points", "point_at_zero=auto", "slope_through_origin=auto") == first
    with pytest.raises(SystemExit, match="Did you mean 'point_at_zero'"):
        marks.grade(site, "--drop", "point_zero")
    with pytest.raises(SystemExit, match="drop every exercise"):
        marks.grade(site, "--drop", "point_at_zero", "slope_by_hand", "slope_through_origin")
    assert marks.scores() == first


def test_late_penalties_are_remembered_and_can_be_undone(marks, tmp_path):
    site = Moodle(tmp_path / "site", [replace(p, work=work(4)) for p in pupils()[:3]])
    site.pupils[2].late = "21 days 1 hour"

    def scores(*options):
        return list(marks.grade(site, *options).values())

    assert scores() == ["4", "4", "4"]
    assert scores("--late-penalty", "10") == ["4", "3.5", "3.5"]
    assert scores("--late-penalty", "10%/day") == scores() == ["4", "3", "0"]
    assert "Days late: 2." in marks.read("feedback/Ann Lee_32.html")
    assert scores("--days-late", "alee2@example.edu=0", "Ann Lee_31=1") == ["3.5", "4", "0"]
    site.pupils[1].last = "Leigh"
    assert scores("--days-late", "00123=auto") == ["4", "4", "0"]
    assert scores("--late-penalty", "0") == ["4", "4", "4"]


def test_lateness_that_the_export_does_not_give_is_flagged(marks, tmp_path):
    site = Canvas(tmp_path / "site", pupils()[:2])
    assert marks.grade(site, "--late-penalty", "5/day") == {"leeann_31": "4", "leeann_32": "0.75"}
    assert marks.read().count("counts as one day") == 1
    assert marks.grade(site, "--days-late", "leeann_32=2")["leeann_32"] == "0.5"
    assert "counts as one day" not in marks.read()


def total(folder, *arguments):
    main(["total", *map(str, arguments), "--out", str(folder / "term.csv")])
    return load_csv(folder / "term.csv")


def test_a_moodle_term_is_totalled_by_identity(marks, tmp_path):
    marks.grade(Moodle(tmp_path / "a", pupils()))
    later = [replace(p, number=66 - p.number, sis=p.sis[2:], work=work(3)) for p in pupils()[1:]]
    later[0].last, later[1].work = "Wu", None
    exam = Marks(tmp_path, "exam")
    exam.grade(Moodle(tmp_path / "b", later), roster=False)
    with pytest.raises(SystemExit, match="participant numbers"):
        total(tmp_path, marks.out, exam.out)
    exam.grade(Moodle(tmp_path / "b", later))
    stored = {path: path.read_bytes() for path in exam.out.glob("[!.]*.*")}
    assert total(tmp_path, marks.out, exam.out, "--weights", "25%", "75%") == [
        ["id", "name", "marks", "exam", "total", "notes"],
        ["127", "'=1+1 =<b>Diaz", "", "60", "", "marks: corrupt"],
        ["00123", "Ann Lee", "80", "", "", "exam: not on its roster"],
        ["124", "Ann Wu", "20", "60", "50", ""],
        ["126", "Bo Kim", "", "60", "45", "marks: missing"],
        ["125", "Zoë O'Neill_7", "0", "", "0", "exam: missing"],
    ]
    assert stored == {path: path.read_bytes() for path in stored}
    with pytest.raises(SystemExit, match="one weight for each of the 2"):
        total(tmp_path, marks.out, exam.out, "--weights", 1)


def test_a_canvas_term_may_hold_a_released_folder_and_excused_work(marks, tmp_path):
    old = Path(shutil.copytree(released.RELEASED / "marks", tmp_path / "old"))
    site = Canvas(tmp_path / "site", pupils()[:4])
    site.scores = {(8, 32): "EX"}
    marks.grade(site)
    table = {row[0]: row[2:5] for row in total(tmp_path, old, marks.out)[1:]}
    assert table == {
        "00123": ["53.12", "80", "66.56"],
        "00124": ["9.38", "", "9.38"],
        "00125": ["18.75", "0", "9.38"],
        "00126": ["", "", ""],
    }
