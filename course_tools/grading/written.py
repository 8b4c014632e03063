"""Takes from a student's notebook what is to be marked by hand. Nothing is run.

An answer is whatever the student added between its question's heading and the next heading that was
handed out, so it does not matter which cell they wrote in, or whether they split or merged cells.
"""

import contextlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from course_tools.grading import own_report, pictures
from course_tools.grading.assignments import Assignment, digest_of
from course_tools.grading.choosing import Sorted
from course_tools.grading.collecting import File, opened
from course_tools.grading.notebooks import MALFORMED, Unreadable
from course_tools.grading.records import Part, Store
from course_tools.grading.students_copy import ROOM
from course_tools.updating.fingerprints import digests, parse, released

LENGTH = 30_000  # characters in one answer
PICTURES = 10
LINES = 2000  # in a cell that is compared with one that was handed out
COPIED = 20  # characters in common that make a cell a copy of one that was handed out
ELSEWHERE = "Nothing was written under the question. This is from elsewhere in the notebook:"
PROMPT = re.compile(re.escape(ROOM.strip()).replace(r"\{\}", r"\w+"))


class HandedOut:
    """The cells that a notebook started with, each as the digests of its lines."""

    def __init__(self, cells: Iterable[list[str]]) -> None:
        self.cells = list(cells)
        self.places: dict[str, set[int]] = defaultdict(set)
        for place, lines in enumerate(self.cells):
            for line in lines:
                self.places[line].add(place)

    def lines(self, source: str) -> Iterator[tuple[str, bool]]:
        """Each line, and whether the student wrote it. A short line may match by chance."""
        lines = source.splitlines()
        marks = ["".join(digests(line)) for line in lines]
        shared: Counter[int] = Counter()
        for line, mark in dict(zip(lines, marks, strict=True)).items():
            shared.update(dict.fromkeys(self.places.get(mark, ()), len(line)))
        given: set[int] = set()
        for place, length in shared.items():
            if length >= COPIED or set(self.cells[place]) <= set(marks):
                matcher = SequenceMatcher(None, marks[:LINES], self.cells[place], autojunk=False)
                for start, _, size in matcher.get_matching_blocks():
                    given.update(range(start, start + size))
        return ((line, number not in given) for number, line in enumerate(lines))


def words(lines: list[str], cell: dict[str, Any]) -> list[Part]:
    text, shown = pictures.lift_from(
        PROMPT.sub("", "\n".join(lines)), cell.get("attachments") or {}
    )
    return ([["words", text]] if text else []) + [["picture", picture] for picture, _ in shown]


def code(source: str, outputs: list[dict[str, Any]]) -> list[Part]:
    parts = [["code", source]]
    for output in outputs:
        bundle = output.get("data", {})
        if picture := pictures.from_bundle(bundle):
            parts.append(["picture", picture])
        elif text := "".join(output.get("text") or bundle.get("text/plain", "")):
            parts.append(["printed", text[:2000]])
    return parts


def added(cells: list[Any], given: HandedOut, names: list[str]) -> dict[str, list[Part]]:
    """What the student added under each item's heading. Under "" are their other words."""
    found: dict[str, list[Part]] = defaultdict(list)
    item = ""
    for cell in cells:
        source = "".join(cell.get("source") or "")
        if cell["cell_type"] == "code":
            if item and any(own and line.strip() for line, own in given.lines(source)):
                try:
                    found[item] += code(source, cell.get("outputs") or [])
                except MALFORMED:
                    found[item] += code(source, [])
            continue
        lines: dict[str, list[str]] = defaultdict(list)
        for line, own in given.lines(source):
            if re.match("#{1,6} ", line):
                named = [name for name in names if f"`{name}`" in line]
                item = named[0] if named else item if own else ""
            if own:
                lines[item].append(line)
        for name, written in lines.items():
            try:
                found[name] += words(written, cell)
            except MALFORMED:  # its attachments are damaged
                found[name] += words(written, {})
    return found


