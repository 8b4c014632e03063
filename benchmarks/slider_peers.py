"""The scene of `explore.curve_fit()`, written the usual way for each peer. Runs in a notebook."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

from course_utils import datasets
from course_utils.draw import DATA, FIT, GUIDE, TEST_ERROR, TRAIN_ERROR, legend
from course_utils.draw.sine_axes import GRID, sine_axes
from course_utils.explore.catalogue import find_scene
from course_utils.explore.widget import Explorer
from course_utils.maths.curves import design_matrix, rms
from course_utils.maths.orders import fit_every_order

ORDERS = np.arange(10)
X_TEST, T_TEST = datasets.sine(500, noise=1.0, seed=10**6, spacing="random")
ON_GRID, ON_TEST, TRUTH = (
    design_matrix(GRID, 9),
    design_matrix(X_TEST, 9),
    datasets.true_curve(X_TEST),
)
STYLES = {"points": DATA, "fit": FIT, "_M": GUIDE, "training": TRAIN_ERROR, "test": TEST_ERROR}


def marks(M: int, noise: float) -> list[tuple]:
    """The x and y of each of the five things that move."""
    x, t = datasets.sine(10, noise, seed=1)
    W, _ = fit_every_order(x, t, 9)
    train = rms(W @ design_matrix(x, 9).T - t, axis=1)
    test = rms(W @ ON_TEST.T - TRUTH - noise * (T_TEST - TRUTH), axis=1)
    return [(x, t), (GRID, ON_GRID @ W[M]), ([M, M], [0, 1.5]), (ORDERS, train), (ORDERS, test)]


def sliders() -> dict:
    return {
        "M": widgets.IntSlider(3, 0, 9),
        "noise": widgets.FloatSlider(0.3, min=0, max=0.8, step=0.05),
    }


def wired(picture: widgets.Widget, update) -> widgets.VBox:
    controls = sliders()
    for control in controls.values():
        control.observe(lambda _: update(*(c.value for c in controls.values())), "value")
    update(3, 0.3)
    return widgets.VBox([*controls.values(), picture])


def plotted(M: int, noise: float) -> tuple:
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.5), width_ratios=[3, 2])
    sine_axes(left, height=3)
    right.set(xlim=(-0.4, 9.4), ylim=(0, 1.5), xticks=ORDERS, xlabel="order M", ylabel="RMS error")
    places = zip([left] * 2 + [right] * 3, marks(M, noise), STYLES.items(), strict=True)
    lines = [ax.plot(*xy, **style, label=label)[0] for ax, xy, (label, style) in places]
    legend(figure)
    return figure, lines


def rescaled() -> Explorer:
    """Our own scene, made to redraw its whole figure for each value of M or the noise."""
    scene = find_scene("curve_fit")()
    plain = scene.update

    def update(M: int, noise: float, **others: int) -> str:
        scene.figure.axes[0].set_ylim(-2 - noise - M / 10, 2 + noise + M / 10)
        return plain(M=M, noise=noise, **others)

    scene.update = update
    return Explorer(scene)


def interact() -> widgets.interactive:
    def draw(M: int, noise: float) -> None:
        plotted(M, noise)
        plt.show()

    return widgets.interactive(draw, **sliders())


def ipympl() -> widgets.VBox:
    with plt.ioff():
        figure, lines = plotted(3, 0.3)
    figure.canvas.draw()
    figure.set_layout_engine("none")

    def update(M: int, noise: float) -> None:
        for line, xy in zip(lines, marks(M, noise), strict=True):
            line.set_data(*xy)
        figure.canvas.draw_idle()

    return wired(figure.canvas, update)


def bqplot() -> widgets.VBox:
    import bqplot as bq

    def panel(x_range: tuple, y_range: tuple, kinds: list) -> bq.Figure:
        x, y = (bq.LinearScale(min=low, max=high) for low, high in (x_range, y_range))
        return bq.Figure(
            marks=[kind(scales={"x": x, "y": y}, **options) for kind, options in kinds],
            axes=[bq.Axis(scale=x), bq.Axis(scale=y, orientation="vertical")],
            layout={"width": "420px", "height": "350px"},
        )

    truth = {"x": GRID, "y": datasets.true_curve(GRID)}
    left = panel((0, 1), (-3, 3), [(bq.Scatter, {}), (bq.Lines, {}), (bq.Lines, truth)])
    right = panel((0, 9), (0, 1.5), [(bq.Lines, {})] + [(bq.Lines, {"marker": "circle"})] * 2)

    def update(M: int, noise: float) -> None:
        for mark, (x, y) in zip(left.marks[:2] + right.marks, marks(M, noise), strict=True):
            with mark.hold_sync():
                mark.x, mark.y = x, y

    return wired(widgets.HBox([left, right]), update)
