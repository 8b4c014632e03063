"""Small stand-ins for Canvas and Moodle, which export and import by the rules in their source.

Canvas: lib/gradebook_exporter.rb, lib/gradebook_importer.rb, lib/content_zipper.rb and the assignment's
`infer_comment_context_from_filename`. Moodle, in mod/assign: gradingtable.php, classes/downloader.php,
feedback/offline/importgradeslib.php and locallib.php, and feedback/file/importziplib.php.
They share no code with the grader.
"""

import csv
import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime


@dataclass
class Pupil:
    number: int  # Canvas's user id, or Moodle's participant number
    first: str
    last: str
    login: str
    sis: str = ""
    group: str = ""
    work: bytes | None = None
    late: str = ""  # as Moodle words it
    file: str = "quiz.ipynb"


def save_csv(path, rows, start=""):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    path.write_bytes((start + text.getvalue()).encode())
    return path


def load_csv(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def save_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def load_zip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Canvas:
    def __init__(self, folder, pupils, assignments=None, in_groups=False, one_by_one=False):
        self.folder, self.pupils = folder, pupils
        self.in_groups, self.one_by_one = in_groups, one_by_one
        self.assignments = assignments or {7: ["Essay", 20.0], 8: ["Quiz", 10.0]}  # title, points
        self.scores = {}  # by assignment and user
        self.uploads = {}  # each user's attachment: its id and name
        folder.mkdir(exist_ok=True)

    def roster(self):
        titles = [f"{title} ({key})" for key, (title, _) in self.assignments.items()]
        points = [f"{points:.2f}" for _, points in self.assignments.values()]
        totals = ["Assignments Current Score (2027)", "Final Score"]
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notes", *titles, *totals],
            [""] * 6 + ["Manual Posting"] * len(titles) + ["", ""],
            ["    Points Possible", *[""] * 5, *points, "(read only)", "(read only)"],
        ]
        for p in self.pupils:
            name = f"{p.last}, {p.first}"
            scores = [self.scores.get((key, p.number), "") for key in self.assignments]
            name = f'="{name}"' if name.startswith("=") else name
            rows.append([name, p.number, p.sis, p.login, "Statistics 1", "", *scores, "50.00", "9"])
        return save_csv(self.folder / "gradebook.csv", rows)

    def group_set(self):
        rows = [["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name"]]
        rows += [[p.last, p.number, p.sis, p.login, "Statistics 1", p.group] for p in self.pupils]
        return save_csv(self.folder / "groups.csv", rows)

    def team(self, pupil):
        together = self.in_groups and pupil.group
        return [p for p in self.pupils if p is pupil or together and p.group == pupil.group]

    def submissions(self):
        files = {}
        for p in [p for p in self.pupils if p.work]:
            for owner in self.team(p) if self.one_by_one else [p]:
                as_group = self.in_groups and p.group and not self.one_by_one
                name = re.sub(r"\W", "", p.group if as_group else owner.last + owner.first).lower()
                self.uploads[owner.number] = (9000 + p.number, p.file)
                late = "_LATE" if p.late else ""
                files[f"{name}{late}_{owner.number}_{9000 + p.number}_{p.file}"] = p.work
        return save_zip(self.folder / "submissions.zip", files)

    def import_grades(self, path):
        """Returns the titles that it would ask about, as new assignments."""
        header, *rows = load_csv(path)
        assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
        start = 5 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 3
        assert "Section" in header[start - 1]
        by_title = {title: key for key, (title, _) in self.assignments.items()}
        keys = []
        for heading in header[start:]:
            found = re.fullmatch(r".*\s\((\d+)\)", heading)
            keys.append(int(found[1]) if found else by_title.get(heading, heading))
        for row in rows:
            assert len(row) == len(header)
            for key, cell in zip(keys, row[start:], strict=True):
                if "Points Possible" in row[0]:
                    self.assignments.get(key, [key, 0])[1] = float(cell)
                    continue
                assert int(row[1]) in [p.number for p in self.pupils]
                self.scores.pop((key, int(row[1])), None)  # a blank erases
                if cell:
                    self.scores[key, int(row[1])] = float(cell)
        return [key for key in keys if key not in self.assignments]

    def marks(self, key=8):
        return {user: score for (each, user), score in self.scores.items() if each == key}

    def import_feedback(self, path):
        """What each user is sent, and the name under which they get it."""
        sent = {}
        for name, content in load_zip(path).items():
            user, upload = [int(part) for part in name.split("_") if part.isdigit()][:2]
            assert self.uploads[user][0] == upload, "Canvas would ignore this file"
            (pupil,) = [p for p in self.pupils if p.number == user]
            for member in self.team(pupil):
                assert member.number not in sent
                sent[member.number] = (self.uploads[user][1], content)
        return sent


