"""Checks that no sentence of a page asks for something that the page cannot do.

It reads the prose for the ways in which the lessons give orders. A wording that it does not know
passes, so it is a net under an author's own reading.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from course_tools.lessons import CourseError
from course_tools.site.frames import FRAMES
from course_tools.site.markup import markdown
from course_utils.checking.catalogue import find

Film = dict[str, Any]
NEEDS_JUPYTER = re.compile(
    r"""shift ?\+ ?enter | ctrl[-+] | \btoolbar | \bkernel\b | \bupload | \brun\ ?> | \bfile\ →
    | \b(?:re-?)?run(?:ning)?\ (?:[\w'’]+\ ){0,3}cells?\b
    | (?:before\ you|and|then)\ run\ it\b
    | \b(?:add|new|edit|change)\ (?:[\w'’]+\ ){0,2}cells?\b(?!\ of)
    | \b(?:put|type|write|name|enter)\ [^.]*\b(?:in\ (?:the\ next|this|that)\ cell|below)\b(?=[,.])
    | (?:^|you\ |,\ )change\ `\w+`\ (?:and|to|so) | \buse\ (?:statsmodels|scikit-learn|`smf)
    | \bthis\ (?:notebook|folder)
    | \bas\ in\ `"[a-h]+"` | \bin\ one\ string | \bletter\ in\ quotes
    | \b(?:once|when)\ your\ \w+\ (?:passes|is\ right),\ the\ (?:next\ )?cell
    | \bcell\ (?:\w+\ ){0,3}(?:uses|stops|calls|runs)\ your\b
    | `(?:hint|solution|progress|practice)\( | \brun\ `help\(""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER = r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?![\w/%^]|\.\d)"
NUMBERS = rf"{NUMBER}(?:°?(?:,| and| or| to|, and)(?: then| all)?(?: at)? {NUMBER})*"
ORDER = (
    r"\b(?:raise|lower|move|set|slide|drag|turn|switch|try|change|leave|keep|put|go back|stay)\b"
)
NAMED = (
    r"\b(?:(?:un)?tick|press|slide|switch|(?:pick|choose) .* under)(?: the)? «([^»]+)»"
    r"|the «([^»]+)» (?:slider|button|box|menu|picker)"
)
GOAL = rf"(E|log-likelihood|RMS error) (?:is )?(below|above) ({NUMBER})"
SAYS = r"until the text .*says .*?(\w+ \w+ \w+)\.$"


@dataclass
class Sentence:
    text: str  # plain, with «bold or italic» and `code` marked
    section: int


def plain(text: str) -> str:
    """The same for a formula and for a label: w₀ and $w_0$ are both w0."""
    text = unicodedata.normalize("NFKC", re.sub("[\u2061-\u2064]", "", text)).replace("−", "-")
    return " ".join(re.sub(r"\s*=\s*", " = ", text).split())


def paragraphs(source: str) -> Iterator[tuple[str, str]]:
    """The tag and the text of each heading, paragraph, list item and table cell."""
    soup = BeautifulSoup(markdown(source), "html.parser")
    for element in soup.select("strong, em, code"):
        element.insert_before("`" if element.name == "code" else "«")
        element.insert_after("`" if element.name == "code" else "»")
    for element in soup.select("msup > :last-child, mfrac > :last-child"):
        element.insert_before("^")
    for element in soup.select("h1, h2, h3, h4, p, li:not(:has(p)), td"):
        yield element.name, plain(element.get_text())


def read(notebook: NotebookNode) -> tuple[list[Sentence], list[tuple[int, Film]]]:
    """The page's sentences and explorers, each with the number of the heading above it."""
    sentences, films, section = [], [], 0
    for cell in notebook.cells:
        if cell.metadata.get("site") is False:
            continue
        sources = [cell.source] if cell.cell_type == "markdown" else []
        if cell.id.startswith("check-"):
            exercise = find(cell.id.removeprefix("check-"))
            sources = [*exercise.hints, exercise.reasoning]
        for tag, text in (paragraph for source in sources for paragraph in paragraphs(source)):
            if tag.startswith("h"):
                section += 1
            sentences += [Sentence(s, section) for s in re.split(r"(?<=[.?!])»?\)? ", text)]
        for output in cell.get("outputs", []):
            if FRAMES in output.get("data", {}):
                films.append((section, output.data[FRAMES]))
    return sentences, films


def pattern(label: str) -> str:
    """A control's name in prose. "strength a" is also "a = 1", and "angle (°)" is "angle"."""
    name = plain(re.sub(r" \(.*\)$", "", label))
    forms = [re.escape(name).replace(r"\ ", " ?") + ("(?:e?s)?" if len(name) > 3 else "")]
    if re.fullmatch(r"\w{3,} [a-z]", name):
        forms.append(f"{name[-1]}(?= = )")
    return rf"(?<![\w'’])[«`]?(?:{'|'.join(forms)})[»`]?(?![\w'’])"


def values_named(label: str, text: str) -> Iterator[float]:
    name = pattern(label)
    link = r"(?: slider)?(?: slowly| back| down| up)* (?:=|at|to|of|from|is|by)"
    ways = [rf"{name}(?:{link})? ({NUMBERS})(?! ?[-+×])"]
    if len(label) > 3:
        ways.append(rf"({NUMBER}) {name}")
    for way in ways:
        for listed in re.findall(way, text, re.IGNORECASE if len(label) > 3 else 0):
            yield from (float(n.replace(",", "")) for n in re.findall(NUMBER, listed))


def lacks(control: dict[str, Any], value: float) -> bool:
    """Whether the notebook's slider reaches this value, and the site's comes less near to it."""
    low, high, step = control["range"]
    nearest = min(abs(value - stop) for stop in control["values"])
    return low <= value <= high and nearest > step / 2 + 1e-9


def wanted_values(text: str, film: Film, subject: str | None) -> Iterator[tuple[dict, float]]:
    sliders = [control for control in film["controls"] if control["range"]]
    for control in sliders:
        yield from ((control, value) for value in values_named(control["name"], text))
        if control["name"] == subject:  # "Drag it to -12", of the slider that was named last
            bare = rf"(?:{ORDER}|\bgo on)(?: it| the slider)?(?: \w+ly| back)? (?:to|at) ({NUMBER})"
            for number in re.findall(bare, text, re.IGNORECASE):
                yield control, float(number.replace(",", ""))
    if len(sliders) == 2:  # a place in the plane of the two
        for pair in re.findall(rf"[(\[]({NUMBER}), ?({NUMBER})[)\]]", text):
            yield from zip(sliders, map(float, pair), strict=True)


def figure_faults(text: str, film: Film, subject: str | None) -> Iterator[str]:
    for label in film["others"]:
        name = pattern(label)
        ordered = re.search(rf"(?i:{ORDER}|\btick|\bpress)(?: \S+){{0,2}} {name}", text)
        marked = any(match.startswith("«") for match in re.findall(name, text))
        if ordered or marked:
            yield f"the figure has no control “{label}”"
    if film["drags"] and re.search(r"\bdrag(?!.*\bslider)", text, re.IGNORECASE):
        yield "nothing in the figure can be dragged"
    kinds = {control["kind"] for control in film["controls"]}
    if "checkbox" not in kinds and re.search(r"\btick the box", text, re.IGNORECASE):
        yield "the figure has no checkbox"
    if "button" not in kinds and re.search(r"\b(?:try|look at) several samples", text, re.I):
        yield "the figure has only one sample"
    counts = {"two": 2, "three": 3, "four": 4, "five": 5}
    for count in re.findall(rf"\b({'|'.join(counts)}) sliders", text):
        if counts[count] > sum(control["kind"] == "range" for control in film["controls"]):
            yield f"the figure has fewer than {count} sliders"
    for control, value in wanted_values(text, film, subject):
        if lacks(control, value):
            yield f"the slider {control['name']} skips {value:g}"
    yield from missed_goals(text, film)


def missed_goals(text: str, film: Film) -> Iterator[str]:
    """What the reader is told to reach, and the text under the figure never shows."""
    if not re.search(f"{GOAL}|{SAYS}", text):
        return
    readouts = plain(" ".join(frame["text"] for frame in film["frames"]))
    for words in re.findall(SAYS, text):
        if words not in readouts:
            yield f"no frame says “{words}”"
    for score, side, goal in re.findall(GOAL, text):
        scores = [float(n) for n in re.findall(rf"\b{score}(?: =)? ({NUMBER})", readouts)]
        if scores and (
            min(scores) >= float(goal) if side == "below" else max(scores) <= float(goal)
        ):
            yield f"no frame has {score} {side} {goal}"


def last_named(text: str, films: list[Film]) -> str | None:
    places = [
        (match.start(), control["name"])
        for film in films
        for control in film["controls"]
        for match in re.finditer(pattern(control["name"]), text)
        if control["range"]
    ]
    return max(places)[1] if places else None


def faults(notebook: NotebookNode) -> Iterator[tuple[str, str]]:
    """Each sentence that asks too much, and why. It is about the figures under its own heading."""
    sentences, films = read(notebook)
    on_page = [control["name"] for _, film in films for control in film["controls"]]
    subject = None
    for sentence in sentences:
        text, near = sentence.text, [film for n, film in films if n == sentence.section]
        if "the notebook" in text:  # it says where this can be done
            continue
        if match := NEEDS_JUPYTER.search(text):
            yield text, f"“{match[0]}” needs Jupyter"
        for match in re.finditer(NAMED, text, re.IGNORECASE):
            name = match[1] or match[2]
            known = [pattern(label) for label in [*on_page, "Check"]]
            if not any(re.fullmatch(control, name) for control in known):
                yield text, f"the page has no control “{name}”"
        found = [list(figure_faults(text, film, subject)) for film in near]
        # Between two figures, a sentence may be about either.
        about = [f for f, film in zip(found, near, strict=True) if f or last_named(text, [film])]
        if about and all(about):
            yield text, about[0][0]
        subject = last_named(text, near) or subject


def check(name: str, notebook: NotebookNode) -> None:
    if found := dict(faults(notebook)):
        lines = [f"  {re.sub('[«»]', '', text)}\n    but {why}" for text, why in found.items()]
        advice = (
            "List the values in the figure's `# %% site={…}` line, or mark the passage "
            "<notebook>…</notebook>: see docs/website.md."
        )
        raise CourseError("\n".join([f"{name} asks for what its page cannot do:", *lines, advice]))
