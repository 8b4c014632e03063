"""A notebook's cells and outputs as the body of a page, with the files that it loads."""

import base64
import copy
import gzip
import io
import json
import re
from collections import Counter
from pathlib import PurePosixPath
from typing import Any

import jinja2
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from PIL import Image

from course_tools.lessons import CourseError
from course_tools.server import WIDGET_VIEW
from course_tools.site.answering import item
from course_tools.site.frames import FRAMES
from course_tools.site.markup import markdown, python
from course_utils.checking.catalogue import find
from course_utils.checking.exercise import Choice, Function
from course_utils.checking.guidance import solution
from course_utils.checking.result import code_to_html

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("course_tools.site"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
PARTS: Any = TEMPLATES.get_template("parts.html").module
WORK: Any = TEMPLATES.get_template("work.html").module
FRAMES_PER_FILE = 20
ON_ONE_LINE = {"msup": "{}^{}", "msubsup": "{}{}^{}", "mfrac": "({}/{})", "msqrt": "√{}"}
HEADINGS = ["h1", "h2", "h3", "h4"]


class Page:
    """`path` is the page's place in the site. `files` holds its figures and frames, by theirs."""

    def __init__(self, path: PurePosixPath, notebook: NotebookNode) -> None:
        self.path = path
        self.files: dict[PurePosixPath, bytes] = {}
        self.sections: list[dict[str, str]] = []  # level, id, heading and text
        self.terms: list[dict[str, str]] = []  # the same, for table rows that start in bold
        self.counts: Counter[str] = Counter()
        self.cells = [self.cell(cell) for cell in notebook.cells]
        self.title = self.sections[0]["heading"]

    def cell(self, cell: NotebookNode) -> str:
        if cell.metadata.get("site") is False:
            return ""
        if cell.cell_type == "markdown":
            return self.prose(cell.source)
        if cell.id.startswith("check-"):
            return guidance(cell.id.removeprefix("check-"))
        if live := re.fullmatch(r"(practice|progress)\((\d*)\)", cell.source):
            return WORK.practice(live[2]) if live[1] == "practice" else WORK.points(live[2])
        code = PARTS.code(python(cell.source))
        if cell.id.startswith("answer-"):
            return item(cell.id.removeprefix("answer-"), code, f"{self.path.stem}.ipynb")
        shown = "".join(self.output(output) for output in cell.outputs)
        # What a function draws does not show how to write it. Any other answer might show itself.
        names = re.findall(r"(\w+)=", "".join(re.findall(r"\bready\(([^)]*)\)", cell.source)))
        tells = any(not isinstance(find(name), Function) for name in names)
        if tells or re.match(r"(hint|solution)\(", cell.source):
            shown = PARTS.fold("What this cell shows", shown)
        elif names:
            shown = f"{PARTS.solved(names)}{shown}"
        return f"{code}{shown}"

    def prose(self, source: str) -> str:
        soup = tidy(markdown(source))
        for element in soup.find_all(recursive=False):
            if element.name in HEADINGS:
                self.add_section(self.sections, element, words(element), "")
            elif not self.sections:
                raise CourseError(f"{self.path.stem} must start with a heading.")
            elif terms := element.select("td:first-child > strong:only-child"):
                for term in terms:
                    row: Any = term.find_parent("tr")
                    self.add_section(self.terms, row, words(term), words(row))
            else:
                # A fold is searched by what it holds, since every fold has the same summary.
                parts = element.select("summary ~ *") if element.name == "details" else [element]
                self.sections[-1]["text"] += "".join(words(part) + "\n" for part in parts)
        return str(soup)

    def add_section(self, to: list[dict[str, str]], element: Tag, heading: str, text: str) -> None:
        anchor = heading.replace(" ", "-")  # JupyterLab's, so that one link serves both
        self.counts[anchor] += 1
        if self.counts[anchor] > 1:
            anchor += f"-{self.counts[anchor]}"
        element["id"] = anchor
        to.append({"level": element.name, "id": anchor, "heading": heading, "text": text})

    def output(self, output: NotebookNode) -> str:
        if output.output_type == "stream":
            return PARTS.printed(output.text)
        data = output.data
        if FRAMES in data:
            return self.explorer(data[FRAMES])
        if "image/png" in data:
            return self.figure(base64.b64decode(data["image/png"]), output.metadata)
        if WIDGET_VIEW in data:
            return PARTS.notebook_only()
        if "text/markdown" in data:
            return str(tidy(markdown(data["text/markdown"])))
        if "text/html" in data:
            return str(tidy(data["text/html"]))
        return PARTS.printed(data["text/plain"])

    def name(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{kind}-{self.counts[kind]}"

    def add_file(self, name: str, content: bytes) -> str:
        """Returns the file's address, as seen from the page."""
        self.files[self.path.with_suffix("") / name] = content
        return f"{self.path.stem}/{name}"

    def figure(self, png: bytes, metadata: dict[str, Any]) -> str:
        about = metadata.get("image/png", {})
        if not about.get("alt"):
            raise CourseError(f"A figure in {self.path.stem} has no alt text: end it with show().")
        width, height = Image.open(io.BytesIO(png)).size
        address = self.add_file(f"{self.name('figure')}.png", png)
        return PARTS.figure(address, about["alt"], about["width"], about["width"] * height // width)

    def explorer(self, film: dict[str, Any]) -> str:
        """The first picture goes in the page, and the rest in scripts, which file:// may load."""
        name = self.name("explorer")
        backgrounds = [own_ids(svg, f"{name}-b") for svg in film["backgrounds"]]
        frames = [frame | {"svg": own_ids(frame["svg"], f"{name}-f")} for frame in film["frames"]]
        files: list[str] = []
        for first in range(0, len(frames) if film["controls"] else 0, FRAMES_PER_FILE):
            some = frames[first : first + FRAMES_PER_FILE]
            used = {frame["background"]: backgrounds[frame["background"]] for frame in some}
            packed = gzip.compress(json.dumps([used, some]).encode(), 6, mtime=0)
            script = b'document.currentScript.packed = "%s";\n' % base64.b64encode(packed)
            files.append(self.add_file(f"{name}-{len(files)}.js", script))
        start = 0
        for control in film["controls"]:
            start = start * len(control["labels"]) + control["start"]
        frame = frames[start]
        return PARTS.explorer(
            name, film, frame, backgrounds[frame["background"]], files, FRAMES_PER_FILE
        )


def words(element: Tag) -> str:
    """Plain text, in which a power or a fraction does not read as another number."""
    element = copy.copy(element)
    for part in reversed(element.find_all(list(ON_ONE_LINE))):
        texts = [child.get_text() for child in part.find_all(recursive=False)]
        texts = ["".join(texts)] if part.name == "msqrt" else texts
        grouped = (text if re.fullmatch(r"[\w.]+|.", text) else f"({text})" for text in texts)
        part.string = ON_ONE_LINE[part.name].format(*grouped)
    return " ".join(element.get_text().split())


def own_ids(svg: str, prefix: str) -> str:
    """Ids belong to the whole page, so each layer of each explorer gets its own."""
    return re.sub(r'( id="|url\(#|href="#)(?=[^<>]*>)', rf"\g<1>{prefix}", svg)


def guidance(name: str) -> str:
    """What `hint`, `solution` and a wrong letter would say, each folded away."""
    exercise = find(name)
    folds = [
        PARTS.fold(f"Hint {number}", tidy(markdown(text)))
        for number, text in enumerate(exercise.hints, 1)
    ]
    worked = str(tidy(markdown(solution(name).markdown.removeprefix("**Solution.** "))))
    if isinstance(exercise, Choice):
        for letter, (_, why) in sorted(exercise.wrong.items()):
            worked += f"<p><strong>Why not {letter}?</strong> {code_to_html(why)}</p>"
    return PARTS.guidance(name, [*folds, PARTS.fold("Solution", worked)])


def tidy(markup: str) -> BeautifulSoup:
    """Links lead to pages, wide things scroll, and the site's own style applies."""
    soup = BeautifulSoup(markup, "html.parser")
    for link in soup.select("a[href]"):
        link["href"] = re.sub(r"^([^:#]+)\.ipynb(?=#|$)", r"\1.html", str(link["href"]))
    for style in soup.select("style"):
        style.decompose()
    for table in soup.select("table"):
        table.wrap(Tag(name="div", attrs={"class": "scrolls"}))
    for heading in soup.select("th"):
        if not heading.get_text().strip():
            heading.name = "td"
    for cell in soup.select("td"):
        if len(cell.get_text()) > 60:
            cell["class"] = "wordy"
    for block in soup.select("pre"):
        block["class"] = "scrolls"
    return soup
