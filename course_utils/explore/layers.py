"""A matplotlib figure as two SVG layers, so that a frame costs only what moves."""

import io
import re
from collections.abc import Iterable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from course_utils.explore import points
from course_utils.explore.scene import Scene

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
LIKE_MARKERS = re.compile(r'<use [^>]*?( style="[^"]*")/>(?:<use [^>]*?\1/>)+')


def prepare(figure: Figure) -> None:
    """Make one pixel one SVG unit, and let the page show through."""
    figure.set_dpi(72)
    figure.set_facecolor("none")
    for ax in figure.axes:
        ax.set_facecolor("none")


def frame(scene: Scene) -> dict[str, Any]:
    """The scene at its controls' values. The background is left out unless it has changed."""
    figure = scene.figure
    drawn: dict[str, Any] = {"text": scene.update(**scene.values())}
    if figure.stale:  # matplotlib's flag for a change to anything that is not animated
        drawn["background"] = background(figure)
    drawn |= {"svg": foreground(figure), "handles": points.pixels(scene)}
    figure.stale = False
    return drawn


def background(figure: Figure) -> str:
    """Everything that is not animated. The panels are laid out here and nowhere else."""
    for ax in figure.axes:  # or the layout would depend a little on the one before
        if place := ax.get_subplotspec():
            ax.set_subplotspec(place)
    figure.set_layout_engine("constrained")
    svg = render(figure, [figure])
    figure.set_layout_engine("none")
    return svg


def foreground(figure: Figure) -> str:
    moving = [a for ax in figure.axes for a in ax.get_children() if a.get_animated()]
    return render(figure, sorted(moving, key=lambda artist: artist.get_zorder()))


def as_sent(frame: dict[str, Any], *_: Any) -> dict[str, Any]:
    """Frames that look alike are equal in this form."""
    svg = lighten(frame.get("svg", ""))
    # Matplotlib names a clip after its position, to more digits than it draws or can repeat.
    for number, name in enumerate(re.findall(r'<clipPath id="(\w+)"', svg)):
        svg = svg.replace(name, f"clip{number}")
    return frame | {"svg": svg}


def lighten(svg: str) -> str:
    """The same picture, quicker for a browser: no indentation, and one style for a run of markers."""

    def share(run: re.Match) -> str:
        markers, style = run[0], run[1]
        if re.search('[" ]opacity', style):  # on a group, it would hide where markers overlap
            return markers
        return f"<g{style}>{markers.replace(style, '')}</g>"

    return LIKE_MARKERS.sub(share, re.sub(r">\n *<", "><", svg))


def render(figure: Figure, artists: Iterable[Artist]) -> str:
    """The inside of an <svg> element, with black and white turned into the theme's colours."""
    text = io.StringIO()
    width, height = figure.bbox.size
    renderer = RendererSVG(width, height, text, metadata=NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # The first <defs> holds a style rule for `*`, which would apply to the whole page.
    svg = text.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]
    return svg.replace(": #000000", ": currentColor").replace(": #ffffff", ": var(--course-page)")