def answers_in(notebook: Any, assignment: Assignment, given: HandedOut) -> dict[str, list[Part]]:
    names = [item.name for item in assignment.written]
    found = added(notebook["cells"], given, names)
    elsewhere = [["note", ELSEWHERE], *found[""]] if found[""] else []
    return {name: found[name] or elsewhere for name in names}


def report_in(notebook: Any, given: HandedOut, files: Mapping[str, File]) -> list[Part]:
    """The student's words come first. Any page that `report.save()` wrote comes last."""
    with contextlib.suppress(*MALFORMED):  # a copy of any age says which lines it started with
        given = HandedOut([*given.cells, *parse(notebook["metadata"]["course"]["cells"]).values()])
    summary = added(notebook["cells"], given, [])[""]
    report = []
    for cell in notebook["cells"]:
        with contextlib.suppress(*MALFORMED):
            report += own_report.from_outputs("".join(cell["source"]), cell["outputs"])
    for name, file in files.items():
        if name.lower().endswith("report.html") and file.read:
            with contextlib.suppress(Unreadable):
                page = file.read().decode(errors="replace")
                report += [["note", f"From {name}:"], *own_report.from_html(page)]
    return (summary or [["note", "The notebook has no words of the student's."]]) + (
        report or [["note", "The notebook was saved without the report's output."]]
    )


def within_limits(parts: list[Part]) -> list[Part]:
    kept, room, pictures_left = [], LENGTH, PICTURES
    for kind, content in parts:
        if kind == "picture":
            pictures_left -= 1
            kept += [[kind, content]] if pictures_left >= 0 else []
        else:
            text = content[: max(room, 0)].encode(errors="replace").decode()
            kept += [[kind, text]] if text else []
            room -= len(content)
    if room < 0 or pictures_left < 0:
        kept.append(["note", "The rest is too long to show here. Open the student's notebook."])
    return kept


def as_text(parts: list[Part]) -> str:
    """For the spreadsheet, and to tell whether an answer has changed."""
    return "\n\n".join(
        f"(picture {digest_of([], content)[:6]})" if kind == "picture" else content
        for kind, content in parts
    )


def by_name(files: list[File]) -> dict[str, File]:
    found: dict[str, File] = {}
    for outer in files:
        with contextlib.suppress(Unreadable):
            found |= {file.name: file for file in opened(outer) if file.read}
    return found


def read(file: File, files: Mapping[str, File], a: Assignment, given: HandedOut) -> dict[str, list]:
    try:
        notebook = json.loads(file.read() if file.read else b"")
        if a.written:
            return answers_in(notebook, a, given)
        return {own_report.NAME: report_in(notebook, given, files)}
    except (Unreadable, *MALFORMED):
        note = [["note", f"The answer could not be read. Open {file.name}."]]
        return dict.fromkeys([item.name for item in a.written] or [own_report.NAME], note)


def gather(
    students: Mapping[str, list[File]],
    found: Mapping[str, Sorted],
    assignment: Assignment,
    store: Store,
) -> None:
    """Store each notebook's results again, with its written answers and under a key for both.

    Which of two files counts is decided by their code, so each also shows what the other says.
    """
    if not assignment.written and assignment.name != own_report.LESSON:
        return
    earlier = parse(released().get(assignment.name, [])).values()
    given = HandedOut([*(digests(cell.source) for cell in assignment.cells), *earlier])
    for student, handed_in in found.items():
        entries = [
            h.entry for h in handed_in.handins if h.lesson == assignment.name and h.entry.key
        ]
        files = by_name(students[student]) if entries else {}
        answers = {e.file: read(files[e.file], files, assignment, given) for e in entries}
        for entry in entries:
            if not (marked := store.load(entry.key)):
                continue
            for name, own in answers[entry.file].items():
                parts = list(own)
                for file, other in answers.items():
                    if other[name] and other[name] != own:
                        parts += [["note", f"{file} was handed in too, and says:"], *other[name]]
                marked.written[name] = within_limits(parts)
                marked.code[name] = as_text(marked.written[name])
            entry.key = digest_of([], entry.key, ascii(marked.written))[:32]
            if not store.load(entry.key):
                store.save(entry.key, marked)
