"""What is done to make a layer quick does not change how it looks."""

import numpy as np

from course_utils.explore import layers
from course_utils.explore.scene import moving, panels


def test_a_lightened_layer_has_the_same_pixels(chromium):
    figure, (ax,) = panels(1)
    x, y = np.random.default_rng(0).random((2, 60))
    for shift, style in enumerate([{}, {"alpha": 0.4}, {"mfc": "none", "mec": "black", "mew": 2}]):
        moving(ax, marker="o", ls="none", ms=25, **style).set_data(x[shift::3], y[shift::3])
    for colours in ("red", ["blue", "green"] * 30):
        ax.scatter(y, x, 400, colours, alpha=0.5, animated=True)
    layers.prepare(figure)
    svg = layers.foreground(figure)
    assert len(layers.lighten(svg)) < 0.9 * len(svg)
    with chromium.new_page(viewport={"width": 500, "height": 300}) as page:
        shots = []
        for layer in (svg, layers.lighten(svg), ""):
            page.set_content(f'<svg width="470" height="260">{layer}</svg>')
            shots.append(page.screenshot())
    assert shots[0] == shots[1] != shots[2]
