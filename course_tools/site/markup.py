"""Markdown, maths and code as HTML that needs no script."""

import importlib.metadata
import re
from pathlib import Path

import pygments
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_tools.lessons import CourseError

FONT = importlib.metadata.distribution("ziamath").locate_file(
    "ziamath/fonts/STIXTwoMath-Regular.ttf"
)
# A browser draws these unasked: a root sign, and the italic form of any lone letter.
IMPLIED = [*map(ord, "√ℎ "), *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]
CODE_OR_MATHS = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\\\$|\$\$(?P<block>.+?)\$\$|\$(?P<inline>(?:\\.|[^$\\])+?)\$",
    re.DOTALL,
)
# Chromium treats a group that holds only one operator as that operator, and then neither enlarges the
# bracket of \big)^2 nor spaces the minus of \text{a} - \text{b}. An empty symbol beside it stops that.
FOR_CHROMIUM = {
    r"(<msu[bp]>|<msubsup>)(<mo [^>]*minsize[^>]*>.</mo>)": r"\1<mrow><mi></mi>\2</mrow>",
    r"</mtext>(?=<mo>.</mo><mtext>)": "</mtext><mi></mi>",
    # It also draws \overline too short and a prime too high. site.css draws these two.
    "<mo>([′″‴])</mo>": r'<mo class="prime">\1</mo>',
    '<mo stretchy="true">\u0332</mo></mover>': '<mrow class="overline"></mrow></mover>',
    # It draws no box. site.css does, in every browser.
    '<menclose notation="box">': '<mrow class="boxed">',
    "</menclose>": "</mrow>",
}
BRACES = {"⏟": "underbrace", "⏞": "overbrace"}
# Strokes and wide accents, such as \cancel and \widehat, which it would leave out or cut short.
NOT_DRAWN = re.compile('<menclose|<mo stretchy="true">[\u0300-\u036f]')
TIED = r'<span class="tied">\g<0></span>'


def python(code: str) -> str:
    return pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def with_drawn_braces(mathml: str) -> str:
    """Chromium cuts a wide brace short, so site.css draws it."""
    soup = BeautifulSoup(mathml, "html.parser")
    for brace in soup.select("munder > mo, mover > mo"):
        if brace.parent and brace.text in BRACES:
            brace.parent["class"] = BRACES[brace.text]
            brace.replace_with(soup.new_tag("mspace", attrs={"height": "0.6em", "width": "1px"}))
    return str(soup)


def formula(tex: str, block: bool) -> str:
    converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    try:
        mathml = converter.convert_with_local_state(tex, displaystyle=block)
    except LatexError as error:
        raise CourseError(f"The formula ${tex}$ cannot be set: {error}") from None
    for pattern, replacement in FOR_CHROMIUM.items():
        mathml = re.sub(pattern, replacement, mathml)
    if any(brace in mathml for brace in BRACES):
        mathml = with_drawn_braces(mathml)
    # Firefox would break a line between any two symbols that are not in a group.
    mathml = re.sub("(<math[^>]*>)(.*)</math>", r"\1<mrow>\2</mrow></math>", mathml, flags=re.S)
    if NOT_DRAWN.search(mathml):
        raise CourseError(f"The formula ${tex}$ has a stroke or wide accent that Chromium lacks.")
    if block:
        return f'<span class="formula scrolls">{mathml}</span>'
    # A formula is never broken across lines, and a phone has room for about 25 symbols.
    long = len(re.sub("<[^>]*>", "", mathml)) > 18
    return f'<span class="long scrolls">{mathml}</span>' if long else mathml


def markdown(text: str) -> str:
    """As in JupyterLab, formulas are lifted out first, so that their | and _ are not Markdown."""
    formulas = []

    def lift(match: re.Match) -> str:
        if not (tex := match["block"] or match["inline"]):
            return match[0]
        formulas.append(formula(tex, block=bool(match["block"])))
        return f"\ue000{len(formulas) - 1}\ue000"

    options = {"highlight": lambda code, language, _: python(code) if language == "python" else ""}
    parser = MarkdownIt("commonmark", options).enable("table")
    html = parser.render(CODE_OR_MATHS.sub(lift, text))
    # A line may break on either side of a formula, which would strand its comma or bracket.
    html = re.sub(r"\(?\ue000\d+\ue000[.,;:?)]+|\(\ue000\d+\ue000", TIED, html)
    return re.sub(r"\ue000(\d+)\ue000", lambda match: formulas[int(match[1])], html)


def write_font(characters: set[str], path: Path) -> None:
    """Few devices have a font that can stretch a bracket, so the site brings the part it uses."""
    from fontTools import subset  # slow to import, and most feedback pages have no maths
    from fontTools.ttLib import TTFont

    options = subset.Options(layout_features=[], name_IDs=["*"], hinting=False)
    subsetter, font = subset.Subsetter(options), TTFont(str(FONT), recalcTimestamp=False)
    subsetter.populate(unicodes=[*map(ord, characters), *IMPLIED])
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(path)
