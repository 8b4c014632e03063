"""Finds what each exercise asks, in the notebook as it was handed out. It reads no reference."""

import re

from course_tools.grading import pictures
from course_tools.grading.assignments import Assignment
from course_tools.grading.layout import as_markdown, heading_of, headings, stub_of
from course_tools.grading.records import Question

UNSHOWN = re.compile(r"<details.*?</details>|<!--.*?-->", re.DOTALL)
LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\([^()\s]*\.ipynb[^()\s]*\)")
# A formula or a piece of code is taken whole, so that a full stop in it ends no sentence.
SENTENCE = re.compile(r"(?:\$[^$]*\$|`[^`]*`|.)+?(?:[.?!]\**(?= [A-Z*`$(])|$)")
TITLE_LENGTH = 90


def title_of(text: str) -> str:
    """The opening sentences, and the first that asks something."""
    paragraphs = [
        p for p in text.split("\n\n") if not p.lstrip().startswith(("|", "-", "```", ">"))
    ]
    flat = " ".join(" ".join(paragraphs).replace("$$", "$").split())
    sentences = [sentence.strip() for sentence in SENTENCE.findall(flat)]
    count = 1
    while count < len(sentences) and len(" ".join(sentences[:count])) < TITLE_LENGTH:
        if sentences[count - 1].endswith("?"):
            break
        count += 1
    title, rest = " ".join(sentences[:count]), sentences[count:]
    asking = [] if "?" in title else [sentence for sentence in rest if sentence.endswith("?")]
    if not asking:
        return title
    return f"{title} {asking[0]}" if asking[0] == rest[0] else f"{title} … {asking[0]}"


def tidy(text: str) -> str:
    return LINK.sub(r"\1", UNSHOWN.sub("", text)).strip()


def question(name: str, assignment: Assignment) -> Question:
    """From the heading that names it to its stub. With no such heading, the text above the stub."""
    cells, stub = assignment.cells, stub_of(name, assignment.cells)
    if found := heading_of(name, cells):
        first, start, end = found[0], found[1].start(), found[1].end()
    elif above := [place for place in range(stub or 0) if not cells[place].code]:
        first, start, end = above[-1], 0, 0
    else:
        return Question()
    lead_in = cells[first].source[:start]
    if earlier := headings(lead_in):  # what follows another exercise's heading is that one's
        lead_in = "" if "`" in earlier[-1][0] else lead_in[earlier[-1].end() :]
    asked = Question(lead_in=pictures.IMAGE.sub("", tidy(lead_in)))
    paragraphs = []
    for place in range(first, max(stub or 0, first + 1)):
        if cells[place].code:
            continue
        text = cells[place].source[end if place == first else 0 :]
        others = [h for h in headings(text) if assignment.names & set(h[0].split("`"))]
        text = text[: others[0].start()] if others else text
        pasted = assignment.notebook.cells[place].get("attachments") if assignment.notebook else {}
        text, shown = pictures.lift_from(tidy(text), pasted or {})
        paragraphs.append(text)
        asked.pictures += shown
        if others:
            break
    asked.text = "\n\n".join(paragraphs)
    # The heading may be the whole question, or it may hold no more than the name and the points.
    heading = cells[first].source[start:end].lstrip("# ")
    if len(re.findall(r"\w+", heading)) > 6 or not asked.text:
        asked.text = f"{heading}\n\n{asked.text}".strip()
    asked.title = title_of(re.sub(r"(?m)^#+ .*", "", asked.text))
    documented = rf'def ({name}\([^:]*\)):\s*r?"""(.*?)"""'
    if stub is not None and (told := re.search(documented, cells[stub].source, re.DOTALL)):
        asked.text += f"\n\n`{told[1]}`: {as_markdown(told[2])}"
    return asked


def questions(assignment: Assignment) -> dict[str, Question]:
    if assignment.questions:  # a quiz brings its own
        return dict(assignment.questions)
    found = {name: question(name, assignment) for name in assignment.points}
    for item in assignment.written:
        found[item.name] = question(item.name, assignment)
        found[item.name].rubric = dict(item.rubric)
    return found
