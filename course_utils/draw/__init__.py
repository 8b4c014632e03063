"""The look of every figure. A colour means one thing throughout, and a shape or dash repeats it.

ax.plot(x, t, **DATA)
ax.plot(grid, y, **FIT)
show("What the figure shows, for someone who cannot see it.")
"""

import base64
import html
import io
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

plt.style.use(Path(__file__).with_name("course.mplstyle"))

# After Okabe and Ito's palette, adjusted to stand out on both a white and a dark page.
BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY = plt.rcParams["axes.prop_cycle"].by_key()["color"]

Style = dict[str, Any]
DATA: Style = {"color": BLUE, "marker": "o", "linestyle": "none", "zorder": 3}
TEST: Style = {"color": PURPLE, "marker": "s", "linestyle": "none", "markersize": 5}
TRUTH: Style = {"color": GREEN, "linestyle": "--"}
FIT: Style = {"color": ORANGE}
RIVAL: Style = {"color": GOLD, "linestyle": "-."}  # a second model beside the fit
GUIDE: Style = {"color": GREY, "linewidth": 1}  # residuals, baselines, contours
TRAIN_ERROR: Style = DATA | {"linestyle": "-", "markersize": 5}
TEST_ERROR: Style = TEST | {"linestyle": "-"}

# In JupyterLab's dark theme, white becomes the page's colour and black the text's. Hues are kept.
IN_THE_DARK = (
    "<style>@media screen { [data-jp-theme-light=false] .course-picture "
    "{ filter: invert(0.933) hue-rotate(180deg) } }</style>"
)


def sticks(x: np.ndarray, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Vertical segments from `start` to `end` at each x, as the data of one broken line."""
    return np.repeat(x, 3), np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()


def legend(figure: Figure, columns: int = 5) -> None:
    """One legend for all panels, under them, where it can cover nothing."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)


def still(figure: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A figure as a Jupyter mime bundle: a PNG at twice its size, for sharp screens.

    JupyterLab drops the alt text of a bare PNG, so the bundle has it in HTML as well.
    """
    pixels, png = io.BytesIO(), io.BytesIO()
    figure.savefig(pixels, format="tiff", dpi=200, facecolor="white")
    image = Image.open(pixels).convert("RGB")
    image = image.quantize(method=Image.Quantize.FASTOCTREE)  # 256 colours: a third of the bytes
    image.putpalette([255 if level > 250 else level for level in image.getpalette() or []])
    image.save(png, "png")
    data, width = base64.b64encode(png.getvalue()).decode(), image.width // 2
    about = f'class="course-picture" width="{width}" alt="{html.escape(alt)}"'
    page = f'<img src="data:image/png;base64,{data}" {about}>{IN_THE_DARK}'
    bundle = {"text/plain": alt, "image/png": data, "text/html": page}
    return bundle, {"image/png": {"width": width, "alt": alt}}


def show(alt: str) -> None:
    """Show the current figure, with a description for readers who cannot see it."""
    figure = plt.gcf()
    bundle, metadata = still(figure, alt)
    plt.close(figure)
    display(bundle, metadata=metadata, raw=True)
