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


def figure(first: Page) -> str:
    """The first lesson's first explorer. Both pages are in one folder, so its addresses hold."""
    soup = BeautifulSoup("".join(first.cells), "html.parser")
    for caption in soup.select("figcaption"):
        caption.decompose()
    return str(soup.select_one(".course-figure") or "")


def content(pages: list[Page]) -> dict[str, Any]:
    return {"figure": figure(pages[0]), "routes": routes(pages)}
