"""Processor time for the pages and the spreadsheet of marks by hand, as the class grows.

    uv run --extra grading python -m benchmarks.marks_by_hand [--sizes 200 2000]

Each student has lesson 02's seven exercises, with mistakes at random, and a written answer of their
own with a formula. No notebook is run: `course grade` spends its time as benchmarks.grading shows.
"""

import argparse
import contextlib
import io
import random
import tempfile
import time
from pathlib import Path

import openpyxl

from course_tools.grading import adjusting, gradebook, reports, sheet, wording
from course_tools.grading.assignments import all_assignments
from course_tools.grading.records import Entry, Marked, Question, Record, Store
from course_utils.checking.result import Result

(LESSON,) = [each for each in all_assignments([]) if each.name.startswith("02")]
ESSAY = Question("Why?", "Why is $E$ a sum of squares?", rubric={"Signs": 1, "Size": 1, "Noise": 1})


def make_class(out: Path, size: int) -> Record:
    rng, name = random.Random(0), LESSON.name
    record = Record({name: LESSON.lesson.title}, {name: LESSON.points | {"essay": 3}})
    record.questions[name] = wording.questions(LESSON) | {"essay": ESSAY}
    for count in range(size):
        marked, ability = Marked(), rng.random()
        for item, points in LESSON.points.items():
            score, mistake = points * (rng.random() < ability), f"slip_{rng.randrange(4)}"
            marked.results.append(Result(item, points, score, "A diagnosis. " * 8, mistake))
            marked.code[item] = f"def {item}(x, w):\n    return {count} * x"
        marked.code["essay"] = words = f"Take $\\frac{{{count}}}{{2}} e^2$. " + "Some words. " * 50
        marked.written["essay"] = [["words", words]]
        Store(out).save(str(count), marked)
        record.entries[f"student_{count}"] = {name: Entry("graded", "a.ipynb", str(count))}
    return record


def fill_in(path: Path) -> None:
    book = openpyxl.load_workbook(path)
    for line in book.active.iter_rows(min_row=2):
        line[list(sheet.WIDTHS).index(sheet.MARK)].value = "0,5"
    book.save(path)


def measure(size: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        record = make_class(out := Path(folder), size)
        start = time.process_time()
        with gradebook.open_book(out) as book:
            reports.publish(record, record, book, out)
        published = time.process_time()
        adjusting.write_sheet(out, [])
        written = time.process_time()
        fill_in(out / "by-hand.xlsx")
        filled = time.process_time()
        adjusting.enter_sheet(out, out / "by-hand.xlsx")
        return [published - start, written - published, time.process_time() - filled]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 2000])
    measure(20)  # loads the libraries
    print("| students | gradebook and all pages | write the sheet | enter ten marks each |")
    print("|--:|--:|--:|--:|")
    for size in parser.parse_args().sizes:
        print(f"| {size:,} |", " | ".join(f"{seconds:.1f} s" for seconds in measure(size)), "|")