class Moodle:
    GRADED = datetime(2027, 1, 4, 16, 57)

    def __init__(self, folder, pupils, groups=None, maximum=100):
        self.folder, self.pupils, self.maximum = folder, pupils, maximum
        self.groups = groups  # the id of each, if the work is handed in by groups
        self.scores, self.comments, self.modified = {}, {}, {}
        folder.mkdir(exist_ok=True)

    def roster(self):
        team = ["Group"] if self.groups else []
        rows = [
            ["Identifier", "Full name", "ID number", "Email address", "Status", *team, "Grade"]
            + ["Maximum grade", "Grade can be changed", "Last modified (submission)"]
            + ["Last modified (grade)", "Feedback comments"]
        ]
        for p in self.pupils:
            mates = [q for q in self.pupils if q is p or self.groups and q.group == p.group]
            author = next((q for q in mates if q.work), None)
            status = "No submission - Assignment is overdue by: 9 days 2 hours"
            if author:
                status = "Submitted for grading" + (f" - {author.late} late" if author.late else "")
            graded = "Monday, 4 January 2027, 4:57 PM" if p.number in self.modified else "-"
            rows.append(
                [f"Participant {p.number}", f"{p.first} {p.last}", p.sis, f"{p.login}@example.edu"]
                + [status, *([p.group] if team else []), self.scores.get(p.number, "")]
                + [
                    f"{self.maximum:.2f}",
                    "Yes",
                    "Sunday, 3 January 2027, 9:05 AM" if author else "-",
                ]
                + [graded, re.sub("<.*?>", "", self.comments.get(p.number, ""))]
            )
        return save_csv(self.folder / "worksheet.csv", rows, start="\ufeff")

    def submissions(self):
        files = {}
        for p in [p for p in self.pupils if p.work]:
            name = p.group.replace("&", "&amp;") if self.groups else f"{p.first} {p.last}"
            number = self.groups[p.group] if self.groups else p.number
            name = re.sub(r"[&<>\"`|':\\/]", "", name.replace("_", " "))
            files[f"{name}_{number}_assignsubmission_file/{p.file}"] = p.work
        return save_zip(self.folder / "submissions.zip", files)

    def import_grades(self, path):
        header, *rows = load_csv(path)
        assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
        for row in [dict(zip(header, row, strict=True)) for row in rows]:
            user = int(row["Identifier"][len("Participant ") :])
            assert user in [p.number for p in self.pupils]
            if user in self.modified and self.modified[user] > moment(row["Last modified (grade)"]):
                continue
            if row["Grade"] and 0 <= float(row["Grade"]) <= self.maximum:
                self.scores[user] = float(row["Grade"])
            if "Feedback comments" in row:
                self.comments[user] = row["Feedback comments"]

    def import_feedback(self, path, knows_groups=True):
        """What each user is sent. Moodle's importer did not always know groups' ids."""
        known, sent = defaultdict(list), {}
        for p in self.pupils:
            known[self.groups[p.group] if self.groups and knows_groups else p.number].append(p)
        for name, content in load_zip(path).items():
            parts = [part.split("_", 4) for part in name.split("/")]
            numbers = [int(p[1]) for p in parts if p[2:4] == ["assignsubmission", "file"]]
            receivers = next((known[number] for number in numbers if number in known), [])
            assert receivers or not knows_groups, "Moodle would ignore this file"
            for pupil in receivers:
                assert pupil.number not in sent
                sent[pupil.number] = content.decode()
        return sent


def moment(text):
    for form in ["%A, %d %B %Y, %I:%M %p", "%Y-%m-%d %H:%M:%S"]:
        try:
            return datetime.strptime(text, form)
        except ValueError:
            continue
    return datetime.min
