"""Reading a class list."""

from course_tools.grading.roster import read_roster


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "roster.csv")


def test_a_plain_list_knows_each_id(tmp_path):
    roster = read(tmp_path, "Name;Student ID;E-mail\nZoë Lee;007;zl@x.edu\n", "cp1252")
    (zoe,) = roster.students
    assert (zoe.id, zoe.name, zoe.known_as) == ("7", "Zoë Lee", ("007", "zl@x.edu"))
    assert roster.find(" ZL@x.edu") is roster.find("7") is zoe
    assert roster.find("70") is None
