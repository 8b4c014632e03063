"""What Canvas imports: see its gradebook_importer.rb, and `infer_comment_context_from_filename`."""

import json
import re
from collections import Counter

from course_tools.grading.class_list import ClassList
from course_tools.grading.folder import zipped
from course_tools.grading.matching import canvas_numbers
from course_tools.grading.prose import for_jupyter
from course_tools.grading.records import Record, number
from course_tools.grading.roster import Roster, letters
from course_tools.grading.spreadsheets import as_number
from course_tools.grading.standings import Standings
from course_tools.lessons import KERNEL, CourseError

STUDENT_COLUMNS = ["ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"]
ASSIGNMENT = re.compile(r"(?P<title>.*)\s\((?P<id>\d+)\)", re.DOTALL)


def assignments(roster: Roster) -> dict[int, re.Match[str]]:
    """By column. Totals can look like assignments, but have "(read only)" for their points."""
    possible = roster.possible or [""] * len(roster.header)
    return {
        place: match
        for place, heading in enumerate(roster.header)
        if (match := ASSIGNMENT.fullmatch(heading))
        and (not possible[place] or as_number(possible[place]) is not None)
    }


def named_column(roster: Roster, name: str) -> int:
    """By its title, its id or its whole heading. The id outlasts a change of title."""
    columns, whole = assignments(roster), ASSIGNMENT.fullmatch(name)
    for found in [
        [place for place, match in columns.items() if whole and match["id"] == whole["id"]],
        [place for place, match in columns.items() if letters(match["title"]) == letters(name)],
        [place for place, match in columns.items() if match["id"] == name],
    ]:
        if len(found) == 1:
            return found[0]
    headings = "; ".join(match[0] for match in columns.values()) or "none"
    raise CourseError(
        f"The roster does not have exactly one assignment called {name!r}. Give --column with one "
        f"of these: {headings}."
    )


def column(record: Record, roster: Roster, lessons: list[str]) -> int | None:
    """Never a guess between columns, nor one that has another title and holds marks."""
    if record.class_list.column:
        return named_column(roster, record.class_list.column)
    columns, titles = assignments(roster), {letters(new_title(record, lessons))}
    if len(lessons) == 1:
        (lesson,) = lessons
        title, numbers = record.titles[lesson], re.findall(r"^\d+", lesson)
        starts = [f"lesson{n}" for text in numbers for n in (text, int(text))]
        titles |= set(map(letters, [lesson, *starts, *(s + title for s in [*starts, *numbers])]))
    found = [place for place, match in columns.items() if letters(match["title"]) in titles]
    if len(found) > 1:
        headings = " or ".join(roster.header[place] for place in found)
        raise CourseError(f"Say with --column whether these marks are for {headings}.")
    if not found and len(columns) == 1:
        found = [
            p for p in columns if all(s.cells[p] in ("", "N/A", "EX") for s in roster.students)
        ]
    return found[0] if found else None


def new_title(record: Record, lessons: list[str]) -> str:
    """Without brackets, since Canvas takes a number in them for an assignment's id."""
    return re.sub(r"[()]", "", " and ".join(record.titles[lesson] for lesson in lessons))


def grades(record: Record, roster: Roster, marks: Standings, notes: list[str]) -> list[list[str]]:
    """No other assignment's column is written, so none can be changed."""
    place = column(record, roster, marks.lessons)
    if place is None:
        heading, possible = new_title(record, marks.lessons), str(marks.out_of)
        notes.append(
            f"No column of the roster is plainly this assignment's, so Canvas will ask what "
            f"{heading!r} is. To use an assignment's own points, grade again with --column."
        )
    else:
        heading = record.class_list.column = roster.header[place]
        possible = roster.possible[place] if roster.possible else ""
    maximum = as_number(possible)
    scale = maximum / marks.out_of if maximum else 1
    notes.append(f"The marks are for {heading!r}, out of {number(marks.out_of * scale)}.")

    places = {letters(cell): place for place, cell in enumerate(roster.header)}
    who = {title: places[letters(title)] for title in STUDENT_COLUMNS if letters(title) in places}
    if "SIS Login ID" not in who:  # without which Canvas expects none of its neighbours
        who = {title: who[title] for title in ("ID", "Section")}
    rows = [["Student", *who, heading]]
    if maximum is not None:
        rows.append(["    Points Possible", *[""] * len(who), number(maximum)])
    kept = []
    for label, student in record.people.items():
        score, held = marks.students[label].score, "" if place is None else student.cells[place]
        # A blank would erase what Canvas holds, but it leaves alone a student who has no row.
        if held == "EX" or score is None and held not in ("", "N/A"):
            kept.append(record.class_list.distinct_name(label))
            continue
        name = student.name.replace("Points Possible", "")  # or Canvas takes it for that row
        cells = [name, *(student.cells[each] for each in who.values())]
        rows.append([*cells, "" if score is None else number(score * scale)])
    if kept:
        notes.append(f"Excused, or with a mark in Canvas only, and left so: {'; '.join(kept)}.")
    return rows


def upload_numbers(class_list: ClassList, label: str) -> tuple[str, str] | None:
    """Of the student who uploaded the file, or stands for the group, and of the file."""
    owners = [label, *class_list.members.get(label, [])]
    users = {class_list.people[each].number for each in owners if each in class_list.people}
    for _, user, upload in canvas_numbers(class_list.exported.get(label, "")):
        if user in users and upload.isdigit():
            return user, upload
    return None


def feedback(class_list: ClassList, pages: dict[str, str], notes: list[str]) -> dict[str, bytes]:
    """Canvas attaches a file to an upload, and passes it on to the rest of that student's group."""
    numbers = {label: found for label in pages if (found := upload_numbers(class_list, label))}
    uses, files, shared = Counter(upload for _, upload in numbers.values()), {}, []
    for label, (user, upload) in numbers.items():
        if uses[upload] > 1:  # a group whose members are graded one by one
            shared.append(label)
            continue
        suffix, content = like_upload(class_list.exported[label], pages[label])
        name = re.sub(r"[\W\d_]", "", label)[:40]
        if name in ("", "anon"):  # with which Canvas starts an anonymous upload
            name = "student"
        files[f"{name}_{user}_{upload}_feedback{suffix}"] = content
    if shared:
        notes.append(
            "Canvas would show these pages to a whole group, so send them yourself: "
            f"{', '.join(shared)}."
        )
    if not numbers:
        notes.append(
            "Canvas takes feedback only for files that were uploaded to it: there are none."
        )
    return files


def like_upload(name: str, page: str) -> tuple[str, bytes]:
    """Canvas gives the feedback the name of the student's own file, so it must open as that would."""
    if name.lower().endswith(".ipynb"):
        shown = {"text/html": for_jupyter(page)}
        output = {"output_type": "display_data", "metadata": {}, "data": shown}
        cell = {"cell_type": "code", "id": "feedback", "metadata": {}, "source": "# Your feedback"}
        cells: list[dict] = [{**cell, "execution_count": None, "outputs": [output]}]
        metadata = {"kernelspec": KERNEL}  # or JupyterLab opens with a question
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return ".ipynb", json.dumps(notebook, ensure_ascii=False).encode("utf-8", "replace")
    data = page.encode("utf-8", "replace")
    if name.lower().endswith(".zip"):
        return ".zip", zipped({"feedback.html": data})
    return ".html", data
