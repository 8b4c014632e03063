"""What the front page takes from the lessons: a live figure, a first question and the routes."""

from dataclasses import dataclass
from typing import Any

from bs4 import BeautifulSoup

from course_tools.site.pages import Page

ROUTES = {
    "Core": ("understand least squares and gradient descent", [*range(8)]),
    "Theory": (
        "go on to machine learning: regularisation, probability, Bayesian fitting",
        [*range(15)],
    ),
    "Practice": ("analyse real tables soon", [*range(6), 16, 17, 18, 19, 8, 12, 15, 20, 21]),
}


@dataclass
class Route:
    name: str
    purpose: str
    pages: list[Page]


def routes(pages: list[Page]) -> list[Route]:
    numbered = {page.path.stem[:2]: page for page in pages}
    return [
        Route(name, purpose, [numbered[f"{n:02}"] for n in numbers if f"{n:02}" in numbered])
        for name, (purpose, numbers) in ROUTES.items()
    ]


def content(pages: list[Page]) -> dict[str, Any]:
    """The first lesson's page is in the same folder, so the addresses in its pieces still hold."""
    first = BeautifulSoup("".join(pages[0].cells), "html.parser")
    figure, item = first.select(".course-figure")[0], first.select("[data-exercise]")[0]
    for caption in figure.select("figcaption"):
        caption.decompose()
    question = [item.find_previous_sibling("ul"), item, item.find_next(class_="guidance")]
    return {"figure": str(figure), "question": "".join(map(str, question)), "routes": routes(pages)}
