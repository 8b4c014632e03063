"""Reading a class list, also after a spreadsheet has saved it again."""

import csv
import io
import random
import re
from datetime import datetime

import pytest

from course_tools.grading.class_list import with_groups
from course_tools.grading.collecting import File
from course_tools.grading.matching import match
from course_tools.grading.records import Record
from course_tools.grading.roster import days_late, from_cells, read_roster
from course_tools.grading.spreadsheets import read_cells
from course_tools.lessons import CourseError
from course_tools.quiz.kernel import tidy_id
from tests.classroom import need_nbgrader
from tests.platforms import Canvas, Moodle, Pupil, load_csv, load_zip

PUPILS = [
    Pupil(31, "Ann", "Lee", "alee", "00123", work=b"1"),
    Pupil(32, "Zoë", "Müller; jr", "zoe", "00124", work=b"1", late="2 days 1 hour"),
    Pupil(33, "-Bo", "=Kim", "bkim", "00125"),
]
GERMAN = """ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in31,Ann Lee,alee@example.edu,Zur Bewertung abgegeben,,"20,00",Ja,"Montag, 4. Januar 2027, 16:57",-,
Teilnehmer/in32,Bo Kim,bkim@example.edu,Keine Abgabe,,"20,00",Ja,-,-,
"""  # noqa: E501


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "roster.csv")


def essence(roster):
    return roster.platform, [
        (s.id, s.name, [*map(tidy_id, s.known_as)], s.number, s.days_late) for s in roster.students
    ]


def test_what_each_platform_knows_a_student_by(tmp_path):
    canvas = read_roster(Canvas(tmp_path, PUPILS).roster())
    assert essence(canvas)[1][::2] == [
        ("31", "Lee, Ann", ["123", "alee"], "31", None),
        ("33", "=Kim, -Bo", ["125", "bkim"], "33", None),
    ]
    moodle = read_roster(Moodle(tmp_path, PUPILS).roster())
    assert essence(moodle)[1][1] == ("124", "Zoë Müller; jr", ["124", "zoe@example.edu"], "32", 3)
    assert (canvas.platform, moodle.platform) == ("canvas", "moodle")


def test_a_plain_list_knows_each_id(tmp_path):
    roster = read(
        tmp_path, "Spring term\n\nName;Student ID;E-mail\nZoë Lee;007;zl@x.edu\n", "cp1252"
    )
    (zoe,) = roster.students
    assert (zoe.id, zoe.name, zoe.known_as) == ("7", "Zoë Lee", ("007", "zl@x.edu"))
    assert roster.find(" ZL@x.edu") is roster.find("7") is zoe
    assert roster.find("70") is None
    assert [s.id for s in read(tmp_path, "s1\ns2\n").students] == ["s1", "s2"]
    assert read(tmp_path, "Student,ID,Section\nAnn,s1,A\n").platform == "list"
    assert read(tmp_path, "ID,Name,Group,Grade,Year,Term\ns1,Ann,,,2027,1\n").platform == "list"


