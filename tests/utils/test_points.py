"""The arrow keys on a point that can be dragged."""

import numpy as np
import pytest

from course_utils import explore
from course_utils.explore import points

RIGHT, UP = np.array([1, 0]), np.array([0, -1])


def place(scene, index):
    return np.array(scene.handles.get_xydata()[index])


def press(scene, index, key, times=1):
    points.move(scene, index, *key * times, True)
    scene.update(**scene.values())


def opened(name):
    """The scene laid out, and no longer redrawn."""
    scene = getattr(explore, name)().scene
    for control in scene.controls.values():
        control.unobserve_all("value")
    return scene


@pytest.mark.parametrize(
    "name, index, key, control",
    [
        pytest.param("outlier", 4, UP, "shift", id="02-outlier"),
        pytest.param("cost_contours", 0, RIGHT, "intercept", id="06-intercept"),
        pytest.param("cost_contours", 0, UP, "slope", id="06-slope"),
        pytest.param("gaussian_or_laplace", 9, UP, "shift", id="10-shift"),
        pytest.param("drag_influence", 0, RIGHT, "x", id="18-x"),
        pytest.param("drag_influence", 0, UP, "y", id="18-y"),
        pytest.param("drag_knots", 1, RIGHT, "second", id="20-knot"),
    ],
)
@pytest.mark.slow
def test_the_keys_reach_every_value_of_a_slider_in_turn(name, index, key, control):
    scene = opened(name)
    slider = scene.controls[control]
    grid = np.arange(slider.min, slider.max + slider.step / 2, slider.step)
    slider.value = slider.min
    scene.update(**scene.values())
    for direction, values in [(key, grid[1:]), (-key, grid[-2::-1])]:
        for value in values:
            press(scene, index, direction)
            assert slider.value == pytest.approx(value, abs=1e-9)
    press(scene, index, -key)
    assert slider.value == slider.min


@pytest.mark.parametrize(
    "name, key, step",
    [
        ("projection", RIGHT, [0.1, 0]),
        ("projection", UP, [0, 0.1]),
        ("curve_fit", RIGHT, [0.01, 0]),
    ],
)
def test_a_point_with_no_slider_steps_along_its_grid(name, key, step):
    scene = opened(name)
    start = place(scene, 0)
    for times in (1, 5, -6):
        before = place(scene, 0)
        press(scene, 0, key, times)
        assert place(scene, 0) - before == pytest.approx(times * np.array(step), abs=2e-3)
    assert place(scene, 0) == pytest.approx(start, abs=2e-3)


def test_a_point_that_does_not_snap_moves_a_few_pixels():
    scene = opened("descent_path")
    ((x, y),) = points.pixels(scene)
    press(scene, 0, UP, 2)
    assert points.pixels(scene)[0] == pytest.approx([x, y - 2 * points.FREE_STEP], abs=0.05)
