"""Markdown and maths as HTML, for pages that need no other file and run no script.

The text may be a student's, so HTML, links and pictures in it stay as the characters that were typed.
"""

import base64
import html
import re
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_tools.lessons import CourseError
from course_tools.quiz.kernel import as_html
from course_tools.site.markup import formula, write_font

FORMULA_LENGTH = 1000
FONT_GOES_HERE = "/* <font> */"  # which escaped text cannot hold
# Headings become bold lines, so that they are not taken for the page's own.
TAGS = {
    "heading_open": "<p><strong>",
    "heading_close": "</strong></p>",
    "table_open": '<div class="scrolls" tabindex="0"><table>',
    "table_close": "</table></div>",
}


@lru_cache(4096)
def maths(tex: str, block: bool) -> str:
    """A formula that cannot be set is shown as it was typed."""
    try:
        if len(tex) <= FORMULA_LENGTH:
            typed = html.escape(f"$${tex}$$" if block else f"${tex}$")
            mathml = formula(tex, block).replace(' scrolls">', ' scrolls" tabindex="0">', 1)
            return mathml.replace("<math", f'<math alttext="{typed}"', 1)
    except CourseError:
        pass
    return f"<code>${html.escape(tex)}$</code>"


def printed(text: str) -> str:
    return f'<pre tabindex="0">{html.escape(text.strip(chr(10)))}</pre>'


@cache
def parser() -> MarkdownIt:
    made = MarkdownIt("commonmark", {"html": False}).enable("table")
    made.disable(["link", "image", "autolink", "reference"])
    made.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)

    def render(_: Any, tokens: Any, place: int, *__: Any) -> str:
        token = tokens[place]
        if token.type in TAGS:
            return TAGS[token.type]
        if token.type in ("fence", "code_block"):
            return printed(token.content)
        return maths(token.content.strip(), token.type != "math_inline")

    formulas = ["math_inline", "math_inline_double", "math_block", "amsmath"]
    for kind in [*TAGS, "fence", "code_block", *formulas]:
        made.add_render_rule(kind, render)
    return made


@lru_cache(1024)
def markdown(text: str) -> Markup:
    return Markup(parser().render(text))


@lru_cache(1024)
def line(text: str) -> Markup:
    return Markup(parser().renderInline(text))


def plain(text: str) -> Markup:
    """A quiz's problem, as the student's notebook showed it."""
    return Markup(as_html(text))


def for_jupyter(page: str) -> str:
    """Jupyter strips MathML and styles from a notebook's output, and sets TeX there itself."""
    body = page[page.index("<main>") : page.index("</body>")]
    return re.sub(r'<math alttext="([^"]*)".*?</math>', r"\1", body, flags=re.DOTALL)


@cache
def font_rule(characters: frozenset[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write_font(set(characters), path := Path(folder, "maths.woff"))
        data = base64.b64encode(path.read_bytes()).decode()
    return f'@font-face {{ font-family: "Course Maths"; src: url(data:font/woff;base64,{data}); }}'


def add_font(pages: dict[str, str]) -> None:
    """Few phones have a font that can stretch a bracket, so a page with maths brings its own."""
    characters: set[str] = set()
    for page in pages.values():
        characters.update(*re.findall(r"<math\b[^>]*>(.*?)</math>", page, re.DOTALL))
    for name, page in pages.items():
        rule = font_rule(frozenset(characters)) if "<math" in page else ""
        pages[name] = page.replace(FONT_GOES_HERE, rule, 1)