@pytest.mark.parametrize("platform", [Canvas, Moodle])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_roster_saved_as_text_reads_the_same(tmp_path, platform, encoding, separator):
    original, text = platform(tmp_path, PUPILS).roster(), io.StringIO()
    rows = [[re.sub(r"^0+(?=\d)", "", cell) for cell in row] for row in load_csv(original)]
    if separator == ";":
        rows = [[re.sub(r"(?<=\d)\.(?=\d)", ",", cell) for cell in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows([*rows, [""] * len(rows[0])])
    assert essence(read(tmp_path, text.getvalue(), encoding)) == essence(read_roster(original))


@pytest.mark.slow
@pytest.mark.parametrize("platform", [Canvas, Moodle])
def test_a_roster_saved_as_a_workbook_reads_the_same(tmp_path, platform):
    from openpyxl import Workbook

    original, book = platform(tmp_path, PUPILS[:2]).roster(), Workbook()
    for row in load_csv(original):
        book.active.append([float(c) if re.fullmatch(r"[\d.]+", c) else c or None for c in row])
    book.save(tmp_path / "roster.xlsx")
    assert essence(read_roster(tmp_path / "roster.xlsx")) == essence(read_roster(original))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no students"),
        ("id,name\n7,Ann\n007,Bo\n", "Ann and Bo both have the id 7"),
        ("name\nAnn Lee\nAnn Lee\n", "an id of their own"),
        ("id,name\n7,Ann\n,Bo\n", "line 3 has no id"),
        ("a,b\nc,d\n", "none is headed id"),
        ("id,email\n1.23457E+11,a@b.c\n", "1.23457E.11 has lost digits"),
        ("Grade,Identifier\n,Participant 3\n", "columns have been moved"),
        ("%PDF-1.4", "not a table"),
        ("PK\x03\x04", "not a table"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(tmp_path, text)


def test_grading_needs_only_one_id_to_be_whole():
    cells = [["id", "email"], ["1.23457E+11", "a@b.c"], ["1.23457E+11", "d@b.c"]]
    assert [student.id for student in from_cells(cells, "").students] == ["a@b.c", "d@b.c"]


@pytest.mark.parametrize(
    ("status", "days"),
    [
        ("Submitted for grading - 5 secs late - Graded", 1),
        ("Submitted for grading - 1 day late", 1),
        ("Submitted for grading - 1 day 1 hour late", 2),
        ("Submitted for grading - Extension granted until: Monday, 4 January 2027, 4:57 PM", 0),
        ("No submission - Assignment is overdue by: 3 days 2 hours", None),
    ],
)
def test_days_late_are_days_begun(status, days):
    assert days_late(status) == days


@pytest.mark.slow
def test_a_worksheet_in_another_language_or_with_rewritten_dates(tmp_path):
    need_nbgrader()
    from course_tools.grading import moodle

    roster = read(tmp_path, GERMAN)
    assert [(s.id, s.number) for s in roster.students][1] == ("bkim@example.edu", "32")
    assert (moodle.grade_column(roster), moodle.modified_column(roster)) == ((4, 20), 8)

    def times(*cells):
        rows = read_cells(Moodle(tmp_path, PUPILS[: len(cells)]).roster())
        for row, cell in zip(rows[1:], cells, strict=True):
            row[-2] = cell
        return moodle.times_graded(from_cells(rows, ""))

    fourth, last = str(datetime(2027, 1, 4, 16, 57)), str(datetime(2027, 1, 31, 9, 5))
    assert times("04/01/2027 16:57", "31/01/2027 09:05", "-") == [fourth, last, "-"]
    assert times("1/4/27 4:57 PM", "1/31/27 9:05 AM") == [fourth, last]
    assert times("04.01.2027 16:57") == times(fourth) == [fourth]
    for doubtful in ("04/01/2027 16:57", "46391.70625"):
        with pytest.raises(CourseError, match=f"rewritten the dates.*{doubtful}"):
            times(doubtful)


def seated(roster, names):
    files = {}
    for name in names:
        label = re.match(r".*?_\d+(?=_)|[^/]*", name.replace("_LATE", ""))[0]
        files[label] = [File(tuple(name.split("/")), bytes)]
    return match(roster, files, Record())


def test_letters_that_excel_could_not_save_cost_nobody_their_mark(tmp_path):
    site = Moodle(
        tmp_path, [Pupil(31, "明", "李", "ming", work=b"1"), Pupil(32, "芳", "王", "fang")]
    )
    saved = site.roster().read_text(encoding="utf-8-sig").encode("cp1252", "replace")
    seating = seated(read(tmp_path, saved.decode("cp1252")), load_zip(site.submissions()))
    assert seating.people["明 李_31"].id == "ming@example.edu"


def test_a_name_that_excel_took_for_a_formula_costs_nobody_their_mark(tmp_path):
    site = Moodle(tmp_path, [Pupil(31, "-Bo", "Kim", "bkim", work=b"1")])
    saved = site.roster().read_text(encoding="utf-8").replace("-Bo Kim", "#NAME?")
    assert list(seated(read(tmp_path, saved), load_zip(site.submissions())).people) == [
        "-Bo Kim_31"
    ]


def test_anonymous_marking_in_moodle_goes_by_the_participant_number(tmp_path):
    header = "Identifier,Status,Grade,Maximum grade,Last modified (grade)\n"
    roster = read(tmp_path, header + "Participant 31,,,10,-\nParticipant 32,,,10,-")
    seating = seated(roster, ["Participant_32_assignsubmission_file/a.ipynb"])
    assert seating.people["Participant_32"].number == "32" and len(seating.people) == 2


def test_only_groups_that_were_given_share_one_members_folder(tmp_path):
    roster = read(tmp_path, "id,group\nann,Red\nbo,Red\ncy,Blue\ndi,Blue\n")
    names = ["ann/a.ipynb", "Blue/a.ipynb"]
    assert seated(roster, names).members == {"Blue": ["cy", "di"]}
    together = with_groups(roster, roster)
    assert seated(together, names).members == {"ann": ["bo"], "Blue": ["cy", "di"]}


@pytest.mark.parametrize("platform", [Canvas, Moodle])
def test_each_file_goes_to_its_owner_however_alike_the_names(tmp_path, platform):
    rng = random.Random(1)
    for _ in range(20):
        names = [(rng.choice(["Ann", "Lee", "Zoë"]), rng.choice(["Lee", "Ann"])) for _ in range(8)]
        numbers = rng.sample(range(1, 20), 8)
        own = [
            Pupil(number, *name, f"u{number}", work=rng.choice([b"1", b"1", None]))
            for number, name in zip(numbers, names, strict=True)
        ]
        site = platform(tmp_path, own)
        seating = seated(read_roster(site.roster()), load_zip(site.submissions()))
        assert [student.number for student in seating.people.values()] == [*map(str, numbers)]
        handed_in = {seating.people[label].number for label in seating.files}
        assert handed_in == {str(p.number) for p in own if p.work}
        assert all(label.endswith(f"_{s.number}") for label, s in seating.people.items())
